#' Limits on the size of a problem
#'
#' A call past one of these limits is refused, with an error that says what to
#' change. The number of rows has no limit but time and memory.
#'
#' * **Columns**: 10,000. **Classes**: 1,000.
#' * **Categories** in a column: 1 million, or 20 for [partial_tree()] with more
#'   than two classes.
#' * **A matrix** of any two of rows, classes, rules, periods, refits and a
#'   column's ranges: 1 billion cells.
#' * **Exact search**: an estimated 2e13 steps, which take hours. With
#'   `method = "regret"`, the refusal may come after the black box is fitted.
#' * **Mining**: an estimated 1e12 steps, which take minutes.
#' * **Single conditions** in [mine_rules()] and [anchor_rules()]: 50,000, and
#'   4 billion pairs of condition and row.
#' * **Conditions in a rule**: 20 when learned, and 10 when mined.
#' * **Steps for one row** in [principal_reasons()] and [recourse()]: 1 billion.
#' * **Periods** in [monitor_rules()]: 10,000.
#' * **Refits** in [rule_stability()]: 1,000.
#' * **Groups** to compare: 1,000, or fewer in a small table, unless they come
#'   as a factor.
#' * **A rule file**: 100 MB. Past 4 million keys and values, it may have one
#'   for every 4 bytes.
#'
#' @section Caps that refuse nothing:
#' * [mine_rules()] keeps at most 5 million rules, and says if it left any out.
#' * Of more than 255 categories, learned rules name only the 254 commonest.
#' * [fit_black_box()] has indicators for a column's 100 commonest categories,
#'   and one column of codes for the rest.
#' * The exact search keeps 256 MB of counts, or half the table's size if that
#'   is more, and then counts again. Each thread needs 12 bytes for each class
#'   and pair of bins, so at most 0.8 GB.
#' * Synthetic rows hold at most 10 million values, counting one for each column
#'   and ten for each class.
#' * [rule_stability()] compares its refits on at most 20,000 rows.
#'
#' @section Long calls:
#' [principal_reasons()] scores about five copies of a deferred row for each
#' column, so ten times the columns can take 100 times as long. Pass `class` to
#' explain only the rows that are owed a reason.
#'
#' Ctrl-C stops a long call and leaves R usable. It waits for a round of
#' xgboost, for a fit by nnet, e1071 or rpart, and perhaps for your own model.
#' @name partialrules_limits
NULL

most_columns <- 10000L
most_levels <- 1000000L
most_classes <- 1000L
most_cells <- 1e9

check_column_count <- function(x, arg) {
  if (ncol(x) > most_columns) {
    stop_input(c(
      "{.arg {arg}} has {format_count(ncol(x))} columns, and the limit is
       {format_count(most_columns)}.",
      i = "Select the useful columns first."
    ))
  }
}

check_level_counts <- function(columns) {
  counts <- lengths(lapply(columns, `[[`, "levels"))
  if (any(counts > most_levels)) {
    stop_input(c(
      "Column {.val {names(which.max(counts))}} has {format_count(max(counts))}
       categories, and the limit is {format_count(most_levels)}.",
      i = "Merge rare categories, drop unused ones, or leave the column out."
    ))
  }
}

check_class_count <- function(classes) {
  if (length(classes) > most_classes) {
    stop_input(c(
      "There are {length(classes)} classes, and the limit is {most_classes}.",
      i = "Merge rare classes, drop unused ones, or check that this column is
           the outcome."
    ))
  }
}

# The two sides of a matrix that is about to be made, named by what they count.
check_cells <- function(...) {
  sides <- c(...)
  if (prod(sides) > most_cells) {
    stop_input(c(
      "{paste(format_count(sides), names(sides), collapse = ' by ')} make a
       matrix of more than {format_count(most_cells)} cells.",
      i = "Use fewer {.or {names(sides)}} at a time."
    ))
  }
}
