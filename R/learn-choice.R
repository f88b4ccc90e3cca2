# Step 3 of the regret learner: the list of most worth, among those within all
# budgets. Each candidate also competes without its last rules, but the search
# goes on until a whole list fits, as first rules alone are often lopsided.

# `estimator(rules)` gives what `expected_use()` does. The list comes with its
# figures on `rows`. If `approved`, the previous list may stay whole.
choose_list <- function(problem, estimator, rows, approved = FALSE) {
  judge <- function(candidate, limits = problem$limits) {
    rules <- candidate_rules(candidate, problem)
    judged <- estimator(rules)
    merits <- prefix_worths(candidate, rules, judged, problem)
    if (!is.null(problem$explain)) {
      left <- t(unexplained_shares(judged$tally, rules))
      short <- colSums(pmax(left - problem$explain, 0))
      merits <- merits - problem$goal[["loss"]] * short
      candidate$unexplained <- max(left[, ncol(left)] / problem$explain)
    }
    worths <- ifelse(within_budgets(judged, limits), merits, -Inf)
    used <- Map(function(use, limit) {
      use <- as.matrix(use)
      pmax(0, use[nrow(use), ] - use[1L, ], na.rm = TRUE) /
        pmax(limit - use[1L, ], 1e-4, na.rm = TRUE)
    }, judged[names(limits)], limits)
    candidate[c("kept", "worth", "worths", "merit", "used")] <- list(
      which.max(worths) - 1L, max(worths), worths, max(merits), used
    )
    candidate
  }
  chosen <- accept_drops(search_prices(problem, judge), problem, judge)
  if (approved) {
    whole <- judge(previous_candidate(problem), list())
    approved <- utils::tail(whole$worths, 1L) >= chosen$worth
  }
  if (approved) {
    chosen[c("terms", "labels")] <- whole[c("terms", "labels")]
    chosen$kept <- length(whole$labels)
  }
  chosen <- if (is.null(problem$explain)) {
    extend_list(chosen, problem, rows$weights)
  } else {
    c(list_prefix(chosen, chosen$kept), stop = "gain")
  }
  rules <- record_search(
    simplify_rules(candidate_rules(chosen, problem)), rows, problem,
    chosen$exact, chosen$stop
  )
  if (approved) {
    rules$info$approved <- min(length(problem$previous), length(rules))
  }
  rules
}

# The core's worth of each prefix of `candidate`. Terms are counted in its
# `rules`, as the engine sees a rule of the previous list as a single one.
prefix_worths <- function(candidate, rules, judged, problem) {
  columns <- rules$conditions$column[rules$members]
  tally <- judged$tally
  # A rule explains a row if it gives it the black box's decision.
  agrees <- decided_classes(tally, rules) == tally$black_box
  figures <- list(
    columns = match(columns, columns), sizes = rules$sizes,
    labels = candidate$labels,
    unchanged = !is.na(previous_numbers(candidate, problem)),
    explains = sum_by(
      agrees * prop.table(tally$weight), tally$rule, length(rules)
    ),
    coverage = judged$coverage,
    loss = judged$loss / max_cost_difference(problem$task$costs)
  )
  goal <- c(as.list(problem$goal), list(
    coverage = problem$settings$coverage,
    # Beyond `min_explained`, explaining earns nothing.
    bonus = problem$bonus[rule_classes(problem$settings)] *
      is.null(problem$explain)
  ))
  prefix_worths_cpp(figures, goal, list_charges(problem)) -
    goal$gross * judged$gross
}

# Where most rows are synthetic, the core proposes to drop terms that no real
# row needs. All the drops together may cost as much as one rule.
accept_drops <- function(chosen, problem, judge) {
  if (nrow(problem$real) * 2 > nrow(problem$searched$x)) {
    return(chosen)
  }
  decided <- problem$costs$agreeing[seq_len(problem$real_searched)]
  least <- chosen$worth - problem$rule_charge
  place <- integer()
  repeat {
    place <- next_needless_term_cpp(
      problem$encoded, decided, list_prefix(chosen, chosen$kept), place,
      engine_options(problem$settings$control)
    )
    if (length(place) == 0L) {
      return(chosen)
    }
    shorter <- chosen
    shorter$terms[[place]] <- NULL
    if (judge(shorter)$worths[[chosen$kept + 1L]] >= least) {
      chosen <- shorter
    }
  }
}

# The estimator of `learn_rules()`, which has no black box to defer to. Rows
# that a prefix leaves short of `coverage` lose what a plain `else` would.
finished_list_estimator <- function(problem) {
  settings <- problem$settings
  costs <- problem$task$costs
  expect <- expected_use(problem$searched, problem$task)
  function(rules) {
    judged <- expect(rules, "loss")
    tally <- judged$tally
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
    # The empty prefix decides nothing, so it is a last resort.
    judged$loss <- c(Inf, (judged$loss + shortfall * rate)[-1L])
    judged
  }
}
