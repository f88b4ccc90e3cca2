loans <- withr::with_seed(1, draw_loans(1500))

# `raw` are the probabilities before any recalibration.
raw_rows <- function(box, task) {
  rows <- score_rows(as_loan_rows(loans), box, task)
  replace(rows, "raw", list(rows$prob))
}

gross_under <- function(threshold) {
  box <- black_box(loan_oracle(), threshold = threshold)
  task <- loan_task(threshold)
  gross_decisions(raw_rows(box, task), task)
}

odds <- function(chance) chance / (1 - chance)
bad_odds <- odds(default_chance(loans))
is_gross <- function(decided) {
  decided == "good" & bad_odds > 3 | decided == "bad" & bad_odds < 1 / 3
}

test_that("an overrule is gross at three times the odds of the threshold", {
  for (cut in c(0.5, 0.1, 0.85)) {
    expect_identical(
      gross_under(if (cut != 0.5) c(bad = cut)),
      cbind(bad_odds < odds(cut) / 3, bad_odds > odds(cut) * 3)
    )
  }
})

test_that("a band is gross at three times the odds of its end, or two away", {
  # The cut-offs are so near that two bands away need not be three times.
  cuts <- c(0.3, 0.4)
  bands <- score_bands(a = 0, b = cuts[[1L]], c = cuts[[2L]], .class = "bad")
  own <- findInterval(default_chance(loans), cuts) + 1L
  ends <- odds(c(0, cuts, 1))
  expected <- vapply(1:3, function(band) {
    bad_odds < ends[[band]] / 3 | bad_odds > ends[[band + 1L]] * 3 |
      abs(band - own) > 1L
  }, logical(1500))
  expect_identical(gross_under(bands), expected)
})

test_that("of many classes, one under a third as likely as the first is gross", {
  withr::local_seed(1)
  prob <- prop.table(matrix(stats::rexp(800), 200), 1L)
  rows <- list(class = factor(max.col(prob, "first")), prob = prob, raw = prob)
  task <- new_task(paste(1:4))
  expect_identical(gross_decisions(rows, task), prob < apply(prob, 1L, max) / 3)
  # Bare classes tell no odds.
  expect_false(any(gross_decisions(rows["class"], task)))
})

test_that("each prefix's gross overrules are summed by weight", {
  rows <- raw_rows(loan_oracle(), loan_task())
  rows$weights <- rep_len(1:3, 1500)
  rules <- loan_rules()
  expected <- vapply(0:4, function(cut) {
    decided <- slow_decisions(rules, cut, loans, "deferred")
    stats::weighted.mean(is_gross(decided), rows$weights)
  }, 0)
  expect_gt(expected[[5L]], 0)
  expect_equal(expected_use(rows, loan_task())(rules, "loss")$gross, expected)
})

test_that("the charge for gross overrules makes the search avoid them", {
  rows <- raw_rows(loan_oracle(), loan_task())
  gross_rows <- function(charge) {
    problem <- learner_problem(
      rows, learn_settings(c("bad", "good"), control = quick_control()),
      goal = replace(tuned$fit_worth, "gross", charge)
    )
    lists <- improve_lists(problem, 1 / 2^(1:3), work = tuned$first_work)
    sum(vapply(lists, function(list) {
      rules <- candidate_rules(list, problem)
      sum(is_gross(slow_decisions(rules, length(rules), loans, "deferred")))
    }, 0))
  }
  expect_lt(gross_rows(tuned$fit_worth[["gross"]]), gross_rows(0) / 2)
})
