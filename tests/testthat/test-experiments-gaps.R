test_that("the plain Algorithm 1 and the package's decide rows alike", {
  scripts <- local_scripts("gaps-protocol")
  set.seed(1)
  x <- as.data.frame(matrix(rbinom(24000, 1, 0.4), ncol = 6))
  y <- factor(rbinom(4000, 1, plogis(as.matrix(x) %*% c(-2:2, 0.5))))
  train <- seq_along(y) <= 3000
  for (support_of in c("remaining", "all")) {
    found <- scripts$pair_variants[[support_of]](
      x, y, train, list(min_support = 0.1)
    )
    rules <- learn_rules(
      x[train, ], y[train],
      method = "mistakes", min_support = 0.1, support_of = support_of
    )
    expect_gt(length(rules), 4)
    expect_equal(found$rule, match_rules(rules, x))
    expect_equal(found$class, as.character(tidy(rules)$class))
  }
})

test_that("a complete tree's pure leaves are ranked by size, either way", {
  skip_if_not_installed("rpart")
  variants <- local_scripts("gaps-protocol")$tree_variants
  found <- lapply(variants, \(grow) grow(iris[1:4], iris$Species, TRUE))
  for (one in found) {
    expect_equal(one$class[one$rule], as.character(iris$Species))
  }
  sizes <- lapply(found, \(one) tabulate(one$rule))
  expect_equal(sizes$tree_smallest, sort(sizes$tree_largest))
  expect_equal(sizes$tree_largest, rev(sizes$tree_smallest))
})

test_that("prefixes are measured as in a case worked by hand", {
  prefixes <- local_scripts("gaps-protocol")$measure_prefixes(
    list(rule = c(1, 2, 2, NA, 1, 2, 1), class = c("a", "b")),
    y = c("b", "b", "b", "a", "a", "a", "b"),
    black_box = c("b", "a", "a", "b", "a", "a", "b"),
    role = rep(c("test", "validation", "train"), c(4, 2, 1))
  )
  expect_equal(prefixes$coverage, c(0, 1, 3) / 4)
  expect_equal(prefixes$loss, c(0, 1, -1) / 4)
  expect_equal(prefixes$judged_loss, c(0, 0, 1) / 2)
})
