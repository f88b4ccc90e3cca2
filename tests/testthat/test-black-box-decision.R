chances <- data.frame(p = c(0.02, 0.08, 0.09, 0.4, 0.7))
by_chance <- function(x) cbind(bad = x$p, good = 1 - x$p)

test_that("a threshold decides its class above that probability", {
  box <- black_box(by_chance, threshold = c(bad = 0.08))
  expect_identical(predict(box, chances) == "bad", chances$p > 0.08)
  expect_equal(predict(box, chances, "prob")$bad, chances$p)
  expect_output(print(box), "bad above a probability of 0.08")
  three <- function(x) cbind(a = x$p, b = 0.3 * (1 - x$p), c = 0.7 * (1 - x$p))
  expect_identical(
    as.character(predict(black_box(three, threshold = c(a = 0.5)), chances)),
    c("c", "c", "c", "c", "a")
  )
})

test_that("costs decide by least expected cost, in any order of classes", {
  costs <- rbind(good = c(good = 0, bad = 1), bad = c(4, 0))
  box <- black_box(by_chance, costs = costs)
  expect_identical(predict(box, chances) == "bad", chances$p > 1 / 5)
})

test_that("a threshold's costs make the same decision", {
  decision <- new_decision(c(bad = 0.3))
  costs <- decision_costs(decision, c("bad", "good"))
  prob <- by_chance(data.frame(p = seq(0.005, 1, by = 0.01)))
  expect_identical(
    decide(prob, new_decision(costs = costs)), decide(prob, decision)
  )
})

test_that("a decision that cannot be made is refused by name", {
  decide_by <- function(...) predict(black_box(by_chance, ...), chances)
  expect_error(decide_by(threshold = c(bad = 8)), "`threshold`.*below 1")
  expect_error(decide_by(threshold = 0.1), "`threshold`.*named by class")
  expect_error(decide_by(threshold = c(Bad = 0.1)), "`threshold`.*unknown")
  expect_error(decide_by(threshold = c(bad = 0.1), costs = diag(2)), "not both")
  for (costs in list(3, 1 - diag(2))) {
    expect_error(black_box(by_chance, costs = costs), "names are the classes")
  }
  expect_error(decide_by(costs = rbind(a = c(a = 1))), "depend on the decision")
  classes_only <- function(x) ifelse(x$p > 0.5, "bad", "good")
  expect_error(
    predict(black_box(classes_only, threshold = c(bad = 0.1)), chances),
    "`threshold` needs probabilities"
  )
})
