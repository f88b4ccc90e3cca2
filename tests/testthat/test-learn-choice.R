loan_problem <- function(max_loss = 0.005, ..., box = loan_oracle()) {
  x <- withr::with_seed(1, draw_loans(1500))[1:4]
  sample <- new_sample(x, resolve_labels(box, x))
  settings <- fit_settings(c("bad", "good"), max_loss, NULL, ...)
  new_problem(sample, describe_columns(x), settings, goal = tuned$fit_worth)
}

test_that("a prefix is worth its coverage, less its loss and its length", {
  problem <- loan_problem(coverage = 0.8)
  problem[c("rule_charge", "bonus", "reason_values")] <- list(0.005, 1:0, 1:0)
  rules <- rule_set(debt > 1 ~ "bad", debt < 0 & age > 30 ~ "good")
  judged <- list(
    coverage = c(0, 0.5, 0.9), loss = c(0, 0.01, 0.03), explains = c(0.4, 0.3)
  )
  worth <- list_worth(judged, rules, problem)
  expect_equal(
    worth - worth[[1]],
    0.4 * c(0, 1, 1) +
      c(0, 0.5 - 0.02 - 0.005 * 1.125, 0.8 - 0.06 - 0.005 * 2.375)
  )
})

test_that("a rare decision is worth less behind rules that lengthen reasons", {
  problem <- loan_problem()
  rules <- rule_set(
    a > 1 ~ "good", b > 1 & c > 1 ~ "good", d > 1 ~ "good",
    e > 1 & f > 1 ~ "bad"
  )
  rules$class <- factor(rules$class, c("bad", "good"))
  expect_equal(reason_lengths(rules), c(1, 2, 1, 5))
  worth <- function(order) {
    judged <- list(coverage = 0:4 / 4, loss = double(5), explains = rep(0.2, 4))
    list_worth(judged, rules[order], problem)[[5]]
  }
  expect_gt(worth(4:1), worth(1:4))
})

test_that("a prefix must be within every budget, wherever it stands", {
  judged <- list(
    loss = c(0, 2, 1, 1, 3), recall_loss = cbind(9, c(0, 0, 0, 5, 0))
  )
  expect_identical(longest_within(judged, list(loss = 1)), 3L)
  expect_identical(
    longest_within(judged, list(loss = 1, recall_loss = c(Inf, 4))), 2L
  )
  expect_identical(
    longest_within(list(loss = c(0, 0.1 * 3)), list(loss = 0.3)), 1L
  )
})

test_that("the choice beats each first candidate, within the budgets", {
  worths <- vapply(c(0.001, 0.004, 0.02), function(limit) {
    problem <- loan_problem(limit)
    rows <- problem$searched
    estimator <- function(rules) {
      tally <- expected_tally(rows, first_rules(rules, rows$x))
      expected_use(tally, rules, problem$settings, names(problem$limits))
    }
    best_worth <- function(rules) {
      judged <- estimator(rules)
      within <- judged$loss <= limit &
        apply(judged$recall_loss, 1, max) <= 4 * limit
      max(list_worth(judged, rules, problem)[within])
    }
    rivals <- improve_lists(
      problem, tuned$first_prices, work = tuned$first_work
    )
    rivals <- vapply(lapply(rivals, candidate_rules, problem), best_worth, 0)
    chosen <- best_worth(choose_list(problem, estimator, rows))
    expect_gte(chosen, max(rivals) - 1e-12)
    chosen
  }, 0)
  expect_true(all(diff(worths) > 0))
})

test_that("a budget that is used up faster than the loss gains weight", {
  used <- list(loss = 0.9, recall_loss = c(1.9, 0), changed = 99)
  expect_equal(
    next_multipliers(list(recall_loss = c(1, 1), changed = 2), used),
    list(recall_loss = c(2, 1 / 4), changed = 8)
  )
})

test_that("a condition that only synthetic rows need is dropped", {
  skip_if_not_installed("nnet")
  for (seed in 1:3) {
    set.seed(seed)
    rules <- tidy(partial_rules(Species ~ ., iris, "nnet"))
    expect_lte(max(rules$conditions[rules$class == "setosa"]), 1)
  }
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
