# Counts that the engine makes, in the shapes that data frames give.

# Rules counted in one query. SQLite allows 2,000 columns.
rules_per_query <- 250L

# The groups of rows that share the values of `keys`, with their `sums`. Both
# are lists of columns. `values` are further named expressions for `sums`.
count_groups <- function(table, keys, sums = "COUNT(*)", values = NULL, ...) {
  groups <- paste0("k", seq_along(keys))
  rows <- select_query(table$from, c(keys, values), c(groups, names(values)))
  table$from <- paste0("(", rows, ") AS keyed_rows")
  totals <- sprintf("CAST(%s AS %s)", sums, table$dialect$double)
  found <- select_from(
    table, c(groups, totals), "GROUP BY", sql_list(groups), ...
  )
  list(
    keys = found[seq_along(keys)],
    sums = lapply(found[-seq_along(keys)], as.double)
  )
}

count_table_rows <- function(table) {
  sum(count_groups(table, "0")$sums[[1L]])
}

# The distinct `values` of the one column in `columns`, up to one more than
# `most`, and their `rows`. `restore()` reads what the engine gives for `sql`.
count_values <- function(table, columns, arg, most) {
  sql <- sql_reads(table$dialect, check_table_columns(table, columns, arg))
  restore <- function(found) restore_column(found, columns[[1L]])
  groups <- count_groups(table, sql, "COUNT(*)", NULL, "LIMIT", most + 1L)
  list(
    sql = sql, restore = restore, values = restore(groups$keys[[1L]]),
    rows = groups$sums[[1L]]
  )
}

# A column of classes: its `sql`, its number of `rows` and of `missing` ones,
# and `decode()`, which makes a factor of values that the engine gave. Where
# rules give `classes` that are TRUE and FALSE, SQLite's 1 and 0 stand for them.
class_column <- function(table, name, arg, table_arg, classes = NULL) {
  columns <- table_columns(table, check_column_name(name, arg), table_arg)
  logical <- length(classes) > 0L && all(classes %in% c("FALSE", "TRUE"))
  coded <- !table$dialect$is_typed && columns[[1L]]$type == "number"
  if (logical && coded) {
    columns[[1L]]$type <- "logical"
  }
  column <- count_values(table, columns, table_arg, most_classes)
  values <- column$values
  rows <- column$rows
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
    sql = column$sql, labels = labels, rows = sum(rows),
    missing = sum(rows[is.na(labels)]),
    decode = function(found) labels[match(column$restore(found), values)]
  )
}

# `keys` come from `class_column()`, and `draws` from `draw_arguments()`.
#' @export
tally_rows.database_table <- function(x, rules, keys = list(), draws = NULL) {
  sql <- vapply(keys, function(key) key$sql %||% "0", "")
  decode <- function(found) {
    Map(function(key, value) if (!is.null(key)) key$decode(value), keys, found)
  }
  draws <- sql_draws(x, draws)
  as_tally <- function(keys, sums) {
    sums <- split(sums, seq_along(sql_measures("1", draws)))
    do.call(new_tally, c(list(keys), unname(lapply(sums, unlist))))
  }
  if (rules$ordered) {
    first <- sql_case(x$dialect, rules)
    found <- count_groups(x, c(first, sql), sql_measures("1", draws), draws)
    first <- as.integer(found$keys[[1L]])
    first[is.na(first)] <- length(rules) + 1L
    return(as_tally(c(list(rule = first), decode(found$keys[-1L])), found$sums))
  }
  met <- sprintf("CASE WHEN %s THEN 1 END", sql_rule_tests(x$dialect, rules))
  names(met) <- sprintf("r%d", seq_along(met))
  batches <- split(seq_along(met), seq_along(met) %/% rules_per_query)
  tallies <- lapply(batches, function(batch) {
    sums <- unlist(lapply(names(met)[batch], sql_measures, draws))
    found <- count_groups(x, c("0", sql), sums, c(met[batch], draws))
    rule <- rep(batch, each = length(found$sums[[1L]]))
    keys <- lapply(decode(found$keys[-1L]), rep, length(batch))
    as_tally(c(list(rule = rule), keys), found$sums)
  })
  bind_tallies(keys, tallies)
}

#' @export
match_rows.database_table <- function(x, rules, which, options) {
  rules <- bind_to_table(rules, x, "new_data")
  rules <- with_order(rules, rules$ordered && which == "first")
  if (!rules$ordered) {
    # A row that is unfamiliar to one rule may still meet a later one.
    rules <- with_order(standalone_rules(rules), which == "first")
  }
  tally <- tally_rows(x, rules)
  rows <- sum_by(tally$rows, tally$rule, length(rules) + rules$ordered)
  new_table(list(rule = seq_along(rules$sizes)[seq_along(rows)], rows = rows))
}

#' @export
count_labels.database_table <- function(x, rules, labels, draws) {
  bound <- bind_to_table(rules, x, "x")
  key <- class_column(x, labels, "labels", "x", levels(rules$class))
  if (key$rows == 0) {
    stop_input("{.arg x} has no rows.")
  }
  if (list(table_sketch(x, key$rows)) %in% rules$info$sketches) {
    stop_input(c(
      "The rules were chosen on rows of {.arg x}, which cannot calibrate them.",
      i = "The fit is already calibrated on held-out rows of this table. To
           calibrate it again, pass other rows."
    ))
  }
  warn_absent_labels(bound, function(name) tested_labels_in(x, bound, name))
  report_unlabelled(key$missing, key$rows)
  x <- without_unlabelled(x, key, draws, "x")
  tally <- label_tally(x, bound, key, levels(key$labels), draws)
  list(rules = rules, labels = levels(key$labels), tally = tally)
}

# As `class_column()`, decoded to the numbers of `classes`.
class_key <- function(table, classes, name, arg) {
  key <- class_column(table, name, arg, "new_data", classes)
  conform_classes(key$labels, classes, arg = arg)
  decode <- key$decode
  key$decode <- function(found) match(decode(found), classes)
  key
}

# The keys of the true classes and of the black box's. NULL if there is none.
truth_key <- function(table, fit, truth) {
  if (!has_true_classes(fit, truth)) {
    return(NULL)
  }
  outcome <- fit$layout[["outcome"]]
  if (is.null(truth) && is.symbol(outcome)) {
    truth <- Find(function(name) name == outcome, names(table$prototype))
  }
  if (!is.null(truth)) class_key(table, fit$task$outcomes, truth, "truth")
}

# `needed` is a test for the rows on which a score column must have a value.
black_box_key <- function(table, fit, needed = "1 = 1") {
  if (!is.null(score_column_name(fit$black_box))) {
    return(engine_scores(table, fit, needed, "new_data"))
  }
  name <- ".black_box_class"
  if (name %in% names(table$prototype)) {
    return(class_key(table, fit$classes, name, name))
  }
  tell_user(
    "The black box's figures need its predictions in a column
     {.val .black_box_class}."
  )
  NULL
}

#' @export
count_new_rows.database_table <- function(x, fit, truth, scores = FALSE,
                                          draws = NULL) {
  rules <- bind_to_table(check_raw_columns(fit)$rules, x, "new_data")
  truth <- truth_key(x, fit, truth)
  agreement <- is.null(truth) && !fit$task$labelled
  # As in the fit, rows that lack an outcome count for a budget that needs none.
  every_row <- limits_without_outcomes(fit$spec)
  black_box <- NULL
  if (every_row) {
    black_box <- black_box_key(x, fit)
  } else if (!is.null(truth)) {
    report_dropped(truth$missing)
    black_box <- black_box_key(x, fit, paste(truth$sql, "IS NOT NULL"))
    x <- without_unlabelled(x, truth, draws)
  }
  if (is.null(truth) && !agreement) {
    tell_user(
      "Accuracy needs the true classes: name their column in {.arg truth}."
    )
  }
  keys <- list(truth = truth, black_box = black_box)
  if (scores) {
    prob <- black_box[["prob"]]
    keys[c("score", "odds")] <- list(
      ranking_key(x$dialect, prob), sql_odds_key(x$dialect, prob, fit)
    )
  }
  tally <- tally_rows(x, rules, keys, draws)
  if (agreement) {
    tally$truth <- tally$black_box
  }
  changed <- is_changed(known_entries(tally), fit)
  if (isTRUE(truth$missing > 0 && any(changed) && all(changed))) {
    refuse_review()
  }
  kept <- which(every_row | is.null(truth) | !is.na(tally$truth))
  structure(take_rows(tally, kept), lacking = isTRUE(truth$missing > 0))
}

# As `odds_key()`, from the expressions for each outcome's `prob`.
sql_odds_key <- function(dialect, prob, fit) {
  scale <- overrule_scale(fit)
  if (is.null(prob) || is.null(scale)) {
    return(NULL)
  }
  steps <- sprintf(
    "WHEN (%1$s) >= %2$s AND (%1$s) <= %3$s THEN %4$d", prob[[scale$event]],
    sql_numbers(dialect, scale$low), sql_numbers(dialect, scale$high),
    seq_along(scale$low)
  )
  sql <- c("CASE", steps, "ELSE", length(steps) + 1L, "END")
  list(sql = paste(sql, collapse = " "), decode = as.integer)
}

#' @export
has_seen.database_table <- function(x, rules) {
  known <- Filter(function(sketch) !is.null(sketch$table), rules$info$sketches)
  length(known) > 0L && list(table_sketch(x, count_table_rows(x))) %in% known
}
