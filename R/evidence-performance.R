# How well decisions tell an event from the other outcomes, for the fit and for
# its black box.

most_cutoffs <- 20L

# A cut-off has the number of its `event` among the outcomes, says which
# decisions are `flagged`, and has the `threshold` of risk at which a flag
# breaks even, or NA. Without an event, each of a few outcomes is set against
# the rest. Bands of a probability have one between each two.
fit_cutoffs <- function(fit) {
  task <- fit$task
  if (!is.null(task_bands(task))) {
    cuts <- band_cuts(task$priced$bands)
    return(lapply(which(!duplicated(cuts, fromLast = TRUE)), function(at) {
      list(
        event = match(task_event(task), task$outcomes),
        flagged = seq_along(task$decisions) > at, threshold = cuts[[at]]
      )
    }))
  }
  events <- event_class(fit) %||%
    if (length(task$outcomes) <= most_cutoffs) task$outcomes
  lapply(match(events, task$outcomes), function(event) {
    list(
      event = event, flagged = task$right[event, ],
      threshold = break_even(task$priced, task, event)
    )
  })
}

# The probability of `event` above which a `decision` flags a row, or NA.
break_even <- function(decision, task, event) {
  if (!is.null(decision$threshold)) {
    return(unname(decision$threshold[task$outcomes[[event]]]))
  }
  binary <- length(task$outcomes) == 2L
  if (!binary || !identical(task$decisions, task$outcomes)) {
    return(NA_real_)
  }
  costs <- decision_costs(decision, task$outcomes)
  mistakes <- costs[cbind(1:2, 2:1)] - diag(costs)
  if (all(mistakes > 0)) mistakes[[-event]] / sum(mistakes) else NA_real_
}

# The entries of `tally` as a `cutoff` sees them: is each a `hit`, and does a
# rule decide it? Also whether the fit and the black box have `flagged` it, and
# the `chance` that they give it, each a matrix with a column for both.
cutoff_entries <- function(tally, fit, cutoff) {
  decided <- fit_decisions(tally, fit)
  flagged <- cutoff$flagged[c(decided, tally$black_box)]
  own <- black_box_chances(tally, cutoff$event)
  by_rule <- tally$rule <= fit$cut
  rates <- rule_frequencies(fit)[, cutoff$event][tally$rule]
  new_table(rows = nrow(tally), c(tally, list(
    hit = tally$truth == cutoff$event, by_rule = by_rule,
    flagged = matrix(flagged, ncol = 2L),
    chance = cbind(ifelse(by_rule, rates, own), own, deparse.level = 0L)
  )))
}

# A block of measures for each cut-off, and for each of `count` values of the
# key `group` if there is one. The rules' rates are tested only on `new_rows`.
performance_table <- function(tally, fit, level, new_rows, count = 1L) {
  tally$group <- tally[["group"]] %||% rep(1L, nrow(tally))
  blocks <- lapply(fit_cutoffs(fit), function(cutoff) {
    entries <- cutoff_entries(tally, fit, cutoff)
    lopsided <- is_lopsided(entries)
    entries <- known_entries(entries)
    # A margin of a few rows could be worked out from any figure of its table,
    # or from those of the other groups.
    few <- function(hit) {
      rows <- sum_by(entries$rows * cbind(hit, !hit), entries$group, count)
      rowSums(matrix(apply(rows, 2L, hidden_parts), count)) > 0
    }
    hidden <- few(entries$hit) | few(entries$flagged[, 1L])
    hidden_own <- hidden | few(entries$flagged[, 2L])
    few_ruled <- few(entries$by_rule)
    places <- split(seq_along(entries$hit), factor(entries$group, 1:count))
    do.call(rbind, lapply(seq_len(count), function(group) {
      block <- cutoff_performance(
        take_rows(entries, places[[group]]), cutoff$threshold, level,
        chances = new_rows && fit$task$labelled
      )
      unsound <- lopsided & !block$measure %in% c("ppv", "npv") |
        few_ruled[[group]] & block$measure == "calibration"
      block[unsound | hidden[[group]], 2:4] <- NA_real_
      block[unsound | lopsided | hidden_own[[group]], 5:7] <- NA_real_
      block$event <- fit$task$outcomes[[cutoff$event]]
      block$flagged <- toString(fit$task$decisions[cutoff$flagged])
      block$group <- group
      block
    }))
  })
  do.call(rbind, c(list(no_performance), blocks))
}

no_performance <- data.frame(
  measure = character(), estimate = double(), lower = double(),
  upper = double(), black_box = double(), black_box_lower = double(),
  black_box_upper = double(), event = character(), flagged = character(),
  group = integer()
)

# The measures of some `cutoff_entries()` with known outcomes. Those of the
# probabilities need `chances` that these rows did not help to make.
cutoff_performance <- function(entries, threshold, level, chances) {
  hit <- entries$hit
  spread <- function(values, tally = entries) {
    mean <- stats::weighted.mean(values, tally$weight)
    observed_squares(tally, values - mean, level)
  }
  rate <- function(hit, among) {
    some <- spread(hit[among], take_rows(entries, which(among)))
    unlist(tally_rate(some, hit[among], level))
  }
  average <- function(values, largest) {
    if (length(values) == 0L) {
      return(rep(NA_real_, 3L))
    }
    unlist(mean_interval(values, spread(values), level, largest)[1:3])
  }
  # What a false alarm costs in net benefit (Vickers and Elkin, 2006).
  odds <- threshold / (1 - threshold)
  sides <- lapply(1:2, function(side) {
    flagged <- entries$flagged[, side]
    chance <- entries$chance[, side]
    scored <- chances && length(hit) > 0L && !anyNA(entries$chance[, 2L])
    ruled <- entries$by_rule
    expected <- stats::weighted.mean(chance[ruled], entries$weight[ruled])
    rbind(
      sensitivity = rate(flagged, among = hit),
      specificity = rate(!flagged, among = !hit),
      ppv = rate(hit, among = flagged), npv = rate(!hit, among = !flagged),
      net_benefit = if (!is.na(odds)) {
        average(flagged * ifelse(hit, 1, -odds), max(1, odds))
      },
      calibration = if (chances) ratio(rate(hit, among = ruled), expected),
      auc = if (scored) area_interval(entries, chance, level),
      ks = if (scored) c(placements(entries, chance)$gap, NA, NA),
      brier = if (scored) pmax(0, average((hit - chance)^2, 1))
    )
  })
  figures <- do.call(cbind, lapply(sides, function(side) {
    side[is.na(side[, 1L]), ] <- NA_real_
    unname(side)
  }))
  columns <- c(list(rownames(sides[[1L]])), matrix_as_table(figures))
  new_table(stats::setNames(columns, names(no_performance)[1:7]))
}

# Do flagged rows clearly have an outcome more or less often than others, as
# when declined loans have none? Only the predictive values survive that.
is_lopsided <- function(entries) {
  counts <- entries$rows * cbind(!is.na(entries$hit), 1)
  counts <- sum_by(counts, entries$flagged[, 1L] + 1L, 2L)
  known <- counts[, 1L] / counts[, 2L]
  tails <- stats::phyper(
    counts[, 1L], counts[, 2L], rev(counts[, 2L]), sum(counts[, 1L])
  )
  isTRUE(min(known) < 0.8 * max(known) && min(tails) < 0.001)
}

has_lopsided_outcomes <- function(tally, fit) {
  any(vapply(fit_cutoffs(fit), function(cutoff) {
    is_lopsided(cutoff_entries(tally, fit, cutoff))
  }, NA))
}

# The net benefit of the decisions at a `cutoff`, for thresholds `around` some.
# The black box is also `rescored`, as if its own threshold were each of them.
decision_curve <- function(entries, cutoff, around = cutoff$threshold) {
  ends <- stats::qlogis(range(around)) + c(-2, 2)
  thresholds <- stats::plogis(seq(ends[[1L]], ends[[2L]], length.out = 21L))
  weights <- prop.table(entries$weight) * cbind(entries$hit, !entries$hit)
  benefit <- function(flagged) {
    sums <- crossprod(matrix(flagged, nrow(entries), 21L), weights)
    sums[, 1L] - sums[, 2L] * thresholds / (1 - thresholds)
  }
  above <- outer(entries$chance[, 2L], thresholds, ">")
  rescored <- benefit(above)
  # A step of a few rows would give away their outcomes.
  left <- sum(entries$rows)
  for (step in which(!is.na(rescored))) {
    rows <- sum(entries$rows[above[, step]])
    few <- any(is_few(c(rows, left - rows)))
    if (few) rescored[step] <- NA else left <- rows
  }
  new_table(list(
    threshold = thresholds, fit = benefit(entries$flagged[, 1L]),
    black_box = benefit(entries$flagged[, 2L]), rescored = rescored,
    all = benefit(TRUE), cutoff = rep(cutoff$threshold, 21L)
  ))
}

# Observed and expected rates in up to ten bands of the black box's probability.
calibration_bands <- function(entries, level) {
  count <- min(10, sum(entries$rows) %/% 30)
  own <- entries$chance[, 2L]
  if (count < 2 || anyNA(own)) {
    return(NULL)
  }
  place <- match(own, sort(unique(own)))
  rows <- sum_by(entries$rows, place, max(place))
  band <- ceiling(count * (cumsum(rows) - rows / 2) / sum(rows))[place]
  mean_of <- \(values) tally_share(entries, values, band, count)
  bands <- new_table(c(
    list(rows = sum_by(entries$rows, band, count)),
    tally_rate(entries, entries$hit, level, by = band, count = count),
    list(fit = mean_of(entries$chance[, 1L]), black_box = mean_of(own))
  ))
  take_rows(bands, which(bands$rows > 0 & !hidden_parts(bands$rows)))
}
