# The same number may mean something else in new rows. A spec remembers what
# gave the training values their meaning, where the column said so:
#
# * `units`: as text.
# * `scaling`: the centre and scale that `scale()` used.
# * `codes`: labelled codes, named by their labels.
# * `missing_codes`: stored values that counted as missing.

meaning_fields <- c("units", "scaling", "codes", "missing_codes")

column_meaning <- function(x) {
  numbers <- is_annotated(x) && is.numeric(x)
  Filter(length, list(
    units = if (numbers) column_units(x),
    scaling = if (numbers) column_scaling(x), codes = value_labels(x),
    missing_codes = if (numbers) missing_codes(x)
  ))
}

column_units <- function(x) {
  units <- attr(x, "units", exact = TRUE)
  if (inherits(units, "symbolic_units")) {
    parts <- lapply(unclass(units), sort, method = "radix")
    above <- paste(parts$numerator, collapse = "*")
    units <- paste(
      c(if (nzchar(above)) above else "1", parts$denominator), collapse = "/"
    )
  }
  if (rlang::is_string(units) && nzchar(units)) as_utf8(units)
}

column_scaling <- function(x) {
  centre <- attr(x, "scaled:center", exact = TRUE)
  scale <- attr(x, "scaled:scale", exact = TRUE)
  scaling <- if (!is.null(c(centre, scale))) c(centre %||% 0, scale %||% 1)
  if (length(scaling) == 2L && all(is.finite(scaling))) as.double(scaling)
}

missing_codes <- function(x) {
  stored <- stored_values(x)
  declared <- attr(x, "na_values", exact = TRUE)
  codes <- sort(unique(c(declared, stored[is.na(bare_values(x))])))
  utils::head(as.double(codes[is.finite(codes)]), 20L)
}

# Bare numbers say nothing of their units, and are taken to be in the same.
check_units <- function(x, spec, name, arg) {
  units <- if (!is.null(spec$units)) column_units(x)
  if (!is.null(units) && units != spec$units) {
    stop_input(c(
      "Column {.val {name}} of {.arg {arg}} is in {.val {units}}, and was in
       {.val {spec$units}} in training.",
      i = "Convert it first, as with {.fn units::set_units}."
    ))
  }
}

without_missing_codes <- function(x, spec) {
  codes <- spec$missing_codes
  if (is.null(codes)) x else replace(x, x %in% codes, NA)
}

# For a user's whole table, as it comes in.
check_meanings <- function(x, columns, arg) {
  for (name in names(columns)[lengths(columns) > 1L]) {
    spec <- columns[[name]]
    column <- .subset2(x, name)
    if (is.null(column)) next
    if (!is.null(spec$scaling)) check_scale(column, spec$scaling, name, arg)
    if (!is.null(spec$codes)) check_coding(column, spec, name, arg)
  }
}

# Taking rows drops the record of `scale()`, so without one the values must show
# that they were never scaled.
check_scale <- function(x, trained, name, arg) {
  scaling <- column_scaling(x)
  changed <- if (is.null(scaling)) {
    middle <- stats::median(as.double(bare_values(x)), na.rm = TRUE)
    isTRUE(abs(middle) > 10 && abs(middle - trained[[1L]]) < abs(middle))
  } else {
    any(abs(scaling - trained) > 1e-6 * abs(trained[[2L]]))
  }
  if (changed) {
    stop_input(c(
      "Column {.val {name}} of {.arg {arg}} is not scaled as it was in
       training.",
      i = "Use `scale(x, center = {format_number(trained[[1]])},
           scale = {format_number(trained[[2]])})`."
    ))
  }
}

# Categories go by their labels, but numbers cannot.
check_coding <- function(x, spec, name, arg) {
  codes <- value_labels(x)
  if (!is.null(codes) && !has_levels(spec)) {
    changed <- changed_codes(codes, spec$codes)
    if (length(changed) > 0L) {
      stop_input(c(
        "Column {.val {name}} of {.arg {arg}} is not coded as it was in
         training.",
        i = "Give {toString(quote_text(changed))} the codes that they had."
      ))
    }
  } else if (is.null(codes) && is.character(x) && is.character(spec$codes)) {
    both <- intersect(spec$codes[spec$codes != names(spec$codes)], spec$levels)
    if (any(both %in% x)) {
      stop_input(c(
        "Column {.val {name}} of {.arg {arg}} has {quote_text(both[[1]])} both
         as a code and as a label.",
        i = "Convert the column with `haven::as_factor()` first."
      ))
    }
  }
}

# `spread` is from `summarise_columns()`. Training values that `scale()` had
# made would lie on both sides of 0, and seldom reach far.
check_not_newly_scaled <- function(x, columns, spread, arg) {
  for (name in names(x)[!are_bare_numbers_cpp(x)]) {
    scaling <- column_scaling(.subset2(x, name))
    if (is.null(scaling)) next
    ends <- spread[[name]]$values
    if (length(ends) == 0L || !is.null(columns[[name]]$scaling)) next
    uncentred <- scaling[[1L]] != 0 && (min(ends) >= 0 || max(ends) <= 0)
    if (uncentred || (scaling[[2L]] != 1 && max(abs(ends)) > 100)) {
      stop_input(
        "Column {.val {name}} of {.arg {arg}} went through {.fn scale}, and did
         not in training."
      )
    }
  }
}

# The labels in `codes` that stood for another code in `trained`, or whose code
# had another label.
changed_codes <- function(codes, trained) {
  pairs <- function(x) paste(quote_text(code_text(x)), names(x))
  known <- code_text(codes) %in% code_text(trained) |
    names(codes) %in% names(trained)
  names(codes)[known & !pairs(codes) %in% pairs(trained)]
}
