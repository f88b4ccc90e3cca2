# Built-in support for other packages' models. `wrap_*(model, columns)` records
# what a model knows of its columns and classes, given the specs of the user's
# `data` or NULL. `score_*(bb, x, prob)` gives its raw output.

predict_hint <- "Say how to get classes or probabilities from it, as in
  {.code black_box(model, predict = function(model, x) ...)}."

wrap_model <- function(model, columns) {
  wrappers <- list(
    black_box = function(model, columns) model, xgb.Booster = wrap_xgboost,
    glm = wrap_glm, multinom = wrap_multinom, nnet = wrap_nnet,
    rpart = wrap_rpart, ranger = wrap_ranger, svm = wrap_svm,
    train = wrap_caret, model_fit = wrap_parsnip, workflow = wrap_workflow,
    lgb.Booster = wrap_lightgbm, randomForest = wrap_random_forest,
    glmnet = wrap_glmnet, cv.glmnet = wrap_glmnet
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
    lightgbm = score_lightgbm,
    glm = score_glm,
    glmnet = score_glmnet,
    multinom = score_multinom,
    nnet = score_nnet,
    rpart = score_rpart,
    ranger = score_ranger,
    randomForest = score_random_forest,
    svm = score_svm,
    caret = score_caret,
    tidymodels = score_tidymodels,
    score_column = score_by_column,
    custom = function(bb, x, prob) bb$predict(bb$model, x),
    "function" = function(bb, x, prob) bb$model(x),
    unknown = score_any
  )
}

# The package of each class, for a model that was read from a file before its
# package was loaded.
model_packages <- c(
  nnet = "nnet", rpart = "rpart", ranger = "ranger", svm = "e1071",
  train = "caret", model_fit = "parsnip", workflow = "workflows",
  randomForest = "randomForest", glmnet = "glmnet", cv.glmnet = "glmnet"
)

# What must be loaded in a new process for `predict()` to find its method.
predict_packages <- function(model) {
  home <- topenv(environment(predict_method(model)) %||% globalenv())
  unique(unname(c(
    model_packages[intersect(class(model), names(model_packages))],
    if (isNamespace(home)) getNamespaceName(home), attr(class(model), "package")
  )))
}

predict_method <- function(model) {
  methods <- lapply(oldClass(model), utils::getS3method, f = "predict", TRUE)
  Find(is.function, methods)
}

# `inputs` holds what the model records of them: see `formula_inputs()`.
new_wrapper <- function(model, kind, classes, inputs, label = kind) {
  new_black_box(
    model, kind, label, classes, inputs$columns, inputs$needs,
    predict_packages(model), optional = inputs$optional,
    derived = inputs$derived, decision = own_decision(model)
  )
}

wrap_any <- function(model) {
  if (is.null(predict_method(model))) {
    stop_input(c(
      "{.arg model} must be a function or have an S3 {.fn predict} method, and
       {describe_value(model)} has none.",
      i = predict_hint
    ))
  }
  new_wrapper(model, "unknown", NULL, NULL, model_label(model))
}

# By default many models give log-odds, which in some rows would pass for
# probabilities.
score_any <- function(bb, x, prob) {
  output <- predict(bb$model, x)
  response <- if (is.double(output)) {
    tryCatch(
      suppressWarnings(predict(bb$model, x, type = "response")),
      error = function(error) NULL
    )
  }
  alike <- is.double(response) && length(response) == length(output)
  if (alike) response else output
}

stop_not_classifier <- function(label, found) {
  stop_input(c(
    "{.arg model} must be a classifier, but this {label} model has {found}.",
    i = predict_hint
  ))
}

# For a model that must be given more than its columns to predict.
stop_extra_input <- function(label, input, argument) {
  stop_input(c(
    "This {label} model was trained with {input}, which new rows need too.",
    i = "Pass it as {.arg {argument}} in
         {.code black_box(model, predict = function(model, x) ...)}."
  ))
}

wrap_glm <- function(model, columns) {
  family <- model$family$family
  if (!family %in% c("binomial", "quasibinomial")) {
    stop_not_classifier("glm", paste("the family", family))
  }
  outcome <- glm_outcome(model)
  if (nlevels(outcome) > 2L) {
    stop_not_classifier("glm", "merged all classes but the first")
  }
  inputs <- formula_inputs(model$terms, model$xlevels, model$call$offset)
  rows <- Find(is.data.frame, list(model[["data"]], model[["model"]]))
  inputs <- with_recorded_meanings(inputs, rows)
  new_wrapper(model, "glm", levels(outcome), inputs, model_label(model))
}

# NULL for a glm that was stripped of its rows. Its call may by now name other
# rows, so only its own copy of the data is asked.
glm_outcome <- function(model) {
  frame <- model[["model"]]
  if (is.null(frame) && !is.null(model[["data"]])) {
    frame <- tryCatch(
      stats::model.frame(model, data = model$data), error = function(error) NULL
    )
  }
  if (!is.null(frame)) stats::model.response(frame)
}

score_glm <- function(bb, x, prob) {
  response_prob(predict(bb$model, x, type = "response"), bb)
}

# The probability of a response that is a factor, 0 and 1, or FALSE and TRUE.
response_prob <- function(second, bb) {
  response <- unname(attr(bb$model$terms, "dataClasses")[1L])
  codes <- if (identical(response, "logical")) c(FALSE, TRUE) else 0:1
  coded_prob(binary_prob(second), bb, codes)
}

wrap_multinom <- function(model, columns) {
  classes <- as.character(if (length(model$lev)) model$lev else model$lab)
  inputs <- formula_inputs(model$terms, model$xlevels)
  new_wrapper(model, "multinom", classes, inputs)
}

score_multinom <- function(bb, x, prob) {
  class_columns(matrix(predict(bb$model, x, type = "probs"), nrow(x)))
}

wrap_nnet <- function(model, columns) {
  if (model$nsunits < model$nunits && !model$softmax) {
    stop_not_classifier("nnet", "linear outputs")
  }
  inputs <- if (is.null(model$terms)) {
    list(needs = positional_names(columns, model$n[[1L]]))
  } else {
    formula_inputs(model$terms, model$xlevels)
  }
  outputs <- if (model$n[[3L]] > 1L) colnames(model$fitted.values)
  new_wrapper(model, "nnet", model$lev %||% outputs, inputs)
}

score_nnet <- function(bb, x, prob) {
  net <- bb$model
  if (is.null(net$terms)) {
    x <- numeric_input(take_positions(x, bb, net$n[[1L]]), "nnet")
  }
  output <- predict(net, x)
  if (ncol(output) == 1L) {
    return(response_prob(output, bb))
  }
  # Without softmax, each class has its own logistic output.
  output / rowSums(output)
}

wrap_rpart <- function(model, columns) {
  if (model$method != "class") {
    stop_not_classifier("rpart", paste("the method", model$method))
  }
  inputs <- formula_inputs(model$terms, attr(model, "xlevels"))
  inputs <- keep_raw_bits(inputs, rownames(model$splits), model$splits[, 4L])
  new_wrapper(model, "rpart", attr(model, "ylevels"), inputs)
}

score_rpart <- function(bb, x, prob) {
  x <- unseen_as_missing(take_needed(x, bb), bb$columns)
  # rpart fails to give this matrix for a single row.
  rows <- seq_len(nrow(x))
  leaves <- predict(bb$model, take_rows(x, c(rows, 1L)), type = "matrix")
  leaves <- leaves[rows, , drop = FALSE]
  classes <- attr(bb$model, "ylevels")
  prob <- leaf_probabilities(leaves)
  colnames(prob) <- classes[seq_len(ncol(prob))]
  class_and_prob(classes[leaves[, 1L]], prob)
}

# A row of rpart's holds a class, a count and a probability for each class up
# to the last that occurs, and the node's share of rows.
leaf_probabilities <- function(leaves) {
  classes <- (ncol(leaves) - 2L) %/% 2L
  unname(leaves[, 1L + classes + seq_len(classes), drop = FALSE])
}

wrap_svm <- function(model, columns) {
  if (model$type > 1L) {
    stop_not_classifier("svm", "no classes")
  }
  inputs <- if (is.null(model$terms)) {
    list(needs = names(model$x.scale[[1L]])[all(model$scaled)])
  } else {
    formula_inputs(model$terms, model$xlevels)
  }
  if (is.null(model$terms) && length(inputs$needs) == 0L) {
    inputs$needs <- colnames(model$SV)
  }
  if (is.null(model$terms) && are_positions(inputs$needs)) {
    inputs$needs <- positional_names(columns, ncol(model$SV))
  }
  warn_unknown_levels(inputs$coded, columns, "svm")
  bb <- new_wrapper(model, "svm", model$levels, inputs)
  bb$coded <- inputs$coded
  bb
}

score_svm <- function(bb, x, prob) {
  if (is.null(bb$model$terms)) {
    x <- numeric_input(take_positions(x, bb, ncol(bb$model$SV)), "svm")
  } else {
    x <- take_needed(x, bb)
    check_factors(x, bb$coded, "svm")
  }
  output <- svm_output(bb$model, x, prob)
  class_and_prob(output$class, output$prob)
}

# Asking for probabilities changes the classes, so they are asked for apart.
svm_output <- function(model, x, prob) {
  check_complete(x)
  list(
    class = predict(model, x),
    prob = if (prob && model$compprob) {
      attr(predict(model, x, probability = TRUE), "probabilities")
    }
  )
}
