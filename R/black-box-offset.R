# Offsets that a model was trained with, and that its `predict()` leaves out.

# `engine` is the model itself, or the one that a framework holds.
refuse_lost_offset <- function(engine, label) {
  lost <- lost_offset(engine)
  if (!is.null(lost)) {
    stop_input(c(
      "This {label} model was trained with {lost}, which new rows need too.",
      i = "Pass or add it in
           {.code black_box(model, predict = function(model, x) ...)}."
    ))
  }
}

# Its words, or NULL. lm and glm evaluate theirs from the new rows, as mgcv does
# one that is in its formula.
lost_offset <- function(model) {
  in_formula <- function(terms) !is.null(attr(terms, "offset"))
  in_call <- function() passes_argument(model$call, "offset")
  if (inherits(model, "xgb.Booster")) {
    if (passes_argument(attr(model, "call"), "base_margin")) "a base_margin"
  } else if (inherits(model, c("glmnet", "cv.glmnet"))) {
    if (isTRUE((model$glmnet.fit %||% model)$offset)) "an offset (`newoffset`)"
  } else if (inherits(model, "gbm")) {
    kept <- !all(model[["data"]]$offset %in% c(NA, 0))
    if (in_formula(model$Terms) || kept) "an offset"
  } else if (inherits(model, "rpart")) {
    if (in_formula(model$terms)) "an offset"
  } else if (inherits(model, "gam")) {
    if (in_call()) "an offset outside its formula"
  } else if (inherits(model, "lm")) {
    if (is.numeric(model$call$offset)) "an offset that names no column"
  } else if (inherits(model, "train")) {
    if (in_call()) "an offset" else lost_offset(model$finalModel)
  }
}

# Is `name` an argument of `call`, or of a call within it?
passes_argument <- function(call, name) {
  parts <- if (is.call(call)) as.list(call)
  !is.null(parts[[name]]) ||
    any(vapply(Filter(is.call, parts), passes_argument, NA, name))
}

# A booster keeps no trace of a starting margin that came inside its data set.
# Without it, the numbers are some multiple of what they should be.
check_level <- function(bb, score, truth) {
  known <- !is.na(truth)
  means <- c(mean(score[known]), mean(truth[known]))
  if (!isTRUE(bb$fits_mean) || !isTRUE(all(truth[known] >= 0, means[2L] > 0))) {
    return(invisible())
  }
  # Rows that happen to lack large outcomes also understate their spread.
  error <- stats::sd((truth - score)[known]) / sqrt(sum(known)) *
    max(1, means[[1L]] / means[[2L]])
  if (isTRUE(max(means) > 2 * min(means) && abs(diff(means)) > 4 * error)) {
    stop_input(c(
      "The black box ({bb$label}) gives {signif(means[[1]], 2)} on average,
       where the outcome is {signif(means[[2]], 2)}.",
      i = "If it was trained with an offset ({.arg base_margin} or
           {.arg init_score}) or on another scale, allow for that in
           {.code black_box(model, predict = function(model, x) ...)}."
    ))
  }
}
