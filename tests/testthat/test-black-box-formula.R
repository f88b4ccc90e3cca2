withr::local_seed(7)
loans <- loan_table()

test_that("a name in the workspace never stands in for a column", {
  income <- loans$income
  age <- loans$age
  bb <- black_box(glm(risk ~ log(age), binomial, loans))
  expect_error(predict(bb, loans["income"]), "no column \"age\"")
  ratio <- black_box(glm(risk ~ I(income / age), binomial, loans))
  expect_error(predict(ratio, loans["income"]), "income/age.*workspace")
  expect_error(
    partial_rules(risk ~ income, loans, ratio), "income/age.*workspace"
  )
  told <- black_box(ratio, data = loans)
  expect_setequal(told$needs, c("income", "age"))
  fixed <- glm(risk ~ income, binomial, loans, offset = age / 50)
  expect_error(predict(black_box(fixed), loans["income"]), "no column \"age\"")
})

test_that("a term that depends on the other rows is reported", {
  wrap <- function(formula) black_box(glm(formula, binomial, loans))
  for (formula in c(risk ~ I(age - mean(age)), risk ~ rank(income))) {
    expect_warning(predict(wrap(formula), loans), "depends on the other rows")
  }
  expect_warning(
    learn_rules(loans[1:2], wrap(risk ~ I(age > median(age))), "mistakes"),
    "median\\(age\\)"
  )
  steady <- wrap(risk ~ scale(age) + poly(income, 2) + cut(age, c(0, 40, 99)))
  expect_no_warning(predict(steady, loans))
})

test_that("a glm without its rows does not take classes from other rows", {
  rows <- loans
  model <- glm(risk ~ income, binomial, rows, model = FALSE)
  rows$risk <- factor(rows$risk, c("bad", "good"))
  expect_identical(black_box(model)$classes, c("good", "bad"))
  model$data <- NULL
  expect_null(black_box(model)$classes)
})

test_that("fields and function arguments in a term are not columns", {
  policy <- list(limit = 40)
  model <- glm(
    risk ~ I(age > policy$limit) + sapply(income, function(one) max(one, 0)),
    binomial, loans
  )
  expect_equal(
    predict(black_box(model), loans, "prob")$bad, unname(fitted(model))
  )
})

test_that("a recipe's step that depends on the other rows is reported", {
  skip_if_not_installed("workflows")
  skip_if_not_installed("recipes")
  recipe <- recipes::step_mutate(
    recipes::recipe(risk ~ age, loans), age = age - mean(age), old = age > 9
  )
  flow <- workflows::workflow(recipe, parsnip::logistic_reg())
  bb <- black_box(parsnip::fit(flow, loans))
  expect_warning(predict(bb, loans), "mean\\(age\\).*other rows")
})
