# The lender's protocol. Of at most 12,000 rows, 40% train xgboost, 40% are
# given to the fit with that model and a threshold at the event's share, and the
# last 20% are for the test. The event is the rarer class.

lender_case <- function(data, split = 1L) {
  set.seed(split)
  data <- data[sample(nrow(data), min(nrow(data), 12000L)), ]
  part <- cut(seq_len(nrow(data)) / nrow(data), c(0, 0.4, 0.8, 1), FALSE)
  x <- split(data[-1L], part)
  y <- split(factor(data[[1L]]), part)
  event <- names(which.min(table(data[[1L]])))
  train <- xgboost::xgb.DMatrix(x[[1L]], label = y[[1L]] == event, nthread = 1L)
  params <- list(
    objective = "binary:logistic", max_depth = 3L, learning_rate = 0.1,
    nthread = 1L
  )
  rounds <- xgboost::xgb.cv(
    params, train, nrounds = 500L, nfold = 4L, early_stopping_rounds = 15L,
    verbose = FALSE
  )$early_stop$best_iteration
  booster <- xgboost::xgb.train(params, train, rounds)
  classes <- c(setdiff(levels(y[[1L]]), event), event)
  list(
    x = x[[2L]], y = y[[2L]], test = x[[3L]], truth = y[[3L]], event = event,
    threshold = stats::setNames(mean(y[[2L]] == event), event),
    booster = booster,
    model = partialrules::black_box(booster, classes = classes, data = x[[1L]])
  )
}

lender_fit <- function(case, seed = 1L, threshold = case$threshold, ...) {
  set.seed(seed)
  quietly(partialrules::partial_rules(
    case$x, case$y, case$model, threshold = threshold, ...
  ))
}

# An overrule is gross if the model's odds are three times beyond the threshold.
lender_figures <- function(fit, case) {
  found <- quietly(partialrules::augment(fit, case$test, black_box = TRUE))
  chance <- stats::predict(case$booster, case$test[names(case$x)])
  lead <- stats::qlogis(chance) - stats::qlogis(case$threshold)
  flags <- found$.pred_class == case$event
  own <- found$.black_box_class == case$event
  by_rule <- !is.na(found$.rule)
  c(
    coverage = mean(by_rule), rules = fit$cut,
    explained = sum(flags & by_rule) / max(sum(flags), sum(own)),
    declines_explained = mean(by_rule[flags]),
    regret = mean(2 * abs(chance - case$threshold) * (flags != own)),
    changed = mean(flags != own),
    gross = mean(flags != own & abs(lead) > log(3))
  )
}

# `figures(case, seed)` for each of `seeds`, as an array of figures by seeds by
# sets.
by_lender_set <- function(sets, seeds, figures) {
  simplify2array(lapply(sets, function(data) {
    case <- lender_case(data)
    simplify2array(lapply(seeds, figures, case = case))
  }))
}

# One row for each set, and then their mean.
set_rows <- function(by_set) {
  by_set <- rbind(by_set, Mean = colMeans(by_set))
  data.frame(set = rownames(by_set), by_set)
}

lender_table <- function(data_dir, seeds, arguments = function(case) list()) {
  found <- by_lender_set(decision_sets(data_dir), seeds, function(case, seed) {
    fit <- do.call(lender_fit, c(list(case, seed), arguments(case)))
    lender_figures(fit, case)
  })
  coverage <- found["coverage", , ]
  set_rows(cbind(
    apply(found, c(3L, 1L), mean),
    range = apply(coverage, 2L, function(one) diff(range(one))),
    under_median = apply(coverage, 2L, \(one) stats::median(one) - min(one))
  ))
}

bench_lender_default <- function(data_dir) {
  lender_table(data_dir, 1:12)
}

bench_lender_explained <- function(data_dir) {
  lender_table(data_dir, 1:3, function(case) {
    list(min_explained = stats::setNames(0.95, case$event))
  })
}

# Coverage at each of four budgets, with one seed.
bench_lender_budgets <- function(data_dir) {
  limits <- c(0.0025, 0.005, 0.01, 0.02)
  found <- by_lender_set(decision_sets(data_dir), 1L, function(case, seed) {
    vapply(stats::setNames(limits, paste0("at_", limits)), function(limit) {
      lender_figures(lender_fit(case, seed, max_loss = limit), case)[[1L]]
    }, 0)
  })
  set_rows(t(found[, 1L, ]))
}
