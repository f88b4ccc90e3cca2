# Models from caret and tidymodels, which wrap other packages' models.

wrap_caret <- function(model, columns) {
  if (model$modelType != "Classification") {
    stop_not_classifier("caret", "a numeric outcome")
  }
  inputs <- if (inherits(model, "train.formula")) {
    inputs <- formula_inputs(model$terms, model$xlevels)
    with_recorded_meanings(inputs, model$trainingData)
  } else if (inherits(model, "train.recipe")) {
    roles <- model$recipe$var_info
    predictors <- roles$variable[roles$role %in% "predictor"]
    table_inputs(model$trainingData, predictors) %||% list(needs = predictors)
  } else {
    table_inputs(model$trainingData %||% model$ptype)
  }
  if (inherits(model, "train.recipe")) {
    inputs$derived <- recipe_terms(model$recipe, inputs$needs)
  }
  label <- paste("caret", model$method)
  new_wrapper(model, "caret", as.character(model$levels), inputs, label)
}

score_caret <- function(bb, x, prob) {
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
  inputs <- table_inputs(types)
  inputs$derived <- if (is.null(blueprint$terms)) {
    recipe_terms(blueprint$recipe, inputs$needs)
  } else {
    formula_inputs(blueprint$terms$predictors, NULL)$derived
  }
  fit <- workflows::extract_fit_parsnip(model)
  bb <- wrap_tidymodel(model, fit, inputs, "workflow")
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
  ask <- if (inherits(bb$model, "workflow")) {
    function(type) predict_workflow(bb$model, x, type)
  } else {
    # Without a formula, an engine may take the columns by position.
    rows <- if (is.null(bb$model$preproc$x_names)) x else take_needed(x, bb)
    function(type) predict(bb$model, rows, type = type)
  }
  both_types(ask, "class", prob)
}

# A workflow refuses 1.5 in a column that was trained as integer. The column is
# widened only for the rows that need it, as `factor()` labels 100000L and 1e5
# differently.
predict_workflow <- function(model, x, type) {
  types <- model$pre$mold$blueprint$ptypes$predictors
  whole <- names(types)[vapply(types, rlang::is_bare_integer, NA)]
  wide <- Filter(any, lapply(Filter(is.double, .subset(x, whole)), function(x) {
    !is.na(x) & (x != round(x) | abs(x) > .Machine$integer.max)
  }))
  if (length(wide) == 0L) {
    return(predict(model, x, type = type))
  }
  groups <- split(seq_len(nrow(x)), do.call(paste, unname(wide)))
  parts <- lapply(groups, function(rows) {
    widened <- names(Filter(function(needed) needed[[rows[[1L]]]], wide))
    types[widened] <- list(double())
    model$pre$mold$blueprint$ptypes$predictors <- types
    predict(model, take_rows(x, rows), type = type)
  })
  take_rows(do.call(rbind, unname(parts)), order(unlist(groups)))
}

# The model inside a framework's fit, or else `model` itself.
engine_model <- function(model) {
  if (inherits(model, "workflow")) {
    model <- model$fit$fit
  }
  if (inherits(model, "model_fit")) {
    return(model$fit)
  }
  if (inherits(model, "train")) model$finalModel else model
}
