test_that("ordinary tables pass in silence", {
  for (x in list(iris, mtcars, airquality, esoph, ToothGrowth)) {
    expect_named(expect_silent(screen_columns(as_table(x))), names(x))
  }
})

test_that("ids and empty columns are left out with a message", {
  x <- data.frame(
    PassengerId = 1:80, name = paste("Person", 1:80), notes = NA,
    paid = 1:80, branch_id = 1:4, town = paste("Town", 1:16)
  )
  expect_snapshot(columns <- screen_columns(x))
  expect_named(columns, c("paid", "branch_id", "town"))
  expect_error(suppressMessages(screen_columns(x[1:3])), "no column to learn")
})

test_that("a semicolon file runs if read rightly, and is explained if not", {
  file <- c("\"age\";\"job\"", rep(c("30;\"cook\"", "41;\"clerk\""), 5L))
  expect_named(screen_columns(utils::read.csv2(text = file)), c("age", "job"))
  expect_error(screen_columns(utils::read.csv(text = file)), "read.csv2")
})

test_that("a table with nothing to learn from is refused", {
  expect_error(screen_columns(iris[0L, ]), "no rows")
  expect_error(screen_columns(iris[0L]), "no columns")
})

# What is said of a column of `values`, or "" if it is kept.
fault_of <- function(values, name = "v") {
  local_reproducible_output(width = 300)
  x <- stats::setNames(data.frame(rep_len(values, 300L), 1), c(name, "size"))
  said <- paste(capture_messages(columns <- screen_columns(x)), collapse = "")
  expect_identical(name %in% names(columns), said == "")
  said
}

test_that("numbers as text are left out, naming the value at fault", {
  odd <- c(
    "1,5", "83.7%", "$67,349 ", "\u20ac 12", "12 \u20ac", "(1,200)", "1 200",
    "1'200", "\u22125", "1.234,5", "?", " ", "N/A", "NULL", "-", "."
  )
  for (value in odd) {
    for (as in c(identity, factor)) {
      said <- fault_of(as(c("12", "7.5", "300", value)))
      expect_match(said, "numbers as text")
      expect_match(said, paste0("\"", value, "\""), fixed = TRUE)
    }
  }
  expect_match(fault_of(c(1:20, "unknown")), "\"unknown\".*na.strings")
  expect_match(fault_of(c("1", "2", "3")), "as.numeric.*factor")
})

test_that("ids of many spellings are left out", {
  skip_on_cran()
  named <- c(
    "id", "ID", "customer_id", "CustomerID", "custid", "loan.no", "MRN",
    "AccountNumber", "policy_num", "id_client", "patient"
  )
  for (name in named) {
    expect_match(fault_of(c(NA, 7000 + 299:1 * 13), name), "an id")
  }
  expect_match(fault_of(1:50, "patient_id"), "an id.*groups")
  expect_match(fault_of(sprintf("C-%03d", 1:100)), "an id.*\"C-001\"")
  for (name in c("X", "X.1", "...1", "V1", "Unnamed: 0", "Unnamed..0")) {
    for (numbers in list(1:300, 0:299, 400:101, 7 * 1:300)) {
      expect_match(fault_of(numbers, name), "row number")
    }
  }
})

test_that("honest columns that look like those are kept", {
  honest <- list(
    doors = c("2", "3", "4", "5more"), term = c("36 months", "60 months"),
    zip = c("02134", "10001", "94110"), age = c("18-24", "25-34", "65+"),
    flag = c("0", "1"), stars = factor(1:5), size = c("<5", "5", ">5"),
    city = c("\u6771\u4eac", "\u5927\u962a", "1", "2"),
    X = 1:300 / 2, X = -150:149, V1 = 1:75, number_of_loans = 1:300,
    paid = 1:300, branch_id = 1:4, valid = 1:300, customer_age = 18:90
  )
  for (j in seq_along(honest)) {
    expect_identical(fault_of(honest[[j]], names(honest)[[j]]), "")
  }
})

test_that("many dates as text are named as dates, with the way to convert", {
  withr::local_locale(c(LC_TIME = "C"))
  times <- as.POSIXct("2021-01-01", "UTC") + 86400 * 1:60
  for (form in c("%F", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y", "%b %d, %Y")) {
    expect_match(fault_of(c("", format(times, form))), "dates as text.*as.Date")
  }
  expect_match(fault_of(format(times, "%FT%TZ")), "dates.*as.POSIXct")
  expect_match(fault_of(sprintf("555-12-%04d", 1:300)), "an id")
  expect_identical(fault_of(format(times[1:4])), "")
})
