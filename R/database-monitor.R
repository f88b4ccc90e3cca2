# A monitor's counts, made in the engine.

#' @export
monitored_rows.database_table <- function(x, arg) {
  list(x = x, names = names(x$prototype))
}

#' @export
period_column.database_table <- function(x, period) {
  if (length(period) == 1L && !is.character(period)) {
    column <- period_column(new_table(list(), 1L), period)
    return(list(values = column$values, key = function(periods) {
      list(decode = function(found) rep(column$key(periods), length(found)))
    }))
  }
  columns <- table_columns(x, check_column_name(period, "period"), "new_data")
  column <- count_values(x, columns, "new_data", most_periods)
  list(
    values = column$values[order(column$values, method = "radix")],
    key = function(periods) {
      decode <- function(found) match_periods(column$restore(found), periods)
      list(sql = column$sql, decode = decode)
    }
  )
}

#' @export
count_watched.database_table <- function(x, fit, truth, asked, keys = list(),
                                         draws = NULL) {
  rules <- bind_to_table(as_rule_set(check_raw_columns(fit)), x, "new_data")
  truth <- unflattered_truth(truth_key(x, fit, truth), x, list(fit))
  black_box <- if (asked != "none") black_box_key(x, fit, "1 = 0")
  decided <- list(truth = truth, black_box = black_box)
  tally <- tally_rows(x, rules, c(decided, keys), draws)
  if (asked == "deferred") {
    tally$black_box[tally$rule <= fit$cut] <- NA
  }
  count <- function(keys, draws) {
    merge_entries(tally_rows(x, rule_set(), keys, draws), names(keys))
  }
  columns <- watched_columns(fit)
  present <- which(names(columns) %in% names(x$prototype))
  columns <- check_table_columns(x, columns[present], "new_data", warn = FALSE)
  states <- Map(state_key, names(columns), columns, list(x$dialect))
  prob <- if (asked == "all") black_box[["prob"]][event_number(fit$task)]
  list(
    decisions = merge_entries(tally, setdiff(names(tally), tally_measures)),
    values = count_states(states, present, keys, draws, count),
    scores = count(c(list(range = range_key(prob, x$dialect)), keys), draws)
  )
}

# As `column_state()`.
state_key <- function(name, spec, dialect) {
  test <- function(...) sql_condition(dialect, new_condition(name, ...), spec)
  known <- if (length(spec$levels) > 0L) {
    sprintf("WHEN %s THEN 1", test("in", spec$levels))
  }
  list(decode = as.integer, sql = paste(
    "CASE WHEN", test("missing"), "THEN 2", known,
    if (has_levels(spec)) "ELSE 3 END" else "ELSE 1 END"
  ))
}

# As `score_ranges()`, from an expression for the probability, if there is one.
range_key <- function(prob, dialect) {
  if (length(prob) > 0L) {
    ends <- sql_numbers(dialect, c(score_cuts, 1))
    cases <- sprintf("WHEN (%s) <= %s THEN %d", prob, ends, seq_along(ends))
    sql <- paste("CASE", paste(cases, collapse = " "), "END")
    list(sql = sql, decode = as.integer)
  }
}

#' @export
as_visits.database_table <- function(x, draws, period) {
  group <- group_column(x, draws$groups, "new_data")
  draws$groups <- "partialrules_visit"
  visit <- sql_names(x$dialect, draws$groups)
  x$prototype[[draws$groups]] <- double(nrow(x$prototype))
  x$from <- sprintf(
    paste(
      "(SELECT visits.*, DENSE_RANK() OVER (ORDER BY %s) AS %s",
      "FROM (SELECT * FROM %s) AS visits) AS numbered_visits"
    ),
    sql_list(c(group, period$sql)), visit, x$from
  )
  counts <- c("COUNT(DISTINCT g)", "MAX(v)")
  counts <- count_groups(x, "0", counts, c(g = group, v = visit))$sums
  list(x = x, draws = draws, returning = any(counts[[2L]] > counts[[1L]]))
}
