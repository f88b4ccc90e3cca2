# Tables come in as data frames, tibbles, data tables or matrices, and are
# plain data frames from here on. No column is copied.

as_table <- function(x, arg = rlang::caller_arg(x)) {
  force(arg)
  if (is.matrix(x)) {
    x <- matrix_as_table(x)
  }
  if (!is.data.frame(x)) {
    stop_not_table(as_source(x), arg)
  }
  names <- names(x)
  for (place in seq_along(names)[is.na(names) | !nzchar(names)]) {
    stop_input(
      "Every column of {.arg {arg}} needs a name, and column {place} has none."
    )
  }
  if (anyDuplicated.default(names) > 0L) {
    stop_input(
      "{.arg {arg}} has more than one column named
       {.val {unique(names[duplicated(names)])}}."
    )
  }
  new_table(unclass(x), .row_names_info(x, 2L))
}

# Rows that live elsewhere join in through methods for these two generics.
stop_not_table <- function(x, arg) {
  UseMethod("stop_not_table")
}

#' @export
stop_not_table.default <- function(x, arg) {
  stop_input(
    "{.arg {arg}} must be a data frame or a matrix, not {describe_value(x)}."
  )
}

# The rows in the class that methods know them by.
as_source <- function(x) {
  UseMethod("as_source")
}

#' @export
as_source.default <- function(x) {
  x
}

new_table <- function(columns, rows = length(columns[[1L]])) {
  force(rows)
  attributes(columns) <- list(
    names = as.character(names(columns)), class = "data.frame",
    row.names = .set_row_names(rows)
  )
  columns
}

# `x[rows, ]` without the cost of row names. `rows` holds row numbers.
take_rows <- function(x, rows) {
  new_table(lapply(x, take_values, rows), length(rows))
}

take_values <- function(column, rows) {
  if (is.null(attributes(column))) {
    return(column[rows])
  }
  flat <- length(dim(column)) != 2L
  keep_meaning(if (flat) column[rows] else column[rows, , drop = FALSE], column)
}

join_values <- function(a, b) {
  keep_meaning(if (is.matrix(a)) rbind(a, b) else c(a, b), a)
}

take_columns <- function(x, names) {
  new_table(.subset(x, names), .row_names_info(x, 2L))
}

matrix_as_table <- function(x) {
  names <- colnames(x) %||% sprintf("V%d", seq_len(ncol(x)))
  columns <- lapply(seq_len(ncol(x)), function(j) unname(x[, j]))
  for (name in c("scaled:center", "scaled:scale")) {
    record <- unname(attr(x, name, exact = TRUE))
    if (length(record) == ncol(x)) {
      columns <- Map(`attr<-`, columns, name, record)
    }
  }
  new_table(stats::setNames(columns, names), nrow(x))
}

# `x`, spelling its columns as `names` does where only the encoding differs.
align_names <- function(x, names) {
  if (anyNA(match(names, names(x)))) {
    place <- match(as_utf8(names), as_utf8(names(x)), incomparables = NA)
    names(x)[place[!is.na(place)]] <- names[!is.na(place)]
  }
  x
}

check_has_columns <- function(x, names, arg, hint = NULL) {
  if (anyNA(match(names, names(x)))) {
    absent <- setdiff(names, names(x)) # nolint
    stop_input(c(
      "{.arg {arg}} has no {cli::qty(absent)}column{?s} {.val {absent}}.",
      i = hint
    ))
  }
}

check_has_rows <- function(x, arg = rlang::caller_arg(x)) {
  if (nrow(x) == 0L) {
    stop_input("{.arg {arg}} has no rows.")
  }
}

# Methods for `predict()` take both spellings of the new table.
pick_new_data <- function(newdata, new_data) {
  if (is.null(newdata) == is.null(new_data)) {
    stop_input(
      "Give the rows to predict once, as {.arg newdata} or {.arg new_data}."
    )
  }
  newdata %||% new_data
}
