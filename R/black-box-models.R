# Built-in support for other packages' models. `wrap_*()` records what a model
# knows of its columns and classes; `score_*(bb, x, prob)` gives its raw output.

predict_hint <- "Say how to get classes or probabilities from it, as in
  {.code black_box(model, predict = function(model, x) ...)}."

# `columns` are the specs of the user's `data`, or NULL.
wrap_model <- function(model, columns) {
  wrappers <- list(
    black_box = function(model, columns) model, xgb.Booster = wrap_xgboost
  )
  known <- intersect(class(model), names(wrappers))
  if (length(known) > 0L) {
    return(wrappers[[known[[1L]]]](model, columns))
  }
  if (is.function(model)) new_black_box(model, "function") else wrap_any(model)
}

model_scorer <- function(kind) {
  switch(kind,
    fitted = score_fitted,
    xgboost = score_xgboost,
    custom = function(bb, x, prob) bb$predict(bb$model, x),
    "function" = function(bb, x, prob) bb$model(x),
    unknown = function(bb, x, prob) predict(bb$model, x)
  )
}

# The package that holds the `predict()` method is noted, so that it can be
# loaded in a new process.
wrap_any <- function(model) {
  if (isS4(model)) {
    stop_input(c("{.arg model} is an S4 object.", i = predict_hint))
  }
  methods <- lapply(class(model), utils::getS3method, f = "predict", TRUE)
  method <- Find(is.function, methods)
  if (is.null(method)) {
    stop_input(c(
      "{.arg model} must be a function or have a {.fn predict} method, and
       {describe_value(model)} has none.",
      i = predict_hint
    ))
  }
  home <- topenv(environment(method))
  new_black_box(
    model, "unknown", model_label(model),
    package = if (isNamespace(home)) unname(getNamespaceName(home))
  )
}
