# A black box that is a column of scores, which the engine applies by itself.

# The number of the class that the scores give, as a key for `tally_rows()`,
# with an expression for each outcome's `prob`, unless bands stand for those.
# NULL for any other black box. `needed` is a test for the rows that must have a
# score.
engine_scores <- function(table, fit, needed, arg) {
  rules <- score_column_rules(fit)
  if (is.null(rules)) {
    return(NULL)
  }
  dialect <- table$dialect
  rules <- bind_to_table(rules, table, arg)
  score <- sql_reads(dialect, rules$columns)
  check_table_scores(table, fit$black_box, rules$columns, score, needed)
  list(
    sql = sql_case(dialect, rules, as.integer(rules$class)),
    decode = as.integer,
    prob = if (!bands_are_outcomes(fit$task)) {
      own <- fit$task$outcomes == fit$black_box$model$class
      ifelse(own, score, paste("1 -", score))
    }
  )
}

check_table_scores <- function(table, bb, columns, score, needed) {
  test <- function(op) {
    condition <- new_condition(names(columns), op)
    sql_condition(table$dialect, condition, columns[[1L]])
  }
  found <- count_groups(table, "0", c("MIN(s)", "MAX(s)", "COUNT(gap)"), c(
    s = sprintf("CASE WHEN %s THEN %s END", test("present"), score),
    gap = sprintf("CASE WHEN %s AND %s THEN 1 END", test("missing"), needed)
  ))$sums
  limits <- stats::setNames(list(unlist(found[1:2])), names(columns))
  check_score_range(limits, bb)
  check_no_missing_scores(sum(found[[3L]]), bb)
}

# As `score_key()`, from the expressions for each class's `prob`, if there are
# any.
ranking_key <- function(dialect, prob) {
  if (is.null(prob)) {
    return(NULL)
  }
  last <- score_steps / 2
  score <- sprintf("(%s)", prob[[2L]])
  steps <- if (dialect$has_logarithm) {
    ends <- sql_numbers(dialect, stats::plogis(c(-last, last) * score_step))
    paste(
      "CASE WHEN", score, "<", ends[[1L]], "THEN", sprintf("%d", -last),
      "WHEN", score, ">", ends[[2L]], "THEN", sprintf("%d", last),
      "ELSE ROUND(LN(", score, "/ (1 -", score, ")) /",
      sql_numbers(dialect, score_step), ") END"
    )
  } else {
    sql_nearest_step(dialect, score, -last, last)
  }
  list(sql = steps, decode = function(found) as.double(found) + last + 1)
}

# The step of log odds from `low` to `high`, by binary search.
sql_nearest_step <- function(dialect, score, low, high) {
  if (low == high) {
    return(sprintf("%d", low))
  }
  middle <- (low + high) %/% 2
  edge <- sql_numbers(dialect, stats::plogis((middle + 0.5) * score_step))
  paste(
    "CASE WHEN", score, "<", edge,
    "THEN", sql_nearest_step(dialect, score, low, middle),
    "ELSE", sql_nearest_step(dialect, score, middle + 1, high), "END"
  )
}
