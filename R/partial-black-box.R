# The black box of a fit: getting one, and the table that it is shown.

is_fitted_model <- function(black_box) {
  !is.null(black_box) && !is.character(black_box) && !is.function(black_box)
}

# `x` as the black box gets it. Unseen categories are reported here, once.
model_table <- function(layout, x, arg = "new_data") {
  check_has_columns(x, layout$predictors, arg)
  conformed <- conform_columns(x, layout$columns, arg)
  if (!layout$supplied) {
    return(conformed)
  }
  values <- .subset(x, layout$predictors)
  values[names(conformed)] <- conformed
  values[layout$text] <- lapply(values[layout$text], as.character)
  new_table(values, nrow(x))
}

obtain_black_box <- function(model, train, layout, settings) {
  if (is.function(model)) {
    model <- call_fitter(model, train)
  } else if (!layout$supplied) {
    return(train_black_box(
      train$x, train$truth, layout$columns, model, train$weights,
      settings$control$threads
    ))
  }
  if (inherits(model, "black_box")) {
    model
  } else {
    black_box(model, data = if (!layout$supplied) train$x)
  }
}

call_fitter <- function(fitter, train) {
  arguments <- names(formals(args(fitter)))
  if (length(arguments) < 2L && !"..." %in% arguments) {
    stop_input(c(
      "A function in {.arg black_box} must fit a model from {.arg x} and
       {.arg y}.",
      i = "Wrap a function that predicts in {.fn black_box}."
    ))
  }
  if (!is.null(train$weights)) {
    if ("weights" %in% arguments) {
      return(fitter(train$x, train$truth, weights = train$weights))
    }
    warn_user(
      "The function in {.arg black_box} has no argument {.arg weights}, so the
       black box is fitted without them."
    )
  }
  fitter(train$x, train$truth)
}
