loans <- withr::with_seed(1, draw_loans(4000))
role <- rep_len(c("train", "train", "validation", "calibration"), 4000)
held <- loans[role == "calibration", ]
live <- live_loans(FALSE)

book_fit <- function(black_box = loan_oracle(), ..., data = loans) {
  withr::with_seed(1, partial_rules(
    status ~ ., data, black_box, max_loss = Inf, split = role, ...,
    rules = rule_set(debt > 1 ~ "bad", debt <= -0.5 ~ "good")
  ))
}
logistic <- function(x, y) glm(y ~ ., binomial, cbind(x, y))
fit <- book_fit()

# One `part` of a measure of the book, in the first period.
from_book <- function(monitor, measure, part) {
  book <- tidy(monitor, "book")
  book[[part]][book$measure == measure & book$period == 1]
}

# The book's rates, from `rows`.
slow_book <- function(fit, rows) {
  decided <- predict(fit, rows)
  own <- predict(loan_oracle(), rows)
  shares <- function(values) as.vector(prop.table(table(values)))
  errors <- function(by) as.vector(tapply(rows$status != by, by, mean))
  good <- 1 - default_chance(rows)
  list(
    decision = shares(decided), decision_error = errors(decided),
    outcome = shares(rows$status), black_box = shares(own),
    black_box_error = errors(own),
    score = shares(cut(good, c(0, 0.01, 0.03, 0.1, 0.25, 0.5, 0.75, 0.9, 1))),
    share = mean(is.na(match_rules(fit, rows)))
  )
}

test_that("the book's rates are those of the period's rows", {
  watch <- monitor_rules(fit, live, "month")
  slow <- slow_book(fit, live[live$month == 1, ])
  for (measure in names(slow)) {
    expect_equal(from_book(watch, measure, "rate"), slow[[measure]])
  }
})

test_that("each reference is all the rows to which nothing was fitted", {
  watch <- monitor_rules(fit, live, "month")
  scored <- loans[role != "train", ]
  references <- list(
    decision = held, decision_error = held, share = held, outcome = loans,
    black_box = scored, black_box_error = scored, score = scored
  )
  for (measure in names(references)) {
    expect_equal(
      from_book(watch, measure, "expected"),
      slow_book(fit, references[[measure]])[[measure]]
    )
  }
  chosen <- list(
    book_fit(logistic), suppressMessages(book_fit(min_recall = c(bad = 0.9)))
  )
  for (fit in chosen) {
    watch <- monitor_rules(fit, live, "month")
    expect_length(from_book(watch, "black_box", "expected"), 0L)
  }
})

test_that("a model that the fit trained has only held-out rows' scores", {
  set.seed(1)
  fit <- partial_rules(status ~ ., loans[1:500, ], logistic, max_rules = 1)
  expect_equal(sum(fit$baseline$scores$rows), 100)
  expect_equal(sum(fit$baseline$values$rows), 500 * 4)
})

test_that("gaps and new categories in the black box's columns are found", {
  fit <- book_fit(logistic)
  live$age[live$month == 4 & live$income > 1] <- NA
  new <- live$month > 4 & live$income > 1
  live$job <- replace(paste(live$job), new, "vet")
  expect_message(
    watch <- suppressWarnings(monitor_rules(fit, live, "month")),
    paste("unknown\\s+for\\s+the", sum(new | is.na(live$age)), sep = "\\s+")
  )
  alarms <- tidy(watch, "alarms")
  expect_identical(alarms$measure, c("gaps", "unfamiliar"))
  expect_identical(alarms$about, c("Column age", "Column job"))
  expect_identical(c(alarms$from, alarms$to), c(4L, 5L, 4L, 6L))
  expect_equal(alarms$observed[[2]], mean(new[live$month > 4]))
})

test_that("a black box that fails on ordinary rows stops the monitor", {
  fit$black_box <- loan_oracle(function(chance) stop("no licence"))
  expect_error(monitor_rules(fit, live, "month"), "no licence")
  live$age[[1]] <- NA
  expect_error(monitor_rules(fit, live, "month"), "no licence")
})

test_that("scores that spread raise an alarm, though no decision changes", {
  scored <- function(x) transform(x, score = default_chance(x))
  fit <- book_fit(score_column("score", "bad"), data = scored(loans))
  live <- scored(live)
  live$score <- plogis(qlogis(live$score) * ifelse(live$month > 3, 2, 1))
  alarms <- tidy(monitor_rules(fit, live, "month"), "alarms")
  expect_identical(unique(alarms$measure), "score")
})

test_that("a fit keeps no count of a few rows for its monitors", {
  loans$job <- replace(paste(loans$job), 4, "vet")
  loans$income[c(8, 12)] <- NA
  by_debt <- black_box(\(x) plogis(-x$debt), classes = c("bad", "good"))
  baseline <- book_fit(by_debt, data = loans)$baseline
  expect_named(baseline, c("values", "categories", "scores"))
  expect_gte(min(unlist(lapply(baseline, `[[`, "rows"))), 5)
})

test_that("where decisions are not outcomes, the event is watched in each", {
  fit$task$decisions <- c("decline", "approve")
  fit$task$priced <- list(threshold = c(bad = 0.5))
  tally <- fit$evidence$calibration
  sums <- measure_sums(monitor_measures(fit)$decision_error, tally, 1L)
  expect_equal(
    sums$hits[, 3],
    as.vector(tapply(held$status == "bad", predict(book_fit(), held), sum))
  )
  fit$task["outcomes"] <- list(NULL)
  fit$task["priced"] <- list(NULL)
  tests <- measure_tests(monitor_measures(fit))
  expect_false(any(c("outcome", "score") %in% tests$measure))
})
