live <- live_loans(rows = 3000)
live$w <- ifelse(live$status == "good", 3, 1)
live$id <- rep(1:250, each = 12)
copies <- live[rep(seq_len(nrow(live)), live$w), ]
fit <- watched_fit()

test_that("rates are by weight, and counts are of rows", {
  watch <- monitor_rules(fit, live, "month", weights = w)
  found <- tidy(watch)
  rates <- c("share", "error", "expected_error")
  enough <- found$outcomes >= 5
  plain <- tidy(monitor_rules(fit, copies, "month"))
  expect_equal(found[enough, rates], plain[enough, rates])
  counts <- c("rows", "outcomes", "errors")
  expect_equal(found[counts], tidy(monitor_rules(fit, live, "month"))[counts])
  for (weights in list("w", live$w / 1000)) {
    same <- monitor_rules(fit, live, "month", weights = weights)
    expect_equal(tidy(same), found)
  }
  expect_match(printed(watch), "Rates are by weight")
})

test_that("copies of a row within its group add no evidence", {
  live$id <- seq_len(nrow(live))
  watch <- function(rows) monitor_rules(fit, rows, "month", groups = id)
  once <- tidy(watch(live))
  thrice <- tidy(watch(rbind(live, live, live)))
  expect_equal(thrice$share_evidence, once$share_evidence)
  expect_equal(thrice$rows, 3 * once$rows)
})

test_that("evidence builds up only over periods known to share no group", {
  live$id <- seq_len(nrow(live))
  watch <- function(rows) monitor_rules(fit, rows, "month", groups = id)
  evidence <- function(monitor) tidy(monitor)$share_evidence
  joined <- watch(rbind(live, live))
  expect_equal(evidence(joined), evidence(monitor_rules(fit, live, "month")))
  expect_no_match(printed(joined), "tested apart")
  months <- split(live, live$month)
  apart <- Reduce(update, months[-1], watch(months[[1]]))
  expect_match(printed(apart), "tested apart")
  expect_true(all(evidence(apart) <= evidence(joined) * (1 + 1e-9)))
  expect_lt(max(evidence(apart)), max(evidence(joined)) / 10)
  again <- update(apart, live, repeated = "replace")
  expect_equal(evidence(again), evidence(joined))
  live$id[[2]] <- 1L
  expect_equal(evidence(watch(live)), evidence(apart))
})

test_that("a monitor remembers its columns, and needs them again", {
  early <- live[live$month < 6, ]
  last <- live[live$month == 6, ]
  watch <- monitor_rules(fit, early, "month", weights = w, groups = id)
  expect_equal(
    tidy(update(watch, last)),
    tidy(monitor_rules(fit, live, "month", weights = w, groups = id))
  )
  expect_error(update(watch, last[names(last) != "w"]), "had `weights`")
  expect_error(update(watch, last[names(last) != "id"]), "had `groups`")
  expect_error(update(watch, early, repeated = "add"), "cannot be added")
  watch <- monitor_rules(fit, early, "month", weights = early$w)
  expect_error(update(watch, last), "had `weights`")
})

test_that("a reference has weights and groups of its own", {
  watch <- function(...) monitor_rules(fit, live, "month", ...)
  expect_equal(
    tidy(watch(reference = live, weights = w))$expected_share,
    tidy(watch(reference = copies))$expected_share
  )
  expect_error(watch(reference = live, weights = live$w), "must name a column")
  grouped <- watched_fit(groups = rep(1:2000, 2))
  expect_error(monitor_rules(grouped, live, "month"), "needs `groups`")
  expect_s3_class(
    monitor_rules(grouped, live, "month", reference = live), "rule_monitor"
  )
})

test_on_engines("a table's weights and groups count as its rows' do", {
  live$.black_box_class <- predict(loan_oracle(), live)
  names(live)[names(live) == "id"] <- "person"
  live$visitor <- live$person * 10 + live$month
  table <- copy_rows(con, live)
  watch <- function(rows, period, groups) {
    monitor_tables(
      monitor_rules(fit, rows, period, weights = w, groups = !!groups)
    )
  }
  for (groups in c("person", "visitor")) {
    expect_equal(watch(table, "month", groups), watch(live, "month", groups))
  }
  expect_equal(watch(table, 1, "person"), watch(live, 1, "person"))
})

test_that("group figures and comparisons follow weights and groups", {
  found <- coverage_by_group(fit, live, "job", weights = w)
  reference <- found$group[found$reference]
  plain <- coverage_by_group(fit, copies, "job", reference = reference)
  rates <- c("coverage", "accuracy", "rate.bad", "ratio.bad", "changed")
  expect_equal(found[rates], plain[rates])
  expect_equal(found$rows, as.vector(table(live$job)))
  expect_equal(found$shift.bad, found$rate.bad - found$black_box_rate.bad)
  live$id <- seq_len(nrow(live))
  twice <- coverage_by_group(fit, rbind(live, live), groups = id, group = "job")
  expect_equal(
    twice$coverage_lower, coverage_by_group(fit, live, "job")$coverage_lower
  )
  expect_error(coverage_by_group(fit, live, groups = id), "`group` is absent")
  old <- cut_rules(fit, rules = 0)
  shares <- function(...) {
    text <- printed(compare_fits(old, fit, ...))
    regmatches(text, gregexpr("[0-9.]+%", text))
  }
  expect_identical(shares(live, weights = w), shares(copies))
})

test_that("a report's rates are by weight, among rows with an outcome", {
  skip_if_not_installed("ggplot2")
  shares <- function(text) regmatches(text, regexpr("[0-9.]+%", text))
  weighted <- summary(fit, live, weights = w)
  plain <- summary(fit, copies)
  rates <- function(overview) {
    shares(c(
      display_flow(overview)$figures$`bad rate`,
      display_changes(overview)$figures$share,
      ggplot2::autoplot(overview, "flow")$data$text
    ))
  }
  expect_identical(rates(weighted), rates(plain))
  for (type in c("flow", "tradeoff")) {
    drawn <- ggplot2::autoplot(fit, type, live, weights = w)$data
    same <- ggplot2::autoplot(weighted, type)$data
    expect_equal(drawn[names(same)], same, ignore_attr = TRUE)
  }
  live$status[c(TRUE, FALSE, FALSE)] <- NA
  gaps <- suppressMessages(partial_rules(
    status ~ debt + income + job + age, live, loan_oracle(), max_loss = Inf,
    max_changed = 1, rules = as_rule_set(fit),
    split = rep(c("validation", "calibration"), each = 1500)
  ))
  held <- live[1501:3000, ]
  rule <- predict(gaps, held, "rule")
  bad <- tapply(held$status == "bad", rule, mean, na.rm = TRUE)
  expect_identical(rates(summary(gaps))[1:2], format_share(as.vector(bad))[1:2])
})

test_that("a comparison's plot gives only the size of a small rule", {
  skip_if_not_installed("ggplot2")
  rule <- predict(fit, live, "rule")
  rows <- live[c(which(rule == 1)[1:3], which(rule == 2)), ]
  labels <- ggplot2::autoplot(compare_fits(fit, fit, rows))$data$label
  expect_identical(labels[[1L]], "kept rule: 3 rows")
})
