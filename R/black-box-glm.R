#' @export
as_black_box.glm <- function(model, data = NULL, ...) {
  plain <- identical(class(model), "lm")
  family <- if (plain) "gaussian" else model[["family"]]$family
  if (is.null(family)) {
    return(as_black_box.default(model, data))
  }
  # Its call may by now name other rows, so only its own copy of them is asked.
  rows <- Find(is.data.frame, list(model[["data"]], model[["model"]]))
  frame <- model[["model"]] %||% if (!is.null(rows)) {
    or_null(stats::model.frame(model, data = rows))
  }
  classes <- if (!is.null(frame)) levels(stats::model.response(frame))
  numeric <- is_numeric_model(
    "glm", "merged all classes but the first",
    family %in% binomials && length(classes) <= 2L, is.null(classes)
  )
  model <- without_idle_variables(model)
  inputs <- formula_inputs(model$terms, model$xlevels, model$call$offset)
  wrap_other(model, "glm", data %||% rows, classes, inputs, numeric = numeric)
}

#' @export
as_black_box.lm <- as_black_box.glm

binomials <- c("binomial", "quasibinomial")

#' @export
run_model.glm <- function(bb, x, prob) {
  coded_prob(as.vector(predict(bb$model, x, type = "response")), bb)
}
