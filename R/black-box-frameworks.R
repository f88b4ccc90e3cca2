# Models from caret and tidymodels, which wrap other packages' models.

wrap_caret <- function(model, columns) {
  if (model$modelType != "Classification") {
    stop_not_classifier("caret", "a numeric outcome")
  }
  inputs <- if (inherits(model, "train.formula")) {
    formula_inputs(model$terms, model$xlevels)
  } else {
    table_inputs(model$trainingData %||% model$ptype, except = ".outcome")
  }
  label <- paste("caret", model$method)
  new_wrapper(model, "caret", as.character(model$levels), inputs, label)
}

score_caret <- function(bb, x, prob) {
  x <- take_needed(x, bb)
  if (is.matrix(bb$model$ptype) && !inherits(bb$model, "train.formula")) {
    x <- as.matrix(x)
  }
  both_types(function(type) {
    predict(bb$model, x, type = type, na.action = stats::na.pass)
  }, "raw", prob)
}

# Neither framework can say beforehand whether a fit gives probabilities. Any
# real fault has already shown in the request for classes.
both_types <- function(ask, class_type, prob) {
  class <- ask(class_type)
  probabilities <- if (prob) {
    tryCatch(suppressWarnings(ask("prob")), error = function(error) NULL)
  }
  class_and_prob(class, if (!all(is.na(probabilities))) probabilities)
}

wrap_parsnip <- function(model, columns) {
  prepared <- model$preproc
  engine <- if (is.list(model$fit)) model$fit
  inputs <- if (!is.null(prepared$terms)) {
    formula_inputs(prepared$terms, prepared$xlevels)
  } else if (inherits(engine[["terms"]], "terms")) {
    formula_inputs(engine$terms, engine$xlevels %||% attr(engine, "xlevels"))
  } else {
    list(needs = prepared$x_var %||% prepared$x_names)
  }
  wrap_tidymodel(model, model, inputs, "parsnip")
}

wrap_workflow <- function(model, columns) {
  need_package("workflows", "This model")
  if (!workflows::is_trained_workflow(model)) {
    stop_input("{.arg model} is a workflow that has not been fitted.")
  }
  blueprint <- workflows::extract_mold(model)$blueprint
  types <- blueprint$ptypes$predictors
  # A column that was trained as integer would refuse 1.5.
  whole <- vapply(types, is.integer, NA)
  types[whole] <- lapply(types[whole], as.double)
  model$pre$mold$blueprint$ptypes$predictors <- types
  fit <- workflows::extract_fit_parsnip(model)
  bb <- wrap_tidymodel(model, fit, table_inputs(types), "workflow")
  bb$unseen_is_missing <- !blueprint$allow_novel_levels
  bb
}

wrap_tidymodel <- function(model, fit, inputs, framework) {
  if (fit$spec$mode != "classification") {
    stop_not_classifier(framework, paste("the mode", fit$spec$mode))
  }
  label <- paste(framework, fit$spec$engine)
  new_wrapper(model, "tidymodels", fit$lvl, inputs, label)
}

score_tidymodels <- function(bb, x, prob) {
  # A workflow would do the same, with a warning at every call.
  if (isTRUE(bb$unseen_is_missing)) {
    x <- unseen_as_missing(x, bb$columns)
  }
  both_types(function(type) predict(bb$model, x, type = type), "class", prob)
}
