banded_loan_fit <- function(...) {
  bands <- score_bands(
    approve = -Inf, refer = 0.5, decline = 0.8, .class = "bad"
  )
  rules <- rule_set(debt > 2.5 & income <= 0 ~ "decline")
  typed_loan_fit(rules, threshold = bands, ...)
}

test_that("a middle band's reasons are what keeps it from the usual one", {
  x <- applicant(c(0.9, -0.6, 3), c(0.5, -1.7, -1))
  found <- principal_reasons(banded_loan_fit(), x, max_reasons = 1)
  expect_identical(as.character(found$class), c("refer", "refer", "decline"))
  expect_identical(found$column[1:2], c("debt", "income"))
})

test_that("advice reaches any band, from either side", {
  fit <- banded_loan_fit()
  x <- draw_loans(200)
  for (to in c("approve", "refer", "decline")) {
    found <- suppressMessages(recourse(fit, x, to))
    moved <- which(found$.changes > 0L)
    expect_gt(min(tapply(!is.na(found$.changes), predict(fit, x), mean)), 0.8)
    bands <- cut(default_chance(found), c(0, 0.5, 0.8, 1), fit$task$decisions)
    expect_setequal(as.character(bands[moved]), to)
  }
})

test_that("bands of a number get reasons and advice", {
  set.seed(1)
  x <- draw_loans(900)[1:4]
  points <- function(x) 700 - 50 * x$debt + 30 * x$income
  bands <- score_bands(decline = -Inf, refer = 620, approve = 660)
  fit <- partial_rules(
    x, black_box = black_box(points), threshold = bands,
    rules = rule_set(debt <= 0 & income > 0 ~ "approve")
  )
  new <- applicant(c(1.6, -0.5), c(0.6, -3))
  found <- principal_reasons(fit, new)
  expect_identical(as.character(found$class), c("refer", "refer"))
  expect_identical(found$column, c("debt", "income"))
  expect_true(all(points(recourse(fit, new, "approve")) > 660))
})

test_that("no reasons force a decision that a veto can stop", {
  rules <- rule_set(debt > 1 ~ "bad", debt <= -1 ~ "good")
  fit <- typed_loan_fit(rules, veto = c(bad = 0.6))
  found <- principal_reasons(fit, applicant(c(2, -2)))
  expect_identical(found$basis, c("rule", "rule"))
  expect_identical(found$complete, c(TRUE, FALSE))
})
