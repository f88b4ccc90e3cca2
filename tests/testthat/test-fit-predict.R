set.seed(1)
loans <- draw_loans(1500)
fresh <- draw_loans(1000)
fit <- cut_rules(quick_fit(loans, split = roles_in_turn(1500)), rules = 3)

test_that("a reason is sufficient, and deferred rows are the black box's own", {
  skip_on_cran()
  for (seed in 1:24) {
    set.seed(seed)
    x <- random_mixed_table(500)
    y <- noisy_classes(x[c("count", "dummy")], 2 + seed %% 2)
    new <- random_mixed_table(300)
    fit <- allow_lost_class(partial_rules(
      x, y, "rpart", method = if (seed %% 4 < 2) "regret" else "mistakes",
      max_rules = 5, only_class = if (seed %% 3 == 0) "A", max_loss = 0.1,
      control = quick_control()
    ))
    rules <- as_rule_set(fit)
    met <- slow_match_all(rules, new)
    met[slow_is_unfamiliar(rules, new, x), ] <- FALSE
    decided <- predict(fit, new)
    given <- reasons(fit, new)
    expect_setequal(given$row, which(rowSums(met) > 0))
    holds <- vapply(which(!duplicated(given$rule)), function(i) {
      rule <- given$rule[[i]]
      meets <- met[, rule]
      if (grepl("no earlier rule", given$reason[[i]])) {
        meets <- meets & rowSums(met[, seq_len(rule - 1), drop = FALSE]) == 0
      }
      all(decided[meets] == given$class[[i]]) &&
        identical(which(meets), given$row[given$rule == rule])
    }, NA)
    expect_true(all(holds))
    deferred <- rowSums(met) == 0
    expect_identical(decided[deferred], predict(fit$black_box, new)[deferred])
  }
})

test_that("the black box never sees a covered row", {
  asked <- new.env()
  spy <- fit
  spy$black_box <- black_box(list(), function(model, x) {
    asked$debt <- c(asked$debt, x$debt)
    predict(loan_oracle(), x)
  })
  rule <- predict(spy, fresh, type = "rule")
  predict(spy, fresh[!is.na(rule), ])
  expect_null(asked$debt)
  predict(spy, fresh)
  expect_identical(asked$debt, fresh$debt[is.na(rule)])
})

test_that("new data is lined up by name and label", {
  expected <- predict(fit, fresh)
  shuffled <- cbind(id = 1:1000, rev(fresh))
  shuffled$job <- factor(fresh$job, rev(levels(fresh$job)))
  expect_identical(predict(fit, new_data = shuffled), expected)
  alone <- lapply(1:20, function(row) {
    predict(fit, transform(fresh[row, ], job = as.character(job)))
  })
  expect_identical(unlist(alone), expected[1:20])
  expect_error(predict(fit, fresh[-3]), "no column \"age\"")
  expect_error(predict(fit, transform(fresh, age = "old")), "\"age\".*numbers")
  expect_error(predict(fit), "newdata")
  expect_error(predict(fit, fresh, typo = "prob"), "typo")
})

test_that("an unseen category warns once", {
  own <- quick_fit(loans, "rpart", method = "mistakes")
  new <- transform(fresh, job = "diver")
  for (call in list(predict, augment, reasons, glance)) {
    expect_match(capture_warnings(call(own, new)), "job.*diver", all = TRUE)
    expect_length(capture_warnings(call(own, new)), 1)
  }
})

test_that("probabilities and intervals can be recounted from the rows", {
  held <- loans[roles_in_turn(1500) == "calibration", ]
  slot <- function(x) {
    replace(rule <- predict(fit, x, type = "rule"), is.na(rule), 4L)
  }
  n <- tabulate(slot(held))
  bad <- tabulate(slot(held)[held$status == "bad"], 4)
  right <- tabulate(slot(held)[held$status == predict(fit, held)], 4)
  # A rule with no calibration rows takes the frequencies of its other rows.
  in_all <- tapply(loans$status == "bad", factor(slot(loans), 1:4), mean)
  rate <- ifelse(n > 0, bad / n, in_all)
  at <- slot(fresh)
  prob <- predict(fit, fresh, type = "prob")
  expect_equal(prob$bad, ifelse(at < 4, rate[at], default_chance(fresh)))
  expect_equal(prob$good, 1 - prob$bad)
  added <- augment(fit, fresh, black_box = TRUE)
  expect_identical(added[1:5], fresh)
  expect_identical(added$.black_box_class, predict(loan_oracle(), fresh))
  expect_equal(added$.pred_lower, (right / (n + 1))[at])
  expect_equal(added$.pred_upper, ((right + 1) / (n + 1))[at])
  expect_identical(is.na(added$.reason), at == 4)
})

test_that("with no calibration rows every interval is [0, 1]", {
  bare <- quick_fit(loans, split = c(train = 0.7, validation = 0.3))
  added <- augment(bare, fresh)
  expect_true(all(added$.pred_lower == 0 & added$.pred_upper == 1))
  expect_equal(rowSums(predict(bare, fresh, type = "prob")), rep(1, 1000))
  expect_output(print(bare), "validation rows, which also chose")
})

test_that("tables keep their columns and types with no rows or no rules", {
  types <- function(table) lapply(table, class)
  for (empty in list(fit, cut_rules(fit, rules = 0))) {
    for (call in list(augment, reasons, \(...) predict(..., type = "prob"))) {
      expect_identical(types(call(empty, fresh[0, ])), types(call(fit, fresh)))
      expect_identical(types(call(empty, fresh[1, ])), types(call(fit, fresh)))
    }
    expect_identical(types(tidy(empty)), types(tidy(fit)))
    expect_identical(predict(empty, fresh[0, ]), fresh$status[0])
  }
})

test_that("a fit's calibrated rules are saved, and scored like any others", {
  held <- loans[roles_in_turn(1500) == "calibration", ]
  venn <- venn_calibrate(fit, held, held$status)
  path <- withr::local_tempfile(fileext = ".json")
  write_rules(fit, path)
  expect_equal(tidy(read_rules(path)), tidy(venn))
  expect_equal(
    venn_metrics(fit, fresh, fresh$status),
    venn_metrics(venn, fresh, fresh$status)
  )
})

test_that("a fit's rules have exact confidence intervals", {
  held <- loans[roles_in_turn(1500) == "calibration", ]
  met <- held$status[predict(fit, held, type = "rule") %in% 1L]
  exact <- stats::binom.test(sum(met == "bad"), length(met), conf.level = 0.9)
  first <- confint(fit, 1, level = 0.9)
  expect_equal(c(first$lower[[1L]], first$upper[[1L]]), c(exact$conf.int))
  expect_identical(unique(confint(fit)$rule), c(tidy(fit)$rule, NA))
})

test_that("a fit from a newer release is refused", {
  fit$format_version <- 99L
  expect_error(predict(fit, fresh), "format version 99")
})
