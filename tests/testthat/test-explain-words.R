test_that("an entry with one side in mind is not given for the other", {
  withr::local_seed(1)
  # Most declines have a high level, but a very low one is as bad.
  x <- data.frame(level = round(stats::runif(2000, 0, 100)))
  chance <- function(x) ifelse(x$level > 75 | x$level < 5, 0.9, 0.1)
  box <- black_box(function(x) cbind(bad = chance(x), good = 1 - chance(x)))
  x$y <- ifelse(stats::runif(2000) < chance(x), "bad", "good")
  rules <- rule_set(
    level > 75 ~ "bad", level < 5 ~ "bad", level <= 75 ~ "good"
  )
  fit <- partial_rules(y ~ level, x, box, rules = rules, max_loss = Inf)
  words <- c(level = "Too high")
  new <- data.frame(level = c(90, 2))
  expect_identical(
    principal_reasons(fit, new, dictionary = words)$text,
    c("Too high", "level is below 5")
  )
  both <- data.frame(column = "level", when = c(NA, "low"), text = c("A", "B"))
  expect_identical(
    principal_reasons(fit, new, dictionary = both)$text, c("A", "B")
  )
  printed <- capture.output(print(fit, dictionary = words))
  expect_match(grep("Too high", printed, value = TRUE), "level > 75")
  sampled <- sampled_reasons(fit, x, 2L, words)
  expect_true(words %in% sampled$text[sampled$class == "bad"])
  expect_false(words %in% sampled$text[sampled$class == "good"])
})
