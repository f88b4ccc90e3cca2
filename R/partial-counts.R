# The tallies of a fit, by `truth` and `black_box`, from which all its figures
# follow.

# The counts that a fit reports, and the words for their rows.
held_out <- function(fit) {
  role <- if (nrow(fit$counts$calibration) > 0L) "calibration" else "validation"
  counts <- fit$counts[[role]]
  list(counts = counts, rows = count_text(sum(counts$rows), paste(role, "row")))
}

# A fit from a database has counted more rows than those of its sample, though
# without the black box. These are the words for them, or NULL.
table_rows_text <- function(fit) {
  counts <- fit$counts[["table"]]
  if (!is.null(counts)) count_text(sum(counts$rows), "held-out table row")
}

all_counts <- function(fit) {
  do.call(rbind, fit$counts[roles])
}

calibration_counts <- function(fit) {
  fit$counts[["table"]] %||% fit$counts$calibration
}

# As `held_out()`, for `new_data` if there is any.
measure_rows <- function(fit, new_data, truth, keys = list()) {
  if (is.null(new_data)) {
    if (!is.null(truth)) {
      stop_input("{.arg truth} needs {.arg new_data}.")
    }
    return(held_out(fit))
  }
  counts <- count_new_rows(as_source(new_data), fit, truth, keys)
  noun <- paste0(
    if (is_weighted(fit$counts$train)) "unweighted ",
    if (isTRUE(fit$settings$grouped)) "ungrouped ", "new row"
  )
  list(counts = counts, rows = count_text(sum(counts$rows), noun))
}

# `keys` are further ones to count by. One named `score` is filled in with
# `score_key()`, where the rows are at hand.
count_new_rows <- function(x, fit, truth, keys = list()) {
  UseMethod("count_new_rows")
}

#' @export
count_new_rows.default <- function(x, fit, truth, keys = list()) {
  x <- as_table(x, "new_data")
  if (has_outcomes(fit) || !is.null(truth)) {
    truth <- find_truth(fit, x, truth)
  }
  sample <- new_sample(model_table(fit$layout, x), NULL, truth = truth)
  if (!is.null(truth)) {
    kept <- usable_rows(truth)
    keys <- lapply(keys, `[`, kept)
    sample <- take_sample(sample, kept)
  }
  ranked <- "score" %in% names(keys)
  if (!is.null(truth) || !is.null(fit$settings$max_changed)) {
    sample <- score_sample(sample, fit$black_box, fit$classes, prob = ranked)
  }
  if (ranked) {
    keys["score"] <- list(score_key(sample))
  }
  if (!has_outcomes(fit) && is.null(truth)) {
    sample$truth <- sample$class
  }
  tally_sample(sample, fit$rules, keys)
}

# One row for each prefix of `rules`, from none to all.
prefix_figures <- function(counts, rules, settings) {
  running <- function(hit) sum_by_prefix(hit * counts$weight, counts, rules)
  total <- sum(counts$weight)
  right <- counts$truth == counts$black_box
  wrong <- counts$truth != decided_classes(counts, rules)
  covered <- running(1)
  baseline <- sum(counts$weight * right)
  new_table(list(
    rules = 0:length(rules), conditions = cumsum(c(0L, rules$sizes)),
    coverage = ratio(covered, total), mistakes = ratio(running(wrong), covered),
    accuracy = ratio(baseline + running(1 - wrong - right), total),
    black_box_accuracy = rep(ratio(baseline, total), length(covered)),
    loss = budget_use(counts, rules, settings, "loss")$loss
  ))
}

# The number of rows in each role.
role_rows <- function(fit) {
  vapply(fit$counts[roles], function(counts) sum(counts$rows), 0)
}
