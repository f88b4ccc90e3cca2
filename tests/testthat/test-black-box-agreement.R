# A wrapped model decides as the model itself does.

skip_on_cran()

loans <- withr::with_seed(6, varied_table())
models <- trained_models(loans)
batches <- list(1:150, 150:1, c(9L, 4L, 9L), which.max(loans$town == "cove"))

# A matrix with a column for each class, however the model gave it.
as_prob <- function(prob) {
  prob <- matrix(unlist(prob), NROW(prob))
  if (ncol(prob) == 1L) cbind(1 - prob, prob) else prob
}

# `decide(rows, type)` must give the model's `own` results for `x[rows, ]`.
expect_own_results <- function(decide, own, rows) {
  if (!is.null(own$class)) {
    testthat::expect_identical(
      as.character(decide(rows, "class")), as.character(unlist(own$class))[rows]
    )
  }
  if (!is.null(own$prob)) {
    testthat::expect_equal(
      as_prob(decide(rows, "prob")), as_prob(own$prob)[rows, , drop = FALSE],
      tolerance = 1e-6
    )
  }
}

# Every row is deferred, so the fit must decide as its black box does.
deferring_fit <- function(bb, x) {
  y <- predict(bb, x)
  y[1:2] <- levels(y)[1:2]
  fit <- suppressMessages(partial_rules(
    x, y, bb, method = "mistakes", max_conditions = 1, max_rules = 1
  ))
  cut_rules(fit, rules = 0)
}

for (name in names(models)) {
  test_that(paste(name, "is predicted alike in any batch and order"), {
    case <- models[[name]]
    for (package in case$packages) {
      skip_if_not_installed(package, if (package == "xgboost") "3.0.0")
    }
    withr::local_seed(1)
    fitted <- case$train()
    x <- fitted$x %||% loans
    own <- case$own(fitted$model, x)
    bb <- do.call(black_box, c(list(fitted$model), fitted$arguments))
    bb <- unserialize(serialize(bb, NULL))
    by <- function(object) {
      function(rows, type) {
        expect_no_warning(predict(object, rev(x)[rows, , drop = FALSE], type))
      }
    }
    for (rows in batches) {
      expect_own_results(by(bb), own, rows)
    }
    expect_own_results(by(deferring_fit(bb, x)), own, 20:1)
  })
}
