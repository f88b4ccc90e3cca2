withr::local_seed(1)
x <- data.frame(a = rnorm(200), job = sample(c("cook", "vet"), 200, TRUE))
y <- factor(x$a + rnorm(200, sd = 0.3) > 0)

fit_with <- function(model) {
  partial_rules(x, y, model, method = "mistakes", max_rules = 1)
}

test_that("a black box that depends on its batch is reported by a fit", {
  models <- list(
    function(x) x$a > median(x$a), function(x) plogis(scale(x$a)[, 1L]),
    function(x) plogis(x$a + c(0, utils::head(x$a, -1L))),
    function(x) plogis(x$a + data.matrix(x)[, "job"] - 1.5)
  )
  for (model in models) {
    expect_warning(fit_with(black_box(model)), "another\\s+batch")
  }
  expect_warning(fit_with(\(x, y) black_box(models[[1L]])), "another\\s+batch")
  expect_no_warning(fit_with(black_box(function(x) plogis(x$a))))
})

test_that("so is a recipe's step that ranks the rows", {
  skip_if_not_installed("workflows")
  skip_if_not_installed("recipes")
  data <- cbind(x, y)
  recipe <- recipes::step_mutate_at(
    recipes::recipe(y ~ a, data), "a", fn = function(a) rank(a) / length(a)
  )
  flow <- workflows::workflow(recipe, parsnip::logistic_reg())
  expect_warning(fit_with(parsnip::fit(flow, data)), "another\\s+batch")
})

test_that("a black box that fails on part of its rows is reported", {
  both <- black_box(function(x) factor(x$a > 0, labels = levels(y)))
  expect_warning(fit_with(both), "smaller\\s+batch")
})

test_that("random ties raise no alarm, and use none of R's stream", {
  bb <- black_box(function(x) x$a + runif(nrow(x), -1, 1) > 0)
  scores <- black_box_scores(bb, x)
  before <- .Random.seed
  expect_no_warning(warn_batch_dependence(bb, x, scores))
  expect_identical(.Random.seed, before)
})
