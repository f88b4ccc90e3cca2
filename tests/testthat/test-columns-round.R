bin_values <- function(values, round = TRUE, ...) {
  x <- data.frame(values)
  columns <- describe_columns(x)
  bin_columns(conform_columns(x, columns), columns, rule_control(...), round)
}

round_cuts <- function(...) {
  bin_values(...)$bins[[1L]]$cuts
}

bin_of <- function(values, cuts) {
  findInterval(values, cuts, left.open = TRUE)
}

test_that("a cut is the roundest number within half a bin of its quantile", {
  withr::local_seed(1)
  steps <- c(outer(c(5, 2, 1), 10^(5:0)))
  rank <- function(n) min(max.col(outer(n, steps, `%%`) == 0, "first"))
  for (trial in 1:10) {
    values <- sort(sample(1000:30000, 210L))
    cuts <- round_cuts(values, bins = 10)
    # Quantile q has 21 q values below it, give or take 10.
    low <- values[21L * 1:9 - 10L]
    high <- values[21L * 1:9 + 11L]
    expect_true(all(low <= cuts & cuts < high))
    expect_identical(
      vapply(cuts, rank, 0L), mapply(function(a, b) rank(a:(b - 1)), low, high)
    )
  }
})

test_that("samples of one population share more cuts when they are round", {
  withr::local_seed(2)
  draws <- list(stats::rnorm, function(n) stats::rlnorm(n, 7), stats::runif)
  for (draw in draws) {
    shared <- rowMeans(replicate(10L, {
      a <- draw(2000L)
      b <- draw(2000L)
      vapply(c(TRUE, FALSE), function(round) {
        mean(round_cuts(a, round) %in% round_cuts(b, round))
      }, 0)
    }))
    expect_gt(shared[[1L]], max(0.7, shared[[2L]] + 0.1))
  }
})

test_that("no bin is empty or holds much over two shares, in the tails too", {
  withr::local_seed(3)
  for (values in list(stats::rcauchy(8000L), 1e9 + stats::rexp(8000L))) {
    counts <- tabulate(bin_of(values, round_cuts(values)) + 1L, 32L) / 250
    expect_true(all(counts > 0 & counts < 2.1))
    expect_true(all(abs(counts[c(1L, 32L)] - 1) < 0.6))
  }
})

test_that("a column with few values keeps every cut, all equally round", {
  values <- c(-Inf, -1e308, -1, 0, 5e-324, 1, 1 + 2^-52, 7:19, 1e308, Inf)
  binned <- bin_values(values)
  expect_identical(
    bin_of(values, binned$bins[[1L]]$cuts), seq_along(values) - 1L
  )
  expect_identical(binned$roundness, integer(nrow(binned$conditions)))
})

test_that("roundness rises as a cut's step gets finer", {
  binned <- bin_values(c(NA, seq(0.05, 100, 0.1)))
  expect_length(binned$roundness, nrow(binned$conditions))
  cuts <- unlist(binned$conditions$value)
  grades <- binned$roundness[seq_along(cuts)]
  expect_setequal(grades[cuts %% 10 == 0], 0L)
  expect_setequal(grades[cuts %% 10 == 5], 1L)
  expect_gt(min(grades[cuts %% 5 != 0]), 1L)
  expect_identical(binned$roundness[-seq_along(cuts)], c(0L, 0L))
  expect_setequal(bin_values(1:1000, round = FALSE)$roundness, 0L)
  expect_setequal(bin_values(ordered(1:100))$roundness, 0L)
})

test_that("dates are cut at the ends of periods, and times in their zone", {
  days <- as.Date("2011-03-17") + 0:3500
  firsts <- .Date(round_cuts(days, bins = 8)) + 1
  expect_setequal(format(firsts, "%m-%d"), "01-01")
  expect_setequal(format(.Date(round_cuts(days)) + 1, "%d"), "01")
  for (zone in c("America/New_York", "Asia/Kolkata")) {
    times <- as.POSIXct("2021-01-05 09:41:07", tz = zone) + 0:3000 * 9973
    cuts <- .POSIXct(round_cuts(times), zone)
    expect_length(cuts, 31L)
    expect_setequal(format(cuts, "%H:%M:%S"), "00:00:00")
  }
  open_ended <- c(days[1:3], as.Date("9999-12-31"), .Date(Inf))
  expect_identical(bin_of(open_ended, round_cuts(open_ended)), 0:4)
  expect_length(round_cuts(days[c(1L, 1L)]), 0L)
})

test_that("a special code that many rows share gets a bin of its own", {
  withr::local_seed(4)
  expect_apart <- function(codes, each, others, ...) {
    values <- c(rep(codes, each), others)
    cuts <- round_cuts(values, ...)
    expect_lte(length(cuts), 31L)
    expect_gte(length(cuts), 28L)
    sizes <- tabulate(bin_of(values, cuts) + 1L)[bin_of(codes, cuts) + 1L]
    expect_identical(sizes, rep(each, length(codes)))
  }
  for (round in c(TRUE, FALSE)) {
    expect_apart(c(-9999, -8888), 60L, stats::runif(2880L, 300, 850), round)
    expect_apart(c(997, 998, 999), 8L, sample(18:90, 900L, TRUE), round)
    expect_apart(c(-999, 9999999), 200L, stats::runif(5e4, 0, 100), round)
  }
  expect_apart(-9:-7, 20L, sample(0:100, 3000L, TRUE))
  expect_apart(c(-1, 9999999), 200L, stats::runif(5e4, 0, 100))
  expect_apart(c(0, 999), 40L, stats::rnorm(3000L, 500, 1000))
  expect_apart(c(98, 99), 90L, stats::runif(3000L, 0, 97.9))
})

test_that("amounts that heap on round numbers are still cut there", {
  withr::local_seed(5)
  amounts <- c(sample(1000:41000, 3000L), rep(1:8 * 5000, 50L))
  expect_setequal(round_cuts(amounts) %% 500, 0)
})
