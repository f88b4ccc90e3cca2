loans <- withr::with_seed(1, draw_loans(600))
chance <- default_chance(loans)
costs <- rbind(bad = c(bad = 0, good = 4), good = c(1, 0))

# Does the fit's black box flag each loan?
flags <- function(fit) predict(cut_rules(fit, rules = 0), loans) == "bad"

test_that("a threshold gives one fit, however it arrives", {
  told <- quick_fit(loans, threshold = c(bad = 0.2))
  expect_identical(flags(told), chance > 0.2)
  own <- black_box(
    function(x) predict(loan_oracle(), x, "prob"), threshold = c(bad = 0.2)
  )
  expect_identical(tidy(quick_fit(loans, own)), tidy(told))
  expect_identical(
    flags(quick_fit(loans, own, threshold = c(bad = 0.7))), chance > 0.7
  )
  silent <- black_box(function(x) {
    decided <- ifelse(default_chance(x) > 0.2, "bad", "good")
    data.frame(predict(loan_oracle(), x, "prob"), .pred_class = decided)
  })
  followed <- quick_fit(loans, silent)
  expect_identical(tidy(followed), tidy(told))
  expect_match(printed_text(followed), "bad above a probability of 0.2\\.")
})

test_that("a decision that is no threshold is followed too", {
  decide <- function(x) default_chance(x) > 0.5 | x$job == "pilot"
  odd <- black_box(function(x) {
    decided <- ifelse(decide(x), "bad", "good")
    data.frame(predict(loan_oracle(), x, "prob"), .pred_class = decided)
  })
  fit <- quick_fit(loans, odd)
  expect_match(printed_text(fit), "its own way")
  expect_gt(mean((predict(fit, loans) == "bad") == decide(loans)), 0.9)
  rules <- learn_rules(loans[1:4], odd, control = quick_control())
  flagged <- rules$class[match_rules(rules, loans)] %in% "bad"
  expect_gt(mean(flagged == decide(loans)), 0.9)
})

test_that("a black box is told the costs if it is fitted here", {
  fitted <- quick_fit(loans, function(x, y) loan_oracle(), costs = costs)
  expect_identical(flags(fitted), chance > 0.2)
  expect_no_match(printed_text(fitted), "ignore the costs")
  given <- allow_lost_class(quick_fit(loans, costs = costs))
  expect_identical(flags(given), chance > 0.5)
  expect_match(printed_text(given), "may ignore the costs")
})

test_that("a rule is judged by the threshold, not by the commoner class", {
  data <- loans
  data$status[] <- c("bad", "good", "good")
  judged <- function(rules) {
    tidy(allow_lost_class(quick_fit(
      data, rules = rules, threshold = c(bad = 0.1), max_loss = Inf,
      split = rep(c("validation", "calibration"), each = 300)
    )))
  }
  decline <- judged(rule_set(age > 0 ~ "bad"))
  expect_false(decline$contradicted)
  expect_equal(
    unlist(decline[c("rows", "event_rate", "event_lower", "event_upper")]),
    c(300, 1 / 3, 100 / 301, 101 / 301), ignore_attr = TRUE
  )
  expect_true(judged(rule_set(age > 0 ~ "good"))$contradicted)
})

test_that("Theorem 3 is claimed only for the paper's own problem", {
  why_not <- function(...) {
    guarantee_status(allow_lost_class(quick_fit(
      loans, method = "mistakes", support_of = "all", coverage = 0.5, ...
    )))$why_not
  }
  expect_identical(why_not(), character())
  expect_match(why_not(threshold = c(bad = 0.2)), "costs")
  expect_match(why_not(monotone = c(debt = "bad")), "monotone")
})

test_that("no rule is made of noise to avoid starting with else", {
  skip_on_cran()
  for (seed in 1:4) {
    data <- withr::with_seed(seed, draw_loans(600))
    data$status[] <- withr::with_seed(
      seed, sample(c("bad", "good"), 600, TRUE, c(0.05, 0.95))
    )
    noise <- loan_oracle(function(p) 0.05 + 0.04 * sin(1000 * p))
    expect_identical(format(as_rule_set(quick_fit(data, noise))), "TRUE")
    rules <- learn_rules(data[1:4], noise, control = quick_control())
    expect_identical(format(rules), "TRUE")
  }
})

test_that("two bands give the fit that their threshold does", {
  data <- withr::with_seed(1, draw_loans(1000))
  data$status <- factor(data$status, c("good", "bad"))
  bands <- score_bands(good = 0, bad = 0.3, .class = "bad")
  for (method in c("regret", "mistakes")) {
    fit <- function(threshold) {
      quick_fit(data, threshold = threshold, max_loss = 0.02, method = method)
    }
    banded <- fit(bands)
    plain <- fit(c(bad = 0.3))
    expect_gt(plain$cut, 0L)
    expect_identical(format(banded$rules), format(plain$rules))
    expect_identical(paste(predict(banded, data)), paste(predict(plain, data)))
    shared <- c("coverage", "loss", "judged_loss", "changed")
    expect_equal(tradeoff(banded)[shared], tradeoff(plain)[shared])
  }
})

test_that("two recalls make two zones, and rules may serve only one", {
  skip_on_cran()
  data <- withr::with_seed(1, draw_loans(3000))
  new <- withr::with_seed(2, draw_loans(10000))
  chance <- default_chance(new)
  recalls <- c(bad = 0.95, good = 0.9)
  for (only in list(NULL, "good", "bad")) {
    fit <- quick_fit(data, min_recall = recalls, only_class = only)
    decided <- predict(fit, new)
    expect_identical(levels(decided), c("good", "uncertain", "bad"))
    expect_setequal(paste(as_rule_set(fit)$class), only %||% c("good", "bad"))
    # A class is found unless it is ruled out. The labels are only a sample.
    found <- c(
      stats::weighted.mean(decided != "good", chance),
      stats::weighted.mean(decided != "bad", 1 - chance)
    )
    expect_gt(min(found - recalls), -0.015)
    expect_lt(mean(decided == "uncertain"), 0.5)
  }
})
