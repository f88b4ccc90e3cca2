# Three decisions about two outcomes. Neither their names nor their numbers
# match, and to refer is right for both.
bands <- score_bands(approve = 0, refer = 0.25, decline = 0.75, .class = "bad")
decisions <- c("approve", "refer", "decline")
band_task <- new_task(c("bad", "good"), new_decision(bands))
band_box <- black_box(loan_oracle(), threshold = bands)

# By hand: each cut-off that is crossed the wrong way costs twice its distance.
costs <- rbind(
  bad = c(approve = 2, refer = 0.5, decline = 0), good = c(0, 0.5, 2)
)
band_by_hand <- function(x) {
  cut(default_chance(x), c(-1, 0.25, 0.75, 1), decisions)
}
right_by_hand <- function(decided, x) {
  decided != ifelse(x$status == "bad", "approve", "decline")
}

band_fit <- function(data, ...) {
  suppressMessages(quick_fit(data, threshold = bands, ...))
}

loans <- withr::with_seed(1, draw_loans(2000))
fresh <- withr::with_seed(2, draw_loans(10000))
rows <- score_rows(as_loan_rows(loans), band_box, band_task)
rules <- rule_set(
  debt > 1 & income <= 0 ~ "decline", debt <= -0.3 ~ "approve",
  debt > 0.3 ~ "refer", TRUE ~ "decline"
)
rules$class <- factor(rules$class, decisions)
named <- c("loss", "recall_loss", "changed")

# Each budget's use by each prefix, row by row. `bad` is each row's chance.
brute_use <- function(rules, x, bad = x$status == "bad") {
  own <- paste(band_by_hand(x))
  figures <- function(decided) {
    c(
      loss = mean(bad * costs[1L, decided] + (1 - bad) * costs[2L, decided]),
      bad = stats::weighted.mean(decided == "approve", bad),
      good = stats::weighted.mean(decided == "decline", 1 - bad),
      changed = mean(decided != own)
    )
  }
  t(vapply(0:length(rules), function(cut) {
    figures(slow_decisions(rules, cut, x, own)) - figures(own)
  }, double(4L)))
}
as_use <- function(judged) do.call(cbind, judged[named])
true_use <- function(rules) brute_use(rules, fresh, default_chance(fresh))

test_that("counted and expected use follow the task's costs and rights", {
  counted <- counted_estimator(rows, band_task, list())(rules, named)
  expect_equal(as_use(counted), brute_use(rules, loans), ignore_attr = TRUE)
  expect_equal(
    as_use(expected_use(rows, band_task)(rules, named)),
    brute_use(rules, loans, default_chance(loans)), ignore_attr = TRUE
  )
})

test_that("the model's estimate is near the true use, and leans above it", {
  fit <- band_fit(
    loans, rules = rules, max_loss = Inf, split = c(validation = 1)
  )
  error <- as_use(fit$judged) - true_use(rules)
  expect_gt(min(error), -0.02)
  expect_lt(max(error), 0.06)
})

test_that("a certificate bounds the true use, and its forecast is near it", {
  limits <- list(loss = 0.1, recall_loss = c(0.5, 0.5), changed = 0.5)
  bounds <- as_use(certified_estimator(rows, band_task, limits, 0.99)(rules))
  margins <- bounds - apply(true_use(rules), 2L, cummax)
  expect_gte(min(margins), 0)
  # A row can use twice as much of the loss as of the others.
  expect_lt(max(t(margins) / c(2, 1, 1, 1)), 0.07)
  changed <- 2000 * brute_use(rules, loans)[-1L, "changed"]
  expect_equal(bounds[-1L, 4L], stats::qbeta(0.99, changed + 1, 2000 - changed))
  problem <- list(task = band_task, limits = limits, searched = rows)
  forecast <- forecast_estimator(problem, rows, 2000, 0.99)(rules)
  expect_lt(max(abs(as_use(forecast) - bounds)), 0.05)
})

test_that("the regret learner gives all three decisions within the budgets", {
  fit <- band_fit(loans, max_loss = 0.04, max_recall_loss = 0.05)
  learned <- as_rule_set(fit)
  expect_setequal(paste(learned$class), decisions)
  use <- true_use(learned)[fit$cut + 1L, ]
  expect_lte(use[["loss"]], 0.04)
  expect_lte(max(use[c("bad", "good")]), 0.05)
  expect_gt(mean(!is.na(match_rules(learned, fresh))), 0.5)
})

test_that("a fit's figures keep decisions and outcomes apart", {
  data <- rbind(loans, fresh[1:500, ])
  split <- rep(c("calibration", "validation"), c(2000, 500))
  fit <- band_fit(data, rules = rules, max_loss = Inf, split = split)
  fit <- cut_rules(fit, rules = 3)
  own <- band_by_hand(loans)
  decided <- factor(slow_decisions(rules, 3, loans, paste(own)), decisions)
  right <- right_by_hand(decided, loans)
  slot <- match_rules(rules, loans)
  by <- function(values, key, f = mean) as.vector(tapply(values, key, f))
  expect_identical(predict(fit, loans), as.ordered(decided))
  for (new in list(NULL, loans)) {
    summary <- summary(fit, new)
    expect_equal(summary$changes, table(black_box = own, fit = decided))
    expect_equal(summary$explained$explained, by(slot <= 3L, decided))
    expect_equal(summary$recall$recall, by(right, loans$status))
    expect_equal(
      summary$recall$black_box_recall,
      by(right_by_hand(own, loans), loans$status)
    )
    expect_equal(summary$flow$events, by(loans$status == "bad", slot, sum))
    expect_equal(summary$flow$changed, by(decided != own, slot, sum))
    expect_equal(summary$loss$estimate, brute_use(rules, loans)[[4L, "loss"]])
  }
  rate <- stats::ave(0 + (loans$status == "bad"), slot)
  expect_equal(
    predict(fit, loans, "prob")$bad,
    ifelse(slot <= 3L, rate, default_chance(loans))
  )
})

test_that("a rule that no row met has the outcomes for which it is right", {
  unmet <- rule_set(age > 95 ~ "decline", age > 90 ~ "refer")
  fit <- band_fit(loans, rules = unmet, max_loss = Inf)
  expect_equal(
    predict(fit, transform(loans[1:2, ], age = c(99, 92)), "prob"),
    data.frame(bad = c(1, 0.5), good = c(0, 0.5))
  )
})

test_that("the scores speak for an outer band by their log odds", {
  odds <- stats::qlogis(default_chance(loans))
  expect_equal(class_lean(rows, 3L, band_task), odds, tolerance = 1e-3)
  expect_equal(class_lean(rows, 1L, band_task), -odds, tolerance = 1e-3)
})
