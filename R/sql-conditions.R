# Conditions as SQL.

# For each rule, a test that is true of the rows that meet it. It is false or
# NULL for the others.
sql_rule_tests <- function(dialect, rules) {
  rules <- standalone_rules(rules)
  tests <- vapply(conditions_as_list(rules$conditions), function(condition) {
    sql_condition(dialect, condition, rules$columns[[condition$column]])
  }, "")
  by_rule <- split_by_rule(tests[rules$members], rules)
  joined <- vapply(by_rule, paste, "", collapse = " AND ")
  replace(joined, rules$sizes == 0L, "1 = 1")
}

sql_condition <- function(dialect, condition, spec) {
  if (isTRUE(spec$empty)) {
    return(if (condition$op == "missing") "1 = 1" else "1 = 0")
  }
  type <- stored_type(spec)
  stored <- stored_condition(condition, spec)
  if (dialect$loses_empty_text && "" %in% c(spec$levels, stored$value)) {
    stop_input(c(
      "Column {.val {stored$column}} has the category {.val {''}}, which
       {dialect$name} cannot tell from a missing value.",
      i = "Give it a name or make it {.code NA}, and make the rules again."
    ))
  }
  test <- sql_test(dialect, stored$column, stored$op, stored$value, type)
  codes <- if (type == "number") spec$missing_codes
  if (length(codes) == 0L) {
    return(test)
  }
  coded <- function(op) sql_test(dialect, stored$column, op, codes, type)
  if (condition$op == "missing") {
    sprintf("(%s OR %s)", test, coded("in"))
  } else {
    paste(test, "AND", coded("not in"))
  }
}

# A condition on stored values of this `type`.
sql_test <- function(dialect, name, op, value, type) {
  if (op %in% c("missing", "present")) {
    return(sql_presence(dialect, name, type, op))
  }
  if (is.null(dialect$infinity) && any(is.infinite(value))) {
    return(sql_finite_test(dialect, name, op, value, type))
  }
  if (length(value) == 0L) {
    return("1 = 0")
  }
  if (type == "date" && !is.null(dialect$date) && is_calendar_day(value)) {
    literals <- sprintf(dialect$date, format_date(value))
    return(sql_comparison(sql_column(dialect, name), op, literals))
  }
  if (type %in% c("date", "datetime") && is.null(dialect$read[[type]])) {
    stop_input(
      "Column {.val {name}} is compared with a time of day or a distant date,
       for which SQL can be written only in {names(dialects)}."
    )
  }
  column <- if (type == "number" && op %in% c(lower_ops, "not in")) {
    sql_column(dialect, name, dialect$not_nan %||% dialect$compare$number)
  } else {
    sql_compared(dialect, name, type)
  }
  literals <- sql_values(dialect, value)
  if (type == "category") {
    literals <- sprintf(dialect$label, literals)
  }
  sql_comparison(column, op, literals)
}

# A test against infinity, in an engine whose values are all finite.
sql_finite_test <- function(dialect, name, op, value, type) {
  finite <- value[is.finite(value)]
  always <- if (op %in% bound_ops) {
    (op %in% lower_ops) == (value < 0)
  } else {
    op == "not in" && length(finite) == 0L
  }
  sql_test(dialect, name, if (always) "present" else op, finite, type)
}

sql_presence <- function(dialect, name, type, op) {
  if (type == "any" && !is.null(dialect$is_nan)) {
    template <- paste0("({} IS NULL OR ", dialect$is_nan, ")")
    negation <- if (op == "present") "NOT "
    return(paste0(negation, sql_column(dialect, name, template)))
  }
  column <- sql_column(dialect, name, if (type == "number") dialect$not_nan)
  paste(column, if (op == "missing") "IS NULL" else "IS NOT NULL")
}

# Whole days from 1600 to 9999, which every engine counts alike.
is_calendar_day <- function(days) {
  all(days == round(days) & days >= -135140 & days <= 2932896)
}

# Oracle allows no more values after `IN`.
longest_list <- 1000L

sql_comparison <- function(column, op, values) {
  if (op %in% bound_ops) {
    paste(column, op, values)
  } else if (length(values) == 1L) {
    paste(column, if (op == "in") "=" else "<>", values)
  } else if (length(values) > longest_list) {
    lists <- split(values, (seq_along(values) - 1L) %/% longest_list)
    tests <- vapply(lists, \(some) sql_comparison(column, op, some), "")
    joint <- if (op == "in") " OR " else " AND "
    sprintf("(%s)", paste(tests, collapse = joint))
  } else {
    set <- if (op == "in") "IN" else "NOT IN"
    sprintf("%s %s (%s)", column, set, sql_list(values))
  }
}
