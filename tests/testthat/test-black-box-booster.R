skip_if_not_installed("xgboost")
withr::local_seed(3)
loans <- loan_table()
numbers <- as.matrix(loans[c("income", "age")])

boost <- function(y, ..., x = numbers) {
  data <- xgboost::xgb.DMatrix(x, label = as.integer(y) - 1L, nthread = 1)
  xgboost::xgb.train(list(..., nthread = 1), data, nrounds = 5, verbose = 0)
}

test_that("a booster matches columns by name and borrows the labels", {
  model <- boost(loans$risk, objective = "binary:logistic")
  p <- predict(model, numbers)
  bb <- black_box(model)
  expect_same_as_model(bb, loans, as.integer(p > 0.5), cbind(1 - p, p))
  expect_equal(black_box_scores(bb, loans, c("good", "bad"))$prob[, "bad"], p)
  expect_equal(predict(black_box(model, classes = 1:0), loans, "prob")$`0`, p)
  expect_error(predict(bb, transform(loans, age = job)), "needs numbers")
  extremes <- data.frame(income = c(Inf, 99, -Inf, -99, NA), age = 30)
  p <- predict(bb, extremes, "prob")[["1"]]
  expect_identical(p[c(1, 3)], p[c(2, 4)])
})

test_that("boosters of three classes give a row for each row", {
  classes <- levels(loans$grade)
  soft <- boost(loans$grade, objective = "multi:softprob", num_class = 3)
  p <- t(vapply(seq_len(20L), function(i) {
    as.vector(predict(soft, numbers[i, , drop = FALSE]))
  }, numeric(3L)))
  expect_same_as_model(
    black_box(soft, classes = classes), loans[1:20, ],
    classes[max.col(p, "first")], p
  )
  hard <- boost(loans$grade, objective = "multi:softmax", num_class = 3)
  expect_same_as_model(
    black_box(hard, classes = classes), loans,
    classes[predict(hard, numbers) + 1L]
  )
})

test_that("a booster without names takes them from `data`", {
  model <- boost(loans$risk, objective = "binary:hinge", x = unname(numbers))
  class <- predict(model, unname(numbers))
  expect_error(black_box(model), "`data`.*exactly\\s+its\\s+2\\s+columns")
  expect_same_as_model(black_box(model, data = numbers), loans, class)
})

test_that("a booster that stopped early predicts from its best round", {
  as_data <- function(rows) {
    label <- loans$risk[rows] == "bad"
    xgboost::xgb.DMatrix(numbers[rows, ], label = label, nthread = 1)
  }
  arguments <- list(
    list(objective = "binary:logistic", nthread = 1), as_data(1:100), 50,
    list(held = as_data(101:150)), early_stopping_rounds = 5, verbose = 0
  )
  model <- do.call(xgboost::xgb.train, arguments)
  expect_equal(
    predict(black_box(model), loans, "prob")[["1"]], predict(model, numbers)
  )
})

test_that("a booster that gives margins is refused", {
  margins <- boost(loans$risk, objective = "binary:logitraw")
  expect_error(black_box(margins), "objective binary:logitraw")
})

test_that("factors are recoded to the levels of `data`", {
  skip_if_not_installed("xgboost", "3.0.0")
  x <- loans[c("income", "job")]
  model <- xgboost::xgboost(x, loans$grade, nrounds = 5, nthreads = 1)
  class <- predict(model, x, type = "class")
  bb <- black_box(model, data = x)
  expect_same_as_model(bb, x, class, predict(model, x))
  expect_warning(unseen <- predict(bb, transform(x, job = "pilot"), "prob"))
  expect_identical(unseen, predict(bb, transform(x, job = NA), "prob"))
  expect_error(black_box(model), "does not record.*job")
})

test_that("boosters are loaded once, and only a few stay loaded", {
  for (depth in 1:7) {
    bb <- fit_black_box(numbers, loans$risk, nrounds = 1, max_depth = depth)
    first <- predict(bb, numbers)
  }
  expect_length(booster_state$boosters, 6L)
  bb$model$bytes <- raw()
  expect_identical(predict(bb, numbers), first)
})

test_that("threads and forks change nothing, and a fork does not hang", {
  skip_on_os("windows")
  loans <- loan_table(5000L)
  fit <- function(threads) {
    withr::local_seed(1)
    fit_black_box(loans[1:3], loans$risk, nrounds = 3, threads = threads)
  }
  bb <- fit(2)
  expected <- predict(bb, loans, "prob")
  expect_identical(predict(fit(1), loans, "prob"), expected)
  job <- parallel::mcparallel(lapply(list(bb, fit(2)), predict, loans, "prob"))
  forked <- parallel::mccollect(job, wait = FALSE, timeout = 30)
  if (is.null(forked)) {
    tools::pskill(job$pid, tools::SIGKILL)
  }
  expect_identical(forked[[1L]], list(expected, expected))
})

test_that("a booster that was trained with a margin is refused", {
  model <- xgboost::xgb.train(
    list(objective = "binary:logistic", nthread = 1),
    xgboost::xgb.DMatrix(
      numbers, label = loans$risk == "bad", base_margin = loans$age / 50,
      nthread = 1
    ), 2
  )
  expect_error(black_box(model), "base_margin.*predict =")
})

test_that("levels are never guessed from text", {
  skip_if_not_installed("xgboost", "3.0.0")
  model <- xgboost::xgboost(loans["job"], loans$risk, nrounds = 1, nthreads = 1)
  text <- data.frame(job = as.character(loans$job))
  expect_error(black_box(model, data = text), "levels of \"job\"")
})

test_that("the package's own booster loses nothing to single precision", {
  withr::local_options(OutDec = ",")
  step <- rep(1:20, 10)
  columns <- list(
    c(0, 4.4e9 + step[-1L]), .POSIXct(1.7e9 + step, "UTC"), 1 + step * 1e-12,
    step * 1e-60, step * 1e60
  )
  for (column in columns) {
    x <- data.frame(column)
    bb <- fit_black_box(x, step > 10, nrounds = 20)
    expect_identical(predict(bb, x), factor(step > 10))
  }
})
