# Values between their three forms: numbers and codes, as conditions hold them,
# and in a user's column.

encode_values <- function(values, spec) {
  as.double(if (has_levels(spec)) match(values, spec$levels) else values)
}

decode_values <- function(codes, spec) {
  if (has_levels(spec)) {
    spec$levels[codes]
  } else if (spec$type == "logical") {
    as.logical(codes)
  } else {
    codes
  }
}

# A blank is a category to rules and black boxes, but a gap to a reader.
is_blank <- function(values) {
  if (!is.character(values)) {
    return(logical(length(values)))
  }
  grepl("^\\s*$", values, useBytes = TRUE)
}

column_spec <- function(fit, name) {
  fit$layout$columns[[name]] %||% fit$rules$columns[[name]]
}

# The column `name` of the table `x`, with the fit's codes and then its own.
conformed_column <- function(fit, x, name) {
  conform_column(x[[name]], column_spec(fit, name), name, "new_data")
}

# A conformed column as conditions hold values.
column_values <- function(column, spec) {
  if (has_levels(spec)) {
    as.character(column)
  } else {
    decode_values(as.double(column), spec)
  }
}

# The table `x` with `codes` in some `rows` of its column `name`.
with_codes <- function(fit, x, name, codes, rows = seq_len(nrow(x))) {
  spec <- column_spec(fit, name)
  values <- decode_values(rep_len(codes, length(rows)), spec)
  x[[name]] <- put_values(x[[name]], rows, values, spec)
  x
}

# `column` with `values` in its `rows`. It keeps its class and attributes,
# unless they cannot hold those values.
put_values <- function(column, rows, values, spec) {
  if (holds_codes(column, spec)) {
    return(put_labels(column, rows, values, spec))
  }
  if (is.factor(column) && has_levels(spec)) {
    column <- with_levels_for(column, values, spec)
  } else if (is.character(column) && has_levels(spec)) {
    values <- as.character(values)
  } else if (!identical(column_type(bare_values(column)), spec$type)) {
    column <- conform_column(column, spec, "", "new_data")
  }
  if (spec$type == "date") {
    values <- .Date(values)
  } else if (spec$type == "datetime") {
    values <- .POSIXct(values, spec$tz)
  } else if (spec$type == "number" && !inherits(column, "integer64")) {
    return(put_numbers(column, rows, values))
  }
  column[rows] <- values
  column
}

with_levels_for <- function(column, labels, spec) {
  lacking <- setdiff(labels, c(levels(column), NA))
  if (length(lacking) == 0L) {
    return(column)
  }
  levels <- c(levels(column), lacking)
  levels <- levels[order(match(levels, spec$levels))]
  codes <- match(levels(column), levels)[column]
  attributes(codes) <- replace(attributes(column), "levels", list(levels))
  codes
}

# Classes such as units take no bare number, so they are set aside.
put_numbers <- function(column, rows, values) {
  if (is.integer(column) && !any(is_fractional(values))) {
    values <- as.integer(values)
  }
  class <- oldClass(column)
  column <- unclass(column)
  column[rows] <- values
  oldClass(column) <- class
  column
}
