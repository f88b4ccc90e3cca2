# A fit joins Anchors as one classifier: its rules, and then its black box.

#' @export
explained_model.partial_rules <- function(model, threshold) {
  model <- check_fit(model, "black_box")
  own <- task_bands(model$task) %||% model$black_box$decision$threshold
  if (!is.null(threshold) && !identical(threshold, own)) {
    stop_input(c(
      "A fit's rules were chosen for its own decision, which {.arg threshold}
       cannot change.",
      i = "Give it to {.fn partial_rules}, or explain the fit's
           {.field black_box} alone."
    ))
  }
  # A fit has no score for bands to cut, so its bands are its classes.
  decision <- if (is.null(task_bands(model$task))) model$rules$decision
  new_black_box(
    model, "custom", "partial_rules", model$classes,
    needs = model$layout$predictors, predict = stats::predict,
    score_column = score_column_name(model$black_box),
    decision = if (!is.null(decision)) replace(decision, "own", TRUE)
  )
}
