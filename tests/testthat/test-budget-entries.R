test_that("the usual loss is the documented default", {
  expect_identical(formals(partial_rules.default)$max_loss, usual_max_loss)
  expect_identical(formals(partial_tree.default)$max_loss, usual_max_loss)
})

test_that("a new budget is one entry, and nothing else", {
  # The share of rows that the black box accepts and a rule refuses.
  local_mocked_bindings(budgets = c(budgets, list(refused = new_budget(
    "max_refused", "refused", labelled = FALSE,
    check = \(limit, outcomes, arg) check_number(limit, 0, 1, arg = arg),
    use = \(tally, decided, task) 0 + (tally$black_box == 2L & decided == 1L),
    overruling = \(rows, task) 0 + (rows$class == "good"), multiplier = 1,
    words = function(task) {
      list(
        what = "share newly refused", claim = "newly refuses at most %s",
        axis = c(refused = "Newly refused")
      )
    }
  ))))
  loans <- withr::with_seed(1, draw_loans(1500))
  fresh <- withr::with_seed(2, draw_loans(5000))
  refused <- function(cut, rules, x) {
    own <- paste(predict(loan_oracle(), x))
    mean(own == "good" & slow_decisions(rules, cut, x, own) == "bad")
  }
  fit <- function(...) suppressMessages(quick_fit(loans, max_loss = Inf, ...))
  expect_error(fit(max_refused = 2), "`max_refused` must")

  learned <- fit(max_refused = 0.01, control = rule_control())
  use <- vapply(0:length(learned$rules), refused, 0, learned$rules, fresh)
  expect_equal(tradeoff(learned, fresh)$refused, use)
  expect_lte(use[[learned$cut + 1L]], 0.01)
  expect_gt(glance(learned)$coverage, 0.6)
  expect_match(printed_text(learned), "newly refused.*`max_refused` = 0.01")
  summary <- summary(learned, fresh)
  expect_equal(summary$budgets$measured, use[[learned$cut + 1L]])
  expect_match(printed_text(summary), "share newly refused 0.01")

  certified <- fit(
    max_refused = 0.02, rules = loan_rules(), confidence = 0.9,
    split = c(validation = 1)
  )
  counts <- 1500 * vapply(1:4, refused, 0, loan_rules(), loans)
  exact <- stats::qbeta(0.9, counts + 1, 1500 - counts)
  expect_equal(tradeoff(certified)$judged_refused[-1L], exact)
  expect_identical(certified$cut, sum(exact <= 0.02))
  expect_match(printed_text(certified), "Certified.*newly refuses at most 0.02")
})
