#' Put any model behind one interface
#'
#' `black_box()` wraps a fitted model so that the rest of the package can ask
#' it for classes and probabilities, or for a number. To fit one, see
#' [fit_black_box()].
#'
#' The result decides as the model itself does, by its own threshold or costs if
#' it has any. Columns are matched by name and categories by label. Where a
#' model does not record what that takes, the error asks for `data` or
#' `predict`. A row that it cannot score is an error, and is never dropped.
#'
#' xgboost, lightgbm, glm, lm, glmnet, nnet, rpart, ranger, randomForest,
#' e1071's svm, C5.0, gbm, caret, parsnip and workflows have an [as_black_box()]
#' method. Any other model is asked through its own `predict()`.
#'
#' @section Output:
#' `predict`, or a function given as `model`, returns one of these, with one
#' result for each row:
#' * classes, as a factor, text, logicals or whole numbers;
#' * a matrix or data frame of probabilities, with columns named `<class>` or
#'   `.pred_<class>`, and optionally the chosen class in `.pred_class`;
#' * an unnamed matrix of probabilities, in the order of the classes;
#' * one column of probabilities that is named for either of two classes;
#' * the probability of the second of two classes. This is refused where 0 or 1
#'   is the label of the other class, as with the classes 1 and 2.
#'
#' A model that does not name its classes takes them from `classes`, or else
#' from the levels of the outcome that it is used with. On its own, it counts
#' them from 0. Ties go to the first class.
#'
#' @section Numbers:
#' A regression gives a number on the scale of its response, and decides by
#' [score_bands()] with no `.class`. With such bands, a function or any other
#' model that names no classes must give one finite number for each row.
#' A regression by nnet or svm needs `predict`.
#'
#' The offset of an lm or glm is evaluated from each row's columns, so a model
#' of claims with `offset(log(years))` gives the row's expected claims. For a
#' yearly rate, set `years` to 1 in `predict`. An offset that the model's own
#' `predict()` leaves out is an error: add it in `predict`. xgboost and lightgbm
#' keep no trace of one that came inside a data set, nor does `gbm.fit()`
#' without `keep.data`. A fit stops if the first two's numbers are clearly under
#' half or over twice the outcomes.
#'
#' @section In a fit:
#' A fit first checks its black box. It stops if a row scores otherwise alone
#' than in a batch, or if the outcomes clearly fit another reading of the model:
#' other classes, a reversed number, other missing values or other codes. An
#' offset that the model keeps no trace of must be added in `predict`.
#'
#' The fit keeps a copy of the model without the training rows and workspace
#' variables that scoring does not use. What it does use stays, such as support
#' vectors, or an environment that a function reads.
#'
#' @section A model that has seen the rows:
#' A model looks better on its training rows than it is. A fit suspects that its
#' held-out rows are such rows if either of these holds:
#' * They are among those that the model records, as a glm, a caret model and
#'   the result of [fit_black_box()] do.
#' * Their outcomes fit the probabilities better than those expect, and the
#'   probabilities lean to a row's outcome more than at the rows just beside it.
#'   To see that, the model is asked about rows with slightly moved numbers.
#'   A regression's numbers are tested in the same way.
#'
#' The rules are then still learned, and coverage and changed decisions are
#' reported. Every figure that needs the outcomes of the fit's rows is withheld:
#' accuracy, recall, loss, AUC, each rule's rate and Venn interval, and a
#' monitor's reference errors. Measure them on fresh rows, with [summary()],
#' [venn_calibrate()] or a monitor's `reference`. `min_recall` and `confidence`
#' are errors.
#'
#' No suspicion is no proof. The second test needs numeric columns and
#' probabilities other than 0 and 1, and cannot be made of a [score_column()].
#' It often misses a model that overfits only a little, or has few rows.
#'
#' @param model A fitted model, or a `function(x)` of a data frame.
#' @param predict A `function(model, x)`, or `NULL` for the built-in support.
#' @param classes A vector of the class labels, in the model's order, for a
#'   model that does not name them. Otherwise `NULL`.
#' @param data The data frame or matrix that the model was trained on, with or
#'   without its rows, or `NULL`. Only the columns' order, types, levels, units
#'   and time zones are kept, and new rows are recoded to them. A sparse matrix
#'   says that xgboost read its zeros as missing.
#' @param threshold Optional number named by a class, as in `c(bad = 0.08)`. The
#'   black box then decides that class above that probability, and otherwise the
#'   likeliest other class. Or [score_bands()], which it then decides among.
#' @param costs Optional numeric matrix, named by class, of what it costs to
#'   decide the column's class when the row's class is true. The black box then
#'   decides by least expected cost.
#' @param missing Number or `NA`. The value that a booster was trained to read
#'   as missing, which it does not record.
#' @param unseen `TRUE` states that the model never saw the rows that it will be
#'   used with, and overrules a fit that suspects otherwise. With `NULL` or
#'   `FALSE`, the fit checks.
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
