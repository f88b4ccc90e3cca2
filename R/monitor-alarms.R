# The tests of a monitor. Each bets that a rate has passed its reference, and by
# Ville's inequality rarely wins much unless it has, however long it runs. The
# tests' risks add up to 1 - level.

monitor_design <- list(
  # The chances that each bound on a reference rate misses, in units of risk.
  misses = c(0.4, 2, 10),
  # The changes that are bet on. Uneven weights need the large ones.
  odds_ratios = c(1.1, 1.25, 1.5, 2, 3, 6, 20),
  # Half of the stake is on a change within this many periods.
  median_start = 24
)

# The `tests`, and the sums of their `reference` and of the `live` periods, as
# from `measure_sums()`. `rise` and `fall` are the logs of the evidence over its
# threshold, in matrices of periods by tests.
monitor_series <- function(monitor) {
  measures <- monitor_measures(monitor$fit)
  periods <- length(monitor$periods)
  series <- list(
    tests = measure_tests(measures), unit = period_units(monitor),
    reference = stack_sums(measures, \(m) reference_sums(m, monitor$reference)),
    live = stack_sums(measures, function(measure) {
      own <- switch(measure$from[[1L]],
        values = , categories = "values", scores = "scores", "decisions"
      )
      measure_sums(measure, monitor$tallies[[own]], periods)
    }),
    run = period_runs(monitor), stake = start_stakes(seq_len(periods))
  )
  series$tests$risk <- (1 - monitor$level) * risk_shares(series, monitor)
  series$rise <- log_evidence(series)
  series$fall <- log_evidence(series, falls = TRUE)
  series
}

is_grouped <- function(monitor) {
  !is.null(monitor$columns[["groups"]])
}

# Evidence builds up over a run of periods that are independent of each other.
period_runs <- function(monitor) {
  batches <- c(monitor[["batches"]], integer(length(monitor$periods)))
  batches <- replace(batches, is.na(batches), 0L)[seq_along(monitor$periods)]
  cumsum(c(TRUE, diff(batches) != 0L))
}

# The stakes on a change that starts in each period. They add up to 1 over all
# periods, so there is no last one.
start_stakes <- function(period) {
  median <- monitor_design$median_start
  median / ((median + period - 1) * (median + period))
}

# For each period, the heaviest draw so far. One of its own would not do, as the
# periods that happen to lack heavy draws would then count for more. Rows with
# the reference's own column of weights can be as heavy as those were.
period_units <- function(monitor) {
  tally <- monitor$tallies$decisions
  periods <- factor(tally$period, seq_along(monitor$periods))
  alike <- isTRUE(monitor$columns[["weights"]] == monitor$reference$weights) &&
    !is_grouped(monitor)
  least <- if (alike) heaviest_draw(monitor$reference$tallies$held)
  heaviest <- as.vector(tapply(tally$heaviest, periods, max, default = 0))
  heaviest <- cummax(pmax(heaviest, max(0, least)))
  replace(heaviest, heaviest == 0, 1)
}

# Within a measure, half of the risk is shared equally and half by reference
# rows. The share deferred belongs to the book, and has as much as all rules'.
risk_shares <- function(series, monitor) {
  tests <- series$tests
  rows <- known_rows_of(series$reference) *
    (!tests$asks | monitor$black_box == "all")
  cut <- monitor$fit$cut
  times <- ifelse(tests$measure == "share" & tests$cell > cut, max(1, cut), 1)
  within <- function(values) {
    values / pmax(1, stats::ave(values, tests$measure, FUN = sum))
  }
  prop.table(tests$risk * (within(rows * times) + within((rows > 0) * times)))
}

known_rows_of <- function(sums) {
  sums$hits[, 3L] + sums$misses[, 3L]
}

# Sums with each draw's weight over its `unit`.
in_units <- function(sums, unit) {
  lapply(sums, function(part) {
    weight <- part[, 1L] / unit
    # A difference of sums can lose the squares of very light rows.
    least <- weight^2 / pmax(1, part[, 3L])
    cbind(weight, pmax(part[, 2L] / unit^2, least), part[, 3L])
  })
}

# What is not known counts against an alarm: as a hit in the reference, and as a
# miss since. So it does not matter why it is unknown, or when it is learned.
#
# The true rate lies above all the bounds, or between two, or under the last,
# each with a known chance. An alarm needs evidence against every bound, and
# less where that chance is small. The rest of the risk is shared among them.
log_evidence <- function(series, falls = FALSE) {
  tests <- series$tests
  periods <- length(series$unit)
  tested <- tests$risk > 0 & (tests$falls | !falls)
  risk <- (tests$risk / (1 + tests$falls))[tested]
  sides <- function(sums, kept) {
    sums <- lapply(sums, function(part) part[kept, , drop = FALSE])
    list(sums[[1L + falls]], sums[[2L - falls]], sums$open + sums$unplaced)
  }
  old <- sides(series$reference, tested)
  new <- in_units(sides(series$live, rep(tested, each = periods)), series$unit)
  misses <- monitor_design$misses
  chances <- c(pmin(outer(risk, misses), 0.5), rep(1, length(risk)))
  chances <- matrix(chances, ncol = length(misses) + 1L)
  each <- risk * (1 - misses[[1L]]) / length(misses)
  evidence <- matrix(-Inf, periods, nrow(tests))
  evidence[, tested] <- Inf
  for (k in seq_along(misses)[any(tested)]) {
    bound <- weighted_bounds(
      old[[1L]] + old[[3L]], old[[2L]], 1, 1 - 2 * chances[, k]
    )$upper
    wealth <- log_wealth(new[[1L]], new[[2L]] + new[[3L]], bound, series)
    needed <- log(chances[, k + 1L] - chances[, k]) - log(each)
    evidence[, tested] <- pmin(evidence[, tested], t(t(wealth) - needed))
  }
  evidence
}

# A mixture of bets over the size of a change and the period in which it starts.
# Each run has only its own periods' stakes, so runs may be related in any way.
#
# A draw with hits h and misses m multiplies a bet by 1 + a h - b m, whose mean
# is at most 1. That is at least (1 + a h) (1 - b m), whose log the sums bound:
# by Jensen's inequality for hits, and by a parabola for misses. For plain rows
# nothing is lost, and the bet is a likelihood ratio.
log_wealth <- function(hits, misses, bound, series) {
  periods <- length(series$run)
  changes <- monitor_design$odds_ratios - 1
  bet <- outer(bound, changes, \(p, by) by / (1 + p * by))
  a <- bet * (1 - bound)
  b <- bet * bound
  curve <- log1p(-b) + b
  size <- ifelse(hits[, 1L] > 0, hits[, 2L] / hits[, 1L], 1)
  opens <- !duplicated(series$run)
  total <- matrix(0, periods, length(bound))
  for (period in seq_len(periods)) {
    at <- period + periods * (seq_along(bound) - 1L)
    gain <- hits[at, 1L] * log1p(a * size[at]) / size[at] -
      misses[at, 1L] * b + misses[at, 2L] * curve
    stake <- log(series$stake[[period]])
    wealth <- gain + if (opens[[period]]) stake else log_sum(wealth, stake)
    most <- row_maxima(wealth)
    total[period, ] <- most + log(rowMeans(exp(wealth - most)))
  }
  total
}

log_sum <- function(a, b) {
  pmax(a, b) + log1p(exp(-abs(a - b)))
}

# For each test, the least rate that would by now have raised its alarm, had all
# periods so far shown it. NA if none would.
catchable_rates <- function(series) {
  periods <- length(series$unit)
  count <- nrow(series$tests)
  test <- rep(seq_len(count), each = periods)
  # The run with the most rows is taken as one period.
  run <- rep(series$run, count)
  largest <- which.max(sum_by(known_rows_of(series$live), run, max(run)))
  pooled <- lapply(series$live, sum_by, ifelse(run == largest, test, NA), count)
  known <- pooled$hits + pooled$misses
  at <- range(which(series$run == largest))
  series[c("run", "stake", "unit")] <- list(
    1L, series$stake[[at[[1L]]]], series$unit[[at[[2L]]]]
  )
  rate <- rep(1, count)
  for (step in 2^-(1:12)) {
    tried <- rate - step
    pooled[c("hits", "misses")] <- list(known * tried, known * (1 - tried))
    series$live <- pooled
    rate <- ifelse(c(log_evidence(series)) >= 0, tried, rate)
  }
  replace(rate, rate == 1, NA)
}
