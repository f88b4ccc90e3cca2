three_rows <- data.frame(a = 1:3)

scores_of <- function(output, classes = NULL, x = three_rows, ...) {
  black_box_scores(black_box(function(x) output), x, classes, ...)
}

test_that("every form of two-class output reads the same", {
  p <- c(0.2, 0.9, 0.5)
  classes <- c("no", "yes")
  expected <- list(
    class = factor(c("no", "yes", "no")), prob = cbind(no = 1 - p, yes = p)
  )
  forms <- list(
    p, matrix(p), data.frame(p), array(p), unname(expected$prob),
    expected$prob, data.frame(.pred_no = 1 - p, .pred_yes = p)
  )
  for (output in forms) {
    expect_equal(scores_of(output, classes), expected)
  }
  expect_equal(scores_of(expected$prob[, 2:1], classes)$prob, expected$prob)
  expect_null(scores_of(p, classes, prob = FALSE)$prob)
})

test_that("three classes in three rows are not transposed", {
  p <- rbind(c(0.1, 0.7, 0.2), c(0.2, 0.2, 0.6), c(0.7, 0.1, 0.2))
  expect_identical(scores_of(p, letters[1:3])$class, factor(c("b", "c", "a")))
})

test_that("classes of any type come back in the outcome's levels", {
  cases <- list(
    list(c("<=50K", ">50K", "<=50K"), c(">50K", "void", "<=50K")),
    list(factor(c("a", "b", "a"), c("z", "b", "a")), c("a", "b")),
    list(c(TRUE, FALSE, TRUE), c("FALSE", "TRUE")),
    list(c(1, -1, 1), c("-1", "1")), list(c(1, 1, 1), c("1", "2")),
    list(c(0L, 1L, 1L), c("0", "1")), list(c(0, 1, 1), c("1", "0")),
    list(c(0, 1, 1), c("0", "1", "2"))
  )
  for (case in cases) {
    expect_identical(
      scores_of(case[[1L]], case[[2L]]),
      list(class = factor(case[[1L]], case[[2L]]), prob = NULL)
    )
  }
})

test_that("an unused level gets no probability, and a stated class stands", {
  output <- data.frame(.pred_class = "b", .pred_a = rep(0.6, 3), .pred_b = 0.4)
  scores <- scores_of(output, c("b", "void", "a"))
  expect_identical(as.character(scores$class), rep("b", 3))
  expect_equal(scores$prob[1L, ], c(b = 0.4, void = 0, a = 0.6))
})

test_that("rounded probabilities are made to sum to 1", {
  expect_equal(rowSums(scores_of(matrix(0.33, 3, 3))$prob), rep(1, 3))
})

test_that("no rows need no model", {
  bb <- black_box(function(x) stop("called"))
  scores <- black_box_scores(bb, three_rows[0L, , drop = FALSE], c("a", "b"))
  expect_identical(scores$class, factor(character(), c("a", "b")))
  expect_identical(dim(scores$prob), c(0L, 2L))
})

test_that("unusable output is an error that says what was expected", {
  ab <- c("a", "b")
  expect_error(scores_of(c(-1.5, 0.2, 3), ab), "between 0 and 1")
  expect_error(scores_of(cbind(a = 1:3, b = -1), ab), "between 0 and 1")
  expect_error(scores_of(c("a", "b"), ab), "each of the 3 rows, not 2")
  expect_error(scores_of(c(0.1, NaN, 0.3), ab), "first for row 2")
  expect_error(scores_of(c("a", "b", "{c}"), ab), "unknown label \"\\{c\\}\"")
  expect_error(scores_of(cbind(a = rep(0.9, 3), c = 0.1), ab), "unknown label")
  expect_error(scores_of(matrix(0.2, 3, 2), ab), "row 1 sums to 0.4")
  expect_error(scores_of(matrix(1 / 3, 3, 3), ab), "3 unnamed classes")
  expect_error(scores_of(rep(0.3, 3), c("1", "2")), "ambiguous")
  expect_error(scores_of(rep(0.3, 3), letters[1:3]), "ambiguous")
  expect_error(scores_of(list(1, 2, 3)), "classes or probabilities")
  expect_error(scores_of(NULL), "not NULL")
  expect_error(scores_of(matrix("a", 3, 2)), "must be numeric")
  expect_error(scores_of(data.frame(a = 1:3, b = "x")), "\"b\" is not numeric")
  expect_error(scores_of(cbind(a = rep(0.5, 3), a = 0.5)), "different class")
})

test_that("a user's probabilities need named columns and the right rows", {
  p <- data.frame(.pred_b = c(0.8, 0.1), .pred_a = c(0.2, 0.9))
  expect_equal(
    resolve_labels(p, data.frame(a = 1:2)),
    list(
      class = factor(c("b", "a"), c("b", "a")),
      prob = cbind(b = p[[1L]], a = p[[2L]])
    )
  )
  expect_error(resolve_labels(p, data.frame(a = 1:3)), "`labels`.*3 rows")
  expect_error(resolve_labels(diag(2), data.frame(a = 1:2)), "named")
})

test_that("a lone column is the probability of the class that it names", {
  x <- data.frame(p = c(0.9, 0.2))
  read <- function(name, classes = c("a", "b"), as = cbind) {
    output <- function(model, x) `colnames<-`(as(x$p), name)
    predict(black_box(list(), output, classes), x, type = "prob")
  }
  first <- data.frame(a = c(0.9, 0.2), b = c(0.1, 0.8))
  second <- data.frame(a = c(0.1, 0.8), b = c(0.9, 0.2))
  expect_equal(read("a"), first)
  expect_equal(read(".pred_a", as = data.frame), first)
  expect_equal(read("b"), second)
  expect_equal(read("score"), second)
  expect_equal(read("0", c("0", "1"))[["1"]], x$p)
})
