fit <- watched_fit()
live <- live_loans()
whole <- monitor_rules(fit, live, "month")

test_that("each period's figures are those of its rows", {
  live$status[live$debt > 1.5 | live$month == 6] <- NA
  figures <- tidy(monitor_rules(fit, live, "month"))
  expect_identical(figures$period, rep(1:6, each = 4))
  expect_identical(figures$rule, rep(c(1:3, NA), 6))
  scored <- augment(fit, live, black_box = TRUE)
  by_cell <- function(hit) {
    c(tapply(hit, list(addNA(scored$.rule), scored$month), sum, na.rm = TRUE))
  }
  expect_equal(figures$share, by_cell(scored$month > 0) / 1000)
  expect_equal(figures$outcomes, by_cell(!is.na(scored$status)))
  expect_equal(figures$errors, by_cell(scored$status != scored$.pred_class))
  expect_equal(
    figures$changes, by_cell(scored$.black_box_class != scored$.pred_class)
  )
  expect_true(all(is.na(figures$error[21:24])))
  expect_equal(figures$expected_share[1:3], tidy(fit)$coverage)
  expect_equal(figures$expected_error[1:3], 1 - tidy(fit)$accuracy)
})

test_that("alarms say which rule moved, since when and by how much", {
  alarms <- tidy(whole, "alarms")
  error <- alarms[alarms$measure == "error" & alarms$rule %in% 2, ]
  expect_identical(c(error$from, error$to), c(4L, 6L))
  late <- live[live$month >= 4 & predict(fit, live, "rule") %in% 2, ]
  expect_equal(error$observed, mean(late$status == "bad"))
  shares <- alarms[alarms$measure == "share", ]
  expect_identical(shares$from[shares$rule %in% 3], 5L)
  expect_false(1 %in% alarms$rule)
  second <- tidy(whole)[tidy(whole)$rule %in% 2, ]
  expect_identical(second$error_alarm, 1:6 >= error$raised)
  expect_match(printed(whole), "Rule 2 .* proved bad rose .* since period 4,")
  steady <- monitor_rules(fit, live_loans(FALSE), "month")
  expect_identical(nrow(tidy(steady, "alarms")), 0L)
  expect_output(print(steady), "with no alarm")
})

test_that("months, parts of months and late outcomes add up to the whole", {
  months <- split(live, live$month)
  first <- monitor_rules(fit, months[[1]], "month")
  expect_equal(tidy(Reduce(update, months[-1], first)), tidy(whole))
  halves <- monitor_rules(fit, live[1:3000, ], "month")
  expect_error(update(halves, live[-(1:3000), ]), "has seen the periods")
  added <- update(halves, live[-(1:3000), ], repeated = "add")
  expect_equal(tidy(added), tidy(whole))
  replaced <- update(halves, live, repeated = "replace")
  expect_equal(tidy(replaced), tidy(whole))
  early <- monitor_rules(fit, live[names(live) != "status"], "month")
  expect_false(any(tidy(early)$error_alarm))
  restate <- function(watch, rows) update(watch, rows, repeated = "replace")
  expect_silent(late <- Reduce(restate, months[c(2, 1, 6, 3:5)], early))
  expect_equal(tidy(late), tidy(whole))
  expect_message(restate(whole, transform(live, status = NA)), "fewer rows")
  expect_message(restate(whole, months[[2]][1:9, ]), "period\\s+\"2\"")
})

test_that("a seen period is never taken in silence, whatever its counts", {
  first <- live[live$month == 1, ]
  for (period in list(1, as.Date("2025-03-01"), factor("March"))) {
    watch <- monitor_rules(fit, first, period)
    expect_error(
      update(watch, first, period), paste0(period, ".*\"add\".*\"replace\"")
    )
    twice <- update(watch, first, period, repeated = "add")
    expect_identical(tidy(twice)$rows, 2 * tidy(watch)$rows)
  }
  mixed <- transform(live, month = month + 5L)
  expect_error(update(whole, mixed), "the period \"6\".", fixed = TRUE)
})

test_that("no rate of under five rows is shown, though alarms count them", {
  second <- which(match_rules(fit, live) %in% 2L)
  live$status[second[duplicated(live$month[second])]] <- NA
  live$month[[1]] <- 7L
  watch <- monitor_rules(fit, live, "month")
  figures <- tidy(watch)
  few <- figures$outcomes %in% 1:4
  expect_gte(sum(few), 6L)
  expect_true(all(is.na(figures[few, c("errors", "error", "error_evidence")])))
  expect_false(anyNA(figures$error[figures$outcomes >= 5]))
  expect_true(all(is.na(figures$share[figures$period == 7L])))
  expect_equal(sum(watch$tallies$decisions$rows), nrow(live))
  expect_identical(max(watch$tallies$values$period), 6L)
  expect_no_match(printed(watch), "100.0%|NA")
  expect_error(monitor_rules(fit, live, seq_len(nrow(live))), "single people")
  skip_if_not_installed("ggplot2")
  withr::local_pdf(NULL)
  expect_silent(plot(watch))
})

test_that("the black box is asked only about the rows that were named", {
  asked <- rlang::env(rows = 0)
  counting <- black_box(function(x) {
    asked$rows <- asked$rows + nrow(x)
    ifelse(default_chance(x) > 0.5, "bad", "good")
  })
  fit <- watched_fit(black_box = counting)
  asks <- function(x, ...) {
    asked$rows <- 0
    monitor_rules(fit, x, "month", ...)
    asked$rows
  }
  deferred <- sum(is.na(match_rules(fit, live)))
  expect_equal(asks(live, black_box = "deferred"), deferred)
  expect_equal(asks(live), nrow(live))
  expect_equal(asks(live, black_box = "none"), 0)
  logged <- augment(fit, live, black_box = TRUE)
  expect_equal(asks(logged), 0)
  few <- live[c("debt", "income", "month", "status")]
  expect_message(
    watch <- monitor_rules(cut_rules(fit, rules = 2), few, "month"), "age"
  )
  expect_identical(is.na(tidy(watch)$error), rep(c(FALSE, FALSE, TRUE), 6))
})

test_that("declined rows with no outcome do not bias the deferred rows", {
  lenient <- loan_oracle(function(chance) ifelse(chance > 0.6, "bad", "good"))
  fit <- watched_fit(black_box = lenient)
  live <- live_loans(FALSE)
  live$status[predict(fit, live) == "bad"] <- NA
  other <- withr::with_seed(3, draw_loans(9000))
  watch <- monitor_rules(fit, live, "month", reference = other)
  expect_identical(nrow(tidy(watch, "alarms")), 0L)
  expect_true(all(is.na(tidy(watch)$expected_error[is.na(tidy(watch)$rule)])))
  book <- tidy(watch, "book")
  book <- book[book$measure == "decision_error" & !is.na(book$rate), ]
  approved <- predict(fit, other) == "good"
  expect_equal(book$expected, rep(mean(other$status[approved] == "bad"), 6))
})

test_that("a black box that moves away from a rule raises an alarm", {
  live <- augment(fit, live_loans(FALSE)[-5], black_box = TRUE)
  live$.black_box_class[live$month > 3 & live$age < 40] <- "good"
  alarms <- tidy(monitor_rules(fit, live, "month"), "alarms")
  expect_identical(
    as.list(alarms[!is.na(alarms$rule), c("rule", "measure", "from")]),
    list(rule = 1L, measure = "changed", from = 4L)
  )
})

test_that("the print says when the fit's rows are a poor reference", {
  shown <- function(...) printed(monitor_rules(watched_fit(...), live, "month"))
  halves <- c(train = 0.5, validation = 0.5)
  expect_match(shown(split = halves), "also chose its cut")
  expect_false(grepl("likelier|weights", printed(whole)))
})

test_that("under a threshold, errors are those of the fit's own decisions", {
  fit <- watched_fit(threshold = c(bad = 0.1))
  watch <- monitor_rules(fit, live, "month")
  expect_equal(sum(tidy(watch)$errors), sum(predict(fit, live) != live$status))
  expect_match(printed(watch), "decides bad above a probability of 0.1")
})

test_that("a fit made without outcomes is watched by its changed decisions", {
  set.seed(1)
  fit <- partial_rules(
    draw_loans(3000)[1:4], black_box = loan_oracle(), max_changed = 0.5,
    rules = as_rule_set(fit)
  )
  changes <- sum(predict(fit, live) != predict(loan_oracle(), live))
  blind <- tidy(monitor_rules(fit, live[-5], "month"))
  expect_equal(c(sum(blind$changes), sum(blind$outcomes)), c(changes, 0))
  watch <- monitor_rules(fit, live, "month", "status")
  expect_equal(sum(tidy(watch)$errors), sum(predict(fit, live) != live$status))
  expect_false(any(tidy(watch)$error_alarm))
  expect_match(printed(watch), "the reference rows have no outcomes")
  expect_message(groups <- coverage_by_group(fit, live[-5], "job"), "truth")
  expect_equal(sum(groups$changed * groups$decisions), changes)
  expect_true(all(is.na(groups$accuracy)))
})

test_that("periods of every kind keep their type and take their order", {
  kinds <- list(
    as.Date("2025-01-31") + 0:5, as.POSIXct("2025-01-01", "Asia/Tokyo") + 0:5,
    factor(month.abb[1:6], month.abb[1:6]), paste("week", 8:13), 1:6 / 4,
    c("2024-9", "2024-10", "2024-11", "2024-12", "2025-1", "2025-2")
  )
  live <- live[rev(seq_len(nrow(live))), ]
  for (kind in kinds) {
    old <- live$month < 5
    watch <- monitor_rules(fit, live[old, ], kind[live$month[old]])
    figures <- tidy(update(watch, live[!old, ], kind[live$month[!old]]))
    expect_identical(figures$period, rep(kind, each = 4))
    expect_equal(figures[-1], tidy(whole)[-1])
  }
  months <- month.abb[live$month]
  for (unordered in list(months, factor(months), paste0(live$month, "/2025"))) {
    expect_error(monitor_rules(fit, live, unordered), "no order of time")
  }
  expect_identical(tail(tidy(update(whole, live, 7L))$period, 1), 7L)
})

test_that("bad input is refused by name", {
  expect_error(monitor_rules(fit, live), "period")
  expect_error(monitor_rules(fit, live, "week"), "no column \"week\"")
  expect_error(monitor_rules(fit, live, 1:2), "each of the 6000 rows")
  expect_error(monitor_rules(fit, live, NA), "missing values")
  expect_error(monitor_rules(fit, live[0, ], "month"), "no rows")
  expect_error(monitor_rules(fit, rbind(live, live), 1:12000), "over 10,000")
  expect_error(monitor_rules(fit, live, "month", level = 1), "level")
  expect_error(monitor_rules(fit, live, "month", "job"), "unknown label")
  expect_error(
    monitor_rules(fit, live, "month", live$status, reference = live), "name"
  )
  expect_error(monitor_rules(fit, live, 1, reference = live[-1]), "reference")
  expect_error(update(whole, live, 0), "comes before")
  expect_error(update(whole, live, Sys.Date()), "kind seen before")
  expect_error(update(whole, live, repeated = "drop"), "repeated")
  named <- monitor_rules(fit, live, "month", "status")
  expect_message(update(named, live[-5], 7), "no column \"status\"")
  whole$format_version <- saved_format + 1L
  expect_error(tidy(whole), "Update partialrules")
})

test_that("a monitor holds no rows, and knits as a table", {
  more <- monitor_rules(fit, rbind(live, live), "month")
  expect_identical(object.size(more), object.size(whole))
  skip_if_not_installed("knitr")
  text <- knitr::knit_print(whole)
  expect_match(text, "| book | rate | could catch |", fixed = TRUE)
  expect_match(text, "| rule | if | then | share | error |", fixed = TRUE)
  expect_match(text, "The alarm dates from period 5")
})
