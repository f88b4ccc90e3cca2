skip_if_not_installed("caret")
skip_if_not_installed("rpart")

# Two folds, each fitted from a known seed.
train_folds <- function(x, y, model, grid, ..., probs = TRUE) {
  odd <- seq(1L, nrow(x), by = 2L)
  control <- caret::trainControl(
    "cv", index = list(odd = odd, even = odd + 1L),
    seeds = list(rep(1L, 9), rep(2L, 9), 3L), classProbs = probs,
    summaryFunction = caret_rule_summary, returnResamp = "all",
    savePredictions = "all"
  )
  suppressPackageStartupMessages(caret::train(
    x, y, method = model, tuneGrid = grid, trControl = control, ...
  ))
}

test_that("each resample reports what a direct fit gives, from few fits", {
  withr::local_seed(1)
  loans <- loan_table(400L)
  x <- loans[1:3]
  weights <- rep(1:4, 100)
  calls <- rlang::env(fits = 0)
  tree <- function(x, y, weights) {
    calls$fits <- calls$fits + 1
    fit_black_box(x, y, "rpart", weights = weights)
  }
  grid <- data.frame(max_loss = c(0, 0.03, 0.5, 0), max_conditions = 2)
  grid$max_conditions[[4]] <- 1
  model <- caret_partial_rules(black_box = tree, method = "mistakes")
  tuned <- train_folds(x, loans$grade, model, grid, weights = weights)
  expect_identical(calls$fits, 2 * 2 + 1)
  odd <- seq(1, 400, by = 2)
  seen <- tuned$resample[tuned$resample$Resample == "odd", ]
  expect_identical(nrow(seen), 4L)
  expect_gt(length(unique(seen$Rules)), 1)
  for (row in split(seen, 1:4)) {
    fit <- withr::with_seed(1, partial_rules(
      x[odd, ], loans$grade[odd], tree, row$max_loss,
      method = "mistakes", max_conditions = row$max_conditions,
      weights = weights[odd]
    ))
    direct <- glance(fit, x[-odd, ], loans$grade[-odd])
    expect_equal(
      c(row$Accuracy, row$Coverage, row$Rules),
      c(direct$accuracy, direct$coverage, direct$rules)
    )
    saved <- merge(tuned$pred, row[c(names(grid), "Resample")])
    expect_equal(
      saved$mid[order(saved$rowIndex)], predict(fit, x[-odd, ], "prob")$mid
    )
  }
})

test_that("a regret list is learned for each budget, or once at learn_at", {
  skip_on_cran()
  withr::local_seed(2)
  loans <- loan_table(400L)
  x <- loans[1:3]
  control <- rule_control(synthetic_rows = 0)
  direct <- function(max_loss) {
    withr::with_seed(3, allow_lost_class(partial_rules(
      x, loans$grade, "rpart", max_loss, max_conditions = 2, control = control
    )))
  }
  final <- function(model) {
    grid <- data.frame(max_loss = 0.2, max_conditions = 2)
    tuned <- allow_lost_class(caret::train(
      x, loans$grade, method = model, tuneGrid = grid, control = control,
      trControl = caret::trainControl("none", seeds = list(3L))
    ))
    fit <- tuned$finalModel
    expect_identical(fit$rules$transformed, names(fit$rules$columns))
    fit$rules <- with_traits(fit$rules, list(transformed = NULL))
    fit[c("rules", "cut")]
  }
  each <- caret_partial_rules(black_box = "rpart")
  once <- caret_partial_rules(black_box = "rpart", learn_at = 0)
  expect_null(each$loop)
  expect_type(once$loop, "closure")
  each <- final(each)
  once <- final(once)
  expect_identical(each, direct(0.2)[c("rules", "cut")])
  expect_identical(once, cut_rules(direct(0), max_loss = 0.2)[names(once)])
  expect_false(identical(each, once))
})

test_that("missing values and rare text warn only for the final model", {
  skip_if_not_installed("modeldata")
  credit <- modeldata::credit_data[1:400, ]
  x <- credit[-1]
  x$Job <- replace(as.character(x$Job), 1, "diver")
  model <- caret_partial_rules(black_box = "rpart", method = "mistakes")
  expect_true(anyNA(x))
  tuned <- expect_no_warning(train_folds(x, credit$Status, model, NULL))
  expect_false(anyNA(tuned$results))
  expect_identical(predict(tuned, x), predict(tuned$finalModel, x))
  expect_equal(predict(tuned, x, "prob"), predict(tuned$finalModel, x, "prob"))
  x$Job <- "pilot"
  expect_warning(predict(tuned, x), "pilot")
})

test_that("a column's importance is the coverage of the rules that test it", {
  withr::local_seed(3)
  loans <- loan_table(200L)
  train <- function(rules, ...) {
    model <- caret_partial_rules(black_box = "rpart", rules = rules, ...)
    train_folds(loans[1:3], loans$risk, model, data.frame(max_loss = 1))
  }
  rules <- rule_set(
    job == "clerk" & income > 0 ~ "bad", income > -1 & income <= 0 ~ "good"
  )
  tuned <- train(rules)
  coverage <- tidy(tuned$finalModel)$coverage
  expect_equal(
    caret::varImp(tuned, scale = FALSE)$importance,
    data.frame(
      Overall = c(sum(coverage), 0, coverage[[1]]),
      row.names = names(loans)[1:3]
    )
  )
  expect_identical(caret::predictors(tuned)[[3]], "age")
  rules <- c(rules, rule_set(TRUE ~ "good"))
  complete <- allow_lost_class(train(rules, defer_unfamiliar = FALSE))
  expect_setequal(caret::predictors(complete), c("income", "job"))
  wary <- allow_lost_class(train(rules))
  expect_setequal(caret::predictors(wary), c("income", "job", "age"))
})

test_that("grids have the length asked for, and sort simplest first", {
  withr::local_seed(4)
  model <- caret_partial_rules()
  grid_of <- function(...) model$grid(iris[1:4], iris$Species, ...)
  expect_identical(grid_of(len = 3)$max_loss, c(0.002, 0.01, 0.05))
  random <- grid_of(len = 40, search = "random")
  expect_true(all(random$max_loss >= 0.002 & random$max_loss <= 0.05))
  expect_setequal(random$max_conditions, 1:4)
  grid <- expand.grid(max_loss = c(0.01, 0.02), max_conditions = 2:1)
  expect_identical(rownames(model$sort(grid)), c("4", "2", "3", "1"))
})

test_that("a grid of one holds the defaults of partial_rules()", {
  skip_on_cran()
  withr::local_seed(5)
  x <- data.frame(a = stats::runif(120L))
  cases <- list(
    list(), list(method = "mistakes"), list(max_changed = 0.1),
    list(control = rule_control(search = "exact", synthetic_rows = 0))
  )
  for (classes in c(2L, 6L)) {
    y <- cut(x$a, classes)
    for (fixed in cases) {
      fixed$control <- fixed$control %||% rule_control(synthetic_rows = 0)
      grid <- do.call(caret_partial_rules, fixed)$grid(x, y, len = 1)
      fit <- suppressWarnings(
        rlang::inject(partial_rules(x, y, "rpart", !!!fixed))
      )
      used <- c(fit_learner(fit), max_loss = fit$limits$loss)
      expect_identical(as.list(grid), used[names(grid)])
    }
  }
})

test_that("settings that resampling would misread are refused", {
  expect_error(caret_partial_rules(max_loss = 0.1), "tuneGrid")
  expect_error(caret_partial_rules(tuning = list()), "tuneGrid")
  expect_error(caret_partial_rules(blackbox = "rpart"), "must be empty")
  expect_error(caret_partial_rules("rpart"), "must be empty")
  expect_error(caret_partial_rules(coverage = 1, coverage = 1), "twice")
  expect_error(caret_partial_rules(method = "best"), "regret")
  expect_error(caret_partial_rules(split = rep("train", 9)), "shares")
  expect_error(caret_partial_rules(learn_at = -1), "learn_at")
  model <- caret_partial_rules()
  expect_error(
    train_folds(iris[1:4], iris$Species, model, NULL, probs = FALSE),
    "classProbs"
  )
})

test_that("a threshold and a column of groups reach every resample", {
  skip_on_cran()
  loans <- withr::with_seed(1, cbind(draw_loans(400), who = rep(1:100, 4)))
  fixed <- list(
    black_box = loan_oracle(), threshold = c(bad = 0.2), groups = "who",
    control = quick_control()
  )
  grid <- data.frame(max_loss = 0.005, max_conditions = 2)
  tuned <- train_folds(
    loans[-5], loans$status, do.call(caret_partial_rules, fixed), grid
  )
  own <- default_chance(loans)[tuned$pred$rowIndex] > 0.2
  expect_gt(mean((tuned$pred$pred == "bad") == own), 0.9)
  expect_false("who" %in% caret::predictors(tuned))
  expect_error(caret_partial_rules(groups = loans$who), "must name a column")
})
