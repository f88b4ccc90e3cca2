# A fit from a sample of a database table. Beside the sample's own counts it
# has `counts$table`, of all but the training and validation rows. The black
# box is unknown there.

fit_in_database <- function(formula, data, weights, ..., split = NULL,
                            sample_rows = 1e5) {
  table <- as_database_table(data)
  sample_rows <- check_count(sample_rows)
  outcome <- outcome_column(formula)
  if (is.character(split) || is.factor(split)) {
    stop_input("For a database table, {.arg split} must be shares of rows.")
  }
  truth <- class_column(table, outcome, outcome, "data")
  if (truth$rows == 0) {
    stop_input("{.arg data} has no rows.")
  }
  weight <- if (!is.null(weights)) weight_column(table, weights)
  others <- setdiff(names(table$prototype), c(outcome, weights))
  predictors <- formula_columns(formula[[3L]], others, table$prototype)
  columns <- table_columns(
    table, unique(c(outcome, weights, predictors)), "data"
  )
  check_table_columns(table, columns, "data")
  sample <- fetch_sample(table, columns, sample_rows, truth$rows)
  # Decoding gives the sample every class of the table as a level.
  sample[[outcome]] <- truth$decode(sample[[outcome]])
  # The formula may remove columns that were never fetched.
  add <- function(terms, name) call("+", terms, as.name(name))
  formula[[3L]] <- Reduce(add, predictors, 1)
  fit <- partial_rules.formula(
    formula, sample, ..., split = split, weights = weights
  )
  if (truth$rows > sample_rows) {
    rules <- bind_to_table(fit$rules, table, "data", warn = FALSE)
    whole <- count_table_outcomes(table, rules, truth, weight = weight)
    chose <- rbind(fit$counts$train, fit$counts$validation)
    fit$counts$table <- subtract_counts(whole, chose, length(fit$classes))
  }
  if (fit$settings$method != "given") {
    fit$rules$info$seen$table <- table_signature(table, truth$rows)
  }
  fit
}

outcome_column <- function(formula) {
  if (length(formula) != 3L || !is.symbol(formula[[2L]])) {
    stop_input(
      "For a database table, the formula's outcome must be a column, as in
       {.code y ~ .}."
    )
  }
  as.character(formula[[2L]])
}

weight_column <- function(table, name) {
  columns <- list(list(type = "number"))
  names(columns) <- check_column_name(name, "weights")
  weight <- sql_reads(
    table$dialect, check_table_columns(table, columns, "data")
  )
  # A missing weight counts as a negative one, which is refused too.
  found <- select_from(
    table, sprintf("%s(COALESCE(%s, -1))", c("MIN", "MAX"), weight)
  )
  as_weights(as.double(unlist(found)), 2L)
  weight
}

# A simple random sample of `size` of the table's `rows`.
fetch_sample <- function(table, columns, size, rows) {
  dialect <- table$dialect
  reads <- sql_reads(dialect, columns)
  if (size >= rows) {
    return(restore_columns(select_from(table, reads), columns))
  }
  if (dialect$name == "spark") {
    # Numbering Spark's rows would gather them all on one machine.
    seed <- sample.int(.Machine$integer.max, 1L)
    shuffle <- sprintf("ORDER BY rand(%d)", seed)
    found <- select_from(table, reads, shuffle, "LIMIT", size)
    return(restore_columns(found, columns))
  }
  drawn <- temporary_name()
  on.exit(drop_temporary(dialect, drawn))
  places <- sample.int(rows, size)
  append_temporary(dialect, drawn, new_table(list(place = places)))
  numbered <- select_query(table$from, c(dialect$row_id, reads))
  found <- run_query(
    dialect, "SELECT * FROM (", numbered, ") AS numbered_rows",
    "WHERE v1 IN (SELECT place FROM", drawn, ") ORDER BY v1"
  )
  restore_columns(found[-1L], columns)
}

# Rules give a row the same number in R and in the engine, so taking away the
# counts of some rows is the same as leaving those rows out.
subtract_counts <- function(whole, part, classes) {
  cell <- function(counts) (counts$rule - 1) * classes + counts$truth
  slots <- match(cell(part), cell(whole))
  if (!anyNA(slots)) {
    for (measure in c("rows", "weight", "squares")) {
      taken <- sum_by(part[[measure]], slots, nrow(whole))
      whole[[measure]] <- whole[[measure]] - taken
    }
  }
  if (anyNA(slots) || any(whole$rows < 0)) {
    stop_input(c(
      "The rows of {.arg data} changed while the rules were fitted.",
      i = "Store the rows in a table of their own first."
    ))
  }
  take_rows(whole, which(whole$rows > 0))
}

table_signature <- function(table, rows) {
  rlang::hash(list(table$query, rows))
}

warn_if_fitted_here <- function(rules, table, rows) {
  if (identical(rules$info$seen[["table"]], table_signature(table, rows))) {
    warn_user(c(
      "The rules were chosen on a sample of {.arg x}, so the figures will look
       better than they are.",
      i = "The fit has already counted the other rows of this table."
    ))
  }
}
