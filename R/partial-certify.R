# The certified cut. Prefixes are tested in order, each by an upper confidence
# bound on its loss, and testing stops at the first failure. A wrong certificate
# then needs the first unsafe prefix to pass, so no correction for the number of
# prefixes is due.

# `range` is that of the weights in the whole table. Beside the bounds, the
# estimator gives the `heaviest` weight if they differ, and the `rows_needed` if
# the first rule fails.
certified_estimator <- function(sample, settings, range = c(1, 1)) {
  risk <- 1 - settings$confidence
  costs <- cost_matrix(settings)
  weights <- sample_weights(sample) / range[[2L]]
  function(rules) {
    first <- first_rules(rules, sample$x)
    rows <- list(
      truth = unclass(sample$truth), black_box = unclass(sample$class)
    )
    change <- budgets$loss$change(rows, as.integer(rules$class)[first], costs)
    bound <- function(prefix, times = 1) {
      changes <- ifelse(first <= prefix, change, 0)
      if (has_plain_loss(range, settings)) {
        counts <- times * c(sum(changes > 0), sum(changes < 0), length(changes))
        return(paired_bound(counts[[1L]], counts[[2L]], counts[[3L]], risk))
      }
      betting_bound(changes, weights, max_cost_difference(costs), risk, times)
    }
    judged <- counted_estimator(sample, settings)(rules)
    judged$loss <- cummax(c(0, vapply(seq_along(rules$sizes), bound, 0)))
    judged$heaviest <- if (range[[1L]] < range[[2L]]) range[[2L]]
    if (length(rules) > 0L && judged$loss[[2L]] > settings$max_loss) {
      passes <- function(times) bound(1L, times) <= settings$max_loss
      enough <- Find(passes, 2^seq(0.125, 14, by = 0.125)) %||% Inf
      judged$rows_needed <- signif(enough * length(first), 2L)
    }
    judged
  }
}

has_plain_loss <- function(range, settings) {
  is.null(settings$costs) && range[[1L]] == range[[2L]]
}

# The bounds that a number of validation `rows` can be expected to give, worked
# out from the training rows alone, so that the list is fixed before it is
# tested.
forecast_estimator <- function(problem, weights, rows) {
  settings <- problem$settings
  rows <- rows * mean(weights)^2 / mean(weights^2)
  swing <- max_cost_difference(cost_matrix(settings))
  risk <- (1 - settings$confidence) *
    if (has_plain_loss(range(weights), settings)) 1 else tuned$betting_risk
  # Where nothing could pass, the list is chosen as if one sure rule could.
  slack <- max(0, paired_bound(0, 0, rows, risk) * swing - settings$max_loss)
  function(rules) {
    first <- first_rules(rules, problem$searched$x)
    tally <- expected_tally(problem$searched, first)
    judged <- budget_use(tally, rules, settings)
    differs <- decided_classes(tally, rules) != tally$black_box
    differ <- rows *
      sum_by_prefix(differs * tally$weight, tally, rules) / sum(tally$weight)
    lead <- rows * judged$loss / swing + tuned$forecast_room * sqrt(differ)
    lead <- pmax(-differ, pmin(differ, lead))
    bound <- paired_bound((differ + lead) / 2, (differ - lead) / 2, rows, risk)
    judged$loss <- cummax(
      c(0, swing * bound[-1L] - tuned$forecast_slack * slack)
    )
    judged
  }
}
