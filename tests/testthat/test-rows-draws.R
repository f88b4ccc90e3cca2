loans <- withr::with_seed(1, draw_loans(300))
amount <- withr::with_seed(2, round(stats::rexp(300), 2) + 0.1)
client <- paste0("c", rep(1:100, 3))
ledger <- cbind(loans, w = amount, who = client)

# `run(data, weights = , groups = )` in the three ways, and then with neither.
each_way <- function(run) {
  seeded <- function(...) withr::with_seed(1, run(...))
  list(
    bare = seeded(ledger, weights = !!quote(w), groups = !!quote(who)),
    string = seeded(ledger, weights = "w", groups = "who"),
    vector = seeded(loans, weights = amount, groups = client),
    no_weights = seeded(loans, groups = client),
    no_groups = seeded(loans, weights = amount)
  )
}

expect_one_meaning <- function(results, groups_matter = TRUE) {
  expect_identical(results$bare, results$vector)
  expect_identical(results$string, results$vector)
  expect_false(identical(results$no_weights, results$vector))
  expect_identical(identical(results$no_groups, results$vector), !groups_matter)
}

given_fit <- function(data, ...) {
  quick_fit(data, rules = loan_rules(), max_loss = Inf, ...)
}

test_that("a name, a string and a vector make the same fit or tuning", {
  skip_on_cran()
  skip_if_not_installed("rpart")
  makers <- list(
    function(...) {
      partial_rules(..., black_box = loan_oracle(), control = quick_control())
    },
    function(...) partial_tree(..., black_box = loan_oracle(), max_loss = Inf),
    function(...) tune_rules(..., min_support = 0.1, max_conditions = 1)
  )
  for (make in makers) {
    by_formula <- each_way(\(data, ...) tidy(make(status ~ ., data, ...)))
    expect_one_meaning(by_formula)
    by_table <- each_way(function(data, ...) {
      tidy(make(data[names(data) != "status"], data$status, ...))
    })
    expect_identical(by_table, by_formula)
  }
})

test_that("a name, a string and a vector give the same figures", {
  fit <- given_fit(withr::with_seed(3, draw_loans(300)))
  expect_one_meaning(each_way(\(data, ...) summary(fit, data, ...)$loss))
  expect_one_meaning(each_way(\(data, ...) tradeoff(fit, data, ...)), FALSE)
  glances <- each_way(\(data, ...) glance(fit, data, ...))
  expect_one_meaning(glances, FALSE)
  right <- predict(fit, loans) == loans$status
  expect_equal(glances$bare$accuracy, stats::weighted.mean(right, amount))
})

test_that("the columns that a fit named are the default for new rows", {
  fit <- given_fit(ledger, weights = w, groups = who)
  expect_named(fit$layout$columns, names(loans)[1:4])
  expect_identical(
    summary(fit, ledger)$loss,
    summary(fit, loans, weights = amount, groups = client)$loss
  )
  right <- predict(fit, loans) == loans$status
  accuracy <- function(...) glance(fit, ...)$accuracy
  expect_equal(accuracy(ledger), stats::weighted.mean(right, amount))
  expect_equal(
    accuracy(ledger, weights = age), stats::weighted.mean(right, loans$age)
  )
  expect_equal(accuracy(loans), mean(right))
  expect_match(summary(fit, loans)$measured_on, "unweighted ungrouped")
  expect_error(glance(fit, weights = amount), "`weights` needs `new_data`")
  expect_error(glance(fit, loans, groups = "who"), "\"who\"")
})

test_that("a column can be both the weight and a predictor", {
  fit <- function(...) {
    withr::with_seed(1, partial_rules(
      status ~ debt + income + age + job, loans, loan_oracle(), ...,
      rules = rule_set(age > 70 ~ "good", debt > 1 ~ "bad"), max_loss = Inf,
      split = roles_in_turn(300)
    ))
  }
  named <- fit(weights = age)
  expect_identical(tidy(named), tidy(fit(weights = loans$age)))
  held <- loans$age[roles_in_turn(300) == "calibration"]
  expect_equal(tidy(named)$coverage[[1]], sum(held[held > 70]) / sum(held))
})

test_that("a predictor that holds weights by class stops the fit", {
  leaky <- cbind(loans, w = ifelse(loans$status == "bad", 1, 20))
  expect_error(
    partial_rules(status ~ debt + w, leaky, "rpart", weights = w),
    "\"w\" holds the weights, which give the outcome away"
  )
  expect_error(given_fit(leaky, weights = leaky$w / 2), "give the outcome away")
  expect_no_error(given_fit(leaky, weights = w))
})
