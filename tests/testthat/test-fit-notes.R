# What a fit says in words agrees with the figures beside it.

loans <- withr::with_seed(1, draw_loans(2000))

test_that("a rule for a number is flagged by its mean, not its agreement", {
  withr::local_seed(1)
  x <- data.frame(group = rep(1:4, 750), noise = stats::runif(3000))
  x$y <- c(1, 0.2, 0.2, 3)[x$group] + stats::runif(3000, -0.1, 0.1)
  # The model is wrong about the first two groups.
  x$score <- c(0.2, 1, 0.2, 3)[x$group]
  fit <- function(formula) {
    suppressMessages(partial_rules(
      formula, x, black_box(\(x) x$score, threshold = policy),
      threshold = policy, max_changed = 1,
      rules = rule_set(group == 1 ~ "high", group == 2 ~ "high")
    ))
  }
  policy <- score_bands(low = -Inf, high = 0.5)
  expect_identical(tidy(fit(y ~ .))$contradicted, c(FALSE, TRUE))
  expect_match(printed_text(fit(y ~ .)), "clearly belong in another band")
  expect_identical(tidy(fit(~ . - y))$contradicted, c(TRUE, FALSE))
  expect_match(printed_text(fit(~ . - y)), "black box more often puts them")
})

test_that("a flag never stands beside an interval that covers the cut-off", {
  rules <- rule_set(a > 0 ~ "good")
  two <- score_bands(good = 0, bad = 0.1, .class = "bad")
  for (threshold in list(c(bad = 0.1), two)) {
    flagged <- vapply(12:20, function(bad) {
      labels <- rep(c("bad", "good"), c(bad, 100 - bad))
      x <- data.frame(a = 1:100)
      venn <- venn_calibrate(rules, x, labels, threshold = threshold)
      tidy(venn)$contradicted[[1L]]
    }, NA)
    lower <- vapply(12:20, \(bad) stats::binom.test(bad, 100)$conf.int[[1L]], 0)
    expect_identical(flagged, lower > 0.1)
  }
})

test_that("the budgets that a goal lifts are measured", {
  roles <- roles_in_turn(nrow(loans))
  bad <- loans[roles == "calibration" & loans$status == "bad", ]
  goals <- list(min_explained = c(bad = 0.75), min_recall = c(bad = 0.9))
  for (at in seq_along(goals)) {
    fit <- rlang::exec(quick_fit, loans, split = roles, !!!goals[at])
    recall <- \(model) mean(predict(model, bad) == "bad")
    table <- summary(fit)$budgets
    idle <- table[table$limit == Inf, ]
    expect_identical(idle$budget, c("max_loss", rep("max_recall_loss", 2L)))
    loss <- summary(fit)$loss$estimate
    expect_equal(
      idle$measured[1:2], c(loss, recall(fit$black_box) - recall(fit))
    )
    expect_match(printed_text(fit), sprintf("(cost|lost) %.4f [(]", loss))
    expect_match(printed_text(summary(fit)), "no limit")
    expect_no_match(printed_text(fit), "Inf")
  }
})

test_that("nothing is certified without a budget", {
  fit <- quick_fit(loans, min_explained = c(bad = 0.75), confidence = 0.9)
  expect_match(printed_text(fit), "With no budget, nothing is certified")
  expect_no_match(printed_text(fit), "Certified")
})

test_that("recalls that one threshold reaches leave the middle zone empty", {
  roles <- roles_in_turn(nrow(loans))
  expect_message(
    fit <- quick_fit(
      loans, min_recall = c(bad = 0.6, good = 0.6), split = roles
    ),
    "no zone"
  )
  cuts <- band_cuts(task_bands(fit$task))
  expect_identical(cuts, rep(round(cuts[[1L]], 2L), 2L))
  held <- loans[roles == "calibration", ]
  flips <- sum(predict(fit, held) != predict(fit$black_box, held))
  expect_gt(flips, 1L)
  text <- printed_text(fit)
  expect_match(text, paste("move", flips, "rows by one band"))
  expect_match(text, "uncertain never")
  expect_no_match(text, "by two")
  expect_length(performance_blocks(summary(fit)), 1L)
  skip_if_not_installed("jsonlite")
  path <- withr::local_tempfile()
  write_rules(fit, path)
  expect_identical(read_rules(path)$rules$decision$bands, task_bands(fit$task))
})

test_that("a veto is stated once", {
  fit <- quick_fit(loans, veto = c(bad = 0.6))
  for (shown in list(fit, summary(fit))) {
    expect_length(gregexpr("[Vv]eto", printed_text(shown))[[1L]], 1L)
    expect_match(printed_text(shown), "is above 0.6, a row is deferred")
  }
})

test_that("tables withhold the outcomes that print does", {
  roles <- roles_in_turn(nrow(loans))
  loans$size <- 0
  loans$size[roles == "calibration"][1:23] <- rep(1:2, c(3L, 20L))
  loans$size[roles == "train"][1:20] <- 1:2
  rules <- rule_set(size == 1 ~ "bad", size == 2 ~ "bad", debt > 0 ~ "bad")
  fit <- allow_lost_class(partial_rules(
    status ~ ., loans, loan_oracle(), rules = rules, split = roles,
    threshold = c(bad = 0.3), max_loss = Inf
  ))
  # The second rule is the next smallest, and would give away the first.
  hidden <- c(TRUE, TRUE, FALSE, FALSE)
  flow <- summary(fit)$flow
  expect_identical(flow$rows[1:2], c(3, 20))
  for (column in flow[1:3, c("events", "right", "rate", "expected")]) {
    expect_identical(is.na(column), hidden[1:3])
  }
  for (column in confint(fit)[c("count", "lower", "upper")]) {
    expect_identical(is.na(column), rep(hidden, each = 2L))
  }
  expect_identical(is.na(confint(fit, 2)$count), c(TRUE, TRUE))
})

test_that("only a list that was given is said to be cut", {
  given <- suppressMessages(partial_rules(
    status ~ ., loans, loan_oracle(), rules = loan_rules(), max_changed = 0.05
  ))
  expect_match(printed_text(given), "cut after \\d of its 4 rules")
  learned <- quick_fit(loans, max_changed = 0.01)
  expect_lt(learned$cut, length(learned$rules))
  expect_match(printed_text(learned), "The list ends after \\d+ rules?, as one")
})

test_that("a table with many copies is known again", {
  copied <- loans[c(1:1200, 1:800), ]
  fit <- suppressMessages(quick_fit(copied))
  expect_error(confint(fit, new_data = copied), "used to choose the rules")
  fresh <- withr::with_seed(2, draw_loans(1200))[c(1:1200, 1:800), ]
  expect_s3_class(confint(fit, new_data = fresh), "data.frame")
})
