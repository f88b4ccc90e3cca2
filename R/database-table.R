#' Work on a table in a database
#'
#' `database_table()` points to a table in SQLite, DuckDB, PostgreSQL or Spark,
#' and fetches no rows. It, or a lazy dbplyr table, can stand in for a data
#' frame in the functions below, which then do their work in the engine.
#' [as_sql()] says how each engine's values are read. Other functions, such as
#' [reasons()] and [venn_metrics()], need the rows in R: fetch them with
#' `as.data.frame()`. A fit with a `veto` needs a [score_column()] here.
#'
#' @section Counting:
#' These bring back counts only. `labels` and `truth` name a column.
#' * [match_rules()] gives a data frame of `rule` and `rows`. With
#'   `which = "first"`, its last row has the rule `NA`, for rows that meet none.
#' * [venn_calibrate()] and its `update()` give what they give for a data frame.
#'   Leave out the rows that chose the rules: the very table that the rules were
#'   fitted to is refused, but its rows are not recognised in any other.
#' * [tradeoff()], `glance()` and `summary()` take the black box's predictions
#'   from a column `.black_box_class`, such as `augment(black_box = TRUE)`
#'   writes. Without one, the figures that involve the black box are `NA`, and
#'   there is no summary. A [score_column()] needs no such column, and only it
#'   gives the summary its areas under the ROC curve.
#'
#' @section Predicting:
#' Rows in a database have no order, so `predict()` and `augment()` of a fit
#' return no vector. They write a new table in the engine, with each row's own
#' columns beside its results, and return it as the kind of table that they were
#' given. `predict()` adds `.pred_class`, a `.pred_<class>` for each class, or
#' `.rule`, according to `type`. Only the deferred rows are fetched for the
#' black box, a chunk at a time, and for a [score_column()] no row is fetched at
#' all. Both take three more arguments:
#' * `keep`: the names of the columns to carry over, such as a key. By default,
#'   all of them.
#' * `into`: a string or a [DBI::Id()] that names the new table. It is an error
#'   if a query already finds a table or view by that name, even a temporary one
#'   or one in another case. By default the table is temporary, and lasts until
#'   the connection closes.
#' * `chunk_rows`: the most rows to hold in R at once, by default 100,000.
#'
#' @section Fitting:
#' `partial_rules(y ~ ., data = table, sample_rows = 100000)` fetches a simple
#' random sample, and splits and fits it as it would a data frame. Any outcome
#' must be a column, `weights` the name of one, and `split` shares. The sample
#' follows `set.seed()` as long as the engine reads the rows in the same order,
#' and in Spark in the same partitions. A fit takes the types that the engine
#' gives, with its integers and time zones. By default, SQLite's logicals and
#' dates are plain numbers or text. A 64-bit integer is read as a double.
#'
#' The rules are then counted on the whole table, less the sample's training and
#' validation rows. Those counts give each rule its coverage, accuracy, interval
#' and probabilities. The black box sees the sample only, so the figures that
#' involve it, with `tradeoff()`, `glance()` and `summary()`, come from the
#' sample's held-out rows. So do all the figures of a fit with `groups` or
#' without an outcome. The table must not change during the fit.
#'
#' @param con A DBI connection from RSQLite, duckdb, RPostgres or sparklyr.
#' @param name The table's name, as a string or a [DBI::Id()]. Or a `SELECT`
#'   statement, marked with [DBI::SQL()].
#' @return A `database_table`. Its element `query` is a `SELECT` statement for
#'   its rows, and `as.data.frame()` fetches them all.
#' @examplesIf rlang::is_installed("RSQLite")
#' con <- DBI::dbConnect(RSQLite::SQLite())
#' DBI::dbWriteTable(con, "flowers", cbind(id = 1:150, iris))
#' flowers <- database_table(con, "flowers")
#'
#' set.seed(1)
#' fit <- partial_rules(
#'   Species ~ . - id, flowers,
#'   black_box = "rpart", sample_rows = 100
#' )
#' fit
#' match_rules(fit, flowers)
#' scored <- augment(fit, flowers, keep = "id", into = "decisions")
#' head(as.data.frame(scored))
#' DBI::dbDisconnect(con)
#' @export
database_table <- function(con, name) {
  rlang::check_installed("DBI")
  dialect <- table_dialect(con)
  query <- if (inherits(name, "SQL") && length(name) == 1L) {
    as.character(name)
  } else {
    paste("SELECT * FROM", sql_table_name(dialect, table_name_parts(name)))
  }
  new_database_table(dialect, query)
}

# `prototype` has the table's columns and no rows.
new_database_table <- function(dialect, query) {
  # The line break ends any comment in the user's query.
  from <- paste0("(", query, "\n) AS source_rows")
  prototype <- dialect$prototype(dialect$con, from)
  structure(class = "database_table", list(
    dialect = dialect, query = query, from = from,
    prototype = as_table(prototype, "name")
  ))
}

table_dialect <- function(con) {
  dialect <- connection_dialect(con)
  if (!isTRUE(dialect$has_tables)) {
    stop_input(c(
      "Tables must be in {.or {table_engines()}}, not behind a
       {.cls {class(con)[[1]]}}.",
      i = "Elsewhere, fetch the rows, or pass {.fn as_sql} the connection or the
           engine's name."
    ))
  }
  dialect
}

table_engines <- function() {
  names(Filter(function(entry) isTRUE(entry$has_tables), dialects))
}

table_name_parts <- function(name, arg = "name") {
  if (!inherits(name, "Id") && !(rlang::is_string(name) && nzchar(name))) {
    stop_input(
      "{.arg {arg}} must be a table's name, as a string or a {.fn DBI::Id}, not
       {describe_value(name)}."
    )
  }
  if (inherits(name, "Id")) name@name else name
}

sql_table_name <- function(dialect, parts) {
  paste(sql_names(dialect, parts), collapse = ".")
}

# Results for a `lazy` table are lazy tables too.
#' @export
as_source.tbl_sql <- function(x) {
  dialect <- table_dialect(dbplyr::remote_con(x))
  table <- new_database_table(dialect, as.character(dbplyr::sql_render(x)))
  table$lazy <- TRUE
  table
}

#' @export
stop_not_table.database_table <- function(x, arg) {
  stop_input(c(
    "{.arg {arg}} must be a data frame here, not a table in a database.",
    i = "Fetch its rows, or a sample of them, with {.fn as.data.frame}.",
    i = "{.code ?database_table} lists what runs in the engine, such as
         {.fn augment} for each row's reason."
  ))
}

#' @export
sql_target.database_table <- function(con, columns) {
  columns <- check_table_columns(con, columns, "con")
  list(dialect = con$dialect, columns = columns)
}

# The pieces in `...` are joined by spaces.
run_query <- function(dialect, ...) {
  dialect$fetch(dialect$con, paste(c(...), collapse = " "))
}

# A list of columns, one for each of `expressions`. `...` ends the query.
select_from <- function(table, expressions, ...) {
  query <- select_query(table$from, expressions)
  unname(as.list(run_query(table$dialect, query, ...)))
}

# Columns get plain names, which no driver alters.
select_query <- function(from, expressions,
                         names = paste0("v", seq_along(expressions))) {
  paste("SELECT", sql_list(paste(expressions, "AS", names)), "FROM", from)
}

#' @export
print.database_table <- function(x, ...) {
  writeLines(c(
    paste("Database table:", x$query),
    print_field("Columns", encodeString(names(x$prototype)))
  ))
  invisible(x)
}

#' @export
as.data.frame.database_table <- function(x, ...) {
  names <- names(x$prototype)
  read <- vapply(x$prototype, column_type, "") %in% x$dialect$misfetched
  columns <- describe_columns(.subset(x$prototype, read))
  expressions <- sql_names(x$dialect, names)
  expressions[read] <- sql_reads(x$dialect, columns)
  values <- select_from(x, expressions)
  values[read] <- Map(restore_column, values[read], columns)
  new_table(stats::setNames(values, names))
}

#' @export
table_prototype.database_table <- function(x) {
  x$prototype
}
