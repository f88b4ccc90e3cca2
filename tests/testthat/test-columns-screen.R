test_that("ordinary tables pass in silence", {
  for (x in list(iris, mtcars, airquality, esoph, ToothGrowth)) {
    expect_named(expect_silent(screen_columns(as_table(x))), names(x))
  }
})

test_that("ids and empty columns are left out with a message", {
  x <- data.frame(
    PassengerId = 1:80, name = paste("Person", 1:80), notes = NA,
    paid = 1:80, branch_id = 1:4, town = paste("Town", 1:40)
  )
  expect_snapshot(columns <- screen_columns(x))
  expect_named(columns, c("paid", "branch_id", "town"))
  expect_error(suppressMessages(screen_columns(x[1:3])), "only empty or id")
})

test_that("a semicolon file runs if read rightly, and is explained if not", {
  file <- c("\"age\";\"job\"", "30;\"cook\"", "41;\"clerk\"")
  expect_named(screen_columns(utils::read.csv2(text = file)), c("age", "job"))
  expect_error(screen_columns(utils::read.csv(text = file)), "read.csv2")
})

test_that("numbers as text stay text, and the message names the cause", {
  x <- data.frame(
    comma = c("1,5", "2", "3,25"), unknown = c("1", "?", "2"),
    blank = factor(c("29.85", " ", "7")), plain = c("1", "2", "3"),
    on_purpose = factor(1:3)
  )
  expect_snapshot(columns <- screen_columns(x))
  expect_setequal(vapply(columns, `[[`, "", "type"), "category")
})

test_that("a table with nothing to learn from is refused", {
  expect_error(screen_columns(iris[0L, ]), "no rows")
  expect_error(screen_columns(iris[0L]), "no columns")
})
