# A table in which the class depends on a number and on a category.
loan_table <- function(rows = 150L) {
  x <- data.frame(
    income = stats::rnorm(rows), age = sample(20:70, rows, TRUE),
    job = factor(
      sample(c("nurse", "clerk", "cook"), rows, TRUE),
      c("nurse", "clerk", "cook")
    )
  )
  score <- x$income + 2 * (x$job == "clerk") + stats::rnorm(rows, sd = 0.7)
  x$risk <- factor(ifelse(score > 0.6, "bad", "good"), c("good", "bad"))
  x$grade <- cut(score, c(-Inf, 0, 1.3, Inf), c("low", "mid", "high"))
  x
}

# The same rows with columns reversed, one added and levels reordered.
rearrange_table <- function(x) {
  x[] <- lapply(x, function(column) {
    if (is.factor(column)) factor(column, rev(levels(column))) else column
  })
  cbind(id = NA, rev(x))
}

# `class` and `prob` are the model's own predictions for `x`.
expect_same_as_model <- function(bb, x, class, prob = NULL) {
  predicted <- predict(bb, x)
  testthat::expect_identical(as.character(predicted), as.character(class))
  testthat::expect_identical(predict(bb, rearrange_table(x)), predicted)
  row <- x[2L, ]
  row[] <- lapply(row, as.vector)
  testthat::expect_identical(predict(bb, row), predicted[2L])
  testthat::expect_length(predict(bb, x[0L, ]), 0L)
  if (is.null(prob)) {
    return(testthat::expect_error(predict(bb, x, "prob"), "classes only"))
  }
  prob <- unname(as.matrix(prob))
  for (rows in list(seq_len(nrow(x)), 1:3, 2L)) {
    testthat::expect_equal(
      unname(as.matrix(predict(bb, rearrange_table(x[rows, ]), "prob"))),
      prob[rows, , drop = FALSE], tolerance = 1e-6
    )
  }
}

# Motor policies, whose true yearly `risk` depends on age and area.
policy_table <- function(rows = 300L) {
  d <- data.frame(
    age = stats::runif(rows, 18, 80), power = stats::rnorm(rows),
    area = factor(sample(c("town", "city", "farm"), rows, TRUE)),
    years = stats::runif(rows, 0.2, 1)
  )
  d$risk <- exp(1 - d$age / 25 + 0.8 * (d$area == "city"))
  d$claims <- stats::rpois(rows, d$risk * d$years)
  d$rate <- d$claims / d$years
  d$cost <- stats::rgamma(rows, 2, 2 / (1000 * d$risk))
  d
}
