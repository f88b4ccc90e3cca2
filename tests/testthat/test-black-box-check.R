withr::local_seed(1)
x <- data.frame(a = rnorm(400), job = sample(c("cook", "vet"), 400, TRUE))
y <- factor(x$a + rnorm(400, sd = 0.5) > 0)

fit_with <- function(model, table = x, outcome = y) {
  partial_rules(table, outcome, model, method = "mistakes", max_rules = 1)
}

test_that("a black box that depends on its batch stops a fit", {
  whole <- x$a
  models <- list(
    function(x) x$a > median(x$a), function(x) plogis(scale(x$a)[, 1L]),
    function(x) plogis(x$a + c(0, utils::head(x$a, -1L))),
    function(x) plogis(x$a + data.matrix(x)[, "job"] - 1.5),
    function(x) plogis(x$a / max(abs(x$a))), function(x) plogis(whole),
    function(x) factor(x$a > 0, labels = levels(y))
  )
  for (model in models) {
    expect_error(fit_with(black_box(model)), "own\\s+row\\s+alone")
  }
  expect_error(fit_with(\(x, y) black_box(models[[1L]])), "another\\s+batch")
  expect_error(learn_rules(x, black_box(models[[1L]])), "another\\s+batch")
})

test_that("so do text's codes, even if only the last one matters", {
  x$job <- rep_len(c("cook", "nurse", "vet", "zoologist"), 400L)
  x$job[c(200L, 400L)] <- "cook"
  coded <- function(x) plogis(x$a + (as.integer(factor(x$job)) == 4L) / 10)
  expect_error(fit_with(black_box(coded), x), "another\\s+batch")
})

test_that("so does a term, unless it remembers its training rows", {
  wrap <- function(formula) glm(formula, binomial, cbind(x, y))
  for (formula in c(y ~ I(a - mean(a)), y ~ rank(a), y ~ I(a > median(a)))) {
    expect_error(fit_with(wrap(formula)), "another\\s+batch")
  }
  expect_no_error(fit_with(wrap(y ~ scale(a) + cut(a, c(-9, 1, 9)):job)))
})

test_that("so does a recipe's step that ranks the rows", {
  skip_if_not_installed("workflows")
  skip_if_not_installed("recipes")
  data <- cbind(x, y)
  recipe <- recipes::step_mutate_at(
    recipes::recipe(y ~ a, data), "a", fn = function(a) rank(a) / length(a)
  )
  flow <- workflows::workflow(recipe, parsnip::logistic_reg())
  expect_error(fit_with(parsnip::fit(flow, data)), "another\\s+batch")
})

test_that("random models pass, and the check uses none of R's stream", {
  noisy <- function(x) x$a + runif(nrow(x), -1, 1)
  before <- .Random.seed
  for (model in c(\(x) noisy(x) > 0, \(x) plogis(noisy(x)))) {
    expect_no_error(check_black_box(black_box(model), x, y))
  }
  expect_identical(.Random.seed, before)
})

test_that("two swapped classes stop a fit", {
  for (model in c(\(x) plogis(-x$a), \(x) x$a < 0)) {
    expect_error(fit_with(black_box(model)), "classes\\s+swapped")
  }
  scored <- cbind(x, p = plogis(x$a))
  expect_error(fit_with(score_column("p", FALSE), scored), "score_column")
})

test_that("only the right order of three classes passes, however rare some", {
  withr::local_seed(2)
  x <- data.frame(a = rnorm(3000), b = rnorm(3000))
  orders <- list(c(1, 3, 2), c(2, 1, 3), c(2, 3, 1), c(3, 1, 2), 3:1)
  for (shift in list(c(0, 0), c(-1.5, -4))) {
    chances <- function(x) {
      prop.table(exp(cbind(0, x$a + shift[[1L]], x$b + shift[[2L]])), 1L)
    }
    y <- factor(apply(chances(x), 1L, \(p) sample(3L, 1L, prob = p)))
    check <- function(order) {
      check_black_box(black_box(\(x) chances(x)[, order, drop = FALSE]), x, y)
    }
    expect_no_error(check(1:3))
    for (order in orders) {
      expect_error(check(order), "classes\\s+swapped")
    }
  }
})

test_that("honest models pass: balanced, too sure, or of no use", {
  skip_on_cran()
  withr::local_seed(3)
  models <- c(\(x) plogis(x$a + 1), \(x) plogis(20 * x$a), \(x) 0 * x$a + 0.9)
  for (trial in 1:20) {
    rare <- factor(runif(400) < plogis(x$a - 3))
    for (model in models) {
      expect_no_error(check_black_box(black_box(model), x, rare))
    }
  }
})

boost <- function(x, y, ...) {
  xgboost::xgb.train(
    list(objective = "binary:logistic", nthread = 1, max_depth = 3),
    xgboost::xgb.DMatrix(x, label = y, nthread = 1, ...), 10
  )
}

test_that("a booster's zeros are read as in training, or it is refused", {
  skip_if_not_installed("xgboost")
  skip_if_not_installed("Matrix")
  withr::local_seed(8)
  x <- cbind(claims = rpois(1000, 0.7), flag = rbinom(1000, 1, 0.5))
  y <- rowSums(x) + rnorm(1000, sd = 0.4) > 1.3
  sparse <- as_sparse(x)
  model <- boost(sparse, y)
  expect_error(predict(black_box(model), x), "missing\\s+=\\s+0")
  expect_error(learn_rules(x, black_box(model)), "missing\\s+=\\s+0")
  expect_error(fit_with(model, x, y), "missing\\s+=\\s+0")
  told <- list(black_box(model, data = sparse), black_box(model, missing = 0))
  for (bb in told) {
    expect_equal(predict(bb, x, "prob")[[2L]], predict(model, sparse))
    expect_no_error(fit_with(bb, x, y))
  }
  dense <- boost(x, y)
  expect_no_error(fit_with(dense, x, y))
  told <- list(black_box(dense, data = x), black_box(dense, missing = NA))
  for (bb in told) {
    expect_equal(predict(bb, x, "prob")[[2L]], predict(dense, x))
  }
  expect_error(black_box(dense, missing = "0"), "`missing`.*one number")
  expect_error(black_box(function(x) 1, missing = 0), "`missing`.*booster")
})

test_that("a booster's code for missing is found from the outcomes", {
  skip_if_not_installed("xgboost")
  coded <- cbind(a = replace(x$a, x$a > 0.5, -999))
  model <- boost(coded, y == "TRUE", missing = -999)
  expect_error(fit_with(model, coded), "missing\\s+=\\s+-999")
  expect_no_error(fit_with(black_box(model, missing = -999), coded))
  expect_no_error(fit_with(boost(coded, y == "TRUE"), coded))
})

test_that("a booster's codes from 1 are found from the outcomes", {
  skip_if_not_installed("xgboost", "3.0.0")
  withr::local_seed(4)
  x <- data.frame(job = factor(sample(letters[1:6], 600, TRUE)))
  y <- runif(600) < ifelse(x$job %in% c("a", "b", "e"), 0.9, 0.1)
  wrap <- function(codes) {
    black_box(boost(codes, y, feature_types = "c"), data = x)
  }
  expect_error(fit_with(wrap(data.matrix(x)), x, y), "numbered\\s+from\\s+1")
  expect_no_error(fit_with(wrap(data.matrix(x) - 1), x, y))
})
