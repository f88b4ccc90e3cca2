# How the rows of a tally leave a fit's list, rule by rule.

# The class that a reader follows: the threshold's, or else the rarer of two.
# NULL if there is no such class.
event_class <- function(fit) {
  named <- fit_event(fit) %||% names(fit$black_box$decision$threshold)
  if (!is.null(named) || length(fit$classes) != 2L) {
    return(named)
  }
  counts <- all_counts(fit)
  fit$classes[[which.min(sum_by(counts$rows, counts$truth, 2L))]]
}

# One row for each rule in use and then for the deferred rows. `events` are NA
# without outcomes or such a class.
rule_flow <- function(counts, fit, outcomes = TRUE) {
  slots <- fit$cut + 1L
  by_slot <- function(hit) {
    sum_by(counts$rows * hit, pmin(counts$rule, slots), slots)
  }
  known <- outcomes && !anyNA(counts$truth)
  if_known <- function(hit) {
    if (known && length(hit) > 0L) by_slot(hit) else rep(NA_real_, slots)
  }
  decided <- decided_classes(counts, fit$rules, fit$cut)
  rule <- c(seq_len(fit$cut), NA)
  rows <- by_slot(1)
  new_table(list(
    rule = rule, class = fit$rules$class[rule],
    reached = rev(cumsum(rev(rows))), rows = rows,
    events = if_known(counts$truth == match(event_class(fit), fit$classes)),
    right = if_known(counts$truth == decided),
    changed = by_slot(decided != counts$black_box)
  ))
}
