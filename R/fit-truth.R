# The outcomes of new rows.

# Bands that stand for the outcomes leave no classes to count.
has_true_classes <- function(fit, truth) {
  if (bands_are_outcomes(fit$task) && !is.null(truth)) {
    stop_input(
      "{.arg truth} cannot be used here, as the fit had no true classes."
    )
  }
  !bands_are_outcomes(fit$task)
}

# As `find_truth()`, without a word if they are unknown.
true_classes <- function(fit, x, truth) {
  if (has_true_classes(fit, truth)) find_outcome(fit, x, truth)
}

# The true classes of `x`. NULL if they are unknown, or the outcome is a number.
find_truth <- function(fit, x, truth) {
  if (cuts_number(fit$task$decision)) {
    return(NULL)
  }
  truth <- find_outcome(fit, x, truth)
  if (is.null(truth) && is.null(task_bands(fit$task))) {
    tell_user("Accuracy needs the true classes: give them as {.arg truth}.")
  } else if (is.null(truth) && fit$task$labelled) {
    tell_user("Rates need the true classes: give them as {.arg truth}.")
  }
  truth
}

# The classes or numbers in `truth`, or else by the fit's formula, or NULL.
find_outcome <- function(fit, x, truth, arg = "truth") {
  truth <- column_or_values(truth, x)
  if (is.null(truth)) {
    outcome <- fit$layout[["outcome"]]
    if (is.null(outcome) || !all(all.vars(outcome) %in% names(x))) {
      return(NULL)
    }
    x <- model_input(x, list(columns = fit$layout$outcome_columns))
    truth <- eval(outcome, x, globalenv())
  }
  if (cuts_number(fit$task$decision)) {
    return(as_numeric_outcome(truth, nrow(x), arg))
  }
  if (!reads_classes(fit$task, truth) && !all(is.na(truth))) {
    stop_input(c(
      "These bands were fitted without outcomes, so they take no true classes.",
      i = "Give the outcome to {.fn partial_rules}."
    ))
  }
  conform_classes(truth, fit$task$outcomes, nrow(x), arg)
}

# A string names a column of `x`, unless it can be the value of its only row.
column_or_values <- function(given, x) {
  if (rlang::is_string(given) && (given %in% names(x) || nrow(x) != 1L)) {
    check_has_columns(x, given, "new_data")
    return(x[[given]])
  }
  given
}
