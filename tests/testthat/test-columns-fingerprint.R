digit_table <- function(rows, columns, values) {
  as.data.frame(matrix(sample(values, rows * columns, TRUE), rows))
}

test_that("reused rows are noticed, in any order and among fresh ones", {
  withr::local_seed(1)
  for (rows in c(40L, 300L, 5000L)) {
    x <- random_mixed_table(rows)
    seen <- fingerprint_rows(conform_columns(x, describe_columns(x)))
    fresh <- random_mixed_table(rows)
    shuffled <- cbind(id = 1, rev(x[sample(rows), ]))
    shuffled$job <- as.character(shuffled$job)
    expect_true(reuses_rows(seen, shuffled))
    expect_true(reuses_rows(seen, rbind(x[seq_len(rows / 2), ], fresh)))
    expect_false(reuses_rows(seen, fresh))
  }
})

test_that("fresh rows of coarse tables raise no alarm", {
  withr::local_seed(2)
  shapes <- expand.grid(
    rows = c(30L, 300L, 3000L), columns = c(2L, 5L, 8L, 12L), values = 2:4,
    repeats = 1:2
  )
  alarms <- mapply(function(rows, columns, values) {
    seen <- fingerprint_rows(digit_table(rows, columns, values))
    reuses_rows(seen, digit_table(rows, columns, values))
  }, shapes$rows, shapes$columns, shapes$values)
  expect_identical(sum(alarms), 0L)
})

test_that("a fingerprint stays small, and copes with nothing to compare", {
  x <- data.frame(a = 1:5000)
  seen <- fingerprint_rows(x)
  expect_length(seen$hashes, fingerprint_size)
  expect_false(reuses_rows(NULL, x))
  expect_false(reuses_rows(seen, data.frame(a = "n/a")))
  expect_false(reuses_rows(seen, data.frame(b = 1:5000)))
  expect_false(reuses_rows(seen, take_rows(x, integer())))
  expect_false(reuses_rows(fingerprint_rows(take_rows(x, integer())), x))
})

hash_rows <- function(x) hash_rows_cpp(x, engine_options())

test_that("equal values hash alike, however they are stored", {
  hashes <- hash_rows(list(c(0L, 3L, NA)))
  expect_identical(hash_rows(list(c(-0, 3, NaN))), hashes)
  expect_identical(anyDuplicated(hashes), 0L)
})

test_that("a fingerprint holds the smallest hashes, with all their ties", {
  withr::local_seed(3)
  for (rows in c(0L, 5L, 256L, 257L, 4000L)) {
    x <- digit_table(max(rows, 1L), 2L, 9L)[seq_len(rows), ]
    hashes <- sort(hash_rows(x))
    limit <- if (rows > 256L) hashes[[256L]] else Inf
    seen <- fingerprint_rows(x)
    expect_identical(rep(seen$hashes, seen$counts), hashes[hashes <= limit])
    expect_identical(seen$limit, limit)
  }
})
