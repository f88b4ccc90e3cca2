# The outcomes of new rows, for uses that can do without them.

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
  if (has_true_classes(fit, truth)) {
    suppressMessages(find_truth(fit, x, truth), "partialrules_message")
  }
}

# The same for a fit whose outcome is a number.
true_amounts <- function(fit, x, y) {
  outcome <- fit$layout[["outcome"]]
  y <- column_or_values(y, x) %||%
    if (all(all.vars(outcome) %in% names(x))) eval(outcome, x, globalenv())
  if (!is.null(y)) as_numeric_outcome(y, nrow(x), "y")
}
