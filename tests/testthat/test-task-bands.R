policy <- score_bands(approve = 0, refer = 0.1, decline = 0.3, .class = "bad")
classes <- c("good", "bad")

test_that("bands that are no ordered partition are refused with the cause", {
  expect_error(score_bands(a = -Inf), "two or more")
  expect_error(score_bands(a = -Inf, 1), "each named")
  expect_error(score_bands(a = -Inf, a = 1), "\"a\" repeats")
  expect_error(score_bands(a = 0, b = 1), "\"a\", must start at -Inf")
  expect_error(score_bands(a = 0.1, b = 0.2, .class = 1), "must start at 0")
  expect_error(score_bands(a = -Inf, b = 2, c = 2), "must rise.*\"c\"")
  for (cut in list(Inf, -Inf, NA, "1", 1:2, NULL)) {
    expect_error(score_bands(a = -Inf, b = cut), "`b` must be a finite number")
  }
  for (cut in 0:1) {
    expect_error(score_bands(a = 0, b = cut, .class = 1), "`b`.*below 1")
  }
  expect_error(score_bands(a = 0, b = 0.5, .class = classes), "one label")
})

test_that("bands print their exact ends", {
  expect_output(print(policy), "probability of bad:\n  approve up to 0.1\n")
  expect_identical(
    format(score_bands(low = -Inf, high = 1234567.25)),
    c("low up to 1234567.25", "high above 1234567.25")
  )
  expect_identical(decision_text(new_decision(policy)), paste(
    "by the probability of bad: approve up to 0.1, refer up to 0.3 and",
    "decline above 0.3"
  ))
})

test_that("a row is in the last band whose lower end its score is above", {
  x <- data.frame(pd = c(0, 0.1, 0.1 + 1e-15, 0.3, 0.31, 1))
  wanted <- cut(x$pd, c(-1, 0.1, 0.3, 1), band_names(policy), ordered = TRUE)
  number <- score_bands(!!!policy$lower)
  boxes <- list(
    score_column("pd", threshold = policy), score_column("pd", "bad", number),
    score_column("pd", threshold = number),
    black_box(function(x) x$pd, classes = classes, threshold = policy),
    black_box(score_column("pd"), threshold = number)
  )
  for (bb in boxes) {
    expect_identical(predict(bb, x), wanted)
    expect_equal(predict(bb, x, "score"), x$pd)
    expect_identical(predict(bb, x[0L, , drop = FALSE]), wanted[0L])
  }
  expect_equal(predict(boxes[[4L]], x, "prob")$good, 1 - x$pd)
  scores <- black_box_scores(boxes[[4L]], x, rev(classes))
  expect_identical(colnames(scores$prob), rev(classes))
  expect_identical(levels(scores$class), levels(wanted))
})

test_that("bands must suit what the black box gives", {
  named <- black_box(function(x) x$pd, classes = classes)
  number <- score_bands(a = -Inf, b = 0.5)
  expect_error(black_box(named, threshold = number), "needs a `.class`")
  expect_error(
    black_box(named, threshold = score_bands(a = 0, b = 0.5, .class = "Bad")),
    "\"Bad\" is unknown"
  )
  expect_error(black_box(named, threshold = policy, costs = diag(2)), "both")
  expect_error(predict(named, data.frame(pd = 1), "score"), "score_bands")
  expect_error(score_column("pd", "good", policy), "class \"good\"")
  expect_error(score_column("pd", threshold = 0.3), "its `class`")
  line <- lm(mpg ~ wt, mtcars)
  expect_error(black_box(line, threshold = policy), "gives a number")
  expect_error(black_box(line, threshold = c(bad = 0.1)), "score_bands")
  expect_error(black_box(line, classes = classes), "no `classes`")
  labels <- black_box(function(x) rep("bad", nrow(x)), threshold = policy)
  expect_error(predict(labels, mtcars), "classes only")
})

test_that("bands cost the sum of their thresholds' costs", {
  costs <- decision_costs(new_decision(policy), classes)
  at <- function(cut) decision_costs(new_decision(c(bad = cut)), classes)
  summed <- at(0.1)[, c(1, 2, 2)] + at(0.3)[, c(1, 1, 2)]
  expect_equal(unname(costs), unname(summed))
  expect_identical(dimnames(costs), list(classes, band_names(policy)))
  two <- new_decision(score_bands(good = 0, bad = 0.08, .class = "bad"))
  expect_equal(decision_costs(two, classes), at(0.08))
  p <- seq(0.005, 1, by = 0.01)
  prob <- cbind(good = 1 - p, bad = p)
  expect_identical(decide(prob, two), decide(prob, new_decision(c(bad = 0.08))))
  expect_identical(
    as.integer(decide(prob, new_decision(policy))), max.col(-prob %*% costs)
  )
  doses <- score_bands(low = -Inf, usual = 20, high = 50)
  expect_equal(unname(band_costs(c(10, 60), doses)), rbind(
    c(0, 20, 20 + 80), c(80 + 20, 20, 0)
  ))
})
