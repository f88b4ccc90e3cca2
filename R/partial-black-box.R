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
  # A user's model was trained on the user's columns, not on conformed ones.
  changed <- setdiff(names(conformed), keeps_shape(x, layout$shapes))
  values[changed] <- .subset(conformed, changed)
  values[layout$text] <- lapply(values[layout$text], as.character)
  for (name in names(Filter(is_coded_category, layout$columns))) {
    spec <- layout$columns[[name]]
    values[[name]] <- as_trained_codes(x[[name]], conformed[[name]], spec)
  }
  new_table(values, nrow(x))
}

# A method's name may come with its `chosen` settings, and with rows `held` out.
obtain_black_box <- function(model, train, layout, settings, chosen = list(),
                             held = NULL) {
  if (is.function(model)) {
    model <- call_fitter(model, train)
    if (!is.null(score_column_name(model))) {
      stop_input("Pass {.fn score_column} itself as {.arg black_box}.")
    }
  } else if (!layout$supplied) {
    return(train_black_box(
      train$x, train$truth, layout$columns, model, train$weights,
      settings$control$threads, chosen,
      held = held[c("x", "truth", "weights")], monotone = settings$monotone
    ))
  }
  if (!inherits(model, "black_box")) {
    model <- black_box(model, data = if (!layout$supplied) train$x)
  }
  absent <- setdiff(model$needs, names(train$x))
  if (length(absent) > 0L) {
    stop_input(c(
      "The predictors have no column{?s} {.val {absent}}, which the black box
       needs.",
      i = "To keep a predictor out of the rules, use {.arg rule_columns}.",
      i = absent_hint(model)
    ))
  }
  model <- with_optional_columns(model, names(train$x))
  with_score_classes(model, settings$classes)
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

# A model that knows its classes only as 0 and 1 borrows the outcome's levels,
# perhaps the wrong way round. Any rule would then seem to beat it. The sign is
# a class whose score is lower in its own rows, by four standard errors.
warn_swapped_classes <- function(sample) {
  scores <- sample$prob %||% one_hot(sample$class)
  swapped <- vapply(seq_len(ncol(scores)), function(class) {
    score <- scores[, class] - mean(scores[, class])
    own <- as.integer(sample$truth) == class
    sum(score[own]) < -4 * sqrt(sum(score^2) * mean(own) * mean(!own)) - 1e-6
  }, NA)
  if (any(swapped)) {
    warn_user(c(
      "The black box does worse than chance on
       {.val {levels(sample$truth)[swapped]}}, so its classes may be swapped.",
      i = "Name them in the model's order, with {.code black_box(classes = )}."
    ))
  }
}
