test_on_engines("match_rules() counts the rows that it would match", {
  set.seed(1)
  x <- random_mixed_table(200)
  table <- copy_rows(con, x)
  rules <- random_rule_set(x, 5)
  first <- slow_match_first(rules, x)
  expect_identical(match_rules(rules, table), data.frame(
    rule = c(1:5, NA), rows = c(tabulate(first, 5), sum(is.na(first))) + 0
  ))
  many <- rules[rep_len(1:5, rules_per_query + 3L)]
  expect_identical(
    match_rules(many, table, "all")$rows, colSums(slow_match_all(many, x))
  )
  expect_identical(match_rules(rules[0], table)$rows, 200)
  expect_identical(nrow(match_rules(rules[0], table, "all")), 0L)
  empty <- database_table(con, DBI::SQL(paste(table$query, "WHERE id < 0")))
  expect_identical(match_rules(rules, empty)$rows, double(6))
  expect_identical(match_rules(rules, empty, "all")$rows, double(5))
  expect_error(venn_calibrate(rules, empty, "town"), "has no rows")
})

test_on_engines("calibration in the engine equals calibration in R", {
  set.seed(2)
  x <- loan_rows(200)
  x$y[1:7] <- NA
  x$whole <- as.double(x$score > 0)
  x$high <- x$score > 0
  table <- copy_rows(con, x)
  for (ordered in c(TRUE, FALSE)) {
    rules <- random_rule_set(x[1:7], 4, ordered, c("a\\b", "owner's"))
    expect_message(venn <- venn_calibrate(rules, table, "y"), "Dropped 7 rows")
    expect_identical(venn, suppressMessages(venn_calibrate(rules, x, x$y)))
    twice <- suppressMessages(update(venn, table, "y"))
    expect_identical(twice$counts, 2 * venn$counts)
  }
  rules <- rule_set(count > 9 ~ 1)
  expect_identical(
    venn_calibrate(rules, table, "whole"), venn_calibrate(rules, x, x$whole)
  )
  rules <- rule_set(count > 9 ~ TRUE)
  expect_identical(
    venn_calibrate(rules, table, "high"), venn_calibrate(rules, x, x$high)
  )
})

test_on_engines("calibration reports a typed label that no row has", {
  x <- data.frame(job = letters, town = c("a", NA), y = c("u", "v"))
  table <- copy_rows(con, x)
  rules <- rule_set(is.na(town) ~ "v", job %in% letters ~ "u")
  expect_no_warning(venn_calibrate(rules, table, "y"))
  rules <- rule_set(job %in% c("a", "B") ~ "u")
  expect_warning(venn_calibrate(rules, table, "y"), "no category \"B\"")
})

test_that("labels must be a column of classes", {
  x <- data.frame(a = 1:1001, b = rep_len(c(0.5, 1), 1001), none = NA)
  table <- copy_rows(connect_to("RSQLite"), x)
  rules <- rule_set(a > 1 ~ 1)
  expect_error(
    venn_calibrate(rules, table, x$a), "must be the name of a column"
  )
  expect_error(venn_calibrate(rules, table, "y"), "has no column")
  expect_error(venn_calibrate(rules, table, "a"), "over 1000 different values")
  expect_error(venn_calibrate(rules, table, "b"), "looks continuous")
  expect_error(venn_calibrate(rules, table, "none"), "Every value")
})

test_on_engines("the trade-off in the engine equals the one in R", {
  set.seed(3)
  x <- loan_rows(300)
  fit <- cut_rules(loan_fit(x), rules = 2)
  expected <- tradeoff(fit, x)
  expect_message(alone <- tradeoff(fit, copy_rows(con, x)), ".black_box_class")
  expect_equal(alone[1:4], expected[1:4])
  expect_true(all(is.na(alone[c("accuracy", "black_box_accuracy")])))
  x$.black_box_class <- predict(fit$black_box, x)
  table <- copy_rows(con, x)
  expect_equal(tradeoff(fit, table), expected)
  # The black box's classes cannot rank the rows.
  local <- summary(fit, x)
  remote <- summary(fit, table, "y")
  same <- c("loss", "recall", "changes", "explained", "budgets", "counts")
  expect_equal(remote[same], local[same])
  expect_equal(remote$performance[1:5, ], local$performance[1:5, ])
  expect_true(all(is.na(c(remote$auc, remote$flow$worst))))
  expect_error(glance(fit, table, "job"), "unknown label")
  x$y <- NULL
  expect_message(
    bare <- glance(fit, copy_rows(con, x)), "needs the true classes"
  )
  expect_equal(bare$coverage, expected$coverage[[3]])
})

test_on_tables("the black box's bands are read from their column", {
  withr::local_seed(1)
  policy <- score_bands(low = 0, middle = 0.3, high = 0.7, .class = "bad")
  fit <- quick_fit(draw_loans(1000), threshold = policy)
  x <- draw_loans(500)
  x$.black_box_class <- as.character(predict(fit$black_box, x))
  changes <- table(x$.black_box_class, predict(fit, x))[fit$classes, ]
  expect_equal(c(summary(fit, copy_rows(con, x))$changes), c(changes))
})
