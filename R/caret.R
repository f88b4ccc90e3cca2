#' Resample and tune with caret
#'
#' `caret_partial_rules()` describes [partial_rules()] to `caret::train()`,
#' which then fits the black box and the list afresh in each resample.
#' `caret_rule_summary()` adds coverage and the number of rules to the figures
#' of each resample.
#'
#' Call `train()` with `x` and `y`, as its formula method makes dummy columns
#' and cannot keep missing values. With a `threshold`, `max_loss` is a cost, so
#' tune for recall or cost. `groups` must name a column of `x`, and
#' `caret::groupKFold()` keeps them whole across resamples. Bands are refused.
#'
#' @section Tuning:
#' The default grid varies `max_loss`, and holds `max_conditions` at its default
#' for the arguments given here. A random search varies both. Accuracy favours
#' the smallest `max_loss`, so consider `selectionFunction = "oneSE"`: larger
#' budgets and shorter rules count as simpler. One fit serves every `max_loss`
#' with `method = "mistakes"`, `rules` or `learn_at`.
#'
#' @section The result of `train()`:
#' `$finalModel` is a [partial_rules()] fit, for rows as caret prepares them. To
#' export its rules, pass the whole result: see [as_rule_set_pipelines].
#' `caret::varImp()` gives the coverage of the rules that test each column, and
#' `caret::predictors()` adds the black box's columns if a row can be deferred.
#' Only the final model warns of unseen categories.
#'
#' @param ... Named arguments of [partial_rules()] that stay fixed, such as
#'   `black_box`, `threshold = c(bad = 0.1)` and `method`. Give case weights to
#'   `train()`. A black box that is already fitted must not have seen `x`.
#' @param learn_at Optional number. Learn one regret list for this `max_loss`,
#'   and cut it at each value in the grid. This is faster. Use the grid's
#'   smallest value, as a list cut below its own budget can cover far less.
#' @return `caret_partial_rules()` gives a list for the `method` argument of
#'   `caret::train()`. `caret_rule_summary()` gives the named numbers
#'   `Accuracy`, `Kappa`, `Coverage` and `Rules`.
#' @examplesIf rlang::is_installed(c("caret", "rpart"))
#' \donttest{
#' set.seed(1)
#' tuned <- caret::train(
#'   iris[1:4], iris$Species,
#'   method = caret_partial_rules(black_box = "rpart", method = "mistakes"),
#'   trControl = caret::trainControl(
#'     "cv", 3,
#'     classProbs = TRUE, summaryFunction = caret_rule_summary
#'   )
#' )
#' tuned$results
#' tuned$finalModel
#' }
#' @export
caret_partial_rules <- function(..., learn_at = NULL) {
  fixed <- check_fixed_arguments(list(...))
  learn_at <- if (!is.null(learn_at)) check_number(learn_at, 0)
  ready <- !is.null(fixed[["rules"]])
  varied <- c("max_loss", if (!ready) "max_conditions")
  method <- default_settings(fixed)$method
  one_list <- ready || method == "mistakes" || !is.null(learn_at)
  list(
    label = "Decision List in Front of a Black Box",
    library = "partialrules", type = "Classification",
    parameters = data.frame(
      parameter = varied, class = "numeric",
      label = unname(tuning_labels[varied])
    ),
    grid = function(x, y, len = 3L, search = "grid") {
      conditions <- default_settings(fixed, levels(y))$max_conditions
      caret_grid(len, search, conditions)[varied]
    },
    loop = if (one_list) caret_loop,
    # caret chooses the names of these arguments.
    # nolint start: object_name_linter.
    fit = function(x, y, wts, param, lev, last, classProbs, ...) {
      arguments <- check_fixed_arguments(c(fixed, list(...)))
      caret_fit(x, y, wts, as.list(param)[varied], arguments, learn_at, last)
    },
    predict = function(modelFit, newdata, submodels = NULL) {
      caret_predict(modelFit, newdata, submodels, predict)
    },
    prob = function(modelFit, newdata, submodels = NULL) {
      caret_predict(modelFit, newdata, submodels, caret_probabilities)
    },
    # nolint end
    levels = function(x) x$classes,
    predictors = caret_predictors, varImp = caret_importance, sort = caret_sort,
    tags = c("Rule-Based Model", "Accepts Case Weights")
  )
}

tuning_labels <- c(
  max_loss = "Accuracy Given Up", max_conditions = "Conditions per Rule",
  min_support = "Minimum Support"
)

check_fixed_arguments <- function(arguments) {
  given <- rlang::names2(arguments)
  taken <- intersect(
    given, c("max_loss", "max_conditions", "tuning", "weights")
  )
  if (length(taken) > 0L) {
    stop_input(c(
      "{.arg {taken}} cannot be fixed here.",
      i = "Give {.arg tuneGrid} and {.arg weights} to {.fn caret::train}."
    ))
  }
  known <- setdiff(
    names(c(formals(partial_rules.default), formals(learn_settings))),
    c("x", "y", "...", "classes", "banded")
  )
  rlang::inject(rlang::check_dots_empty0(!!!arguments[!given %in% known]))
  if (anyDuplicated(given) > 0L) {
    stop_input("{.arg {given[duplicated(given)]}} {?is/are} given twice.")
  }
  # caret would turn the same error from each fit into a warning.
  refuse_bands(spec_bands(arguments) %||% zone_names(arguments))
  if (!is.numeric(arguments[["split"]] %||% 1)) {
    stop_input("{.arg split} must be shares, as each resample has other rows.")
  }
  if (!rlang::is_string(arguments[["groups"]] %||% "")) {
    stop_input(
      "{.arg groups} must name a column, as each resample has other rows."
    )
  }
  arguments
}

# A fit's settings, under those `fixed` arguments that move its defaults.
default_settings <- function(fixed, classes = character()) {
  given <- fixed[names(fixed) %in% c("method", "control", budget_arguments())]
  spec_learner(c(given, maker = given$method %||% "regret"), classes)
}

caret_grid <- function(len, search, conditions) {
  ends <- log(c(0.002, 0.05))
  if (search == "random") {
    losses <- exp(stats::runif(len, ends[[1L]], ends[[2L]]))
    conditions <- sample.int(conditions + 1L, len, replace = TRUE)
  } else if (len == 1L) {
    losses <- formals(partial_rules.default)$max_loss
  } else {
    losses <- exp(seq(ends[[1L]], ends[[2L]], length.out = len))
  }
  unique(data.frame(max_loss = signif(losses, 2L), max_conditions = conditions))
}

# One fit for each length of rule, with the other budgets as its submodels.
caret_loop <- function(grid) {
  lengths <- grid[["max_conditions"]] %||% 1L
  rows <- unname(split(seq_len(nrow(grid)), lengths))
  list(
    loop = take_rows(grid, vapply(rows, `[[`, 0L, 1L)),
    submodels = lapply(rows, function(r) take_rows(grid["max_loss"], r[-1L]))
  )
}

caret_fit <- function(x, y, weights, varied, arguments, learn_at, last) {
  max_loss <- varied$max_loss
  varied$max_loss <- learn_at %||% max_loss
  draws <- list(weights = weights, groups = arguments$groups)
  arguments$groups <- NULL
  spec <- rlang::inject(new_spec(!!!varied, !!!arguments))
  # Only the final model repeats what there is to say about the columns.
  fit <- suppressMessages(
    fit_rules(new_source(x, y, draws, spec, in_pipeline = TRUE), spec),
    classes = if (!last) "partialrules_message" else character()
  )
  fit$resampled <- !last
  cut_rules(fit, max_loss = max_loss)
}

caret_predict <- function(fit, new_data, submodels, predictor) {
  cuts <- lapply(submodels$max_loss, \(loss) cut_rules(fit, max_loss = loss))
  excuse <- if (fit$resampled) excuse_unseen else identity
  results <- excuse(lapply(c(list(fit), cuts), predictor, new_data))
  if (is.null(submodels)) results[[1L]] else results
}

# A resample may lack a rare category, through no fault in the data. Saved
# parsnip fits hold a call with a second argument, which must stay unevaluated.
excuse_unseen <- function(predictions, ...) {
  suppressWarnings(predictions, classes = "partialrules_unseen")
}

# Extra columns here are the one way to reach caret's summary function.
caret_probabilities <- function(fit, new_data) {
  routed <- route_rows(fit, new_data, "newdata")
  prob <- predict_probabilities(fit, routed)
  if (fit$resampled) {
    prob$.rule <- routed$rule
    prob$.rules <- fit$cut
  }
  prob
}

caret_predictors <- function(x, ...) {
  rules <- as_rule_set(x)
  union(names(rules$columns), if (can_defer(rules)) x$layout$predictors)
}

caret_importance <- function(object, ...) {
  rules <- as_rule_set(object)
  coverage <- decision_figures(object)$coverage
  tested <- rules$conditions$column[rules$members]
  owners <- split(member_rules(rules), factor(tested, object$layout$predictors))
  overall <- vapply(owners, function(rule) sum(coverage[unique(rule)]), 0)
  data.frame(Overall = overall, row.names = names(owners))
}

caret_sort <- function(x) {
  x[order(-x$max_loss, x[["max_conditions"]] %||% x$max_loss), , drop = FALSE]
}

#' @rdname caret_partial_rules
#' @param data,lev,model A resample's predictions, the classes and the method,
#'   as caret passes them to a `summaryFunction`. `classProbs = TRUE` must be
#'   set in `caret::trainControl()`.
#' @export
caret_rule_summary <- function(data, lev = NULL, model = NULL) {
  rlang::check_installed("caret")
  if (!all(levels(data$obs) %in% names(data))) {
    stop_input(
      "Coverage needs {.code classProbs = TRUE} in {.fn caret::trainControl}."
    )
  }
  # caret also calls this on made-up rows, and after a fit that failed.
  measured <- ".rules" %in% names(data)
  c(
    caret::defaultSummary(data, lev, model),
    Coverage = if (measured) mean(!is.na(data[[".rule"]])) else NA,
    Rules = if (measured) data[[".rules"]][[1L]] else NA
  )
}
