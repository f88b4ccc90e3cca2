#' Put a decision tree in front of a black box
#'
#' The baseline of Frost et al. (2024, appendix C.5). Each leaf of an rpart tree
#' becomes a rule for its commonest class, in order of training accuracy. Rules
#' are kept while the loss counted on the validation rows is within `max_loss`,
#' the only budget. It is in the black box's costs, if that has any.
#'
#' A row with a gap or an unseen category on its path is deferred. With more
#' than two classes, a column may have at most 20 categories.
#'
#' @param y The true classes: a factor, text, logicals or whole numbers. Rows
#'   without one are dropped.
#' @param data A data frame with the columns of `formula`.
#' @param split Shares named `train`, `validation` and `calibration`, or one of
#'   those words for each row. The default is 60:20:20, or 40:40:20 with
#'   `confidence`.
#' @param formula A formula such as `y ~ .`, `y ~ a + b` or `y ~ . - id`.
#' @param black_box,max_loss,confidence,rule_columns As for [partial_rules()].
#' @param weights,groups As for [partial_rules()].
#' @inheritParams learn_rules
#' @param ... Settings of `rpart::rpart.control()`: `cp`, `minsplit`,
#'   `minbucket` and `maxdepth`. Unless `cp` is given, a large tree is pruned by
#'   cross-validation. The formula method also takes the other arguments here.
#' @return A [partial_rules()] fit.
#' @inherit learn_rules references
#' @examplesIf rlang::is_installed("rpart")
#' set.seed(1)
#' partial_tree(Species ~ ., iris, black_box = "nnet", max_loss = 0.02)
#' @export
partial_tree <- function(x, ...) {
  UseMethod("partial_tree")
}

#' @rdname partial_tree
#' @export
partial_tree.formula <- function(formula, data, ..., weights = NULL,
                                 groups = NULL) {
  rlang::check_required(data)
  spec <- tree_spec(...)
  draws <- draw_arguments(data, rlang::enquo(weights), rlang::enquo(groups))
  source <- formula_source(formula, data, draws, spec)
  fit_rules(c(source, call = call_text(match.call(), "partial_tree")), spec)
}

#' @rdname partial_tree
#' @export
partial_tree.default <- function(x, y, black_box = NULL, max_loss = 0.005,
                                 confidence = NULL, split = NULL, ...,
                                 weights = NULL, rule_columns = NULL,
                                 control = rule_control(), groups = NULL) {
  spec <- tree_spec(
    black_box, if (!missing(max_loss)) max_loss, confidence, split, ...,
    rule_columns = rule_columns, control = control
  )
  draws <- draw_arguments(x, rlang::enquo(weights), rlang::enquo(groups))
  call <- call_text(match.call(), "partial_tree")
  fit_rules(new_source(x, y, draws, spec, call = call), spec)
}

tree_spec <- function(black_box = NULL, max_loss = NULL, confidence = NULL,
                      split = NULL, ..., rule_columns = NULL, control = NULL) {
  rlang::check_installed("rpart")
  new_spec(
    black_box, max_loss, confidence, split, rule_columns = rule_columns,
    control = control, growth = check_settings(list(...), "rpart")
  )
}

check_tree <- function(request, data, plan) {
  many <- Filter(function(spec) {
    spec$type == "category" && length(spec$levels) > most_tree_categories
  }, request$columns)
  classes <- length(
    band_names(spec_bands(request$spec)) %||% observed_classes(data$strata)
  )
  if (length(many) > 0L && classes > 2L) {
    stop_input(c(
      "With more than two classes, a tree cannot split a column of more than
       {most_tree_categories} categories: {.val {names(many)}}.",
      i = "Merge categories, or leave it out of {.arg rule_columns}."
    ))
  }
}

most_tree_categories <- 20L

# The leaves as a list: the most accurate first, and of equals the largest.
learn_leaves <- function(train, columns, growth, task) {
  check_several_classes(train$class, "y")
  x <- conformed_columns(train$x, columns)
  leaves <- grow_leaves(x, columns, train, growth)
  truth <- task_truth(task, train)
  measures <- list_measures(leaves, train$x, truth, train$weights, task)
  leaves$measures <- measures
  leaves <- leaves[order(-measures$accuracy, -measures$coverage)]
  leaves$ordered <- TRUE
  leaves$info <- list(
    method = "tree", sketches = sketch_rows(x),
    measured_on = "Figures are from the training rows."
  )
  leaves
}

# rpart sees plain names, as a formula cannot hold every column's own.
# Rare categories are gaps to it, so that no leaf names one.
grow_leaves <- function(x, columns, train, growth) {
  plain <- new_table(lapply(unseen_as_missing(x, columns), without_infinities))
  names(plain) <- paste0("x", seq_along(x))
  data <- new_table(c(list(y = droplevels(train$class)), plain))
  tree <- grow_tree(data, train$weights, growth)
  leaves <- as_rule_set(tree, plain, shorten = TRUE)
  conditions <- leaves$conditions
  conditions$column <- names(x)[match(conditions$column, names(plain))]
  new_rule_set(
    conditions, leaves$members, leaves$sizes,
    conform_classes(leaves$class, levels(train$class)), columns,
    ordered = FALSE
  )
}

# rpart would read an infinite value as missing.
without_infinities <- function(column) {
  if (!is.numeric(column) || !any(is.infinite(column))) {
    return(column)
  }
  limits <- plan_filling(column)$limits
  pmin(pmax(column, limits[[1L]]), limits[[2L]])
}

# A tree for `y` on the other `variables`.
grow_tree <- function(variables, weights, growth) {
  prune <- is.null(growth$cp)
  usual <- list(
    cp = 5e-4, minsplit = 6L, xval = if (prune) 5L else 0L, maxcompete = 0L,
    maxsurrogate = 0L
  )
  tree <- rpart::rpart(
    y ~ ., variables, weights = weights, method = "class", y = FALSE,
    control = do.call(rpart::rpart.control, utils::modifyList(usual, growth))
  )
  if (!prune || nrow(tree$cptable) == 1L) {
    return(tree)
  }
  rpart::prune(tree, tree$cptable[which.min(tree$cptable[, "xerror"]), "CP"])
}
