test_that("mined rules that tie come in one order, whatever the threads", {
  withr::local_seed(1)
  x <- as.data.frame(matrix(runif(200 * 40) < 0.5, 200))
  y <- runif(200) < 0.5
  for (cap in c(50, Inf)) {
    mine <- function(threads) {
      suppressMessages(mine_rules(
        x, y, 0.02, 0.6, max_rules = cap,
        control = rule_control(threads = threads)
      ))
    }
    expected <- mine(1)
    # Which worker gets which task differs from run to run.
    for (run in 1:4) {
      expect_identical(mine(2), expected)
    }
  }
})
