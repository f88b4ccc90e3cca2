# Every figure of a fit follows from a table of counts, with one row for each
# `rule` (one past the last for no rule), `truth` and `black_box` class that
# occur together. Classes are numbers, and NA where unknown. It has their
# `rows`, their `weight` and the sum of their weights' `squares`.

count_outcomes <- function(sample, rules, control = NULL) {
  codes <- function(class) {
    if (is.null(class)) 0L else as.integer(class)
  }
  base <- nlevels(rules$class) + 1
  first <- first_rules(rules, sample$x, control)
  keys <- ((first - 1) * base + codes(sample$truth)) * base +
    codes(sample$class)
  cells <- sort(unique(keys))
  slots <- match(keys, cells)
  known <- function(codes) replace(as.integer(codes), codes == 0, NA)
  weights <- sample$weights
  new_table(list(
    rule = as.integer(cells %/% base^2 + 1),
    truth = known(cells %/% base %% base), black_box = known(cells %% base),
    rows = sum_by(NULL, slots, length(cells)),
    weight = sum_by(weights, slots, length(cells)),
    squares = sum_by(if (!is.null(weights)) weights^2, slots, length(cells))
  ))
}

# The counts that a fit reports, and the words for their rows.
held_out <- function(fit) {
  role <- if (nrow(fit$counts$calibration) > 0L) "calibration" else "validation"
  counts <- fit$counts[[role]]
  list(counts = counts, rows = count_text(sum(counts$rows), paste(role, "row")))
}

# The same for `new_data`, or the held-out rows if there is none.
measure_rows <- function(fit, new_data, truth) {
  if (is.null(new_data)) {
    if (!is.null(truth)) {
      stop_input("{.arg truth} needs {.arg new_data}.")
    }
    return(held_out(fit))
  }
  counts <- count_new_rows(fit, new_data, truth)
  train <- fit$counts$train
  noun <- paste0(if (any(train$weight != train$rows)) "unweighted ", "new row")
  list(counts = counts, rows = count_text(sum(counts$rows), noun))
}

count_new_rows <- function(fit, new_data, truth) {
  if (is_database(new_data)) {
    return(count_new_rows_in_database(fit, new_data, truth))
  }
  x <- as_table(new_data, "new_data")
  truth <- find_truth(fit, x, truth)
  sample <- new_sample(model_table(fit$layout, x), NULL, truth = truth)
  if (!is.null(truth)) {
    sample <- take_sample(sample, usable_rows(truth))
    sample <- score_sample(sample, fit$black_box, fit$classes, prob = FALSE)
  }
  count_outcomes(sample, fit$rules, fit$settings$control)
}

# The class that each row of `counts` gets when the list is cut at `cut`.
decided_classes <- function(counts, rules, cut) {
  ifelse(
    counts$rule <= cut, as.integer(rules$class)[counts$rule], counts$black_box
  )
}

ratio <- function(part, whole) {
  replace(part / whole, rep_len(whole == 0, length(part)), NA)
}

# One row for each prefix of `rules`, from none to all.
prefix_figures <- function(counts, rules, settings) {
  slots <- length(rules) + 1L
  running <- function(values) {
    cumsum(c(0, sum_by(values * counts$weight, counts$rule, slots)[-slots]))
  }
  costs <- cost_matrix(settings)
  by_rule <- decided_classes(counts, rules, length(rules))
  total <- sum(counts$weight)
  right <- counts$truth == counts$black_box
  wrong <- counts$truth != by_rule
  covered <- running(1)
  extra <- costs[cbind(counts$truth, by_rule)] -
    costs[cbind(counts$truth, counts$black_box)]
  baseline <- sum(counts$weight * right)
  new_table(list(
    rules = seq_len(slots) - 1L, conditions = cumsum(c(0L, rules$sizes)),
    coverage = ratio(covered, total), mistakes = ratio(running(wrong), covered),
    accuracy = ratio(baseline + running(1 - wrong - right), total),
    black_box_accuracy = rep(ratio(baseline, total), slots),
    loss = ratio(running(extra), total)
  ))
}

# A matrix of the rules in use, then the deferred rows, by true class.
counts_by_rule <- function(counts, fit, measure = "rows") {
  slots <- fit$cut + 1L
  cell <- pmin(counts$rule, slots) + slots * (counts$truth - 1L)
  sums <- sum_by(counts[[measure]], cell, slots * length(fit$classes))
  matrix(sums, slots, dimnames = list(NULL, fit$classes))
}

#' @export
as_venn_rules.partial_rules <- function(x) { # nolint: object_name_linter.
  rules <- as_rule_set(x)
  new_venn_rules(rules, counts_by_rule(calibration_counts(x), x), "truth")
}

#' @rdname tidy.venn_rules
#' @export
confint.partial_rules <- function(object, parm, level = 0.95, ...) {
  confint.venn_rules(as_venn_rules(object), parm, level, ...)
}

# A fit from a database has counted more rows than those of its sample.
calibration_counts <- function(fit) {
  fit$counts[["table"]] %||% fit$counts$calibration
}

# For each rule in use, then for the deferred rows: their `coverage`, and how
# often the decision was right, as `accuracy` and as a Venn interval.
decision_figures <- function(fit) {
  slots <- fit$cut + 1L
  tally <- function(counts, measure) {
    right <- counts$truth == decided_classes(counts, fit$rules, fit$cut)
    slot <- pmin(counts$rule, slots)
    all <- sum_by(counts[[measure]], slot, slots)
    list(all = all, right = sum_by(counts[[measure]] * right, slot, slots))
  }
  held <- tally(held_out(fit)$counts, "weight")
  venn <- tally(fit$counts$calibration, "rows")
  bounds <- venn_bounds(cbind(venn$right, venn$all - venn$right))
  figures <- new_table(list(
    coverage = held$all / sum(held$all), accuracy = ratio(held$right, held$all),
    n = venn$all, lower = bounds$lower[, 1L], upper = bounds$upper[, 1L]
  ))
  with_table_figures(figures, fit)
}

# Those figures with their flags. After a plain `else`, no row is left to defer.
decision_rows <- function(fit) {
  rules <- as_rule_set(fit)
  rows <- decision_figures(fit)
  rows$contradicted <- c(tidy(fit)$contradicted, FALSE)
  take_rows(rows, seq_len(fit$cut + all(rules$sizes > 0L)))
}
