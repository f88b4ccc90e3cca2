# A known truth on real rows. xgboost's probabilities on at most 12,000 rows of
# a set are taken as the truth. Labels are drawn for some rows, and the true
# loss of a fit to those is worked out on the others.

new_world <- function(data) {
  set.seed(1)
  data <- data[sample(nrow(data), min(nrow(data), 12000L)), ]
  event <- data[[1L]] == names(which.min(table(data[[1L]])))
  rows <- xgboost::xgb.DMatrix(data[-1L], label = event, nthread = 1L)
  params <- list(
    objective = "binary:logistic", max_depth = 4L, learning_rate = 0.08,
    nthread = 1L
  )
  truth <- xgboost::xgb.train(params, rows, 120L)
  list(x = data[-1L], chance = stats::predict(truth, rows))
}

five_worlds <- function(data_dir) {
  sets <- decision_sets(data_dir)
  sets$spambase <- read_set(data_dir, "coverage/spambase")
  five <- c("credit_data", "adult", "churn", "spambase", "telco_churn")
  lapply(sets[five], new_world)
}

# The `fit` of `rows` rows, and the `others` with their true `chance`. With
# `size`, each row comes that many times, as a group. A `ready` model is fitted
# to as many rows again, and decides at the event's share. With `column`, the
# fit gets only its scores.
world_fit <- function(seed, world, rows, size = 1L, ready = FALSE,
                      column = FALSE, ...) {
  set.seed(seed)
  chance <- world$chance
  y <- factor(stats::runif(length(chance)) < chance, c(FALSE, TRUE), 0:1)
  drawn <- sample(length(y), rows * (1L + ready))
  at <- rep(drawn[seq_len(rows)], size)
  model <- if (ready) {
    others <- drawn[-seq_len(rows)]
    quietly(partialrules::fit_black_box(world$x[others, ], y[others]))
  }
  if (column) {
    world$x$.score <- quietly(stats::predict(model, world$x, "prob"))[[2L]]
    model <- partialrules::score_column(".score", "1")
  }
  threshold <- if (ready) c(`1` = mean(chance))
  fit <- quietly(partialrules::partial_rules(
    world$x[at, ], y[at], model, ..., threshold = threshold,
    groups = if (size > 1L) at
  ))
  list(
    fit = fit, others = world$x[-drawn, ], chance = chance[-drawn],
    threshold = unname(threshold %||% 0.5)
  )
}

world_figures <- function(...) {
  made <- world_fit(...)
  found <- quietly(
    partialrules::augment(made$fit, made$others, black_box = TRUE)
  )
  flags <- found$.pred_class == "1"
  unflagged <- (found$.black_box_class == "1") - flags
  c(
    loss = mean(2 * (made$chance - made$threshold) * unflagged),
    recall = stats::weighted.mean(flags, made$chance),
    coverage = mean(!is.na(found$.rule)), rules = made$fit$cut
  )
}

# One row for each of the `counts` of rows, over all the `worlds` and `seeds`.
world_rows <- function(work, worlds, counts, seeds, ...) {
  do.call(rbind, lapply(counts, function(rows) {
    figures <- do.call(cbind, lapply(worlds, function(world) {
      vapply(seeds, world_figures, double(4L), world, rows, ...)
    }))
    data.frame(
      work = work, rows = rows, fits = ncol(figures),
      over = mean(figures["loss", ] > 0.005),
      recall_met = mean(figures["recall", ] >= 0.9), t(rowMeans(figures))
    )
  }))
}

bench_worlds_default <- function(data_dir) {
  world_rows("Defaults", five_worlds(data_dir), c(500L, 2500L), 1:20)
}

bench_worlds_other <- function(data_dir) {
  worlds <- five_worlds(data_dir)
  rbind(
    world_rows("Defaults", worlds, 150L, 1:10),
    world_rows("Ready model, threshold", worlds, 1000L, 1:10, ready = TRUE),
    world_rows("Its scores", worlds, 1000L, 1:10, ready = TRUE, column = TRUE),
    world_rows("Groups of five", worlds, 300L, 1:10, size = 5L),
    world_rows("min_recall", worlds, 1000L, 1:10, min_recall = c(`1` = 0.9))
  )
}

# The margin for errors in the probabilities is taken out.
bench_worlds_ablation <- function(data_dir) {
  with_constants(
    list(doubt = 0), world_rows("No doubt", five_worlds(data_dir), 2500L, 1:20)
  )
}
