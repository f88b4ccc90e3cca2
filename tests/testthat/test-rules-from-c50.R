skip_if_not_installed("C50")

c50_table <- function(rows) {
  grades <- c("low", "mid", "high", "top")
  x <- data.frame(
    `loan (amount)` = round(runif(rows), 1), sample_mean = rnorm(rows) * 1e4,
    grade = ordered(sample(grades, rows, TRUE), grades),
    job = sample(c("owner's", "a\"b", "x.y", "two  gaps", "e"), rows, TRUE),
    check.names = FALSE
  )
  score <- (x[[1]] > 0.7) + (x[[2]] > 0) + (x$grade > "mid") +
    (x$job %in% c("a\"b", "two  gaps")) + (x$job == "x.y") / 2 + runif(rows)
  x[[1]][1:20] <- NA
  list(x = x, y = cut(score, c(0, 1.7, 2.7, 9), c("<=50K", "so, so", "high")))
}

test_that("rules cover the rows that C5.0 counted, and agree with its votes", {
  withr::local_seed(1)
  train <- c50_table(1200)
  model <- C50::C5.0(train$x, train$y, rules = TRUE)
  rules <- as_rule_set(model, train$x)
  expect_setequal(names(rules$columns), names(train$x))
  counts <- venn_calibrate(rules, train$x, train$y)$counts
  expect_equal(rowSums(counts), tidy(rules)$rows)
  expect_equal(
    counts[own_cells(counts, rules$class)] / rowSums(counts),
    tidy(rules)$accuracy
  )
  new <- c50_table(600)$x
  votes <- rowsum(t(match_rules(rules, new, "all")) + 0, rules$class) > 0
  agreed <- colSums(votes) == 1
  expect_gt(mean(agreed), 0.3)
  expect_identical(
    rules$class[match_rules(rules, new)][agreed], predict(model, new)[agreed]
  )
})

test_that("a row on a single-precision cut falls on C5.0's side", {
  for (low in c(0.7, 0.1 + 0.2, 0, -1 / 3, 123456.789, 16777217)) {
    x <- data.frame(v = rep(c(low, abs(low) * 2 + 1), each = 20))
    model <- C50::C5.0(x, gl(2, 20), rules = TRUE)
    rules <- as_rule_set(model, x)
    expect_identical(rules$class[match_rules(rules, x)], predict(model, x))
  }
})

test_that("a short cut is kept as the decimal that it was", {
  x <- data.frame(v = rep(c(0.7, 0.8), each = 20), y = gl(2, 20))
  model <- C50::C5.0(y ~ v, x, rules = TRUE)
  expect_identical(format(as_rule_set(model)), c("v <= 0.7", "v > 0.7"))
  x$v <- x$v / 3
  model <- C50::C5.0(y ~ v, x, rules = TRUE)
  expect_identical(format(as_rule_set(model, x, TRUE))[[1]], "v <= 0.25")
})

test_that("a model with no rules gives an empty set", {
  model <- C50::C5.0(data.frame(v = rep(1:2, 20)), gl(2, 20), rules = TRUE)
  expect_length(as_rule_set(model), 0)
})

test_that("trees, boosted models and computed terms get a clear error", {
  fit <- function(...) C50::C5.0(iris[1:4], iris$Species, ...)
  expect_error(as_rule_set(fit()), "rules = TRUE")
  expect_error(as_rule_set(fit(rules = TRUE, trials = 3)), "boosted")
  logged <- C50::C5.0(Species ~ log(Petal.Width), iris, rules = TRUE)
  expect_error(as_rule_set(logged), "log(Petal.Width)", fixed = TRUE)
  logged$rules <- ""
  expect_error(as_rule_set(logged), "failed to fit")
  expect_error(c50_match("a b", c("a b", "a  b")), "not exactly one")
})
