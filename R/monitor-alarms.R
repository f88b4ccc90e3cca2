# The tests of a monitor. Each watches a rate, of `hits` among `trials`, in one
# direction. It can err in two ways: the exact bound on the reference rate may
# miss, or an e-process against that bound may cross its threshold, which by
# Ville's inequality is rare however long it runs. All these risks add up to
# 1 - level.

monitor_design <- list(
  # Rows are plentiful and outcomes few, so errors need most of the risk.
  measure_risk = c(share = 1, error = 3, changed = 1),
  # New rows keep coming, but the reference rows do not.
  reference_risk = 0.8,
  # The changes that the e-process bets on.
  odds_ratios = c(1.1, 1.25, 1.5, 2, 3),
  # Half of its stake is on a change within this many periods.
  median_start = 24
)

# `tests` has a row, and the matrices `hits`, `trials` and `evidence` a column,
# for each test. Their rows are periods. `evidence` is the log of the e-process
# over its threshold.
monitor_series <- function(monitor) {
  fit <- monitor$fit
  tests <- monitor_tests(fit)
  series <- test_counts(monitor$tally, fit, length(monitor$periods))
  # A fit from a database counted more rows without the black box than with it.
  tests[c("hits", "trials")] <- Reduce(
    function(a, b) Map(ifelse, list(a$trials >= b$trials), a, b),
    lapply(monitor$reference$tallies, function(tally) {
      tally$period <- 1L
      lapply(test_counts(tally, fit, 1L), c)
    })
  )
  tests$risk <- (1 - monitor$level) * risk_shares(tests, monitor$black_box)
  c(series, list(tests = tests, evidence = log_evidence(series, tests)))
}

# A `slot` is a rule, or one past the last for the deferred rows. Their errors
# are watched for each `decision` apart, as some decisions never get an outcome.
monitor_tests <- function(fit) {
  rules <- seq_len(fit$cut)
  slots <- seq_len(fit$cut + 1L)
  decided <- as.integer(fit$rules$class)[rules]
  classes <- seq_along(fit$classes)
  sizes <- c(length(slots), length(slots), fit$cut + length(classes), fit$cut)
  new_table(list(
    measure = rep(c("share", "share", "error", "changed"), sizes),
    rises = rep(c(TRUE, FALSE, TRUE, TRUE), sizes),
    slot = c(slots, slots, rules, rep(fit$cut + 1L, length(classes)), rules),
    decision = c(decided, NA, decided, NA, decided, classes, decided)
  ))
}

# In the order of monitor_tests().
test_counts <- function(tally, fit, periods) {
  count <- function(hit, cells, size) {
    at <- tally$period + periods * (cells - 1L)
    rows <- sum_by(tally$rows * (hit %in% TRUE), at, periods * size)
    matrix(rows, periods, size)
  }
  cut <- fit$cut
  slot <- pmin(tally$rule, cut + 1L)
  rule <- replace(slot, slot > cut, NA)
  cell <- ifelse(slot > cut, cut + tally$black_box, slot)
  cells <- cut + length(fit$classes)
  decided <- decided_classes(tally, fit$rules, cut)
  wrong <- tally$truth != decided
  changed <- tally$black_box != decided
  rows <- count(TRUE, slot, cut + 1L)
  list(
    hits = cbind(
      rows, rows, count(wrong, cell, cells), count(changed, rule, cut)
    ),
    trials = cbind(
      matrix(rowSums(rows), periods, 2L * ncol(rows)),
      count(!is.na(wrong), cell, cells), count(!is.na(changed), rule, cut)
    )
  )
}

# Within a measure, half of the risk is shared equally and half by reference
# trials. That is fair because each test is conditional on its trials.
risk_shares <- function(tests, black_box) {
  trials <- tests$trials * (tests$measure != "changed" | black_box == "all")
  within <- function(values) {
    values / pmax(1, stats::ave(values, tests$measure, FUN = sum))
  }
  shares <- unname(monitor_design$measure_risk[tests$measure]) *
    (within(trials) + within(as.double(trials > 0)))
  shares / sum(shares)
}

# A test of a fall watches the other trials rise.
upward_hits <- function(tests, hits, trials) {
  ifelse(tests$rises, hits, trials - hits)
}

# For each test, the exact upper bound on that rate in the reference.
reference_bounds <- function(tests) {
  seen <- upward_hits(tests, tests$hits, tests$trials)
  stats::qbeta(
    monitor_design$reference_risk * tests$risk, seen + 1, tests$trials - seen,
    lower.tail = FALSE
  )
}

# A mixture of likelihood ratios over the size of a change and the period in
# which it starts. The weights of all starts add up to 1, so there is no last
# period.
log_evidence <- function(series, tests) {
  design <- monitor_design
  per_trial <- log1p(outer(reference_bounds(tests), design$odds_ratios - 1))
  periods <- nrow(series$hits)
  unstarted <- design$median_start / (design$median_start + 0:periods)
  wealth <- array(-Inf, dim(per_trial))
  evidence <- array(0, dim(series$hits))
  for (period in seq_len(periods)) {
    trials <- series$trials[period, ]
    hits <- upward_hits(tests, series$hits[period, ], trials)
    stake <- log(unstarted[[period]] - unstarted[[period + 1L]])
    wealth <- log_sum(wealth, stake) +
      outer(hits, log(design$odds_ratios)) - trials * per_trial
    most <- row_maxima(wealth)
    started <- most + log(rowMeans(exp(wealth - most)))
    evidence[period, ] <- log_sum(started, log(unstarted[[period + 1L]])) +
      log((1 - design$reference_risk) * tests$risk)
  }
  evidence
}

log_sum <- function(a, b) {
  pmax(a, b) + log1p(exp(-abs(a - b)))
}

# For each test, whether it has crossed its threshold now that the trials
# `before` have grown. Only looks that take in all of those count: the looks
# then form one sequence, even if outcomes come late and out of order.
has_crossed <- function(series, before = NULL) {
  evidence <- series$evidence
  last <- if (is.null(before)) 0 else apply(row(before) * (before > 0), 2L, max)
  colSums(evidence >= 0 & row(evidence) >= rep(last, each = nrow(evidence))) > 0
}

# For each test, the first period of its alarm, or NA.
alarm_starts <- function(monitor, series) {
  first <- apply(series$evidence >= 0, 2L, match, x = TRUE)
  replace(first, !monitor$crossed, NA)
}

# The run of periods around `first` whose pooled rate departs most surely from
# the `reference` rate, in the direction of `sign`.
changed_span <- function(hits, trials, reference, sign, first) {
  hits <- cumsum(c(0, hits))
  trials <- cumsum(c(0, trials))
  departure <- function(from, to) {
    n <- trials[to + 1L] - trials[from]
    sign * (hits[to + 1L] - hits[from] - n * reference) / sqrt(pmax(n, 1))
  }
  later <- (length(hits) - 1L):first
  from <- which.max(departure(1:first, first))
  to <- later[[which.max(departure(from, later))]]
  from <- first + 1L - which.max(departure(first:1, to))
  list(
    from = from, to = to, hits = hits[[to + 1L]] - hits[[from]],
    trials = trials[[to + 1L]] - trials[[from]]
  )
}
