set.seed(1)
loans <- draw_loans(1500)
role <- roles_in_turn(1500)
weights <- sample(c(0.5, 1, 3), 1500, TRUE)

recount <- function(fit, x, weights = rep(1, nrow(x))) {
  covered <- !is.na(predict(fit, x, type = "rule"))
  right <- predict(fit, x) == x$status
  share <- function(hit, among = TRUE) weighted.mean(hit[among], weights[among])
  data.frame(
    rules = fit$cut, conditions = sum(tidy(fit)$conditions),
    coverage = share(covered),
    mistakes = if (any(covered)) share(!right, covered) else NA_real_,
    accuracy = share(right),
    black_box_accuracy = share(predict(fit$black_box, x) == x$status)
  )
}

test_that("every prefix's figures can be recounted from the rows", {
  fit <- quick_fit(loans, split = role, weights = weights)
  held <- role == "calibration"
  fresh <- draw_loans(400)
  prefixes <- lapply(0:length(fit$rules), function(rules) cut_rules(fit, rules))
  each <- function(...) do.call(rbind, lapply(prefixes, recount, ...))
  expect_equal(tradeoff(fit)[1:6], each(loans[held, ], weights[held]))
  expect_equal(tradeoff(fit, fresh)[1:6], each(fresh))
  expect_equal(
    glance(fit, fresh), recount(fit, fresh), ignore_attr = "measured_on"
  )
  expect_identical(attr(glance(fit), "measured_on"), "300 calibration rows")
})

test_that("a fit from x and y needs to be told the truth", {
  fit <- partial_rules(
    loans[1:4], loans$status, loan_oracle(), method = "mistakes"
  )
  expect_message(blind <- glance(fit, loans), "truth")
  told <- glance(fit, loans, truth = "status")
  expect_identical(told, glance(fit, loans[1:4], loans$status))
  expect_identical(blind$coverage, told$coverage)
  expect_identical(blind$accuracy, NA_real_)
  expect_error(glance(fit, loans, rep("fine", 1500)), "fine")
  expect_error(glance(fit, truth = loans$status), "needs `new_data`")
})

test_that("cutting again equals fitting with that loss, and finds a coverage", {
  fit <- function(max_loss) {
    quick_fit(loans, method = "mistakes", split = role, max_loss = max_loss)
  }
  tight <- fit(0)
  expect_identical(tidy(cut_rules(tight, max_loss = 0.02)), tidy(fit(0.02)))
  half <- cut_rules(tight, coverage = 0.5)
  expect_gte(glance(half)$coverage, 0.5)
  expect_lt(glance(cut_rules(half, half$cut - 1))$coverage, 0.5)
  short <- quick_fit(loans, method = "mistakes", max_rules = 2)
  expect_warning(cut_rules(short, coverage = 0.9), "short of")
  expect_error(cut_rules(short, rules = 3), "between 0 and 2")
  expect_error(cut_rules(short, rules = 1, coverage = 0.1), "Give one of")
  expect_error(cut_rules(loans, 1), "partial_rules")
})

test_that("the summary's recall and loss can be recounted", {
  costs <- rbind(bad = c(bad = 0, good = 5), good = c(1, 0))
  fit <- quick_fit(loans, split = role, costs = costs)
  held <- loans[role == "calibration", ]
  decided <- predict(fit, held)
  own <- predict(loan_oracle(), held)
  recall <- function(class) {
    as.vector(tapply(class == held$status, held$status, mean))
  }
  cost <- function(class) mean(costs[cbind(held$status, class)])
  found <- summary(fit)
  expect_equal(found$recall$recall, recall(decided))
  expect_equal(found$recall$black_box_recall, recall(own))
  expect_equal(found$loss$estimate, cost(decided) - cost(own))
  expect_lt(found$loss$lower, found$loss$estimate)
  expect_gt(found$loss$upper, found$loss$estimate)
})

test_that("the score interval covers about as often as it says", {
  expect_equal(
    score_limit(0, 0, 30, qnorm(0.95)), qnorm(0.95)^2 / (30 + qnorm(0.95)^2)
  )
  grid <- expand.grid(worse = 0:30, better = 0:20)
  chance <- dbinom(grid$worse, 300, 0.03) *
    dbinom(grid$better, 300 - grid$worse, 0.01 / 0.97)
  upper <- mapply(score_limit, grid$worse, grid$better, 300, qnorm(0.975))
  lower <- -mapply(score_limit, grid$better, grid$worse, 300, qnorm(0.975))
  expect_equal(
    sum(chance[lower <= 0.02 & 0.02 <= upper]), 0.95, tolerance = 0.015
  )
})

test_that("a fit prints its rules, their figures and their source", {
  rules <- rule_set(
    debt > 1 & income <= 0 ~ "bad",
    debt > -3 & debt <= -0.5 & job %in% c("clerk", "nurse", "pilot") ~ "good",
    age > 20 ~ "bad"
  )
  fit <- suppressMessages(quick_fit(
    loans, rules = rules, split = role, max_loss = 0.02
  ))
  # The estimate's margin is no part of the layout.
  judged <- sprintf("%.4f", tradeoff(fit)$judged_loss[[fit$cut + 1L]])
  expect_snapshot(summary(fit), transform = function(lines) {
    sub(paste("0.02 ", judged), "0.02  <used>", lines, fixed = TRUE)
  })
  expect_output(print(cut_rules(fit, rules = 3)), "cut is estimated to miss")
  expect_output(print(cut_rules(fit, rules = 0)), "set by hand")
  expect_output(print(cut_rules(fit, max_loss = Inf)), "No limit was set")
})

test_that("the plot returns the trade-off that it draws", {
  skip_if_not_installed("ggplot2")
  fit <- quick_fit(loans, method = "mistakes")
  withr::local_pdf(NULL)
  drawn <- plot(fit, main = bquote(Loans^2))
  expect_identical(drawn, tradeoff(fit))
})
