# Tables that the package writes. Whoever takes a temporary name drops it on
# exit.

# Leaves R's random numbers alone.
temporary_name <- function() {
  basename(tempfile("partialrules_"))
}

create_temporary <- function(dialect, name, query) {
  dialect$create_temporary(dialect$con, name, query)
}

# The `first` rows create the table.
append_temporary <- function(dialect, name, rows, first = TRUE) {
  dialect$append_temporary(dialect$con, name, rows, first)
}

# In a failed transaction nothing can be dropped, and the rollback will do it.
# The error to report is then the first one.
drop_temporary <- function(dialect, names) {
  for (name in names) {
    try(
      run_statement(dialect, "DROP", dialect$temporary_kind, "IF EXISTS", name),
      silent = TRUE
    )
  }
}

run_statement <- function(dialect, ...) {
  dialect$execute(dialect$con, paste(c(...), collapse = " "))
}
