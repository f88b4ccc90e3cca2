loans <- withr::with_seed(1, draw_loans(2000))
fresh <- withr::with_seed(2, draw_loans(10000))

test_that("unexplained shares are those of a count, prefix by prefix", {
  rows <- score_rows(as_loan_rows(loans), loan_oracle(), loan_task())
  rows$weights <- rep_len(1:3, 2000)
  rules <- loan_rules()
  expected <- t(vapply(0:4, function(cut) {
    decided <- slow_decisions(rules, cut, loans, paste(rows$class))
    deferred <- slow_decisions(rules, cut, loans, "") == ""
    c(rowsum(rows$weights * deferred, decided) / rowsum(rows$weights, decided))
  }, double(2L)))
  tally <- count_rows(rows, rules, loan_task())
  expect_equal(unexplained_shares(tally, rules), expected, ignore_attr = TRUE)
})

test_that("rules make the share of a decision that is asked, at little cost", {
  figures <- vapply(c(0.5, 0.95), function(share) {
    fit <- quick_fit(loans, min_explained = c(bad = share))
    expect_length(fit$limits, 0L)
    decided <- predict(fit, fresh)
    ruled <- !is.na(predict(fit, fresh, "rule"))
    explained <- mean(ruled[decided == "bad"])
    expect_gt(explained, share - 0.03)
    true_loss(decided, fresh)
  }, 0)
  expect_lt(figures[[1L]], figures[[2L]])
  expect_lt(figures[[2L]], 0.03)
})

test_that("a budget that is named binds, and the goal's miss is printed", {
  fit <- suppressMessages(quick_fit(
    loans, min_explained = c(bad = 0.99), max_changed = 0.01, max_rules = 3
  ))
  changed <- predict(fit, fresh) != predict(loan_oracle(), fresh)
  expect_lt(mean(changed), 0.015)
  expect_match(printed_text(fit), "which misses `min_explained` = 0.99")
})

test_that("a bad min_explained is named", {
  fit <- function(...) quick_fit(loans, ...)
  for (bad in list(0.9, c(Bad = 0.9), c(bad = 0), c(bad = 1.1), c(bad = NA))) {
    expect_error(fit(min_explained = bad), "`min_explained`")
  }
  goal <- function(...) fit(min_explained = c(bad = 0.9), ...)
  expect_error(goal(only_class = "good"), "`min_explained`")
  expect_error(goal(method = "mistakes"), "`min_explained` needs")
  expect_error(goal(rules = loan_rules()), "`min_explained` cannot")
})
