# Confidence bounds that are valid for any number of rows.

# Clopper and Pearson's interval for `count` out of `n`.
binomial_bounds <- function(count, n, level) {
  tail <- (1 - level) / 2
  list(
    lower = stats::qbeta(tail, count, n - count + 1),
    upper = stats::qbeta(tail, count + 1, n - count, lower.tail = FALSE)
  )
}

# An exact upper bound on P(worse) - P(better) from `rows` paired trials. That
# loss is q (2 t - 1), with q the chance that a pair differs and t the chance
# that it is then worse. Given the number that differ, the two Clopper-Pearson
# bounds fail independently, so their risks multiply out to `risk`.
paired_bound <- function(worse, better, rows, risk) {
  differ <- worse + better
  risk_q <- risk / 3
  risk_t <- 1 - (1 - risk) / (1 - risk_q)
  lean <- 2 * stats::qbeta(1 - risk_t, worse + 1, better) - 1
  pmax(0, lean) * stats::qbeta(1 - risk_q, differ + 1, rows - differ)
}

# What paired_bound() can be expected to give, for vectors of counts that need
# not be whole. It promises no level.
paired_bound_forecast <- function(worse, better, rows, risk) {
  paired_bound(worse, better, rows, risk)
}

# An upper bound on the weighted mean of `changes`, none above `most`, by
# betting (Waudby-Smith and Ramdas, 2024). If the mean were at least m, a bet of
# any fixed share on each w (m - change) could not expect to gain, nor could a
# mix of such bets; by Markov's inequality it grows 1 / risk times with at most
# that risk. `weights` are shares of the heaviest that a row can be, and
# `times` says how often the rows, or each of them, count.
betting_bound <- function(changes, weights, most, risk, times = 1) {
  stakes <- c(0.99, 0.75, 2^-seq(1, 8, by = 0.5))
  pairs <- complex(real = changes, imaginary = weights)
  group <- match(pairs, pairs)
  cells <- rowsum(rep_len(times, length(changes)), group)
  kept <- sort(unique(group))
  log_wealth <- function(mean) {
    odds <- weights[kept] * (mean - changes[kept]) / most
    growth <- crossprod(cells, log1p(outer(odds, stakes)))
    max(growth) + log(mean(exp(growth - max(growth)))) + log(risk)
  }
  if (log_wealth(0) >= 0) {
    return(0)
  }
  if (log_wealth(most) < 0) {
    return(most)
  }
  precision <- most * 1e-9
  stats::uniroot(log_wealth, c(0, most), tol = precision)$root + precision
}
