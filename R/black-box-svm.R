#' @export
as_black_box.svm <- function(model, data = NULL, ...) {
  is_numeric_model("svm", "no classes", model$type <= 1L)
  inputs <- formula_inputs(model$terms, model$xlevels)
  names <- if (all(model$scaled)) names(model$x.scale[[1L]])
  bb <- wrap_model(
    model, "svm", data, model$levels, inputs, package = "e1071",
    needed_names(names %||% colnames(model$SV), ncol(model$SV), data, "svm")
  )
  check_known_levels(bb, names(inputs$columns))
}

#' @export
run_model.svm <- function(bb, x, prob) {
  x <- if (is.null(bb$model$terms)) numeric_input(x, bb) else take_needed(x, bb)
  check_complete(x)
  # Asking for probabilities changes the classes, so they are asked for apart.
  class_and_prob(
    predict(bb$model, x), if (prob && bb$model$compprob) svm_prob(bb$model, x)
  )
}

svm_prob <- function(model, x) {
  attr(predict(model, x, probability = TRUE), "probabilities")
}
