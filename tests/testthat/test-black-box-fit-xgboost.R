skip_if_not_installed("xgboost", "3.0.0")
policies <- withr::with_seed(4, policy_table(3000L))
inputs <- policies[1:3]
referral <- score_bands(accept = -Inf, check = 0.4, refer = 1)

fitted_score <- function(y, ...) {
  withr::local_seed(1)
  bb <- fit_black_box(inputs, y, ..., threshold = referral, threads = 1)
  predict(bb, inputs, "score")
}

unexplained <- function(score, truth) mean((score - truth)^2) / var(truth)

test_that("a rate is recovered in any unit, and is never negative", {
  rate <- fitted_score(policies$rate, weights = policies$years)
  expect_lt(unexplained(rate, policies$risk), 0.2)
  expect_gt(min(rate), 0)
  expect_equal(
    sum(rate * policies$years), sum(policies$claims), tolerance = 0.05
  )
  expect_equal(
    fitted_score(1024 * policies$rate, weights = policies$years), 1024 * rate,
    tolerance = 1e-4
  )
})

test_that("amounts are recovered, whatever their sign and level", {
  for (shift in c(0, -1e9, 1e5)) {
    score <- fitted_score(policies$cost + shift) - shift
    expect_lt(unexplained(score, 1000 * policies$risk), 0.15)
  }
})

test_that("weights make the mean, and 0 and 1 can be numbers", {
  y <- rep(0:1, 1500L)
  score <- fitted_score(y, weights = 1 + 2 * y, nrounds = 2)
  expect_equal(mean(score), 0.75, tolerance = 0.02)
})

test_that("a fold's model stops early, and keeps to an end band", {
  withr::local_seed(1)
  columns <- screen_columns(inputs)
  rows <- new_rows(conformed_table(inputs, columns), policies$rate)
  train <- function(y, bands, monotone) {
    rows$truth <- y
    train_black_box(
      take_rows(inputs, 1:2000), y[1:2000], columns, threads = 1L,
      held = slice_rows(rows, 2001:3000), monotone = monotone,
      decision = new_decision(bands)
    )
  }
  grid <- data.frame(age = 18:80, power = 0, area = "city")
  claimed <- factor(policies$claims > 0, c(TRUE, FALSE))
  chance <- score_bands(accept = 0, check = 0.2, refer = 0.4, .class = TRUE)
  for (case in list(list(policies$rate, referral), list(claimed, chance))) {
    bb <- train(case[[1L]], case[[2L]], c(age = "accept"))
    steps <- diff(predict(bb, grid, "score"))
    expect_true(all(steps <= 0) && any(steps < 0))
    expect_lt(bb$settings$nrounds, 500)
  }
  expect_error(train(policies$rate, referral, c(age = "check")), "first or")
})

test_that("an outcome that is no usable number is refused", {
  expect_error(fitted_score(policies$area), "must be numbers.*`.class`")
  expect_error(fitted_score(1:2), "one value for each")
  expect_error(fitted_score(policies$claims / 0), "finite")
  expect_error(fitted_score(rep(2, 3000L)), "two different values")
  expect_error(fitted_score(policies$cost, "nnet"), "cannot predict a number")
  expect_message(
    fitted_score(replace(policies$cost, 1L, NA), nrounds = 1), "Dropped 1 row"
  )
})
