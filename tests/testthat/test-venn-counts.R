test_that("counts equal those of a plain R matcher", {
  withr::local_seed(1)
  for (rows in c(1, 64, 2049, 9000)) {
    x <- random_mixed_table(rows)
    y <- factor(sample(c("a", "c", "d", NA), rows, TRUE), letters[1:4])
    rules <- random_rule_set(x, 20)
    count <- function(ordered) {
      tally <- label_tally(x, with_order(rules, ordered), y, levels(y))
      tally_matrix(tally, "truth", 20L + ordered, levels(y))
    }
    labelled <- outer(y, levels(y), `==`) & !is.na(y)
    each <- crossprod(slow_match_all(rules, x), labelled)
    expect_equal(unname(count(FALSE)), each)
    first <- factor(slow_match_first(rules, x), c(1:20, NA), exclude = NULL)
    expect_equal(c(count(TRUE)), c(table(first, y)))
  }
})

test_that("counts and mean scores are the same on every engine", {
  withr::local_seed(2)
  x <- random_mixed_table(30000)
  y <- factor(sample(3, 30000, TRUE))
  rules <- random_rule_set(x[1:200, ], 60)
  plan <- match_plan(rules, x, warn = FALSE)
  scores <- matrix(runif(180), 60)
  results <- lapply(every_engine(), function(control) {
    options <- engine_options(control)
    list(
      tally_labels_cpp(plan, y, 3L, options),
      average_scores_cpp(plan, y, scores, options)
    )
  })
  expect_length(unique(results), 1)
})

test_that("a rule is flagged just when an exact test favours a rival", {
  grid <- expand.grid(a = 0:12, b = 0:12, c = c(0, 9))[-1, ]
  expected <- mapply(function(own, rival) {
    test <- binom.test(rival, own + rival, alternative = "greater")
    2 * test$p.value <= 0.05
  }, grid$b, pmax(grid$a, grid$c))
  flagged <- flagged_counts(as.matrix(grid), factor(rep("b", nrow(grid))))
  expect_identical(flagged, expected)
  expect_true(any(flagged) && !all(flagged))
})

test_that("a rule tied with its rivals is flagged at most 5% of the time", {
  withr::local_seed(3)
  counts <- t(rmultinom(5000, 200, c(a = 1, b = 1, c = 1, d = 1)))
  expect_lte(mean(flagged_counts(counts, factor(rep("c", 5000)))), 0.05)
})

test_that("empty categories and deferred rows are never flagged", {
  counts <- cbind(no = c(0, 50), yes = c(0, 0))
  expect_identical(flagged_counts(counts, factor("yes")), FALSE)
  expect_identical(flagged_counts(counts, factor()), logical())
})
