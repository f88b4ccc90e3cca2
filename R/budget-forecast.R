# A list that is to be certified must be fixed before it is tested. It is chosen
# by the bounds that the validation rows can be expected to give, worked out
# from the training rows alone.

forecast_estimator <- function(problem, train, validation_rows, confidence) {
  task <- problem$task
  named <- judged_budgets(problem$limits)
  per_row <- effective_rows(train) / nrow(train$x)
  draws <- validation_rows * per_row
  expect <- expected_use(problem$searched, task)
  function(rules) {
    judged <- expect(rules, named)
    tally <- judged$tally
    squares <- budget_use(tally, rules, task, named, power = 2)
    shares <- outcome_shares(tally, task)
    for (name in named) {
      budget <- budgets[[name]]
      swing <- largest_use(budget, task)
      exact <- per_row > 1 - 1e-9 && is_counted(budget, task)
      judged[[name]][] <- swing * forecast_bounds(
        budget, as.matrix(judged[[name]]) / swing,
        as.matrix(squares[[name]]) / swing^2,
        draws * if (budget$by_class) shares else 1,
        (1 - confidence) * if (exact) 1 else tuned$betting_risk,
        (problem$limits[[name]] %||% Inf) / swing
      )
    }
    judged
  }
}

# `mean` and `square` are matrices of prefixes by classes, of a use between -1
# and 1. `rows` and `limit` have a value for each class.
forecast_bounds <- function(budget, mean, square, rows, risk, limit) {
  vapply(seq_len(ncol(mean)), function(class) {
    rows <- max(1, rows[[class]])
    differ <- rows * pmax(0, square[, class], na.rm = TRUE)
    lead <- rows * mean[, class] + tuned$forecast_room * sqrt(differ)
    if (!budget$signed) {
      differ <- lead <- pmin(rows, pmax(0, lead, na.rm = TRUE))
    }
    lead <- pmax(-differ, pmin(differ, lead), na.rm = TRUE)
    bound <- count_bound(
      budget, (differ + lead) / 2, (differ - lead) / 2, rows, risk, times = 1
    )
    # Where nothing could pass, the list is chosen as if one sure rule could.
    slack <- max(0, bound[[1L]] - limit[[min(class, length(limit))]])
    cummax(c(0, bound[-1L] - tuned$forecast_slack * slack))
  }, double(nrow(mean)))
}
