#' Rules as SQL
#'
#' One SQL expression gives the number, class or reason of the first rule that a
#' row meets, or `NULL`. It agrees with [match_rules()] on every row.
#'
#' With a [score_column()], `what = "class"` is the whole decision. A score that
#' is needed, but missing or out of range, stops the query (standard SQL gives
#' `NULL`). A `veto` needs a score column, and a score for every row.
#'
#' @section Engines:
#' | Engine, from version | Connections from | Tested by |
#' |---|---|---|
#' | `"SQLite"` | RSQLite | running |
#' | `"DuckDB"` | duckdb | running |
#' | `"PostgreSQL"` 12 | RPostgres | running |
#' | `"Spark"` 3.1 | sparklyr | running |
#' | `"MySQL"` 8.0.17, MariaDB | RMariaDB, odbc | running |
#' | `"SQL Server"` 2016 | odbc | parsing |
#' | `"Snowflake"` | odbc | parsing |
#' | `"BigQuery"` | bigrquery, odbc | parsing |
#' | `"Oracle"` | ROracle, odbc | parsing |
#' | `"Databricks"` SQL, Runtime 16.1 | odbc | parsing |
#'
#' The last five have not been run, so compare them with [match_rules()] on your
#' rows. [DBI::ANSI()] gives standard SQL to adapt, without date-times. Other
#' connections are refused.
#'
#' Values are compared as R would get them: `NaN` is missing, `REAL` and
#' `DECIMAL` are doubles, `CHAR(n)` has its padding (except in MySQL), and text
#' matches exactly. Labelled columns are compared by their codes, unless `con`
#' is a table of their labels. Text that is both a code and another's label is
#' refused. A value of the wrong kind, such as text among numbers, stops the
#' query.
#'
#' * Logicals are 0 or 1 in SQLite, MySQL, SQL Server and Oracle.
#' * A timestamp without a zone is in UTC, or in PostgreSQL the session's zone.
#' * SQLite's dates and times are ISO 8601 text, or days and seconds since 1970.
#'   Seconds from 24 December 1969 to 3 February 1970 are refused unless at
#'   midnight. A table as `con` is checked once, which shortens the SQL.
#' * MySQL's date-times need the session's `time_zone` to be UTC. If RMariaDB
#'   stops with only "`[0]`", put `CREATE TEMPORARY TABLE t AS` before the query
#'   to see the cause.
#' * Snowflake and Oracle need names in their stored case, usually upper.
#' * Oracle refuses the category `""`. Its `DATE` serves for dates only if
#'   always midnight. It stops with "invalid number", which may not name the
#'   column.
#'
#' @param x A [rule_set()], rules from [venn_calibrate()], a [partial_rules()]
#'   fit, or a [workflow or `train` object][as_rule_set_pipelines] that holds
#'   one.
#' @param con A DBI connection, or a string that names one of the engines below.
#'   Or, in the first four, a [database_table()] or lazy dbplyr table, whose
#'   columns are then checked against the rules.
#' @param what String. `"rule"` for an integer, or `"class"` or `"reason"` for
#'   text, as in the columns `.rule`, `.pred_class` and `.reason` of
#'   [augment.partial_rules()].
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
#' as_sql(rules, con, what = "class")
#' DBI::dbDisconnect(con)
#'
#' as_sql(rules, "Snowflake")
#' @export
as_sql <- function(x, con, what = c("rule", "class", "reason")) {
  x <- ready_to_export(x)
  rules <- with_veto(as_rule_set(x))
  rlang::check_required(con)
  what <- arg_match0(what, c("rule", "class", "reason"))
  rlang::check_installed("DBI")
  scores <- if (what == "class" || obeys_veto(rules)) score_column_rules(x)
  target <- sql_target(as_source(con), columns_read(rules, scores))
  dialect <- target$dialect
  rules$columns <- target$columns[names(rules$columns)]
  values <- switch(what,
    rule = seq_along(rules$sizes), class = as.character(rules$class),
    reason = row_reasons(rules)
  )
  type <- sql_value_type(dialect, values)
  checks <- sql_type_checks(dialect, target$unchecked, type)
  if (!is.null(scores)) {
    scores$columns <- target$columns[names(scores$columns)]
    invalid <- sql_invalid_score(dialect, scores, type)
    gap <- if (obeys_veto(rules)) sql_missing_score(dialect, scores, type)
    checks <- c(checks, invalid, gap)
  }
  sql <- sql_case(dialect, rules, values, checks)
  if (!is.null(scores) && what == "class") {
    sql <- sprintf("COALESCE(%s, %s)", sql, sql_case(
      dialect, scores, as.character(scores$class),
      # Where the check cannot stop the query, the row must still get no class.
      first = if (is.null(dialect$raise)) invalid,
      last = sql_missing_score(dialect, scores, type)
    ))
  }
  DBI::SQL(sql)
}

# The `dialect` of a connection or table, `columns` as it holds them, and those
# of them that are still `unchecked`.
sql_target <- function(con, columns) {
  UseMethod("sql_target")
}

#' @export
sql_target.default <- function(con, columns) {
  dialect <- sql_dialect(con)
  if (dialect$name == "Standard SQL") {
    tell_assumptions(columns)
  }
  check_clear_codes(columns)
  list(dialect = dialect, columns = columns, unchecked = columns)
}

# Gives the one of `values` for the first rule met. `first` and `last` are
# branches to put around those of the rules.
sql_case <- function(dialect, rules, values = seq_along(rules$sizes),
                     first = NULL, last = NULL) {
  plain <- stored_rules(rules)
  branches <- c(first, sprintf(
    "WHEN %s THEN %s", sql_rule_tests(dialect, plain$rules),
    sql_values(dialect, values[plain$number])
  ), last)
  if (length(branches) == 0L) {
    return(sprintf("CAST(NULL AS %s)", sql_value_type(dialect, values)))
  }
  paste0("CASE\n", paste0("  ", branches, "\n", collapse = ""), "END")
}

# Branches that stop the query at a bad score. `scores` are from
# `score_column_rules()`.
sql_invalid_score <- function(dialect, scores, type) {
  problem <- paste("must hold", scores$info$wanted)
  sql_score_check(dialect, scores, scores$info$invalid, problem, type)
}

sql_missing_score <- function(dialect, scores, type) {
  gap <- list(new_condition(names(scores$columns), "missing"))
  problem <- "is missing on a row that needs a score"
  sql_score_check(dialect, scores, gap, problem, type)
}

sql_score_check <- function(dialect, scores, conditions, problem, type) {
  name <- names(scores$columns)
  tests <- vapply(conditions, function(condition) {
    sql_condition(dialect, condition, scores$columns[[name]])
  }, "")
  paste(
    "WHEN", paste(tests, collapse = " OR "), "THEN",
    sql_raise(dialect, name, paste("The score column", name, problem), type)
  )
}

# Branches that stop the query at a value of the wrong type.
sql_type_checks <- function(dialect, columns, type) {
  unlist(Map(function(name, spec) {
    invalid <- dialect$invalid[[stored_type(spec)]]
    if (!is.null(invalid)) {
      wanted <- c(dialect$wanted, column_types)[[stored_type(spec)]]
      message <- paste("Column", name, "must hold", wanted)
      paste(
        "WHEN", sql_column(dialect, name, invalid),
        "THEN", sql_raise(dialect, name, message, type)
      )
    }
  }, names(columns), columns))
}
