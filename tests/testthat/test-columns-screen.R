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

test_that("a saved file's row numbers get a message, under any reader's name", {
  for (name in c("X", "X.1", "...1", "V1", "Unnamed: 0", "Unnamed..0")) {
    for (numbers in list(1:150, 0:149, 400:251)) {
      x <- stats::setNames(cbind(numbers, iris[1]), c(name, "length"))
      expect_message(columns <- screen_columns(x), "may hold row numbers")
      expect_named(columns, names(x))
    }
  }
  x <- cbind(X = 1:150, iris[1])
  for (values in list(1:150 / 2, rep(1:75, 2), -75:74, c(NA, 2:150))) {
    x$X <- values
    expect_named(expect_silent(screen_columns(x)), names(x))
  }
})

test_that("many dates as text are named as dates, with the way to convert", {
  local_reproducible_output(width = 300)
  withr::local_locale(c(LC_TIME = "C"))
  times <- as.POSIXct("2021-01-01", "UTC") + 86400 * 1:60
  said <- function(text) {
    capture_messages(screen_columns(data.frame(when = text, size = 1)))
  }
  for (form in c("%F", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y", "%b %d, %Y")) {
    messages <- said(c("", format(times, form)))
    expect_match(messages[[1]], "\"when\" looks like dates.*as.Date")
    expect_match(messages[[2]], "id-like")
  }
  expect_match(said(rep(format(times, "%FT%TZ"), 3)), "dates.*as.POSIXct")
  expect_match(said(sprintf("555-12-%04d", 1:60)), "^Left out as id-like")
  expect_length(said(format(times[1:4])), 0L)
})

test_that("a gap does not hide a column of ids", {
  x <- data.frame(id = c(NA, NA, 3:40), size = rep(1:4, 10))
  expect_message(columns <- screen_columns(x), "id-like")
  expect_named(columns, "size")
})
