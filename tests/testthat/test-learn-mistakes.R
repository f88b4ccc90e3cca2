mistakes <- function(x, y, ...) learn_rules(x, y, method = "mistakes", ...)

expect_plain_list <- function(x, y) {
  expect_identical(
    list_outline(mistakes(x, y, min_support = 0.1), x),
    slow_algorithm(x, y, 10, "remaining", 2)
  )
}

test_that("both exact methods give the list of a plain R Algorithm 1", {
  for (seed in grid_cases(1:300, 1:40)) {
    set.seed(seed)
    depth <- sample(c(1, 2, 2, 3, 3, 4), 1)
    x <- small_table(sample(12:150, 1), if (depth == 4) 3 else sample(1:5, 1))
    y <- noisy_classes(x, sample(c(2, 2, 3, 5), 1))
    support <- sample(c(0, 3, 7, 10, 20, 35), 1)
    support_of <- sample(c("remaining", "all"), 1)
    coverage <- sample(c(100, 100, 60), 1)
    weights <- if (seed %% 3 == 0) sample(4, nrow(x), TRUE) else rep(1, nrow(x))
    only_class <- if (seed %% 5 == 0) "B"
    costs <- 1 - diag(nlevels(y))
    if (seed %% 7 == 0) {
      costs <- costs * sample(5, length(costs), TRUE)
    }
    dimnames(costs) <- list(levels(y), levels(y))
    expected <- slow_algorithm(
      x, y, support, support_of, depth, coverage, weights,
      only_class %||% levels(y), costs
    )
    found <- lapply(c("histograms", "bitsets"), function(method) {
      list_outline(x = x, suppressMessages(mistakes(
        x, y, coverage = coverage / 100, min_support = support / 100,
        support_of = support_of, max_conditions = depth,
        only_class = only_class, costs = costs,
        weights = if (seed %% 3 == 0) weights / if (seed %% 2 == 0) 10 else 1,
        control = control_using(method)
      )))
    })
    expect_identical(
      found, list(expected, expected), info = paste("seed", seed)
    )
  }
})

test_that("columns with many cuts give the plain R list too", {
  for (seed in grid_cases(1:6, 1)) {
    set.seed(seed)
    x <- data.frame(a = sample(30, 300, TRUE), b = sample(25, 300, TRUE))
    x$c <- sample(c(1:15, NA), 300, TRUE)
    y <- factor(x$a * x$b + rnorm(300, sd = 120) > 200)
    expect_plain_list(x, y)
  }
})

test_that("a table that threads take in parts gives the plain R list", {
  set.seed(8)
  x <- data.frame(a = sample(c(1:4, NA), 90001, TRUE))
  x$b <- sample(3, 90001, TRUE)
  y <- factor(x$b + rnorm(90001) > replace(x$a, is.na(x$a), 2))
  expect_plain_list(x, y)
})

test_that("only the order of a column's values matters, however skewed", {
  set.seed(7)
  ranks <- data.frame(a = sample(c(1:24, NA), 500, TRUE))
  ranks$b <- sample(24, 500, TRUE)
  y <- ranks$b + rnorm(500, sd = 4) > replace(ranks$a, is.na(ranks$a), 3)
  expected <- list_outline(mistakes(ranks, y), ranks)
  scales <- list(
    10^seq(-200, 260, by = 20), c(-Inf, -1.7e308, 1:20, 1.7e308, Inf),
    c(1 + 1:23 * 2^-50, 2), 1:24 * 2^-1000
  )
  for (values in scales) {
    x <- data.frame(a = values[ranks$a], b = values[ranks$b])
    expect_identical(list_outline(mistakes(x, y), x), expected)
  }
})

test_that("the last of 255 bins and the code for missing stay apart", {
  x <- expand.grid(a = c(1:255, NA), b = c(1:255, NA))
  planted <- list(
    "a > 254 & b > 254" = x$a > 254 & x$b > 254,
    "a <= 1 & b is missing" = x$a <= 1 & is.na(x$b),
    "a is missing & b > 254" = is.na(x$a) & x$b > 254
  )
  for (text in names(planted)) {
    rules <- mistakes(
      x, planted[[text]] %in% TRUE, only_class = "TRUE", min_support = 0,
      max_rules = 1, control = control_using("histograms", bins = 255)
    )
    expect_identical(format(rules), text)
  }
})

test_that("skipping blocks of many cuts loses no rule", {
  skip_on_cran()
  for (seed in 1:12) {
    set.seed(seed)
    rows <- 600
    x <- data.frame(
      a = rnorm(rows), b = replace(rexp(rows), sample(rows, 40), NA),
      c = factor(sample(70, rows, TRUE)), d = round(rnorm(rows), 1)
    )
    signal <- x$a * x$d + pmin(x$b, 2, na.rm = TRUE) + rnorm(rows, sd = 0.5)
    y <- cut(rank(signal), 2 + seed %% 4)
    weights <- if (seed %% 3 == 0) sample(3, rows, TRUE)
    learn <- function(search) {
      control <- control_using(search, bins = c(64, 73, 255)[[1 + seed %% 3]])
      lapply(c("mistakes", "regret"), function(method) {
        format(learn_rules(
          x, y, method, max_conditions = 2, max_rules = 4, weights = weights,
          control = control
        ))
      })
    }
    expect_identical(learn("histograms"), learn("bitsets"))
  }
})

test_that("7 rows of 100 meet a support of 0.07, and not one of 0.0701", {
  x <- data.frame(flag = rep(1:0, c(7, 93)))
  y <- c(rep("rare", 7), rep(c("rare", "common"), length.out = 93))
  expect_identical(format(mistakes(x, y, min_support = 0.07))[[1]], "flag == 1")
  expect_identical(
    format(mistakes(x, y, min_support = 0.0701))[[1]], "flag == 0"
  )
})

test_that("threads, instruction sets and exact methods change nothing", {
  set.seed(1)
  x <- small_table(6000, 9)
  y <- noisy_classes(x, 3)
  learn <- function(method, ...) {
    tidy(mistakes(
      x, y, max_conditions = 3, max_rules = 12,
      control = control_using(method, ...)
    ))
  }
  expected <- learn("histograms", threads = 1)
  expect_identical(learn("histograms", threads = 2), expected)
  for (set in instruction_sets_cpp()) {
    expect_identical(learn("bitsets", instructions = set), expected)
  }
  expect_identical(learn("beam", threads = 1), learn("beam", threads = 2))
})

test_that("the list is the same however many pair histograms are kept", {
  set.seed(2)
  x <- as.data.frame(matrix(sample(20, 2000 * 6, TRUE), 2000))
  y <- x$V2 + x$V5 + rnorm(2000, sd = 4) > 22
  expected <- tidy(mistakes(x, y, control = control_using("bitsets")))
  for (bytes in c(0, 7e4, 1e6)) {
    control <- control_using("histograms")
    control$histogram_room <- bytes
    expect_identical(tidy(mistakes(x, y, control = control)), expected)
  }
})

test_that("rounding in the screen of pairs loses no rule, even in near ties", {
  for (seed in 1:40) {
    set.seed(seed)
    x <- data.frame(
      a = sample(c(1:40, NA), 400, TRUE), b = sample(30, 400, TRUE),
      c = sample(c(letters[1:7], NA), 400, TRUE)
    )
    y <- factor((x$b %/% 8 + rbinom(400, 3, 0.4)) %% sample(2:9, 1))
    # Sums reach 2e9, where floats are 128 apart, and rivals differ by 1.
    weights <- 5e6 + sample(0:1, 400, TRUE)
    learn <- function(method) {
      control <- control_using(method, bins = 255)
      tidy(mistakes(x, y, weights = weights, control = control))
    }
    expect_identical(learn("histograms"), learn("bitsets"), info = seed)
  }
})

test_that("the beam finds a planted rule, and says that it was a beam", {
  set.seed(3)
  x <- as.data.frame(matrix(sample(10, 3000 * 8, TRUE), 3000))
  planted <- x$V1 > 4 & x$V5 <= 6 & x$V8 > 3
  rules <- mistakes(
    x, planted | runif(3000) < 0.3, max_conditions = 3, min_support = 0.2,
    max_rules = 1, control = rule_control(search = "beam")
  )
  expect_identical(format(rules), "V1 > 4 & V5 <= 6 & V8 > 3")
  expect_false(rules$info$exact)
})

test_that("a list says which limit stopped it", {
  stop_of <- function(...) mistakes(iris[1:4], iris$Species, ...)$info$stop
  expect_identical(stop_of(coverage = 0.5), "coverage")
  expect_identical(stop_of(max_rules = 1), "max_rules")
  expect_identical(
    stop_of(min_support = 0.3, support_of = "all"), "min_support"
  )
  none <- mistakes(data.frame(a = rep(1, 10), b = "k"), rep(1:2, 5))
  expect_length(none, 0)
  expect_output(print(none), "no rule met `min_support`")
  expect_named(tidy(none), names(tidy(mistakes(iris[1:4], iris$Species))))
})

test_that("hopeless exact work is refused, and auto falls back on a beam", {
  set.seed(4)
  x <- as.data.frame(matrix(rnorm(100 * 500), 100))
  expect_error(
    mistakes(
      x, x$V1 > 0, max_conditions = 5, control = rule_control(search = "exact")
    ),
    "beam"
  )
  expect_false(mistakes(x, x$V1 > 0, max_conditions = 5)$info$exact)
})

test_that("a rule's measures can be recounted from the rows", {
  weights <- seq(0.5, 2, length.out = 150) * pi
  rules <- mistakes(
    iris[1:4], iris$Species, min_support = 0.4, weights = weights
  )
  first <- match_rules(rules, iris)
  right <- rules$class[first] == iris$Species
  covered <- as.vector(tapply(weights, first, sum))
  expect_equal(tidy(rules)$coverage, covered / sum(weights))
  expect_equal(
    tidy(rules)$accuracy,
    as.vector(tapply(weights * right, first, sum)) / covered
  )
})
