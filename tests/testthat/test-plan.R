loans <- withr::with_seed(1, draw_loans(300))
loans$debt <- loans$debt + seq_len(300) / 1e6

# A fit, and the rows that each of its models was `trained` on.
spied_fit <- function(data, ...) {
  trained <- list()
  fitter <- function(x, y) {
    trained <<- c(trained, list(match(x$debt, data$debt)))
    loan_oracle()
  }
  list(fit = quick_fit(data, fitter, ...), trained = trained)
}

test_that("by default four folds share all but a fifth of each class", {
  spied <- spied_fit(loans)
  whole <- spied$trained[[1]]
  held <- lapply(spied$trained[-1], function(rows) setdiff(whole, rows))
  expect_identical(lengths(held), rep(60L, 4L))
  expect_setequal(unlist(held), whole)
  aside <- table(loans$status[-whole])
  expect_lte(max(abs(aside - table(loans$status) / 5)), 1)
  expect_equal(summary(spied$fit)$recall$rows, as.vector(aside))
})

test_that("a split, a certificate or counting fits one model on 60%", {
  shares <- c(train = 0.6, validation = 0.4)
  cases <- list(split = shares, confidence = 0.9, method = "mistakes")
  for (i in seq_along(cases)) {
    spied <- rlang::inject(spied_fit(loans, !!!cases[i]))
    expect_identical(lengths(spied$trained), 180L)
  }
})

test_that("a certificate gets the labels that nothing else learns from", {
  sizes <- function(...) {
    fit <- suppressMessages(quick_fit(loans, confidence = 0.9, ...))
    unname(vapply(fit$evidence[roles], \(tally) sum(tally$rows), 0))
  }
  expect_equal(sizes(), c(60, 180, 60))
  expect_equal(sizes(rules = loan_rules()), c(0, 240, 60))
  expect_equal(
    sizes(rules = loan_rules(), min_recall = c(bad = 0.8)), c(60, 180, 60)
  )
  expect_equal(sizes(method = "mistakes"), c(180, 60, 60))
})

test_that("each row is scored by the model that did not see it", {
  remembers <- function(x, y) {
    black_box(function(new) {
      seen <- new$debt %in% x$debt
      bad <- ifelse(seen, NA, default_chance(new))
      cbind(bad = replace(bad, seen, 1), good = replace(1 - bad, seen, 0))
    })
  }
  spec <- new_spec(remembers)
  data <- read_rows(new_source(loans[1:4], loans$status, list(), spec), spec)
  plan <- withr::with_seed(1, draw_plan(data, spec))
  scores <- score_plan(data, plan, spec, spec_learner(spec, data$classes))
  expect_length(plan$judging, 240L)
  expect_equal(
    scores$judging$prob[, "bad"], default_chance(loans)[plan$judging]
  )
})

test_that("the number of synthetic rows has no part in the plan", {
  trained <- lapply(c(0, 500, 4000), function(count) {
    control <- rule_control(synthetic_rows = count, beam_width = 2, bins = 16)
    spied_fit(loans, control = control)$trained
  })
  expect_length(unique(trained), 1L)
})

test_that("groups stay whole in every role and fold", {
  groups <- withr::with_seed(1, sample(60, 300, TRUE))
  for (case in list(list(), list(method = "mistakes"))) {
    spied <- rlang::inject(spied_fit(loans, groups = groups, !!!case))
    for (rows in spied$trained) {
      expect_length(intersect(groups[rows], groups[-rows]), 0L)
    }
  }
  named <- quick_fit(cbind(loans, who = paste(groups)), groups = "who")
  expect_identical(tidy(named), tidy(quick_fit(loans, groups = groups)))
  expect_identical(predict(named, loans), predict(named, loans[1:4]))
  expect_match(printed_text(named), "Intervals count groups, not their rows")
})

test_that("copies of a row in one group certify no more than the row", {
  bounds <- function(copies, ...) {
    fit <- suppressMessages(quick_fit(
      loans[rep(1:300, copies), ], rules = loan_rules(), confidence = 0.9,
      split = c(validation = 1), groups = rep(1:300, copies)
    ))
    tradeoff(fit)[c("judged_loss", "judged_changed")]
  }
  alone <- as.matrix(bounds(1))[-1L, ]
  expect_lt(max(abs(as.matrix(bounds(6))[-1L, ] / alone - 1)), 0.02)
})

test_that("bad groups are named", {
  fit <- function(...) quick_fit(loans, ...)
  expect_error(fit(groups = 1:3), "`groups` must")
  expect_error(fit(groups = c(NA, 2:300)), "`groups` must")
  expect_error(fit(groups = "who"), "\"who\"")
  expect_error(fit(groups = rep(1, 300)), "`groups`.*only 1")
  expect_error(
    fit(groups = rep(1:30, each = 10), split = roles_in_turn(300)), "two roles"
  )
})

test_that("every class trains, however few its rows", {
  for (seed in 1:20) {
    set.seed(seed)
    truth <- factor(sample(3, 7, TRUE))
    groups <- if (seed > 10) sample(5, 7, TRUE)
    data <- list(strata = truth, rows = list(groups = groups))
    drawn <- list(
      assign_roles(data, new_spec("rpart"), pooled = FALSE, trains = TRUE),
      assign_roles(data, new_spec("rpart"), pooled = TRUE, trains = TRUE),
      draw_roles(c(0.4, 0.3, 0.3), truth, groups)
    )
    for (role in drawn) {
      expect_setequal(truth[role == 1L], truth)
    }
  }
})

test_that("copies of a row stay together, and natural repeats need not", {
  copy <- c(1:300, rep(which(loans$status == "bad"), 2))
  spied <- expect_silent(spied_fit(loans[copy, ]))
  expect_length(spied$trained, 5L)
  for (rows in spied$trained) {
    expect_identical(tabulate(rows, 300)[rows], tabulate(copy)[rows])
  }
  fit <- function(data, ...) {
    quick_fit(data, "rpart", method = "mistakes", max_rules = 1, ...)
  }
  expect_no_warning(fit(loans[copy, ], groups = copy))
  expect_no_warning(fit(loans[copy, ], split = roles_in_turn(300)[copy]))
  coarse <- transform(
    loans, debt = round(debt), income = income > 0, age = age %/% 30
  )
  people <- as.data.frame(datasets::Titanic)
  people <- people[rep(1:32, people$Freq), 1:4]
  for (data in list(coarse, stats::setNames(people, c(1:3, "status")))) {
    expect_no_warning(fit(data))
    expect_null(find_copies(data[names(data) != "status"], data$status))
  }
})
