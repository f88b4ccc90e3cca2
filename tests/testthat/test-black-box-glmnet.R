skip_if_not_installed("glmnet")

test_that("a glmnet that is not one model of its columns is refused", {
  loans <- withr::with_seed(10, loan_table())
  x <- stats::model.matrix(~ income + job, loans)[, -1L]
  wrap <- function(...) black_box(glmnet::glmnet(x, ...))
  expect_error(wrap(loans$risk, "binomial"), "path of.*lambda")
  expect_error(
    wrap(cbind(loans$age, loans$income), "mgaussian", lambda = 1), "several"
  )
  expect_error(
    wrap(loans$risk, "binomial", offset = loans$age / 50, lambda = 1),
    "offset.*newoffset"
  )
  expect_error(
    predict(wrap(loans$risk, "binomial", lambda = 1), loans),
    "jobclerk.*model.matrix"
  )
})
