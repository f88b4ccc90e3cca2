test_that("intervals equal the values published by Alkhatib et al.", {
  counts <- cbind(yes = c(963, 421, 275), no = c(2, 0, 2))
  table <- tidy(venn_with_counts(counts, rep("yes", 3)))
  own <- table[table$label == "yes", ]
  expect_equal(round(own$lower, 6), c(0.996894, 0.997630, 0.989209))
  expect_equal(round(own$upper, 6), c(0.997930, 1, 0.992806))
})

test_that("a rule that no row meets has the interval 0 to 1", {
  table <- tidy(venn_with_counts(cbind(no = 1:0, yes = 1:0), c("no", "yes")))
  expect_equal(table$lower[table$rule == 2], c(0, 0))
  expect_equal(table$upper[table$rule == 2], c(1, 1))
})

test_that("label frequencies on fresh rows agree with the intervals", {
  skip_on_cran()
  withr::local_seed(1)
  chances <- rbind(c(0.9, 0.07, 0.03), c(0.2, 0.5, 0.3), c(0.3, 0.1, 0.6))
  draw <- function(rows) {
    u <- runif(rows)
    below <- t(apply(chances, 1, cumsum))[findInterval(u, c(0, 0.2, 0.7)), ]
    y <- 1 + rowSums(runif(rows) > below[, 1:2])
    data.frame(u = u, y = factor(y, 1:3, c("a", "b", "c")))
  }
  rules <- rule_set(u < 0.2 ~ "a", u < 0.7 ~ "b")
  # Few calibration rows, so that a wrong formula would be far off.
  rounds <- replicate(150, {
    rows <- draw(115)
    venn <- venn_calibrate(rules, rows[1:15, ], rows$y[1:15])
    fresh <- rows[-(1:15), ]
    found <- predict(venn, fresh)
    hit <- outer(as.integer(fresh$y), 1:3, `==`)
    in_category <- outer(replace(found$.rule, is.na(found$.rule), 3), 1:3, `==`)
    lower <- as.matrix(found[paste0(".pred_lower_", c("a", "b", "c"))])
    upper <- as.matrix(found[paste0(".pred_upper_", c("a", "b", "c"))])
    c(crossprod(in_category, hit - lower), crossprod(in_category, upper - hit))
  })
  # Frequency less lower bound, and upper bound less frequency.
  z <- rowMeans(rounds) / (apply(rounds, 1, sd) / sqrt(150))
  expect_gt(min(z), -3)
  expect_gt(mean(z), 2)
})

test_that("with many rows, each interval closes in on the true probability", {
  withr::local_seed(2)
  x <- data.frame(u = runif(40000), v = runif(40000))
  rules <- rule_set(u > 0.5 ~ TRUE, u > 0.8 & v > 0.5 ~ TRUE, ordered = FALSE)
  table <- tidy(venn_calibrate(rules, x, runif(40000) < x$u))
  own <- table[table$label == "TRUE", ]
  truth <- c(0.75, 0.9)
  error <- sqrt(truth * (1 - truth) / own$n)
  expect_true(all(own$lower - 3 * error < truth))
  expect_true(all(own$upper + 3 * error > truth))
})

iris_rules <- function(...) {
  rule_set(Petal.Length < 2.5 ~ "setosa", Sepal.Length > 5 ~ "virginica", ...)
}

test_that("adding rows later equals calibrating on all at once", {
  for (ordered in c(TRUE, FALSE)) {
    rules <- iris_rules(ordered = ordered)
    first <- venn_calibrate(rules, iris[1:70, ], iris$Species[1:70])
    reordered <- factor(iris$Species[71:150], c("virginica", "versicolor"))
    expect_identical(
      update(first, iris[71:150, ], reordered),
      venn_calibrate(rules, iris, iris$Species)
    )
  }
})

test_that("calibrating calibrated rules starts afresh", {
  venn <- venn_calibrate(iris_rules(), iris, iris$Species)
  expect_identical(venn_calibrate(venn, iris, iris$Species), venn)
  expect_identical(as_rule_set(venn), iris_rules())
})

test_that("a label first seen in later rows is added with a warning", {
  venn <- venn_calibrate(iris_rules(), iris, iris$Species)
  expect_warning(more <- update(venn, iris[1, ], "hybrid"), "has not seen")
  expect_equal(more$counts[, "hybrid"], c(1, 0, 0))
  expect_error(update(venn, iris[1:2, ], 0:1), "has not seen")
})

test_that("the result says whether it measures correctness or fidelity", {
  guess <- function(model, x) ifelse(x$Petal.Width < 1, "setosa", "virginica")
  box <- black_box(list(), guess, classes = c("setosa", "virginica"))
  fidelity <- venn_calibrate(iris_rules(), iris, box)
  expect_identical(fidelity$against, "black_box")
  expect_output(print(fidelity), "fidelity")
  classes <- guess(NULL, iris)
  expect_identical(
    venn_calibrate(iris_rules(), iris, classes, against = "black_box"), fidelity
  )
  prob <- cbind(setosa = classes == "setosa", virginica = classes != "setosa")
  expect_identical(venn_calibrate(iris_rules(), iris, prob + 0), fidelity)
  truth <- venn_calibrate(iris_rules(), iris, iris$Species)
  expect_identical(truth$against, "truth")

  expect_error(update(truth, iris, box), "calibrated against the true")
  expect_error(update(fidelity, iris, classes), "against = \"black_box\"")
  expect_equal(update(fidelity, iris, box)$counts, 2 * fidelity$counts)
  expect_error(venn_calibrate(truth, iris, box, against = "truth"), "cannot")
})

test_that("`ordered` turns overlapping rules into a partition", {
  set <- iris_rules(ordered = FALSE)
  expect_identical(
    venn_calibrate(set, iris, iris$Species, ordered = TRUE),
    venn_calibrate(iris_rules(), iris, iris$Species)
  )
})

test_that("rows that chose any of the rules are refused, and fresh ones not", {
  withr::local_seed(3)
  tables <- replicate(3, data.frame(u = runif(400), v = runif(400)), FALSE)
  sets <- lapply(tables[1:2], function(x) {
    learn_rules(x, x$u > 0.5, control = quick_control())[1]
  })
  rules <- rev(c(rule_set(u < 0 ~ FALSE), sets[[1]], sets[[2]]))
  y <- tables[[3]]$u > 0.5
  expect_silent(venn <- venn_calibrate(rules, tables[[3]], y))
  for (x in tables[1:2]) {
    expect_error(venn_calibrate(rules, x, y), "used to choose.*set some aside")
    expect_error(update(venn, x, y), "used to choose")
    expect_error(venn_metrics(venn, x, y), "used to choose")
  }
})

test_that("the user's labels come back, whatever their type", {
  x <- data.frame(u = c(1, 2, 3, 4))
  labels <- list(
    c(-1, -1, 1, 1), c(FALSE, FALSE, TRUE, TRUE), c("-", "-", "NA", "NA"),
    c("<=50K", "<=50K", "{>50K}", "{>50K}")
  )
  for (y in labels) {
    venn <- venn_calibrate(rule_set(u > 2 ~ y[[4]]), x, y)
    expect_identical(levels(tidy(venn)$label), as.character(unique(y)))
    expect_equal(predict(venn, x)$.pred_lower, c(NA, NA, 2, 2) / 3)
  }
  expect_message(
    venn_calibrate(rule_set(u > 2 ~ "b"), x, c("", "a", "b", "b")),
    "Dropped 1 row with a missing outcome"
  )
})

test_that("rows with a missing label are dropped with a count", {
  y <- replace(iris$Species, 1:3, NA)
  for (ordered in c(TRUE, FALSE)) {
    rules <- iris_rules(ordered = ordered)
    expect_message(venn <- venn_calibrate(rules, iris, y), "Dropped 3 rows")
    expect_identical(venn, venn_calibrate(rules, iris[-(1:3), ], y[-(1:3)]))
  }
})

test_that("bad input to calibration gets an error that names it", {
  rules <- iris_rules()
  y <- iris$Species
  expect_error(venn_calibrate(iris, iris, y), "Rules were expected")
  expect_error(venn_calibrate(rules, iris[1], y), "no column \"Petal.Length\"")
  expect_error(venn_calibrate(rules, iris[0, ], y[0]), "`x` has no rows")
  expect_error(venn_calibrate(rules, iris, y[-1]), "each of the 150 rows")
  expect_error(venn_calibrate(rules, iris, iris[[1]]), "continuous")
  expect_error(venn_calibrate(rules, iris, as.integer(y)), "not among")
  expect_error(venn_calibrate(rules, iris, y, against = "x"), "`against`")
  expect_error(venn_calibrate(rules, iris, y, ordered = NA), "`ordered`")
  expect_error(
    suppressMessages(venn_calibrate(rules, iris, y[NA])), "Every value"
  )
  expect_error(
    venn_calibrate(rule_set(TRUE ~ "a"), iris[1, ], "a"), "at least two classes"
  )
  expect_warning(
    venn_calibrate(rules, iris[1:99, ], as.character(y[1:99])), "virginica"
  )
  venn <- venn_calibrate(rules, iris, y)
  expect_error(update(venn, iris, y, level = 1), "must be empty")
  venn$format_version <- 99L
  expect_error(tidy(venn), "format version 99")
})

test_that("a column that no rule tests may have changed its type", {
  x <- data.frame(u = 1:100, note = rep(1:2, 50))
  rules <- mine_rules(x, x$u > 50, max_conditions = 1)
  venn <- venn_calibrate(rules, data.frame(u = 1:100, note = "n/a"), x$u > 50)
  expect_identical(venn, venn_calibrate(rules, x["u"], x$u > 50))
})

test_that("figures keep the order of levels that they were counted in", {
  sizes <- c("S", "M", "L")
  x <- data.frame(size = ordered(sizes, sizes))
  y <- c("small", "big", "big")
  rules <- rule_set(size > "S" ~ "big")
  alphabetical <- data.frame(size = ordered(sizes))
  venn <- through_file(venn_calibrate(rules, x, y))
  expect_identical(predict(venn, alphabetical)$.rule, c(NA, 1L, 1L))
  mined <- mine_rules(x, y, conditions = rules)
  expect_identical(match_rules(mined, alphabetical), c(NA, 1L, 1L))
})
