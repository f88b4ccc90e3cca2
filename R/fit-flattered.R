# A black box that has seen a fit's rows flatters every figure that needs their
# outcomes, so those are withheld.

# Does the fit withhold what the outcomes say of its own rows, or of a table `x`
# that has them again?
is_flattered <- function(fit, x = NULL) {
  fit$task$labelled && black_box_saw_rows(fit) &&
    (is.null(x) || has_trained(x, fit))
}

# The names of `outside` are saved with a fit, so they must not be reworded.
black_box_saw_rows <- function(fit) {
  isTRUE(fit$outside["the black box"])
}

# Are many of the rows `x` known to have trained the rules or the black box?
has_trained <- function(x, fit) {
  at_hand <- is.data.frame(x) || is.matrix(x)
  has_seen(x, fit$rules) ||
    at_hand && reuses_rows(fit$black_box$sketches, as_table(x))
}

# Every figure is from a tally, and leaves out rows that have no outcome. The
# rules' own rates go too, as their teacher knew these outcomes.
unflattered <- function(tally, fit) {
  if (is_flattered(fit)) tally$truth[] <- NA_integer_
  tally
}

is_withheld <- function(tally, fit) {
  is_flattered(fit) && all(is.na(tally$truth))
}

# The `truth` of the table `x`, or NULL if it would flatter any of the `fits`.
unflattered_truth <- function(truth, x, fits) {
  for (fit in Filter(\(fit) !is.null(truth) && is_flattered(fit, x), fits)) {
    tell_user("{flattered_text(fit)}")
    return(NULL)
  }
  truth
}

flattered_text <- function(fit, way_out = NULL) {
  if (is_flattered(fit) || isTRUE(fit[["ledger"]]$withheld)) {
    paste(
      "The black box seems to have been trained on the fit's rows, so figures",
      "that need their outcomes are withheld:",
      way_out %||% "measure them on fresh rows, with `summary(fit, new_data)`."
    )
  }
}
