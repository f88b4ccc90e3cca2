# A lender learns the outcome only of the loans that it did not decline.
draw_accepted <- function(rows, seed) {
  data <- withr::with_seed(seed, draw_loans(rows))
  data$status[default_chance(data) > 0.5] <- NA
  data
}

fresh <- withr::with_seed(100, draw_loans(10000))

true_change <- function(fit) {
  mean(predict(fit, fresh) != predict(fit$black_box, fresh))
}

accepted_fit <- function(data, ...) {
  allow_lost_class(suppressMessages(quick_fit(data, ...)))
}

test_that("max_changed holds over the declined rows, which have no outcome", {
  skip_on_cran()
  figures <- vapply(1:5, function(seed) {
    fit <- accepted_fit(
      draw_accepted(1500, seed), max_changed = 0.03, max_loss = Inf, seed = seed
    )
    ruled <- !is.na(predict(fit, fresh, "rule"))
    c(true_change(fit), mean(ruled[default_chance(fresh) > 0.5]))
  }, double(2L))
  # Blind to the declined rows, a list would change most of them or meet none.
  expect_lte(mean(figures[1L, ]), 0.03)
  expect_gt(mean(figures[2L, ]), 0.5)
})

test_that("a certificate counts the changes to rows without an outcome", {
  data <- draw_accepted(2000, 1)
  # The second rule overrules the black box on declined rows alone.
  rules <- rule_set(debt <= -1 ~ "good", debt > 1 & income <= 0 ~ "good")
  fit <- accepted_fit(
    data, rules = rules, max_changed = 0.05, max_loss = Inf, confidence = 0.9,
    split = c(validation = 1)
  )
  own <- paste(predict(loan_oracle(), data))
  exact <- vapply(1:2, function(cut) {
    changed <- sum(slow_decisions(rules, cut, data, own) != own)
    stats::binom.test(changed, 2000, conf.level = 0.8)$conf.int[[2L]]
  }, 0)
  expect_equal(tradeoff(fit)$judged_changed[-1L], exact)
  expect_identical(fit$cut, 1L)
  learned <- accepted_fit(
    data, max_changed = 0.05, max_loss = Inf, confidence = 0.9
  )
  expect_match(printed_text(learned), "Certified.*changes at most 0.05")
  expect_gt(glance(learned)$coverage, 0.5)
  expect_lte(true_change(learned), 0.05)
})

test_that("the package's own black box learns from the known outcomes", {
  skip_on_cran()
  skip_if_not_installed("rpart")
  changed <- vapply(1:3, function(seed) {
    data <- withr::with_seed(seed, draw_loans(1000))
    data$status[data$debt > 0.8] <- NA
    fit <- accepted_fit(
      data, "rpart", max_changed = 0.03, seed = seed, control = rule_control()
    )
    expect_equal(sum(vapply(fit$evidence, \(one) sum(one$rows), 0)), 1000)
    expect_gt(glance(fit)$coverage, 0.5)
    expect_output(print(summary(fit)), "share of decisions changed")
    true_change(fit)
  }, 0)
  expect_lte(mean(changed), 0.03)
})

test_that("coverage and changes count all rows, and accuracy the known ones", {
  data <- draw_accepted(1000, 1)
  role <- roles_in_turn(1000)
  fit <- accepted_fit(
    data, rules = loan_rules(), split = role, max_changed = 1, max_loss = Inf
  )
  fit <- cut_rules(fit, rules = 3)
  held <- data[role == "calibration", ]
  own <- paste(predict(loan_oracle(), held))
  decided <- slow_decisions(loan_rules(), 3, held, own)
  ruled <- slow_decisions(loan_rules(), 3, held, "") != ""
  for (rows in list(NULL, held)) {
    figures <- suppressMessages(tradeoff(fit, rows))[4L, ]
    expect_equal(figures$coverage, mean(ruled))
    expect_equal(figures$changed, mean(decided != own))
    expect_equal(figures$accuracy, mean(decided == held$status, na.rm = TRUE))
    summary <- suppressMessages(summary(fit, rows))
    expect_equal(summary$changes, table(black_box = own, fit = decided))
    text <- printed_text(summary)
    expect_match(text, paste("leave out the", sum(is.na(held$status))))
    expect_no_match(text, "\\bNA\\b|NaN")
    known <- sum(!is.na(held$status))
    expect_match(text, paste0("Accuracy lost on the ", known, " of 200 "))
  }
})
