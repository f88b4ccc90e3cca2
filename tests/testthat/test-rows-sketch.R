digit_table <- function(rows, columns, values) {
  as.data.frame(matrix(sample(values, rows * columns, TRUE), rows))
}

sketch_of <- function(x) sketch_rows(conform_columns(x, describe_columns(x)))

test_that("reused rows are noticed, in any order and among fresh ones", {
  withr::local_seed(1)
  for (rows in c(60L, 1000L, 50000L)) {
    x <- random_mixed_table(rows)
    sketches <- sketch_of(x)
    fresh <- random_mixed_table(rows)
    shuffled <- cbind(id = 1, rev(x[sample(rows), ]))
    shuffled$job <- as.character(shuffled$job)
    expect_true(reuses_rows(sketches, shuffled))
    expect_false(reuses_rows(sketches, fresh))
    if (rows >= 1000L) {
      expect_true(reuses_rows(sketches, rbind(x[seq_len(rows / 2), ], fresh)))
    }
  }
})

test_that("fresh rows of coarse tables raise no alarm", {
  withr::local_seed(2)
  shapes <- expand.grid(
    rows = c(30L, 300L, 3000L), columns = c(2L, 5L, 8L, 12L), values = 2:4,
    repeats = 1:2
  )
  alarms <- mapply(function(rows, columns, values) {
    sketches <- sketch_rows(digit_table(rows, columns, values))
    reuses_rows(sketches, digit_table(rows, columns, values))
  }, shapes$rows, shapes$columns, shapes$values)
  expect_identical(sum(alarms), 0L)
})

test_that("a doubled table is known again, and common repeats are no reuse", {
  withr::local_seed(3)
  x <- random_mixed_table(1000)
  expect_true(reuses_rows(sketch_of(rbind(x, x)), x))
  # Some rows are very common in this population, and most are rare.
  population <- digit_table(5000, 6L, 1000L)
  draw <- \() population[sample(5000, 5000, TRUE, 1 / seq_len(5000)), ]
  first <- draw()
  expect_false(reuses_rows(sketch_of(first), draw()))
  expect_true(reuses_rows(sketch_of(first), first))
})

test_that("trying every possible row against a sketch singles out none", {
  withr::local_seed(3)
  possible <- expand.grid(age = 18:90, zip = 1000:1199, ill = c(FALSE, TRUE))
  members <- sample(nrow(possible), 300L)
  sketch <- sketch_of(possible[members, ])[[1L]]
  bits <- as.logical(rawToBits(sketch$bits))
  votes <- sketch_votes(hash_rows(possible), length(bits))
  agrees <- bits[votes$bit] == (votes$sign > 0)
  expect_lt(mean(agrees[members]), 0.8)
  expect_gt(mean(agrees[-members]), 0.48)
  expect_lte(length(bits), 100L)
})

test_that("a sketch holds no label, and stays small", {
  x <- data.frame(a = 1:1e5, name = c("Ada Planted", rep("other", 99999L)))
  bytes <- serialize(sketch_of(x), NULL)
  expect_length(grepRaw("Ada Planted", bytes, fixed = TRUE), 0L)
  expect_lt(length(bytes), 2000)
})

test_that("a sketch copes with nothing to compare", {
  x <- data.frame(a = 1:5000)
  sketches <- sketch_rows(x)
  expect_false(reuses_rows(NULL, x))
  expect_false(reuses_rows(sketches, data.frame(a = "n/a")))
  expect_false(reuses_rows(sketches, data.frame(b = 1:5000)))
  expect_false(reuses_rows(sketches, take_rows(x, integer())))
  expect_null(sketch_rows(take_rows(x, 1:10)))
})

test_that("equal values hash alike, however they are stored", {
  hashes <- hash_rows(list(c(0L, 3L, NA)))
  expect_identical(hash_rows(list(c(-0, 3, NaN))), hashes)
  expect_identical(anyDuplicated(hashes), 0L)
})
