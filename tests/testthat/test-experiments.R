# The scripts' functions. They run in their own folder, as the scripts do.
local_scripts <- function(envir = parent.frame()) {
  withr::local_dir(
    system.file("experiments", package = "partialrules"),
    .local_envir = envir
  )
  scripts <- new.env()
  files <- c(
    "common", "download-sources", "coverage-protocol", "coverage-tables"
  )
  for (file in files) {
    source(paste0(file, ".R"), local = scripts)
  }
  scripts
}

test_that("the loader reads each kind of source from a local mirror", {
  scripts <- local_scripts()
  mirror <- withr::local_tempdir()
  data <- withr::local_tempdir()
  publish <- function(address, ...) {
    path <- file.path(mirror, address)
    scripts$write_whole(path, function(to) writeLines(c(...), to))
  }
  fetch <- function(name, rows) {
    web <- paste0("file://", normalizePath(mirror, "/"), "/")
    reader <- scripts$data_sources[[name]][[1]]
    scripts$download_set(name, data, web, list(reader, rows))
    scripts$read_set(data, name)
  }
  publish(
    "www.openml.org/api/v1/json/data/40999",
    '{"data_set_description":',
    '{"file_id": "7", "default_target_attribute": "class"}}'
  )
  publish(
    "www.openml.org/data/get_csv/7", '"a b","class"', "'x, y',w", "?,w", "z,d"
  )
  expect_error(fetch("uncertainty/jungle_chess", 4), "4 rows, not 3")
  games <- data.frame(
    class = factor(c("majority", "majority", "minority")),
    `a b` = factor(c("x, y", NA, "z")), check.names = FALSE
  )
  expect_equal(fetch("uncertainty/jungle_chess", 3), games)
  unlink(file.path(mirror, "www.openml.org"), recursive = TRUE)
  expect_equal(fetch("uncertainty/jungle_chess", 3), games)

  publish(
    "raw.githubusercontent.com/propublica/compas-analysis/HEAD/" |>
      paste0("compas-scores-two-years.csv"),
    paste0(
      "days_b_screening_arrest,race,age,is_recid,c_charge_degree,score_text,",
      "sex,juv_fel_count,juv_misd_count,juv_other_count,priors_count,age_cat,",
      "two_year_recid"
    ),
    paste0(
      c("-1,Caucasian,30", ",Caucasian,31", "40,Caucasian,32", "0,Other,33"),
      ",1,M,Low,Male,0,0,0,2,25 - 45,1"
    )
  )
  expect_equal(
    fetch("uncertainty/compas", 1)[c(1, 3)],
    data.frame(two_year_recid = 1, age = 30)
  )
})

test_that("a run resumes, and a step run again alone gives the same result", {
  skip_if_not_installed("rpart")
  scripts <- local_scripts()
  withr::local_preserve_seed()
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
  scripts <- local_scripts()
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
