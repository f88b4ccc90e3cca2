#' Use a column of scores as the black box
#'
#' For a model that lives outside R, and whose scores are already in the table.
#' It decides `class` where the column is above `threshold`, and otherwise the
#' other of two classes. With [score_bands()] it decides a band, and the column
#' may hold any number.
#'
#' The column never enters a rule, and a ready rule that tests it is an error.
#' A formula need not name it. A probability outside 0 to 1 is an error, as is a
#' missing score on a row that needs it: any row that is learned from or
#' measured, and any deferred row.
#'
#' Only the table's own rows have a score, so they alone judge a list, and
#' [anchor_rules()] cannot be used. If xgboost is installed, it learns to
#' imitate the score, and that guides the search for rules. Without it, a list
#' needs many more rows.
#'
#' @param column String. The name of a numeric column.
#' @param class A single label: the class whose probability the column holds.
#'   By default it is the `.class` of any bands. With neither, the column holds
#'   a number such as a rate.
#' @param threshold Number between 0 and 1, or [score_bands()]. `NULL` is 0.5
#'   for a probability.
#' @param classes Optional vector of the two class labels. By default they are
#'   the outcome's. Where there is no outcome, the other class of `1` is `0`,
#'   that of `TRUE` is `FALSE`, and that of a label such as `"bad"` is
#'   `"not bad"`.
#' @return A [black_box()], whose element `score_column` is the column's name.
#' @examples
#' set.seed(1)
#' loans <- data.frame(debt = runif(2000), late = rpois(2000, 0.5))
#' loans$pd <- plogis(4 * loans$debt + loans$late - 5)
#' loans$status <- ifelse(runif(2000) < loans$pd, "bad", "good")
#'
#' scores <- score_column("pd", "bad", threshold = 0.2)
#' partial_rules(status ~ debt + late, loans, black_box = scores)
#' @export
score_column <- function(column, class = NULL, threshold = NULL,
                         classes = NULL) {
  if (!rlang::is_string(column) || !nzchar(column)) {
    stop_input(
      "{.arg column} must be a column's name, not {describe_value(column)}."
    )
  }
  banded <- inherits(threshold, "score_bands")
  class <- class %||% if (banded) threshold$class
  bb <- new_black_box(
    list(), "score_column", paste("column", format_name(column)),
    needs = column, score_column = column
  )
  if (is.null(class)) {
    bb$numeric <- TRUE
    if (!banded && !is.null(threshold)) check_number_bands(bb)
    return(black_box(bb, classes = classes, threshold = threshold))
  }
  bb$model$class <- check_label(class)
  bb$decision <- new_decision(class_threshold(threshold, bb$model$class))
  if (is.null(classes)) bb else with_score_classes(bb, choose_classes(classes))
}

# A number or bands, which need not name their `class`, as those that do.
class_threshold <- function(threshold, class) {
  banded <- inherits(threshold, "score_bands")
  if (!all((if (banded) threshold$class else names(threshold)) %in% class)) {
    stop_input("{.arg threshold} must be for the class {.val {class}}.")
  }
  if (banded) {
    return(score_bands(!!!threshold$lower, .class = class))
  }
  threshold <- threshold %||% 0.5
  stats::setNames(check_number(threshold, 0, 1, c("min", "max")), class)
}

# NULL for any other black box, and for anything that is not one.
score_column_name <- function(bb) {
  if (inherits(bb, "black_box")) bb[["score_column"]]
}

# A score column that does not know its other class takes it from `classes`,
# the outcome's, or else makes up a label. Other black boxes are unchanged.
with_score_classes <- function(bb, classes = NULL) {
  if (is.null(score_column_name(bb)) || gives_number(bb)) {
    return(bb)
  }
  class <- bb$model$class
  pairs <- list(c("0", "1"), c("FALSE", "TRUE"), c(paste("not", class), class))
  classes <- bb$classes %||% classes %||% Find(\(pair) class %in% pair, pairs)
  if (length(classes) != 2L || !class %in% classes) {
    stop_input(c(
      "The score column {.val {bb$score_column}} needs two classes, one of them
       {.val {class}}, not {.val {classes}}.",
      i = if (class %in% classes) "Drop unused levels, or give {.arg classes}."
    ))
  }
  bb$classes <- classes
  bb
}

#' @export
run_model.score_column <- function(bb, x, prob) {
  check_score_range(x, bb)
  score <- as.double(bare_values(x[[bb$score_column]]))
  check_no_missing_scores(sum(is.na(score)), bb)
  if (gives_number(bb)) {
    return(score)
  }
  class <- bb$model$class
  `colnames<-`(class_columns(score), c(setdiff(bb$classes, class), class))
}

check_no_missing_scores <- function(count, bb) {
  if (count > 0) {
    stop_input(
      "The score column {.val {bb$score_column}} is missing on
       {format_count(count)} of the rows that need a score."
    )
  }
}

check_score_range <- function(x, bb) {
  name <- score_column_name(bb)
  score <- if (!is.null(name)) bare_values(x[[name]])
  if (all(is.na(score))) {
    return(invisible())
  }
  if (!identical(column_type(score), "number")) {
    stop_input(
      "The score column {.val {name}} must hold numbers, not
       {describe_value(score)}."
    )
  }
  limits <- range(as.double(score), na.rm = TRUE)
  if (gives_number(bb) && any(is.infinite(limits))) {
    stop_input("The score column {.val {name}} must hold finite numbers.")
  }
  if (!gives_number(bb) && (limits[[1L]] < 0 || limits[[2L]] > 1)) {
    stop_input(c(
      "The score column {.val {name}} must hold probabilities between 0 and 1,
       not numbers from {format_number(limits[[1]])} to
       {format_number(limits[[2]])}.",
      i = "Convert percentages, points and log-odds first, or leave out
           {.arg class} and cut the number with {.fn score_bands}."
    ))
  }
}

# A rule on the score would only restate the black box.
without_score_column <- function(columns, bb) {
  kept <- columns[!names(columns) %in% score_column_name(bb)]
  if (length(kept) == 0L) {
    stop_input(
      "Rules need a column other than the score column {.val {names(columns)}}."
    )
  }
  kept
}

refuse_score_column <- function(names, bb, arg) {
  if (any(names %in% score_column_name(bb))) {
    stop_input(
      "{.arg {arg}} cannot use the score column {.val {bb$score_column}}, which
       is the black box itself."
    )
  }
}

# Gives a function that readies made-up rows for the black box `bb`. A score
# column needs a score for each, so xgboost learns it from the real `rows`.
# Without xgboost the result is NULL. Such rows may guide rules, but not judge.
score_stand_in <- function(bb, rows, threads) {
  name <- score_column_name(bb)
  if (is.null(name)) {
    return(identity)
  }
  rows <- thin_rows(rows, 5000L)
  score <- as.double(bare_values(model_table(rows)[[name]]))
  if (!is_installed("xgboost") || length(unique(score)) < 2L) {
    return(NULL)
  }
  link <- stats::make.link(if (gives_number(bb)) "identity" else "logit")
  if (!gives_number(bb)) score <- pmin(pmax(score, 1e-6), 1 - 1e-6)
  model <- train_black_box(
    rows$x, link$linkfun(score),
    without_score_column(attr(rows$x, "columns"), bb), threads = threads,
    settings = list(nrounds = 150L, max_depth = 4L, eta = 0.15)
  )
  function(rows) {
    rows$x[[name]] <- link$linkinv(c(run_model(model, rows$x, FALSE)))
    if (!is.null(rows$input)) rows$input[[name]] <- rows$x[[name]]
    rows
  }
}
