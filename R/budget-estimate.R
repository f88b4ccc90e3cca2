# Estimators say how much of each budget a list uses. Each is a function of the
# rules and the budgets `named`, that gives what `budget_use()` does. The
# certified one is in budget-certify.R.

counted_estimator <- function(rows, task, limits) {
  function(rules, named = judged_budgets(limits)) {
    budget_use(count_rows(rows, rules, task), rules, task, named)
  }
}

# The formula is in vignette("guarantees"). It is the use that the black box's
# probabilities expect on the rows `unsearched`, and a margin. The labels of
# `rows` can raise it, but never lower it.
model_estimator <- function(rows, unsearched, task, limits) {
  labelled <- effective_rows(known_rows(rows))
  # Each group has taught the black box something, however large the others.
  draws <- min(
    count_draws(rows), effective_rows(replace(rows, "groups", list(NULL))),
    nrow(unsearched$x)
  )
  events <- tabulate(task_truth(task, rows), length(task$outcomes))
  expect <- expected_use(unsearched, task)
  measurements <- measurement_names(rows$x)
  function(rules, named = judged_budgets(limits)) {
    beyond <- budget_field(named, "beyond")
    modelled <- union(setdiff(named, names(beyond)), beyond)
    judged <- expect(rules, modelled)
    expected <- judged$tally
    counted <- count_rows(rows, rules, task, by_group = FALSE)
    observed <- budget_use(counted, rules, task, union(modelled, named))
    squares <- scaled_squares(expected, rules, task, modelled)
    noise <- scaled_squares(counted, rules, task, modelled)
    disputed <- budget_use(expected, rules, task, "changed")$changed
    # Each cut was fitted to the rows at hand, and new rows will stray past it.
    strays <- tuned$rows_a_cut * count_cuts(rules, measurements)
    for (name in modelled) {
      labels <- budgets[[name]]$labelled && task$labelled
      variance <- squares[[name]] * disputed / (1 + disputed * draws)
      margin <- strays * pmax(judged[[name]], 0) / (1 + disputed * draws) +
        tuned$margin_errors * sqrt(variance * if (labels) tuned$doubt else 1)
      shown <- clear_excess(
        observed[[name]] - judged[[name]], noise[[name]] / labelled
      )
      # Cross-fitted labels also show how each fold's model differs from the
      # last one, but a list can lose only on the rows that it changes.
      most <- most_use(budgets[[name]], disputed + 1 / draws, expected, task)
      judged[[name]] <- judged[[name]] + margin + labels * pmin(shown, most)
    }
    for (name in names(beyond)) {
      alone <- likely_misses(observed[[name]][1L, ] * events, events)
      judged[[name]] <- t(t(judged[[beyond[[name]]]]) + alone)
    }
    judged
  }
}

# None of an `excess` that could be chance, and nearly all of one that cannot.
clear_excess <- function(excess, variance) {
  chance <- tuned$margin_errors^2 * variance / pmax(excess, 1e-12)
  pmax(excess - chance, 0, na.rm = TRUE)
}

# The most of a `budget` that changing these shares of the rows could use.
most_use <- function(budget, changed, tally, task) {
  most <- changed * largest_use(budget, task)
  if (budget$by_class) outer(most, outcome_shares(tally, task), `/`) else most
}

# For each prefix of `rules`, its bounds on the columns `named`.
count_cuts <- function(rules, named) {
  conditions <- rules$conditions
  is_cut <- conditions$column %in% named &
    conditions$op %in% c(lower_ops, upper_ops)
  cumsum(c(0, sum_by(
    0 + is_cut[rules$members], member_rules(rules), length(rules)
  )))
}

# A threshold that misses this many of some known `events` misses at most this
# share of new ones, four times in five.
likely_misses <- function(missed, events) {
  stats::qbeta(0.8, missed + 1, events - missed)
}

# Rows on which to judge a list: the `fresh` ones of `rows`, which neither the
# search nor the black box has seen, and synthetic ones to fill them out.
unsearched_rows <- function(rows, fresh, scorer, control) {
  # With no fresh rows there is nothing else, so no setting makes these few.
  size <- max(
    control$synthetic_rows,
    if (length(fresh) == 0L) rule_control()$synthetic_rows
  )
  wanted <- floor(size * tuned$judging_share) - length(fresh)
  made <- if (wanted > 0L) {
    columns <- attr(rows$x, "columns")
    binning <- bin_columns(conformed_columns(rows$x, columns), columns, control)
    synthetic_rows(
      rows, columns, binning, wanted, tuned$judging_reach, scorer, control
    )
  }
  if (length(fresh) == 0L) {
    return(made %||% rows)
  }
  join_rows(slice_rows(rows, fresh), made)
}

# For each budget `named`, what its variance is, times the number of draws: the
# mean square of a row's use, over its class's share if the budget is by class.
scaled_squares <- function(tally, rules, task, named) {
  shares <- outcome_shares(tally, task)
  Map(function(square, budget) {
    if (budget$by_class) t(t(square) / shares) else square
  }, budget_use(tally, rules, task, named, power = 2)[named], budgets[named])
}

outcome_shares <- function(tally, task) {
  prop.table(sum_by(tally$weight, tally$truth, length(task$outcomes)))
}
