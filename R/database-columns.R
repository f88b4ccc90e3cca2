# Lines a database table up with `columns`, as `conform_columns()` does for a
# data frame, and reads its values.

# The rules with their columns checked against the table, obeying any veto.
bind_to_table <- function(rules, table, arg, warn = TRUE) {
  rules <- with_veto(check_raw_columns(rules))
  rules$columns <- check_table_columns(table, rules$columns, arg, warn)
  rules
}

# Specs for the columns `names`, with types but no levels. Those that the driver
# gives as integers are marked `whole`.
table_columns <- function(table, names, arg) {
  check_has_columns(table$prototype, names, arg)
  examples <- .subset(table$prototype, names)
  # Where declared types promise nothing, the values tell.
  loose <- !vapply(examples, inherits, NA, c("Date", "POSIXt"))
  if (!table$dialect$is_typed && any(loose)) {
    least <- sprintf("MIN(%s)", sql_names(table$dialect, names[loose]))
    examples[loose] <- select_from(table, least)
  }
  Map(function(spec, example) {
    spec$whole <- if (rlang::is_bare_integer(example)) TRUE
    without_levels(spec)
  }, describe_columns(examples), examples)
}

# `columns`, where the table gives any type that was left open. One of another
# type but with no values is marked `empty`.
check_table_columns <- function(table, columns, arg, warn = TRUE) {
  check_has_columns(table$prototype, names(columns), arg)
  open <- spec_types(columns) == "any"
  columns[open] <- table_columns(table, names(columns)[open], arg)
  # Where a table holds the labels of numeric codes, they are plain categories.
  coded <- Filter(\(spec) has_levels(spec) && is.numeric(spec$codes), columns)
  found <- spec_types(table_columns(table, names(coded), arg))
  for (name in names(coded)[found == "category"]) {
    columns[[name]]$codes <- NULL
  }
  if (table$dialect$is_typed) {
    columns[] <- Map(
      check_declared_type, columns, names(columns), list(table), arg
    )
  } else if (length(columns) > 0L) {
    check_stored_values(table, columns, arg)
  }
  check_clear_codes(columns, function(name, text) {
    spec <- columns[[name]]
    spec$codes <- NULL
    as.character(values_that_meet(table, new_condition(name, "in", text), spec))
  })
  if (warn) {
    unseen <- Map(unseen_in_table, columns, names(columns), list(table))
    warn_unseen(Filter(length, unseen))
  }
  columns
}

check_declared_type <- function(spec, name, table, arg) {
  if (!identical(column_type(table$prototype[[name]]), stored_type(spec))) {
    column <- sql_names(table$dialect, name)
    found <- select_from(
      table, column, "WHERE", column, "IS NOT NULL LIMIT 100"
    )
    if (NROW(found[[1L]]) > 0L) {
      stop_column_type(found[[1L]], spec$type, name, arg)
    }
    spec$empty <- TRUE
  }
  spec
}

# One pass finds a wrong value, if there is any, in every column.
check_stored_values <- function(table, columns, arg) {
  dialect <- table$dialect
  types <- vapply(columns, stored_type, "")
  invalid <- unlist(dialect$invalid[types])
  templates <- sprintf("MAX(CASE WHEN %s THEN {} END)", invalid)
  wrong <- select_from(
    table, unlist(Map(sql_column, list(dialect), names(columns), templates))
  )
  for (j in which(!vapply(wrong, is.na, NA))) {
    stop_stored_value(wrong[[j]], types[[j]], names(columns)[[j]], arg)
  }
}

stop_stored_value <- function(value, type, name, arg) {
  if (!type %in% c("date", "datetime")) {
    stop_column_type(value, type, name, arg)
  }
  stop_input(c(
    "Column {.val {name}} of {.arg {arg}} must hold {column_types[[type]]}, not
     {.val {as.character(value)}}.",
    i = "In SQLite they are ISO 8601 text, or
         {if (type == 'date') 'days' else 'seconds'} since 1970.",
    i = if (is.numeric(value)) {
      "This number could be in another unit. Store the column as text."
    }
  ))
}

# Enough of a column's unseen categories for a warning.
unseen_in_table <- function(spec, name, table) {
  declared <- levels(table$prototype[[name]])
  all_known <- !is.null(declared) && all(declared %in% spec$levels)
  # Pooled levels leave out rare categories that training did show.
  unknowable <- length(spec$levels) == 0L || isTRUE(spec$pooled)
  if (unknowable || isTRUE(spec$empty) || all_known) {
    return(NULL)
  }
  test <- new_condition(name, "not in", spec$levels)
  found <- values_that_meet(table, test, spec)
  as.character(if (is.null(spec$codes)) found else decode_column(found, spec))
}

# The labels that a column declares, and those that it holds and `rules` test.
tested_labels_in <- function(table, rules, name) {
  labels <- unique(tested_values(rules, name))
  test <- new_condition(name, "in", labels)
  held <- values_that_meet(table, test, rules$columns[[name]], length(labels))
  c(levels(table$prototype[[name]]), as.character(held))
}

# The first few distinct ones.
values_that_meet <- function(table, condition, spec, most = 20L) {
  dialect <- table$dialect
  found <- select_from(
    table, sql_compared(dialect, condition$column, stored_type(spec)),
    "WHERE", sql_condition(dialect, condition, spec),
    sprintf("GROUP BY 1 ORDER BY 1 LIMIT %d", most)
  )
  restore_column(found[[1L]], spec)
}

# Expressions for the values of `columns`, which `restore_columns()` turns into
# a table. Dates travel as numbers, out of reach of any driver's time zone.
# `names` are those that the columns have in the query.
sql_reads <- function(dialect, columns, names = base::names(columns)) {
  as.character(Map(function(name, spec) {
    if (isTRUE(spec$empty)) {
      return("CAST(NULL AS INTEGER)")
    }
    sql_read(dialect, name, stored_type(spec))
  }, names, columns))
}

restore_columns <- function(values, columns) {
  names(values) <- names(columns)
  new_table(Map(restore_column, values, columns))
}

restore_column <- function(values, spec) {
  switch(stored_type(spec),
    number = restore_numbers(as.double(values), spec),
    logical = as.logical(values),
    date = .Date(as.double(values)),
    datetime = .POSIXct(as.double(values), spec$tz),
    if (is.factor(values)) values else as.character(values)
  )
}

# A model may tell 100000L from 1e5, as `factor()` does.
restore_numbers <- function(values, spec) {
  values[values %in% spec$missing_codes] <- NA
  whole <- isTRUE(spec$whole) && all(
    values == round(values) & abs(values) <= .Machine$integer.max,
    na.rm = TRUE
  )
  if (whole) as.integer(values) else values
}

check_column_name <- function(name, arg) {
  if (!rlang::is_string(name)) {
    stop_input(
      "For a database table, {.arg {arg}} must be the name of a column, not
       {describe_value(name)}."
    )
  }
  name
}
