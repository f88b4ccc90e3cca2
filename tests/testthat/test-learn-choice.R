loan_problem <- function(max_loss = 0.005, ...) {
  x <- withr::with_seed(1, draw_loans(1500))[1:4]
  learner_problem(
    learner_rows(x, loan_oracle()), learn_settings(c("bad", "good"), ...),
    limits = list(loss = max_loss, recall_loss = rep(4 * max_loss, 2)),
    goal = tuned$fit_worth
  )
}

# What an estimator gives, if each rule agrees with the black box on the share
# of rows that it `explains`, and the rest are deferred.
judged_as <- function(rules, coverage, loss, explains, gross = 0) {
  tally <- new_table(list(
    rule = seq_len(length(rules) + 1L),
    black_box = c(as.integer(rules$class), 1L),
    weight = c(explains, 1 - sum(explains))
  ))
  list(coverage = coverage, loss = loss, gross = gross, tally = tally)
}

# For rules that did not come from the engine.
worths_of <- function(rules, judged, problem) {
  classes <- problem$settings$only_class %||% problem$settings$classes
  labels <- match(as.character(rules$class), classes) - 1L
  prefix_worths(list(labels = labels), rules, judged, problem)
}

test_that("a prefix is worth its coverage, less its loss and its length", {
  problem <- loan_problem(coverage = 0.8)
  problem[c("rule_charge", "bonus", "reason_values")] <- list(0.005, 1:0, 1:0)
  rules <- rule_set(debt > 1 ~ "bad", debt < 0 & age > 30 ~ "good")
  problem$goal[c("loss", "shortfall", "gross")] <- c(2, 1, 50)
  judged <- judged_as(
    rules, c(0, 0.5, 0.9), c(0, 0.01, 0.03), c(0.4, 0.3), c(0, 0, 0.001)
  )
  expected <- 0.4 * c(0, 1, 1) - c(0.8, 0.3, 0) - c(0, 0.02, 0.06) -
    0.005 * c(0, 1.125, 2.375) - c(0, 0, 0.05)
  expect_equal(worths_of(rules, judged, problem), expected)
  problem$goal[["unfinished"]] <- 1
  expect_equal(worths_of(rules, judged, problem), expected - c(5, 5, 0) / 1000)
  expect_error(worths_of(rules[1], judged, problem), "not those of this list")
})

test_that("a one-sided list earns the bonus of its own class", {
  problem <- loan_problem(only_class = "good")
  problem[c("rule_charge", "bonus")] <- list(0, c(7, 2))
  rules <- rule_set(a > 1 ~ "good")
  judged <- judged_as(rules, c(1, 1), c(0, 0), 0.25)
  expect_equal(worths_of(rules, judged, problem), c(0, 0.5))
})

test_that("each column past four in a reason halves a rare decision's worth", {
  problem <- loan_problem()
  problem[c("rule_charge", "bonus", "reason_values")] <- list(0, 1:0, 1:0)
  last_worth <- function(...) {
    rules <- rule_set(...)
    none <- double(length(rules))
    judged <- judged_as(rules, c(1, none + 1), c(0, none), c(none[-1], 1))
    utils::tail(worths_of(rules, judged, problem), 1)
  }
  long <- e > 1 & f > 1 & g > 1 & h > 1 ~ "bad"
  expect_equal(last_worth(long), 1)
  # One column answers a rival, however long that is.
  expect_equal(last_worth(a > 1 & b > 1 ~ "good", long), 1 / 2)
  expect_equal(last_worth(a > 1 ~ "good", b > 1 ~ "good", long), 1 / 4)
  expect_equal(last_worth(a > 1 ~ "good", a < 0 ~ "good", long), 1 / 2)
  expect_equal(last_worth(e > 2 ~ "good", long), 1)
  expect_equal(last_worth(a > 1 ~ "bad", long), 1)
})

test_that("a previous rule pays for all its terms, and gains by staying", {
  problem <- loan_problem()
  problem[c("rule_charge", "bonus")] <- list(0.008, c(0, 0))
  rules <- problem$previous <- rule_set(debt > 1 & age > 30 ~ "bad")
  judged <- judged_as(rules, c(1, 1), c(0, 0), 0.5)
  expect_equal(
    prefix_worths(previous_candidate(problem), rules, judged, problem),
    c(0, 0.02 - 0.01)
  )
})

test_that("a prefix must be within every budget, wherever it stands", {
  judged <- list(
    loss = c(0, 2, 1, 1, 3), recall_loss = cbind(9, c(0, 0, 0, 5, 0))
  )
  expect_identical(longest_within(judged, list(loss = 1)), 3L)
  expect_identical(
    longest_within(judged, list(loss = 1, recall_loss = c(Inf, 4))), 2L
  )
  expect_identical(
    longest_within(list(loss = c(0, 0.1 * 3)), list(loss = 0.3)), 1L
  )
})

test_that("the choice beats each first candidate, within the budgets", {
  worths <- vapply(c(0.001, 0.004, 0.02), function(limit) {
    problem <- loan_problem(limit)
    rows <- problem$searched
    expect <- expected_use(rows, problem$task)
    estimator <- function(rules) expect(rules, names(problem$limits))
    is_within <- function(rules) {
      judged <- estimator(rules)
      judged$loss <= limit & apply(judged$recall_loss, 1, max) <= 4 * limit
    }
    best_worth <- function(rules) {
      max(worths_of(rules, estimator(rules), problem)[is_within(rules)])
    }
    rivals <- improve_lists(
      problem, tuned$first_prices, work = tuned$first_work
    )
    rivals <- lapply(rivals, candidate_rules, problem)
    rivals <- Filter(function(rules) all(is_within(rules)), rivals)
    chosen <- best_worth(choose_list(problem, estimator, rows))
    expect_gte(chosen, max(-1, vapply(rivals, best_worth, 0)) - 1e-12)
    chosen
  }, 0)
  expect_gt(worths[[3L]], worths[[1L]])
})

test_that("a budget's price rises if it is overspent, and else falls", {
  used <- c(0, 0.5, 0.9, 1, 1.01, 2, 99, Inf)
  steps <- price_step(used)
  expect_identical(sign(log(steps)), sign(used - 1))
  expect_false(is.unsorted(steps))
  expect_true(all(is.finite(log(steps))))
})

# Drops each term in turn unless the rule then takes more `real` rows of another
# class, or the drop is not `allowed()`.
slow_pruning <- function(list, problem, real, allowed) {
  rows <- slice_rows(problem$searched, real)
  mistakes <- function(list, rule) {
    rules <- engine_rule_set(list, problem)
    first <- max.col(cbind(slow_match_all(rules, rows$x), TRUE), "first")
    sum(first == rule & rows$class != rules$class[[rule]])
  }
  for (rule in seq_len(list$kept)) {
    for (term in rev(seq_along(list$terms[[rule]]))) {
      shorter <- list
      shorter$terms[[rule]] <- list$terms[[rule]][-term]
      needless <- length(shorter$terms[[rule]]) > 0 &&
        mistakes(shorter, rule) == mistakes(list, rule)
      if (needless && allowed(shorter)) {
        list <- shorter
      }
    }
  }
  list
}

test_that("the terms that are dropped are those of a plain search", {
  dropped <- 0
  for (seed in 1:12) {
    set.seed(seed)
    x <- small_table(200, 5)
    rows <- learner_rows(x, noisy_classes(x, 3))
    settings <- learn_settings(levels(rows$class))
    problem <- learner_problem(rows, settings)
    # The other rows stand for synthetic ones.
    problem[c("real", "real_searched")] <- list(x[1:25, ], 25)
    ids <- seq_len(nrow(problem$binning$conditions)) - 1
    list <- list(
      terms = replicate(5, as.list(sort(sample(ids, 3))), simplify = FALSE),
      labels = sample(0:2, 5, TRUE), kept = 4L, worth = 0
    )
    allowed <- function(list) sum(unlist(list$terms)) %% 3 > 0
    judge <- function(list) list(worths = rep(allowed(list) - 1, 6))
    pruned <- accept_drops(list, problem, judge)
    expect_identical(pruned, slow_pruning(list, problem, 1:25, allowed))
    dropped <- dropped + 15 - sum(lengths(pruned$terms))
  }
  expect_gt(dropped, 12)
})

test_that("a condition that only synthetic rows need is dropped", {
  skip_if_not_installed("nnet")
  for (seed in 1:3) {
    set.seed(seed)
    rules <- tidy(partial_rules(Species ~ ., iris, "nnet"))
    expect_lte(max(rules$conditions[rules$class == "setosa"]), 1)
  }
})

test_that("the expected tally shares each row out by its probabilities", {
  sample <- loan_problem()$searched
  sample$weights <- rep_len(1:3, nrow(sample$x))
  rules <- rule_set(debt > 1 ~ "bad", income > 0 ~ "good")
  first <- factor(match_rules(rules, sample$x), exclude = NULL)
  tally <- expected_tally(sample, first_rules(rules, sample$x))
  expect_equal(
    c(xtabs(weight ~ rule + black_box + truth, tally)),
    c(xtabs(sample$prob * sample$weights ~ first + sample$class))
  )
})
