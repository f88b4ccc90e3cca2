for_each_method <- function(property, check) {
  methods <- black_box_methods()
  for (method in names(methods)) {
    test_that(paste(method, property), {
      skip_if_not_installed(methods[[method]]$package)
      withr::local_seed(1)
      check(method)
    })
  }
}

awkward_table <- function(rows) {
  x <- data.frame(
    "loan amount" = stats::runif(rows), "if" = stats::runif(rows) < 0.5,
    y = sample(c("car, used", "Z\u00fcrich", "<b>", ""), rows, TRUE),
    weights = .Date(sample(1000, rows, TRUE)),
    x1 = .POSIXct(1e9 + sample(1e6, rows), "UTC"),
    x10 = ordered(sample(3, rows, TRUE)), check.names = FALSE
  )
  x[] <- lapply(x, function(column) replace(column, sample(rows, 5L), NA))
  x[1:2, 1L] <- c(Inf, -Inf)
  x
}

for_each_method("learns from any columns, whatever their order", function(m) {
  x <- awkward_table(400L)
  truth <- ifelse(x$y %in% "<b>", "web", ifelse(x$`if` %in% TRUE, "a b", "<=5"))
  y <- factor(truth, c("web", "void", "a b", "<=5"))
  bb <- fit_black_box(x[1:200, ], y[1:200], m)
  p <- predict(bb, x, "prob")
  expect_gt(mean((predict(bb, x) == y)[201:400]), 0.95)
  expect_named(p, levels(y))
  expect_equal(rowSums(p), rep(1, 400L), ignore_attr = TRUE)
  expect_identical(p$void, rep(0, 400L))
  expect_identical(predict(bb, rearrange_table(x), "prob"), p)
  expect_identical(unlist(predict(bb, x[9L, ], "prob")), unlist(p[9L, ]))
  expect_identical(dim(predict(bb, x[0L, ], "prob")), c(0L, 4L))
  expect_warning(new <- predict(bb, replace(x, "y", "pilot")), "pilot")
  expect_false(anyNA(c(new, predict(bb, replace(x, names(x), NA)))))
  expect_error(predict(bb, x[-1L]), "loan amount")
})

for_each_method("learns from missingness alone", function(m) {
  x <- data.frame(a = replace(stats::rnorm(100L), 1:40, NA))
  y <- is.na(x$a)
  expect_identical(predict(fit_black_box(x, y, m), x), factor(y))
})

for_each_method("follows case weights", function(m) {
  x <- data.frame(a = rep(0:1, 50L))
  y <- c(x$a[1:60], 1 - x$a[61:100])
  bb <- fit_black_box(x, y, m, weights = rep(c(1, 20), c(60L, 40L)))
  expect_identical(predict(bb, x[1:2, , drop = FALSE]), factor(1:0))
})

for_each_method("copes with tiny classes and constant columns", function(m) {
  y <- rep(c("a", "b", "c"), c(27L, 2L, 1L))
  flat <- data.frame(a = rep(1, 30L), b = "x")
  expect_identical(
    predict(fit_black_box(flat, y, m), flat[1L, ]), factor("a", unique(y))
  )
  pair <- data.frame(a = 1:2)
  expect_length(predict(fit_black_box(pair, c("a", "b"), m), pair), 2L)
})

for_each_method("is repeatable plain data that knows its rows", function(m) {
  loans <- loan_table()
  fit <- function() {
    withr::with_seed(1, fit_black_box(loans[1:3], loans$risk, m))
  }
  bb <- fit()
  expect_identical(fit(), bb)
  parts <- rapply(bb[names(bb) != "sketches"], function(part) {
    !is.atomic(part) || NROW(part) == nrow(loans)
  }, how = "unlist")
  expect_identical(names(which(parts)), character())
  expect_true(reuses_rows(bb$sketches, loans))
  expect_false(reuses_rows(bb$sketches, loan_table()))
})

test_that("the plain tree predicts as rpart does", {
  skip_if_not_installed("rpart")
  withr::local_seed(1)
  x <- as.data.frame(matrix(stats::rnorm(3600L), ncol = 12L))
  y <- cut(x$V1 * x$V12 + stats::rnorm(300L, sd = 0.3), c(-Inf, -0.3, 0.3, Inf))
  bb <- fit_black_box(x, y, "rpart", cp = 0.005, minsplit = 20)
  tree <- rpart::rpart(y ~ ., x, cp = 0.005, xval = 0)
  expect_equal(
    as.matrix(predict(bb, x, "prob")), predict(tree), ignore_attr = TRUE
  )
})

test_that("the default xgboost is near the true probabilities", {
  skip_if_not_installed("xgboost")
  withr::local_seed(1)
  x <- as.data.frame(matrix(stats::rnorm(12000L), ncol = 4L))
  truth <- stats::plogis(x$V1 + x$V2)
  y <- stats::runif(3000L) < truth
  bb <- fit_black_box(x[1:2000, ], y[1:2000])
  expect_lt(mean(abs(predict(bb, x, "prob")$`TRUE` - truth)[-(1:2000)]), 0.08)
  noise <- fit_black_box(x, stats::runif(3000L) < 0.3)
  expect_lt(mean(abs(predict(noise, x, "prob")$`TRUE` - 0.3)), 0.05)
})

test_that("best keeps the winner of its cross-validation", {
  for (package in c("e1071", "nnet", "rpart")) {
    skip_if_not_installed(package)
  }
  withr::local_seed(1)
  skip_if_not_installed("testthat", "3.1.7")
  local_mocked_bindings(is_installed = function(package) package != "xgboost")
  x <- as.data.frame(matrix(stats::rnorm(1500L), ncol = 5L))
  bb <- fit_black_box(x, rowSums(x) > 0, "best", cv_rows = 150)
  expect_setequal(bb$cv$method, c("svm", "nnet", "rpart"))
  expect_identical(bb$cv$brier[bb$cv$chosen], min(bb$cv$brier))
  expect_identical(bb$label, bb$cv$method[bb$cv$chosen])
  # An oblique boundary suits a tree least, and held-out rows show it.
  expect_lt(max(bb$cv$accuracy[bb$cv$method == "rpart"]), 0.85)
  expect_gt(max(bb$cv$accuracy), 0.9)
  expect_output(print(bb), "Best of 9 candidates")
})

test_that("a winner on a sample must beat xgboost on more rows", {
  skip_on_cran()
  skip_if_not_installed("xgboost")
  skip_if_not_installed("nnet")
  withr::local_seed(1)
  x <- as.data.frame(matrix(stats::rnorm(3000L), ncol = 5L))
  cv <- fit_black_box(x, rowSums(x) > 0, "best", cv_rows = 60)$cv
  finalists <- cv[!is.na(cv$final_accuracy), ]
  expect_identical(finalists$method == "xgboost", c(TRUE, FALSE))
  expect_identical(finalists$brier[[2L]], min(cv$brier))
  expect_identical(finalists$chosen, rank(finalists$final_brier) == 1)
})

test_that("without xgboost the default is nnet, with a message", {
  skip_if_not_installed("nnet")
  skip_if_not_installed("testthat", "3.1.7")
  local_mocked_bindings(is_installed = function(package) package == "nnet")
  expect_message(bb <- fit_black_box(iris[1:4], iris$Species), "is an nnet")
  expect_identical(bb$label, "nnet")
})

test_that("a sample bounds the svm and keeps every class", {
  skip_if_not_installed("e1071")
  withr::local_seed(1)
  y <- c(sample(c("a", "b"), 499L, TRUE), "rare")
  x <- data.frame(a = stats::rnorm(500L))
  bb <- fit_black_box(x, y, "svm", max_rows = 50)
  expect_lte(nrow(bb$model$SV), 53L)
  expect_identical(bb$observed, c("a", "b", "rare"))
  expect_identical(bb$settings$max_rows, 50L)
})

test_that("unlabelled rows and id columns are left out with a message", {
  skip_if_not_installed("rpart")
  y <- replace(iris$Species, 1:2, NA)
  expect_message(fit_black_box(iris[1:4], y, "rpart"), "Dropped 2 rows")
  x <- cbind(iris[1:4], id = 1:150)
  expect_message(bb <- fit_black_box(x, iris$Species, "rpart"), "an id")
  expect_length(predict(bb, iris), 150L)
})

test_that("bad outcomes, methods and settings are refused by name", {
  skip_if_not_installed("rpart")
  fit <- function(..., y = iris$Species) fit_black_box(iris[1:4], y, ...)
  expect_error(fit("rpart", y = rep("a", 150L)), "at least two classes")
  expect_error(fit("rpart", y = iris$Sepal.Length), "continuous")
  expect_error(fit("forest"), "`method`")
  expect_error(fit("rpart", depth = 2), "`depth`")
  expect_error(fit("rpart", 2), "unnamed")
  expect_error(fit("rpart", cp = 2), "`cp` must be")
  expect_error(fit("best", cp = 0.1), "`cp`")
  expect_error(fit("rpart", weights = 1), "`weights`")
  skip_if_not_installed("xgboost")
  expect_error(fit(learning_rate = 0.9, eta = 0.1), "not both")
  expect_equal(fit(learning_rate = 0.9)$settings$eta, 0.9)
})

test_that("each method serves a threshold on a rare class, and no `monotone`", {
  skip_on_cran()
  withr::local_seed(1)
  x <- data.frame(a = stats::rnorm(2500L), b = stats::rnorm(2500L))
  chance <- pmin(stats::plogis(1.3 * x$a - 3.8), 0.2)
  y <- ifelse(stats::runif(2500L) < chance, "bad", "good")
  for (package in c("rpart", "e1071", "nnet")) {
    skip_if_not_installed(package)
  }
  for (method in list("rpart", "svm", "nnet", list("best", cv_rows = 400))) {
    bb <- do.call(fit_black_box, c(list(x, y), method))
    flagged <- predict(black_box(bb, threshold = c(bad = 0.06)), x) == "bad"
    expect_gt(mean(flagged[chance > 0.15]), 0.7)
    expect_lt(mean(flagged[chance < 0.02]), 0.1)
    expect_error(
      partial_rules(x, y, method[[1L]], monotone = c(a = "bad")),
      "cannot keep to `monotone`"
    )
  }
})
