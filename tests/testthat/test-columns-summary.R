test_that("a large column's range is exact and its percentiles are close", {
  set.seed(1)
  # The period would mislead a sample of every tenth row.
  x <- data.frame(a = stats::rexp(50000) + 5 * (1:50000 %% 10 == 0))
  x$a[1:3] <- c(Inf, NA, -7)
  seed <- .Random.seed
  spread <- summarise_columns(x)$a
  expect_identical(.Random.seed, seed)
  expect_identical(range(spread$values), range(x$a, finite = TRUE))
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

test_that("typical values follow the shares of the values", {
  expect_identical(typical_values(c(10:1, NA)), c(5, 1, 3, 7, 9))
  expect_identical(
    typical_values(factor(rep(c("a", "b"), c(2, 8)))), c(2, 2, 2, 2, 1)
  )
  expect_identical(typical_values(c(1, NA, NA)), rep(NA_real_, 5L))
})
