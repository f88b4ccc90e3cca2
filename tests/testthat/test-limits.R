past_limit <- function(code, pattern) {
  expect_error(code, pattern, class = "partialrules_error")
}

test_that("too many columns are refused by every learner", {
  x <- as_table(matrix(0, 4L, most_columns + 1L))
  for (learn in every_learner()) {
    past_limit(learn(x, c("a", "b", "a", "b")), "10,001 columns.*Select")
  }
  expect_no_error(check_column_count(x[-1L], "x"))
})

test_that("too many classes are refused by every learner, and in calibration", {
  x <- data.frame(a = rep(1:2, 1001L))
  y <- paste0("c", rep(1:1001, 2L))
  calibrate <- function(x, y) venn_calibrate(rule_set(a > 1 ~ "c1"), x, y)
  for (learn in c(every_learner(), calibrate)) {
    past_limit(learn(x, y), "1001 classes.*Merge")
  }
  expect_length(levels(as_classes(y[1:1000])), 1000L)
})

test_that("too many categories are refused by name, unless they are ids", {
  local_mocked_bindings(most_levels = 40L)
  x <- data.frame(a = 1:2, shop = paste0("s", rep(1:41, 6L)))
  past_limit(learn_rules(x, x$a), "\"shop\" has 41 categories.*Merge")
  expect_message(learn_rules(x[1:42, ], x$a[1:42]), "an id")
})

test_that("a matrix too large to hold is refused before it is made", {
  rows <- 1000001L
  x <- new_table(list(a = seq_len(rows)))
  rules <- rule_set(a > 1 ~ "1")[rep(1L, 1000L)]
  past_limit(match_rules(rules, x, "all"), "1,000,001 rows by 1,000 rules")
  expect_length(match_rules(rules, x), rows)

  y <- new_classes(rep_len(1:1000, rows), as.character(1:1000))
  box <- black_box(list(), function(model, x) stop("ran"), levels(y))
  pattern <- "rows by 1,000 classes.*fewer rows or classes"
  past_limit(partial_rules(x, y), pattern)
  past_limit(fit_black_box(x, y), pattern)
  past_limit(learn_rules(x, box), pattern)
  past_limit(predict(box, x, type = "prob"), pattern)
})

test_that("counts by rule and class, and probabilities, are bounded", {
  data <- withr::with_seed(1, draw_loans(100))
  fit <- quick_fit(data, method = "mistakes")
  rules <- rule_set(age > 30 ~ "good")[rep(1L, 100L)]
  local_mocked_bindings(most_cells = 199)
  past_limit(predict(fit, data, "prob"), "100 rows by 2 classes")
  past_limit(venn_calibrate(rules, data, data$status), "100 rules by 2 classes")
  expect_length(predict(fit, data), 100L)
})

test_that("a wide table gets fewer synthetic rows", {
  local_mocked_bindings(tuned = replace(tuned, "most_synthetic_values", 2400))
  seen <- new.env()
  box <- black_box(list(), function(model, x) {
    seen$last <- nrow(x)
    ifelse(x$Petal.Width > 1, "wide", "narrow")
  })
  withr::local_seed(1)
  learn_rules(iris[1:4], box, control = quick_control())
  expect_identical(seen$last, 100L)
})

test_that("the uses of a fit refuse a matrix too large to hold", {
  fit <- watched_fit(400)
  live <- live_loans(rows = 12)
  learned <- withr::with_seed(1, quick_fit(live_loans(rows = 100)))
  local_mocked_bindings(most_cells = 9)
  past_limit(monitor_rules(fit, live, "month"), "6 periods by 3 rules")
  past_limit(rule_stability(learned, live), "12 rows by 10 refits")
  ranges <- "[0-9] rules by 5 ranges of one column"
  past_limit(principal_reasons(fit, live[0L, ]), ranges)
  past_limit(recourse(fit, applicant(3), "good"), ranges)
})
