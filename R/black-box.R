#' Put any model behind one interface
#'
#' `black_box()` wraps a fitted model so that the rest of the package can ask
#' it for classes and probabilities, or for a number. To fit one, see
#' [fit_black_box()].
#'
#' The result decides as the model does, by its own threshold or costs if it has
#' any. Columns match by name and categories by label. If the model does not
#' record enough for that, the error asks for `data` or `predict`. A row that it
#' cannot score is an error.
#'
#' xgboost, lightgbm, glm, lm, glmnet, nnet, rpart, ranger, randomForest,
#' e1071's svm, C5.0, gbm, caret, parsnip and workflows have an [as_black_box()]
#' method. Any other model is asked through its own `predict()`.
#'
#' @section Output:
#' `predict`, or a function given as `model`, returns for each row one of:
#' * a class, as a factor, text, a logical or a whole number;
#' * probabilities, in columns named `<class>` or `.pred_<class>` (with an
#'   optional `.pred_class`), or unnamed and in the order of the classes;
#' * one probability, of the class that names its column or else of the second.
#'   The last is refused if 0 or 1 labels the other class, as with 1 and 2.
#'
#' Unnamed classes come from `classes`, else from the outcome's levels, else
#' count from 0. Ties go to the first class.
#'
#' @section Numbers:
#' A regression gives a finite number on the scale of its response, and decides
#' by [score_bands()] with no `.class`. One by nnet or svm needs `predict`.
#'
#' The offset of an lm or glm is evaluated for each row. Add any other in
#' `predict`: xgboost, lightgbm and `gbm.fit()` may keep no trace of one. A fit
#' stops if the first two's numbers are clearly under half or over twice the
#' outcomes.
#'
#' @section In a fit:
#' A fit stops if a row scores otherwise alone than in a batch, or if the
#' outcomes clearly fit other classes, codes or missing values, or a reversed
#' number. It keeps only what scoring uses, which may include support vectors or
#' an environment that a function reads.
#'
#' @section A model that has seen the rows:
#' A fit suspects that its held-out rows trained the model if the model records
#' them (as a glm, caret and [fit_black_box()] do), or if its scores follow
#' their outcomes more closely than at rows just beside them. Rules are still
#' learned, but figures that need those outcomes are withheld, and `min_recall`
#' and `confidence` are errors. Measure on fresh rows, with [summary()].
#'
#' No suspicion is no proof. The second test needs numeric columns and
#' probabilities other than 0 and 1, cannot be made of a [score_column()], and
#' often misses slight overfitting.
#'
#' @param model A fitted model, or a `function(x)` of a data frame.
#' @param predict A `function(model, x)`, or `NULL` for the built-in support.
#' @param classes Optional class labels, in the model's order.
#' @param data Optional training table, with or without its rows. New rows are
#'   recoded to its columns' order, types, levels, units and time zones. A
#'   sparse matrix says that xgboost read zeros as missing.
#' @param threshold Optional number named by a class, as in `c(bad = 0.08)`:
#'   decide that class above that probability, and otherwise the likeliest
#'   other. Or [score_bands()].
#' @param costs Optional matrix, named by class, of the cost of deciding the
#'   column's class when the row's is true. The least expected cost decides.
#' @param missing Number or `NA`. The value that a booster read as missing.
#' @param unseen `TRUE` states that the model never saw the rows that it will be
#'   used with. Otherwise a fit checks.
#' @return A list of class `black_box`. Its `label` names the kind of model, and
#'   `classes` holds the labels if they are known.
#' @examples
#' model <- glm(am ~ wt + hp, binomial, mtcars)
#' bb <- black_box(model, classes = c("automatic", "manual"))
#' bb
#' predict(bb, head(mtcars))
#' predict(bb, head(mtcars), type = "prob")
#'
#' by_weight <- black_box(function(x) ifelse(x$wt < 3, "light", "heavy"))
#' predict(by_weight, head(mtcars))
#' @export
black_box <- function(model, predict = NULL, classes = NULL, data = NULL,
                      threshold = NULL, costs = NULL, missing = NA,
                      unseen = NULL) {
  rlang::check_required(model)
  if (is.null(predict)) {
    bb <- check_class(as_black_box(model, data = data), "black_box")
    # The `data` of another package's method names the columns that it needs.
    if (bb$kind == "custom" && !inherits(model, "black_box")) {
      bb$needs <- bb$needs %||% names(bb$columns)
    }
  } else if (is.function(predict)) {
    bb <- wrap_other(model, "custom", data, predict = predict)
  } else {
    stop_input(
      "{.arg predict} must be a {.code function(model, x)}, not
       {describe_value(predict)}."
    )
  }
  if (!base::missing(missing)) {
    bb <- with_missing_code(bb, missing)
  }
  if (!is.null(unseen)) {
    bb$unseen <- check_flag(unseen)
  }
  if (!is.null(classes) && gives_number(bb)) {
    stop_input("A black box that gives a number has no {.arg classes}.")
  }
  bb$classes <- choose_classes(classes, bb$classes)
  with_decision(bb, new_decision(threshold, costs, bb$classes))
}

#' Teach partialrules a kind of model
#'
#' [black_box()] calls this generic, and so does every function that takes a
#' fitted model. A method returns `black_box(model, predict, classes, data)`,
#' where `data` has the columns that the model needs, and may have no rows.
#'
#' @param model A fitted model.
#' @param ... Passed to methods. [black_box()] passes its own `data`.
#' @return A [black_box()].
#' @examples
#' as_black_box.scorecard <- function(model, ...) {
#'   black_box(
#'     model, function(model, x) plogis(model$slope * x$debt - 3),
#'     classes = c("good", "bad"), data = data.frame(debt = double())
#'   )
#' }
#' card <- structure(list(slope = 5), class = "scorecard")
#' predict(as_black_box(card), data.frame(debt = c(0.2, 0.9)))
#' @export
as_black_box <- function(model, ...) {
  UseMethod("as_black_box")
}

#' @export
as_black_box.black_box <- function(model, data = NULL, ...) {
  with_training_table(upgrade(model), data)
}

# The model's raw output for the rows `x`. It may skip probabilities if `prob`
# is FALSE. A saved black box holds its `kind`, and none of the package's code.
run_model <- function(bb, x, prob) {
  UseMethod("run_model", structure(list(), class = bb$kind))
}

# `inputs` has what the model records: the names that it `needs`, any `optional`
# ones, and the specs of its `columns`. The user's `data` fills the gaps. The
# argument `needs` is only evaluated if `inputs` has none, and `classes` only if
# the model is not `numeric`. `engine` is the object that was trained.
wrap_model <- function(model, kind, data, classes = NULL, inputs = NULL,
                       needs = NULL, label = kind, package = kind, ...,
                       numeric = FALSE, engine = model) {
  # With `predict`, the offset is the user's to add.
  if (kind != "custom") refuse_lost_offset(engine, label)
  bb <- new_black_box(
    model, kind, label, if (!numeric) classes, inputs$columns,
    inputs$needs %||% needs, package, optional = inputs$optional, ...
  )
  bb$numeric <- if (numeric) TRUE
  with_training_table(bb, data)
}

# `package` is what must be loaded to predict.
new_black_box <- function(model, kind, label = kind, classes = NULL,
                          columns = NULL, needs = NULL, package = NULL, ...) {
  structure(class = "black_box", list(
    label = label, kind = kind, model = model, classes = classes,
    columns = columns, needs = needs, package = package, ...,
    format_version = saved_format
  ))
}

# Given classes can name a model's unnamed outputs, but not rename its own.
choose_classes <- function(given, own = NULL) {
  if (is.null(given)) {
    return(own)
  }
  if (!is.atomic(given) || anyNA(given) || anyDuplicated(given) ||
        length(given) < 2L) {
    stop_input(
      "{.arg classes} must be two or more different labels, none of them
       missing, not {describe_value(given)}."
    )
  }
  given <- format_label(given)
  if (!all(own %in% given)) {
    stop_input(
      "{.arg classes} must be NULL or the model's own classes, {.val {own}}, not
       {.val {given}}."
    )
  }
  own %||% given
}

predict_hint <- "Say how to get classes, probabilities or a number from it, as
  in {.code black_box(model, predict = function(model, x) ...)}."
