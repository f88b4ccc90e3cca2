# Fitting, scoring and calibrating a DuckDB table of 20 million rows.

# Ten uniform columns, a category, and an outcome that depends on four of them.
create_loans <- function(con, rows) {
  columns <- toString(sprintf("random() AS x%d", 1:10))
  DBI::dbExecute(con, sprintf(
    "CREATE TABLE loans AS
     SELECT *, IF(
       1 / random() > 1 + exp(8 - 10 * x1 - 8 * x2 * x3 - IF(job = 'a', 2, 0)),
       'bad', 'good'
     ) AS y
     FROM (
       SELECT range AS id, %s, ['a', 'b', 'c'][1 + range %% 3] AS job
       FROM range(%.0f)
     )",
    columns, rows
  ))
}

# Memory is the peak of R's heap, which leaves out what DuckDB itself holds.
bench_database <- function(data_dir, rows = 2e7) {
  path <- tempfile(fileext = ".duckdb")
  con <- DBI::dbConnect(duckdb::duckdb(path, config = list(threads = "2")))
  on.exit({
    DBI::dbDisconnect(con)
    unlink(path)
  })
  create_loans(con, rows)
  loans <- partialrules::database_table(con, "loans")
  gc(reset = TRUE)
  set.seed(1)
  fit <- partialrules::partial_rules(y ~ . - id, loans)
  scored <- stats::predict(fit, loans, keep = c("id", "y"), into = "scored")
  # The warning is that the fit's own sample is among these rows.
  venn <- suppressWarnings(partialrules::venn_calibrate(fit, loans, "y"))
  memory <- gc()
  decided <- DBI::dbGetQuery(
    con, paste("SELECT COUNT(\".pred_class\") FROM (", scored$query, ")")
  )
  stopifnot(decided == rows, sum(venn$counts) == rows)
  data.frame(
    work = sprintf("Score and calibrate %g million DuckDB rows", rows / 1e6),
    measure = "R's peak memory (MB)", value = sum(memory[, ncol(memory)]),
    target = "under 500"
  )
}
