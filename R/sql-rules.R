#' Rules as SQL
#'
#' Writes rules as one `CASE` expression, which gives the number of the first
#' rule that a row meets, or `NULL`. It agrees with [match_rules()] on every
#' row, and needs no R to run.
#'
#' @section Engines:
#' SQLite, DuckDB, PostgreSQL (12 or later, through RPostgres) and Spark (3.1 or
#' later, through sparklyr) are supported. Each value is compared as R would get
#' it. So `NaN` counts as missing, a `REAL` or `DECIMAL` is a double, a
#' `CHAR(n)` has its padding, and text matches exactly, whatever its collation.
#' A bound on an ordered factor becomes a set of labels.
#'
#' SQLite has no types of its own for logicals and dates:
#' * A logical is 0 or 1.
#' * A date is text such as `2020-01-31`, or days since 1970.
#' * A date-time is ISO 8601 text, in UTC unless it has an offset, or seconds
#'   since 1970.
#'
#' As any SQLite column can hold any value, the expression starts with checks
#' that stop the query at a value of the wrong kind, such as text among numbers
#' or a Julian day. Pass a table as `con` to check it once and leave them out.
#'
#' A timestamp without a zone is in UTC, except in PostgreSQL, where it is in
#' the session's zone. RPostgres sets that to its `timezone`, by default UTC.
#'
#' Other connections get standard SQL with their driver's quoting, and a warning
#' that names what can differ from R in that engine. For [DBI::ANSI()] it is a
#' message. Date-times are then refused.
#'
#' @param x A [rule_set()], rules from [venn_calibrate()], or a
#'   [partial_rules()] fit.
#' @param con A DBI connection. Or a [database_table()] or lazy dbplyr table,
#'   whose columns are then checked against the rules.
#' @return A [DBI::SQL()] string. Paste it into a query, or put it after `!!` in
#'   `dplyr::mutate()`.
#' @seealso [database_table()] to measure, calibrate, predict and fit in a
#'   database.
#' @examplesIf rlang::is_installed("RSQLite")
#' con <- DBI::dbConnect(RSQLite::SQLite())
#' DBI::dbWriteTable(con, "cars", mtcars)
#' rules <- rule_set(mpg > 25 ~ "manual", wt > 3.5 & cyl == 8 ~ "automatic")
#' case <- as_sql(rules, con)
#' case
#' DBI::dbGetQuery(con, paste("SELECT mpg,", case, "AS rule FROM cars LIMIT 8"))
#' DBI::dbDisconnect(con)
#' @export
as_sql <- function(x, con) {
  rules <- as_rule_set(x)
  rlang::check_required(con)
  need_package("DBI", "SQL")
  warn_if_transformed(rules)
  DBI::SQL(sql_for(as_source(con), rules))
}

sql_for <- function(con, rules) {
  UseMethod("sql_for")
}

#' @export
sql_for.default <- function(con, rules) {
  dialect <- sql_dialect(con)
  if (!dialect$is_supported) {
    report_caveats(con, rules$columns)
  }
  sql_case(dialect, rules, sql_type_checks(dialect, rules$columns))
}

sql_case <- function(dialect, rules, checks = NULL) {
  if (length(rules) == 0L) {
    return("CAST(NULL AS INTEGER)")
  }
  plain <- plain_rules(rules)
  tests <- sql_rule_tests(dialect, plain$rules)
  numbers <- ifelse(is.na(plain$number), "NULL", sprintf("%d", plain$number))
  branches <- c(checks, sprintf("WHEN %s THEN %s", tests, numbers))
  paste0("CASE\n", paste0("  ", branches, "\n", collapse = ""), "END")
}

# Branches that stop the query at a value of the wrong type.
sql_type_checks <- function(dialect, columns, type = "INTEGER") {
  unlist(Map(function(name, spec) {
    invalid <- dialect$invalid[[sql_type(spec$type)]]
    if (!is.null(invalid)) {
      message <- paste("Column", name, "must hold", column_types[[spec$type]])
      paste(
        "WHEN", sql_column(dialect, name, invalid),
        "THEN", sql_raise(dialect, name, message, type)
      )
    }
  }, names(columns), columns))
}

# For each rule, a test that is true of the rows that meet it. It is false or
# NULL for the others.
sql_rule_tests <- function(dialect, rules) {
  rules <- standalone_rules(rules)
  tests <- vapply(conditions_as_list(rules$conditions), function(condition) {
    sql_condition(dialect, condition, rules$columns[[condition$column]])
  }, "")
  by_rule <- split_by_rule(tests[rules$members], rules)
  joined <- vapply(by_rule, paste, "", collapse = " AND ")
  replace(joined, rules$sizes == 0L, "1 = 1")
}

sql_condition <- function(dialect, condition, spec) {
  op <- condition$op
  if (isTRUE(spec$empty)) {
    return(if (op == "missing") "1 = 1" else "1 = 0")
  }
  if (op %in% c("missing", "present")) {
    return(sql_presence(dialect, condition$column, spec$type, op))
  }
  if (has_levels(spec) && op %in% bound_ops) {
    levels <- check_known_order(spec, condition$column)$levels
    labels <- within_bounds(levels, list(condition), spec)
    if (length(labels) == 0L) {
      return("1 = 0")
    }
    condition <- new_condition(condition$column, "in", labels)
  }
  sides <- sql_sides(dialect, condition, spec$type)
  sql_comparison(sides$column, condition$op, sides$values)
}

sql_presence <- function(dialect, name, type, op) {
  if (type == "any" && !is.null(dialect$is_nan)) {
    template <- paste0("({} IS NULL OR ", dialect$is_nan, ")")
    negation <- if (op == "present") "NOT "
    return(paste0(negation, sql_column(dialect, name, template)))
  }
  column <- sql_column(dialect, name, if (type == "number") dialect$not_nan)
  paste(column, if (op == "missing") "IS NULL" else "IS NOT NULL")
}

# The `column` and the `values` that a condition compares.
sql_sides <- function(dialect, condition, type) {
  name <- condition$column
  value <- condition$value
  if (type == "date" && dialect$has_date_literals && is_calendar_day(value)) {
    literals <- sprintf("DATE '%s'", format_date(value))
    return(list(column = sql_column(dialect, name), values = literals))
  }
  if (type %in% c("date", "datetime") && !dialect$is_supported) {
    stop_input(
      "Column {.val {name}} is compared with a time of day or a distant date,
       for which SQL can be written only in {names(dialects)}."
    )
  }
  column <- if (type == "number" && condition$op %in% c(lower_ops, "not in")) {
    sql_not_nan(dialect, name)
  } else {
    sql_compared(dialect, name, type)
  }
  list(column = column, values = sql_values(dialect, value))
}

# Whole days from 1600 to 9999, which every engine counts alike.
is_calendar_day <- function(days) {
  all(days == round(days) & days >= -135140 & days <= 2932896)
}

sql_comparison <- function(column, op, values) {
  if (op %in% bound_ops) {
    paste(column, op, values)
  } else if (length(values) == 1L) {
    paste(column, if (op == "in") "=" else "<>", values)
  } else {
    set <- if (op == "in") "IN" else "NOT IN"
    sprintf("%s %s (%s)", column, set, sql_list(values))
  }
}
