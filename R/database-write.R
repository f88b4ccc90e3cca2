# Tables that the package writes. Whoever takes a temporary name drops it on
# exit.

# Leaves R's random numbers alone.
temporary_name <- function() {
  basename(tempfile("partialrules_"))
}

create_temporary <- function(dialect, name, query) {
  if (dialect$name == "spark") {
    return(spark_register(spark_checkpoint(dialect$con, query), name))
  }
  run_statement(dialect, "CREATE TEMPORARY TABLE", name, "AS", query)
}

create_permanent <- function(dialect, name, query) {
  format <- if (dialect$name == "spark") "USING parquet"
  run_statement(dialect, "CREATE TABLE", name, format, "AS", query)
}

# The `first` rows create the table.
append_temporary <- function(dialect, name, rows, first = TRUE) {
  if (dialect$name == "spark") {
    spark_append(dialect$con, name, rows, first)
  } else if (first) {
    DBI::dbWriteTable(dialect$con, name, rows, temporary = TRUE)
  } else {
    DBI::dbAppendTable(dialect$con, name, rows)
  }
}

# In a failed transaction nothing can be dropped, and the rollback will do it.
# The error to report is then the first one.
drop_temporary <- function(dialect, names) {
  kind <- if (dialect$name == "spark") "VIEW" else "TABLE"
  for (name in names) {
    try(run_statement(dialect, "DROP", kind, "IF EXISTS", name), silent = TRUE)
  }
}

run_statement <- function(dialect, ...) {
  statement <- paste(c(...), collapse = " ")
  if (dialect$name == "spark") {
    return(spark_query(dialect$con, statement))
  }
  DBI::dbExecute(dialect$con, statement)
}
