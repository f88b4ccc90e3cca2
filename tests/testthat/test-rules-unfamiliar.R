# Walks each row down the list, as a person would.
slow_first_familiar <- function(rules, x, train) {
  met <- slow_match_all(rules, x)
  tests <- rules_as_list(rules)
  vapply(seq_len(nrow(x)), function(row) {
    for (rule in seq_along(tests)) {
      if (slow_is_strange(tests[[rule]], x[row, ], train)) {
        return(NA_integer_)
      }
      if (met[row, rule]) {
        return(rule)
      }
    }
    NA_integer_
  }, 0L)
}

slow_is_strange <- function(conditions, row, train) {
  any(vapply(conditions, function(condition) {
    old <- train[[condition$column]]
    new <- row[[condition$column]]
    if (is.na(new)) {
      return(!anyNA(old))
    }
    (is.factor(old) || is.character(old)) && !as.character(new) %in% old
  }, NA))
}

# Training rows with gaps in two columns only, and with an unused level.
strange_case <- function(rules = 5L, ordered = TRUE) {
  train <- random_mixed_table(60, missing = 0)
  train$count[[1L]] <- train$grade[[2L]] <- NA
  train$job[train$job == "cook"] <- "clerk"
  rules <- with_familiar(random_rule_set(train, rules, ordered), train, TRUE)
  list(train = train, new = random_mixed_table(40), rules = rules)
}

guarded_fit <- function(defer = TRUE, rules = NULL) {
  set.seed(1)
  loans <- draw_loans(300)
  loans$age[[1L]] <- NA
  levels(loans$job) <- c(levels(loans$job), "judge")
  rules <- rules %||% rule_set(
    debt > 1 ~ "bad", age > 70 ~ "good", income < -1 & job != "pilot" ~ "bad",
    TRUE ~ "good"
  )
  box <- black_box(function(x) rep("bad", nrow(x)), classes = c("bad", "good"))
  # Against a black box that declines everyone, any list loses recall.
  suppressWarnings(partial_rules(
    status ~ ., loans, box, max_loss = Inf, rules = rules,
    defer_unfamiliar = defer
  ))
}

applicants <- data.frame(
  debt = c(2, NA, 0, 0, 0, 0, 0), income = c(NA, 0, NA, 0, -2, -2, 0),
  age = c(30, 30, 30, NA, 30, 30, 30),
  job = c("cook", "cook", "cook", "cook", "judge", "vet", "cook")
)

test_that("guards defer the rows that a walk down the list would", {
  set.seed(1)
  for (trial in 1:15) {
    case <- strange_case()
    for (rules in list(case$rules, case$rules[c(4, 2)])) {
      expect_identical(
        suppressWarnings(match_rules(rules, case$new)),
        slow_first_familiar(rules, case$new, case$train)
      )
    }
  }
})

test_that("a rule by itself is closed to its own unfamiliar values", {
  set.seed(2)
  for (trial in 1:10) {
    case <- strange_case(ordered = FALSE)
    alone <- vapply(1:5, function(rule) {
      !is.na(slow_first_familiar(case$rules[rule], case$new, case$train))
    }, logical(40))
    met <- suppressWarnings(match_rules(case$rules, case$new, "all"))
    expect_identical(met, alone)
    tally <- tally_rows(case$new, case$rules)
    expect_equal(sum_by(tally$rows, tally$rule, 5L), colSums(alone))
    picked <- suppressWarnings(pick_anchors(case$rules, case$new))
    expect_equal(max(0, tidy(picked)$total_coverage), mean(rowSums(alone) > 0))
  }
})

test_that("predicting warns once, of the gaps that rows reach", {
  fit <- guarded_fit(defer = FALSE)
  expect_no_warning(predict(fit, applicants[c(1, 4, 7), ]))
  warned <- capture_warnings(rule <- predict(fit, applicants[1:5, ], "rule"))
  expect_identical(rule, c(1L, 4L, 4L, 4L, 3L))
  expect_length(warned, 1L)
  expect_match(warned, "\"debt\" is missing in 1 row", fixed = TRUE)
  expect_match(warned, "\"income\" is missing in 1 row", fixed = TRUE)
  expect_match(warned, "\"job\" is \"judge\" in 1 row", fixed = TRUE)
  expect_no_warning(predict(cut_rules(fit, 2), applicants[3, ]))
})

test_that("every verb of a fit defers the same rows", {
  fit <- guarded_fit()
  expected <- c(1L, NA, NA, 4L, NA, NA, 4L)
  truth <- rep(c("bad", "good"), c(3, 4))
  suppressWarnings({
    expect_identical(predict(fit, applicants, "rule"), expected)
    expect_identical(predict(fit, applicants) == "good", expected %in% 4L)
    expect_identical(augment(fit, applicants)$.rule, expected)
    expect_identical(reasons(fit, applicants)$row, c(1L, 4L, 7L))
    expect_identical(match_rules(fit, applicants), expected)
    expect_equal(glance(fit, applicants, truth)$coverage, 3 / 7)
    venn <- venn_calibrate(fit, applicants, truth)
    expect_equal(rowSums(venn$counts), c(1, 0, 0, 2, 4))
    expect_identical(predict(venn, applicants)$.rule, expected)
    expect_equal(venn_metrics(venn, applicants, truth)$coverage, 3 / 7)
    expect_identical(
      predict(cut_rules(fit, 2), applicants, "rule"), c(1L, rep(NA, 6))
    )
    joined <- c(as_rule_set(fit)[1:3], rule_set(TRUE ~ "bad"))
    expect_identical(match_rules(joined, applicants), expected)
  })
  for (shown in list(fit, as_rule_set(fit), venn)) {
    expect_output(print(shown), "Unfamiliar rows are deferred")
  }
  expect_output(print(venn), "unfamiliar rows: deferred")
  expect_error(guarded_fit(defer = NA), "defer_unfamiliar")
})

test_that("a deferred row has no reason in a one-sided list", {
  fit <- guarded_fit(rules = rule_set(debt > 1 ~ "bad", income < 1 ~ "bad"))
  expect_identical(suppressWarnings(reasons(fit, applicants[1:3, ]))$row, 1L)
})

test_that("a file defers the same rows, and its counts depend on that", {
  skip_if_not_installed("jsonlite")
  path <- withr::local_tempfile()
  fit <- guarded_fit()
  write_rules(fit, path)
  read <- read_rules(path)
  expect_identical(as_rule_set(read)$familiar, fit$rules$familiar)
  expect_identical(
    suppressWarnings(predict(read, applicants)$.rule),
    c(1L, NA, NA, 4L, NA, NA, 4L)
  )
  lines <- readLines(path)
  expect_match(lines, "\"version\": 2", all = FALSE)
  writeLines(lines[!grepl("defer_unfamiliar", lines)], path)
  expect_warning(read_rules(path), "edited")
  writeLines(sub("\"version\": 2", "\"version\": 1", lines), path)
  expect_error(read_rules(path), "unknown key")
})

test_on_engines("SQL defers the same rows", {
  set.seed(3)
  cases <- replicate(5, strange_case(), simplify = FALSE)
  x <- cases[[1L]]$new
  sets <- lapply(cases, `[[`, "rules")
  sets <- c(sets, lapply(sets, with_order, FALSE))
  table <- copy_rows(con, x)
  expect_sql_matches(sets, x, table)
  for (rules in sets[c(1, 6:8)]) {
    despite_unfamiliar(expect_equal(
      match_rules(rules, table)$rows[1:5], tabulate(match_rules(rules, x), 5L)
    ))
  }
  table <- copy_rows(con, applicants[1:5, ])
  expect_warning(
    decided <- predict(guarded_fit(), table, "rule"),
    "\"income\" is missing in 1 row"
  )
  expect_identical(fetch_rows(decided)$.rule, c(1L, NA, NA, 4L, NA))
  expect_warning(match_rules(guarded_fit(FALSE), table), "debt")
})
