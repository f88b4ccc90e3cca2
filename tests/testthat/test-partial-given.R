loans <- withr::with_seed(1, cbind(draw_loans(200), id = 1:200))

test_that("rule_columns binds a ready list too", {
  fit <- function(...) {
    quick_fit(loans[1:5], rules = rule_set(debt > 1 ~ "bad"), max_loss = 1, ...)
  }
  expect_error(fit(rule_columns = "age"), "\"debt\", which `rule_columns`")
  expect_identical(tidy(fit(rule_columns = "debt")), tidy(fit()))
})

test_that("a rule on an id needs a fitted black box, and says so", {
  fit <- function(box) {
    rules <- rule_set(id <= 3 ~ "bad")
    suppressMessages(quick_fit(loans, box, rules = rules, max_loss = Inf))
  }
  expect_error(fit("nnet"), "\"id\", left out as empty or id-like")
  expect_identical(which(predict(fit(loan_oracle()), loans, "rule") == 1L), 1:3)
})
