# Tallies of the rows that a fit decides in use. Unlike count_new_rows(), these
# keep the rows whose outcome is unknown.

# Three tallies, each also by `keys`: of `decisions`, by the rules in use,
# `truth` and `black_box`; of `values`, by `column` and `state`; and of `scores`
# by `range`. They are apart so that no entry describes a row in full. `asked`
# says which rows the black box is asked about. `draws` are from
# `draw_arguments()`.
count_watched <- function(x, fit, truth, asked, keys = list(), draws = NULL) {
  UseMethod("count_watched")
}

#' @export
count_watched.default <- function(x, fit, truth, asked, keys = list(),
                                  draws = NULL) {
  draws <- draw_values(draws, x)
  columns <- watched_columns(fit)
  present <- which(names(columns) %in% names(x))
  values <- conform_columns(x, columns[present], warn = FALSE)
  states <- Map(column_state, values, columns[present])
  odd <- Reduce(pmax, states, integer(nrow(x))) > column_states[["familiar"]]
  score <- intersect(score_column_name(fit$black_box), names(x))
  if (length(score) > 0L) odd <- is.na(bare_values(x[[score]]))
  found <- decision_keys(x, fit, truth, asked, odd)
  list(
    decisions = tally_draws(c(found$decisions, keys), draws),
    values = count_states(states, present, keys, draws),
    scores = tally_draws(c(found$scores, keys), draws)
  )
}

# The first of those tallies alone, for a data frame.
count_decisions <- function(x, fit, truth, asked, keys = list(), draws = NULL) {
  found <- decision_keys(x, fit, truth, asked)
  tally_draws(c(found$decisions, keys), draw_values(draws, x))
}

# The keys of each row. The very gaps that a monitor is to report can make a
# model fail, and it is then asked again without the `odd` rows.
decision_keys <- function(x, fit, truth, asked, odd = logical(nrow(x))) {
  truth <- unflattered_truth(true_classes(fit, x, truth), x, list(fit))
  # Only a veto that no column serves needs the black box to tell a row's rule.
  asks <- !is.null(fit$task$veto) && is.null(fit$rules$veto$column)
  rule <- if (asks) route_rows(fit, x)$rule else match_rules(fit, x)
  rows <- which(asked == "all" | asked == "deferred" & is.na(rule))
  ask <- function(rows) {
    if (length(rows) > 0L) c(list(rows = rows), black_box_answers(fit, x, rows))
  }
  scores <- tryCatch(ask(rows), partialrules_error = function(error) {
    scores <- if (any(odd[rows])) ask(rows[!odd[rows]]) else stop(error)
    tell_user(
      "The black box fails on gaps or unfamiliar values, so its answer is
       unknown for the {count_text(sum(odd[rows]), 'row')} with any."
    )
    scores
  })
  each_row <- function(values) {
    replace(rep(NA_integer_, nrow(x)), scores$rows, as.integer(values %||% NA))
  }
  rule[is.na(rule)] <- fit$cut + 1L
  list(
    decisions = list(
      rule = rule, truth = truth, black_box = each_row(scores$class)
    ),
    scores = list(range = each_row(score_ranges(scores, fit$task)))
  )
}

# A group is a draw of its own in each `period`. Gives `x` and `draws` with such
# visits for groups, and says whether any group is `returning`.
as_visits <- function(x, draws, period) {
  if (is.null(draws$groups)) {
    return(list(x = x, draws = draws, returning = FALSE))
  }
  UseMethod("as_visits")
}

#' @export
as_visits.default <- function(x, draws, period) {
  groups <- draw_values(draws, x)$groups
  draws$groups <- groups + as.double(nrow(x)) * period
  returning <- any(period != period[match(groups, groups)])
  list(x = x, draws = draws, returning = returning)
}

# A score column is the black box itself, and only deferred rows need it.
watched_columns <- function(fit) {
  columns <- fit$layout$columns
  columns[!names(columns) %in% score_column_name(fit$black_box)]
}

column_states <- c(familiar = 1L, gap = 2L, unfamiliar = 3L)

column_state <- function(column, spec) {
  state <- 1L + is.na(column)
  if (has_levels(spec)) {
    state[which(unclass(column) > length(spec$levels))] <- 3L
  }
  state
}

# One tally from the `states` of the columns with these `numbers`.
count_states <- function(states, numbers, keys, draws, count = tally_draws) {
  keys_of <- function(state) c(list(state = state), keys)
  none <- new_tally(lapply(c(column = 0, keys_of(0)), \(key) integer()))
  tallies <- Map(function(state, number) {
    tally <- count(keys_of(state), draws)
    c(list(column = rep(number, nrow(tally))), tally)[names(none)]
  }, states, numbers)
  new_table(do.call(Map, c(list(c, none), unname(tallies))))
}

# Fixed, so that they owe nothing to the reference rows and give none away.
score_cuts <- c(0.01, 0.03, 0.1, 0.25, 0.5, 0.75, 0.9)

score_ranges <- function(scores, task) {
  if (!is.null(scores$prob)) {
    event <- scores$prob[, event_number(task)]
    findInterval(event, score_cuts, left.open = TRUE) + 1L
  }
}

# What the black box decided for the `rows` of `x`, or else what it would.
black_box_answers <- function(fit, x, rows) {
  logged <- x[[".black_box_class"]]
  layout <- fit$layout
  score <- score_column_name(fit$black_box)
  if (!is.null(score)) {
    layout <- list(predictors = score, columns = list(), supplied = TRUE)
  } else if (!is.null(logged)) {
    decisions <- fit$task$decisions
    logged <- conform_classes(logged, decisions, arg = ".black_box_class")
    return(list(class = logged[rows]))
  }
  absent <- setdiff(layout$predictors, names(x))
  if (length(absent) > 0L) {
    tell_user(
      "The black box's figures need the column{?s} {.val {absent}}, or its
       predictions in a column {.val .black_box_class}."
    )
    return(NULL)
  }
  check_score_range(x, fit$black_box)
  # Matching has warned of the rules' own columns.
  others <- setdiff(names(layout$columns), names(as_rule_set(fit)$columns))
  x <- take_rows(take_columns(x, layout$predictors), rows)
  conform_columns(x, layout$columns[others])
  x <- suppressWarnings(
    model_table(read_table(layout, x)), classes = "partialrules_warning"
  )
  task_scores(fit$task, fit$black_box, x)
}

# `x` as a checked table, and the names of its columns.
monitored_rows <- function(x, arg) {
  UseMethod("monitored_rows")
}

#' @export
monitored_rows.default <- function(x, arg) {
  x <- as_table(x, arg)
  list(x = x, names = names(x))
}
