withr::local_seed(9)
loans <- varied_table()

test_that("a tied vote gives the same class in any batch", {
  skip_if_not_installed("ranger")
  skip_if_not_installed("randomForest")
  forests <- list(
    ranger::ranger(risk ~ age + months, loans, num.trees = 2, num.threads = 1),
    randomForest::randomForest(risk ~ age + months, loans, ntree = 2)
  )
  for (bb in lapply(forests, black_box)) {
    expect_identical(predict(bb, loans[150:1, ]), rev(predict(bb, loans)))
  }
})

test_that("a randomForest is never left to guess a category's code", {
  skip_if_not_installed("randomForest")
  x <- loans[c("town", "band")]
  forest <- randomForest::randomForest(x, loans$risk, ntree = 3)
  expect_error(predict(black_box(forest), x), "\"town\".*data =")
  bb <- black_box(forest, data = x)
  expect_error(predict(bb, transform(x, town = "dale")), "\"dale\".*\"town\"")
  expect_error(predict(bb, transform(x, band = "top")), "\"top\".*\"band\"")
  expect_error(predict(bb, transform(x, band = NA)), "missing")
  ranked <- randomForest::randomForest(risk ~ band + age, loans, ntree = 3)
  expect_error(black_box(ranked), "levels of \"band\"")
  expect_error(
    black_box(randomForest::randomForest(x, ntree = 1)),
    "must be a classifier"
  )
  skip_if_not_installed("parsnip")
  spec <- parsnip::rand_forest("classification", "randomForest", trees = 25)
  inside <- parsnip::fit_xy(spec, x, loans$risk)
  expect_error(partial_rules(x, loans$risk, inside), "batch")
})
