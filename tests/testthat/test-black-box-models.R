withr::local_seed(1)
loans <- loan_table()
numbers <- loans[c("income", "age")]

test_that("a glm gives its own probabilities and its outcome's labels", {
  model <- glm(risk ~ income + log(age) + job, binomial, loans)
  p <- fitted(model)
  expect_same_as_model(
    black_box(model), loans, ifelse(p > 0.5, "bad", "good"), cbind(1 - p, p)
  )
})

test_that("a glm of a logical or 0/1 outcome takes the outcome's labels", {
  flag <- black_box(glm(risk == "bad" ~ income, binomial, loans))
  count <- black_box(glm(as.integer(risk == "bad") ~ income, binomial, loans))
  x <- data.frame(income = c(-5, 5))
  expect_identical(predict(flag, x), factor(c(FALSE, TRUE)))
  expect_identical(predict(count, x), factor(0:1))
  expect_identical(
    black_box_scores(flag, x, c("good", "bad"))$class,
    factor(c("good", "bad"), c("good", "bad"))
  )
  expect_identical(
    black_box_scores(count, x, c("1", "0"))$class, factor(0:1, 1:0)
  )
})

test_that("a factor's labels 1 and 0 are not mistaken for codes", {
  loans$y <- factor(as.integer(loans$risk == "bad"), 1:0)
  bb <- black_box(glm(y ~ income, binomial, loans))
  expect_identical(predict(bb, data.frame(income = 5)), factor(1, 1:0))
})

test_that("a missing column is an error even if a variable has its name", {
  income <- loans$income
  limit <- 40
  bb <- black_box(glm(risk ~ income + I(age > limit), binomial, loans))
  expect_length(predict(bb, loans), nrow(loans))
  expect_error(predict(bb, loans["age"]), "no column \"income\"")
  expect_error(predict(bb, loans["income"]), "no column \"age\"")
})

test_that("rows that a model cannot score are errors, never dropped", {
  skip_if_not_installed("nnet")
  skip_if_not_installed("e1071")
  models <- list(
    glm(risk ~ income + job, binomial, loans),
    nnet::multinom(grade ~ income + job, loans, trace = FALSE),
    nnet::nnet(grade ~ income + job, loans, size = 1, trace = FALSE),
    e1071::svm(risk ~ income + job, loans)
  )
  gap <- loans
  gap$income[[7L]] <- NA
  for (model in models) {
    bb <- black_box(model)
    expect_error(predict(bb, gap), "missing for 1 row, first for row 7")
    expect_error(predict(bb, transform(loans, job = "pilot")), "job.*pilot")
  }
})

test_that("awkward names, text and ordered columns reach a formula model", {
  skip_if_not_installed("rpart")
  x <- data.frame(
    "loan amount" = loans$income, "if" = as.character(loans$job),
    band = cut(loans$age, 3, ordered_result = TRUE), old = loans$age > 40,
    y = loans$risk, check.names = FALSE
  )
  model <- glm(y ~ ., binomial, x)
  p <- fitted(model)
  expect_same_as_model(
    black_box(model), x, ifelse(p > 0.5, "bad", "good"), cbind(1 - p, p)
  )
  tree <- rpart::rpart(y ~ ., x)
  expect_same_as_model(
    black_box(tree), x, predict(tree, type = "class"), predict(tree)
  )
})

test_that("nnet and multinom models give their own predictions", {
  skip_if_not_installed("nnet")
  both <- function(p) if (NCOL(p) == 1L) cbind(1 - p, p) else p
  for (formula in c(risk ~ income + job, grade ~ income + job)) {
    net <- nnet::nnet(formula, loans, size = 2, decay = 0.1, trace = FALSE)
    expect_same_as_model(
      black_box(net), loans, predict(net, loans, type = "class"),
      both(fitted(net))
    )
    model <- nnet::multinom(formula, loans, trace = FALSE)
    expect_same_as_model(
      black_box(model), loans, predict(model, loans), both(fitted(model))
    )
  }
})

test_that("a net fitted to a matrix takes its column names from `data`", {
  skip_if_not_installed("nnet")
  target <- nnet::class.ind(loans$grade)
  net <- nnet::nnet(numbers, target, size = 2, decay = 0.1, trace = FALSE)
  p <- fitted(net) / rowSums(fitted(net))
  class <- colnames(p)[max.col(p, "first")]
  expect_same_as_model(black_box(net, data = numbers), loans, class, p)
  expect_identical(as.character(predict(black_box(net), numbers)), class)
  expect_error(predict(black_box(net), loans), "exactly its 2 columns")
  expect_error(black_box(net, data = loans), "exactly its 2 columns")
})

test_that("a tree's loss matrix decides its class", {
  skip_if_not_installed("rpart")
  tree <- rpart::rpart(
    risk ~ income + job, loans, parms = list(loss = matrix(c(0, 12, 1, 0), 2L))
  )
  class <- predict(tree, type = "class")
  expect_true(any(as.integer(class) != max.col(predict(tree), "first")))
  expect_same_as_model(black_box(tree), loans, class, predict(tree))
})

test_that("a tree copes with an unused class and reads new categories as NA", {
  skip_if_not_installed("rpart")
  loans$y <- factor(loans$risk, c("good", "bad", "void"))
  bb <- black_box(rpart::rpart(y ~ income + job, loans))
  reference <- rpart::rpart(risk ~ income + job, loans)
  expect_warning(
    p <- predict(bb, transform(loans, job = "pilot"), "prob"), "pilot.*job"
  )
  loans$job[] <- NA
  expect_equal(p$bad, unname(predict(reference, loans)[, "bad"]))
  expect_equal(p$void, rep(0, nrow(loans)))
})

test_that("forests give their own predictions and leave the stream alone", {
  skip_if_not_installed("ranger")
  grow <- function(formula, data = loans, ...) {
    ranger::ranger(formula, data, num.trees = 15, num.threads = 1, ...)
  }
  own <- function(model) predict(model, loans, num.threads = 1)$predictions
  votes <- grow(risk ~ income + job)
  expect_same_as_model(black_box(votes, data = loans), loans, own(votes))
  shares <- grow(grade ~ income + job, probability = TRUE)
  p <- own(shares)
  bb <- black_box(shares, data = loans)
  expect_same_as_model(bb, loans, colnames(p)[max.col(p, "first")], p)
  before <- .Random.seed
  predict(bb, loans)
  expect_identical(.Random.seed, before)
  loans$y <- ifelse(loans$risk == loans$risk[[1L]], 2, 1)
  for (probability in c(TRUE, FALSE)) {
    coded <- grow(
      y ~ income + job, loans, classification = TRUE, probability = probability
    )
    predicted <- predict(black_box(coded, data = loans), loans)
    expect_gt(mean(predicted == loans$y), 0.8)
  }
})

test_that("a forest of many numbered classes predicts a few rows", {
  skip_if_not_installed("ranger")
  x <- data.frame(a = rep(1:30, 10))
  forest <- ranger::ranger(
    x = x, y = x$a, classification = TRUE, num.trees = 9, num.threads = 1
  )
  expect_identical(predict(black_box(forest), utils::head(x, 30)), factor(1:30))
})

test_that("a forest that forgot its levels refuses categories", {
  skip_if_not_installed("ranger")
  model <- ranger::ranger(risk ~ job, loans, num.trees = 5, num.threads = 1)
  model$forest$covariate.levels <- NULL
  expect_error(predict(black_box(model), loans), "knows no categories")
})

test_that("an svm keeps the class of its votes beside its probabilities", {
  skip_if_not_installed("e1071")
  model <- e1071::svm(grade ~ income + job, loans, probability = TRUE)
  p <- attr(predict(model, loans, probability = TRUE), "probabilities")
  bb <- black_box(model, data = loans)
  class <- predict(model, loans)
  expect_same_as_model(bb, loans, class, p[, levels(loans$grade)])
  expect_identical(black_box_scores(bb, loans)$class, unname(class))
})

test_that("an svm fitted to a matrix matches columns by name", {
  skip_if_not_installed("e1071")
  x <- stats::setNames(numbers, c("net income", "age"))
  for (scale in list(TRUE, FALSE, c(FALSE, TRUE))) {
    model <- e1071::svm(x, loans$risk, scale = scale)
    expect_same_as_model(black_box(model), x, predict(model, x))
  }
})

test_that("models that do not classify are refused", {
  for (package in c("nnet", "rpart", "ranger", "e1071")) {
    skip_if_not_installed(package)
  }
  models <- list(
    glm(age ~ income, data = loans), glm(grade ~ income, binomial, loans),
    nnet::nnet(age ~ income, loans, size = 1, linout = TRUE, trace = FALSE),
    rpart::rpart(age ~ income, loans), e1071::svm(age ~ income, loans),
    ranger::ranger(age ~ income, loans, num.trees = 2, num.threads = 1)
  )
  for (model in models) {
    expect_error(black_box(model), "must be a classifier")
  }
})

test_that("any other model is asked through its predict method", {
  skip_if_not_installed("C50")
  model <- C50::C5.0(numbers, loans$risk)
  expect_identical(predict(black_box(model), loans), predict(model, loans))
  expect_identical(black_box(model)$package, "C50")
  expect_error(black_box(list(1)), "predict = function")
  expect_error(
    predict(black_box(lm(age ~ income, loans)), loans["job"]),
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

test_that("a difftime reaches a model in the units of its training", {
  loans$wait <- as.difftime(loans$income * 24, units = "days")
  weekly <- loans
  units(weekly$wait) <- "weeks"
  for (formula in c(risk ~ wait, risk ~ as.numeric(wait))) {
    model <- glm(formula, binomial, loans)
    found <- predict(black_box(model), weekly, "prob")
    expect_equal(found$bad, unname(fitted(model)))
  }
  tree <- rpart::rpart(risk ~ wait, loans)
  expect_identical(
    predict(black_box(tree, data = loans), weekly),
    unname(predict(tree, loans, type = "class"))
  )
  skip_if_not_installed("caret")
  model <- caret::train(
    risk ~ wait, loans, method = "glm", trControl = caret::trainControl("none")
  )
  expect_identical(predict(black_box(model), weekly), predict(model, loans))
})

test_that("a glm refuses other units, and times for dates", {
  skip_if_not_installed("units")
  loans$far <- units::as_units(loans$income, "km")
  loans$day <- as.Date("2020-01-01") + round(loans$age)
  model <- glm(risk ~ far + day, binomial, loans)
  bb <- black_box(model)
  expect_equal(predict(bb, loans, "prob")$bad, unname(fitted(model)))
  expect_error(predict(bb, transform(loans, day = as.POSIXct(day))), "\"day\"")
  loans$far <- units::set_units(loans$far, "m")
  expect_error(predict(bb, loans), "\"far\".*\"km\"")
})
