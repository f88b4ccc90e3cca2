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

test_that("a saved file's row numbers are left out, under any reader's name", {
  for (name in c("X", "X.1", "...1", "V1", "Unnamed: 0", "Unnamed..0")) {
    for (first in 0:1) {
      x <- stats::setNames(cbind(first + 0:149, iris[1]), c(name, "length"))
      expect_message(columns <- screen_columns(x), "id-like.*row numbers")
      expect_named(columns, "length")
    }
  }
})

test_that("no learner uses row numbers, even where outcomes are missing", {
  saved <- utils::capture.output(utils::write.csv(iris[c(2, 5)]))
  data <- utils::read.csv(text = saved)
  y <- replace(data$Species, c(3, 70), NA)
  x <- data[1:2]
  used <- suppressMessages(list(
    learn_rules(x, y, "mistakes"), mine_rules(x, y, min_confidence = 0.5),
    fit_black_box(x, y, "nnet"),
    partial_rules(x, y, "nnet", method = "mistakes")$layout
  ))
  for (one in used) expect_named(one$columns, "Sepal.Width")
})

test_that("what may be row numbers is kept with a message", {
  x <- cbind(X = 1:150, iris[1])
  for (part in list(x[150:1, ], x[51:150, ], x[1])) {
    expect_message(columns <- screen_columns(part), "may hold row numbers")
    expect_named(columns, names(part))
  }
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
