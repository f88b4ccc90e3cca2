skip_if_not_installed("xgboost")
withr::local_seed(8)
draw <- function(rows) {
  some <- function(values) values * stats::rbinom(rows, 1L, 0.5)
  cbind(
    claims = stats::rpois(rows, 0.7), flag = some(1),
    debt = some(stats::rexp(rows)), change = some(stats::rnorm(rows))
  )
}
x <- draw(1000L)
y <- rowSums(x) + stats::rnorm(1000L, sd = 0.4) > 1.3
fresh <- draw(200L)

boost <- function(x, tree_method = "hist", ...) {
  xgboost::xgb.train(
    list(objective = "binary:logistic", nthread = 1, tree_method = tree_method),
    xgboost::xgb.DMatrix(x, label = y, nthread = 1, ...), 10
  )
}

test_that("a booster that was trained on a sparse matrix is recognised", {
  for (method in c("hist", "exact")) {
    for (columns in list(1:4, "flag", "debt")) {
      model <- boost(as_sparse(x[, columns, drop = FALSE]), method)
      expect_warning(predict(black_box(model), fresh), "sparse.*missing = 0")
      expect_no_warning(predict(black_box(model, missing = 0), fresh))
      expect_no_warning(predict(black_box(model, missing = NA), fresh))
    }
  }
  expect_warning(learn_rules(x, black_box(model), "mistakes"), "sparse")
})

test_that("a booster that was trained on a dense matrix is not suspected", {
  gaps <- replace(x, sample(length(x), 400L), NA)
  for (method in c("hist", "exact")) {
    expect_no_warning(predict(black_box(boost(x, method)), fresh))
    expect_no_warning(predict(black_box(boost(gaps, method)), fresh))
  }
})

test_that("another code for missing is recognised", {
  coded <- replace(x, sample(length(x), 400L), -999)
  model <- boost(coded, missing = -999)
  expect_warning(predict(black_box(model), coded), "missing = -999")
  expect_no_warning(predict(black_box(boost(coded)), coded))
})

test_that("`missing` is one number, for a booster", {
  expect_error(black_box(boost(x), missing = "0"), "`missing`.*one number")
  expect_error(black_box(function(x) 1, missing = 0), "`missing`.*booster")
})
