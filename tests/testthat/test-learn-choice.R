loan_problem <- function(...) {
  x <- withr::with_seed(1, draw_loans(1500))[1:4]
  sample <- new_sample(x, resolve_labels(loan_oracle(), x))
  settings <- fit_settings(c("bad", "good"), 0.005, NULL, ...)
  new_problem(sample, describe_columns(x), settings)
}

test_that("a prefix is worth its coverage, less its loss and its length", {
  problem <- loan_problem(coverage = 0.8)
  rules <- rule_set(debt > 1 ~ "bad", debt < 0 & age > 30 ~ "good")
  judged <- list(coverage = c(0, 0.5, 0.9), loss = c(0, 0.01, 0.03))
  worth <- list_worth(judged, rules, problem, tuned$fit_worth)
  expect_equal(
    worth - worth[[1]],
    c(0, 0.5 - 0.02 - 0.005 * 1.125, 0.8 - 0.06 - 0.005 * 2.375)
  )
})

test_that("a prefix must be within every budget, wherever it stands", {
  judged <- list(a = c(0, 2, 1, 1, 3), b = c(0, 0, 0, 5, 0))
  expect_identical(longest_within(judged, list(a = 1)), 3L)
  expect_identical(longest_within(judged, list(a = 1, b = 4)), 2L)
  expect_identical(longest_within(list(a = c(0, 0.1 * 3)), list(a = 0.3)), 1L)
})

test_that("the choice beats each first candidate, within the budget", {
  problem <- loan_problem()
  estimator <- function(rules) {
    rows <- problem$searched
    tally <- expected_tally(rows, first_rules(rules, rows$x))
    budget_use(tally, rules, problem$settings)
  }
  best_worth <- function(rules, limit) {
    judged <- estimator(rules)
    worth <- list_worth(judged, rules, problem, tuned$fit_worth)
    max(worth[judged$loss <= limit])
  }
  candidates <- improve_lists(
    problem, tuned$first_prices, work = tuned$first_work
  )
  candidates <- lapply(candidates, engine_rule_set, problem)
  worths <- vapply(c(0.001, 0.004, 0.02), function(limit) {
    chosen <- choose_list(
      problem, estimator, list(loss = limit), tuned$fit_worth, problem$searched
    )
    rivals <- vapply(candidates, best_worth, 0, limit)
    expect_gte(best_worth(chosen, limit), max(rivals) - 1e-12)
    best_worth(chosen, limit)
  }, 0)
  expect_true(all(diff(worths) > 0))
})

test_that("the expected tally shares each row out by its probabilities", {
  sample <- loan_problem()$searched
  sample$weights <- rep_len(1:3, nrow(sample$x))
  rules <- rule_set(debt > 1 ~ "bad", income > 0 ~ "good")
  first <- factor(match_rules(rules, sample$x), exclude = NULL)
  tally <- expected_tally(sample, first_rules(rules, sample$x))
  expect_equal(
    c(xtabs(weight ~ rule + black_box + truth, tally)),
    c(xtabs(sample$prob * sample$weights ~ first + sample$class))
  )
})
