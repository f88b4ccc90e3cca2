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
  noun <- paste0(if (is_weighted(fit$counts$train)) "unweighted ", "new row")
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

# One row for each prefix of `rules`, from none to all.
prefix_figures <- function(counts, rules, settings) {
  slots <- length(rules) + 1L
  running <- function(values) {
    cumsum(c(0, sum_by(values * counts$weight, counts$rule, slots)[-slots]))
  }
  by_rule <- decided_classes(counts, rules, length(rules))
  total <- sum(counts$weight)
  right <- counts$truth == counts$black_box
  wrong <- counts$truth != by_rule
  covered <- running(1)
  extra <- added_costs(settings, counts$truth, by_rule, counts$black_box)
  baseline <- sum(counts$weight * right)
  new_table(list(
    rules = seq_len(slots) - 1L, conditions = cumsum(c(0L, rules$sizes)),
    coverage = ratio(covered, total), mistakes = ratio(running(wrong), covered),
    accuracy = ratio(baseline + running(1 - wrong - right), total),
    black_box_accuracy = rep(ratio(baseline, total), slots),
    loss = ratio(running(extra), total)
  ))
}

# What the classes `decided` cost over those of the black box, row by row.
added_costs <- function(settings, truth, decided, black_box) {
  costs <- cost_matrix(settings)
  costs[cbind(truth, decided)] - costs[cbind(truth, black_box)]
}

is_weighted <- function(counts) {
  any(counts$weight != counts$rows | counts$squares != counts$rows)
}
