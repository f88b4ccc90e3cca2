test_that("a future plan changes neither the result nor the random stream", {
  skip_if_not_installed("future.apply")
  tune <- function() {
    withr::with_seed(1, list(
      tune_rules(Species ~ ., iris, c(0.05, 0.2), 1:2), stats::runif(1)
    ))
  }
  processes <- function() unique(unlist(map_fits(1:4, \(task) Sys.getpid())))
  in_sequence <- tune()
  expect_identical(processes(), Sys.getpid())
  withr::local_options(future.fork.enable = TRUE)
  before <- future::plan(future::multicore, workers = I(2))
  withr::defer(future::plan(before))
  expect_identical(tune(), in_sequence)
  expect_length(processes(), if (future::supportsMulticore()) 2 else 1)
})
