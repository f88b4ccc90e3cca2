# Groups of rows to compare, such as age bands. None has under five rows.

most_groups <- 1000L
pooled_group <- "(smallest groups)"

# A named list of factors, one for each of the columns or vectors in `by`.
as_subgroups <- function(by, x, arg) {
  named <- is.character(by) &&
    (length(by) != nrow(x) || all(by %in% names(x)) && !anyDuplicated(by))
  if (named && (length(by) == 1L || any(by %in% names(x)))) {
    by <- as.list(stats::setNames(nm = unique(by)))
  } else if (!is.list(by) || !rlang::is_dictionaryish(by)) {
    by <- list(group = by)
  }
  lapply(by, as_groups, x, arg)
}

as_groups <- function(group, x, arg = "group") {
  group <- read_column(column_or_values(group, x))
  if (is.na(column_type(group)) || length(group) != nrow(x)) {
    stop_input(
      "{.arg {arg}} must name a column, or have one value for each of the
       {nrow(x)} row{?s}, not be {describe_value(group)}."
    )
  }
  distinct <- length(unique(group))
  if (!is.factor(group) && distinct > min(most_groups, max(30, nrow(x) / 5))) {
    stop_input(c(
      "{.arg {arg}} has {distinct} distinct values in {nrow(x)} rows.",
      i = "Group it with {.fn cut}, or use {.fn factor} if these are groups."
    ))
  }
  factor(replace(group, is.na(group), NA))
}

pool_groups <- function(group, counted = TRUE) {
  group <- addNA(group, ifany = TRUE)
  labels <- levels(group)
  labels[hidden_parts(tabulate(group[counted], length(labels)))] <- pooled_group
  factor(labels[group], c(setdiff(labels, pooled_group), pooled_group))
}

group_labels <- function(groups) {
  replace(as.character(groups), is.na(groups), "(missing)")
}
