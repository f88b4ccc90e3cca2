# Predictions as a new table in the engine. Covered rows never leave it. The
# others are numbered in a temporary table, scored in R chunk by chunk, and
# joined to their scores, so the user's table needs no key. With a score column
# no row leaves it.

#' @export
predict_rows.database_table <- function(x, fit, type, ...) {
  results <- switch(type,
    class = list(.pred_class = class_result(fit, x$dialect)),
    rule = list(.rule = list(by_rule = c(seq_len(fit$cut), NA))),
    prob = probability_results(fit)
  )
  write_predictions(fit, x, "newdata", results, type == "prob", ...)
}

#' @export
augment_rows.database_table <- function(x, fit, black_box, ...) {
  class <- class_result(fit, x$dialect)
  results <- c(
    list(.pred_class = class),
    if (black_box) list(.black_box_class = class["score"]),
    lapply(rule_results(fit), function(values) list(by_rule = values))
  )
  write_predictions(fit, x, "new_data", results, FALSE, ...)
}

# A result is one new column. `by_rule` has its value for each rule and then for
# deferred rows. Where that is missing or absent, the expression `score` gives
# the value from the black box's scores.
class_result <- function(fit, dialect) {
  list(
    by_rule = c(as.character(fit$rules$class[seq_len(fit$cut)]), NA),
    score = sql_lookup(dialect, "s1", fit$classes, "NULL")
  )
}

probability_results <- function(fit) {
  frequencies <- rule_frequencies(fit)[seq_len(fit$cut), , drop = FALSE]
  results <- lapply(seq_along(fit$task$outcomes), function(j) {
    list(by_rule = c(frequencies[, j], NA), score = paste0("s", j))
  })
  stats::setNames(results, paste0(".pred_", fit$task$outcomes))
}

write_predictions <- function(fit, table, arg, results, prob, ...,
                              keep = NULL, into = NULL, chunk_rows = 1e5) {
  check_dots_empty()
  chunk_rows <- check_count(chunk_rows)
  check_raw_columns(fit)
  dialect <- table$dialect
  target <- if (!is.null(into)) unused_table_name(dialect, into)
  keep <- kept_columns(table, keep, names(results), arg)
  columns <- predictor_columns(table, fit$layout, arg)
  rules <- bind_to_table(as_rule_set(fit), table, arg, warn = FALSE)
  rule <- sql_case(dialect, rules)
  carried <- union(keep, names(columns))
  select <- function(from, has_scores) {
    added <- vapply(results, sql_result, "", dialect, has_scores)
    names <- sql_names(dialect, c(keep, names(results)))
    select_query(from, c(carried_names(keep, carried), added), names)
  }
  needed <- if (obeys_veto(rules)) "1 = 1" else rows_to_score(results, rule)
  own <- engine_scores(table, fit, needed, arg)
  if (!is.null(own)) {
    chances <- own[["prob"]] %||% sprintf(
      "CASE %s WHEN %d THEN 1 ELSE 0 END", own$sql, seq_along(fit$classes)
    )
    routed <- routed_rows(table, rule, keep, if (prob) chances else own$sql)
    return(store_result(table, select(routed, TRUE), target))
  }
  routed <- routed_rows(table, rule, carried)
  staged <- temporary_name()
  scores <- temporary_name()
  on.exit(drop_temporary(dialect, c(staged, scores)))
  scored <- rows_to_score(results, "rule_number")
  queries <- select(paste(routed, "WHERE NOT (", scored, ")"), FALSE)
  if (stage_rows(dialect, staged, routed, scored)) {
    score <- \(values) score_chunk(fit, restore_columns(values, columns), prob)
    reads <- sql_reads(dialect, columns, carried_names(names(columns), carried))
    score_staged(dialect, staged, scores, reads, score, chunk_rows)
    joined <- paste(staged, "JOIN", scores, "USING (row_id)")
    queries <- c(queries, select(joined, TRUE))
  }
  store_result(table, paste(queries, collapse = "\nUNION ALL\n"), target)
}

# The table's columns that the black box gets. A user's own model also gets the
# predictors that the layout left out.
predictor_columns <- function(table, layout, arg) {
  check_has_columns(table$prototype, layout$predictors, arg)
  others <- setdiff(layout$predictors, names(layout$columns))
  columns <- c(layout$columns, table_columns(table, others, arg))
  check_table_columns(table, columns, arg)
}

# A subquery of each row's `rule_number`, its `scores` (s1, s2 ...) and its
# `carried` columns, each just once, as engines limit their number.
routed_rows <- function(table, rule, carried, scores = NULL) {
  values <- c(rule, scores, sql_names(table$dialect, carried))
  names <- c(
    "rule_number", sprintf("s%d", seq_along(scores)),
    carried_names(carried, carried)
  )
  paste0("(", select_query(table$from, values, names), ") AS routed_rows")
}

# Plain names, which cannot clash with those of the package's own columns.
carried_names <- function(names, carried) {
  sprintf("c%d", match(names, carried))
}

# As for a data frame, a result replaces a column of the same name.
kept_columns <- function(table, keep, added, arg) {
  if (!is.null(keep) && (!is.character(keep) || anyNA(keep))) {
    stop_input(
      "{.arg keep} must be names of columns, not {describe_value(keep)}."
    )
  }
  check_has_columns(table$prototype, keep, arg)
  keep <- setdiff(keep %||% names(table$prototype), added)
  names <- c(keep, added)
  dialect <- table$dialect
  if (length(names) > dialect$most_columns) {
    stop_input(c(
      "The result would have {length(names)} columns, and the engine allows
       {dialect$most_columns}.",
      i = "Name fewer in {.arg keep}."
    ))
  }
  # An engine that ignores case would silently rename one of a pair.
  folded <- if (dialect$ignores_case) chartr("A-Z", "a-z", names) else names
  alike <- names[folded %in% folded[duplicated(folded)]]
  if (length(alike) > 0L) {
    stop_input(c(
      "A table cannot have the columns {.val {alike}}, whose names differ only
       in case.",
      i = "Leave a column out with {.arg keep}, or rename a class."
    ))
  }
  keep
}

# A test for the rows that the black box must see, given their `rule`.
rows_to_score <- function(results, rule) {
  has <- function(part) !vapply(lapply(results, `[[`, part), is.null, NA)
  if (!all(has("by_rule"))) {
    "1 = 1"
  } else if (any(has("score"))) {
    paste(rule, "IS NULL")
  } else {
    "1 = 0"
  }
}

# Copies and numbers those rows, and says whether there are any.
stage_rows <- function(dialect, name, routed, test) {
  dialect$create_temporary(dialect$con, name, paste(
    "SELECT", dialect$row_id, "AS row_id, routed_rows.* FROM", routed, "WHERE",
    test
  ))
  if (dialect$needs_index) {
    run_statement(
      dialect, "CREATE INDEX", paste0(name, "_id"), "ON", name, "(row_id)"
    )
  }
  nrow(run_query(dialect, "SELECT row_id FROM", name, "LIMIT 1")) > 0L
}

# A matrix of class codes or probabilities.
score_chunk <- function(fit, x, prob) {
  # Unseen categories were reported once, for the whole table.
  x <- suppressWarnings(
    model_table(read_table(fit$layout, x)), classes = "partialrules_unseen"
  )
  scores <- task_scores(fit$task, fit$black_box, x, prob)
  if (!prob) {
    return(cbind(as.integer(scores$class)))
  }
  outcome_chances(scores)
}

# Each chunk is a query of its own, as DuckDB and Spark hand over whole results.
# Spark's ids have gaps, so the engine says which ranges hold rows.
score_staged <- function(dialect, staged, scores, reads, score, chunk_rows) {
  as_double <- function(sql) sprintf("CAST(%s AS %s)", sql, dialect$double)
  start <- as_double(sprintf("row_id - row_id %% %d", chunk_rows))
  starts <- run_query(dialect, "SELECT DISTINCT", start, "FROM", staged)[[1L]]
  wanted <- select_query(staged, c(as_double("row_id"), reads))
  for (start in starts) {
    range <- sprintf("BETWEEN %.0f AND %.0f", start, start + chunk_rows - 1)
    chunk <- run_query(dialect, wanted, "WHERE row_id", range)
    values <- score(chunk[-1L])
    colnames(values) <- paste0("s", seq_len(ncol(values)))
    rows <- new_table(c(list(row_id = chunk[[1L]]), matrix_as_table(values)))
    dialect$append_temporary(dialect$con, scores, rows, start == starts[[1L]])
  }
}

sql_result <- function(result, dialect, has_scores) {
  values <- result$by_rule %||% NA_character_
  last <- length(values)
  score <- if (has_scores) result$score
  otherwise <- score %||% sql_values(dialect, values[[last]])
  lookup <- sql_lookup(dialect, "rule_number", values[-last], otherwise)
  sprintf("CAST(%s AS %s)", lookup, sql_value_type(dialect, values))
}

# `values[index]`, or `otherwise` where there is none.
sql_lookup <- function(dialect, index, values, otherwise) {
  if (length(values) == 0L) {
    return(otherwise)
  }
  branches <- paste(
    "WHEN", seq_along(values), "THEN", sql_values(dialect, values)
  )
  paste(c("CASE", index, branches, "ELSE", otherwise, "END"), collapse = " ")
}

store_result <- function(table, query, name) {
  dialect <- table$dialect
  if (is.null(name)) {
    name <- temporary_name()
    dialect$create_temporary(dialect$con, name, query)
  } else {
    run_statement(
      dialect, "CREATE TABLE", name, dialect$table_format, "AS", query
    )
  }
  query <- paste("SELECT * FROM", name)
  if (is.null(table$lazy)) {
    return(new_database_table(dialect, query))
  }
  dplyr::tbl(dialect$con, dbplyr::sql(query))
}
