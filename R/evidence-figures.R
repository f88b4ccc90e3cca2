# What a fit does to the black box's decisions, from one of its tallies.

# The fit's decision for each entry of a tally.
fit_decisions <- function(tally, fit) {
  decided_classes(tally, fit$rules, fit$cut)
}

# A table of rows, by the black box's decision and the fit's.
decision_changes <- function(counts, fit) {
  classes <- fit$classes
  decided <- fit_decisions(counts, fit)
  cells <- counts$black_box + length(classes) * (decided - 1L)
  rows <- sum_by(counts$rows, cells, length(classes)^2)
  as.table(matrix(
    rows, length(classes), dimnames = list(black_box = classes, fit = classes)
  ))
}

# For each decision of the fit, its rows and the share of them that a rule made.
explained_decisions <- function(counts, fit) {
  decided <- fit_decisions(counts, fit)
  count <- length(fit$classes)
  new_table(list(
    class = new_classes(seq_len(count), fit$classes),
    rows = sum_by(counts$rows, decided, count),
    explained = tally_share(counts, counts$rule <= fit$cut, decided, count)
  ))
}

recall_by_class <- function(counts, fit) {
  counts <- known_entries(counts)
  outcomes <- fit$task$outcomes
  decided <- fit_decisions(counts, fit)
  share <- \(hit) tally_share(counts, hit, counts$truth, length(outcomes))
  new_table(list(
    class = new_classes(seq_along(outcomes), outcomes),
    rows = sum_by(counts$rows, counts$truth, length(outcomes)),
    coverage = share(counts$rule <= fit$cut),
    recall = share(is_right(fit$task, counts$truth, decided)),
    black_box_recall = share(is_right(fit$task, counts$truth, counts$black_box))
  ))
}

# One row for each prefix of `rules`, from none to all. Only coverage counts the
# rows that have no outcome.
prefix_figures <- function(counts, rules, task) {
  known <- known_entries(counts)
  right <- is_right(task, known$truth, decided_classes(known, rules))
  own <- is_right(task, known$truth, known$black_box)
  running <- function(hit) mean_by_prefix(hit, 0, known, rules)
  accuracy <- mean_by_prefix(right, own, known, rules)
  new_table(list(
    rules = 0:length(rules), conditions = cumsum(c(0L, rules$sizes)),
    coverage = mean_by_prefix(1, 0, counts, rules),
    mistakes = ratio(running(!right), running(1)), accuracy = accuracy,
    black_box_accuracy = rep(accuracy[[1L]], length(accuracy)),
    loss = budget_use(counts, rules, task, "loss")$loss
  ))
}

# Each rule's share of the rows `x`, and its accuracy on their `truth`.
list_measures <- function(rules, x, truth, weights, task) {
  rules$ordered <- TRUE
  tally <- tally_rows(x, rules, list(truth = truth), list(weights = weights))
  known <- known_entries(tally)
  right <- is_right(task, known$truth, as.integer(rules$class)[known$rule])
  count <- length(rules)
  new_table(list(
    coverage = sum_by(tally$weight, tally$rule, count) / sum(tally$weight),
    accuracy = tally_share(known, right, known$rule, count)
  ))
}

# For each rule, the share of each outcome. Each source of them overrides the
# one before, where it has rows.
rule_frequencies <- function(fit) {
  task <- fit$task
  used <- seq_along(fit$rules$sizes)
  # A decision that is right for no outcome favours none.
  favoured <- t(task$right) | colSums(task$right) == 0
  frequencies <- prop.table(favoured, 1L)[fit$rules$class, , drop = FALSE]
  colnames(frequencies) <- task$outcomes
  others <- role_evidence(fit, c("train", "validation"), shown = FALSE)
  for (counts in list(others, calibration_counts(fit, shown = FALSE))) {
    counts <- tally_matrix(
      counts, "truth", length(used) + 1L, task$outcomes, "weight"
    )[used, , drop = FALSE]
    seen <- rowSums(counts) > 0
    frequencies[seen, ] <- (counts / rowSums(counts))[seen, ]
  }
  frequencies
}

# The outcome that a reader follows: the threshold's, or else the rarer of two.
# NULL if there is no such outcome.
event_class <- function(fit) {
  task <- fit$task
  named <- task_event(task) %||% names(task$decision$threshold)
  if (!is.null(named) || length(task$outcomes) != 2L) {
    return(named)
  }
  counts <- role_evidence(fit, roles, shown = FALSE)
  task$outcomes[[which.min(sum_by(counts$rows, counts$truth, 2L))]]
}

# How rows leave the list: one line for each rule in use, and then for the
# deferred rows. `events` are NA without outcomes or an event, and `rate` is
# then that of right decisions. Figures that would describe a few rows are NA.
rule_flow <- function(counts, fit, outcomes, level) {
  slots <- fit$cut + 1L
  by_slot <- function(hit) {
    sum_by(counts$rows * hit, pmin(counts$rule, slots), slots)
  }
  known <- outcomes && !all(is.na(counts$truth))
  if_known <- function(hit) {
    if (!known || length(hit) == 0L) {
      return(rep(NA_real_, slots))
    }
    replace(by_slot(!is.na(counts$truth) & hit), hidden, NA)
  }
  decided <- fit_decisions(counts, fit)
  rule <- c(seq_len(fit$cut), NA)
  rows <- by_slot(1)
  event <- match(event_class(fit), fit$task$outcomes)
  right <- is_right(fit$task, counts$truth, decided)
  of_event <- outcomes && length(event) > 0L
  hit <- if (of_event) counts$truth == event else right
  slot <- pmin(counts$rule, slots)
  rates <- shown_rate(counts, hit, level, by = slot, count = slots)
  hidden <- hidden_parts(by_slot(!is.na(hit)))
  calibration <- known_entries(calibration_counts(fit, shown = FALSE))
  support <- sum_by(calibration$rows, pmin(calibration$rule, slots), slots)
  new_table(c(
    list(
      rule = rule, class = fit$rules$class[rule],
      reached = rev(cumsum(rev(rows))), rows = rows,
      events = if_known(counts$truth == event), right = if_known(right),
      changed = replace(
        by_slot(decided != counts$black_box),
        c(hidden_parts(rows[-slots]), FALSE), NA
      ),
      coverage = prop.table(sum_by(counts$weight, slot, slots))
    ),
    lapply(rates, replace, hidden, NA),
    list(expected = if (of_event && fit$task$labelled) {
      expected <- unname(rule_frequencies(fit)[, event][rule])
      replace(expected, rests_on_few(fit), NA)
    } else {
      rep(NA_real_, slots)
    }),
    list(support = support[rule])
  ))
}

# For each rule in use and the deferred rows: would its probability give away
# the outcomes of a few of the fit's own rows?
rests_on_few <- function(fit) {
  own <- role_evidence(fit, roles, shown = FALSE)
  slots <- fit$cut + 1L
  is_few(sum_by(own$rows, pmin(own$rule, slots), slots)) |
    hidden_parts(decision_figures(fit)$n)
}

# The decisions that are right for the commonest outcome, such as an approval,
# or its best band. Without bands, none if no outcome is an event.
usual_decisions <- function(fit) {
  counts <- role_evidence(fit, roles, shown = FALSE)
  rows <- sum_by(counts$rows, counts$truth, length(fit$task$outcomes))
  if (!is.null(task_bands(fit$task))) {
    return(fit$task$decisions[which.min(fit$task$costs[which.max(rows), ])])
  }
  usual <- fit$task$right[which.max(rows), ] & !is.null(event_class(fit))
  fit$task$decisions[usual]
}
