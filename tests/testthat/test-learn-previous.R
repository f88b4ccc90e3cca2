loans <- withr::with_seed(1, draw_loans(1500))

# A black box that is this list, and outcomes that mostly follow it.
listed_world <- function(rules) {
  decide <- function(x) slow_decisions(rules, length(rules), x, "good")
  data <- loans
  wrong <- seq_len(1500) %% 20 == 0
  data$status[] <- ifelse(xor(decide(loans) == "bad", wrong), "bad", "good")
  box <- black_box(function(x) {
    bad <- ifelse(decide(x) == "bad", 0.95, 0.05)
    cbind(bad = bad, good = 1 - bad)
  })
  list(data = data, box = box)
}

approved <- rule_set(
  owes = debt > 0.537 & income <= 0.219 ~ "bad",
  young = age < 27 & job %in% c("cook", "clerk") ~ "bad", TRUE ~ "good"
)

test_that("a list that still fits stays word for word, with its names", {
  world <- listed_world(approved)
  fit <- quick_fit(world$data, world$box, previous = approved)
  expect_identical(unname(format(as_rule_set(fit))), unname(format(approved)))
  expect_identical(names(as_rule_set(fit)), names(approved))
  expect_match(printed_text(fit), "3 rules, 3 stay word for word")
  anew <- quick_fit(world$data, world$box)
  expect_false(format(approved)[[1]] %in% format(anew$rules))
})

test_that("after a shift the broken rule goes, and the sound one stays", {
  world <- listed_world(c(approved[1], rule_set(age > 65 ~ "bad")))
  fit <- quick_fit(world$data, world$box, previous = approved)
  expect_true(format(approved)[[1]] %in% format(as_rule_set(fit)))
  expect_false(format(approved)[[2]] %in% format(as_rule_set(fit)))
  expect_gt(mean(predict(fit, loans) == predict(world$box, loans)), 0.99)
  expect_match(printed_text(fit), "2 stay word for word")
})

test_that("rules are matched as kept, changed, added or dropped", {
  old <- rule_set(a > 1 & b > 1 ~ "x", c > 1 ~ "y", d > 1 ~ "x")
  new <- rule_set(c > 2 ~ "y", b > 1 & a > 1 ~ "x", d > 1 ~ "y")
  changes <- rule_changes(old, new)
  expect_equal(changes$old, c(2, 1, NA, 3))
  expect_equal(changes$new, c(1, 2, 3, NA))
  expect_identical(
    as.character(changes$status), c("changed", "kept", "added", "dropped")
  )
})

test_that("rows that chose the previous list cannot certify or calibrate", {
  old <- quick_fit(loans)
  expect_error(
    quick_fit(loans, previous = old, confidence = 0.9, seed = 2),
    "trained the previous list"
  )
  later <- withr::with_seed(2, draw_loans(600))
  refit <- expect_no_warning(quick_fit(later, previous = old))
  expect_error(
    venn_calibrate(as_rule_set(refit), loans, loans$status), "used to choose"
  )
})

test_that("a previous list that the settings forbid is named", {
  fit <- function(...) quick_fit(loans, previous = approved, ...)
  expect_error(fit(method = "mistakes"), "`previous` needs")
  expect_error(fit(rules = approved), "`previous` cannot be used")
  expect_error(fit(only_class = "bad"), "`previous` has rules that")
  expect_error(fit(max_rules = 2), "`previous` has more rules")
  expect_error(fit(rule_columns = "age"), "`previous` test")
  expect_error(fit(monotone = c(debt = "good")), "`previous` goes against")
})

test_that("a rule that the new outcomes contradict is not carried over", {
  world <- listed_world(approved)
  # The outcomes have moved for the young, and the black box has not.
  young <- match_rules(approved, loans) == 2L
  world$data$status[young] <- "good"
  fit <- quick_fit(world$data, world$box, previous = approved)
  expect_true("owes" %in% names(as_rule_set(fit)))
  expect_false("young" %in% names(as_rule_set(fit)))
})

test_that("few labels do not keep a list that the probabilities condemn", {
  skip_on_cran()
  rough <- rule_set(debt > 0 ~ "bad", TRUE ~ "good")
  for (seed in 1:5) {
    few <- withr::with_seed(seed, draw_loans(80))
    fit <- quick_fit(few, previous = rough)
    expect_false(identical(format(as_rule_set(fit)), format(rough)))
    expect_false(any(summary(fit)$budgets$exceeded))
  }
})

test_that("labels bear out a sound list only if they are enough", {
  world <- listed_world(approved)
  task <- loan_task()
  rows <- score_rows(as_loan_rows(world$data), world$box, task)
  holds <- function(rules, count) {
    rules$class <- factor(rules$class, task$decisions)
    is_borne_out(rules, slice_rows(rows, 1:count), task, list(loss = 0.005))
  }
  expect_true(holds(approved, 1500))
  expect_false(holds(approved, 20))
  expect_false(holds(approved[-2], 1500))
})
