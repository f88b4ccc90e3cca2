# Work on a DuckDB table of 20 million rows.

# The odds against a bad loan.
loan_odds <- "exp(8 - 10 * x1 - 8 * x2 * x3 - IF(job = 'a', 2, 0))"

# Ten uniform columns, a category, and an outcome that depends on four of them.
create_loans <- function(con, rows) {
  columns <- toString(sprintf("random() AS x%d", 1:10))
  DBI::dbExecute(con, sprintf(
    "CREATE TABLE loans AS
     SELECT *, IF(1 / random() > 1 + %s, 'bad', 'good') AS y
     FROM (
       SELECT range AS id, %s, ['a', 'b', 'c'][1 + range %% 3] AS job
       FROM range(%.0f)
     )",
    loan_odds, columns, rows
  ))
}

# Gives `work` a connection to a file that holds the loans.
with_loans <- function(rows, work) {
  path <- tempfile(fileext = ".duckdb")
  con <- DBI::dbConnect(duckdb::duckdb(path, config = list(threads = "2")))
  on.exit({
    DBI::dbDisconnect(con)
    unlink(path)
  })
  create_loans(con, rows)
  set.seed(1)
  work(con)
}

# Memory is the peak of R's heap, which leaves out what DuckDB itself holds.
heap_result <- function(work, rows, memory) {
  data.frame(
    work = sprintf(work, rows / 1e6), measure = "R's peak memory (MB)",
    value = sum(memory[, ncol(memory)])
  )
}

bench_database <- function(data_dir, rows = 2e7) {
  with_loans(rows, function(con) {
    loans <- partialrules::database_table(con, "loans")
    gc(reset = TRUE)
    fit <- partialrules::partial_rules(y ~ . - id, loans)
    scored <- stats::predict(fit, loans, keep = c("id", "y"), into = "scored")
    # The warning is that the fit's own sample is among these rows.
    venn <- suppressWarnings(partialrules::venn_calibrate(fit, loans, "y"))
    memory <- gc()
    decided <- DBI::dbGetQuery(
      con, paste("SELECT COUNT(\".pred_class\") FROM (", scored$query, ")")
    )
    stopifnot(decided == rows, sum(venn$counts) == rows)
    heap_result("Score and calibrate %g million DuckDB rows", rows, memory)
  })
}

# The true chance of a bad loan stands in for another system's score. The fit,
# which holds its sample in R, comes before the measurement.
bench_database_scores <- function(data_dir, rows = 2e7) {
  with_loans(rows, function(con) {
    DBI::dbExecute(con, paste(
      "CREATE VIEW scored AS SELECT *, CAST(1 + id % 24 AS INTEGER) AS month,",
      "1 / (1 +", loan_odds, ") AS pd FROM loans"
    ))
    loans <- partialrules::database_table(con, "scored")
    fit <- partialrules::partial_rules(
      y ~ . - id - month, loans,
      black_box = partialrules::score_column("pd", "bad", 0.3)
    )
    gc(reset = TRUE)
    decided <- generics::augment(fit, loans, keep = "id", into = "decided")
    watch <- partialrules::monitor_rules(fit, loans, "month")
    memory <- gc()
    classes <- DBI::dbGetQuery(
      con, paste("SELECT COUNT(\".pred_class\") FROM (", decided$query, ")")
    )
    stopifnot(classes == rows, sum(generics::tidy(watch)$rows) == rows)
    heap_result(
      "Decide and monitor %g million DuckDB rows by a score column", rows,
      memory
    )
  })
}
