# The same number may mean something else in new rows. A spec remembers what
# gave the training values their meaning, where the column said so:
#
# * `units`: as text.
# * `scaling`: the centre and scale that `scale()` used.
# * `codes`: labelled codes, named by their labels.
# * `missing_codes`: stored values that counted as missing.

meaning_fields <- c("units", "scaling", "codes", "missing_codes")

column_meaning <- function(x) {
  if (!is_annotated(x)) {
    return(list())
  }
  numbers <- is.numeric(x)
  Filter(length, list(
    units = if (numbers) column_units(x),
    scaling = if (numbers) column_scaling(x),
    codes = value_labels(x),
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
  if (is.null(centre) && is.null(scale)) {
    return(NULL)
  }
  scaling <- as.double(c(centre %||% 0, scale %||% 1))
  if (length(scaling) == 2L && all(is.finite(scaling))) scaling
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

warn_changed_meanings <- function(x, columns) {
  for (j in which(lengths(columns) > 1L)) {
    name <- names(columns)[[j]]
    if (any(names(columns[[j]]) %in% meaning_fields) && name %in% names(x)) {
      warn_changed_meaning(x[[name]], columns[[j]], name)
    }
  }
}

warn_changed_meaning <- function(x, spec, name) {
  if (!is.null(spec$scaling)) warn_changed_scaling(x, spec$scaling, name)
  if (!is.null(spec$codes)) warn_changed_codes(x, spec, name)
  if (spec$type == "number" && !is.null(spec$missing_codes)) {
    found <- intersect(spec$missing_codes, bare_values(x))
    if (length(found) > 0L) {
      warn_user(class = "partialrules_changed", c(
        "Column {.val {name}} holds {format_number(found)}, which meant missing
         in training and is read as a number here.",
        i = "Set it to {.code NA} first."
      ))
    }
  }
}

# Taking rows drops the record of `scale()`, so without one the values must show
# that they were never scaled.
warn_changed_scaling <- function(x, trained, name) {
  scaling <- column_scaling(x)
  changed <- if (is.null(scaling)) {
    middle <- stats::median(as.double(bare_values(x)), na.rm = TRUE)
    isTRUE(abs(middle) > 4 && abs(middle - trained[[1L]]) < abs(middle))
  } else {
    any(abs(scaling - trained) > 1e-6 * abs(trained[[2L]]))
  }
  if (changed) {
    warn_user(class = "partialrules_changed", c(
      "Column {.val {name}} is not scaled as it was in training.",
      i = "Use {.code scale(x, center = {format_number(trained[[1L]])},
           scale = {format_number(trained[[2L]])})}."
    ))
  }
}

# `spread` is from `summarise_columns()`. Training values that `scale()` had
# made would lie on both sides of 0, and seldom reach far.
warn_newly_scaled <- function(x, columns, spread) {
  for (name in names(x)[lengths(lapply(x, attributes)) > 0L]) {
    scaling <- column_scaling(.subset2(x, name))
    ends <- if (!is.null(scaling)) spread[[name]]$values
    if (length(ends) == 0L || !is.null(columns[[name]]$scaling)) next
    uncentred <- scaling[[1L]] != 0 && (min(ends) >= 0 || max(ends) <= 0)
    if (uncentred || (scaling[[2L]] != 1 && max(abs(ends)) > 100)) {
      warn_user(
        "Column {.val {name}} went through {.fn scale}, and did not in
         training.",
        class = "partialrules_changed"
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

warn_changed_codes <- function(x, spec, name) {
  codes <- value_labels(x)
  if (is.null(codes) && is.character(x)) {
    warn_ambiguous_codes(spec, name, x)
  }
  changed <- if (!is.null(codes)) changed_codes(codes, spec$codes)
  if (length(changed) > 0L) {
    warn_user(class = "partialrules_changed", c(
      "Column {.val {name}} is not coded as it was in training: see
       {.val {changed}}.",
      i = "It is read by its {if (has_levels(spec)) 'labels' else 'numbers'}."
    ))
  }
}

# Bare `text` may hold codes or labels, and some text is both.
warn_ambiguous_codes <- function(spec, name, text = spec$codes) {
  codes <- if (is.character(spec$codes)) spec$codes
  both <- intersect(codes[codes != names(codes)], intersect(spec$levels, text))
  if (length(both) > 0L) {
    warn_user(class = "partialrules_changed", c(
      "Column {.val {name}} has {.val {both}} both as a code and as a label.
       Plain text is read as the label.",
      i = "Convert the column with {.fn haven::as_factor} first."
    ))
  }
}

is_coded_category <- function(spec) {
  !is.null(spec$codes) && has_levels(spec)
}

# The column `x` for a user's model that was trained on labelled codes.
# `conformed` has the labels of its values.
as_trained_codes <- function(x, conformed, spec) {
  codes <- value_labels(x)
  recoded <- !is.null(codes) && length(changed_codes(codes, spec$codes)) > 0L
  if (!recoded && (is.numeric(x) || !is.null(codes))) {
    return(x)
  }
  values <- unname(spec$codes)[match(conformed, names(spec$codes))]
  if (recoded) {
    attributes(values) <- attributes(x)
    attr(values, "labels") <- spec$codes
  }
  values
}
