test_that("reasons are true, sufficient and minimal, by brute force", {
  skip_on_cran()
  world <- small_world()
  read <- list()
  meets <- function(text) {
    read[[text]] <<- read[[text]] %||% slow_read_condition(text, world)
  }
  codes <- lapply(world$grid, function(column) match(column, column))
  faults <- character()
  complete <- logical()
  for (seed in 1:200) {
    case <- random_list(world, seed)
    # Without rows to compare with, no condition is left out.
    weighed <- seed > 140L
    if (!weighed) case$fit$column_summary$typical <- NULL
    ruled <- which(case$outcome > 0L)
    rows <- ruled[sample.int(length(ruled), min(6L, length(ruled)))]
    most <- seed %% 4L + 1L
    found <- without_novelty_warnings(
      principal_reasons(case$fit, world$grid[rows, ], max_reasons = most)
    )
    for (i in seq_along(rows)) {
      row <- rows[[i]]
      mine <- found$row == i
      columns <- stats::na.omit(found$column[mine])
      rivals <- which(case$plain != case$outcome[[row]])
      same <- lapply(codes, function(code) code[rivals] == code[[row]])
      forces <- function(sets) !any(Reduce(`&`, sets, rivals > 0L))
      met <- lapply(setdiff(found$condition[mine], "TRUE"), meets)
      whole <- all(found$complete[mine])
      checks <- c(
        count = sum(mine) %in% seq_len(most),
        class = all(as.integer(found$class[mine]) == case$outcome[[row]]),
        true = all(vapply(met, `[[`, NA, row)),
        sufficient = whole == forces(lapply(met, `[`, rivals)),
        minimal = !whole || !any(vapply(columns, function(name) {
          forces(same[setdiff(columns, name)])
        }, NA)),
        needed = whole || weighed || !any(utils::combn(same, most, forces))
      )
      faults <- c(faults, sprintf("%d: %s", seed, names(checks)[!checks]))
      complete <- c(complete, whole)
    }
  }
  expect_identical(faults, character())
  expect_gt(min(table(complete)[c("TRUE", "FALSE")]), 100)
})

test_that("a row's reasons do not depend on its batch or the threads", {
  world <- small_world()
  fit <- random_list(world, 3L)$fit
  explain <- function(x) without_novelty_warnings(principal_reasons(fit, x))
  all <- explain(world$grid)
  withr::local_options(partialrules.threads = 1)
  expect_identical(explain(world$grid), all)
  for (row in sample(nrow(world$grid), 15L)) {
    expect_equal(
      explain(world$grid[row, ])[-1L], all[all$row == row, -1L],
      ignore_attr = "row.names"
    )
  }
})

test_that("rows stay apart when their cells outgrow 64 bits", {
  set.seed(1)
  x <- as.data.frame(matrix(stats::rbinom(300 * 70, 1, 0.02), 300))
  tests <- lapply(names(x), \(name) list(new_condition(name, ">", 0)))
  rules <- build_rule_set(
    c(tests, list(list())), factor(rep(c("bad", "good"), c(70L, 1L))),
    describe_columns(x), TRUE
  )
  y <- ifelse(rowSums(x) > 0, "bad", "good")
  model <- black_box(list(), classes = c("bad", "good"), predict = \(model, x) {
    rep("good", nrow(x))
  })
  fit <- fit_any_list(x, y, model, rules = rules)
  found <- principal_reasons(fit, x, class = "bad")
  expect_identical(found$row, which(y == "bad"))
  expect_true(all(x[cbind(found$row, match(found$column, names(x)))] == 1))
})

test_that("a final else is explained by the rules that it avoids", {
  fit <- typed_loan_fit(rule_set(
    income > 1 ~ "good", job == "pilot" & age > 30 ~ "good", TRUE ~ "bad"
  ), by_risk(function(x) 1 - x$income - 2 * (x$job == "pilot")))
  found <- principal_reasons(fit, applicant(income = c(0, 2)))
  expect_named(found, c(
    "row", "class", "rank", "column", "condition", "text", "code", "basis",
    "complete", "withheld"
  ))
  expect_identical(
    found$condition, c("job != \"pilot\"", "income <= 1", "income > 1")
  )
  expect_identical(
    found$text[1:2], c("job is \"clerk\"", "income is low, at 0")
  )
  expect_identical(found$rank, c(1L, 2L, 1L))
  expect_identical(unique(found$basis), "rule")
  short <- principal_reasons(fit, applicant(), max_reasons = 1)
  expect_identical(short$complete, FALSE)
  expect_identical(
    principal_reasons(fit, applicant(income = c(0, 2)), class = "good")$row, 2L
  )
  expect_identical(principal_reasons(fit, applicant()[0L, ]), found[0L, ])
})

test_that("the rule's own columns rank first, and then the rarest", {
  fit <- typed_loan_fit(rule_set(
    age <= 79 ~ "good", debt > 0 & income <= -1 ~ "bad"
  ), by_risk(function(x) x$debt - x$income + x$age / 50 - 1))
  found <- principal_reasons(fit, applicant(1, -2, 80L))
  expect_identical(found$column, c("income", "debt", "age"))
})

test_that("a condition is left out where it does not count against the row", {
  fit <- typed_loan_fit(rule_set(debt > 1 & income <= 2 ~ "bad"))
  found <- principal_reasons(fit, applicant(2, c(-1, 1.5)))
  expect_identical(
    split(found$column, found$row),
    list("1" = c("debt", "income"), "2" = "debt")
  )
  expect_identical(found$complete, c(TRUE, TRUE, FALSE))
})

test_that("a bound that most rows meet gives way to the row's own value", {
  fit <- typed_loan_fit(
    rule_set(debt > 1 & income <= 2 & age <= 200 ~ "bad"),
    by_risk(function(x) 2 * x$debt - x$income + x$age / 20 - 3)
  )
  x <- applicant(2, -4 / 3, 75L)
  found <- principal_reasons(fit, x)
  expect_identical(found$condition, c("debt > 1", "income <= 2", "age <= 200"))
  expect_identical(
    found$text,
    c("debt is above 1", "income is low, at -1.333", "age is high, at 75")
  )
  expect_true(all(found$complete))
  words <- data.frame(
    column = c("debt", "income", "age", "age"), when = c(NA, NA, "low", "high"),
    text = c("Debt", "Pay", "Young", "Old")
  )
  expect_identical(
    principal_reasons(fit, x, dictionary = words)$text, c("Debt", "Pay", "Old")
  )
})

test_that("an extreme value that counts is named, though no rule needs it", {
  set.seed(1)
  x <- transform(draw_loans(900), late = stats::rpois(900L, 0.3))
  fit <- risk_fit(
    x, \(x) 2 * x$debt + x$late - 1,
    rule_set(debt > 1 ~ "bad", late > 1 ~ "bad", income > 1 ~ "good")
  )
  new <- cbind(applicant(c(2, 2), c(-9, 0)), late = c(10L, 0L))
  found <- principal_reasons(fit, new)
  expect_setequal(found$column[found$row == 1L], c("debt", "late"))
  expect_identical(found$column[found$row == 2L], "debt")
  expect_identical(found$basis, c("rule", "black box", "rule"))
  expect_true(all(found$complete))
  short <- principal_reasons(fit, new, max_reasons = 1)
  expect_identical(short$complete, c(TRUE, TRUE))
})

test_that("a rule that the black box disputes still gives a reason", {
  fit <- typed_loan_fit(rule_set(debt <= -1 & age > 60 ~ "bad"))
  found <- principal_reasons(fit, applicant(-3, age = 70L))
  expect_identical(found$condition, "age > 60")
  expect_false(found$complete)
})

test_that("a dictionary's words follow the value", {
  set.seed(1)
  x <- draw_loans(900)
  x$debt[1:90] <- NA
  risk <- function(x) {
    ifelse(is.na(x$debt), 2, x$debt^2 - 2) + 4 * (x$job == "cook")
  }
  words <- data.frame(
    column = c("debt", "debt", "debt", "job", "job", "age", "income"),
    when = c("high", "low", "missing", "cook", NA, NA, NA),
    text = c("Much", "Little", "Unknown", "Cook", "Job", "Age", "Pay")
  )
  new <- applicant(c(2, -2, NA, 0), job = c("clerk", "clerk", "clerk", "cook"))
  lists <- list(rule_set(age > 200 ~ "good"), rule_set(
    is.na(debt) ~ "bad", debt > 1.5 ~ "bad", debt <= -1.5 ~ "bad",
    job == "cook" ~ "bad"
  ))
  for (rules in lists) {
    fit <- risk_fit(x, risk, rules)
    said <- \(words) principal_reasons(fit, new, dictionary = words)$text
    expect_identical(said(words), words$text[1:4])
    general <- transform(words[-(2:4), ], when = NA)
    expect_identical(said(general)[3:4], c("debt is missing", "Job"))
  }
  expect_error(said(transform(words[1L, ], when = "big")), "not \"big\"")
})

test_that("a bare else gives one reason, about no column", {
  fit <- typed_loan_fit(rule_set(TRUE ~ "bad"))
  found <- principal_reasons(fit, applicant())
  expect_identical(found$column, NA_character_)
  expect_identical(found$complete, TRUE)
})

test_that("a dictionary words reasons, and its groups count once", {
  fit <- typed_loan_fit(rule_set(debt > 1 & income <= 0 & age <= 30 ~ "bad"))
  words <- data.frame(
    column = c("debt", "income", "age"), code = c(7, 7, 12),
    text = c("Too much {debt}", "Too much {debt}", "Short history")
  )
  row <- applicant(2, -1, 20L)
  found <- principal_reasons(fit, row, max_reasons = 2, dictionary = words)
  expect_identical(found$code, c("7", "12"))
  expect_identical(found$text, words$text[2:3])
  expect_identical(found$column, c("debt, income", "age"))
  expect_identical(found$condition[[1L]], "debt > 1 & income <= 0")
  expect_true(all(found$complete))
  named <- stats::setNames(words$text, words$column)
  expect_identical(
    principal_reasons(fit, row, dictionary = named)$text, found$text
  )
  refused <- function(words, message, x = row) {
    expect_error(principal_reasons(fit, x, dictionary = words), message)
  }
  refused(words[-3L, ], "no entry for the columns \"age\" and \"job\"")
  refused(words, "no entry for the column \"job\"", applicant())
  refused(words[c(1:3, 3L), ], "more than one entry for \"age\"")
  refused(transform(words, code = 1), "more than one text")
  refused(transform(words, text = NA), "needs one text")
  refused(words[1:2], "no column \"text\"")
  refused("debt", "must be a data frame")
})

test_that("labels come from the training columns, or else the new ones", {
  set.seed(1)
  data <- draw_loans(300)
  data$status[[1L]] <- NA
  attr(data$debt, "label") <- "Debt ratio"
  attr(data$age, "labels") <- "Not a label"
  fit <- suppressMessages(typed_loan_fit(
    rule_set(debt > 1 & income <= 0 & age <= 70 ~ "bad"), data = data
  ))
  row <- applicant(2)
  attr(row$income, "label") <- "Pay"
  expect_identical(
    principal_reasons(fit, row)$text,
    c("Debt ratio is above 1", "Pay is low, at 0", "age is low, at 40")
  )
})

test_that("named rules are named beside their reasons and advice", {
  rules <- rule_set(debt > 1 ~ "bad", income > 1 ~ "good")
  fit <- typed_loan_fit(with_traits(rules, list(rule_names = c("Debt", ""))))
  x <- applicant(c(2, 0), 2)
  expect_identical(principal_reasons(fit, x)$rule_name, c("Debt", NA, NA))
  expect_identical(recourse(fit, x, "bad")$.rule_name, c("Debt", "Debt"))
})

test_that("a list past the step limit is refused", {
  local_mocked_bindings(most_explaining_steps = 3)
  fit <- typed_loan_fit(rule_set(debt > 1 ~ "bad", income > 1 ~ "good"))
  expect_error(principal_reasons(fit, applicant(2)), "too many ways")
  expect_error(recourse(fit, applicant(2), "good"), "too many ways")
})

test_that("bad arguments to principal_reasons() are named", {
  fit <- typed_loan_fit(rule_set(debt > 1 ~ "bad"))
  expect_error(principal_reasons(fit, applicant(), "Bad"), "not \"Bad\"")
  expect_error(principal_reasons(fit, applicant(), max_reasons = 0), "whole")
  expect_error(principal_reasons(fit, applicant()[-1L]), "no column \"debt\"")
  expect_error(principal_reasons(list(), applicant()), "partial_rules")
})

# Loans of which two have each of the jobs and grades that start with "rare".
rare_loans <- function() {
  set.seed(1)
  data <- draw_loans(900)
  data$job <- replace(as.character(data$job), 1:6, paste0("rare", 1:3))
  grades <- c("low", "rare4", "mid", "rare5", "top")
  data$grade <- ordered(sample(grades[c(1, 3, 5)], 900, TRUE), grades)
  data$grade[7:10] <- c("rare4", "rare5")
  data
}

test_that("no letter names a rare label other than the row's own", {
  data <- rare_loans()
  box <- black_box(function(x) {
    odd <- 4 * grepl("rare", paste(x$job, x$grade))
    bad <- stats::plogis(x$debt + 3 * (x$job == "cook") + odd - 1 +
                           3 * (x$grade == "top"))
    cbind(bad = bad, good = 1 - bad)
  })
  data$status <- predict(box, data)
  typed <- rule_set(
    job == "cook" ~ "bad", grade == "top" ~ "bad", TRUE ~ "good"
  )
  for (defer in c(TRUE, FALSE)) {
    fits <- list(
      quick_fit(data, box, defer_unfamiliar = defer),
      typed_loan_fit(typed, box, data, defer_unfamiliar = defer)
    )
    for (fit in fits) {
      found <- without_novelty_warnings(
        principal_reasons(fit, data, max_reasons = Inf)
      )
      expect_true(all(c("job", "grade") %in% found$column))
      said <- paste(found$condition, found$text)
      own <- paste(data$job, data$grade)[found$row]
      for (label in paste0("rare", 1:5)) {
        expect_identical(
          unique(said[grepl(label, said) & !grepl(label, own)]), character()
        )
      }
      if (is.na(without_novelty_warnings(predict(fit, data[1L, ], "rule")))) {
        expect_match(said[found$row == 1L], "rare1", all = FALSE)
      }
    }
  }
})

test_that("that a value is familiar is never given as a reason", {
  rules <- rule_set(
    job == "cook" & debt > 1 ~ "bad", age > 70 ~ "bad", income <= 0 ~ "bad",
    job == "pilot" ~ "bad", TRUE ~ "good"
  )
  data <- rare_loans()
  fit <- typed_loan_fit(rules, data = data, by_risk(function(x) {
    x$age / 20 - x$income + 2 * (x$job %in% c("cook", "pilot")) - 3
  }))
  x <- cbind(applicant(income = c(-1, 1)), grade = "low")
  # A gap in `age`, or a rare job, would have had both rows deferred.
  expect_identical(predict(fit, transform(x, age = NA), "rule"), c(NA, NA) + 0L)
  found <- principal_reasons(fit, x)
  expect_identical(found$condition[found$row == 1L], "income <= 0")
  expect_setequal(
    found$condition[found$row == 2L],
    c("age <= 70", "income > 0", "job not in {\"cook\", \"pilot\"}")
  )
  expect_true(all(found$complete))
  all <- principal_reasons(fit, data[-(1:10), ], max_reasons = Inf)
  expect_no_match(all$condition, "missing|familiar|clerk|nurse")
})

test_that("a blank is called blank, and is a gap to a dictionary", {
  set.seed(1)
  x <- data.frame(job = sample(c("", "clerk", "cook"), 600, TRUE))
  risk <- \(x) ifelse(x$job == "", 2, -2)
  words <- data.frame(
    column = "job", when = c(NA, "missing"), text = c("Job", "No job given")
  )
  lists <- list(rule_set(job == "" ~ "bad"), rule_set(job == "cook" ~ "good"))
  for (rules in lists) {
    fit <- risk_fit(x, risk, rules)
    said <- \(...) principal_reasons(fit, data.frame(job = ""), ...)
    expect_identical(said()$text, "job is blank")
    expect_identical(said()$condition, "job == \"\"")
    expect_identical(said(dictionary = words)$text, "No job given")
    expect_identical(said(dictionary = words[1L, ])$text, "job is blank")
  }
})

test_that("one error names every column that a dictionary lacks", {
  set.seed(1)
  x <- as.data.frame(matrix(stats::rnorm(300 * 25), 300))
  fit <- risk_fit(x, rowSums, rule_set(V1 > 1 & V2 > 0 ~ "bad"))
  error <- expect_error(principal_reasons(fit, x, dictionary = c(V1 = "One")))
  said <- conditionMessage(error)
  named <- regmatches(said, gregexpr("V[0-9]+", said))[[1L]]
  expect_setequal(named, names(x)[-1L])
})
