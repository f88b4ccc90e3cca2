# Step 1 of the regret learner: the rows to search, encoded once, with what each
# action costs on each.

# A large table is thinned. `scorer`, if any, gives a sample the black box's
# classes and probabilities, and a small table is then filled out.
new_problem <- function(sample, columns, settings, scorer = NULL) {
  control <- settings$control
  real <- conform_columns(sample$x, columns, "x")
  binning <- bin_columns(real, columns, control, round = TRUE)
  searched <- thin_sample(sample, control$search_rows)
  if (!is.null(scorer)) {
    if (is.null(searched$class)) {
      searched <- scorer(searched)
    }
    searched <- join_samples(searched, synthetic_sample(
      searched, columns, binning, control$synthetic_rows - nrow(real),
      tuned$learning_reach, scorer, control
    ))
  }
  searched$x <- conform_columns(searched$x, columns, warn = FALSE)
  # More classes need more and smaller rules.
  classes <- max(2L, length(observed_classes(searched$class)))
  rule_charge <- max(
    control$rule_charge * sqrt(2 / classes),
    tuned$least_rule_rows / nrow(searched$x)
  )
  list(
    real = real, searched = searched, columns = columns, binning = binning,
    settings = settings, rule_charge = rule_charge,
    encoded = encode_table_cpp(searched$x, binning, engine_options(control)),
    costs = action_costs(searched, settings)
  )
}

# For each row, the regret of each class that a rule may give, and then that of
# deferring. A black box that gives classes only is taken at its word.
action_costs <- function(sample, settings) {
  costs <- cost_matrix(settings)
  expected <- if (is.null(sample$prob)) {
    costs[as.integer(sample$class), , drop = FALSE]
  } else {
    sample$prob %*% costs
  }
  regret <- (expected - row_minima(expected)) / max_cost_difference(costs)
  actions <- cbind(
    regret[, rule_classes(settings), drop = FALSE],
    row_values(regret, sample$class)
  )
  # Prices are fractions of a row's weight, even where costs are whole.
  engine_costs(
    actions, seq_len(nrow(actions)), sample$weights, 2^29 - 1,
    fractional = TRUE
  )
}

# The tally that the probabilities of `sample` expect: each row is shared out
# among the classes that could be its `truth`. It has weights only. `first` has
# each row's rule.
expected_tally <- function(sample, first) {
  if (is.null(sample$prob)) {
    keys <- list(rule = first, truth = sample$class, black_box = sample$class)
    return(new_tally(keys, NULL, sample$weights))
  }
  classes <- nlevels(sample$class)
  pairs <- (first - 1L) * classes + as.integer(sample$class)
  seen <- which(tabulate(pairs) > 0L)
  prob <- sample$prob
  if (!is.null(sample$weights)) {
    prob <- prob * sample$weights
  }
  slots <- replace(integer(), seen, seq_along(seen))[pairs]
  new_table(list(
    rule = rep((seen - 1L) %/% classes + 1L, classes),
    truth = rep(seq_len(classes), each = length(seen)),
    black_box = rep((seen - 1L) %% classes + 1L, classes),
    weight = c(sum_by(prob, slots, length(seen)))
  ))
}
