test_that("a fit records its day, versions, call and rule columns", {
  skip_if_not_installed("rpart")
  petals <- c("Petal.Length", "Petal.Width")
  before <- Sys.Date()
  record <- cut_rules(
    partial_rules(Species ~ ., iris, "rpart", rule_columns = petals), rules = 1
  )$record
  expect_true(record$date >= before && record$date <= Sys.Date())
  expect_identical(
    record$call,
    "partial_rules(Species ~ ., iris, \"rpart\", rule_columns = petals)"
  )
  expect_identical(record$rule_columns, petals)
  expect_named(record$versions, c("R", "partialrules", "rpart"))
  expect_true(record$versions[["rpart"]] == utils::packageVersion("rpart"))
})

test_that("no data that was put into a call is recorded", {
  skip_if_not_installed("rpart")
  fit <- do.call(partial_tree, list(
    Species ~ ., iris, black_box = "rpart", weights = rep(1:2, 75)
  ))
  expect_identical(fit$record$call, paste(
    "partial_tree(Species ~ ., <data.frame>, black_box = \"rpart\",",
    "weights = <integer>)"
  ))
  expect_identical(argument_text(call("head", iris[1, ])), "<code>")
  expect_identical(argument_text(c(1.5, 2.5)), "<numeric>")
})
