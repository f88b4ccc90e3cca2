# The figures of each rule in use, and of the rows that they defer.

#' The rules of a fit as a table
#'
#' @param x A [partial_rules()] fit.
#' @param ... Must be empty.
#' @return A data frame with one row for each rule in use:
#'   * `rule`, `text`, `class`, `conditions`: as for [tidy.rule_set()].
#'   * `coverage`, `accuracy`: the share of held-out rows that the rule
#'     decides, and the share of those that it gets right, by weight if there
#'     are weights. The attribute `measured_on` names those rows.
#'   * `n`, `lower`, `upper`: the rule's calibration rows, and the Venn
#'     interval for its class. These count rows, whatever their weights.
#'   * `contradicted`: whether another class is significantly more frequent
#'     among those rows, whatever the costs; see [venn_calibrate()]. In a fit
#'     with `costs`, the printed `!` differs: it marks a rule for which another
#'     decision is significantly cheaper.
#' @examples
#' set.seed(1)
#' tidy(partial_rules(Species ~ ., iris, black_box = "rpart"))
#' @export
tidy.partial_rules <- function(x, ...) {
  check_no_dots(...)
  venn <- as_venn_rules(x)
  table <- c(
    tidy(venn$rules)[1:4], take_rows(decision_figures(x), seq_len(x$cut)),
    list(contradicted = contradicted_rules(venn$counts, venn$rules$class))
  )
  rows <- table_rows_text(x) %||% held_out(x)$rows
  structure(new_table(table), measured_on = rows)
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
  costs <- fit$settings$costs
  counts <- counts_by_rule(calibration_counts(fit), fit)
  rows$contradicted <- c(if (is.null(costs)) {
    contradicted_rules(counts, rules$class)
  } else {
    costly_rules(counts, as.integer(rules$class), costs)
  }, FALSE)
  take_rows(rows, seq_len(fit$cut + all(rules$sizes > 0L)))
}

# For each rule, whether another decision is significantly cheaper on its rows.
# Only the cheapest is tested, at a risk shared among all that it could be.
costly_rules <- function(counts, class, costs) {
  risk <- 0.05 / (ncol(costs) - 1L)
  vapply(seq_along(class), function(rule) {
    rows <- counts[rule, ]
    changes <- costs[, which.min(rows %*% costs)] - costs[, class[[rule]]]
    most <- if (any(changes > 0)) max(changes) else cost_range(costs)
    sum(rows * changes) < 0 &&
      betting_bound(changes, rep(1, length(rows)), most, risk, rows) == 0
  }, NA)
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

# A matrix of the rules in use, then the deferred rows, by true class.
counts_by_rule <- function(counts, fit, measure = "rows") {
  slots <- fit$cut + 1L
  cell <- pmin(counts$rule, slots) + slots * (counts$truth - 1L)
  sums <- sum_by(counts[[measure]], cell, slots * length(fit$classes))
  matrix(sums, slots, dimnames = list(NULL, fit$classes))
}

# A fit from a database has counted more rows than those of its sample.
calibration_counts <- function(fit) {
  fit$counts[["table"]] %||% fit$counts$calibration
}
