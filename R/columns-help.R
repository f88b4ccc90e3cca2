#' How columns are read
#'
#' Columns may hold numbers, `TRUE` and `FALSE`, dates, date-times, text,
#' factors or ordered factors. They are matched by name, and categories by label
#' in any encoding. What [is.na()] calls missing is missing, and that includes
#' the codes that an SPSS file declares missing.
#'
#' @section Labelled codes:
#' A column from SAS, SPSS or Stata, as haven reads it, is a category with its
#' labels if every value that is present in training has one. Otherwise it keeps
#' its numbers. New rows may have the labelled codes, the bare codes or the
#' labels. A rule that is typed by hand may name either codes or labels.
#'
#' A labelled outcome has its labels as classes, unless the fitted black box or
#' the rules given answer in its codes. A model that you fitted yourself gets
#' the codes that it was trained on.
#'
#' SQL and PMML compare codes, unless [as_sql()] is given a table that holds the
#' labels. They know no missing codes, so use `haven::zap_missing()` before such
#' columns go into a database. Text that is both a label and another label's
#' code is read as the label, with a warning.
#'
#' @section Changes since training:
#' Fits, rule sets and their files remember what a training column said about
#' its values, and name a column of a new data frame that differs.
#'
#' | In new rows | Result |
#' |---|---|
#' | Other `units` | An error. Bare numbers are taken to be in the same units |
#' | Another centre or scale from [scale()], or clearly none | A warning |
#' | [scale()] where training clearly had none | A warning, from a fit |
#' | Other labels for the same codes | A warning. Categories go by label |
#' | A code that was missing and now is not | A warning |
#'
#' A change that leaves no trace on the column, as in `x / 1000`, is not seen.
#'
#' @examples
#' # Codes with labels, as haven reads them.
#' kinds <- data.frame(row = 1:150)
#' kinds$kind <- structure(
#'   as.double(iris$Species), labels = c(setosa = 1, other = 2, other = 3)
#' )
#' learn_rules(kinds["kind"], iris$Petal.Length < 2.5)
#' @name partialrules_columns
NULL
