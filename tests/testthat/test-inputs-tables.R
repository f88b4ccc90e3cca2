# Awkward tables, each through every producer of rules and reader of a fit.

skip_on_cran()

with_column <- function(name, make) {
  data <- plain_table()
  data[[name]] <- make(data$a > 0, data$a)
  data
}

either <- function(name, yes, no) {
  with_column(name, function(positive, a) {
    ifelse(positive, yes[a %% length(yes) + 1], no[a %% length(no) + 1])
  })
}

awkward_text <- function() {
  data <- either(
    "a", c("Z\u00fcrich", "car, used"), c("owner's", "<b>{stop()}")
  )
  data[c("if", "y", "weights", "x1", "x10")] <- list(1, "k", 2, 1:2, TRUE)
  names(data)[1:2] <- c("loan {amount}", "paid=TRUE `%s`")
  data
}

# In each, the first column decides the class.
decided_tables <- list(
  "awkward names and levels" = awkward_text(),
  "dates" = with_column("a", function(positive, a) as.Date("2024-02-29") + a),
  "date-times" = with_column("a", function(positive, a) {
    as.POSIXct("2024-03-31 03:00", "Europe/Berlin") + 1800 * a
  }),
  "an ordered factor" = with_column("a", function(positive, a) ordered(a)),
  "infinities" = either("a", Inf, c(-Inf, 1, 2)),
  "missingness" = either("a", c(NA, NaN), 1:3),
  "kinds of blank" = either("a", c("", NA), c("NA", "A")),
  "an empty column" = with_column("b", function(positive, a) NA),
  "one column" = plain_table()[-2L],
  "labels that read as missing" = either("out", "NaN", "NA"),
  "labels with markup" = either("out", "{stop()}", "<=50K"),
  "labels -1 and 1" = either("out", 1, -1)
)

for (kind in names(decided_tables)) {
  data <- decided_tables[[kind]]
  x <- drop_outcome(data)

  test_that(paste("both methods learn from, and report on,", kind), {
    skip_if_not_installed("rpart")
    for (method in c("regret", "mistakes")) {
      fit <- tiny_fit(data, method = method)
      expect_learned(fit, data)
      expect_lt(mean(is.na(predict(fit, data, "rule"))), 0.2)
    }
    expect_consistent(cut_rules(fit, rules = 1), data)
  })

  test_that(paste("every producer's rules are right on", kind), {
    skip_if_not_installed("rpart")
    withr::local_seed(1)
    produced <- suppressMessages({
      box <- fit_black_box(x, data$out, "rpart")
      list(
        learn_rules(x, box, control = tiny_control()),
        mine_rules(x, data$out, 0.05, 1, 2),
        anchor_rules(x[1L, , drop = FALSE], box, x, control = tiny_control()),
        # A tree has no leaf for missing values.
        if (!anyNA(x[[1L]])) as_rule_set(partial_tree(x, data$out, box))
      )
    })
    for (rules in Filter(Negate(is.null), produced)) {
      first <- match_rules(rules, x)
      met <- !is.na(first)
      expect_true(met[[1L]])
      expect_identical(
        as.character(rules$class[first[met]]), as.character(data$out[met])
      )
    }
  })
}

test_on_engines("rules from every awkward table are calibrated and kept", {
  for (data in decided_tables) {
    rules <- suppressMessages(mine_rules(drop_outcome(data), data$out, 0.05, 1))
    # Without its fingerprint, the set takes these rows for fresh ones.
    rules <- through_file(rules)
    venn <- venn_calibrate(rules, data, data$out, ordered = TRUE)
    expect_identical(tidy(through_file(venn)), tidy(venn))
    class <- predict(venn, data)$.pred_class
    expect_identical(as.character(class), as.character(data$out))
    expect_identical(venn_metrics(venn, data, data$out)$coverage, 1)
    expect_identical(
      venn_calibrate(venn, copy_rows(con, data), "out")$counts, venn$counts
    )
  }
})

for (method in c("xgboost", "svm", "nnet")) {
  test_that(paste("a fit with", method, "learns from every awkward table"), {
    skip_if_not_installed(black_box_methods()[[method]]$package)
    settings <- if (method == "xgboost") list(nrounds = 20L)
    fitter <- function(x, y) {
      rlang::inject(fit_black_box(x, y, method, !!!settings))
    }
    for (data in decided_tables) {
      expect_learned(tiny_fit(data, fitter), data)
    }
  })
}

# Too little to learn from, or nearly.
poor_tables <- list(
  "97 good and 3 bad" = transform(
    plain_table(100L), out = rep(c("good", "bad"), c(97L, 3L))
  ),
  "a class of two rows, and one of none" = transform(
    plain_table(),
    out = factor(replace(out, 1:2, "odd"), c("none", "odd", "yes", "no"))
  ),
  "constant columns" = transform(plain_table(), a = 1, b = "k"),
  "five rows" = plain_table(5L)
)

for (kind in names(poor_tables)) {
  test_that(paste("a fit is valid with", kind), {
    skip_if_not_installed("rpart")
    skip_if_not_installed("nnet")
    data <- poor_tables[[kind]]
    expect_consistent(tiny_fit(data, "rpart", "regret"), data)
    fit <- tiny_fit(data, "nnet")
    expect_identical(levels(predict(fit, data)), levels(as.factor(data$out)))
  })
}

test_that("a table too small to split is refused", {
  expect_error(
    tiny_fit(data.frame(a = 1:3, out = c("x", "y", "x"))), "none of the 3 rows"
  )
})

test_that("renaming columns and levels changes nothing else", {
  skip_if_not_installed("rpart")
  data <- withr::with_seed(2, draw_loans(200))
  names(data)[[5L]] <- "out"
  renamed <- stats::setNames(data, c("if", "x10", "x1", "paid=TRUE", "out"))
  levels(renamed[[4L]]) <- c("'; DROP TABLE t; --", "", "NA", "<b>")
  for (method in c("regret", "mistakes")) {
    added <- lapply(list(data, renamed), function(data) {
      rows <- augment(tiny_fit(data, method = method, max_loss = 0.05), data)
      rows[c(".pred_class", ".rule", ".pred_lower", ".pred_upper")]
    })
    expect_identical(added[[2L]], added[[1L]])
  }
})

test_that("dates print as dates, and text as it was written", {
  skip_if_not_installed("rpart")
  reasons_for <- function(kind) {
    data <- decided_tables[[kind]]
    paste(unique(reasons(tiny_fit(data), data)$reason), collapse = " ")
  }
  expect_match(reasons_for("dates"), "a <= 2024-02-2[89]")
  expect_match(reasons_for("date-times"), "2024-03-31")
  expect_match(reasons_for("missingness"), "a is (not )?missing")
  expect_match(reasons_for("awkward names and levels"), "loan \\{amount\\}")
})

test_that("a decimal comma changes no cut, label or saved file", {
  skip_if_not_installed("rpart")
  data <- either("a", 0.8004, 0.7996)
  plain <- tiny_fit(data, method = "regret")
  withr::local_options(OutDec = ",")
  fit <- tiny_fit(data, method = "regret")
  expect_identical(tidy(fit), tidy(plain))
  expect_match(tidy(fit)$text[[1L]], "0.8", fixed = TRUE)
  expect_learned(fit, data)
  expect_consistent(fit, data)
})

test_that("a comma file that was read by semicolons is explained", {
  data <- utils::read.csv2(text = "a,b,out\n1,p,yes\n2,q,no")
  expect_error(partial_rules(out ~ ., data), "not split.*read.csv\\(")
})

test_that("list columns and repeated names are refused by every learner", {
  x <- drop_outcome(plain_table())
  listed <- replace(x, "b", list(as.list(x$b)))
  for (learn in every_learner()) {
    expect_error(learn(listed, x$a > 0), "\"b\" is a <list>")
    expect_error(learn(cbind(x, x[1L]), x$a > 0), "more than one column named")
  }
})
