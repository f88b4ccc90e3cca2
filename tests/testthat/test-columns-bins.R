bin_table <- function(x, ...) {
  columns <- describe_columns(x)
  bin_columns(conform_columns(x, columns), columns, rule_control(...))
}

cuts_of <- function(values, ...) {
  bin_table(data.frame(values), ...)$bins[[1L]]$cuts
}

offered_text <- function(x, ...) {
  conditions <- bin_table(x, ...)$conditions
  each <- seq_len(nrow(conditions))
  format(new_rule_set(
    conditions, each, rep(1L, length(each)), factor(each), describe_columns(x),
    ordered = FALSE
  ))
}

test_that("each condition is met by exactly the rows in its bins", {
  withr::local_seed(1)
  x <- random_mixed_table(700L)
  x$noise <- stats::rnorm(700L)
  x$code <- as.character(sample(400L, 700L, TRUE))
  conformed <- conform_columns(x, describe_columns(x))
  for (most in c(2L, 5L, 32L)) {
    binned <- bin_table(x, bins = most)
    codes <- Map(function(column, bins) {
      column <- as.double(column)
      code <- if (is.null(bins$codes)) {
        findInterval(column, bins$cuts, left.open = TRUE)
      } else {
        bins$codes[column]
      }
      replace(code, is.na(column), bins$count)
    }, conformed, binned$bins)
    by_bin <- mapply(function(column, low, high, negated) {
      inside <- codes[[column]] >= low & codes[[column]] <= high
      if (negated) !inside & !is.na(x[[column]]) else inside
    }, binned$column, binned$low, binned$high, binned$negated)
    conditions <- lapply(conditions_as_list(binned$conditions), list)
    expect_identical(by_bin, slow_match_all(conditions, x))
    expect_true(all(colMeans(by_bin) > 0 & colMeans(by_bin) < 1))
    expect_identical(binned$bins[[ncol(x)]]$count, 255L)
  }
})

test_that("a cut is the shortest decimal between its neighbours", {
  withr::local_seed(2)
  # Whole numbers of thousandths, among which the roundest is found by trial.
  ends <- replicate(150L, sample(-20000:20000, 1L) + c(0, sample(3000L, 1L)))
  zeros <- function(n) max(rowSums(outer(n, 10^(1:6), `%%`) == 0))
  cuts <- apply(ends / 1000, 2L, cuts_of)
  expect_true(all(ends[1L, ] / 1000 <= cuts & cuts < ends[2L, ] / 1000))
  expect_identical(cuts, round(cuts * 1000) / 1000)
  expect_identical(
    vapply(round(cuts * 1000), zeros, 0),
    apply(ends, 2L, function(end) zeros(seq(end[[1L]], end[[2L]] - 1)))
  )
})

test_that("close, huge and infinite values are kept apart", {
  expect_identical(cuts_of(c(0.7996, 0.8004)), 0.8)
  expect_identical(cuts_of(c(16777216, 16777217)), 16777216)
  expect_identical(cuts_of(c(0.3, 0.1 + 0.2)), 0.3)
  values <- c(-Inf, -1e308, -1, 0, 5e-324, 1, 1 + 2^-52, 1e308, Inf)
  bins <- findInterval(values, cuts_of(values), left.open = TRUE)
  expect_identical(bins, 0:8)
})

test_that("a printed cut reads back as the stored cut", {
  withr::local_seed(3)
  withr::local_options(OutDec = ",", digits = 3, scipen = -5)
  for (scale in 10^c(-12, -3, 0, 9, 20)) {
    x <- data.frame(a = scale * (1 + stats::rnorm(200L) * 10^-sample(0:14, 1L)))
    printed <- as.double(sub("^a \\S+ ", "", offered_text(x)))
    expect_identical(printed, unlist(bin_table(x)$conditions$value))
  }
})

test_that("bins hold about equal shares of any continuous column", {
  withr::local_seed(4)
  draws <- list(stats::runif, stats::rcauchy, function(n) 2^(-n:-1 / 10))
  for (rows in c(400L, 8000L)) {
    for (draw in draws) {
      values <- draw(rows)
      bins <- findInterval(values, cuts_of(values, bins = 10), left.open = TRUE)
      expect_lt(max(abs(tabulate(bins + 1L, 10L) / rows - 0.1)), 0.06)
    }
  }
})

test_that("ties never erase a column or starve its other values", {
  withr::local_seed(5)
  arrears <- rep(0:1, c(95L, 5L))
  expect_identical(
    offered_text(data.frame(arrears), bins = 2), paste("arrears ==", 0:1)
  )
  expect_identical(cuts_of(c(rep(0, 9999L), 7), bins = 2), 0)
  cuts <- cuts_of(c(rep(0, 9500L), 1 + stats::rexp(500L)), bins = 16)
  expect_length(cuts, 15L)
  expect_lt(cuts[[1L]], 1)
  expect_length(cuts_of(rep(2^(1:32), 100L)), 31L)
})

test_that("bins depend on neither the order of rows nor the engine", {
  withr::local_seed(6)
  x <- random_mixed_table(3000L)
  x$income <- c(stats::rlnorm(2998L, sdlog = 4), Inf, NA)
  x$tied <- round(stats::rexp(3000L), 1L)
  expected <- bin_table(x, threads = 1)
  expect_identical(bin_table(x[sample(3000L), ], threads = 2), expected)
  expect_identical(bin_table(x[order(x$income), ], threads = 2), expected)
})

test_that("each type offers conditions in its own terms", {
  x <- data.frame(
    constant = 1, always = TRUE, one = "a", flag = c(TRUE, FALSE, NA),
    two = c("a", "b", "a"), three = c("a", "b", "c"),
    size = ordered(c("S", "L", "L"), c("S", "M", "L")),
    day = as.Date("2020-01-30") + c(0, 1, 1),
    time = as.POSIXct("2020-01-30 09:41:07", tz = "UTC") + c(0, 3000, 1e5)
  )
  expect_snapshot(writeLines(offered_text(x)))
})
