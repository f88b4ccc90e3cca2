test_that("bad arguments are named, with what was expected", {
  learn <- function(...) learn_rules(iris[1:4], iris$Species, ...)
  expect_error(
    learn(coverage = 80), "`coverage` must be .*between 0 and 1, not 80"
  )
  expect_error(learn(coverage = 0), "`coverage` must be .*above 0")
  expect_error(learn(method = "best"), "`method` must be")
  expect_error(learn(max_conditions = 1.5), "`max_conditions` must be a whole")
  expect_error(learn(only_class = "rose"), "`only_class` must be .*setosa")
  expect_error(learn(weights = 1:3), "`weights` must be one number for each")
  expect_error(learn(costs = diag(3)), "`costs` must be a numeric matrix")
  flat <- matrix(1, 3, 3, dimnames = rep(list(levels(iris$Species)), 2))
  expect_error(learn(costs = flat), "depend on the decision")
  expect_error(learn(control = list()), "rule_control")
  expect_error(learn(min_suport = 0.1), "min_suport")
  expect_error(learn_rules(iris[1:4], rep("a", 150)), "at least two classes")
  expect_error(learn_rules(iris[1:3], iris$Petal.Width), "continuous")
  expect_error(
    learn_rules(data.frame(a = 1:1001), factor(1:1001)), "the limit is 1000"
  )
})

for (method in c("regret", "mistakes")) {
  test_that(paste("missingness and a skewed column are found by", method), {
    set.seed(1)
    x <- data.frame(noise = runif(100), income = replace(rnorm(100), 1:30, NA))
    expect_match(
      format(learn_rules(x, is.na(x$income), method))[[1]], "^income is"
    )
    x$arrears <- rep(0:1, c(95, 5))
    rules <- learn_rules(x, x$arrears, method, only_class = 1, max_rules = 1)
    expect_identical(format(rules), "arrears == 1")
  })

  test_that(paste("order and names change nothing but ties for", method), {
    for (seed in 1:3) {
      set.seed(seed)
      x <- draw_loans(400)[1:4]
      y <- predict(loan_oracle(), x)
      weights <- sample(1000:2000, 400)
      first <- function(x, y, weights) {
        rules <- learn_rules(
          x, y, method, min_support = 0.2, max_rules = 2, max_conditions = 2,
          weights = weights
        )
        match_rules(rules, x)
      }
      rows <- sample(400)
      renamed <- stats::setNames(rev(x), c("if", "a b", "paid=TRUE", "y"))
      relabelled <- factor(y, c("good", "bad"), c("<=50K", "owner's"))[rows]
      expect_identical(
        first(renamed[rows, ], relabelled, weights[rows]),
        first(x, y, weights)[rows]
      )
    }
  })
}

test_that("whole weights act as repeated rows, and zero weights as none", {
  set.seed(2)
  x <- small_table(80, 4)
  y <- noisy_classes(x, 3)
  times <- sample(0:3, 80, TRUE)
  rows <- rep(1:80, times)
  expect_equal(
    tidy(learn_rules(x, y, "mistakes", weights = times)),
    tidy(learn_rules(x[rows, ], y[rows], "mistakes"))
  )
})

test_that("weights and groups may be a bare name, a string or a vector", {
  set.seed(4)
  x <- draw_loans(200)[1:4]
  data <- cbind(x, size = rexp(200)^2, customer = rep(1:50, 4))
  learn <- function(x, ...) {
    set.seed(5)
    learn_rules(x, loan_oracle(), ..., control = quick_control())
  }
  by_value <- learn(x, weights = data$size, groups = data$customer)
  expect_identical(learn(data, weights = size, groups = customer), by_value)
  expect_identical(learn(data, weights = "size", groups = "customer"), by_value)
  first <- factor(match_rules(by_value, x), seq_along(format(by_value)))
  expect_equal(
    tidy(by_value)$coverage,
    as.vector(xtabs(data$size ~ first)) / sum(data$size)
  )
  expect_false(identical(learn(x, weights = data$size), by_value))
  expect_error(learn(x, weights = "size"), "size")
  expect_error(learn(x, groups = 1:3), "`groups` must")
  expect_error(learn(x, groups = c(NA, 2:200)), "`groups` must")
})

test_that("a column of weights is a predictor only if passed as values", {
  x <- data.frame(size = rep(1:10, 10), other = rep(1:4, each = 25))
  tested <- function(...) {
    learn_rules(x, x$size > 5, "mistakes", ...)$conditions$column
  }
  expect_true("size" %in% tested(weights = x$size))
  expect_false("size" %in% tested(weights = size))
})

test_that("a synthetic row is made from two groups", {
  set.seed(6)
  # Both columns tell the row, and rows of one group are nearest to each other.
  x <- data.frame(a = 1:120, b = 1:120)
  customer <- rep(1:30, each = 4)
  # Probes of directions and small moves along a column would hide the parents.
  local_mocked_bindings(
    contrary_conditions = function(...) NULL,
    nearby_rows = function(values, at, spread) at
  )
  within_group <- function(...) {
    asked <- NULL
    box <- black_box(function(x) {
      asked <<- rbind(asked, x[x$a != x$b, ])
      x$a > 60
    })
    learn_rules(x, box, ..., control = quick_control())
    expect_gt(nrow(asked), 100)
    sum(customer[asked$a] == customer[asked$b])
  }
  expect_gt(within_group(), 0)
  expect_identical(within_group(groups = customer), 0L)
})

test_that("rows with no outcome are dropped with a count", {
  y <- replace(iris$Species, 1:7, NA)
  expect_message(rules <- learn_rules(iris[1:4], y, "mistakes"), "7 rows")
  expect_identical(rules, learn_rules(iris[-(1:7), 1:4], y[-(1:7)], "mistakes"))
})

test_that("a failing progress report stops the threads and leaves R usable", {
  set.seed(3)
  x <- as.data.frame(matrix(rnorm(4000 * 25), 4000))
  local_mocked_bindings(engine_options = function(control = NULL, task = NULL) {
    list(
      threads = 2L, instructions = "auto",
      progress = if (!is.null(task)) function(done) stop("halt at ", done)
    )
  })
  control <- rule_control(search = "exact")
  expect_error(
    learn_rules(
      x, runif(4000) < 0.5, "mistakes", max_conditions = 3, control = control
    ),
    "halt at 0"
  )
  expect_length(learn_rules(x[1], x$V1 > 0, "mistakes"), 2)
})
