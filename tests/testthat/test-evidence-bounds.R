paired_chance <- function(outcomes, rows, better, loss) {
  worse <- (better + loss) / (1 - better)
  dbinom(outcomes$better, rows, better) *
    dbinom(outcomes$worse, rows - outcomes$better, worse)
}

test_that("the paired bound fails no more often than its risk, exactly", {
  skip_on_cran()
  for (case in list(c(rows = 30, risk = 0.05), c(rows = 12, risk = 0.3))) {
    rows <- case[["rows"]]
    outcomes <- expand.grid(worse = 0:rows, better = 0:rows)
    outcomes <- outcomes[rowSums(outcomes) <= rows, ]
    bound <- paired_bound(outcomes$worse, outcomes$better, rows, case[["risk"]])
    # Failure is most likely where the loss is just above some outcome's bound.
    losses <- unique(bound[bound < 1]) + 1e-9
    truths <- expand.grid(loss = losses, at = 0:19 / 20)
    failure <- mapply(function(loss, at) {
      failed <- outcomes[bound < loss, ]
      sum(paired_chance(failed, rows, at * (1 - loss) / 2, loss))
    }, truths$loss, truths$at)
    expect_lte(max(failure), case[["risk"]])
    expect_gt(max(failure), 0.9 * case[["risk"]])
  }
})

# The exact chance of a bound within `limit`, as a function of the true rates.
# Counts of `better` outside those given are taken to certify if `others`.
certifying_chance <- function(rows, limit, better, others) {
  worse <- 0
  most <- vapply(better, function(count) {
    while (paired_bound(worse + 1, count, rows, 0.05) <= limit) {
      worse <<- worse + 1
    }
    worse
  }, 0)
  function(rate, loss) {
    mass <- dbinom(better, rows, rate)
    passes <- pbinom(most, rows - better, (rate + loss) / (1 - rate))
    sum(mass * passes) + others * (1 - sum(mass))
  }
}

test_that("1,000 rows certify a harmless list, and rarely a harmful one", {
  skip_on_cran()
  expect_gt(certifying_chance(1000, 0.02, 10:42, FALSE)(0.025, 0), 0.8)
  chance <- certifying_chance(1000, 0.02, 0:90, TRUE)
  failure <- vapply(0:600 / 1e4, chance, 0, loss = 0.02)
  expect_lte(max(failure), 0.05)
  expect_gt(max(failure), 0.04)
})

test_that("the paired bound meets known limits, and its forecast is near", {
  exact <- qbeta(0.95, c(0, 5, 30) + 1, 1000 - c(0, 5, 30))
  expect_lt(max(abs(paired_bound(c(0, 5, 30), 0, 1e3, 0.05) / exact - 1)), 0.01)
  wald <- (100 + qnorm(0.95) * sqrt(50100)) / 1e6
  expect_lt(abs(paired_bound(25100, 25000, 1e6, 0.05) / wald - 1), 0.03)
  expect_identical(paired_bound(c(0, 9), c(9, 0), 9, 0.05), c(0, 1))
  expect_gte(paired_bound(0, 0, 0, 0.05), 0.95)
  worse <- c(0, 3, 10, 25, 40, 300)
  better <- c(0, 3, 2, 25, 25, 200)
  bound <- paired_bound(worse, better, 1000, 0.05)
  expect_identical(paired_bound(worse + 0.2, better, 1000.3, 0.05), bound)
  forecast <- paired_bound_forecast(worse, better, 1000, 0.05)
  expect_lt(max(abs(forecast / bound - 1)), 0.05)
})

test_that("the betting bound keeps its risk, and closes in with more rows", {
  skip_on_cran()
  set.seed(1)
  draw <- function(rows) {
    weights <- sample(c(1, 4), rows, TRUE)
    worse <- runif(rows) < ifelse(weights == 4, 0.02, 0.005)
    changes <- ifelse(worse, 5, -(runif(rows) < 0.03))
    betting_bound(changes, weights / 4, 5, 0.1)
  }
  truth <- (4 * (5 * 0.02 - 0.98 * 0.03) + 5 * 0.005 - 0.995 * 0.03) / 5
  expect_lte(mean(replicate(300, draw(500)) < truth), 0.1)
  expect_lt(draw(1e5) - truth, 0.015)
})

test_that("the betting bound keeps its risk at the boundary, exactly", {
  # Every sequence of 10 draws: light and harmless, or heavy and at their worst.
  worse <- as.matrix(expand.grid(rep(list(0:1), 10L)))
  bounds <- apply(worse, 1L, function(worse) {
    betting_bound(worse * 2.5 - 0.5, 0.5 + worse / 2, 2, 0.2)
  })
  failure <- vapply(unique(bounds[bounds < 2]) + 1e-9, function(loss) {
    rate <- (loss + 0.5) / (4.5 - loss)
    sum((rate^rowSums(worse) * (1 - rate)^rowSums(1 - worse))[bounds < loss])
  }, 0)
  expect_lte(max(failure), 0.2)
  expect_gt(max(failure), 0.2 / 2)
})

test_that("the betting bound is near the normal one, on sorted rows too", {
  skip_on_cran()
  set.seed(1)
  bounds <- replicate(200, {
    changes <- sort(sample(-1:1, 2000, TRUE, c(0.05, 0.88, 0.07)))
    betting_bound(changes, runif(2000), 1, 0.1)
  })
  normal <- qnorm(0.9) * sqrt((0.12 - 0.02^2) * 4 / 3 / 2000)
  expect_lte(sum(bounds < 0.02), qbinom(0.995, 200, 0.1))
  expect_lt(mean(bounds) - 0.02, 1.3 * normal)
  changes <- rep(-1:1, c(50, 880, 70))
  forecast <- betting_bound_forecast(changes, runif(1000), 1, 0.1, 2)
  expect_equal(forecast, mean(bounds), tolerance = 0.15)
})

test_that("a bet that is won is still won with larger gains", {
  set.seed(1)
  wins <- replicate(300, {
    gains <- runif(12, -1, 1)
    spreads <- rexp(12)
    vapply(0:20 / 20, \(m) wins_bets_cpp(gains + m, spreads, 0.1), NA)
  })
  expect_true(all(diff(wins) >= 0))
  expect_gt(mean(diff(wins)), 0.02)
})

test_that("the betting bound neither reads nor moves the random stream", {
  changes <- rep(-1:1, c(10, 80, 10))
  bound <- function(seed) {
    set.seed(seed)
    c(betting_bound(changes, rep(1, 100), 1, 0.1), runif(1))
  }
  expect_identical(bound(2), c(bound(3)[[1L]], withr::with_seed(2, runif(1))))
})

test_that("the interval for a ratio covers it, by enumeration", {
  counts <- expand.grid(top = 0:25, bottom = 0:80)
  rate_of <- function(count, rows) {
    rows <- rep(rows, length(count))
    c(list(rate = count / rows), binomial_bounds(count, rows, 0.95))
  }
  bounds <- ratio_bounds(rate_of(counts$top, 25), rate_of(counts$bottom, 80))
  rates <- c(0.01, 0.08, 0.3, 0.5, 0.9, 0.99)
  covered <- outer(rates, rates, Vectorize(function(top, bottom) {
    chance <- dbinom(counts$top, 25, top) * dbinom(counts$bottom, 80, bottom)
    sum(chance[bounds$lower <= top / bottom & top / bottom <= bounds$upper])
  }))
  expect_gte(min(covered), 0.95)
  expect_lt(min(covered), 0.975)
})
