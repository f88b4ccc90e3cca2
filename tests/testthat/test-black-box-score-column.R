withr::local_seed(5)
loans <- data.frame(debt = stats::runif(900), late = stats::rpois(900, 0.5))
# The score knows more than the other columns, so a rule would want it.
loans$pd <- stats::plogis(5 * loans$debt + loans$late - 4 + stats::rnorm(900))
loans$status <- ifelse(stats::runif(900) < loans$pd, "bad", "good")
inputs <- loans[1:3]
scores <- score_column("pd", "bad", 0.3)
tested <- function(rules) unique(rules$conditions$column[rules$members])

test_that("a score column decides its class above the threshold", {
  x <- data.frame(pd = c(0, 0.3, 0.3 + 1e-15, 1))
  expect_identical(
    as.character(predict(scores, x)), rep(c("not bad", "bad"), each = 2L)
  )
  expect_equal(predict(scores, x, "prob")$bad, x$pd)
  expect_identical(predict(score_column("pd", 1), x), factor(c(0, 0, 0, 1)))
  expect_identical(predict(score_column("pd", FALSE), x), factor(x$pd <= 0.5))
  named <- score_column("pd", "bad", classes = c("bad", "good"))
  expect_identical(levels(predict(named, x[0L, , drop = FALSE])), named$classes)
  expect_output(print(scores), "column pd.*bad above a probability of 0.3")
  steps <- seq(0.01, 0.99, by = 0.01)
  at_threshold <- vapply(steps, function(p) {
    predict(score_column("pd", "bad", p), data.frame(pd = p)) == "bad"
  }, NA)
  expect_false(any(at_threshold))
})

test_that("a fit takes the outcome's classes and defers to the column", {
  fit <- partial_rules(
    status ~ debt + late, loans, scores, max_loss = Inf, coverage = 0.3,
    max_rules = 1
  )
  expect_identical(fit$black_box$classes, c("bad", "good"))
  deferred <- is.na(predict(fit, loans, "rule"))
  expect_true(any(deferred) && !all(deferred))
  class <- predict(fit, loans)
  expect_identical(class[deferred] == "bad", loans$pd[deferred] > 0.3)
  spoil <- function(rows, value) transform(loans, pd = replace(pd, rows, value))
  expect_identical(predict(fit, spoil(!deferred, NA)), class)
  expect_error(predict(fit, spoil(which.max(deferred), NA)), "\"pd\".*missing")
  expect_error(predict(fit, spoil(which.min(deferred), 7)), "\"pd\".*0 and 1")
  expect_error(predict(fit, loans[1:2]), "no column \"pd\"")
})

test_that("no producer puts the score in a rule", {
  skip_if_not_installed("rpart")
  fit <- function(by, ...) by(status ~ ., loans, scores, ...)$rules
  found <- list(
    fit(partial_rules, max_loss = 0.1, max_rules = 3), fit(partial_tree),
    fit(partial_rules, method = "mistakes"),
    learn_rules(inputs, scores, max_rules = 3),
    learn_rules(inputs, scores, "mistakes"), mine_rules(inputs, scores)
  )
  for (rules in found) {
    expect_true("debt" %in% tested(rules))
    expect_false("pd" %in% tested(rules))
  }
})

test_that("a model of the score lets a few rows give a wide list", {
  skip_if_not_installed("xgboost")
  skip_on_cran()
  draw <- function(rows) {
    x <- draw_loans(rows)
    cbind(x, pd = default_chance(x))
  }
  fresh <- withr::with_seed(1, draw(5000))
  coverage <- function() {
    mean(vapply(1:3, function(seed) {
      set.seed(seed)
      fit <- suppressMessages(partial_rules(status ~ ., draw(300), scores))
      mean(!is.na(predict(fit, fresh, "rule")))
    }, 0))
  }
  guided <- coverage()
  local_mocked_bindings(score_stand_in = function(...) NULL)
  expect_gt(guided, coverage() + 0.03)
})

test_that("what cannot work with a score column is refused", {
  on_score <- rule_set(pd > 0.5 ~ "bad")
  fit <- function(...) partial_rules(status ~ ., loans, ...)
  expect_error(fit(scores, rules = on_score), "`rules`.*\"pd\"")
  expect_error(fit(scores, rule_columns = "pd"), "`rule_columns`.*\"pd\"")
  expect_error(fit(function(x, y) scores), "score_column.*itself")
  expect_error(fit(score_column("pd", "Bad")), "\"pd\".*\"Bad\"")
  expect_error(mine_rules(inputs, scores, conditions = on_score), "\"pd\"")
  expect_error(learn_rules(inputs["pd"], scores), "other than")
  expect_error(anchor_rules(inputs, scores), "\"pd\".*no score")
  expect_error(predict(scores, data.frame(pd = "0.1")), "\"pd\".*numbers")
  expect_error(predict(scores, data.frame(pd = -0.1)), "\"pd\".*0 and 1")
  expect_error(score_column(1, "bad"), "`column`")
  expect_error(score_column("pd", c("a", "b")), "`class`")
  expect_error(score_column("pd", "bad", 8), "`threshold`")
  expect_error(score_column("pd", "bad", c(good = 0.1)), "`threshold`")
  expect_error(score_column("pd", "bad", classes = 1:3), "two classes")
})

test_that("a code that is declared missing is no score", {
  box <- score_column("pd", "bad")
  for (code in c(1, -99)) {
    x <- data.frame(pd = structure(c(0.3, code), na_values = code))
    expect_error(predict(box, x), "missing on 1 of the rows")
  }
})
