# Lines new data up with what another package's model was trained on.

stop_not_classifier <- function(label, found) {
  stop_input(c(
    "{.arg model} must be a classifier, but this {label} model has {found}.",
    i = predict_hint
  ))
}

# The specs for a model that reads the factors `categorical` by their codes.
coded_columns <- function(columns, categorical, label) {
  unknown <- setdiff(categorical, names(columns))
  if (length(unknown) > 0L) {
    warn_user(c(
      "This {label} model does not record the levels of {.val {unknown}}, so
       new data must have the same levels in the same order.",
      i = "To match them by label, pass the training table as
           {.code black_box(data = )}."
    ))
  }
  columns
}

factor_codes <- function(column, name, label) {
  if (!is.factor(column) && !all(is.na(column))) {
    stop_input(c(
      "Column {.val {name}} must be a factor with its training levels, which
       this {label} model does not record.",
      i = "Pass the training table as {.code black_box(data = )}."
    ))
  }
  as.integer(column)
}

check_numbers <- function(x, wanted, label) {
  labelled <- function(column) is.character(column) || is.factor(column)
  wrong <- names(x)[wanted & vapply(x, labelled, NA)]
  if (length(wrong) > 0L) {
    stop_input(c(
      "This {label} model needs numbers in column{?s} {.val {wrong}}.",
      i = "If they were encoded for training, do the same in {.arg predict}."
    ))
  }
}

# A list of numeric columns as a matrix, with one copy.
bind_numbers <- function(values, rows) {
  numbers <- unlist(values, use.names = FALSE)
  if (!is.double(numbers)) {
    numbers <- as.double(numbers)
  }
  dim(numbers) <- c(rows, length(numbers) %/% rows)
  numbers
}

# `x` has been recoded to `columns`, so unseen categories are its last levels.
unseen_as_missing <- function(x, columns) {
  for (name in names(columns)[lengths(lapply(columns, `[[`, "levels")) > 0L]) {
    known <- columns[[name]]$levels
    if (nlevels(x[[name]]) > length(known)) {
      x[[name]] <- factor(x[[name]], known)
    }
  }
  x
}
