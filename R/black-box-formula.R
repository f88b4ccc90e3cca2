# What a model with a formula reads from a table. `model.frame()` looks for each
# name in the table, and then in the formula's environment.

# The names that the model `needs`; the `optional` ones, which the environment
# has too; the specs of its `columns`; the `coded` factors whose levels it
# forgot; and its `derived` terms, such as `log(age)` and `offset`.
formula_inputs <- function(terms, levels, offset = NULL) {
  terms <- stats::delete.response(terms)
  variables <- attr(terms, "predvars") %||% attr(terms, "variables")
  variables <- c(as.list(variables)[-1L], Filter(is.language, list(offset)))
  plain <- vapply(Filter(is.name, variables), as.character, "")
  calls <- Filter(is.call, variables)
  home <- environment(terms) %||% baseenv()
  read <- lapply(calls, free_names)
  inner <- unique(unlist(read))
  # In `I(age > limit)` a name may be a constant, but in `log(age)` it cannot.
  alone <- unlist(read[lengths(read) == 1L])
  optional <- Filter(
    function(name) exists(name, home), setdiff(inner, c(plain, alone))
  )
  columns <- variable_specs(attr(terms, "dataClasses")[plain], levels)
  coded <- lacks_levels(columns)
  list(
    needs = setdiff(c(plain, inner), optional), optional = optional,
    # A term may depend on a column's class or codes, so it gets them untouched.
    columns = columns[!coded & !names(columns) %in% inner],
    coded = names(columns)[coded],
    derived = if (length(calls) > 0L) list(calls = calls, home = home)
  )
}

# A formula takes kilometres and metres, or dates and times, for the same
# numbers. The model's copy of its training `rows` tells them apart.
with_recorded_meanings <- function(inputs, rows) {
  inner <- unlist(lapply(inputs$derived$calls, free_names))
  is_special <- function(name) {
    column <- rows[[name]]
    if (name %in% inner) {
      return(is.object(column) && !is.null(column_units(column)))
    }
    !is.factor(column) && (is.object(column) || is_annotated(column))
  }
  names <- Filter(is_special, intersect(inputs$needs, names(rows)))
  if (length(names) > 0L) {
    columns <- table_inputs(take_columns(rows, names))$columns
    inputs$columns[names(columns)] <- columns
  }
  inputs
}

# `all.vars()` without the fields after `$` and the arguments of functions.
free_names <- function(expr) {
  if (!is.call(expr)) {
    return(setdiff(all.vars(expr), ""))
  }
  parts <- as.list(expr)[-1L]
  if (rlang::is_call(expr, "function")) {
    return(setdiff(free_names(parts[[2L]]), names(parts[[1L]])))
  }
  if (rlang::is_call(expr, c("$", "@"))) {
    parts <- parts[1L]
  }
  unique(unlist(lapply(parts, free_names)))
}

variable_specs <- function(data_classes, levels) {
  types <- c(
    numeric = "number", logical = "logical", factor = "category",
    character = "category", ordered = "ordered"
  )[as.character(data_classes)]
  Map(
    function(name, type) list(type = type, levels = levels[[name]]),
    as.character(names(data_classes)[!is.na(types)]), types[!is.na(types)]
  )
}

# The `derived` terms of a recipe: what its steps compute from `needs` alone.
recipe_terms <- function(recipe, needs) {
  steps <- Filter(function(step) inherits(step, "step_mutate"), recipe$steps)
  terms <- Filter(function(term) {
    read <- all.vars(term)
    rlang::quo_is_call(term) && length(read) > 0L && all(read %in% needs)
  }, unlist(lapply(steps, function(step) unclass(step$inputs))))
  if (length(terms) > 0L) {
    list(
      calls = lapply(terms, rlang::quo_get_expr),
      home = rlang::quo_get_env(terms[[1L]])
    )
  }
}

# The black box sees rows in batches of every kind, so each term must depend on
# its own row alone. Terms that fail outright are left for the model to report.
check_derived_terms <- function(bb, x) {
  for (term in bb$derived$calls) {
    value_at <- function(rows) {
      read <- take_columns(x, intersect(all.vars(term), names(x)))
      tryCatch(
        suppressWarnings(eval(term, take_rows(read, rows), bb$derived$home)),
        error = function(error) NULL
      )
    }
    if (NROW(value_at(1L)) > 1L) {
      stop_input(c(
        "The term {.code {deparse1(term)}} of the black box takes its rows from
         the workspace, not from the table.",
        i = "Add the column to the table, or refit with columns alone."
      ))
    }
    if (depends_on_batch(value_at, min(nrow(x), 1000L))) {
      warn_user(c(
        "The term {.code {deparse1(term)}} of the black box depends on the other
         rows, so a row's class can change with its batch.",
        i = "Refit with fixed numbers in the term, or with a column for it."
      ))
    }
  }
}

depends_on_batch <- function(value_at, rows) {
  together <- value_at(seq_len(rows))
  if (NROW(together) != rows) {
    return(FALSE)
  }
  differs <- function(row) {
    alone <- as.vector(value_at(row))
    in_batch <- as.vector(take_values(together, row))
    !is.null(alone) && !isTRUE(all.equal(alone, in_batch))
  }
  any(vapply(utils::head(which(!duplicated(together)), 3L), differs, NA))
}
