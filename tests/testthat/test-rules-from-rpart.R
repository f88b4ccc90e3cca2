skip_if_not_installed("rpart")

tree_table <- function(rows, missing = 0) {
  x <- random_mixed_table(rows, missing)
  x$amount <- round(rnorm(rows), 1)
  x$town <- sample(c("car, used", "Z\u00fcrich", "a"), rows, TRUE)
  names(x)[1:2] <- c("loan amount", "if")
  score <- rowSums(sapply(x, function(column) {
    rank(column) > rows / 2
  }))
  x$y <- cut(score, c(-1, 2, 4, 9), c("<=50K", "NA", "high"))
  x
}

# rpart's own leaf for each row, or the node where it stops.
rpart_nodes <- function(tree, x) {
  tree$frame$yval <- as.integer(row.names(tree$frame))
  as.integer(predict(tree, x, type = "vector"))
}

test_that("rows meet the rule of the leaf that rpart gives them", {
  skip_on_cran()
  withr::local_seed(1)
  x <- tree_table(1500)
  tree <- rpart::rpart(y ~ ., x, cp = 0.001, xval = 0, usesurrogate = 0)
  rules <- as_rule_set(tree, x)
  expect_setequal(names(rules$columns), setdiff(names(x), "y"))
  new <- rbind(x, tree_table(1500, missing = 0.05))
  cuts <- tree$splits[rownames(tree$splits) == "loan amount", "index"]
  new[1501:2500, 1] <- sample(c(cuts, round(cuts, 2)), 1000, TRUE)
  nodes <- rpart_nodes(tree, new)
  found <- match_rules(rules, new)
  expect_identical(found, match(nodes, tidy(rules)$node))
  expect_true(anyNA(found) && !anyNA(found[1:1500]))
  expect_lte(max(rowSums(match_rules(rules, new, "all"))), 1)
  expect_identical(
    rules$class[found[1:1500]], unname(predict(tree, x, type = "class"))
  )
})

test_that("leaves keep their training rows and weighted accuracy", {
  weights <- rep(1:3, 50)
  y <- factor(iris$Species, c("unused", levels(iris$Species), "also unused"))
  tree <- rpart::rpart(y ~ ., iris[1:4], weights = weights, xval = 0)
  rules <- as_rule_set(tree)
  rule <- match_rules(rules, iris)
  right <- rules$class[rule] == y
  expect_identical(tidy(rules)$rows, tabulate(rule))
  expect_equal(
    tidy(rules)$accuracy,
    c(rowsum(weights * right, rule) / rowsum(weights, rule))
  )
})

test_that("splits read as their column's type", {
  first_rule <- function(v) {
    x <- data.frame(v = rep(v, each = 20), y = gl(2, 20))
    format(as_rule_set(rpart::rpart(y ~ v, x, xval = 0), x))[[1]]
  }
  expect_identical(first_rule(c(FALSE, TRUE)), "v is FALSE")
  expect_identical(first_rule(c(0.1, 0.2)), "v <= 0.15")
  expect_identical(first_rule(c(1, 2)), "v < 1.5")
  expect_identical(first_rule(ordered(c("a", "b"))), "v <= \"a\"")
  expect_identical(first_rule(as.Date("2020-01-01") + 0:1), "v < 2020-01-02")
})

test_that("shortened cuts divide the data as before", {
  withr::local_seed(2)
  x <- data.frame(u = rnorm(500), v = rexp(500), g = gl(2, 1, 500))
  x$y <- factor(x$u + x$v + (x$g == 1) + rnorm(500) > 1)
  tree <- rpart::rpart(y ~ ., x, xval = 0, cp = 0.003)
  exact <- as_rule_set(tree)
  short <- as_rule_set(tree, x, shorten = TRUE)
  expect_identical(match_rules(short, x), match_rules(exact, x))
  expect_match(format(exact), "[0-9]{10}")
  expect_false(any(grepl("[0-9]{6}", format(short))))
  expect_error(as_rule_set(tree, shorten = TRUE), "needs `data`")
})

test_that("a tree with no split is one rule that every row meets", {
  rules <- as_rule_set(rpart::rpart(Species ~ ., iris, cp = 1, xval = 0))
  expect_identical(format(rules), "TRUE")
  expect_equal(tidy(rules)$accuracy, 1 / 3)
})

test_that("trees that rules cannot express get a clear error", {
  grow <- function(formula, x) rpart::rpart(formula, x, xval = 0)
  expect_error(as_rule_set(grow(mpg ~ ., mtcars)), "classification tree")
  expect_error(
    as_rule_set(grow(Species ~ log(Petal.Width), iris)), "log(Petal.Width)",
    fixed = TRUE
  )
  x <- data.frame(day = as.Date("2020-01-01") + 1:40, y = gl(2, 20))
  expect_error(as_rule_set(grow(y ~ day, x)), "type of column \"day\"")
  expect_error(as_rule_set(grow(y ~ day, x), data.frame(day = "a")), "dates")
  x$f <- addNA(factor(rep(c("a", NA), each = 20)))
  expect_error(as_rule_set(grow(y ~ f, x)), "as a level")
})
