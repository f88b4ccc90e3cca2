#' @export
as_black_box.model_fit <- function(model, data = NULL, ...) {
  prepared <- model$preproc
  engine <- if (is.list(model$fit)) model$fit
  inputs <- formula_inputs(prepared$terms, prepared$xlevels) %||%
    if (inherits(engine[["terms"]], "terms")) {
      formula_inputs(engine$terms, engine$xlevels %||% attr(engine, "xlevels"))
    }
  wrap_tidymodel(
    model, model, data, "parsnip", inputs, prepared$x_var %||% prepared$x_names,
    package = "parsnip", decision = own_decision(model$fit)
  )
}

#' @export
as_black_box.workflow <- function(model, data = NULL, ...) {
  fit <- workflow_model(model)
  blueprint <- workflows::extract_mold(model)$blueprint
  types <- blueprint$ptypes$predictors
  # A tailor's threshold is on the first class. Any other adjustment breaks the
  # link between the engine's decision and the probabilities.
  steps <- model$post$fit$adjustments
  last <- Find(\(x) inherits(x, "probability_threshold"), steps, right = TRUE)
  threshold <- last$arguments$threshold
  names(threshold) <- if (!is.null(threshold)) fit$lvl[1L]
  wrap_tidymodel(
    model, fit, types, "workflow", needs = names(types), package = "workflows",
    decision = new_decision(threshold, own = TRUE) %||%
      if (length(steps) == 0L) own_decision(fit$fit),
    unseen_is_missing = !blueprint$allow_novel_levels
  )
}

workflow_model <- function(workflow) {
  rlang::check_installed("workflows")
  if (!workflows::is_trained_workflow(workflow)) {
    stop_input("The workflow has not been fitted.")
  }
  workflows::extract_fit_parsnip(workflow)
}

wrap_tidymodel <- function(model, fit, data, framework, ...) {
  mode <- fit$spec$mode
  numeric <- is_numeric_model(
    framework, paste("the mode", mode), mode == "classification",
    mode == "regression"
  )
  wrap_model(
    model, "tidymodels", data, fit$lvl, ..., numeric = numeric,
    label = paste(framework, fit$spec$engine), engine = fit$fit
  )
}

#' @export
run_model.tidymodels <- function(bb, x, prob) {
  model <- bb$model
  # A workflow would do the same, with a warning at every call.
  if (isTRUE(bb$unseen_is_missing)) {
    x <- unseen_as_missing(x, bb$columns)
  }
  if (inherits(model, "workflow")) {
    # It would refuse 1.5 in a column that was trained as integer.
    types <- model$pre$mold$blueprint$ptypes$predictors
    whole <- names(Filter(rlang::is_bare_integer, types))
    types[names(Filter(is.double, .subset(x, whole)))] <- list(double())
    model$pre$mold$blueprint$ptypes$predictors <- types
  } else if (!is.null(model$preproc$x_names)) {
    # Without a formula, an engine may take the columns by position.
    x <- take_needed(x, bb)
  }
  type <- if (gives_number(bb)) "numeric" else "class"
  both_types(function(type) predict(model, x, type = type), type, prob)
}
