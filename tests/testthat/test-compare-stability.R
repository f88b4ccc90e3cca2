# The refits that `code` makes, each with the arguments that it was given.
spy_on_refits <- function(code) {
  seen <- list()
  real <- refit
  testthat::local_mocked_bindings(refit = function(rows, kept, arguments) {
    fit <- real(rows, kept, arguments)
    seen[[length(seen) + 1L]] <<- list(fit = fit, kept = kept)
    fit
  })
  list(result = code, refits = seen)
}

expect_same_request <- function(again, fit) {
  given <- function(fit) {
    spec <- Filter(length, fit$spec[names(fit$spec) != "control"])
    spec[sort(names(spec))]
  }
  testthat::expect_identical(given(again), given(fit))
  testthat::expect_identical(again$limits, fit$limits)
  testthat::expect_equal(
    fit_learner(again)$control$synthetic_rows,
    fit_learner(fit)$control$synthetic_rows
  )
}

test_that("the figures are those of the refits, counted slowly", {
  set.seed(1)
  loans <- draw_loans(400)
  fit <- quick_fit(loans, max_loss = 0.02)
  spied <- spy_on_refits(rule_stability(fit, loans, times = 3))
  refits <- lapply(spied$refits, `[[`, "fit")
  rule <- addNA(factor(predict(fit, loans, "rule")))
  same <- sapply(refits, function(other) {
    tapply(predict(other, loans) == predict(fit, loans), rule, mean)
  })
  rules <- tidy(spied$result)
  expect_lt(min(same, na.rm = TRUE), 1)
  same[table(rule) < 5, ] <- NA
  expect_equal(rules$agreement, unname(rowMeans(same)))
  expect_equal(rules$least_agreement, unname(apply(same, 1, min)))
  met <- function(conditions, i) {
    operator <- sub("^in$", "%in%", conditions$operator[[i]])
    values <- list(loans[[conditions$column[[i]]]], conditions$value[[i]])
    do.call(sub("not in", "%in%", operator), values)
  }
  own <- tidy(fit, by = "condition")
  alike <- sapply(refits, function(other) {
    theirs <- tidy(other, by = "condition")
    vapply(seq_len(nrow(own)), function(i) {
      any(vapply(which(theirs$column == own$column[[i]]), function(j) {
        abs(stats::cor(met(own, i), met(theirs, j))) >= 0.85
      }, NA))
    }, NA)
  })
  conditions <- tidy(spied$result, by = "condition")
  expect_setequal(conditions$text, own$text)
  expect_equal(
    conditions$alike[match(own$text, conditions$text)], rowMeans(alike)
  )
  expect_equal(
    tidy(spied$result, by = "refit")$coverage,
    vapply(refits, function(other) mean(!is.na(match_rules(other, loans))), 0)
  )
  expect_output(print(spied$result), "was not\\s+refitted")
  skip_if_not_installed("ggplot2")
  withr::local_pdf(NULL)
  expect_silent(plot(spied$result))
  expect_silent(print(ggplot2::autoplot(spied$result)))
})

test_that("a planted rule is kept by every refit, word for word", {
  set.seed(1)
  loans <- draw_loans(300)
  loans$status <- factor(ifelse(loans$job == "cook", "bad", "good"))
  cooks <- black_box(function(x) ifelse(x$job == "cook", "bad", "good"))
  fit <- quick_fit(loans, cooks, only_class = "bad")
  rules <- tidy(rule_stability(fit, loans, times = 2))
  expect_identical(rules$kept, c(1, NA))
  expect_identical(rules$by_rule, c(1, 0))
  other <- rule_stability(fit, loans, times = 1, only_class = "good")
  expect_identical(tidy(other)$kept, c(0, NA))
  expect_identical(tidy(other)$agreement, c(1, 1))
  expect_identical(tidy(other, by = "condition")$alike, 1)
})

test_that("refits have the fit's settings, and whole groups once each", {
  skip_if_not_installed("rpart")
  set.seed(1)
  loans <- cbind(draw_loans(400), id = rep(1:100, 4), w = rep(1:2, 200))
  fit <- partial_rules(
    status ~ ., loans, "rpart", threshold = c(bad = 0.3), max_changed = 0.1,
    rule_columns = c("debt", "age"), groups = "id", weights = "w",
    max_conditions = 2, defer_unfamiliar = TRUE, control = quick_control()
  )
  one <- spy_on_refits(rule_stability(fit, loans, times = 1))$refits[[1]]
  expect_same_request(one$fit, fit)
  expect_identical(one$fit$record$rule_columns, c("debt", "age"))
  expect_true(is_weighted(one$fit$evidence$train))
  expect_false(identical(one$fit$black_box$model, fit$black_box$model))
  expect_identical(unname(c(table(loans$id[one$kept]))), rep(4L, 80))
})

test_that("every kind of decision is made again", {
  skip_on_cran()
  set.seed(1)
  loans <- draw_loans(300)
  costs <- matrix(c(0, 1, 3, 0), 2, dimnames = rep(list(c("bad", "good")), 2))
  scored <- cbind(loans, p = default_chance(loans))
  fits <- list(
    quick_fit(loans, costs = costs, monotone = c(debt = "bad")),
    quick_fit(loans, min_recall = c(bad = 0.8)),
    quick_fit(loans, method = "mistakes", confidence = 0.8, max_loss = 0.2),
    quick_fit(scored, score_column("p", "bad", 0.3)),
    partial_rules(
      loans[1:4], NULL, loan_oracle(), threshold = c(bad = 0.3),
      max_changed = 0.05, control = quick_control()
    )
  )
  for (fit in fits) {
    again <- spy_on_refits(rule_stability(fit, scored, 1))$refits[[1]]$fit
    expect_same_request(again, fit)
  }
})

test_that("a fit saved by version 0.1.1 is made again", {
  skip_if_not_installed("rpart")
  saved <- readRDS(test_path("fixtures", "fit-0.1.1-rpart.rds"))
  spied <- spy_on_refits(rule_stability(saved$fit, saved$new, 1))
  again <- spied$refits[[1]]$fit
  expect_identical(again$spec$black_box, "rpart")
  expect_identical(again$limits, list(loss = 0.02))
})

test_that("one seed gives one result, under any plan", {
  skip_on_cran()
  skip_if_not_installed("future.apply")
  set.seed(1)
  loans <- draw_loans(200)
  fit <- quick_fit(loans)
  run <- function() {
    withr::with_seed(2, rule_stability(fit, loans, times = 2))
  }
  expected <- run()
  testthat::local_mocked_bindings(has_future_plan = function() TRUE)
  expect_identical(expect_silent(run()), expected)
})

test_that("what a refit lacks is asked for by name", {
  set.seed(1)
  loans <- draw_loans(200)
  fit <- partial_rules(
    loans[1:4], loans$status, loan_oracle(), weights = rep(1:2, 100),
    groups = rep(1:50, 4), control = quick_control()
  )
  run <- function(...) rule_stability(fit, loans, 1, ...)
  expect_error(run(), "`y` must name a column")
  expect_error(run(y = "status"), "`weights` must name")
  expect_error(run(y = "status", weights = "age"), "`groups` must name")
  expect_error(run(y = "status", share = 1), "share")
  expect_error(run(0.5), "must be named")
  expect_s3_class(
    run(y = "status", weights = "age", groups = 1:200), "rule_stability"
  )
  expect_error(rule_stability(markup_fit(), loans), "learned")
})

test_that("a black box that knows some of the rows can serve the refits", {
  skip_if_not_installed("rpart")
  set.seed(1)
  loans <- draw_loans(3000)
  split <- roles_in_turn(3000)
  seen <- loans[split == "train", ]
  model <- fit_black_box(seen[1:4], seen$status, "rpart")
  stability <- rule_stability(quick_fit(loans, model, split = split), loans, 2)
  expect_identical(nrow(tidy(stability, by = "refit")), 2L)
  expect_length(stability$rules$info, 0L)
})
