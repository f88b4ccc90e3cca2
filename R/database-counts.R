# Counts that the engine makes, in the shapes that data frames give.

# Rules counted in one query. SQLite allows 2,000 columns.
rules_per_query <- 250L

# The groups of rows that share the values of `keys`, with their `sums`. Both
# are lists of columns. `values` are further named expressions for `sums`.
count_groups <- function(table, keys, sums = "COUNT(*)", values = NULL, ...) {
  groups <- paste0("k", seq_along(keys))
  rows <- select_query(table$from, c(keys, values), c(groups, names(values)))
  table$from <- paste0("(", rows, ") AS keyed_rows")
  totals <- sprintf("CAST(%s AS DOUBLE)", sums)
  found <- select_from(
    table, c(groups, totals), "GROUP BY", sql_list(groups), ...
  )
  list(
    keys = found[seq_along(keys)],
    sums = lapply(found[-seq_along(keys)], as.double)
  )
}

# A column of classes: its `sql`, its number of `rows` and of `missing` ones,
# and `decode()`, which makes a factor of values that the engine gave. Where
# rules give `classes` that are TRUE and FALSE, SQLite's 1 and 0 stand for them.
class_column <- function(table, name, arg, table_arg, classes = NULL) {
  columns <- table_columns(table, check_column_name(name, arg), table_arg)
  logical <- length(classes) > 0L && all(classes %in% c("FALSE", "TRUE"))
  coded <- table$dialect$name == "sqlite" && columns[[1L]]$type == "number"
  if (logical && coded) {
    columns[[1L]]$type <- "logical"
  }
  sql <- sql_reads(
    table$dialect, check_table_columns(table, columns, table_arg)
  )
  restore <- function(values) restore_columns(list(values), columns)[[1L]]
  groups <- count_groups(
    table, sql, "COUNT(*)", NULL, "LIMIT", most_classes + 1L
  )
  values <- restore(groups$keys[[1L]])
  rows <- groups$sums[[1L]]
  if (length(values) > most_classes) {
    stop_input(
      "Column {.val {name}} has over {most_classes} different values. Classes
       were expected."
    )
  }
  # How many numbers can be classes depends on the rows, up to 400 of them.
  labels <- as_classes(rep(values, pmin(rows, 400)), arg = arg)
  labels <- labels[cumsum(pmin(rows, 400))]
  list(
    sql = sql, labels = labels, rows = sum(rows),
    missing = sum(rows[is.na(labels)]),
    decode = function(found) labels[match(restore(found), values)]
  )
}

# Rule numbers from the engine, with one past the last for no rule.
rule_slots <- function(found, rules) {
  replace(as.integer(found), is.na(found), length(rules) + 1L)
}

# A matrix of rules by groups, as `tally_labels()` gives. `group` is an
# expression, whose values `decode()` turns into a factor.
tally_in_database <- function(rules, table, group, decode) {
  if (rules$ordered) {
    found <- count_groups(table, c(sql_case(table$dialect, rules), group))
    slots <- rule_slots(found$keys[[1L]], rules)
    by_group <- function(rows) sum_by(rows, slots, length(rules) + 1L)
    groups <- decode(found$keys[[2L]])
    counts <- lapply(levels(groups), function(level) {
      by_group(found$sums[[1L]] * (groups %in% level))
    })
    return(do.call(cbind, stats::setNames(counts, levels(groups))))
  }
  tests <- sprintf(
    "CASE WHEN %s THEN 1 END", sql_rule_tests(table$dialect, rules)
  )
  batches <- split(tests, (seq_along(tests) - 1L) %/% rules_per_query)
  tallies <- lapply(batches, function(batch) {
    names(batch) <- paste0("r", seq_along(batch))
    found <- count_groups(
      table, group, sprintf("COUNT(%s)", names(batch)), batch
    )
    sum_by_group(do.call(cbind, found$sums), decode(found$keys[[1L]]))
  })
  none <- sum_by_group(matrix(0, 0L, 0L), decode(logical()))
  do.call(rbind, c(list(none), unname(tallies)))
}

# `counts` has a row for each value of the factor `group`.
sum_by_group <- function(counts, group) {
  known <- !is.na(group)
  sums <- crossprod(counts[known, , drop = FALSE], one_hot(group[known]))
  colnames(sums) <- levels(group)
  sums
}

match_in_database <- function(rules, new_data, which) {
  table <- as_database_table(new_data)
  rules <- with_order(bind_to_table(rules, table, "new_data"), which == "first")
  one_group <- function(found) new_classes(rep(1L, length(found)), "all")
  rows <- as.vector(tally_in_database(rules, table, "0", one_group))
  new_table(list(rule = seq_along(rules$sizes)[seq_along(rows)], rows = rows))
}

count_labels_in_database <- function(rules, x, labels) {
  table <- as_database_table(x)
  rules <- bind_to_table(rules, table, "x")
  labels <- class_column(table, labels, "labels", "x", levels(rules$class))
  if (labels$rows == 0) {
    stop_input("{.arg x} has no rows.")
  }
  report_unlabelled(labels$missing, labels$rows)
  warn_if_fitted_here(rules, table, labels$rows)
  tally_in_database(rules, table, labels$sql, labels$decode)
}

count_new_rows_in_database <- function(fit, new_data, truth) {
  table <- as_database_table(new_data)
  rules <- bind_to_table(fit$rules, table, "new_data")
  names <- names(table$prototype)
  if (is.null(truth) && is.symbol(fit$outcome)) {
    truth <- Find(function(name) name == fit$outcome, names)
  }
  if (is.null(truth)) {
    tell_user(
      "Accuracy needs the true classes: name their column in {.arg truth}."
    )
    return(count_table_outcomes(table, rules))
  }
  read <- function(name, arg) {
    column <- class_column(table, name, arg, "new_data", fit$classes)
    conform_classes(column$labels, fit$classes, arg = arg)
    column
  }
  truth <- read(truth, "truth")
  report_dropped(truth$missing)
  if (!".black_box_class" %in% names) {
    tell_user(
      "The black box's figures need its predictions in a column
       {.val .black_box_class}."
    )
    return(count_table_outcomes(table, rules, truth))
  }
  black_box <- read(".black_box_class", ".black_box_class")
  count_table_outcomes(table, rules, truth, black_box)
}

# The table of `count_outcomes()`. `truth` and `black_box` come from
# `class_column()`, and `weight` is an expression. Any may be NULL.
count_table_outcomes <- function(table, rules, truth = NULL, black_box = NULL,
                                 weight = NULL) {
  keys <- c(
    sql_case(table$dialect, rules), truth$sql %||% "0", black_box$sql %||% "0"
  )
  sums <- c("COUNT(NULLIF(w, 0))", "SUM(w)", "SUM(w * w)")
  found <- count_groups(table, keys, sums, c(w = weight %||% "1"))
  codes <- function(column, values) {
    labels <- if (!is.null(column)) column$decode(values)
    match(labels %||% rep(NA, length(values)), levels(rules$class))
  }
  counts <- new_table(list(
    rule = rule_slots(found$keys[[1L]], rules),
    truth = codes(truth, found$keys[[2L]]),
    black_box = codes(black_box, found$keys[[3L]]), rows = found$sums[[1L]],
    weight = found$sums[[2L]], squares = found$sums[[3L]]
  ))
  kept <- counts$rows > 0 & (is.null(truth) | !is.na(counts$truth))
  ranks <- order(counts$rule, counts$truth, counts$black_box)
  take_rows(counts, ranks[kept[ranks]])
}
