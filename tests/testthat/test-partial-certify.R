test_that("the certified cut is rarely unsafe, and keeps most safe rows", {
  set.seed(2)
  population <- draw_loans(1e5)
  rules <- learn_rules(
    population[1:5000, 1:4], loan_oracle(), "mistakes", min_support = 0.1
  )
  first <- match_rules(rules, population)
  chance <- default_chance(population)
  regret <- pmax(chance, 1 - chance) -
    ifelse(rules$class[first] == "bad", chance, 1 - chance)
  by_prefix <- function(values) {
    vapply(0:length(rules), function(cut) sum(values[which(first <= cut)]), 0) /
      1e5
  }
  loss <- by_prefix(regret)
  coverage <- by_prefix(rep(1, 1e5))
  # Just under one prefix's true loss: the hardest budget to keep.
  max_loss <- loss[which(loss > 0.004)[[1]]] * 0.999
  own <- predict(loan_oracle(), population)
  settings <- fit_settings(c("bad", "good"), max_loss, 0.9)
  cuts <- replicate(200, {
    rows <- sample(1e5, 10000, TRUE)
    truth <- factor(runif(10000) >= chance[rows], labels = c("bad", "good"))
    sample <- new_sample(
      take_rows(population, rows), list(class = own[rows]), truth = truth
    )
    judged <- certified_estimator(sample, settings)(rules)
    longest_within(judged, budget_limits(settings))
  })
  expect_lte(mean(loss[cuts + 1] > max_loss), 0.1)
  expect_gt(mean(coverage[cuts + 1]) / max(coverage[loss <= max_loss]), 0.8)
})

test_that("a certified list is fixed before the validation rows are seen", {
  set.seed(3)
  data <- draw_loans(10000)
  role <- rep_len(c("train", "validation"), 10000)
  other <- data
  held <- role == "validation"
  other$status[held] <- sample(data$status[held])
  fits <- lapply(list(data, other), quick_fit, confidence = 0.95, split = role)
  expect_identical(fits[[1]]$rules, fits[[2]]$rules)
  fit <- fits[[1]]
  expect_gt(glance(fit)$coverage, 0.6)
  expect_lte(true_loss(predict(fit, data), data), 0.005)
  expect_match(
    certificate_text(fit),
    "95% confidence.*at most 0.005.*5,000 validation rows"
  )
  expect_output(print(cut_rules(fit, length(fit$rules))), "Not certified")
  weighted <- quick_fit(
    data, confidence = 0.95, split = role, weights = rep(1:2, each = 5000)
  )
  expect_gt(glance(weighted)$coverage, 0.4)
})

test_that("too few rows certify nothing, and say how many would", {
  set.seed(4)
  rules <- rule_set(debt > 1.5 & income < 0 ~ "bad")
  certify <- function(rows, rules) {
    suppressMessages(quick_fit(
      draw_loans(rows), rules = rules, confidence = 0.95,
      split = c(validation = 1)
    ))
  }
  few <- certify(100, rules)
  expect_identical(few$cut, 0L)
  expect_match(certificate_text(few), "would need about 8\\d0 rows")
  expect_identical(certify(900, rules)$cut, 1L)
  expect_match(
    certificate_text(certify(900, rule_set(debt > 0 ~ "good"))), "uses up"
  )
})

test_that("a certificate states its provisos, and reuse voids it", {
  set.seed(5)
  data <- draw_loans(3000)
  rules <- learn_rules(data[1:4], data$status, "mistakes", max_rules = 1)
  certify <- function(data) {
    quick_fit(data, rules = rules, confidence = 0.95, max_loss = 0.1)
  }
  expect_warning(reused <- certify(data), "certificate does not hold")
  expect_match(certificate_text(reused), "^Not certified: the rules saw")
  fresh <- certify(draw_loans(3000))
  expect_match(certificate_text(fresh), "and the rules never saw them")
  expect_match(certificate_text(cut_rules(fresh, 0)), "^Certified")
  tighter <- certificate_text(cut_rules(fresh, max_loss = 1e-5))
  expect_match(tighter, "certify no rule with 95% confidence.$")
})

test_that("heavy rows outside the validation rows still widen the bound", {
  set.seed(6)
  data <- draw_loans(1000)
  certify <- function(heaviest) {
    suppressMessages(quick_fit(
      data,
      rules = rule_set(debt > 1.5 ~ "bad"), confidence = 0.95, max_loss = 0.1,
      split = roles_in_turn(1000), weights = c(heaviest, rep(1, 999))
    ))
  }
  expect_match(certificate_text(certify(2)), "no weight exceeds 2")
  expect_identical(certify(1000)$cut, 0L)
})
