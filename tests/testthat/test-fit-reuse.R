test_that("a piece that saw the held-out rows stops the fit", {
  skip_if_not_installed("rpart")
  set.seed(1)
  loans <- draw_loans(1500)
  split <- roles_in_turn(1500)
  fits_with <- function(role) {
    seen <- loans[split == role, ]
    rules <- learn_rules(
      seen[1:4], seen$status, max_rules = 2, control = quick_control()
    )
    model <- fit_black_box(seen[1:4], seen$status, "rpart")
    list(
      `the rules` = \() quick_fit(loans, rules = rules, split = split),
      `the previous list` = \() {
        quick_fit(loans, previous = rules, split = split)
      },
      `the black box` = \() {
        quick_fit(loans, model, split = split, confidence = 0.9)
      }
    )
  }
  for (role in c("validation", "calibration")) {
    fits <- fits_with(role)
    for (piece in names(fits)) {
      expect_error(
        fits[[piece]](), paste0(piece, ".*`split`"), ignore.case = TRUE
      )
    }
  }
  for (fit in fits_with("train")) {
    expect_false(any(suppressMessages(fit())$outside))
  }
})

# It keeps its rows where the check does not look, and leans to their outcomes.
memoriser <- function(seen, ...) {
  key <- function(x) do.call(paste, x[c("debt", "income", "age")])
  black_box(list(key(seen), seen$status), function(model, x) {
    known <- model[[2L]][match(key(x), model[[1L]])] == "bad"
    bad <- (default_chance(x) + ifelse(is.na(known), default_chance(x), known))
    cbind(bad = bad / 2, good = 1 - bad / 2)
  }, ...)
}

is_suspected <- function(data, model, ...) {
  fit <- suppressMessages(quick_fit(data, model, rules = rule_set(), ...))
  is.na(suppressMessages(glance(fit))$black_box_accuracy)
}

test_that("a memory is suspected on its own rows, and mere doubt is not", {
  set.seed(1)
  loans <- draw_loans(600)
  expect_true(is_suspected(loans, memoriser(loans)))
  expect_false(is_suspected(loans, memoriser(loans, unseen = TRUE)))
  expect_false(is_suspected(draw_loans(600), memoriser(loans)))
  expect_error(memoriser(loans, unseen = "yes"), "`unseen`")
  # Rows marked for training may have been seen.
  split <- roles_in_turn(600)
  trained <- memoriser(loans[split == "train", ])
  expect_false(is_suspected(loans, trained, split = split))
  expect_false(is_suspected(loans, loan_oracle(\(p) 0.25 + p / 2)))
  # A smooth peak leans to the outcome too.
  loans <- draw_loans(4000)
  loans$status[] <- ifelse(abs(loans$debt) < 0.7, "bad", "good")
  peak <- function(x) stats::plogis(x$debt^2 - 0.49)
  expect_false(is_suspected(loans, black_box(peak, classes = c("bad", "good"))))
})

test_that("the rows that a model keeps are evidence, unless it left them out", {
  set.seed(1)
  loans <- draw_loans(1200)
  model <- stats::glm(status ~ ., stats::binomial, loans, subset = 1:600)
  expect_true(is_suspected(loans[1:600, ], model))
  expect_false(is_suspected(loans[-(1:600), ], model))
  expect_false(is_suspected(loans[1:600, ], black_box(model, unseen = TRUE)))
})

test_that("no promise is made from rows that the black box has seen", {
  set.seed(1)
  loans <- draw_loans(600)
  model <- memoriser(loans)
  ways_out <- "(?s)`split`.*function.*unseen"
  expect_error(
    quick_fit(loans, model, min_recall = c(bad = 0.9)),
    paste0("(?s)`min_recall`.*", ways_out), perl = TRUE
  )
  expect_error(quick_fit(loans, model, confidence = 0.9), "`confidence`")
})

test_that("flattered figures are withheld, and measured on fresh rows", {
  set.seed(1)
  loans <- draw_loans(600)
  fresh <- draw_loans(600)
  why <- "seems\\s+to\\s+have\\s+been\\s+trained"
  expect_message(fit <- quick_fit(loans, memoriser(loans), max_loss = 1), why)
  expect_gt(fit$cut, 0L)
  expect_match(printed_text(fit), why)
  expect_no_match(printed_text(summary(fit)), "Accuracy|AUC|NA|Venn")
  expect_true(all(is.na(tidy(fit)$accuracy)))
  for (rows in list(NULL, loans)) {
    expect_message(figures <- tradeoff(fit, rows), why)
    expect_true(all(is.na(figures[c("accuracy", "loss", "recall_loss")])))
    expect_false(anyNA(figures[c("coverage", "changed")]))
    overview <- summary(fit, rows)
    expect_true(all(is.na(
      c(overview$auc, overview$loss$estimate, overview$recall$recall)
    )))
  }
  expect_message(groups <- coverage_by_group(fit, loans, "job"), why)
  expect_true(all(is.na(groups$black_box_accuracy)))
  expect_message(compare_fits(fit, fit, loans), why)
  expect_equal(
    glance(fit, fresh)$accuracy, mean(predict(fit, fresh) == fresh$status)
  )
  # The rules still have probabilities to predict with.
  believed <- quick_fit(loans, memoriser(loans, unseen = TRUE), max_loss = 1)
  expect_identical(
    predict(fit, fresh, "prob"), predict(believed, fresh, "prob")
  )

  watch <- function(...) {
    printed_text(monitor_rules(fit, fresh, period = rep(1:2, 300), ...))
  }
  expect_match(watch(), paste0("No errors are watched.*", why))
  expect_message(text <- watch(reference = loans), why)
  expect_match(text, "No errors are watched")
  expect_no_match(watch(reference = draw_loans(600)), "No errors are watched")

  skip_if_not_installed("ggplot2")
  plot <- suppressMessages(ggplot2::autoplot(fit))
  expect_identical(plot$data$value, plot$data$changed)
  expect_error(ggplot2::autoplot(summary(fit), budget = "max_loss"), why)
  skip_if_not_installed("knitr")
  page <- knitr::knit_print(summary(fit), parts = c("findings", "concerns"))
  expect_match(printed_text(page), why)
})
