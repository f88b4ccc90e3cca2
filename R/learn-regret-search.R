# The rows that the regret learner searches, and the call into the engine.

# `scorer`, if any, gives a sample the black box's classes and probabilities.
regret_search <- function(sample, columns, settings, scorer) {
  real <- conform_columns(sample$x, columns, "x")
  binning <- bin_columns(real, columns, settings$control)
  sample <- searched_sample(sample, columns, binning, scorer, settings$control)
  costs <- cost_matrix(settings)
  regret <- expected_costs(sample, costs)
  regret <- (regret - row_minima(regret)) / cost_range(costs)
  deferring <- own_costs(regret, sample$class)
  # More classes need more and smaller rules, but each must earn its place on
  # more than a row or two.
  classes <- max(2L, length(observed_classes(sample$class)))
  charge <- settings$control$rule_charge * sqrt(2 / classes)
  settings$rule_charge <- max(charge, 2 / nrow(regret))
  settings$term_charge <- settings$rule_charge / 8
  settings$one_sided <- !is.null(settings$only_class)
  # Prices are fractions of a row's weight, even where costs are whole.
  scores <- row_scores(
    cbind(regret[, rule_classes(settings), drop = FALSE], deferring),
    seq_along(deferring), sample$weights, 2^29 - 1, fractional = TRUE
  )
  list(
    real = real, x = conform_columns(sample$x, columns, warn = FALSE),
    columns = columns, binning = binning, settings = settings, scores = scores,
    shares = prop.table(sample_weights(sample)), losses = regret - deferring,
    class = as.integer(sample$class)
  )
}

# A large table is thinned, and a small one filled out.
searched_sample <- function(sample, columns, binning, scorer, control) {
  wanted <- control$synthetic_rows - nrow(sample$x)
  sample <- thin_sample(sample, control$search_rows)
  if (is.null(scorer)) {
    return(sample)
  }
  if (is.null(sample$class)) {
    sample <- scorer(sample)
  }
  join_samples(sample, synthetic_sample(
    sample, columns, binning, wanted,
    reach = 50L, scorer = scorer, control = control
  ))
}

# What each decision is expected to cost, by row. A black box that gives classes
# only is taken at its word.
expected_costs <- function(sample, costs) {
  if (is.null(sample$prob)) {
    return(costs[as.integer(sample$class), , drop = FALSE])
  }
  sample$prob %*% costs
}

# Each row's cost under its own `class`.
own_costs <- function(costs, class) {
  costs[cbind(seq_along(class), as.integer(class))]
}

# Coverage and expected loss of each prefix of `rules`, from none to all. `rows`
# has a table `x`, its rows' `shares`, and their `losses` under each class. Also
# gives the row and class of each row `decided`, and `running(values)`, which
# adds up one value for each of those by prefix.
regret_path <- function(rules, rows) {
  first <- first_rules(rules, rows$x, rows$settings$control)
  covered <- which(first <= length(rules))
  first <- first[covered]
  decided <- cbind(covered, as.integer(rules$class)[first])
  running <- function(values) {
    cumsum(c(0, sum_by(values * rows$shares[covered], first, length(rules))))
  }
  list(
    coverage = round(running(1), 12L), loss = running(rows$losses[decided]),
    running = running, decided = decided
  )
}

no_rules <- list(terms = list(), labels = integer())

# One list for each of `prices`, improved from its entry in `starts`.
run_regret <- function(search, prices, starts = list(no_rules), budget,
                       fixed = 0L) {
  tasks <- Map(function(price, start) {
    list(price = price, start = start, budget = budget, fixed = fixed)
  }, prices, starts)
  found <- regret_lists_cpp(
    search$x, search$binning, search$scores, search$settings, tasks,
    engine_options(search$settings$control, "Learning rules")
  )
  check_searched(found, search$binning, search$settings)
  Map(c, found$lists, price = prices, exact = found$exact)
}

search_rule_set <- function(found, search) {
  engine_rule_set(found, search$binning, search$columns, search$settings)
}
