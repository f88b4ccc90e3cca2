#' @export
as_black_box.multinom <- function(model, data = NULL, ...) {
  classes <- as.character(if (length(model$lev)) model$lev else model$lab)
  inputs <- formula_inputs(model$terms, model$xlevels)
  wrap_model(model, "multinom", data, classes, inputs, package = "nnet")
}

#' @export
run_model.multinom <- function(bb, x, prob) {
  class_columns(matrix(predict(bb$model, x, type = "probs"), nrow(x)))
}

#' @export
as_black_box.nnet <- function(model, data = NULL, ...) {
  logistic <- model$nsunits >= model$nunits
  is_numeric_model("nnet", "linear outputs", logistic || model$softmax)
  outputs <- if (model$n[[3L]] > 1L) colnames(model$fitted.values)
  wrap_model(
    model, "nnet", data, model$lev %||% outputs,
    formula_inputs(model$terms, model$xlevels),
    needs = needed_names(NULL, model$n[[1L]], data, "nnet")
  )
}

#' @export
run_model.nnet <- function(bb, x, prob) {
  x <- if (is.null(bb$model$terms)) numeric_input(x, bb) else x
  # Without softmax, each class has its own logistic output.
  coded_prob(predict(bb$model, x), bb, own_odds = TRUE)
}
