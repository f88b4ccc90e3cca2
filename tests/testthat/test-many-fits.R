test_that("a future plan changes neither the result nor the random stream", {
  skip_on_cran()
  skip_if_not_installed("callr")
  skip_if_not_installed("future.apply")
  # Once callr has run in a process, parallel cannot reap that process's forks.
  runs <- in_new_process(function() {
    run <- function() {
      set.seed(1)
      tuning <- partialrules::tune_rules(iris[1:4], iris$Species, 1:2 / 10, 1:2)
      map_fits <- asNamespace("partialrules")$map_fits
      list(
        result = list(tuning, stats::runif(1)),
        processes = unique(unlist(map_fits(1:4, \(task) Sys.getpid())))
      )
    }
    in_sequence <- run()
    options(future.fork.enable = TRUE)
    future::plan(future::multicore, workers = I(2))
    list(in_sequence, run(), forks = future::supportsMulticore())
  })
  expect_identical(runs[[2L]]$result, runs[[1L]]$result)
  expect_length(runs[[1L]]$processes, 1L)
  expect_length(runs[[2L]]$processes, if (runs$forks) 2L else 1L)
})
