skip_if_not_installed("lightgbm", "4.0.0")
loans <- withr::with_seed(11, loan_table())
x <- data.matrix(loans[c("income", "job")])

boost <- function(y, ...) {
  lightgbm::lightgbm(x, y, ..., nrounds = 3, verbose = -1, num_threads = 1)
}

test_that("a lightgbm booster needs classes to predict, and numbers to read", {
  expect_error(predict(black_box(boost(loans$income)), x), "score_bands")
  expect_error(predict(black_box(boost(loans$risk)), loans), "\"job\".*numbers")
})

test_that("one-against-all outputs keep their order and sum to 1", {
  model <- boost(loans$grade, objective = "multiclassova")
  own <- predict(model, x)
  expect_equal(
    as.matrix(predict(black_box(model), x, "prob")), own / rowSums(own)
  )
})
