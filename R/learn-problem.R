# Step 1 of the regret learner: the rows to search, encoded once, with what each
# action costs on each and the conditions allowed for each class.

# Of `rows`, those `open` are searched, thinned if they are many. With `scorers`
# a small table is filled out: the `teacher` gives rows the classes and
# probabilities to learn from, and the `model` those of the black box alone.
# Their `stand_in` is as `score_stand_in()`.
# `goal` is `tuned$fit_worth` or `tuned$list_worth`, `previous` a list to start
# from, and `explain` the shares of `min_explained`.
new_problem <- function(rows, columns, settings, task, limits = list(),
                        scorers = NULL, goal = tuned$list_worth,
                        previous = NULL, open = seq_len(nrow(rows$x)),
                        explain = NULL) {
  control <- settings$control
  real <- mark_conformed(conformed_columns(rows$x, columns), columns)
  binning <- bin_columns(real, columns, control, round = TRUE)
  searched <- thin_rows(slice_rows(rows, open), control$search_rows)
  real_searched <- nrow(searched$x)
  if (is.null(searched$class)) {
    searched <- scorers$teacher(searched)
  }
  contrary <- NULL
  ready <- if (!is.null(scorers) && control$synthetic_rows > 0L) {
    scorers$stand_in(searched, control$threads)
  }
  if (!is.null(ready)) {
    contrary <- contrary_conditions(
      searched, binning, task, \(rows) scorers$model(ready(rows))
    )
    searched <- join_rows(searched, synthetic_rows(
      rows, columns, binning, control$synthetic_rows - length(open),
      tuned$learning_reach, \(rows) scorers$teacher(ready(rows)), control
    ))
  }
  searched$x <- mark_conformed(conformed_columns(searched$x, columns), columns)
  shares <- prop.table(sum_by(
    searched$weights, as.integer(searched$class), length(settings$classes)
  ))
  bonus <- goal[["explained"]] * rarity(shares)
  if (!all(budget_field(names(limits), "labelled"))) {
    goal[["length"]] <- goal[["length"]] * tuned$copying_length
  }
  # More classes need more and smaller rules. The charge is a share of all that
  # there is to explain.
  rule_charge <- max(
    control$rule_charge * sqrt(2 / max(2L, sum(shares > 0))) *
      goal[["length"]] * (1 + sum(shares * bonus)),
    tuned$least_rule_rows / nrow(real)
  )
  if (!is.null(explain)) {
    owed <- match(names(explain), settings$classes)
    bonus[owed] <- tuned$owed_worth / pmax(shares[owed], tuned$rarest_share)
    goal[names(tuned$explaining_worth)] <- tuned$explaining_worth
    explain <- allowed_unexplained(
      explain, settings$classes, shares * effective_rows(rows)
    )
  }
  flagged <- settings$classes %in%
    c(names(task$decision$threshold), band_names(task_bands(task))[-1L])
  engine <- with_previous_columns(searched$x, binning, previous)
  steered <- Filter(\(one) !is.null(one$overruling), budgets[names(limits)])
  list(
    real = real, searched = searched, columns = columns, binning = binning,
    settings = settings, task = task, limits = limits, goal = goal,
    previous = previous, rule_charge = rule_charge,
    real_searched = real_searched, explain = explain,
    costs = action_costs(searched, settings, task, bonus, gross_charge(goal)),
    bonus = bonus, reason_values = bonus + goal[["flagged"]] * flagged,
    overruling = lapply(steered, \(budget) budget$overruling(searched, task)),
    barred = barred_conditions(binning, settings, length(previous), contrary),
    encoded = encode_table_cpp(
      engine$x, engine$binning, engine_options(control)
    )
  )
}

# What a list pays for being hard to read, in the search and in the choice.
list_charges <- function(problem) {
  list(
    rule = problem$rule_charge, term_share = tuned$condition_charge,
    change = if (length(problem$previous) > 0L) tuned$change_charge else 0,
    reason_values = problem$reason_values[rule_classes(problem$settings)],
    short_reason = tuned$short_reason,
    long_reason_discount = tuned$long_reason_discount
  )
}

# The search prices deferring by the loss, and a usual price is a tenth.
gross_charge <- function(goal) {
  goal[["gross"]] / 10
}

# For each row: the `regret` of each class that a rule may give, and then that
# of deferring; the engine's number of the class `agreeing` with the black box;
# and the `bonus` that it loses unless a rule gives it that class. A gross
# overrule is charged `gross` worst mistakes more.
action_costs <- function(rows, settings, task, bonus, gross = 0) {
  costs <- task$costs
  class <- as.integer(rows$class)
  expected <- outcome_chances(rows) %*% costs
  regret <- (expected - row_minima(expected)) / max_cost_difference(costs)
  regret <- regret + gross * gross_decisions(rows, task)
  given <- rule_classes(settings)
  # Prices are fractions of a row's weight, even where costs are whole.
  weights <- engine_weights(rows$weights, length(class), 2^29 - 1, TRUE)
  list(
    regret = cbind(regret[, given, drop = FALSE], row_values(regret, class)),
    agreeing = match(class, given, 0L) - 1L, bonus = bonus[class],
    weights = rep_len(weights, length(class))
  )
}

# For each class, how many times more each of its rows would weigh if all the
# decisions that the black box makes weighed the same. Common ones get 0.
rarity <- function(shares) {
  even <- 1 / max(2L, sum(shares > 0))
  pmax(0, even / pmax(shares, tuned$rarest_share * 2 * even) - 1)
}

# What overruling the black box on each row costs beside its regret: each other
# budget's Lagrange multiplier times what the row uses up. At a multiplier of 1,
# using up a budget costs as much as using up `max_loss`.
overruling_costs <- function(problem, multipliers) {
  task <- problem$task
  unit <- min(
    problem$limits$loss / max_cost_difference(task$costs), tuned$usual_loss
  )
  earned <- max.col(t(task$right), "first")[problem$searched$class]
  costs <- Map(function(use, multiplier, limit) {
    rate <- multiplier * max(unit, 1e-4) / pmax(limit, 1e-4)
    use * if (length(rate) > 1L) rate[earned] else rate
  }, problem$overruling, multipliers, problem$limits[names(multipliers)])
  none <- double(nrow(problem$searched$x))
  pmin(Reduce(`+`, costs, none), tuned$most_overruling)
}
