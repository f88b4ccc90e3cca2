withr::local_seed(4)
loans <- loan_table(300L)
inputs <- loans[c("income", "age", "job")]

# The decision that was read must turn the model's probabilities into its
# classes, and must not be the likeliest class.
expect_own_decision <- function(model, prob, class) {
  bb <- black_box(model)
  prob <- as.matrix(prob)
  colnames(prob) <- levels(class)
  testthat::expect_true(bb$decision$own)
  testthat::expect_identical(predict(bb, inputs), unname(class))
  testthat::expect_identical(decide(prob, bb$decision), unname(class))
  testthat::expect_false(identical(decide(prob, NULL), unname(class)))
}

test_that("a tree's loss matrix is read, with any prior", {
  skip_if_not_installed("rpart")
  loss <- rbind(c(0, 1.1, 2.3), c(7.7, 0, 1.3), c(3.1, 9.7, 0))
  for (prior in list(NULL, list(prior = c(0.5, 0.2, 0.3)))) {
    tree <- rpart::rpart(
      grade ~ income + job, loans, parms = c(list(loss = loss), prior)
    )
    expect_own_decision(tree, predict(tree), predict(tree, type = "class"))
  }
  expect_output(print(black_box(tree)), "least expected cost")
  expect_null(black_box(rpart::rpart(grade ~ income, loans))$decision)
})

test_that("a forest's cutoff is read, for two classes or more", {
  skip_if_not_installed("randomForest")
  grow <- function(y, ...) {
    randomForest::randomForest(inputs, y, ntree = 21, nodesize = 20, ...)
  }
  forests <- list(
    grow(loans$risk, cutoff = c(0.71, 0.13)),
    grow(loans$grade, cutoff = c(0.593, 0.101, 0.293))
  )
  for (forest in forests) {
    expect_own_decision(
      forest, predict(forest, inputs, "prob"), predict(forest, inputs)
    )
  }
  expect_null(black_box(grow(loans$grade))$decision)
})

test_that("a tailor's threshold is read, and an explicit one overrides it", {
  skip_if_not_installed("tailor")
  skip_if_not_installed("workflows", "1.3.0")
  flow <- workflows::workflow(
    risk ~ income + job, parsnip::logistic_reg(),
    tailor::adjust_probability_threshold(tailor::tailor(), 0.9)
  )
  model <- parsnip::fit(flow, loans)
  prob <- predict(model, inputs, "prob")
  expect_own_decision(model, prob, predict(model, inputs)$.pred_class)
  expect_output(print(black_box(model)), "good above a probability of 0.9")
  told <- black_box(model, threshold = c(bad = 0.7))
  expect_identical(predict(told, inputs) == "bad", prob$.pred_bad > 0.7)
})

test_that("a decision is read from inside caret and tidymodels", {
  for (package in c("caret", "workflows", "rpart")) {
    skip_if_not_installed(package)
  }
  parms <- list(loss = rbind(c(0, 1), c(9.3, 0)))
  tree <- parsnip::set_engine(
    parsnip::decision_tree("classification"), "rpart", parms = !!parms
  )
  model <- parsnip::fit(workflows::workflow(risk ~ income + job, tree), loans)
  expect_own_decision(
    model, predict(model, inputs, "prob"), predict(model, inputs)$.pred_class
  )
  model <- suppressPackageStartupMessages(caret::train(
    inputs, loans$risk, "rpart", parms = parms,
    tuneGrid = data.frame(cp = 0.01), trControl = caret::trainControl("none")
  ))
  expect_own_decision(
    model, predict(model, inputs, "prob"), predict(model, inputs)
  )
})

test_that("C5.0's costs are read with the true classes as rows", {
  skip_if_not_installed("C50")
  classes <- levels(loans$risk)
  costs <- matrix(c(0, 1, 20, 0), 2L, dimnames = list(classes, classes))
  bb <- black_box(C50::C5.0(inputs, loans$risk, costs = costs))
  expect_gt(mean(predict(bb, inputs) == "bad"), mean(loans$risk == "bad"))
  expect_identical(bb$decision$costs[["bad", "good"]], 20)
})
