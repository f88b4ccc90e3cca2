# One spec for a column that several rules, or sets of rules, describe.

merge_columns <- function(columns, more) {
  for (name in names(more)) {
    columns[[name]] <- merge_specs(columns[[name]], more[[name]], name)
  }
  columns
}

# A hand-typed test for a missing value has the type "any", and a hand-typed
# label says nothing of the other levels. The better informed spec wins.
merge_specs <- function(a, b, name) {
  if (is.null(a) || a$type == "any") {
    return(b)
  }
  if (b$type == "any") {
    return(a)
  }
  if (has_levels(a) && has_levels(b)) {
    return(merge_levels(a, b, name))
  }
  if (a$type != b$type) {
    stop_input(
      "Column {.val {name}} is used both for {column_types[[a$type]]} and for
       {column_types[[b$type]]}."
    )
  }
  a
}

merge_levels <- function(a, b, name) {
  ordered <- "ordered" %in% c(a$type, b$type)
  both_known <- !is.null(a$levels) && !is.null(b$levels)
  if (ordered && both_known && !identical(a$levels, b$levels)) {
    stop_input("Column {.val {name}} has two different orders of levels.")
  }
  spec <- list(type = if (ordered) "ordered" else "category")
  # The order in which plain categories are listed means nothing.
  levels_of <- function(x) if (x$type == spec$type) x$levels
  spec$levels <- unique(c(levels_of(a), levels_of(b)))
  spec
}
