# A list that is to be certified must be fixed before it is tested. It is chosen
# by the bounds that the validation rows can be expected to give, worked out
# from the training rows alone.

forecast_estimator <- function(problem, train, validation_rows) {
  settings <- problem$settings
  named <- judged_budgets(settings)
  per_row <- effective_rows(train) / nrow(train$x)
  draws <- validation_rows * per_row
  function(rules) {
    first <- first_rules(rules, problem$searched$x)
    tally <- expected_tally(problem$searched, first)
    judged <- expected_use(tally, rules, settings, named)
    squares <- budget_use(tally, rules, settings, named, power = 2)
    shares <- prop.table(
      sum_by(tally$weight, tally$truth, nlevels(rules$class))
    )
    for (name in named) {
      costly <- name == "loss" && !is.null(rule_decision(settings))
      swing <- if (costly) max_cost_difference(cost_matrix(settings)) else 1
      exact <- per_row > 1 - 1e-9 && !costly
      judged[[name]][] <- swing * forecast_bounds(
        name, as.matrix(judged[[name]]) / swing,
        as.matrix(squares[[name]]) / swing^2,
        draws * if (budgets[[name]]$by_class) shares else 1,
        (1 - settings$confidence) * if (exact) 1 else tuned$betting_risk,
        (problem$limits[[name]] %||% Inf) / swing
      )
    }
    judged
  }
}

# `mean` and `square` are matrices of prefixes by classes, of a use between -1
# and 1. `rows` and `limit` have a value for each class.
forecast_bounds <- function(name, mean, square, rows, risk, limit) {
  vapply(seq_len(ncol(mean)), function(class) {
    rows <- max(1, rows[[class]])
    differ <- rows * pmax(0, square[, class], na.rm = TRUE)
    lead <- rows * mean[, class] + tuned$forecast_room * sqrt(differ)
    if (name %in% c("changed", "missed")) {
      differ <- lead <- pmin(rows, pmax(0, lead, na.rm = TRUE))
    }
    lead <- pmax(-differ, pmin(differ, lead), na.rm = TRUE)
    bound <- count_bound(
      name, (differ + lead) / 2, (differ - lead) / 2, rows, risk, times = 1
    )
    # Where nothing could pass, the list is chosen as if one sure rule could.
    slack <- max(0, bound[[1L]] - limit[[min(class, length(limit))]])
    cummax(c(0, bound[-1L] - tuned$forecast_slack * slack))
  }, double(nrow(mean)))
}
