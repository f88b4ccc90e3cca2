test_that("mean ranks are those of rank()", {
  set.seed(1)
  tied <- sample(c(NA, NaN, -Inf, Inf, 1:20 / 3), 200, TRUE)
  for (x in list(tied, sample(c(NA, 1:5), 30, TRUE), NA_real_, double())) {
    expect_equal(mean_ranks(x), as.double(rank(x, na.last = "keep")))
  }
})
