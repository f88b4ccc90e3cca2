test_that("a predict function gets the model, and `classes` names its output", {
  bb <- black_box(
    list(slope = 2), function(model, x) plogis(model$slope * x$V1),
    classes = c(-1, 1)
  )
  x <- matrix(c(-1, 1))
  expect_identical(predict(bb, new_data = x), factor(c(-1, 1)))
  expect_equal(
    predict(bb, x, type = "prob"),
    data.frame("-1" = plogis(c(2, -2)), "1" = plogis(c(-2, 2)),
               check.names = FALSE)
  )
  expect_identical(
    black_box_scores(bb, as_table(x), c("1", "0", "-1"))$class,
    factor(c(-1, 1), c(1, 0, -1))
  )
  expect_identical(black_box(bb), bb)
})

test_that("with `data`, a function sees the training levels", {
  data <- data.frame(size = factor(c("s", "l"), c("s", "l")), y = 1:2)
  bb <- black_box(function(x) as.integer(x$size) == 2L, data = data)
  expect_identical(
    predict(bb, data.frame(size = c("l", "s"))), factor(c(TRUE, FALSE))
  )
  new <- data.frame(size = c("{m}", "{m}"))
  expect_warning(predict(bb, new), "\"size\": \"{m}\"", fixed = TRUE)
  expect_silent(black_box_scores(bb, new))
})

test_that("an error in the model surfaces with its context", {
  bb <- black_box(function(x) stop("no {licence}"))
  error <- expect_error(predict(bb, iris), class = "partialrules_error")
  expect_match(conditionMessage(error), "black box \\(function\\) failed")
  expect_identical(conditionMessage(error$parent), "no {licence}")
})

test_that("bad arguments are refused by name", {
  model <- glm(factor(am) ~ wt, binomial, mtcars)
  bb <- black_box(model)
  expect_error(black_box(model, predict = "prob"), "`predict`")
  expect_error(black_box(model, classes = c("a", "a")), "`classes`")
  expect_error(black_box(model, classes = 1:2), "model's own classes")
  expect_error(black_box(model, data = 1), "`data`")
  expect_error(predict(bb, mtcars, type = "raw"), "`type`")
  expect_error(predict(bb, mtcars, tpye = "prob"), "tpye")
  expect_error(predict(bb), "newdata")
  expect_error(predict(bb, data.frame(wt = "3")), "\"wt\".*must hold numbers")
})

test_that("a newer format or an absent package is a clear error", {
  bb <- black_box(function(x) x$am)
  bb$package <- "absent.package"
  expect_error(predict(bb, mtcars), "absent.package.*is required")
  bb$format_version <- saved_format + 1L
  expect_error(predict(bb, mtcars), "Update partialrules")
})

test_that("print names the model, its classes and its columns", {
  skip_if_not_installed("rpart")
  expect_snapshot({
    black_box(function(x) x$am)
    fit_black_box(mtcars[-9L], mtcars$am, "rpart", cp = 0.1)
  })
})

test_that("a saved black box predicts in a new process", {
  for (package in c("callr", "rpart", "nnet", "e1071")) {
    skip_if_not_installed(package)
  }
  withr::local_seed(1)
  boxes <- list(
    black_box(rpart::rpart(Species ~ ., iris)),
    fit_black_box(iris[1:4], iris$Species, "nnet"),
    fit_black_box(iris[1:4], iris$Species, "svm"),
    suppressMessages(fit_black_box(iris[1:4], iris$Species))
  )
  predicted <- in_new_process(function(boxes) {
    lapply(boxes, stats::predict, datasets::iris, type = "prob")
  }, boxes)
  expect_identical(predicted, lapply(boxes, predict, iris, type = "prob"))
})

test_that("models with neither classes nor a supported number are refused", {
  for (package in c("nnet", "e1071")) {
    skip_if_not_installed(package)
  }
  loans <- withr::with_seed(1, loan_table())
  models <- list(
    glm(grade ~ income, binomial, loans), e1071::svm(age ~ income, loans),
    nnet::nnet(age ~ income, loans, size = 1, linout = TRUE, trace = FALSE)
  )
  for (model in models) {
    expect_error(black_box(model), "must be a classifier")
  }
})

test_that("a model's author can add a method, which fits then use", {
  .S3method("as_black_box", "card", function(model, ...) {
    black_box(
      model, function(model, x) plogis(model$slope * x$income),
      classes = c("good", "bad"), data = data.frame(income = double())
    )
  })
  card <- structure(list(slope = 3), class = "card")
  loans <- withr::with_seed(1, loan_table())
  p <- plogis(3 * loans$income)
  expect_same_as_model(
    black_box(card), loans, ifelse(p > 0.5, "bad", "good"), cbind(1 - p, p)
  )
  fit <- partial_rules(risk ~ income + age, loans, card, method = "mistakes")
  expect_equal(predict(cut_rules(fit, rules = 0), loans, "prob")$bad, p)
  expect_error(partial_rules(risk ~ age, loans, card), "no column \"income\"")
  .S3method("as_black_box", "card", function(model, ...) model)
  expect_error(black_box(card), "must come from")
})
