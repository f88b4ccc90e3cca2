test_that("equal weights give the exact binomial interval and test", {
  hits <- 0:12
  tests <- lapply(hits, stats::binom.test, 12, conf.level = 0.9)
  ends <- vapply(tests, `[[`, double(2), "conf.int")
  for (weight in c(1, 0.003, 250)) {
    side <- function(rows) cbind(rows * weight, rows * weight^2)
    expect_equal(
      weighted_bounds(side(hits), side(12 - hits), weight, 0.9),
      list(lower = ends[1, ], upper = ends[2, ])
    )
    expect_equal(
      weighted_tail(side(hits), side(12 - hits), weight, 0.3),
      stats::pbinom(hits, 12, 0.3)
    )
  }
  none <- cbind(0, 0)
  expect_equal(weighted_bounds(none, none, 3, 0.9), list(lower = 0, upper = 1))
})

test_that("unequal weights give the quantiles of a ratio of gamma variables", {
  withr::local_seed(1)
  hits <- cbind(30, 45)
  misses <- cbind(200, 1800)
  ends <- weighted_bounds(hits, misses, 10, 0.9)
  a <- stats::rgamma(1e5, 40^2 / 145, 40 / 145)
  b <- stats::rgamma(1e5, 200^2 / 1800, 200 / 1800)
  expect_equal(mean(a / (a + b) > ends$upper), 0.05, tolerance = 0.05)
  expect_equal(weighted_tail(hits, misses, 10, ends$upper), 0.05)
  expect_equal(weighted_tail(misses, hits, 10, 1 - ends$lower), 0.05)
})

test_that("intervals hold the truth under weights and groups", {
  skip_on_cran()
  withr::local_seed(1)
  bench <- new.env()
  path <- system.file("bench", "cases", "intervals.R", package = "partialrules")
  sys.source(path, bench)
  fit <- bench$interval_fit()
  for (design in bench$interval_designs[c(1, 2, 4)]) {
    found <- bench$interval_coverage(design, 200, 60, fit)
    # With a true share of 0.95, 60 runs give less once in 350 times.
    expect_gte(min(found[, "held"]), 52 / 60)
  }
})

test_that("a summary keeps no row's weight, and its interval stays in range", {
  withr::local_seed(1)
  fit <- drawn_fit(drawn_rows(600), weights = w)
  new <- drawn_rows(600)[1:3, ]
  new$w <- c(1.234567, 20.34567, 3.456789)
  found <- summary(fit, new)
  expect_false(any(unlist(found$counts) %in% c(new$w, new$w^2)))
  expect_identical(c(found$loss$lower, found$loss$upper), c(-1, 1))
})

test_that("a weighted loss is a weighted mean, and never has no width", {
  tally <- tally_draws(list(rule = 1:100), list(weights = rep(c(3, 1), 50)))
  expect_equal(mean_interval(rep(1:0, 50), tally, 0.95)$estimate, 0.75)
  expect_equal(
    mean_interval(double(100), tally, 0.95)$upper, stats::qnorm(0.975) * 3 / 200
  )
})

test_that("a plain loss has the score interval of paired errors", {
  tally <- new_tally(list(rule = 1:3), c(12, 2, 86))
  ends <- mean_interval(c(1, -1, 0), tally, 0.95)
  score <- function(loss) {
    likelihood <- function(better) {
      sum(c(12, 2, 86) * log(c(better + loss, better, 1 - 2 * better - loss)))
    }
    better <- stats::optimize(
      likelihood, c(0, (1 - loss) / 2), maximum = TRUE, tol = 1e-10
    )$maximum
    (10 - 100 * loss) / sqrt(100 * (2 * better + loss * (1 - loss)))
  }
  expect_equal(
    c(score(ends$lower), score(ends$upper)), stats::qnorm(c(0.975, 0.025)),
    tolerance = 1e-5
  )
})
