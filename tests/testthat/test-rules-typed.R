test_that("a typed rule is met where R finds its expression true", {
  withr::local_seed(1)
  x <- random_mixed_table(200L)
  limit <- 7
  formulas <- c(
    amount <= limit & (count > 3) ~ 1, !(amount < 0.3) ~ 1, !!flag ~ 1,
    !flag & dummy == 1 ~ 1, job != "" & !is.na(town) ~ 1, is.na(amount) ~ 1,
    town %in% LETTERS ~ 1, grade >= "mid" & grade < "top" ~ 1,
    day > as.Date("2020-02-29") ~ 1, time <= as.POSIXct("2021-03-01", "UTC") ~ 1
  )
  expected <- vapply(formulas, function(formula) {
    eval(formula[[2L]], x, environment(formula)) %in% TRUE
  }, logical(200L))
  for (data in list(NULL, x)) {
    rules <- rule_set(!!!formulas, data = data)
    expect_identical(match_rules(rules, x, "all"), expected)
  }
})

test_that("classes keep their labels, in order of appearance", {
  rules <- rule_set(a > 1 ~ "z", a > 2 ~ 1e5, a > 3 ~ TRUE, a > 4 ~ factor("z"))
  labels <- c("z", "100000", "TRUE")
  expect_identical(rules$class, factor(labels[c(1:3, 1L)], labels))
})

test_that("a rule set holds nothing of the place where it was typed", {
  typed <- function(baggage) rule_set(a > 1 ~ "x")
  expect_identical(serialize(typed(1), NULL), serialize(typed(iris), NULL))
})

test_that("what is no rule is refused, with the way to write it", {
  expect_snapshot(error = TRUE, {
    rule_set(a > 1 ~ "x", orderd = FALSE)
    rule_set(a > 1 | b > 1 ~ "x")
    rule_set(log(a) > 1 ~ "x")
    rule_set(a %in% c(1, NA) ~ "x")
    rule_set(a == 1:2 ~ "x")
    rule_set(a > TRUE ~ "x")
    rule_set(a > 1 ~ c("x", "y"))
    rule_set(a > 1 ~ "x", a == "b" ~ "x")
  })
  expect_error(rule_set(job == cook ~ "x"), "`cook` in a rule is not a value")
})

test_that("rules are checked against the data that comes with them", {
  expect_error(rule_set(age > 1 ~ 1, data = iris), "no column \"age\"")
  expect_error(rule_set(Species > 1 ~ 1, data = iris), "\"Species\" is used")
  expect_error(rule_set(Species > "setosa" ~ 1, data = iris), "order")
  expect_error(rule_set(agegp > "old" ~ 1, data = esoph), "no level \"old\"")
  expect_warning(rule_set(Species == "rose" ~ 1, data = iris), "\"rose\"")
})

test_that("an ordered value lends its order to a column of text", {
  small <- ordered("S", c("S", "M", "L"))
  x <- data.frame(size = c("L", "S"))
  rules <- rule_set(size > small ~ 1, data = x)
  expect_identical(match_rules(rules, x), c(1L, NA))
  expect_error(rule_set(size > small & size < "XL" ~ 1), "no level \"XL\"")
})
