test_that("print() shows intervals, deferred rows and contradicted rules", {
  expect_snapshot({
    small_list()
    print(small_list(), n = 1)
    venn_with_counts(cbind(no = c(2, 0), yes = c(963, 0)), c("yes", "no"))
    venn_calibrate(rule_set(), iris, iris$Species)
  })
})

test_that("a printed interval holds the exact one", {
  expect_identical(format_interval(0.9996, 0.9997), "[0.999, 1.000]")
  expect_identical(format_interval(0.29, 0.57), "[0.290, 0.570]")
})
