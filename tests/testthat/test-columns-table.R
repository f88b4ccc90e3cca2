test_that("every class of table becomes the same plain data frame", {
  x <- data.frame(a = c(1, 2), b = c(3, 4))
  expect_identical(as_table(`rownames<-`(x, c("p", "q"))), x)
  expect_identical(as_table(as.matrix(x)), x)
  expect_named(as_table(matrix(0, 2, 2)), c("V1", "V2"))
  expect_identical(dim(as_table(matrix(0, 2, 0))), c(2L, 0L))
  skip_if_not_installed("tibble")
  skip_if_not_installed("data.table")
  expect_identical(as_table(tibble::as_tibble(x)), x)
  expect_identical(as_table(data.table::as.data.table(x)), x)
})

test_that("duplicate and empty column names are refused", {
  expect_error(as_table(cbind(a = 1, a = 2)), "more than one column named")
  expect_error(as_table(cbind(a = 1, 2)), "column 2")
})

test_that("taking rows equals subsetting, without the row names", {
  withr::local_seed(1)
  x <- random_mixed_table(10L)
  x$scaled <- matrix(1:10)
  for (rows in list(integer(), 4L, c(9L, 2L, 2L))) {
    expect_identical(take_rows(x, rows), `rownames<-`(x[rows, ], NULL))
  }
  expect_identical(dim(take_columns(x, character())), c(10L, 0L))
})

test_that("new data is given once, under either name", {
  expect_identical(pick_new_data(iris, NULL), iris)
  expect_identical(pick_new_data(NULL, iris), iris)
  expect_error(pick_new_data(iris, iris), "once")
  expect_error(pick_new_data(NULL, NULL), "once")
})
