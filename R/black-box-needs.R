# The columns that a model needs, and what to say when it does not record them.

data_hint <- "Pass the training columns as {.code black_box(data = )}, to match
  columns by name and categories by label."

take_needed <- function(x, bb) {
  if (is.null(bb$needs)) {
    return(x)
  }
  take_columns(x, union(bb$needs, intersect(bb$optional, names(x))))
}

check_needs <- function(x, bb, arg) {
  check_has_columns(x, bb$needs, arg, derived_hint(bb))
}

derived_hint <- function(bb) {
  if (bb$kind %in% c("xgboost", "lightgbm", "glmnet")) {
    "If the model was trained on derived columns, as from {.fn model.matrix},
     make them in {.code black_box(predict = )}."
  }
}

# The model's own `names`, or else those of `data`, in order.
needed_names <- function(names, width, data, label) {
  if (length(names) > 0L && !all(names == seq_along(names))) {
    return(names)
  }
  names <- names(training_table(data))
  if (length(names) != width) {
    stop_input(c(
      "This {label} model has no column names, so it needs {.arg data} with
       exactly its {width} column{?s}, in order.",
      i = data_hint
    ))
  }
  names
}

# For a model that reads the columns `coded` by codes that it does not record.
check_known_levels <- function(bb, coded, text = TRUE) {
  is_known <- function(name) {
    spec <- bb$columns[[name]]
    !is.null(spec) && (text || !isTRUE(spec$text)) &&
      (!has_levels(spec) || length(spec$levels) > 0L)
  }
  unknown <- coded[!vapply(coded, is_known, NA)]
  if (length(unknown) > 0L) {
    stop_input(c(
      "This {bb$label} model does not record the levels of {.val {unknown}}, so
       it needs the factors that it was trained on, in {.arg data}.",
      i = data_hint
    ))
  }
  bb
}

check_numbers <- function(x, wanted, label) {
  labelled <- function(column) is.character(column) || is.factor(column)
  wrong <- names(x)[wanted & vapply(x, labelled, NA)]
  if (length(wrong) > 0L) {
    stop_input(c(
      "This {label} model knows no categories for {.val {wrong}}, and needs
       numbers there.",
      i = if (!isTRUE(wanted)) data_hint,
      i = "If they were encoded for training, do the same in {.arg predict}."
    ))
  }
}

check_complete <- function(x, source = "The black box's output") {
  rows <- if (anyNA(x)) which(!stats::complete.cases(x))
  if (length(rows) > 0L) {
    stop_input(c(
      "{source} is missing for {length(rows)} row{?s}, first for row
       {rows[[1]]}.",
      i = "If the model cannot take missing values, fill them in, or use
           {.fn fit_black_box}."
    ))
  }
}

numeric_input <- function(x, bb) {
  x <- take_needed(x, bb)
  check_numbers(x, TRUE, bb$label)
  bind_numbers(lapply(x, \(x) if (is.object(x)) as.double(x) else x), nrow(x))
}

# A list of numeric columns, or of lists of them, as a matrix. A column that has
# `cuts` gives its rank among them, as from `findInterval()`.
bind_numbers <- function(values, rows, cuts = list()) {
  numbers <- bind_numbers_cpp(values, cuts)
  dim(numbers) <- c(rows, length(numbers) %/% rows)
  numbers
}

category_specs <- function(levels) {
  lapply(Filter(is.character, levels), \(l) list(type = "category", levels = l))
}

# The `inputs` of a model, if it has a formula. `model.frame()` looks for each
# name in the table, and then in the formula's environment.
formula_inputs <- function(terms, levels = NULL, offset = NULL) {
  if (is.null(terms)) {
    return(NULL)
  }
  terms <- stats::delete.response(terms)
  variables <- attr(terms, "predvars") %||% attr(terms, "variables")
  variables <- c(as.list(variables)[-1L], Filter(is.language, list(offset)))
  plain <- vapply(Filter(is.name, variables), as.character, "")
  read <- lapply(Filter(is.call, variables), free_names)
  inner <- unique(unlist(read))
  # In `I(age > limit)` a name may be a constant, but in `log(age)` it cannot.
  optional <- Filter(
    function(name) exists(name, environment(terms) %||% baseenv()),
    setdiff(inner, c(plain, unlist(read[lengths(read) == 1L])))
  )
  types <- c(
    numeric = "number", logical = "logical", factor = "category",
    character = "category", ordered = "ordered"
  )
  # A term may depend on a column's class or codes, which `levels` do not give.
  found <- attr(terms, "dataClasses")[setdiff(plain, inner)]
  found <- found[found %in% names(types)]
  list(
    needs = setdiff(c(plain, inner), optional), optional = optional,
    columns = Map(
      function(name, type) list(type = type, levels = levels[[name]]),
      as.character(names(found)), types[found]
    )
  )
}

# `all.vars()` without the fields after `$` and the arguments of functions, and
# with the names of the functions that are `called` if those are wanted.
free_names <- function(expr, called = FALSE) {
  if (!is.call(expr)) {
    return(setdiff(all.vars(expr), ""))
  }
  parts <- as.list(expr)[c(called, rep(TRUE, length(expr) - 1L))]
  own <- NULL
  if (rlang::is_call(expr, "function")) {
    own <- names(expr[[2L]])
    parts <- c(as.list(expr[[2L]]), list(expr[[3L]]))
  } else if (rlang::is_call(expr, c("$", "@"))) {
    parts <- parts[-length(parts)]
  }
  setdiff(as.character(unlist(lapply(parts, free_names, called))), own)
}
