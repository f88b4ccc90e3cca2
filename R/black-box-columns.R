# Lines new data up with what another package's model was trained on.

# The specs of a model's training columns `x`. Unlike a rule's, they follow R's
# modelling conventions: `factor()` orders text by the locale, NA can be a
# level, and a column of a special class keeps its `shape`.
model_specs <- function(x) {
  Map(function(column, spec) {
    if (is.factor(column)) {
      spec$levels <- levels(column)
    } else if (is.character(column)) {
      spec$levels <- sort(spec$levels)
      spec$text <- TRUE
    }
    spec$shape <- column_shape(column)
    spec
  }, x, lapply(describe_columns(lapply(x, duration_as_number)), by_codes))
}

# No rule tests a difftime, but a model may read it, as a number in its units.
duration_as_number <- function(x) {
  if (inherits(x, "difftime")) unclass(x) else x
}

# Subtracting times picks units to suit each batch.
in_trained_units <- function(x, columns) {
  for (name in intersect(names(columns), names(x))) {
    spec <- columns[[name]]
    if ("difftime" %in% spec$shape[[1L]] && inherits(x[[name]], "difftime")) {
      units(x[[name]]) <- spec$units
    }
  }
  x
}

# What conforming would take from a column, or NULL for an ordinary one.
column_shape <- function(x) {
  special <- if (is.factor(x)) anyNA(levels(x)) else is.object(x) || is.array(x)
  if (special && !is.character(x)) {
    list(class(x), attr(x, "levels"), attr(x, "tzone"), attr(x, "units"))
  }
}

# The names of the columns of `x` that come just as they did in training.
keeps_shape <- function(x, shapes) {
  Filter(
    function(name) identical(column_shape(x[[name]]), shapes[[name]]),
    intersect(names(x), names(Filter(length, shapes)))
  )
}

# What a model `needs` and the specs of its `columns`, from its copy of its
# training table, which may have no rows. Text is left as text.
table_inputs <- function(x, needs = setdiff(colnames(x), ".outcome")) {
  if (is.null(x)) {
    return(NULL)
  }
  typed <- function(column) {
    !is.na(column_type(duration_as_number(column))) && !is.character(column)
  }
  columns <- model_specs(Filter(typed, .subset(as_table(x), needs)))
  list(needs = needs, columns = columns[!lacks_levels(columns)])
}

# rpart and randomForest take the bits of a 64-bit integer for a tiny number. A
# tree with such `cuts`, in the columns `names`, must go on getting the bits.
keep_raw_bits <- function(inputs, names, cuts) {
  tiny <- which(cuts != 0 & abs(cuts) < .Machine$double.xmin)
  shape <- column_shape(structure(double(), class = "integer64"))
  for (name in intersect(names[tiny], inputs$needs)) {
    inputs$columns[[name]] <- list(type = "number", shape = shape)
  }
  inputs
}

lacks_levels <- function(columns) {
  vapply(columns, function(s) has_levels(s) && length(s$levels) == 0L, NA)
}

# The model's own record comes first, and the user's `data` fills its gaps.
complete_specs <- function(own, given, needs) {
  wanted <- intersect(names(given), needs %||% names(given))
  c(own, given[setdiff(wanted, names(own))])
}

# Some models number the columns of a matrix that has no names.
are_positions <- function(names) {
  all(names == seq_along(names))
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

# A name that is both in the workspace and among a table's `names` is a column.
with_optional_columns <- function(bb, names) {
  found <- intersect(bb$optional, names)
  if (length(found) > 0L) {
    bb$needs <- union(bb$needs, found)
  }
  bb
}

take_needed <- function(x, bb) {
  needs <- with_optional_columns(bb, names(x))$needs
  if (is.null(needs)) x else take_columns(x, needs)
}

check_needs <- function(x, bb, arg) {
  check_has_columns(x, bb$needs, arg, absent_hint(bb))
}

absent_hint <- function(bb) {
  if (bb$kind %in% c("xgboost", "lightgbm", "glmnet")) {
    "If the model was trained on derived columns, as from {.fn model.matrix},
     make them in {.code black_box(predict = )}."
  }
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
  guessed <- names(Filter(function(spec) isTRUE(spec$text), columns[coded]))
  if (label == "xgboost" && length(guessed) > 0L) {
    warn_user(c(
      "This xgboost model was trained on factors, but {.arg data} has text in
       {.val {guessed}}, so the order of the levels is a guess.",
      i = "Pass the factors that it was trained on."
    ))
  }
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

check_numbers <- function(x, wanted, label, hint = NULL) {
  labelled <- function(column) is.character(column) || is.factor(column)
  wrong <- names(x)[wanted & vapply(x, labelled, NA)]
  if (length(wrong) > 0L) {
    stop_input(c(
      "This {label} model knows no categories for {.val {wrong}}, and needs
       numbers there.",
      i = hint,
      i = "If they were encoded for training, do the same in {.arg predict}."
    ))
  }
}

numeric_input <- function(x, label) {
  check_numbers(x, TRUE, label)
  classed <- vapply(x, is.object, NA)
  values <- unclass(x)
  values[classed] <- lapply(values[classed], as.double)
  bind_numbers(values, nrow(x))
}

check_complete <- function(x) {
  incomplete <- which(!stats::complete.cases(x))
  if (length(incomplete) > 0L) {
    stop_missing_output(incomplete)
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

# Conforms the columns of `x` that have a spec, unless they have kept a special
# shape, and leaves the others alone.
recode_columns <- function(x, columns) {
  shapes <- Filter(length, lapply(columns, `[[`, "shape"))
  x <- in_trained_units(x, columns[names(shapes)])
  kept <- keeps_shape(x, shapes)
  columns <- columns[setdiff(intersect(names(columns), names(x)), kept)]
  if (length(columns) == 0L) {
    return(x)
  }
  values <- unclass(x)
  levels <- Filter(anyNA, lapply(columns, `[[`, "levels"))
  for (name in names(levels)) {
    columns[[name]]$levels <- setdiff(levels[[name]], NA)
  }
  values[names(columns)] <- conform_columns(x, columns, warn = FALSE)
  values[names(levels)] <- Map(with_na_level, values[names(levels)], levels)
  new_table(values, nrow(x))
}

# Another package's model has its own way with a code that is declared missing,
# and most take it for a number.
model_input <- function(x, bb) {
  recoded <- recode_columns(x, bb$columns)
  if (bb$kind != "fitted") {
    for (name in intersect(names(bb$columns), names(Filter(is_annotated, x)))) {
      if (is.double(recoded[[name]]) && !is.object(recoded[[name]])) {
        recoded[[name]][] <- stored_values(x[[name]])
      }
    }
  }
  if (is.null(bb$needs)) in_trained_order(recoded, bb$columns) else recoded
}

# A model that does not say what it needs may take its columns by position.
in_trained_order <- function(x, columns) {
  known <- intersect(names(columns), names(x))
  take_columns(x, replace(names(x), names(x) %in% known, known))
}

with_na_level <- function(x, known) {
  levels <- union(known, levels(x))
  factor(as.character(x), levels, exclude = NULL, ordered = is.ordered(x))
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
    x[[name]] <- factor(x[[name]], columns[[name]]$levels, exclude = NULL)
  }
  x
}
