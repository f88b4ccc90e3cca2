# Lines new data up with what another package's model was trained on.

# What a model with a formula knows of its inputs: the names that it `needs`,
# the specs of its `columns`, and the `coded` factors whose levels it forgot.
formula_inputs <- function(terms, levels) {
  variables <- as.list(attr(stats::delete.response(terms), "variables"))[-1L]
  plain <- vapply(Filter(is.name, variables), as.character, "")
  # In `I(age > limit)`, a name may be a constant from the formula's home.
  inner <- unlist(lapply(Filter(is.call, variables), all.vars))
  is_constant <- function(name) {
    value <- get0(name, environment(terms) %||% baseenv())
    !is.null(value) && !is.function(value)
  }
  types <- c(
    numeric = "number", logical = "logical", factor = "category",
    character = "category", ordered = "ordered"
  )[as.character(attr(terms, "dataClasses")[plain])]
  columns <- Map(
    function(name, type) list(type = type, levels = levels[[name]]),
    plain[!is.na(types)], unname(types[!is.na(types)])
  )
  coded <- lacks_levels(columns)
  list(
    needs = union(plain, Filter(Negate(is_constant), inner)),
    columns = columns[!coded], coded = names(columns)[coded]
  )
}

# The same from a model's copy of its training table, which may have no rows.
table_inputs <- function(x, except = NULL) {
  if (is.null(x)) {
    return(NULL)
  }
  x <- as_table(x)
  needs <- setdiff(names(x), except)
  usable <- Filter(function(column) !is.na(column_type(column)), x[needs])
  columns <- describe_columns(usable)
  list(needs = needs, columns = columns[!lacks_levels(columns)])
}

lacks_levels <- function(columns) {
  vapply(columns, function(s) has_levels(s) && length(s$levels) == 0L, NA)
}

# The model's own record comes first, and the user's `data` fills its gaps.
complete_specs <- function(own, given, needs) {
  wanted <- intersect(names(given), needs %||% names(given))
  c(own, given[setdiff(wanted, names(own))])
}

# A model with no column names can borrow those of the user's `data`.
positional_names <- function(columns, width) {
  if (!is.null(columns) && length(columns) != width) {
    stop_input(
      "This model has no column names, so {.arg data} must have exactly its
       {width} column{?s}, not {length(columns)}."
    )
  }
  names(columns)
}

take_needed <- function(x, bb) {
  if (is.null(bb$needs)) x else take_columns(x, bb$needs)
}

take_positions <- function(x, bb, width) {
  x <- take_needed(x, bb)
  if (ncol(x) != width) {
    stop_input(c(
      "This {bb$label} model has no column names, so it needs exactly its
       {width} column{?s} in order, not {ncol(x)}.",
      i = data_hint
    ))
  }
  x
}

data_hint <- "Pass the training columns as {.code black_box(data = )}, to match
  columns by name and categories by label."

# For a model that reads the factors `coded` by their integer codes.
warn_unknown_levels <- function(coded, columns, label) {
  unknown <- setdiff(coded, names(columns))
  if (length(unknown) > 0L) {
    warn_user(c(
      "This {label} model does not record the levels of {.val {unknown}}, so
       new data must have the same levels in the same order.",
      i = data_hint
    ))
  }
}

check_factors <- function(x, coded, label) {
  wrong <- Filter(function(name) !is.factor(x[[name]]), coded)
  if (length(wrong) > 0L) {
    stop_input(c(
      "This {label} model needs a factor with the training levels in
       {.val {wrong}}.",
      i = data_hint
    ))
  }
}

check_numbers <- function(x, wanted, label) {
  labelled <- function(column) is.character(column) || is.factor(column)
  wrong <- names(x)[wanted & vapply(x, labelled, NA)]
  if (length(wrong) > 0L) {
    stop_input(c(
      "This {label} model knows no categories for {.val {wrong}}, and needs
       numbers there.",
      i = if (label == "ranger") data_hint,
      i = "If they were encoded for training, do the same in {.arg predict}."
    ))
  }
}

numeric_input <- function(x, label) {
  check_numbers(x, TRUE, label)
  bind_numbers(x, nrow(x))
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

# Conforms the columns of `x` that have a spec, and leaves the others alone.
recode_columns <- function(x, columns) {
  place <- match(names(columns), names(x))
  known <- !is.na(place)
  if (!any(known)) {
    return(x)
  }
  values <- unclass(x)
  values[place[known]] <- conform_columns(x, columns[known], warn = FALSE)
  new_table(values, nrow(x))
}

# By column. `x` has been recoded, so unseen categories are its last levels.
unseen_categories <- function(x, columns) {
  known <- Filter(length, lapply(columns, `[[`, "levels"))
  Filter(length, Map(
    function(name, levels) levels(x[[name]])[-seq_along(levels)],
    names(known), known
  ))
}

unseen_as_missing <- function(x, columns) {
  for (name in names(unseen_categories(x, columns))) {
    x[[name]] <- factor(x[[name]], columns[[name]]$levels)
  }
  x
}
