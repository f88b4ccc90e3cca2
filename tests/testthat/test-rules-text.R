test_that("dates and times print as such, in the zone of the column", {
  withr::local_timezone("America/New_York")
  noon <- as.POSIXct("2020-07-01 12:00:00", tz = "Europe/Paris")
  rules <- rule_set(
    day > as.Date("2020-02-29") ~ 1, day > .Date(1.5) ~ 1, day < .Date(Inf) ~ 1,
    time > noon & time <= noon + 0.25 ~ 1, time < noon + Inf ~ 1,
    old > .POSIXct(-0.25, "UTC") ~ 1
  )
  expect_identical(format(rules), c(
    "day > 2020-02-29", "day > 1970-01-02 12:00:00 UTC", "day < Inf",
    "2020-07-01 12:00:00 CEST < time <= 2020-07-01 12:00:00.25 CEST",
    "time < Inf", "old > 1969-12-31 23:59:59.75 UTC"
  ))
})

test_that("a range joins only the bounds of one column in one rule", {
  rules <- rule_set(
    a > 1 ~ 1, a <= 2 ~ 1, a > 1 & b <= 2 ~ 1, a < 2 & a >= 1 ~ 1
  )
  expect_identical(
    format(rules), c("a > 1", "a <= 2", "a > 1 & b <= 2", "1 <= a < 2")
  )
})

test_that("awkward names and labels read back as the same rule", {
  names <- c("loan amount", "paid=TRUE", "if", "weights", "x1", "x10", "a`b")
  labels <- c(
    "car, used", "Z\u00fcrich", "owner's", "<b>", "'; DROP TABLE t; --",
    "{stop()}", "say \"no\"\n\\"
  )
  x <- new_table(stats::setNames(rep(list(labels), 7L), names))
  typed <- Map(function(...) list(new_condition(...)), names, "in", labels)
  rules <- build_rule_set(typed, factor(labels), describe_columns(x), TRUE)
  expect_identical(match_rules(rules, x), 1:7)
  met <- lapply(str2expression(format(rules)), eval, x)
  expect_identical(vapply(met, which, 0L), 1:7)
})
