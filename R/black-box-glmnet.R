#' @export
as_black_box.glmnet <- function(model, data = NULL, ...) {
  fit <- model$glmnet.fit %||% model
  binomial <- inherits(fit, "glmnetfit") && fit$family$family %in% binomials
  numeric <- is_numeric_model(
    "glmnet", "a survival outcome, or several outcomes",
    binomial || inherits(fit, c("lognet", "multnet")),
    inherits(fit, c("elnet", "fishnet", "glmnetfit"))
  )
  if (!inherits(model, "cv.glmnet") && length(fit$lambda) > 1L) {
    stop_input(c(
      "{.arg model} is a path of {length(fit$lambda)} glmnet models, not one.",
      i = "Use {.fn cv.glmnet}, fit a single {.arg lambda}, or choose {.arg s}
           in {.code black_box(model, predict = function(model, x) ...)}."
    ))
  }
  names <- rownames(if (is.list(fit$beta)) fit$beta[[1L]] else fit$beta)
  # glmnet names unnamed columns V1, V2, ..., as `as_table()` does.
  made_up <- identical(names, paste0("V", seq_along(names))) &&
    !all(names %in% (colnames(data) %||% names))
  needs <- needed_names(if (!made_up) names, length(names), data, "glmnet")
  wrap_model(
    model, "glmnet", data, fit$classnames, needs = needs, numeric = numeric
  )
}

#' @export
as_black_box.cv.glmnet <- as_black_box.glmnet

#' @export
run_model.glmnet <- function(bb, x, prob) {
  output <- predict(bb$model, numeric_input(x, bb), type = "response")
  coded_prob(matrix(output, nrow(x)), bb)
}
