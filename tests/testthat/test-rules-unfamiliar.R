# Training rows with gaps and labels on each side of five rows, and with an
# unused level.
strange_case <- function(rules = 5L, ordered = TRUE) {
  train <- random_mixed_table(60, missing = 0)
  train$job[train$job %in% c("cook", "NA", "owner's")] <- "clerk"
  train$job[1:9] <- rep(c("NA", "owner's"), 4:5)
  train$grade[train$grade %in% c("mid", "top")] <- "low"
  train$grade[10:18] <- rep(c("mid", "top"), 4:5)
  train$count[1:5] <- train$grade[1:5] <- NA
  train$amount[1:4] <- train$job[21:24] <- NA
  rules <- with_familiar(random_rule_set(train, rules, ordered), train, TRUE)
  list(train = train, new = random_mixed_table(40), rules = rules)
}

guarded_fit <- function(defer = TRUE, rules = NULL) {
  set.seed(1)
  loans <- draw_loans(300)
  loans$age[1:5] <- NA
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

test_that("a value of four training rows is deferred, and of five decided", {
  grades <- c("low", "mid", "high", "top")
  new <- data.frame(
    debt = c(0, NA, 0, 0, 0, 0, 0, 0),
    job = c("cook", "cook", "vet", NA, "judge", "cook", "cook", "cook"),
    grade = c("low", "low", "low", "low", "low", "mid", NA, "top")
  )
  rules <- rule_set(
    debt > 5 ~ "bad", job == "clerk" ~ "bad", grade == "high" ~ "bad",
    TRUE ~ "good"
  )
  box <- black_box(function(x) rep("bad", nrow(x)), classes = c("bad", "good"))
  decide <- function(rows) {
    set.seed(1)
    some <- function(usual, odd) {
      sample(c(rep(odd, rows), rep_len(usual, 300 - rows * length(odd))))
    }
    train <- data.frame(
      debt = some(1:9, NA),
      job = factor(
        some(c("cook", "clerk"), c("vet", NA)),
        c("clerk", "cook", "judge", "vet")
      ),
      grade = ordered(some(c("low", "high"), c("mid", NA)), grades)
    )
    y <- sample(c("bad", "good"), 300, TRUE)
    fit <- allow_lost_class(
      partial_rules(train, y, box, max_loss = Inf, rules = rules)
    )
    rule <- expect_no_warning(predict(fit, new, "rule"))
    expect_identical(rule, slow_first_familiar(as_rule_set(fit), new, train))
    expect_identical(predict(fit, new) == "bad", is.na(rule))
    rule
  }
  expect_identical(decide(4), c(4L, rep(NA, 7)))
  # No row had the levels "judge" and "top".
  expect_identical(decide(5), c(4L, 4L, 4L, 4L, NA, 4L, 4L, NA))
})

test_that("a bound on an ordered factor defers the rare levels within it", {
  grades <- c("a", "b", "c", "d", "e", "f")
  train <- data.frame(grade = ordered(rep(grades, c(9, 4, 5, 0, 4, 9)), grades))
  new <- data.frame(grade = grades)
  for (cut in c("b", "c", "d")) {
    tests <- list(list(new_condition("grade", "<=", cut)), list())
    rules <- with_familiar(random_rule_set(train, 2L, rules = tests), train)
    expect_identical(
      match_rules(rules, new), c(1L, NA, if (cut == "b") 2L else 1L, NA, NA, 2L)
    )
  }
})

test_that("a saved fit keeps the setting that it was made with", {
  skip_if_not_installed("rpart")
  saved <- readRDS(test_path("fixtures", "objects-0.2.0.rds"))
  new <- transform(saved$new, town = "Oslo", owner = NA)
  for (name in c("costs", "threshold")) {
    fit <- saved$objects[[name]]
    expect_identical(defers_unfamiliar(as_rule_set(fit)), name == "threshold")
    plain <- slow_match_first(as_rule_set(fit), new)
    rule <- without_novelty_warnings(predict(fit, new, "rule"))
    if (name == "costs") {
      expect_identical(rule, plain)
      expect_gt(sum(!is.na(rule)), 0L)
    } else {
      expect_lt(sum(!is.na(rule)), sum(!is.na(plain)))
    }
  }
})

test_that("without deferral, rules decide unfamiliar rows as they read", {
  fit <- guarded_fit(defer = FALSE)
  rule <- expect_no_warning(predict(fit, applicants, "rule"))
  expect_identical(rule, c(1L, 4L, 4L, 4L, 3L, 3L, 4L))
  expect_no_warning(predict(guarded_fit(), applicants))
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
    expect_output(print(shown), "A row is deferred if it reaches a test")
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
  expect_match(lines, "\"version\": 3", all = FALSE)
  writeLines(lines[!grepl("defer_unfamiliar", lines)], path)
  expect_warning(read_rules(path), "edited")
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
  decided <- expect_no_warning(predict(guarded_fit(), table, "rule"))
  expect_identical(fetch_rows(decided)$.rule, c(1L, NA, NA, 4L, NA))
  counts <- expect_no_warning(match_rules(guarded_fit(FALSE), table))
  expect_identical(counts$rows[1:4], c(1, 0, 1, 3))
})
