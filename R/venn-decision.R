# Calibrated rules in the terms of the user's decision.

# The decision that rules are judged by, or NULL for agreement with the labels.
# A black box's labels are decisions already, and no events to take a risk on.
judging_decision <- function(venn) {
  if (venn$against == "truth") venn$rules$decision
}

# The cut-offs of a threshold or bands, each named by any event. Else NULL.
decision_cuts <- function(decision) {
  cuts <- band_cuts(decision$bands)
  decision$threshold %||%
    stats::setNames(cuts, rep(decision$bands$class, length(cuts)))
}

# Indexes the cell of each rule's own class, or that of the event if the rules
# give bands, which are no labels.
decided_cells <- function(venn) {
  event <- judging_decision(venn)$bands$class
  class <- venn$rules$class
  if (!is.null(event)) class <- factor(rep(event, length(class)))
  own_cells(venn$counts, class)
}

# For each rule: is another decision significantly better on its rows? Each has
# a risk of at most 0.05, and at most `side_risk` against one rival or cut-off.
# By default, then, a flagged rule's 95% interval excludes that cut-off.
is_contradicted <- function(venn, side_risk = 0.025) {
  decision <- judging_decision(venn)
  sums <- venn_sums(venn)
  cells <- decided_cells(venn)
  shared_risk <- 0.05 / max(1L, ncol(sums$weight) - 1L)
  risk <- min(side_risk, shared_risk)
  if (!is.null(decision$threshold)) {
    crosses_threshold(sums, cells, decision$threshold, risk, side_risk)
  } else if (!is.null(decision$bands)) {
    risk <- min(side_risk, 0.05 / length(band_cuts(decision$bands)))
    ends <- cell_confidence(venn, cells, 1 - 2 * risk)
    outside_band(ends$lower, ends$upper, venn$rules$class, decision$bands)
  } else if (!is.null(decision$costs)) {
    costs <- decision_costs(decision, colnames(sums$weight))
    costly_rules(sums$weight / sums$heaviest, cells[, 2L], costs, shared_risk)
  } else {
    outnumbered_rules(sums, cells, risk)
  }
}

# Of the rule's label and a rival, the former has a chance of at least a half
# unless the rival is the more probable. Only the largest rival is tested.
outnumbered_rules <- function(sums, cells, risk) {
  own <- cell_sums(sums, cells)
  sums$weight[cells] <- 0
  rivals <- row_maximum_cells(sums$weight)[cells[, 1L], , drop = FALSE]
  weighted_tail(own, cell_sums(sums, rivals), sums$heaviest, 0.5) <= risk
}

# Below the threshold, the likeliest of the other classes is the right one.
crosses_threshold <- function(sums, cells, threshold, risk, side_risk) {
  event <- match(names(threshold), colnames(sums$weight))
  event_cells <- cbind(cells[, 1L], rep(event, nrow(cells)))
  events <- cell_sums(sums, event_cells)
  others <- other_sums(sums, event_cells)
  rate <- unname(threshold)
  too_few <- weighted_tail(events, others, sums$heaviest, rate) <= side_risk
  too_many <- weighted_tail(others, events, sums$heaviest, 1 - rate) <= risk
  sums$weight[event_cells] <- 0
  gives_event <- cells[, 2L] == event
  (gives_event & too_few) |
    (!gives_event & (too_many | outnumbered_rules(sums, cells, risk)))
}

# Only the cheapest decision is tested, at a risk shared among all it could be.
# Counts have no order, so the test is a mix of bets of fixed shares, which
# grows 1 / risk times with at most that risk (Waudby-Smith and Ramdas, 2024).
# `counts` are in heaviest draws. The logarithm is concave, so a bet on each
# real draw gains at least as much as this one.
costly_rules <- function(counts, class, costs, risk) {
  stakes <- c(0.99, 0.75, 2^-seq(1, 8, by = 0.5))
  vapply(seq_along(class), function(rule) {
    rows <- counts[rule, ]
    changes <- costs[, which.min(rows %*% costs)] - costs[, class[[rule]]]
    most <- if (any(changes > 0)) max(changes) else max_cost_difference(costs)
    sum(rows * changes) < 0 &&
      mean(exp(rows %*% log1p(outer(-changes / most, stakes)))) >= 1 / risk
  }, NA)
}

# Why a rule is flagged.
contradiction_text <- function(decision) {
  if (!is.null(decision$threshold)) {
    "the rows call for another decision at this threshold"
  } else if (!is.null(decision$bands)) {
    "the rows clearly belong in another band"
  } else if (!is.null(decision$costs)) {
    "another decision costs significantly less"
  } else {
    "another label is significantly more frequent"
  }
}

# The `rules` must give their bands, and true labels must be classes.
check_bands_suit <- function(rules, against) {
  bands <- band_names(rules$decision$bands)
  given <- observed_classes(rules$class)
  if (!all(given %in% (bands %||% given))) {
    stop_input(
      "The rules give {.val {setdiff(given, bands)}}, and the bands are
       {.val {bands}}."
    )
  }
  if (cuts_number(rules$decision) && against == "truth") {
    stop_input(c(
      "Bands of a number have no true classes to be calibrated against.",
      i = "Give a black box as {.arg labels}. For each rule's mean outcome, use
           {.fn tidy} or {.fn summary} of a fit."
    ))
  }
}

# The decision that came with calibrated rules may not suit their `classes`.
check_decision_suits <- function(venn, classes) {
  misfits <- c(
    decision_misfits(venn$rules$decision, classes),
    setdiff(judging_decision(venn)$bands$class, classes)
  )
  if (length(misfits) > 0L) {
    stop_input(c(
      "The rules' threshold or costs and {.arg labels} differ in the classes
       {.val {misfits}}, so the rules cannot be judged.",
      i = "Give {.fn venn_calibrate} a {.arg threshold} or {.arg costs} for the
           classes {.val {classes}}."
    ))
  }
}
