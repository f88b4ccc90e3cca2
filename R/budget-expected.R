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

# `budget_use()`, with the `tally` itself, from which the learner reads more.
expected_use <- function(tally, rules, task, named) {
  c(budget_use(tally, rules, task, named), list(tally = tally))
}
