#' Take rules from rpart, C5.0 and arules
#'
#' Converts another package's rules, with its training figures as measures.
#' Predictors must be plain columns, not terms such as `log(x)`.
#'
#' @section rpart:
#' Each leaf of a classification tree is a rule, with its `node`, `rows` and
#' `accuracy`. Dates and date-times need `data`. A row that rpart would send by
#' a surrogate split meets no rule, though the measures count it.
#'
#' @section C5.0:
#' The model must come from `C5.0(rules = TRUE)` with one trial. Its rules
#' overlap, and its vote and default class are left out. The measures are
#' weighted `rows`, `accuracy` and `lift`.
#'
#' C5.0 rounds to single precision. A cut of up to six digits stays that
#' decimal, unless `data` shows a difference, so a value within one part in 17
#' million of it may change sides. Longer cuts are exact.
#'
#' @section arules:
#' The right-hand side is the class, and the measures are `arules::quality()`.
#' An item `job=clerk` tests a category, and one with no value a logical. A
#' missing value meets no complement of an item, although arules counts it.
#'
#' A range such as `age=[17,31)` needs `data`. Its ends come from `breaks`, else
#' from arules' default discretisation, else from the rounded label. It is an
#' error if the rules' counts on `data` then differ from arules'. If `data` has
#' another number of rows, ends not in `breaks` get a warning.
#'
#' @param x An `rpart` tree, a `C5.0` model or arules' `rules`.
#' @param data Optional data frame that `x` was made from.
#' @param shorten Logical. Move each cut to the shortest decimal that divides
#'   `data` in the same way? A new value between the two changes sides.
#' @param outcome String. The column that the rules predict, if some predict
#'   another.
#' @param breaks Named list of the ends of each discretised column's ranges, as
#'   from `arules::discretize(onlycuts = TRUE)`.
#' @param ... Must be empty.
#' @return An unordered [rule_set()].
#' @examplesIf rlang::is_installed("rpart")
#' as_rule_set(rpart::rpart(Species ~ ., iris))
#' @examplesIf rlang::is_installed("C50")
#' as_rule_set(C50::C5.0(iris[1:4], iris$Species, rules = TRUE))
#' @name as_rule_set_models
NULL

# `terms` may be NULL. `used` names the variables that the rules test.
check_plain_terms <- function(terms, used) {
  variables <- as.list(attr(terms, "variables"))[-1L]
  computed <- vapply(Filter(is.call, variables), deparse1, "")
  computed <- intersect(computed, used)
  if (length(computed) > 0L) {
    stop_input(c(
      "Rules test columns, and the model tests {.code {computed}}.",
      i = "Add {cli::qty(computed)}{?it/them} to the data, and fit again."
    ))
  }
}

shorten_cuts <- function(rules, data) {
  if (is.null(data)) {
    stop_input("{.code shorten = TRUE} needs {.arg data}.")
  }
  data <- conform_columns(data, rules$columns, "data", warn = FALSE)
  conditions <- lapply(conditions_as_list(rules$conditions), function(one) {
    values <- data[[one$column]]
    is_cut <- is.numeric(values) && one$op %in% bound_ops
    if (is_cut) shorten_cut(one, values) else one
  })
  conditions <- conditions_as_table(conditions)
  new_rule_set(
    conditions, first_equal(conditions)[rules$members], rules$sizes,
    rules$class, rules$columns, rules$ordered, rules$measures, rules$info
  )
}

shorten_cut <- function(bound, values) {
  values <- values[!is.na(values)]
  cut <- bound$value
  below <- if (bound$op %in% c("<", ">=")) values < cut else values <= cut
  if (all(below) || !any(below)) {
    return(bound)
  }
  new_condition(
    bound$column, if (bound$op %in% upper_ops) "<=" else ">",
    shortest_decimal_cpp(max(values[below]), min(values[!below]))
  )
}
