#' Work on a table in a database
#'
#' `database_table()` points to a table in SQLite, DuckDB, PostgreSQL or Spark.
#' It, or a lazy dbplyr table, can stand in for a data frame in the functions
#' below, which then work in the engine. Others need `as.data.frame()`. A fit
#' with a `veto` needs a [score_column()]. [as_sql()] says how values are read.
#'
#' @section Counting:
#' These fetch only counts. `labels` and `truth` name a column.
#' * [match_rules()] gives each `rule` and its `rows`, with `NA` for no rule.
#' * [venn_calibrate()] and its `update()`. Leave out the rows that chose the
#'   rules: only the very table that they were fitted to is recognised.
#' * [tradeoff()], `glance()` and `summary()` need a [score_column()], or the
#'   `.black_box_class` that `augment(black_box = TRUE)` writes. Otherwise the
#'   black box's figures are `NA`, and there is no summary. AUC needs the first.
#'
#' @section Predicting:
#' `predict()` and `augment()` write a new table in the engine, and return it.
#' `predict()` adds `.pred_class`, `.pred_<class>` or `.rule`, by `type`. Only
#' deferred rows are fetched, and none for a [score_column()]. Both also take:
#' * `keep`: the columns to carry over, by default all.
#' * `into`: a string or [DBI::Id()] that no table or view has yet. By default
#'   the table is temporary.
#' * `chunk_rows`: the most rows to hold in R, by default 100,000.
#'
#' @section Fitting:
#' `partial_rules(y ~ ., data = table, sample_rows = 100000)` fits a random
#' sample. The outcome and `weights` must be columns, `split` must be shares,
#' and the table must not change meanwhile. The sample follows `set.seed()` if
#' the engine keeps its order of rows and its partitions. Types are the
#' engine's: SQLite's logicals and dates are numbers or text by default, and a
#' 64-bit integer is read as a double.
#'
#' Each rule's figures are then counted on the whole table, less the training
#' and validation rows. Those that involve the black box come from the sample's
#' held-out rows, as do all with `groups` or without an outcome.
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
