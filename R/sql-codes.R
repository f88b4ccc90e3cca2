# Outside R a labelled column has no labels, only codes, and nothing marks the
# codes that stood for a missing value.

# The type of the values that an engine holds for a column.
stored_type <- function(spec) {
  if (is.numeric(spec$codes)) {
    return("number")
  }
  if (has_levels(spec)) "category" else spec$type
}

# A condition on labels as the set of values that an engine holds for them,
# which may be empty.
stored_condition <- function(condition, spec) {
  if (!has_levels(spec) || is.null(condition$value)) {
    return(condition)
  }
  if (condition$op %in% bound_ops) {
    levels <- check_known_order(spec, condition$column)$levels
    labels <- within_bounds(levels, list(condition), spec)
    condition <- new_condition(condition$column, "in", labels)
  }
  if (is.null(spec$codes)) {
    return(condition)
  }
  # A code with no label stands for itself, and text may be a label already.
  stored <- unique(c(
    spec$codes,
    if (is.character(spec$codes)) condition$value,
    if (is.numeric(spec$codes)) suppressWarnings(as.double(condition$value))
  ))
  stored <- stored[decode_column(stored, spec) %in% condition$value]
  if (length(stored) == 0L && condition$op == "not in") {
    return(new_condition(condition$column, "present"))
  }
  new_condition(condition$column, condition$op, stored)
}

# For rules that leave R, to run on rows that cannot be checked.
report_codes <- function(columns) {
  for (name in names(columns)) {
    spec <- columns[[name]]
    if (has_levels(spec) && is.numeric(spec$codes)) {
      warn_user(c(
        "Column {.val {name}} is compared by its codes, not by its labels.",
        i = "Store the codes, or pass {.fn as_sql} a table that holds labels."
      ))
    }
    warn_ambiguous_codes(spec, name)
    if (!is.null(spec$missing_codes)) {
      warn_user(class = "partialrules_changed", c(
        "In column {.val {name}}, {format_number(spec$missing_codes)} meant
         missing in training, and would be read as a value.",
        i = "Store a missing value in its place."
      ))
    }
  }
}
