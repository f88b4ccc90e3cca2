# What Anchors explains: any model as a black box, and the decision asked of it.

# `threshold` is NULL or a probability named by a class.
explained_model <- function(model, threshold) {
  UseMethod("explained_model")
}

#' @export
explained_model.default <- function(model, threshold) {
  if (is.null(model) || is.atomic(model) || is.data.frame(model)) {
    stop_input(
      "{.arg black_box} must be a fitted model, a {.fn black_box} or a
       {.fn partial_rules} fit, not {describe_value(model)}."
    )
  }
  black_box(model, threshold = threshold)
}

# A `threshold` named by a class is the `decision`, as elsewhere in the package.
# Otherwise it is the `precision`, as in the Anchors paper.
read_anchor_threshold <- function(threshold, precision, is_given) {
  if (!is.null(precision)) {
    precision <- check_number(precision, 0, 1, open = "min")
  }
  # Taking one setting from a named vector leaves its name on it.
  if (!all(rlang::names2(threshold) %in% c("", "threshold", "precision"))) {
    return(list(decision = threshold, precision = precision %||% 0.9))
  }
  threshold <- check_number(threshold, 0, 1, open = "min")
  hint <- "To decide a class above a probability, name it, as in
    {.code threshold = c(bad = {threshold})}."
  if (is_given && !is.null(precision)) {
    stop_input(c(
      "{.arg threshold} names no class, so it and {.arg precision} both give
       the precision.",
      i = hint
    ))
  }
  if (threshold < 0.5) {
    warn_user(c(
      "{.arg threshold} names no class, so it asks for a precision of only
       {threshold}.",
      i = hint
    ))
  }
  list(decision = NULL, precision = precision %||% threshold)
}
