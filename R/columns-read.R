# What a column's class and attributes make of its values: which are missing,
# and what its codes stand for. Attributes are read directly, so a column means
# the same whether or not haven or units is loaded.

meaning_attributes <- c(
  "labels", "value.labels", "na_values", "na_range", "units", "scaled:center",
  "scaled:scale"
)

base_classes <- c(
  "factor", "ordered", "Date", "POSIXct", "POSIXlt", "POSIXt", "AsIs",
  "integer64"
)

# Does the column mean more than its bare values say?
is_annotated <- function(x) {
  found <- names(attributes(x))
  !is.null(found) && is.atomic(x) &&
    (any(found %in% meaning_attributes) || !all(oldClass(x) %in% base_classes))
}

# The column with NA for all that is missing, and as a factor if it has a label
# for every value.
read_column <- function(x) {
  codes <- value_labels(x)
  values <- bare_values(x)
  if (is.null(codes) || !all(unique(values) %in% c(codes, NA, NaN))) {
    return(values)
  }
  codes <- codes[!is_declared_missing(codes, x)]
  levels <- unique(names(codes))
  new_classes(match(names(codes), levels)[match(values, codes)], levels)
}

bare_values <- function(x) {
  if (!is_annotated(x)) {
    return(x)
  }
  values <- stored_values(x)
  values[is.na(x) | is_declared_missing(values, x)] <- NA
  values
}

stored_values <- function(x) {
  coded <- !is.null(value_labels(x)) || inherits(x, "haven_labelled")
  if (coded || is.character(x) || is.logical(x)) {
    as.vector(unclass(x))
  } else if (is.numeric(x)) {
    as.double(x)
  } else {
    structure(x, class = intersect(oldClass(x), base_classes))
  }
}

# SPSS files name codes, and a range of them, that stand for no answer.
is_declared_missing <- function(values, x) {
  declared <- attr(x, "na_values", exact = TRUE)
  range <- attr(x, "na_range", exact = TRUE)
  missing <- if (is.null(declared)) FALSE else values %in% declared
  if (length(range) == 2L) {
    missing <- missing | (values >= range[[1L]] & values <= range[[2L]])
  }
  missing & !is.na(values)
}

# The codes in order, named by their labels, as haven or foreign keeps them.
value_labels <- function(x) {
  codes <- attr(x, "labels", exact = TRUE) %||%
    attr(x, "value.labels", exact = TRUE)
  coded <- !is.factor(x) && (is.numeric(x) || is.character(x))
  if (!coded || !is.atomic(codes) || is.null(names(codes))) {
    return(NULL)
  }
  labels <- as_utf8(names(codes))
  codes <- if (is.character(x)) as_utf8(codes) else as.double(codes)
  kept <- order(codes, na.last = NA, method = "radix")
  kept <- kept[!is.na(labels[kept]) & nzchar(labels[kept])]
  if (length(kept) > 0L) stats::setNames(codes[kept], labels[kept])
}

# Codes as the labels that `spec` knows them by. A code with no label stands for
# itself, and so does each if the levels of `spec` are codes.
decode_column <- function(x, spec) {
  codes <- value_labels(x) %||% spec$codes
  values <- bare_values(x)
  distinct <- unique(values)
  distinct <- distinct[!is.na(distinct)]
  text <- code_text(distinct)
  by_code <- is.null(spec$codes) && !any(names(codes) %in% spec$levels) &&
    any(code_text(codes) %in% spec$levels)
  labels <- names(codes)[match(text, code_text(codes))]
  # Text may be labels already.
  stays <- by_code | is.na(labels) |
    (is.character(x) & is.null(value_labels(x)) & text %in% spec$levels)
  replace(labels, stays, text[stays])[match(values, distinct)]
}

# The coded `column` with the codes of `labels` in its `rows`, or as a factor if
# it has no code for one of them.
put_labels <- function(column, rows, labels, spec) {
  codes <- value_labels(column) %||% spec$codes
  known <- decode_column(structure(unname(codes), labels = codes), spec)
  labels <- as.character(labels)
  place <- match(labels, known)
  if (is.null(value_labels(column)) && any(column %in% names(codes))) {
    return(replace(column, rows, labels))
  }
  if (anyNA(place[!is.na(labels)])) {
    return(replace(conform_column(column, spec, "", "new_data"), rows, labels))
  }
  values <- replace(stored_values(column), rows, unname(codes)[place])
  attributes(values) <- attributes(column)
  values
}

code_text <- function(codes) {
  if (is.character(codes)) as_utf8(codes) else format_number(codes)
}

# The spec of a labelled column for those who read it by its codes.
by_codes <- function(spec) {
  if (is.character(spec$codes)) {
    list(type = "category", levels = unname(spec$codes))
  } else if (!is.null(spec$codes)) {
    replace(without_levels(spec), "type", "number")
  } else {
    spec
  }
}

# `values`, taken from `column`, with the attributes that `[` and `c()` drop.
keep_meaning <- function(values, column) {
  found <- names(attributes(column))
  for (name in found[found %in% c("label", meaning_attributes)]) {
    attr(values, name) <- attr(column, name, exact = TRUE)
  }
  # A time series loses its class on purpose.
  if (!is.object(values) && is_annotated(column) && !stats::is.ts(column)) {
    oldClass(values) <- oldClass(column)
  }
  values
}

# Text in UTF-8, or NA where it is not valid. The C locale has no reading for
# bytes beyond ASCII, so there they are taken as UTF-8.
as_utf8 <- function(text) {
  text <- as.character(text)
  marks <- Encoding(text)
  native <- which(marks == "unknown" & !l10n_info()[["UTF-8"]])
  converted <- iconv(text[native], "", "UTF-8")
  unread <- c(native[is.na(converted)], which(marks == "bytes"))
  bytes <- text[unread]
  Encoding(bytes) <- "UTF-8"
  text[c(native, unread)] <- c(converted, bytes)
  text[marks != "latin1" & !validUTF8(text)] <- NA
  enc2utf8(text)
}

is_coded_category <- function(spec) {
  !is.null(spec$codes) && has_levels(spec)
}
