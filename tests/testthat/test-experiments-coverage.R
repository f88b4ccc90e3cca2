test_that("a run resumes, and a step run again alone gives the same result", {
  skip_if_not_installed("rpart")
  scripts <- local_scripts(c("options", "files", "steps", "coverage-protocol"))
  cache <- paste0("--cache=", withr::local_tempdir())
  set <- list(name = "iris", key = "iris", x = iris[1:4], y = iris$Species)
  choices <- list(
    best = list(label = "rpart"), tuning = tune_rules(set$x, set$y, 0.2, 1),
    published = list(min_support = 0.1, max_conditions = 2)
  )
  defaults <- list(methods = names(scripts$coverage_methods))
  run_with <- function(...) {
    run <- scripts$read_options(defaults, c("data", cache, ...))
    run <- scripts$start_run(run, "coverage", "tree")
    evaluate_promise(scripts$run_split(1, run, set, choices))
  }
  first <- run_with()
  expect_length(first$messages, 5)
  expect_length(run_with()$messages, 0)
  again <- run_with("--again=tree")
  expect_match(again$messages, "iris, split 1: tree")
  expect_identical(again$result, first$result)
  expect_error(run_with("--again=.."), "must be among")
  expect_error(run_with("--sed=2"), "Unknown option")
  expect_error(run_with("--seed=x"), "whole number")
})

test_that("curves and the common cut match a case worked by hand", {
  scripts <- local_scripts(c("files", "coverage-tables"))
  prefixes <- data.frame(
    dataset = "a", method = "m", split = c(1, 1, 1, 2, 2), rules = c(0:2, 0:1),
    coverage = c(0, 0.5, 1, 0, 0.6), mistakes = c(NA, 0, 0.25, NA, 0.2),
    judged_loss = c(0, 0.008, 0.02, 0, 0)
  )
  curves <- scripts$summarise_curves(prefixes, c(0.25, 0.75))
  expect_equal(curves$accuracy, c(0.9, 0.625 / 0.75))
  expect_equal(curves$splits, 2:1)
  expect_equal(scripts$common_cut(prefixes)$coverage, c(0.5, 0.6))
})
