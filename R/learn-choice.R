# Step 3 of the regret learner: the list and prefix of most worth, among those
# within all budgets.

# `estimator(rules)` gives, for each prefix from none to all, its `coverage` and
# its use of each budget. `weights` are `tuned$fit_worth` or `tuned$list_worth`.
# The list comes with its figures on `sample`.
choose_list <- function(problem, estimator, limits, weights, sample) {
  chosen <- search_prices(problem, function(candidate) {
    rules <- engine_rule_set(candidate, problem)
    judged <- estimator(rules)
    worth <- list_worth(judged, rules, problem, weights)
    worth[!within_budgets(judged, limits)] <- -Inf
    c(candidate, kept = which.max(worth) - 1L, worth = max(worth))
  })
  chosen <- extend_list(chosen, problem, sample$weights)
  rules <- engine_rule_set(chosen, problem)
  record_search(
    build_rule_set(rules_as_list(rules), rules$class, rules$columns, TRUE),
    sample, problem, chosen$exact, chosen$stop
  )
}

# What each prefix is worth, in coverage: less for the rows that it leaves, for
# its loss and for its length.
list_worth <- function(judged, rules, problem, weights) {
  settings <- problem$settings
  shortfall <- pmax(0, settings$coverage - judged$coverage)
  complexity_penalty <- problem$rule_charge * (
    cumsum(c(0, 1 + tuned$condition_charge * rules$sizes)) +
      weights[["unfinished"]] * (shortfall > 0)
  )
  loss <- judged$loss / max_cost_difference(cost_matrix(settings))
  -weights[["shortfall"]] * shortfall - weights[["loss"]] * loss -
    complexity_penalty
}

# The estimator of `learn_rules()`, which has no black box to defer to. Rows
# that a prefix leaves short of `coverage` lose what a plain `else` would.
finished_list_estimator <- function(problem) {
  settings <- problem$settings
  costs <- cost_matrix(settings)
  rows <- problem$searched
  function(rules) {
    tally <- expected_tally(rows, first_rules(rules, rows$x))
    judged <- budget_use(tally, rules, settings, "loss")
    slots <- length(rules) + 1L
    from_here <- upper.tri(diag(slots), diag = TRUE)
    by_truth <- tally_matrix(tally, "truth", slots, settings$classes, "weight")
    own <- tally$weight * costs[cbind(tally$truth, tally$black_box)]
    left <- from_here %*% (by_truth %*% costs - sum_by(own, tally$rule, slots))
    rate <- if (is.null(settings$only_class)) {
      row_minima(left) / pmax(c(from_here %*% rowSums(by_truth)), 1e-12)
    } else {
      max_cost_difference(costs)
    }
    shortfall <- pmax(0, settings$coverage - judged$coverage)
    # No list starts with `else`, so the empty prefix is a last resort.
    judged$loss <- c(Inf, (judged$loss + shortfall * rate)[-1L])
    judged
  }
}
