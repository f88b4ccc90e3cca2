#' @export
as_black_box.train <- function(model, data = NULL, ...) {
  # caret asks a glmnet regression for its linear predictor.
  linked <- inherits(model$finalModel, c("fishnet", "glmnetfit"))
  numeric <- is_numeric_model(
    "caret", "predictions on the scale of its link",
    model$modelType == "Classification", !linked
  )
  rows <- model$trainingData %||% model$ptype
  roles <- model$recipe$var_info
  inputs <- if (inherits(model, "train.formula")) {
    formula_inputs(model$terms, model$xlevels)
  } else if (inherits(model, "train.recipe")) {
    list(needs = roles$variable[roles$role %in% "predictor"])
  }
  wrap_model(
    model, "caret", rows %||% data, as.character(model$levels), inputs,
    needs = if (!is.null(rows)) setdiff(colnames(rows), ".outcome"),
    paste("caret", model$method), decision = own_decision(model$finalModel),
    numeric = numeric
  )
}

#' @export
run_model.caret <- function(bb, x, prob) {
  # A recipe picks its own columns, and may ask for those of other roles.
  if (!inherits(bb$model, "train.recipe")) {
    x <- take_needed(x, bb)
  }
  if (is.matrix(bb$model$ptype) && !inherits(bb$model, "train.formula")) {
    x <- as.matrix(x)
  }
  both_types(function(type) {
    predict(bb$model, x, type = type, na.action = stats::na.pass)
  }, "raw", prob)
}
