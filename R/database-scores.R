# A black box that is a column of scores, which the engine applies by itself.

# The number of the class that the scores give, as a key for `tally_rows()`,
# with an expression for each class's `prob`. NULL for any other black box.
# `needed` is a test for the rows that must have a score.
engine_scores <- function(table, fit, needed, arg) {
  rules <- score_column_rules(fit)
  if (is.null(rules)) {
    return(NULL)
  }
  dialect <- table$dialect
  rules <- bind_to_table(rules, table, arg)
  check_table_scores(table, fit$black_box, rules$columns, needed)
  score <- sql_reads(dialect, rules$columns)
  list(
    sql = sql_case(dialect, rules, as.integer(rules$class)),
    decode = as.integer,
    prob = ifelse(
      fit$classes == fit$black_box$model$class, score, paste("1 -", score)
    )
  )
}

check_table_scores <- function(table, bb, columns, needed) {
  dialect <- table$dialect
  test <- function(op) {
    sql_condition(dialect, new_condition(names(columns), op), columns[[1L]])
  }
  score <- sql_reads(dialect, columns)
  found <- count_groups(table, "0", c("MIN(s)", "MAX(s)", "COUNT(gap)"), c(
    s = sprintf("CASE WHEN %s THEN %s END", test("present"), score),
    gap = sprintf("CASE WHEN %s AND %s THEN 1 END", test("missing"), needed)
  ))$sums
  limits <- stats::setNames(list(unlist(found[1:2])), names(columns))
  check_score_range(limits, bb)
  check_no_missing_scores(sum(found[[3L]]), bb)
}

# As `score_key()`, from the expressions for each class's `prob`, if there are
# any. Beyond these bounds, all scores fall in the first or the last step.
ranking_key <- function(prob) {
  if (is.null(prob)) {
    return(NULL)
  }
  bounded <- sprintf(
    "CASE WHEN %1$s < 1e-9 THEN 1e-9 WHEN %1$s > 1 - 1e-9 THEN 1 - 1e-9
     ELSE %1$s END", prob[[2L]]
  )
  sql <- sprintf(
    "ROUND(LN(%1$s / (1 - %1$s)) / %2$s)", bounded, format_number(score_step)
  )
  list(sql = sql, decode = function(steps) {
    score_key(list(prob = binary_prob(stats::plogis(steps * score_step))))
  })
}
