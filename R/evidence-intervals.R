# Confidence intervals from a tally, which count its draws and not its rows.

# The share of the weight `among` a tally's entries that is a `hit`, for each of
# `count` values of `by`: a list of the `rate` and its `lower` and `upper` ends.
tally_rate <- function(tally, hit, level, among = TRUE, by = 1L, count = 1L) {
  by <- rep_len(by, nrow(tally))
  sums <- function(kept) {
    kept <- rep_len(kept & among, nrow(tally))
    sum_by(cbind(tally$weight, tally$squares) * kept, by, count)
  }
  hits <- sums(hit)
  misses <- sums(!hit)
  c(
    list(rate = ratio(hits[, 1L], hits[, 1L] + misses[, 1L])),
    weighted_bounds(hits, misses, heaviest_draw(tally), level)
  )
}

# As `tally_rate()`, over the entries whose `hit` is known. A rate of no rows or
# of a few is NA.
shown_rate <- function(tally, hit, level, among = TRUE, by = 1L, count = 1L) {
  among <- among & !is.na(hit)
  rows <- sum_by(tally$rows * among, rep_len(by, nrow(tally)), count)
  rates <- tally_rate(tally, hit, level, among, by, count)
  lapply(rates, \(values) as.double(replace(values, rows < fewest_rows, NA)))
}

# A tally's `squares` suppose that the rows of a draw move as one. With the key
# `draw`, they shrink to the spread that the draws show in these `residuals`, by
# less if the draws are few, and never below that of independent rows.
observed_squares <- function(tally, residuals, level) {
  if (is.null(tally[["draw"]]) || nrow(tally) == 0L) {
    return(tally)
  }
  draw <- match(tally$draw, unique(tally$draw))
  count <- max(draw)
  tally$heaviest <- sum_by(tally$weight, draw, count)[draw]
  tally$squares <- tally$weight * tally$heaviest
  most <- sum(tally$squares * residuals^2)
  if (count > 1L && isTRUE(most > 1e-12 * sum(tally$squares))) {
    seen <- sum(sum_by(tally$weight * residuals, draw, count)^2)
    ends <- stats::qt((1 + level) / 2, c(count - 1, Inf))
    seen <- seen * count / (count - 1) * (ends[[1L]] / ends[[2L]])^2
    least <- sum(tally$weight^2 / tally$rows * residuals^2)
    tally$squares <- tally$squares * min(1, max(seen, least) / most)
  }
  tally
}

# Clopper and Pearson's interval is that of A / (A + B) for two gamma variables,
# with one more row on the side in question. With weights that row is the
# `heaviest` draw, and each gamma is matched to its side's weight and squares,
# the two columns of `hits` and of `misses` (after Fay and Feuer, 1997).
weighted_bounds <- function(hits, misses, heaviest, level) {
  end <- function(a, b, lower) {
    share <- stats::qbeta((1 - level) / 2, a$shape, b$shape, lower.tail = lower)
    share * a$scale / (share * a$scale + (1 - share) * b$scale)
  }
  list(
    lower = end(as_gamma(hits), as_gamma(misses, heaviest), TRUE),
    upper = end(as_gamma(hits, heaviest), as_gamma(misses), FALSE)
  )
}

# The chance of so few `hits` at this `rate`: the test that those bounds invert.
weighted_tail <- function(hits, misses, heaviest, rate) {
  a <- as_gamma(hits, heaviest)
  b <- as_gamma(misses)
  share <- rate * b$scale / (rate * b$scale + (1 - rate) * a$scale)
  stats::pbeta(share, a$shape, b$shape, lower.tail = FALSE)
}

# A side with no weight has the shape 0, for which any scale will do.
as_gamma <- function(side, added = 0) {
  weight <- unname(side[, 1L]) + added
  scale <- (unname(side[, 2L]) + added^2) / weight
  scale[!(weight > 0 & scale > 0)] <- 1
  list(shape = weight / scale, scale = scale)
}

# The mean of a `change` for each entry of `tally`, which is -1, 0 or 1 unless
# the `largest` size is given.
mean_interval <- function(change, tally, level, largest = NULL) {
  total <- sum(tally$weight)
  estimate <- sum(tally$weight * change) / total
  z <- stats::qnorm((1 + level) / 2)
  plain <- all(tally$weight == tally$rows & tally$squares == tally$rows)
  ends <- if (is.null(largest) && plain) {
    worse <- sum(tally$rows[change > 0])
    better <- sum(tally$rows[change < 0])
    c(
      -score_limit(better, worse, total, z),
      score_limit(worse, better, total, z)
    )
  } else {
    # One worst-case draw keeps the interval open when no decision differs.
    largest <- largest %||% 1
    spread <- sum(tally$squares * (change - estimate)^2) +
      (max(tally$heaviest) * largest)^2
    pmax(-largest, pmin(largest, estimate + c(-z, z) * sqrt(spread) / total))
  }
  new_table(list(
    estimate = estimate, lower = ends[[1L]], upper = ends[[2L]], level = level
  ))
}

# The rates `a` less the rates `b`, with an interval made from theirs (Newcombe,
# 1998). Shares of the same rows that exclude each other have a `correlation`.
difference_interval <- function(a, b, correlation = 0) {
  reach <- function(x, y) sqrt(x^2 + y^2 - 2 * correlation * x * y)
  difference <- a$rate - b$rate
  list(
    difference,
    difference - reach(a$rate - a$lower, b$upper - b$rate),
    difference + reach(a$upper - a$rate, b$rate - b$lower)
  )
}

# Which `differences` are clearly not zero? Their intervals are stretched to
# share the risk, or one of many would stand out by chance.
stands_out <- function(differences, level) {
  size <- differences[[1L]]
  reach <- ifelse(size > 0, size - differences[[2L]], differences[[3L]] - size)
  z <- stats::qnorm((1 - level) / 2 / c(max(1L, sum(!is.na(size))), 1L))
  (abs(size) > reach * z[[1L]] / z[[2L]]) %in% TRUE
}

# A budget's use at the fit's cut, with its interval, in one outcome or in all.
use_interval <- function(budget, tally, fit, level, outcome = NA) {
  tally <- if (budget$labelled) known_entries(tally) else tally
  tally <- take_rows(tally, which(is.na(outcome) | tally$truth == outcome))
  if (nrow(tally) == 0L) {
    none <- NA_real_
    return(data.frame(estimate = none, lower = none, upper = none, level))
  }
  use <- budget$use(tally, fit_decisions(tally, fit), fit$task)
  if (budget$signed) {
    largest <- if (!is_counted(budget, fit$task)) largest_use(budget, fit$task)
    return(mean_interval(use, tally, level, largest))
  }
  ends <- tally_rate(tally, use > 0, level)
  new_table(list(
    estimate = ends$rate, lower = ends$lower, upper = ends$upper, level = level
  ))
}

# The upper end of Tango's (1998) score interval for P(worse) - P(better).
score_limit <- function(worse, better, rows, z) {
  excess <- function(loss) {
    linear <- (2 * rows - worse + better) * loss - worse - better
    constant <- -better * loss * (1 - loss)
    root <- sqrt(max(0, linear^2 - 8 * rows * constant))
    variance <- rows * ((root - linear) / (2 * rows) + loss * (1 - loss))
    rows * loss - (worse - better) - z * sqrt(max(0, variance))
  }
  if (worse == rows) {
    return(1)
  }
  stats::uniroot(
    excess, c((worse - better) / rows + 1e-12, 1), tol = 1e-10
  )$root
}
