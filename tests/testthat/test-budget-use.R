loans <- withr::with_seed(1, draw_loans(1500))
role <- roles_in_turn(1500)
fresh <- withr::with_seed(2, draw_loans(10000))

# Each budget's use by plain counting, for each prefix of `rules`.
counted_use <- function(rules, x, w, threshold = 0.5) {
  own <- ifelse(default_chance(x) > threshold, "bad", "good")
  bad <- x$status == "bad"
  figures <- function(decided) {
    wrong <- decided != x$status
    c(
      cost = stats::weighted.mean(2 * wrong * abs(bad - threshold), w),
      bad = stats::weighted.mean(wrong[bad], w[bad]),
      good = stats::weighted.mean(wrong[!bad], w[!bad]),
      changed = stats::weighted.mean(decided != own, w)
    )
  }
  as.data.frame(t(vapply(0:length(rules), function(cut) {
    figures(slow_decisions(rules, cut, x, own)) - figures(own)
  }, double(4L))))
}

test_that("the trade-off and the summary count each budget", {
  held <- role == "calibration"
  x <- loans[held, ]
  for (weights in list(rep(1, 1500), rep_len(c(1, 2.5, 7), 1500))) {
    fit <- suppressMessages(quick_fit(
      loans, rules = loan_rules(), split = role, threshold = c(bad = 0.2),
      weights = weights, max_changed = 0.3, max_recall_loss = 0.3
    ))
    fit <- cut_rules(fit, rules = 3)
    use <- counted_use(loan_rules(), x, weights[held], 0.2)
    figures <- tradeoff(fit)
    expect_equal(figures$loss, use$cost)
    expect_equal(figures$changed, use$changed)
    expect_equal(figures$recall_loss, pmax(use$bad, use$good))
    summary <- summary(fit)
    expect_equal(summary$budgets$measured, unlist(use[4, ], use.names = FALSE))
    own <- ifelse(default_chance(x) > 0.2, "bad", "good")
    decided <- slow_decisions(loan_rules(), 3, x, own)
    expect_equal(summary$changes, table(black_box = own, fit = decided))
    ruled <- slow_decisions(loan_rules(), 3, x, "") != ""
    expect_equal(
      summary$explained$explained,
      c(rowsum(weights[held] * ruled, decided) / rowsum(weights[held], decided))
    )
  }
})

test_that("a counted list ends at the last prefix within all budgets", {
  fit <- function(...) {
    allow_lost_class(
      quick_fit(loans, method = "mistakes", split = role, max_rules = 40, ...)
    )
  }
  whole <- fit(max_loss = Inf)
  use <- counted_use(whole$rules, loans[role == "validation", ], rep(1, 300))
  cases <- list(
    max_changed = list(list(max_changed = 0.02), use$changed <= 0.02),
    max_recall_loss = list(
      list(max_recall_loss = c(good = 0.01)), use$good <= 0.01
    ),
    max_changed = list(
      list(max_changed = 0.01, max_recall_loss = 0.05),
      use$changed <= 0.01 & pmax(use$bad, use$good) <= 0.05
    )
  )
  expect_identical(whole$cut, length(whole$rules))
  for (i in seq_along(cases)) {
    limits <- cases[[i]][[1]]
    fitted <- rlang::inject(fit(max_loss = Inf, !!!limits))
    expect_identical(fitted$cut, max(which(cases[[i]][[2]])) - 1L)
    expect_identical(rlang::inject(cut_rules(whole, !!!limits))$cut, fitted$cut)
    expect_identical(
      grepl(paste0("to miss `", names(cases)[[i]]), cut_text(fitted)),
      fitted$cut < whole$cut
    )
  }
  expect_match(cut_text(fitted), "ends after.*`max_changed` = 0.01[.]$")
})

test_that("max_recall_loss is a default of learned regret lists alone", {
  limits <- function(fit) {
    budgets <- summary(fit)$budgets
    budgets$limit[budgets$budget == "max_recall_loss"]
  }
  fit <- function(...) suppressMessages(quick_fit(loans[1:300, ], ...))
  usual <- fit(max_loss = 0.01)
  expect_equal(limits(usual), c(0.04, 0.04))
  expect_equal(limits(cut_rules(usual, max_loss = 0.02)), c(0.08, 0.08))
  own <- fit(max_recall_loss = c(good = 0.03))
  expect_equal(limits(cut_rules(own, max_loss = 0.02)), 0.03)
  others <- list(
    fit(max_loss = Inf), fit(max_recall_loss = Inf), fit(method = "mistakes"),
    fit(rules = loan_rules())
  )
  expect_identical(lengths(lapply(others, limits)), rep(0L, 4L))
})

test_that("a learned list keeps and explains a rare decision", {
  skip_on_cran()
  chance <- default_chance(fresh)
  own <- chance > 0.85
  figures <- vapply(1:3, function(seed) {
    data <- withr::with_seed(seed, draw_loans(1500))
    # With few synthetic rows, the share explained swings from seed to seed.
    fit <- quick_fit(
      data, threshold = c(bad = 0.85), seed = seed, control = rule_control()
    )
    flagged <- predict(fit, fresh) == "bad"
    ruled <- !is.na(predict(fit, fresh, "rule"))
    c(
      lost = stats::weighted.mean(own - flagged, chance),
      explained = sum(flagged & ruled) / max(sum(own), sum(flagged))
    )
  }, double(2L))
  expect_lt(mean(figures["lost", ]), 0.03)
  expect_gt(mean(figures["explained", ]), 0.8)
})

test_that("max_changed needs no outcomes, and then claims nothing of them", {
  skip_on_cran()
  fit <- function(...) {
    withr::with_seed(1, partial_rules(
      ..., black_box = loan_oracle(), threshold = c(bad = 0.2),
      max_changed = 0.03, control = quick_control()
    ))
  }
  none <- fit(loans[1:4])
  changed <- (predict(none, fresh) == "bad") != (default_chance(fresh) > 0.2)
  expect_lt(mean(changed), 0.05)
  expect_gt(glance(none)$coverage, 0.6)
  expect_equal(glance(none, fresh[1:4])$accuracy, 1 - mean(changed))
  expect_no_match(printed_text(summary(none)), "[Aa]ccuracy|[Rr]ecall|AUC")
  expect_equal(
    glance(none, fresh, "status")$accuracy,
    mean(predict(none, fresh) == fresh$status)
  )
  expect_identical(tidy(fit(~., loans[1:4])), tidy(none))
  expect_identical(tidy(fit(loans[1:4], rep(NA, 1500))), tidy(none))
})

test_that("a rule-out list finds its share of the events", {
  skip_on_cran()
  figures <- vapply(1:3, function(seed) {
    data <- withr::with_seed(seed, draw_loans(1500))
    fit <- quick_fit(data, min_recall = c(bad = 0.95), only_class = "good")
    found <- predict(fit, fresh) == "bad"
    expect_equal(
      tradeoff(fit, fresh)$recall[[fit$cut + 1L]],
      mean(found[fresh$status == "bad"])
    )
    c(
      recall = stats::weighted.mean(found, default_chance(fresh)),
      coverage = glance(fit, fresh)$coverage
    )
  }, double(2L))
  # The floor is kept, and not by leaving nearly every row to the black box.
  expect_gte(mean(figures["recall", ]), 0.95)
  expect_gt(mean(figures["coverage", ]), 0.15)
  expect_warning(
    few <- quick_fit(
      loans[1:100, ], min_recall = c(bad = 0.95), confidence = 0.95
    ),
    "at least 59 rows"
  )
  expect_match(certificate_text(few), "^Not certified.*59 rows")
})

test_that("with `min_recall`, only the budgets that are named bind", {
  data <- withr::with_seed(1, draw_loans(1500))
  certify <- function(...) {
    suppressMessages(quick_fit(
      data, rules = loan_rules()[2], min_recall = c(bad = 0.8),
      confidence = 0.9, split = roles_in_turn(1500), ...
    ))
  }
  fit <- certify()
  binding <- \(fit) with(summary(fit)$budgets, budget[limit < Inf])
  expect_identical(binding(fit), "min_recall")
  expect_match(certificate_text(fit), "^Certified: [^.]*finds at least 0.8")
  expect_gt(tradeoff(fit)$judged_loss[[2L]], 0.005)
  named <- certify(max_loss = 0.005)
  expect_identical(binding(named), c("max_loss", "min_recall"))
  expect_identical(c(fit$cut, named$cut), 1:0)
  expect_identical(cut_rules(fit, max_loss = 0.005)$cut, 0L)
})

test_that("a list that loses most of a class warns", {
  fit <- function(rules) quick_fit(loans, rules = rules, max_loss = Inf)
  expect_warning(fit(rule_set(age > 20 ~ "good")), "lose most of \"bad\"")
  expect_no_warning(fit(loan_rules()))
})

test_that("the plot draws the budgeted quantity, with its limit", {
  skip_on_cran()
  fit <- suppressMessages(
    quick_fit(loans, rules = loan_rules(), max_changed = 0.04)
  )
  curve <- tradeoff_curve(fit, NULL, NULL, NULL)
  expect_identical(curve$values, tradeoff(fit)$changed)
  expect_identical(curve$lines, c("Black box" = 0, Limit = 0.04))
  curve <- tradeoff_curve(fit, NULL, NULL, "max_loss")
  expect_equal(unname(curve$lines), tradeoff(fit)$accuracy[[1]] - c(0, 0.005))
  skip_if_not_installed("ggplot2")
  expect_error(plot(fit, budget = "min_recall"), "`budget`")
})

test_that("a bad budget or threshold is named", {
  bad <- list(
    threshold = 0.2, threshold = c(bad = 8), threshold = c(bad = 0),
    threshold = c(poor = 0.2), threshold = c(bad = 0.2, good = 0.8),
    threshold = c(bad = NA), max_recall_loss = -1, max_recall_loss = "a",
    max_recall_loss = c(poor = 0.1), max_recall_loss = c(0.1, 0.2),
    max_changed = 2, min_recall = 0.9, min_recall = c(bad = 1),
    min_recall = c(poor = 0.9)
  )
  for (i in seq_along(bad)) {
    expect_error(
      rlang::inject(quick_fit(loans, !!!bad[i])),
      paste0("`", names(bad)[[i]], "`"), class = "partialrules_error"
    )
  }
  expect_error(
    quick_fit(loans, threshold = c(bad = 0.2), min_recall = c(bad = 0.9)),
    "`threshold` and `min_recall` cannot"
  )
  bare <- loan_oracle(function(p) ifelse(p > 0.5, "bad", "good"))
  expect_error(
    quick_fit(loans, bare, threshold = c(bad = 0.2)), "`threshold` needs prob"
  )
  expect_error(
    quick_fit(loans, bare, min_recall = c(bad = 0.9)), "`min_recall` needs prob"
  )
  unlabelled <- function(...) partial_rules(loans[1:4], max_changed = 0.1, ...)
  expect_error(unlabelled(), "`y` is needed")
  expect_error(
    unlabelled(black_box = loan_oracle(), max_loss = 0.1), "`max_loss` needs"
  )
  fit <- quick_fit(loans, rules = loan_rules(), max_loss = Inf)
  expect_error(cut_rules(fit, min_recall = c(bad = 0.9)), "did not judge")
  expect_error(cut_rules(fit, rules = 1, max_changed = 0.1), "Give one of")
})

test_that("an empty list says so, with its best rule and what that missed", {
  # Any rule on `age` alone overrules the black box on many rows.
  said <- capture_messages(fit <- quick_fit(
    loans, rule_columns = "age", max_changed = 0.001, max_loss = Inf,
    min_support = 0.2
  ))
  said <- gsub("\\s+", " ", paste(said, collapse = " "))
  expect_identical(fit$cut, 0L)
  expect_identical(predict(fit, fresh), predict(loan_oracle(), fresh))
  best <- fit$rules[1]
  expect_match(said, "No rule is in use")
  expect_match(said, paste0("was `", format(best), " -> ", best$class, "`"))
  told <- sub(".* at (\\S+) against `max_changed` = 0.001.*", "\\1", said)
  own <- paste(predict(loan_oracle(), fresh))
  changed <- mean(slow_decisions(best, 1, fresh, own) != own)
  expect_equal(as.double(told) / changed, 1, tolerance = 0.4)
})

test_that("a looser budget does not cover less", {
  skip_on_cran()
  for (seed in 1:2) {
    data <- withr::with_seed(seed, draw_loans(1500))
    covered <- vapply(c(0.001, 0.005, 0.025), function(limit) {
      fit <- suppressMessages(quick_fit(data, max_loss = limit, seed = seed))
      mean(!is.na(predict(fit, fresh, "rule")))
    }, 0)
    # A list may give up a little coverage to be shorter.
    expect_gt(min(diff(covered)), -0.03)
    expect_gt(covered[[3L]], covered[[1L]] + 0.1)
  }
})
