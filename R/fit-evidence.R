# A fit's evidence is a tally by `truth` and `black_box` for each role of rows,
# from which all its figures follow. One from a database adds `table`, of all
# but the training and validation rows, and without the black box.

# `scores` are from `score_plan()`.
gather_evidence <- function(rules, data, plan, scores, source) {
  rows <- data$rows
  task <- scores$task
  if (!is.null(task$veto)) {
    rows <- score_rows(rows, scores$black_box, task, prob = FALSE)
  }
  decided <- if (task$labelled) NA_integer_ else as.integer(scores$copied)
  decided <- rep_len(decided, nrow(rows$x))
  decided[plan$judging] <- scores$judging$class
  decided[plan$calibration] <- scores$calibration$class
  keys <- list(
    rule = deciding_rules(rules, rows, task), truth = rows$truth,
    black_box = decided
  )
  evidence <- lapply(plan[roles], function(at) {
    tally_draws(lapply(keys, `[`, at), lapply(rows[draw_names], `[`, at))
  })
  # Other rows of a sampled group are not held out, and the table has no
  # decisions of the black box to stand for outcomes.
  counts_others <- is.null(rows$groups) && scores$task$labelled
  if (counts_others && !is.null(source$count_others)) {
    evidence$table <- source$count_others(rules, evidence)
  }
  lapply(evidence, rounded_tally)
}

draw_names <- c("weights", "groups")

# The evidence of some `roles` together, with the truth that it is measured by.
# It is `shown` unless it only serves to predict, or to name the classes.
role_evidence <- function(fit, roles, shown = TRUE) {
  tally <- do.call(rbind, unname(fit$evidence[roles]))
  tally$truth <- task_truth(fit$task, tally, tally$black_box)
  if (shown) unflattered(tally, fit) else tally
}

# The counts that a fit reports, and the words for their rows.
held_out <- function(fit) {
  role <- if (is_calibrated(fit)) "calibration" else "validation"
  counts <- role_evidence(fit, role)
  list(
    counts = counts, rows = count_text(sum(counts$rows), paste(role, "row")),
    ledger = fit[["ledger"]], stopped = fit[["stopped"]]
  )
}

is_calibrated <- function(fit) {
  nrow(fit$evidence$calibration) > 0L
}

calibration_counts <- function(fit, shown = TRUE) {
  role <- if (is.null(fit$evidence[["table"]])) "calibration" else "table"
  role_evidence(fit, role, shown)
}

# The words for a database table's rows, or NULL.
table_rows_text <- function(fit) {
  counts <- fit$evidence[["table"]]
  if (!is.null(counts)) count_text(sum(counts$rows), "held-out table row")
}

# As `held_out()`, for `new_data` if there is any. `weights` and `groups` are
# quosures. Were the rows `reused`, having chosen the rules, and `labelled` with
# outcomes? Scored rows come with their `review`, which only a caller that
# `reviews` may find targeted.
measure_rows <- function(fit, new_data, truth, weights = rlang::quo(NULL),
                         groups = rlang::quo(NULL), scores = FALSE,
                         reviews = FALSE) {
  about <- list(
    new_rows = !is.null(new_data),
    labelled = reads_classes(fit$task, truth)
  )
  draws <- draw_arguments(new_data, weights, groups, fit$layout)
  check_has_new_data(new_data, c(list(truth = truth), draws))
  if (is.null(new_data)) {
    return(c(held_out(fit), about, reused = FALSE))
  }
  x <- as_source(new_data)
  counts <- count_new_rows(x, fit, truth, scores, draws)
  review <- attr(counts, "review")
  scored <- attr(counts, "scored")
  about$lacking <- attr(counts, "lacking")
  attributes(counts)[c("review", "scored", "lacking")] <- NULL
  if (!reviews && isTRUE(review$targeted) && any(review$known)) {
    refuse_review()
  }
  lacks <- function(arg) !is.null(fit$layout[[arg]]) && is.null(draws[[arg]])
  reused <- has_trained(x, fit)
  if (reused) counts <- unflattered(counts, fit)
  noun <- paste0(
    if (lacks("weights")) "unweighted ", if (lacks("groups")) "ungrouped ",
    if (reused) "row" else "new row"
  )
  rows <- paste0(
    count_text(sum(counts$rows), noun),
    if (reused) " (some of which trained the fit)"
  )
  if (!is.null(scored)) {
    about$ledger <- new_ledger(scored, fit, reused)
    about$stopped <- vetoed_rows(scored, fit)
  }
  c(list(counts = counts, reused = reused, review = review, rows = rows), about)
}

# Each of the `arguments` that was given is about new rows.
check_has_new_data <- function(new_data, arguments) {
  for (arg in if (is.null(new_data)) names(Filter(length, arguments))) {
    stop_input("{.arg {arg}} needs {.arg new_data}.")
  }
}

# Are new rows measured against true classes? Bands are never true ones.
reads_classes <- function(task, truth) {
  task$labelled || !is.null(truth) && is.null(task_bands(task))
}

# Did many of the rows `x` help to choose the rules?
has_seen <- function(x, rules) {
  UseMethod("has_seen")
}

#' @export
has_seen.default <- function(x, rules) {
  reuses_rows(rules$info$sketches, as_table(x))
}

# With `scores`, the tally also has the keys of `score_keys()`. `draws` are from
# `draw_arguments()`. The tally says if any row was `lacking` an outcome, and a
# data frame's comes with its `review` and `scored` rows.
count_new_rows <- function(x, fit, truth, scores = FALSE, draws = NULL) {
  UseMethod("count_new_rows")
}

#' @export
count_new_rows.default <- function(x, fit, truth, scores = FALSE,
                                   draws = NULL) {
  x <- as_table(x, "new_data")
  amount <- if (cuts_number(fit$task$decision)) find_outcome(fit, x, truth)
  if (fit$task$labelled || !is.null(truth)) {
    truth <- find_truth(fit, x, truth)
  }
  draws <- draw_values(draws, x)
  rows <- read_table(
    fit$layout, x, truth, draws$weights, draws$groups, amount = amount
  )
  task <- replace(fit$task, "labelled", fit$task$labelled || !is.null(truth))
  scores <- scores || !is.null(task_bands(task))
  compared <- !is.null(truth) || limits_without_outcomes(fit$spec)
  if (compared || !is.null(task$veto)) {
    rows <- score_rows(rows, fit$black_box, fit$task, prob = scores)
  }
  review <- if (compared) new_review(rows, fit, task)
  # As in the fit, rows that lack an outcome count for a budget that needs none.
  # They also stay where dropping them would hide changed decisions.
  every_row <- limits_without_outcomes(fit$spec) ||
    any(review$targeted, review$skewed)
  if (!is.null(truth) && !every_row) {
    rows <- slice_rows(rows, usable_rows(truth))
  }
  keys <- if (scores) score_keys(rows, fit)
  structure(
    count_rows(rows, fit$rules, task, keys), review = review,
    scored = if (!is.null(rows$class)) rows, lacking = !all(review$known)
  )
}

# What a tally can keep of the black box's probabilities.
score_keys <- function(rows, fit) {
  list(score = score_key(rows), odds = odds_key(rows, fit))
}
