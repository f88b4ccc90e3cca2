test_on_engines("a table is monitored as its rows are", {
  fit <- watched_fit()
  live <- live_loans(rows = 3000)
  live$.black_box_class <- predict(loan_oracle(), live)
  live$status[live$debt > 1.5 | live$month == 6] <- NA
  live$week <- paste("week", live$month + 7)
  live$day <- as.Date("2025-01-01") + live$month
  table <- copy_rows(con, live)
  for (asked in c("deferred", "all", "none")) {
    expect_equal(
      monitor_tables(monitor_rules(fit, table, "week", black_box = asked)),
      monitor_tables(monitor_rules(fit, live, "week", black_box = asked))
    )
  }
  expected <- tidy(monitor_rules(fit, live, "day"))
  found <- tidy(monitor_rules(fit, table, "day"))
  expect_equal(as.double(found$period), as.double(expected$period))
  expect_equal(found[-1], expected[-1])
  last <- copy_rows(con, live[live$month == 6, ])
  watch <- monitor_rules(fit, live[live$month < 6, ], "month")
  expect_equal(tidy(update(watch, last))[-1], expected[-1])
  expect_equal(tidy(update(watch, last, 6))[-1], expected[-1])
  expect_equal(
    tidy(monitor_rules(fit, live, "month", reference = last)),
    tidy(monitor_rules(fit, live, "month", reference = live[live$month == 6, ]))
  )
  expect_error(monitor_rules(fit, table, live$month), "name of a column")
  live$month[[1]] <- NA
  expect_error(monitor_rules(fit, copy_rows(con, live), "month"), "missing")
})

test_on_engines("a table's gaps, unfamiliar values and scores are its rows'", {
  scored <- function(x) transform(x, score = default_chance(x))
  set.seed(1)
  fit <- partial_rules(
    status ~ ., scored(draw_loans(2000)), score_column("score", "bad", 0.3),
    rules = rule_set(debt > 1 ~ "bad"), max_loss = Inf
  )
  live <- scored(live_loans(rows = 1200))
  live$score[1:8] <- c(score_cuts, 1)
  live$age[live$month == 5 & live$debt > 0] <- NA
  live$job <- replace(paste(live$job), live$month == 4 & live$debt > 0, "vet")
  found <- monitor_tables(monitor_rules(fit, copy_rows(con, live), "month"))
  expect_equal(found, monitor_tables(monitor_rules(fit, live, "month")))
  expect_contains(found$alarms$measure, c("gaps", "unfamiliar"))
})

test_on_engines("a fit to a table compares with all the rows it counted", {
  set.seed(1)
  fit <- partial_rules(
    status ~ . - id, copy_rows(con, draw_loans(5000)), loan_oracle(),
    rules = as_rule_set(watched_fit()), max_loss = Inf, sample_rows = 500
  )
  figures <- tidy(monitor_rules(fit, live_loans(), "month"))
  expect_equal(figures$expected_share[1:3], tidy(fit)$coverage)
  expect_equal(figures$expected_error[1:3], 1 - tidy(fit)$accuracy)
  expect_false(anyNA(figures$expected_error))
})

test_on_engines("a row with no score has no decision of the black box", {
  scored <- function(x) transform(x, score = default_chance(x))
  set.seed(1)
  fit <- partial_rules(
    status ~ ., scored(draw_loans(2000)), score_column("score", "bad", 0.3),
    rules = as_rule_set(watched_fit()), max_loss = Inf
  )
  live <- scored(live_loans(rows = 1200))
  deferred <- is.na(match_rules(fit, live))
  live$score[!deferred] <- NA
  figures <- suppressMessages(tidy(monitor_rules(fit, live, "month")))
  wrong <- (live$score > 0.3) != (live$status == "bad")
  expect_equal(sum(figures$errors[is.na(figures$rule)]), sum(wrong[deferred]))
  expect_equal(tidy(monitor_rules(fit, copy_rows(con, live), "month")), figures)
  live$score[which(deferred)[[1]]] <- NA
  figures <- suppressMessages(tidy(monitor_rules(fit, live, "month")))
  expect_equal(sum(figures$outcomes), nrow(live) - 1)
  expect_equal(tidy(monitor_rules(fit, copy_rows(con, live), "month")), figures)
})

test_that("a table that trained the black box shows a monitor no errors", {
  skip_if_not_installed("RSQLite")
  withr::local_seed(1)
  loans <- draw_loans(1000)
  model <- glm(status ~ debt + income, binomial, loans)
  loans$.black_box_class <- predict(black_box(model), loans)
  con <- withr::local_db_connection(DBI::dbConnect(RSQLite::SQLite()))
  table <- copy_rows(con, loans)
  fit <- partial_rules(status ~ debt + income, table, model)
  monitor <- suppressMessages(monitor_rules(fit, table, 1))
  expect_identical(sum(tidy(monitor)$outcomes), 0)
})
