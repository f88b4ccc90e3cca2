test_that("a large column's percentiles are close, and no row's own", {
  set.seed(1)
  # The period would mislead a sample of every tenth row.
  x <- data.frame(a = stats::rexp(50000) + 5 * (1:50000 %% 10 == 0))
  x$a[1:3] <- c(Inf, NA, -7)
  seed <- .Random.seed
  spread <- summarise_columns(x)$a
  expect_identical(.Random.seed, seed)
  expect_false(any(spread$values %in% x$a))
  expect_gte(min(spread$values), 0)
  expect_lte(length(spread$values), 101L)
  expect_lt(max(abs(stats::ecdf(x$a)(spread$values) - spread$ranks)), 0.025)
})

test_that("a column's decimals are those of its values", {
  x <- data.frame(
    whole = c(1, 5e9, NA), cents = c(0.1 + 0.2, 1234.56, 7), none = NA_real_,
    tiny = c(1, 2, 4) * pi * 1e-9, huge = c(1e308, 0.5, -1e308)
  )
  expect_identical(
    vapply(summarise_columns(x), `[[`, 0L, "digits"),
    c(whole = 0L, cents = 2L, none = 0L, tiny = 13L, huge = 1L)
  )
})

test_that("a percentile is a row's value only if several rows share it", {
  withr::local_seed(1)
  for (rows in c(5L, 6L, 12L, 40L, 300L)) {
    pay <- c(stats::rlnorm(rows - 1L, 10), 98765432.1)
    values <- summarise_columns(data.frame(pay))$pay$values
    expect_false(any(values %in% pay))
    expect_lt(max(values), 1e6)
  }
  expect_length(summarise_columns(data.frame(a = 1:4 + 0.5))$a$values, 0L)
  shared <- data.frame(a = rep(c(1.2345, 6.789), 50L))
  expect_identical(summarise_columns(shared)$a$values, c(1.2345, 6.789))
})

test_that("typical values follow the shares of the values, and are rounded", {
  number <- list(type = "number")
  pay <- withr::with_seed(1, stats::runif(1000L, 0, 1e4))
  typical <- typical_values(c(pay, NA), number)
  exact <- stats::quantile(pay, c(0.025, 0.15, 0.375, 0.625, 0.85, 0.975))
  expect_lt(max(abs(sort(typical$values) - exact)), 100)
  expect_identical(typical$values, round(typical$values))
  expect_lt(abs(sum(typical$values * typical$shares) - mean(pay)), 100)
  expect_identical(
    typical_values(c(1, rep(NA, 5L)), number),
    list(values = NA_real_, shares = 1)
  )
  job <- factor(rep(c("a", "b", "pooled"), c(20L, 60L, 30L)))
  spec <- list(type = "category", levels = c("a", "b"))
  expect_identical(
    typical_values(job, spec), list(values = c(2, 1), shares = c(0.75, 0.25))
  )
})

test_that("codes are told from amounts", {
  codes <- function(values) values[special_values(values)]
  expect_identical(codes(c(-9, -8, 0:12, 999)), c(-9, -8, 999))
  expect_identical(codes(c(0:80, 99)), 99)
  for (amounts in list(-10:10, 0:99, c(-0.5, 0:9), 0:1, c(1:9, 12))) {
    expect_length(codes(amounts), 0L)
  }
})
