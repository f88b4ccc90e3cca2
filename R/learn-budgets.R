# A budget limits a mean over rows, so its use is a function of a tally.
# * `argument`: the setting that holds its limit, and `what` it limits.
# * `use(tally, decided, costs)`: what a row of each entry uses up, when it is
#   given the class `decided`.
# * `by_class`: is it a mean over each true class, with a limit for each?
# * `labelled`: does it depend on the true classes?
# * `overruling(sample)`: for the learner, what overruling the black box on each
#   row is expected to use up. The loss needs none, as it is the regret itself.
budgets <- list(
  loss = list(
    argument = "max_loss", what = "loss", by_class = FALSE, labelled = TRUE,
    use = function(tally, decided, costs) {
      costs[cbind(tally$truth, decided)] -
        costs[cbind(tally$truth, tally$black_box)]
    }
  ),
  recall_loss = list(
    argument = "max_recall_loss", what = "recall lost", by_class = TRUE,
    labelled = TRUE,
    use = function(tally, decided, costs) {
      (tally$black_box == tally$truth) - (decided == tally$truth)
    },
    overruling = function(sample) recall_at_stake(sample)
  ),
  changed = list(
    argument = "max_changed", what = "share of decisions changed",
    by_class = FALSE, labelled = FALSE,
    use = function(tally, decided, costs) 0 + (decided != tally$black_box),
    overruling = function(sample) 1
  ),
  missed = list(
    argument = "min_recall", what = "recall reached", by_class = TRUE,
    labelled = TRUE,
    use = function(tally, decided, costs) 0 + (decided != tally$truth),
    overruling = function(sample) {
      recall_at_stake(sample) / (1 - tuned$black_box_misses)
    }
  )
)

# Each row's expected part in the recall of the black box's class, times rows.
recall_at_stake <- function(sample) {
  prob <- sample$prob %||% one_hot(sample$class)
  shares <- c(crossprod(prop.table(sample_weights(sample)), prob))
  row_values(prob, sample$class) / pmax(shares, 1e-12)[sample$class]
}

# The finite limits that `settings` set, named by budget. Those by class have
# one for each class, which may be Inf.
budget_limits <- function(settings) {
  limits <- lapply(budgets, function(budget) settings[[budget$argument]])
  limits$missed <- if (!is.null(limits$missed)) 1 - limits$missed
  limits <- Filter(function(limit) any(is.finite(limit)), limits)
  Map(function(limit, budget) {
    if (!budget$by_class) {
      return(limit)
    }
    limit <- unname(limit[match(settings$classes, names(limit))])
    replace(limit, is.na(limit), Inf)
  }, limits, budgets[names(limits)])
}

# The class that each entry of `tally` gets when the list is cut at `cut`.
decided_classes <- function(tally, rules, cut = length(rules)) {
  ifelse(
    tally$rule <= cut, as.integer(rules$class)[tally$rule], tally$black_box
  )
}

# For each prefix of `rules`, the mean of `values` over the rows that it decides
# and of `otherwise` over the rest. With `by_class`, a column for each truth.
mean_by_prefix <- function(values, otherwise, tally, rules, by_class = FALSE) {
  by <- if (by_class) tally$truth else rep(1L, nrow(tally))
  count <- if (by_class) nlevels(rules$class) else 1L
  weight <- tally$weight
  sums <- sum_by_prefix((values - otherwise) * weight, tally, rules, by, count)
  means <- t(ratio(
    t(sums) + sum_by(otherwise * weight, by, count), sum_by(weight, by, count)
  ))
  if (by_class) means else c(means)
}

# For each prefix of `rules`, its `coverage` and its use of the budgets `named`.
# With `power = 2`, the mean square of what a row uses.
budget_use <- function(tally, rules, settings, named, power = 1) {
  decided <- decided_classes(tally, rules)
  costs <- cost_matrix(settings)
  use <- lapply(budgets[named], function(budget) {
    mean_by_prefix(
      budget$use(tally, decided, costs)^power,
      budget$use(tally, tally$black_box, costs)^power,
      tally, rules, budget$by_class
    )
  })
  c(list(coverage = round(mean_by_prefix(1, 0, tally, rules), 12L)), use)
}

# For each limit, a matrix of prefixes by classes, or of one column: is it
# exceeded? The margin is rounding error, as 1 row in 200 is exactly 0.005.
exceeded_budgets <- function(judged, limits) {
  Map(function(use, limit) {
    over <- t(t(use) > limit + 1e-12)
    over & !is.na(over)
  }, lapply(judged[names(limits)], as.matrix), limits)
}

# One logical for each prefix.
within_budgets <- function(judged, limits) {
  over <- lapply(exceeded_budgets(judged, limits), rowSums)
  Reduce(`+`, over, double(length(judged$loss))) == 0
}

# The number of rules in the longest prefix within all budgets.
longest_within <- function(judged, limits) {
  max(1L, which(within_budgets(judged, limits))) - 1L
}
