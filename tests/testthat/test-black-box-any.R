withr::local_seed(1)
loans <- loan_table()
numbers <- loans[c("income", "age")]

test_that("any other model is asked through its predict method", {
  skip_if_not_installed("C50")
  model <- C50::C5.0(numbers, loans$risk)
  expect_identical(predict(black_box(model), loans), predict(model, loans))
  expect_identical(black_box(model)$package, "C50")
  expect_error(black_box(list(1)), "predict = function")
  expect_error(
    predict(black_box(loess(age ~ income, loans)), loans["job"]),
    "predict = function"
  )
})

test_that("another model's log-odds are never taken for probabilities", {
  .S3method("predict", "odds", function(object, x, type = "link") {
    if (type == "response") plogis(x$score) else x$score
  })
  bb <- black_box(structure(list(), class = "odds"), classes = c("no", "yes"))
  x <- data.frame(score = c(0.2, 0.4, -3))
  expect_identical(as.character(predict(bb, x[1:2, , drop = FALSE])), c(
    "yes", "yes"
  ))
  expect_equal(predict(bb, x, "prob")$yes, plogis(x$score))
})

test_that("with `data`, a model that reads by position gets its own order", {
  skip_if_not_installed("caret")
  model <- caret::knn3(numbers, loans$risk, k = 1)
  expect_identical(
    predict(black_box(model, data = numbers), rev(numbers)),
    predict(model, numbers, type = "class")
  )
})

test_that("classifiers with no adapter are asked for their probabilities", {
  for (package in c("C50", "partykit", "e1071", "MASS")) {
    skip_if_not_installed(package)
  }
  formula <- grade ~ income + age + job
  models <- list(
    prob = C50::C5.0(formula, loans), prob = partykit::ctree(formula, loans),
    raw = e1071::naiveBayes(formula, loans), probs = MASS::polr(formula, loans)
  )
  Map(function(model, type) {
    expect_same_as_model(
      black_box(model, data = loans[1:3]), loans, predict(model, loans),
      predict(model, loans, type = type)
    )
  }, models, names(models))
  model <- MASS::lda(formula, loans)
  own <- predict(model, loans)
  expect_same_as_model(black_box(model), loans, own$class, own$posterior)
})

test_that("an S4 model may have its parent's S3 method", {
  home <- environment()
  methods::setClass("parent_model", list(slope = "numeric"), where = home)
  child <- methods::setClass("child", contains = "parent_model", where = home)
  .S3method("predict", "parent_model", function(object, x, ...) {
    cbind(no = plogis(-object@slope * x$a), yes = plogis(object@slope * x$a))
  })
  found <- predict(black_box(child(slope = 2)), data.frame(a = -1:1), "prob")
  expect_equal(found$yes, plogis(c(-2, 0, 2)))
})
