# The formula interface. A formula only picks columns: a reason has to be about
# the user's own columns, so there are no transformations.

# As `new_source()`, and lets a fit find the outcome in new data.
formula_source <- function(formula, data, draws, spec) {
  data <- as_table(data)
  check_was_split(data, "data")
  optional <- limits_without_outcomes(spec)
  if (length(formula) != 3L && !optional) {
    stop_input("The formula needs an outcome, as in {.code y ~ .}.")
  }
  outcome <- if (length(formula) == 3L) formula[[2L]]
  read <- all.vars(outcome)
  check_has_columns(data, c(read, draw_columns(draws)), "data")
  y <- eval(outcome, data, environment(formula))
  if (!optional) {
    name <- deparse1(outcome)
    check_several_classes(as_classes(y, nrow(data), name), name)
  }
  # An outcome such as `grade > "B"` depends on the order of the levels.
  factors <- if (is.call(outcome)) Filter(is.factor, take_columns(data, read))
  new_source(
    data, y, draws, spec, formula_predictors(formula, data, draws, spec),
    outcome = saved_outcome(outcome, data, environment(formula)),
    outcome_columns = if (!is.null(factors)) describe_columns(factors)
  )
}

# A formula need not name a score column.
formula_predictors <- function(formula, data, draws, spec) {
  read <- if (length(formula) == 3L) all.vars(formula[[2L]])
  others <- setdiff(other_columns(data, draws, spec$given$black_box), read)
  predictors <- union(
    formula_columns(formula[[length(formula)]], others, data),
    intersect(score_column_name(spec$given$black_box), names(data))
  )
  if (any(predictors %in% read)) {
    stop_input("The outcome cannot also be a predictor.")
  }
  predictors
}

# A fit keeps no environment, and evaluates its outcome again in the workspace.
# One that means something else there, or in other rows, is kept as a name only.
saved_outcome <- function(outcome, data, home) {
  if (!is.call(outcome)) {
    return(outcome)
  }
  read <- take_columns(data, all.vars(outcome))
  value_at <- function(rows, where = globalenv()) {
    tryCatch(
      suppressWarnings(eval(outcome, take_rows(read, rows), where)),
      error = function(error) NULL
    )
  }
  rows <- seq_len(nrow(data))
  # A few rows alone show whether the outcome depends on the others.
  values <- value_at(rows, home)
  alone <- utils::head(which(!duplicated(values)), 3L)
  same <- identical(value_at(rows), values) && all(vapply(alone, function(row) {
    isTRUE(all.equal(as.vector(value_at(row)), as.vector(values[row])))
  }, NA))
  if (same) outcome else as.name(redact_code(deparse1(outcome)))
}

# Walks down the left side in a loop, as a long sum is too deep for recursion.
formula_columns <- function(expr, others, data) {
  steps <- list()
  while (rlang::is_call(expr, c("+", "-"), 2L)) {
    steps <- c(list(expr[-2L]), steps)
    expr <- expr[[2L]]
  }
  names <- formula_term(expr, others, data)
  for (step in steps) {
    combine <- if (rlang::is_call(step, "+")) union else setdiff
    names <- combine(names, formula_term(step[[2L]], others, data))
  }
  names
}

formula_term <- function(expr, others, data) {
  if (identical(expr, quote(.))) {
    others
  } else if (is.symbol(expr)) {
    check_has_columns(data, as.character(expr), "data")
    as.character(expr)
  } else if (rlang::is_call(expr, "(")) {
    formula_columns(expr[[2L]], others, data)
  } else if (identical(expr, 0) || identical(expr, 1)) {
    character()
  } else {
    stop_input(c(
      "The formula may only add or remove columns, not use
       {.code {deparse1(expr)}}.",
      i = "Add the derived column to {.arg data} first."
    ))
  }
}
