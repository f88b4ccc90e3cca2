test_on_engines("weights and groups count as in a data frame", {
  set.seed(1)
  x <- loan_rows(200)
  x$w <- stats::rexp(200) * stats::rbinom(200, 1, 0.9)
  x$family <- sample(c(letters, LETTERS), 200, TRUE)
  x$key <- sample(40L, 200, TRUE)
  table <- copy_rows(con, x)
  key <- list(truth = class_column(table, "y", "y", "x"))
  truth <- list(truth = factor(x$y, levels(key$truth$labels)))
  rules <- rule_set(score > 0.5 ~ "a", count > 9 ~ "b", score > 9 ~ "a")
  cases <- list(
    list(weights = "w"), list(groups = "key"),
    list(weights = "w", groups = "family")
  )
  for (draws in cases) {
    for (set in list(rules, with_order(rules, FALSE))) {
      expect_equal(
        tally_rows(table, bind_to_table(set, table, "x"), key, draws),
        tally_rows(x, set, truth, draw_values(draws, x))
      )
    }
  }
  fit <- loan_fit(x[setdiff(names(x), c("w", "family", "key"))])
  x$.black_box_class <- "owner's"
  x$y[1:30] <- NA
  by_truth <- function(rows, truth) {
    tally <- suppressMessages(count_new_rows(rows, fit, truth, FALSE, draws))
    merge_entries(tally, c("rule", "truth"))
  }
  expect_equal(by_truth(copy_rows(con, x), "y"), by_truth(x, x$y))
})

test_on_engines("weights and groups are checked in the engine", {
  x <- data.frame(a = 1:3, gap = c(1, NA, 2), low = c(1, -1, 1), zero = 0)
  table <- copy_rows(con, x)
  rules <- bind_to_table(rule_set(a > 1 ~ "yes"), table, "x")
  count <- function(...) tally_rows(table, rules, draws = list(...))
  for (name in c("gap", "low", "zero")) {
    expect_error(count(weights = name), "finite, not negative")
  }
  expect_error(count(groups = "gap"), "has missing values")
  expect_error(count(groups = "absent"), "absent")
  expect_error(count(weights = 1:3), "name of a column")
  expect_error(count(groups = 1:3), "name of a column")
})

test_on_engines("weighted calibration in the engine equals that in R", {
  set.seed(2)
  x <- drawn_rows(300)
  x$y[1:40] <- NA
  table <- copy_rows(con, x)
  for (ordered in c(TRUE, FALSE)) {
    calibrate <- function(rows, labels) {
      suppressMessages(venn_calibrate(
        drawn_rules(ordered), rows, labels, weights = w, groups = family
      ))
    }
    expect_equal(calibrate(table, "y"), calibrate(x, x$y))
  }
  fit <- drawn_fit(drawn_rows(300), weights = w, groups = family)
  expect_equal(
    suppressMessages(confint(fit, new_data = table)),
    suppressMessages(confint(fit, new_data = x))
  )
})
