#' Fit a black box
#'
#' Fits a model that needs no preparation of the table and no tuning.
#'
#' @section Methods:
#' Each takes its settings through `...`.
#' * `"xgboost"`: `nrounds`, by default chosen by early stopping, and the tree
#'   parameters of `xgboost::xgb.train()`, such as `max_depth` and `eta`.
#' * `"nnet"`, with one hidden layer: `size`, `decay`, `maxit` and `max_rows`
#'   (20,000), past which rows are sampled.
#' * `"svm"`, from e1071: `cost`, `gamma`, `kernel`, `degree`, `coef0` and
#'   `max_rows` (4,000). Weighted rows are resampled.
#' * `"rpart"`: `cp`, by default from a penalty like BIC's, `minsplit`,
#'   `minbucket` and `maxdepth`.
#' * `"best"`: the least Brier score among those installed, in 3-fold
#'   cross-validation on `cv_rows` (2,000) rows. In a larger table the winner
#'   must also beat xgboost on ten times as many.
#'
#' @section A numeric outcome:
#' `y` holds classes unless `threshold` is [score_bands()] with no `.class`.
#' Then xgboost fits its mean, by Poisson deviance if it is never negative, and
#' else by squared error. For a claim frequency, give `claims / years` with
#' `weights = years`.
#'
#' @section Columns:
#' See [partialrules_columns]. A column's 100 commonest categories get
#' indicators. xgboost gets numbers in `max_bin` (255) bins. The others fill
#' gaps with the median and a flag, and clip values far outside the training
#' range.
#'
#' @section Saving:
#' The result is plain R data, and follows [set.seed()]. It holds no training
#' rows, except for an svm's support vectors.
#'
#' @param x A data frame or matrix of numbers, categories, logicals and dates.
#' @param y A vector with the class or number of each row. Rows without one are
#'   dropped.
#' @param method String: `"xgboost"`, `"svm"`, `"nnet"`, `"rpart"` or `"best"`.
#'   `NULL` is xgboost, or nnet where xgboost is not installed.
#' @param ... Named settings of the method.
#' @param weights A numeric vector of case weights, or `NULL`.
#' @param threshold Optional number named by a class, or [score_bands()], as in
#'   [black_box()].
#' @param threads Integer. How many threads xgboost fits with. It predicts with
#'   the option `partialrules.threads`.
#' @return A [black_box()], with its `settings`. For `"best"`, `cv` has each
#'   candidate's `method`, `settings`, `accuracy`, `brier`, `final_accuracy` and
#'   `final_brier`, and whether it was `chosen`.
#' @examplesIf rlang::is_installed("rpart")
#' bb <- fit_black_box(iris[1:4], iris$Species, "rpart")
#' bb
#' predict(bb, iris[c(1, 51, 101), ], type = "prob")
#' @export
fit_black_box <- function(x, y, method = NULL, ..., weights = NULL,
                          threshold = NULL,
                          threads = getOption("partialrules.threads", 2)) {
  x <- as_table(x)
  check_has_rows(x)
  ordered <- is.ordered(y)
  if (cuts_number(new_decision(threshold))) {
    y <- as_numeric_outcome(y, nrow(x), "y")
    weights <- as_weights(weights, nrow(x))
  } else {
    y <- as_outcome(y, nrow(x), "y")
    weights <- training_weights(weights, x, y)
  }
  threads <- check_count(threads, 1, 256)
  rows <- usable_rows(y, weights)
  if (length(rows) < nrow(x)) {
    x <- take_rows(x, rows)
  }
  check_several_classes(y[rows], "y")
  check_cells(rows = length(rows), classes = nlevels(y))
  columns <- screen_columns(x)
  bb <- train_black_box(
    x, y[rows], columns, method, weights[rows], threads, list(...),
    decision = new_decision(threshold, classes = levels(y))
  )
  bb$ordered_outcome <- if (ordered) TRUE
  bb
}

# `y` has no missing value. It is a factor, or numbers that `decision` cuts.
# xgboost stops early by the rows `held` out, if any, and obeys `monotone`.
train_black_box <- function(x, y, columns, method = NULL, weights = NULL,
                            threads = 2L, settings = list(), held = NULL,
                            monotone = NULL, decision = NULL) {
  method <- resolve_method(method %||% if (is.numeric(y)) "xgboost")
  check_several_classes(y)
  if (method != "xgboost" && (is.numeric(y) || !is.null(monotone))) {
    stop_input(c(
      "The package's {.val {method}} cannot
       {if (is.numeric(y)) 'predict a number' else 'keep to `monotone`'}.",
      i = "Use {.val xgboost}, or a model of your own."
    ))
  }
  x <- mark_conformed(conformed_columns(x, columns), columns)
  rows <- new_rows(x, y, weights)
  bb <- if (method == "best") {
    fit_best(rows, settings, threads)
  } else {
    settings <- check_settings(settings, method)
    signs <- monotone_directions(monotone, levels(y), decision$bands)
    fit_method(rows, method, settings, threads, held, signs)
  }
  bb$sketches <- sketch_rows(x)
  with_decision(bb, decision)
}

# For each method: its `package`; whether it needs the encoder to `fill`; the
# `settings` that it takes, and the `grid` of them that "best" tries; any
# `max_rows`; `fit(data, settings)`, which returns a `model` and the `settings`
# used; and `score(model, x)`, which returns probabilities or numbers.
black_box_methods <- function() {
  list(
    xgboost = xgboost_method(), svm = svm_method(), nnet = nnet_method(),
    rpart = rpart_method()
  )
}

resolve_method <- function(method) {
  if (is.null(method)) {
    if (is_installed("xgboost")) {
      return("xgboost")
    }
    tell_user("xgboost is not installed, so the black box is an nnet.")
    method <- "nnet"
  }
  methods <- black_box_methods()
  method <- arg_match0(method, c(names(methods), "best"))
  rlang::check_installed(as.character(methods[[method]]$package))
  method
}

# The methods see only the classes that occur, as the codes 1, 2, ... Those of
# a numeric outcome are its strata, and its numbers are the `values`.
fit_method <- function(rows, name, settings, threads, held = NULL,
                       directions = NULL) {
  method <- black_box_methods()[[name]]
  most <- settings$max_rows %||% method$max_rows %||% Inf
  rows <- slice_rows(rows, sample_by_class(rows$truth, most))
  columns <- attr(rows$x, "columns")
  bins <- settings$max_bin %||% most_bins
  plans <- plan_encoding(rows$x, columns, method$fill, bins)
  numeric <- is.numeric(rows$truth)
  observed <- if (!numeric) observed_classes(rows$truth)
  encode <- function(some, weights) {
    y <- outcome_strata(some$truth)
    list(
      x = encode_table(some$x, columns, plans), weights = weights,
      y = match(levels(y), observed %||% levels(y))[y],
      values = if (numeric) some$truth,
      classes = length(observed), threads = safe_threads(nrow(rows$x), threads)
    )
  }
  weights <- if (!is.null(rows$weights)) rows$weights / mean(rows$weights)
  data <- encode(rows, weights)
  if (name == "xgboost") {
    data$signs <- monotone_signs(directions, rows, plans)
    data$held <- if (!is.null(held)) encode(held, held$weights)
  }
  sampling <- names(settings) == "max_rows"
  fit <- method$fit(data, settings[!sampling])
  bb <- new_black_box(
    fit$model, "fitted", name, levels(rows$truth), columns, names(columns),
    method$package, plans = plans, observed = observed,
    settings = c(fit$settings, settings[sampling])
  )
  bb$numeric <- if (numeric) TRUE
  bb
}

#' @export
run_model.fitted <- function(bb, x, prob) {
  x <- encode_table(x, bb$columns, bb$plans)
  output <- black_box_methods()[[bb$label]]$score(bb$model, x)
  colnames(output) <- bb$observed
  if (!isTRUE(bb$by_vote)) {
    return(output)
  }
  votes <- new_classes(as.integer(predict(bb$model, x)), bb$observed)
  class_and_prob(votes, output)
}
