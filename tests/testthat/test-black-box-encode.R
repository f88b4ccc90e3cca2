encode <- function(x, new = x, fill = TRUE) {
  columns <- describe_columns(x)
  plans <- plan_encoding(conform_columns(x, columns), columns, fill)
  encode_table(conform_columns(new, columns, warn = FALSE), columns, plans)
}

test_that("empty, missing and unseen categories stay distinct", {
  x <- data.frame(a = c("A", "", NA, "NA"))
  encoded <- encode(x, rbind(x, "new"))
  expect_equal(anyDuplicated(encoded), 0L)
  expect_equal(rowSums(encoded), c(1, 1, 1, 1, 0))
})

test_that("filling is finite and keeps the order of values", {
  encoded <- encode(data.frame(a = c(-Inf, 1, 2, 4, Inf, NaN)))
  expect_true(all(is.finite(encoded)))
  expect_true(all(diff(encoded[1:5, 1L]) > 0))
  expect_equal(encoded[, 2L], c(0, 0, 0, 0, 0, 1))
  flat <- encode(data.frame(a = c(3, 3), b = c(Inf, -Inf)))
  expect_equal(flat, cbind(0, c(1, -1)))
})

test_that("without filling, values pass as ranks", {
  x <- data.frame(
    a = c(1.5, NA), b = c(TRUE, FALSE), c = .Date(1:2), d = ordered(c("l", "h"))
  )
  expect_equal(
    encode(x, transform(x, d = c("l", "new")), fill = FALSE),
    cbind(c(0, NA), 1:0, 0:1, c(1, NA))
  )
})

test_that("many categories stay distinct in a bounded width", {
  encoded <- encode(data.frame(a = factor(1:300)))
  expect_identical(ncol(encoded), most_indicators + 1L)
  expect_equal(anyDuplicated(encoded), 0L)
})

test_that("columns are bound as by unlist(), and ranked as by findInterval()", {
  set.seed(1)
  values <- c(NA, NaN, -Inf, Inf, sample(-20:20) / 2)
  whole <- c(NA, -22:21)
  for (count in 0:9) {
    cuts <- sort(sample(-8:8, count))
    expect_identical(
      bind_numbers(
        list(values, list(list(whole > 0L), NULL, whole), whole), 45L,
        list(cuts, NULL, cuts)
      ),
      0 + cbind(
        findInterval(values, cuts), whole > 0L, whole,
        findInterval(whole, cuts), deparse.level = 0
      )
    )
  }
})
