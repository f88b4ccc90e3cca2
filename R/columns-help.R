#' How columns are read
#'
#' Columns may hold numbers, `TRUE` and `FALSE`, dates, date-times, text,
#' factors or ordered factors. They are matched by name, and categories by label
#' in any encoding. What [is.na()] calls missing is missing, and that includes
#' the codes that an SPSS file declares missing.
#'
#' A date-time with no time zone is local time. A fit remembers each column's
#' zone, and gives its black box new rows in that zone.
#'
#' Blank text in a predictor is a category, `""`, which rules tell from `NA`.
#' Reasons and advice call it blank, and treat it as a gap. To make it missing,
#' give [read.csv()] the argument `na.strings = c("", "NA")`.
#'
#' An outcome that is blank is missing, and its row is dropped. Classes that
#' differ only in the spaces around them are one class.
#'
#' @section What is left out:
#' Nothing is retyped. Rules and the package's own black boxes leave out these
#' columns, with a message that gives the cure. A model that you fitted yourself
#' still gets them.
#' * Ids, which describe one row and no other: text of over 30 values in which
#'   most rows have a rare one, and whole numbers under a name such as
#'   `customer_id`, or row numbers under one such as `X`.
#' * Numbers saved as text, such as `"1,5"` or `"83.7%"`, and many dates saved
#'   as text, which would lose their order. Codes stay as categories if they
#'   have leading zeros, or come as a factor of plain numbers.
#' * A column that is always missing, or has only rare categories.
#'
#' @section Rare categories:
#' A category of fewer than five training rows could pick out a person, so those
#' of a column are pooled, and learned rules never name one. A fit treats them
#' as it does new ones: by default it defers a row whose rule depends on one. An
#' ordered factor is a scale: all its levels stay, and a rule may cut at any.
#'
#' @section Labelled codes:
#' A column from SAS, SPSS or Stata, as haven reads it, is a category with its
#' labels if every value that is present in training has one. Otherwise it keeps
#' its numbers. New rows may have the labelled codes, the bare codes or the
#' labels. A rule that is typed by hand may name either codes or labels. A code
#' that was missing in training stays missing.
#'
#' A labelled outcome has its labels as classes, unless the fitted black box or
#' the rules given answer in its codes. A model that you fitted yourself gets
#' the codes that it was trained on. SQL and PMML compare codes, unless
#' [as_sql()] is given a table that holds the labels.
#'
#' @section Errors in new rows:
#' Fits, rule sets and their files remember what a training column said about
#' its values. They stop, and name the column, if it is absent or has:
#' * another type, such as text for numbers;
#' * other `units`. Bare numbers are taken to be in the same units;
#' * another centre or scale from [scale()], or clearly none. A fit also stops
#'   at `scale()` where training clearly had none;
#' * other labels for the codes of a column that is read as numbers;
#' * bare text that is both a label and another label's code.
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
