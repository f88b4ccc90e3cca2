exact_list <- function(data, max_conditions = 2, threads = 2) {
  rules <- partialrules::learn_rules(
    data[-1L],
    data[[1L]],
    method = "mistakes",
    max_conditions = max_conditions,
    control = partialrules::rule_control(search = "exact", threads = threads)
  )
  stopifnot(rules$info$exact)
  rules
}

rpart_time <- function(data, times = 3) {
  names(data) <- c("y", paste0("x", seq_along(data[-1L])))
  data$y <- factor(data$y)
  best_time(rpart::rpart(y ~ ., data, cp = 0.001, xval = 0), times)
}

bench_two_conditions <- function(data_dir) {
  data <- simulated_table(2e5)
  stopifnot(exact_list(data)$info$stop == "coverage")
  data.frame(
    work = "Exact two-condition list to full coverage, 200,000 x 20",
    ours = best_time(exact_list(data), 5),
    peer = c("rpart", "C5.0 rules"),
    peer_seconds = c(
      rpart_time(data, 2),
      best_time(C50::C5.0(data[-1L], data$y, rules = TRUE), 1)
    ),
    target = c(20, 200)
  )
}

bench_three_conditions <- function(data_dir) {
  do.call(
    rbind,
    lapply(c("adult", "bank"), function(name) {
      data <- read_set(data_dir, file.path("coverage", name))
      data.frame(
        work = paste("Exact three-condition list to full coverage,", name),
        ours = best_time(exact_list(data, 3)),
        peer = "rpart",
        peer_seconds = rpart_time(data),
        target = 1
      )
    })
  )
}

bench_threads <- function(data_dir) {
  tables <- list(
    "two conditions, 200,000 x 20" = list(simulated_table(2e5), 2),
    "three conditions, bank" = list(read_set(data_dir, "coverage/bank"), 3)
  )
  time <- function(job, threads) {
    best_time(exact_list(job[[1L]], job[[2L]], threads), 7)
  }
  data.frame(
    work = paste("Exact list on two threads,", names(tables)),
    ours = vapply(tables, time, 0, threads = 2),
    peer = "one thread",
    peer_seconds = vapply(tables, time, 0, threads = 1),
    target = 1.7
  )
}

# The learner gets xgboost's probabilities, and xgboost gets a ready matrix.
default_learner_times <- function(data, label, target, times) {
  x <- as.matrix(data[-1L])
  booster <- NULL
  peer_seconds <- best_time(booster <- train_xgboost(x, data$y), times)
  prob <- predict(booster, x)
  prob <- if (is.matrix(prob)) prob else cbind(1 - prob, prob)
  colnames(prob) <- levels(data$y)
  data.frame(
    work = paste("Default learner,", label),
    ours = best_time(partialrules::learn_rules(data[-1L], prob), 3),
    peer = "xgboost, 100 rounds",
    peer_seconds = peer_seconds,
    target = target
  )
}

bench_default_learner <- function(data_dir) {
  rbind(
    default_learner_times(simulated_table(2e5), "200,000 x 20", 2, 3),
    default_learner_times(simulated_table(2e6), "2,000,000 x 20", 2, 1)
  )
}

bench_many_classes <- function(data_dir) {
  sets <- new.env()
  utils::data("LetterRecognition", package = "mlbench", envir = sets)
  data <- stats::setNames(sets$LetterRecognition, c("y", paste0("x", 1:16)))
  default_learner_times(data, "26 classes, 20,000 x 16", 1 / 3, 1)
}
