# The figures of each rule in use, and of the rows that they defer.

#' The rules of a fit as a table
#'
#' @param x A [partial_rules()] fit.
#' @inheritParams tidy.rule_set
#' @inheritParams tidy.venn_rules
#' @return A data frame with one row for each rule in use:
#'   * `rule`, `text`, `class`, `conditions`: as for [tidy.rule_set()].
#'   * `coverage`, `accuracy`: the share of held-out rows that the rule
#'     decides, and the share of those that it gets right, by weight if there
#'     are weights. The attribute `measured_on` names those rows.
#'   * `n`, `lower`, `upper`: the rule's calibration rows, and the Venn
#'     interval for its class, which follows weights and groups.
#'   * `contradicted`: whether those rows call significantly for another
#'     decision, by the fit's threshold or costs; see [venn_calibrate()].
#'   * `rows`, `event_rate`, `event_lower`, `event_upper`, with a threshold: the
#'     rule's held-out rows, the share of them in the threshold's class, and the
#'     Venn interval for that class.
#'   * `weight`, `mean`, `mean_lower`, `mean_upper`, `actual_over_expected`,
#'     with bands of a number: the weight of the rule's rows that have an
#'     outcome, its mean with a 95% interval, and its sum over the black box's.
#'   * `name`, if any rule has one.
#'
#'   [score_bands()] have no `accuracy`. Their Venn interval is for the event,
#'   or with a number for agreement with the black box. A rule is contradicted
#'   if its rows clearly belong in another band.
#'
#'   With `new_data`, its rows take the place of the held-out and calibration
#'   rows. For `by = "condition"`, see [tidy.rule_set()].
#' @examples
#' set.seed(1)
#' tidy(partial_rules(Species ~ ., iris, black_box = "rpart"))
#' @export
tidy.partial_rules <- function(x, ..., by = c("rule", "condition"),
                               new_data = NULL, truth = NULL, weights = NULL,
                               groups = NULL) {
  check_dots_empty()
  x <- check_fit(x)
  if (arg_match0(by, c("rule", "condition")) == "condition") {
    return(tidy_conditions(as_rule_set(x)))
  }
  measured <- measure_rows(
    x, new_data, truth, rlang::enquo(weights), rlang::enquo(groups)
  )
  venn <- measured_venn(x, measured)
  figures <- decision_figures(x, new = if (measured$new_rows) measured$counts)
  amounts <- tested_amounts(measured, x)
  figures <- new_table(c(without_accuracy(figures, x$task), amounts))
  table <- c(
    tidy(venn$rules)[1:4], take_rows(figures, seq_len(x$cut)),
    list(contradicted = flagged_rules(venn, amounts)),
    name_column(venn$rules)
  )
  rows <- if (!measured$new_rows) table_rows_text(x)
  structure(new_table(table), measured_on = rows %||% measured$rows)
}

# As `rule_amounts()`, with no interval on rows that chose the cut.
tested_amounts <- function(measured, fit, level = 0.95) {
  amounts <- rule_amounts(measured[["ledger"]], fit, level)
  if (!is.null(amounts) && !isTRUE(measured$new_rows) && !is_calibrated(fit)) {
    amounts[c("mean_lower", "mean_upper")] <- NA_real_
  }
  amounts
}

# A flag goes by the interval that is shown: that of any `amounts`, or else of
# the calibration. Both are at this `level`.
flagged_rules <- function(venn, amounts, level = 0.95) {
  rules <- venn$rules
  if (is.null(amounts)) {
    return(is_contradicted(venn, (1 - level) / 2))
  }
  amounts <- take_rows(amounts, seq_along(rules$class))
  outside_band(
    amounts$mean_lower, amounts$mean_upper, rules$class, rules$decision$bands
  )
}

# For each rule in use, then for the deferred rows: their `coverage`, and how
# often the decision was right, as `accuracy` and as a Venn interval. With a
# threshold, also the held-out `rows` and the same figures for its event.
# A `level` adds a confidence interval: the event's, if any. A tally of `new`
# rows takes the place of the fit's own.
decision_figures <- function(fit, level = NULL, new = NULL) {
  right <- shown <- hit_figures(fit, new, function(counts) {
    decided <- fit_decisions(counts, fit)
    is_right(fit$task, counts$truth, decided)
  })
  figures <- right[c("coverage", "rate", "n", "lower", "upper")]
  names(figures)[[2L]] <- "accuracy"
  event <- match(task_event(fit$task), fit$task$outcomes)
  if (length(event) > 0L) {
    shown <- hit_figures(fit, new, function(counts) counts$truth == event)
    figures[c("rows", "event_rate", "event_lower", "event_upper")] <-
      shown[c("rows", "rate", "lower", "upper")]
    if (!is.null(task_bands(fit$task))) {
      figures[c("lower", "upper")] <- shown[c("lower", "upper")]
    }
  }
  if (!is.null(level)) {
    level <- check_number(level, 0, 1, open = c("min", "max"))
    figures[c("from", "to")] <- shown$confidence(level)
  }
  new_table(figures)
}

# `hit(counts)` says which entries of a tally count.
hit_figures <- function(fit, new, hit) {
  slots <- fit$cut + 1L
  by_slot <- function(counts, values) {
    sum_by(values, pmin(counts$rule, slots), slots)
  }
  # Columns for the weight of hits and of misses, the rows, and the squares.
  sums <- function(counts) {
    counts <- known_entries(counts)
    hits <- hit(counts)
    sides <- cbind(hits, !hits)
    by_slot(
      counts, cbind(counts$weight * sides, counts$rows, counts$squares * sides)
    )
  }
  counts <- new %||% held_out(fit)$counts
  calibration <- new %||% role_evidence(fit, "calibration")
  held <- sums(counts)
  venn <- sums(calibration)
  if (is.null(new) && !is.null(fit$evidence[["table"]])) {
    # The black box saw only the sample, so the deferred rows keep its figures.
    counts <- calibration <- role_evidence(fit, "table")
    held[-slots, ] <- venn[-slots, ] <- sums(counts)[-slots, ]
  }
  heaviest <- heaviest_draw(calibration)
  bounds <- venn_bounds(venn[, 1:2, drop = FALSE], heaviest)
  side <- function(j) venn[, c(j, j + 3L), drop = FALSE]
  list(
    rows = by_slot(counts, counts$rows),
    coverage = prop.table(by_slot(counts, counts$weight)),
    rate = ratio(held[, 1L], held[, 1L] + held[, 2L]), n = venn[, 3L],
    lower = bounds$lower[, 1L], upper = bounds$upper[, 1L],
    confidence = \(level) weighted_bounds(side(1L), side(2L), heaviest, level)
  )
}

#' @export
as_venn_rules.partial_rules <- function(x) {
  x <- check_fit(x)
  venn_from_tally(
    as_rule_set(x), calibration_counts(x), "truth", x$task$outcomes,
    if (x$task$labelled) "truth" else "black_box", x$layout
  )
}

#' @rdname tidy.venn_rules
#' @export
confint.partial_rules <- function(object, parm, level = 0.95, ...,
                                  new_data = NULL, truth = NULL,
                                  weights = NULL, groups = NULL) {
  check_dots_empty()
  fit <- check_fit(object)
  measured <- measure_rows(
    fit, new_data, truth, rlang::enquo(weights), rlang::enquo(groups)
  )
  if (is_withheld(measured$counts, fit) || isTRUE(measured$ledger$withheld)) {
    tell_user("{flattered_text(fit)}")
  }
  venn <- measured_venn(fit, measured)
  table <- confint.venn_rules(venn, parm, level)
  slot <- replace(table$rule, is.na(table$rule), fit$cut + 1L)
  every <- tidy(venn)
  hidden <- hidden_parts(every$n[!duplicated(every$rule)])[slot]
  rates <- names(table) %in% c("count", "lower", "upper", "rate")
  table[rates] <- lapply(table[rates], replace, hidden, NA)
  if (is.null(measured$ledger)) {
    return(table)
  }
  if (fit$task$labelled) table else mean_intervals(table, measured, fit, level)
}

# The rules of a `table` from `confint()`, with their mean outcomes instead.
mean_intervals <- function(table, measured, fit, level) {
  table <- take_rows(table[1:3], which(!duplicated(table$rule)))
  slot <- replace(table$rule, is.na(table$rule), fit$cut + 1L)
  amounts <- tested_amounts(measured, fit, level)[1:4]
  table[c("weight", "mean", "lower", "upper")] <-
    if (is.null(amounts)) NA_real_ else take_rows(amounts, slot)
  table
}

# The rules in use, calibrated on rows from `measure_rows()`.
measured_venn <- function(fit, measured) {
  if (!measured$new_rows) {
    return(as_venn_rules(fit))
  }
  if (measured$reused) {
    stop_input(
      "Rows of {.arg new_data} were used to choose the rules, so their intervals
       would not hold. Use rows that the fit has not seen."
    )
  }
  counts <- known_entries(measured$counts)
  if (nrow(counts) == 0L) {
    stop_input("Intervals need rows with true classes.")
  }
  against <- if (measured$labelled) "truth" else "black_box"
  venn_from_tally(as_rule_set(fit), counts, "truth", fit$task$outcomes, against)
}
