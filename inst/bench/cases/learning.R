# The two learners against rpart, C5.0 and xgboost, and against one thread.

exact_list <- function(data, max_conditions = 2, threads = 2, bins = 32) {
  rules <- partialrules::learn_rules(
    data[-1L], data[[1L]], "mistakes", max_conditions = max_conditions,
    control = partialrules::rule_control(bins, "exact", threads)
  )
  stopifnot(rules$info$exact, rules$info$stop == "coverage")
  rules
}

grow_rpart <- function(data) {
  names(data) <- c("y", paste0("x", seq_along(data[-1L])))
  rpart::rpart(factor(y) ~ ., data, cp = 0.001, xval = 0)
}

two_conditions <- "Exact two-condition list to full coverage, 200,000 x 20"

bench_two_conditions_rpart <- function(data_dir) {
  data <- simulated_table(2e5)
  seconds <- best_time(
    exact_list(data), exact_list(data, bins = 255), grow_rpart(data), times = 7
  )
  rbind(
    speed_row(two_conditions, seconds[-2L], "rpart"),
    speed_row("The same with 255 bins", seconds[-1L], "rpart")
  )
}

bench_two_conditions_c50 <- function(data_dir) {
  data <- simulated_table(2e5)
  seconds <- best_time(
    exact_list(data), C50::C5.0(data[-1L], data$y, rules = TRUE), times = 1
  )
  speed_row(two_conditions, seconds, "C5.0 rules")
}

bench_three_conditions <- function(data_dir) {
  do.call(rbind, lapply(c("adult", "bank"), function(name) {
    data <- read_set(data_dir, file.path("coverage", name))
    speed_row(
      paste("Exact three-condition list to full coverage,", name),
      best_time(exact_list(data, 3), grow_rpart(data), times = 5), "rpart"
    )
  }))
}

bench_threads <- function(data_dir) {
  compare <- function(label, data, conditions, times) {
    seconds <- best_time(
      exact_list(data, conditions, 2), exact_list(data, conditions, 1),
      times = times
    )
    speed_row(paste("Exact list,", label), seconds, "one thread")
  }
  bank <- read_set(data_dir, "coverage/bank")
  rbind(
    compare("two conditions, 200,000 x 20", simulated_table(2e5), 2, 30),
    compare("two conditions, 2,000,000 x 20", simulated_table(2e6), 2, 7),
    compare("three conditions, bank", bank, 3, 30)
  )
}

# The learner gets xgboost's probabilities, and xgboost gets a ready matrix.
time_default_learner <- function(data, label, times) {
  x <- as.matrix(data[-1L])
  prob <- predict(train_xgboost(x, data$y), x)
  prob <- if (is.matrix(prob)) prob else cbind(1 - prob, prob)
  colnames(prob) <- levels(data$y)
  seconds <- best_time(
    partialrules::learn_rules(data[-1L], prob), train_xgboost(x, data$y),
    times = times
  )
  speed_row(paste("Default learner,", label), seconds, "xgboost, 100 rounds")
}

bench_default_learner <- function(data_dir) {
  rbind(
    time_default_learner(simulated_table(2e5), "200,000 x 20", 5),
    time_default_learner(simulated_table(2e6), "2,000,000 x 20", 1)
  )
}

# The black box is ready, and every default budget is on.
bench_whole_fit <- function(data_dir) {
  data <- simulated_table(2e5)
  x <- as.matrix(data[-1L])
  booster <- train_xgboost(x, data$y)
  seconds <- best_time(
    partialrules::partial_rules(data[-1L], data$y, booster),
    train_xgboost(x, data$y), times = 5
  )
  speed_row(
    "partial_rules() with a fitted black box, 200,000 x 20", seconds,
    "xgboost, 100 rounds"
  )
}

# The package fits its own black box, and `xgboost()` has its defaults.
bench_default_fit <- function(data_dir) {
  data <- decision_sets(data_dir)$credit_data
  set.seed(1)
  seconds <- best_time(
    partialrules::partial_rules(Status ~ ., data),
    xgboost::xgboost(data[-1L], data$Status, nthreads = 2L), times = 7
  )
  speed_row(
    "The default fit of credit_data, black box included", seconds, "xgboost()"
  )
}

letter_table <- function() {
  sets <- new.env()
  utils::data("LetterRecognition", package = "mlbench", envir = sets)
  stats::setNames(sets$LetterRecognition, c("y", paste0("x", 1:16)))
}

bench_many_classes <- function(data_dir) {
  time_default_learner(letter_table(), "26 classes, 20,000 x 16", 3)
}

# Means over five splits, on the rows that neither trained nor cut the list.
bench_many_classes_coverage <- function(data_dir) {
  data <- letter_table()
  found <- vapply(1:5, function(seed) {
    set.seed(seed)
    fit <- partialrules::glance(partialrules::partial_rules(y ~ ., data))
    c(fit$coverage, fit$black_box_accuracy - fit$accuracy, fit$rules)
  }, double(3L))
  data.frame(
    work = "The default fit, 26 classes, 20,000 x 16",
    measure = c("coverage", "accuracy lost", "rules"), value = rowMeans(found)
  )
}
