test_that("changes that help only together are found", {
  withr::local_seed(1)
  x <- as.data.frame(replicate(2L, sample(0:20, 2000, TRUE)))
  chance <- function(x) ifelse(x$V1 <= 12 & x$V2 <= 12, 0.1, 0.9)
  box <- black_box(function(x) cbind(bad = chance(x), good = 1 - chance(x)))
  x$y <- ifelse(stats::runif(2000) < chance(x), "bad", "good")
  fit <- partial_rules(
    y ~ ., x, box, rules = rule_set(V1 > 19 ~ "bad"), max_loss = Inf
  )
  advise <- function(...) {
    suppressMessages(recourse(fit, data.frame(V1 = 18, V2 = 17), "good", ...))
  }
  expect_equal(unlist(advise()[1:3]), c(V1 = 12, V2 = 12, .changes = 2))
  expect_identical(advise(max_changes = 1)$.changes, NA_integer_)
})
