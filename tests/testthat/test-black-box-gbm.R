skip_if_not_installed("gbm")
withr::local_seed(1)
loans <- transform(loan_table(), bad = as.integer(risk == "bad"))
x <- loans[c("income", "age", "job")]

test_that("a gbm gives its own probabilities, by formula or by position", {
  models <- list(
    gbm::gbm(bad ~ income + log(age) + job, "bernoulli", loans, n.trees = 30),
    gbm::gbm.fit(x, loans$bad, n.trees = 30, shrinkage = 0.1, verbose = FALSE)
  )
  for (model in models) {
    p <- predict(model, x, n.trees = 30, type = "response")
    expect_same_as_model(black_box(model), x, (p > 0.5) + 0, cbind(1 - p, p))
    fit <- partial_rules(x, loans$bad, model, method = "mistakes")
    expect_equal(predict(cut_rules(fit, rules = 0), rev(x), "prob")[["1"]], p)
  }
})

test_that("a gbm reads text as the factors that it was trained on", {
  x$band <- cut(x$income, 3L, c("low", "mid", "high"), ordered_result = TRUE)
  x <- x[c("job", "band")]
  model <- gbm::gbm.fit(x, loans$bad, shrinkage = 0.1, verbose = FALSE)
  expect_equal(
    predict(black_box(model), data.frame(lapply(x, paste)), "prob")[["1"]],
    predict(model, x, n.trees = 100, type = "response")
  )
})

test_that("a gbm's rates are not probabilities, even when all are under 1", {
  model <- gbm::gbm(bad ~ age, "poisson", loans, n.trees = 3)
  expect_error(predict(black_box(model), loans), "score_bands")
})
