# What the black box's probabilities expect of a list, with no label.

# The tally that the probabilities of `rows` expect: each row is shared out
# among the classes that could be its `truth`. It has weights only. `first` has
# each row's rule.
expected_tally <- function(rows, first) {
  if (is.null(rows$prob)) {
    keys <- list(rule = first, truth = rows$class, black_box = rows$class)
    return(tally_draws(keys, rows["weights"]))
  }
  classes <- nlevels(rows$class)
  pairs <- (first - 1L) * classes + as.integer(rows$class)
  seen <- which(tabulate(pairs) > 0L)
  prob <- rows$prob
  if (!is.null(rows$weights)) {
    prob <- prob * rows$weights
  }
  slots <- replace(integer(), seen, seq_along(seen))[pairs]
  new_table(list(
    rule = rep((seen - 1L) %/% classes + 1L, ncol(prob)),
    truth = rep(seq_len(ncol(prob)), each = length(seen)),
    black_box = rep((seen - 1L) %% classes + 1L, ncol(prob)),
    weight = c(sum_by(prob, slots, length(seen)))
  ))
}

# Gives `function(rules, named)`: the `budget_use()` that `rows` expect, with
# the `tally` itself and each prefix's share of `gross` overrules.
expected_use <- function(rows, task) {
  gross <- gross_decisions(rows, task) * prop.table(row_weights(rows))
  function(rules, named) {
    first <- deciding_rules(rules, rows, task)
    tally <- expected_tally(rows, first)
    met <- row_values(gross, as.integer(rules$class)[first])
    c(budget_use(tally, rules, task, named), list(
      tally = tally, gross = cumsum(c(0, sum_by(met, first, length(rules))))
    ))
  }
}

# For each row and decision: is it gross? It is if the odds are more than three
# to one against it beside the black box's own, by what each could cost, or if
# it is two bands away. Bare classes tell no odds.
gross_decisions <- function(rows, task) {
  chances <- rows$raw %||% outcome_chances(rows)
  gross <- matrix(FALSE, nrow(chances), length(task$decisions))
  if (is.null(rows$raw) && is.null(task_bands(task))) {
    return(gross)
  }
  for (own in unique(as.integer(rows$class))) {
    at <- which(as.integer(rows$class) == own)
    more <- task$costs - task$costs[, own]
    far <- !is.null(task_bands(task)) & abs(col(more) - own) > 1L
    odds <- (pmax(more, 0) + 3 * pmin(more, 0)) * !is.null(rows$raw)
    gross[at, ] <- chances[at, , drop = FALSE] %*% replace(odds, far, 1) > 0
  }
  gross
}
