# A fit from a sample of a database table. Beside the sample's own counts it
# has `evidence$table`, of all but the training and validation rows. The black
# box is unknown there.

#' @export
fit_formula.database_table <- function(data, formula, draws, origin, ...,
                                       sample_rows = 1e5) {
  sample_rows <- check_count(sample_rows)
  outcome <- outcome_column(formula)
  spec <- new_spec(...)
  if (!is.null(spec$given$roles)) {
    stop_input("For a database table, {.arg split} must be shares of rows.")
  }
  if (!is.null(spec$veto)) {
    check_veto_column(score_column_name(spec$given$black_box))
  }
  truth <- if (!is.null(outcome) && !decides_by_number(spec)) {
    class_column(data, outcome, outcome, "data")
  }
  rows <- truth$rows %||% count_table_rows(data)
  if (rows == 0) {
    stop_input("{.arg data} has no rows.")
  }
  # Called for its errors, which a sample may not show.
  sql_draws(data, draws, "data")
  predictors <- formula_predictors(formula, data$prototype, draws, spec)
  columns <- table_columns(
    data, unique(c(outcome, draw_columns(draws), predictors)), "data"
  )
  check_table_columns(data, columns, "data")
  sample <- fetch_sample(data, columns, sample_rows, rows)
  # Decoding gives the sample every class of the table as a level.
  y <- if (!is.null(outcome)) (truth$decode %||% identity)(sample[[outcome]])
  source <- new_source(
    sample, y, draws, spec, predictors,
    outcome = if (!is.null(outcome)) as.name(outcome),
    sketch = list(table_sketch(data, rows)),
    count_others = if (rows > sample_rows) {
      \(rules, evidence) count_other_rows(data, rules, evidence, truth, draws)
    }
  )
  fit_rules(c(source, origin), spec)
}

# NULL for a formula without one.
outcome_column <- function(formula) {
  if (length(formula) != 3L) {
    return(NULL)
  }
  if (!is.symbol(formula[[2L]])) {
    stop_input(
      "For a database table, the formula's outcome must be a column, as in
       {.code y ~ .}."
    )
  }
  as.character(formula[[2L]])
}

# Rules give a row the same number in R and in the engine, so taking away the
# counts of some rows is the same as leaving those rows out.
count_other_rows <- function(table, rules, evidence, truth, draws) {
  rules <- bind_to_table(rules, table, "data", warn = FALSE)
  keys <- list(truth = truth, black_box = NULL)
  chose <- rbind(evidence$train, evidence$validation)
  chose$black_box <- NA_integer_
  counts <- add_tallies(tally_rows(table, rules, keys, draws), chose, -1)
  if (any(counts$rows < 0)) {
    stop_input(c(
      "The rows of {.arg data} changed while the rules were fitted.",
      i = "Store the rows in a table of their own first."
    ))
  }
  take_rows(counts, which(!is.na(counts$truth)))
}

# A simple random sample of `size` of the table's `rows`.
fetch_sample <- function(table, columns, size, rows) {
  dialect <- table$dialect
  reads <- sql_reads(dialect, columns)
  if (size >= rows) {
    return(restore_columns(select_from(table, reads), columns))
  }
  if (!is.null(dialect$shuffle)) {
    shuffle <- sprintf(dialect$shuffle, sample.int(.Machine$integer.max, 1L))
    found <- select_from(table, reads, shuffle, sprintf("LIMIT %d", size))
    return(restore_columns(found, columns))
  }
  drawn <- temporary_name()
  on.exit(drop_temporary(dialect, drawn))
  places <- new_table(list(place = sample.int(rows, size)))
  dialect$append_temporary(dialect$con, drawn, places, first = TRUE)
  numbered <- select_query(table$from, c(dialect$row_id, reads))
  found <- run_query(
    dialect, "SELECT * FROM (", numbered, ") AS numbered_rows",
    "WHERE v1 IN (SELECT place FROM", drawn, ") ORDER BY v1"
  )
  restore_columns(found[-1L], columns)
}

# A table's rows are not at hand, so it is known by its query and size.
table_sketch <- function(table, rows) {
  list(table = rlang::hash(list(table$query, rows)))
}
