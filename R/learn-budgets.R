# A budget limits a mean over rows, so its use is a function of a tally.
# * `argument`: the setting that holds its limit.
# * `change(tally, decided, costs)`: what a row of each entry uses up, when it
#   is given the class `decided`.
# * `swing(costs)`: the most that a row can use up.
budgets <- list(
  loss = list(
    argument = "max_loss",
    change = function(tally, decided, costs) {
      costs[cbind(tally$truth, decided)] -
        costs[cbind(tally$truth, tally$black_box)]
    },
    swing = function(costs) max_cost_difference(costs)
  )
)

# The limits that `settings` set, named by budget.
budget_limits <- function(settings) {
  limits <- lapply(budgets, function(budget) settings[[budget$argument]])
  Filter(Negate(is.null), limits)
}

# The class that each entry of `tally` gets when the list is cut at `cut`.
decided_classes <- function(tally, rules, cut = length(rules)) {
  ifelse(
    tally$rule <= cut, as.integer(rules$class)[tally$rule], tally$black_box
  )
}

# For each prefix of `rules`, its `coverage` and its use of the named budgets.
budget_use <- function(tally, rules, settings,
                       names = base::names(budget_limits(settings))) {
  share <- function(values) {
    ratio(sum_by_prefix(values * tally$weight, tally, rules), sum(tally$weight))
  }
  decided <- decided_classes(tally, rules)
  use <- lapply(budgets[names], function(budget) {
    share(budget$change(tally, decided, cost_matrix(settings)))
  })
  c(list(coverage = round(share(1), 12L)), use)
}

# One logical for each prefix. The margin is rounding error: 1 row in 200 is a
# loss of exactly 0.005.
within_budgets <- function(judged, limits) {
  within <- Map(`<=`, judged[names(limits)], lapply(limits, `+`, 1e-12))
  Reduce(`&`, within, TRUE)
}

# The number of rules in the longest prefix within all budgets.
longest_within <- function(judged, limits) {
  max(which(within_budgets(judged, limits))) - 1L
}
