test_that("simplifying never changes which rows meet a rule", {
  withr::local_seed(1)
  x <- random_mixed_table(600L)
  columns <- describe_columns(x)
  rules <- replicate(600L, simplify = FALSE, {
    names <- sample(sample(names(x), 2L), sample(2:4, 1L), TRUE, c(0.8, 0.2))
    lapply(names, random_condition, x = x)
  })
  simple <- lapply(rules, simplify_conditions, columns)
  possible <- !vapply(simple, is.null, NA)
  met <- slow_match_all(rules, x)
  expect_identical(slow_match_all(simple[possible], x), met[, possible])
  expect_false(any(met[, !possible]))
  expect_gt(sum(!possible), 50L)
  expect_gt(sum(lengths(simple[possible]) < lengths(rules[possible])), 50L)
  expect_identical(
    lapply(simple[possible], simplify_conditions, columns), simple[possible]
  )
})

test_that("implied conditions are dropped", {
  rules <- rule_set(
    a <= 9 & b > 0 & a > 1 & a >= 1 & a < 9 & !is.na(a) ~ 1,
    a > 1 & a != 0 & a != 4 ~ 1,
    a %in% 1:4 & a > 1 & a != 3 ~ 1,
    a >= 2 & a <= 2 ~ 1,
    f != "x" & f != "y" ~ 1,
    is.na(f) & is.na(f) ~ 1
  )
  expect_identical(format(rules), c(
    "1 < a < 9 & b > 0", "a > 1 & a != 4", "a in {2, 4}", "2 <= a <= 2",
    "f not in {\"x\", \"y\"}", "f is missing"
  ))
})

test_that("bounds on labels are simplified only once their order is known", {
  rule <- size > "S" & size > "M" & size %in% c("M", "L") ~ 1
  x <- data.frame(size = ordered(c("S", "M", "L"), c("S", "M", "L")))
  expect_identical(tidy(rule_set(rule))$conditions, 3L)
  expect_identical(format(rule_set(rule, data = x)), "size == \"L\"")
  expect_identical(match_rules(rule_set(rule), x), c(NA, NA, 1L))
})

test_that("a rule that no row can meet is refused", {
  impossible <- c(
    a > 2 & a <= 2 ~ 1, a == 1 & a == 2 ~ 1, is.na(a) & a != 1 ~ 1,
    a & !a ~ 1, a != TRUE & a != FALSE ~ 1
  )
  for (rule in impossible) {
    expect_error(rule_set(TRUE ~ 1, rule), "No row can meet rule 2")
  }
})
