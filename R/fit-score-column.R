# How a fit's score column decides, as a rule on that column for each stretch of
# scores, so that it can run wherever rules do. NULL for anything but such a
# fit. `info` has the conditions that an `invalid` score meets, and what is
# `wanted`.
score_column_rules <- function(fit) {
  name <- if (inherits(fit, "partial_rules")) score_column_name(fit$black_box)
  if (is.null(name)) {
    return(NULL)
  }
  fit <- check_fit(fit)
  class_at <- function(score) {
    x <- new_table(stats::setNames(list(score), name))
    task_scores(fit$task, fit$black_box, x, prob = FALSE)$class
  }
  tests <- function(ops, values) unname(Map(new_condition, name, ops, values))
  if (gives_number(fit$black_box)) {
    cuts <- band_cuts(task_bands(fit$task))
    top <- .Machine$double.xmax
    invalid <- tests(c("<=", ">="), c(-Inf, Inf))
    wanted <- "finite numbers"
  } else {
    cuts <- turning_scores(class_at)
    top <- 1
    invalid <- tests(c("<", ">"), c(0, 1))
    wanted <- "probabilities between 0 and 1"
  }
  ops <- c(rep("<=", length(cuts)), ">")
  build_rule_set(
    lapply(tests(ops, c(cuts, max(cuts))), list), class_at(c(cuts, top)),
    stats::setNames(list(list(type = "number")), name), ordered = TRUE,
    info = list(invalid = invalid, wanted = wanted)
  )
}

# The columns of `rules` and of any `scores`, each once.
columns_read <- function(rules, scores) {
  columns <- c(rules$columns, scores$columns)
  columns[!duplicated(names(columns))]
}

# The last probability before each turn of the decision. They are found by
# asking, so they are exact for any threshold, costs or bands, of either class.
turning_scores <- function(class_at, from = 0) {
  class <- class_at(from)
  cut <- last_double_where(function(score) class_at(score) == class, from, 1)
  # Just over half the gap to the next double rounds up to it.
  after <- min(1, cut + max(2^-1074, cut * 2^-53 * (1 + 2^-52)))
  c(cut, if (class_at(after) != class_at(1)) turning_scores(class_at, after))
}
