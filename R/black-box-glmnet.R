# Penalised regressions from glmnet, which take a numeric matrix.

wrap_glmnet <- function(model, columns) {
  fit <- model$glmnet.fit %||% model
  binomial <- inherits(fit, "glmnetfit") &&
    fit$family$family %in% c("binomial", "quasibinomial")
  if (!binomial && !inherits(fit, c("lognet", "multnet"))) {
    stop_not_classifier("glmnet", "no binomial or multinomial family")
  }
  if (isTRUE(fit$offset)) {
    stop_extra_input("glmnet", "an offset", "newoffset")
  }
  if (!inherits(model, "cv.glmnet") && length(fit$lambda) > 1L) {
    stop_input(c(
      "{.arg model} is a path of {length(fit$lambda)} glmnet models, not one.",
      i = "Use {.fn cv.glmnet}, fit a single {.arg lambda}, or choose {.arg s}
           in {.code black_box(model, predict = function(model, x) ...)}."
    ))
  }
  names <- rownames(if (is.list(fit$beta)) fit$beta[[1L]] else fit$beta)
  # glmnet names unnamed columns V1, V2, ..., as `as_table()` does.
  unnamed <- identical(names, paste0("V", seq_along(names)))
  if (unnamed && !all(names %in% (names(columns) %||% names))) {
    names <- positional_names(columns, length(names))
  }
  new_wrapper(model, "glmnet", fit$classnames, list(needs = names))
}

score_glmnet <- function(bb, x, prob) {
  x <- numeric_input(take_needed(x, bb), "glmnet")
  output <- matrix(predict(bb$model, x, type = "response"), nrow(x))
  coded_prob(class_columns(output), bb)
}
