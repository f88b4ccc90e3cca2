#' @export
as_black_box.gbm <- function(model, data = NULL, ...) {
  family <- model$distribution$name
  numeric <- is_numeric_model(
    "gbm", paste("the distribution", family),
    family %in% c("bernoulli", "adaboost", "multinomial"),
    family %in% c("gaussian", "laplace", "tdist", "quantile", "poisson")
  )
  inputs <- formula_inputs(model$Terms) %||% list(needs = model$var.names)
  levels <- stats::setNames(model$var.levels, model$var.names)
  inputs$columns <- category_specs(levels[names(levels) %in% inputs$needs])
  wrap_model(model, "gbm", data, model$classes, inputs, numeric = numeric)
}

# Without a formula, gbm reads its columns by position.
#' @export
run_model.gbm <- function(bb, x, prob) {
  x <- take_needed(x, bb)
  output <- suppressMessages(predict(bb$model, x, type = "response"))
  coded_prob(matrix(output, nrow(x)), bb)
}
