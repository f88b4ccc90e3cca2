#' What each further rule buys and costs
#'
#' `tradeoff()` measures every prefix of a fit's list, including the rules past
#' its cut. `glance()` gives the figures at the cut. `cut_rules()` moves the
#' cut, with no refit.
#'
#' @param fit,x A [partial_rules()] fit.
#' @param new_data Optional data frame. By default, the figures are those of
#'   the fit's calibration rows or, if it has none, its validation rows. A
#'   [database_table()] is counted in its engine.
#' @param weights,groups For `new_data`: a bare column name, a string or a
#'   vector with a value for each row. The default is the column that the fit
#'   named, if these rows have it. Figures are by weight, and intervals count
#'   groups and not their rows.
#' @param truth The outcomes of `new_data`, or the name of their column. A fit
#'   from a formula finds them by itself.
#' @param ... Must be empty.
#' @return `tradeoff()` gives a data frame with one row for each prefix, from
#'   no rule to all:
#'   * `rules`, `conditions`: the prefix's size.
#'   * `coverage`: the share of rows that its rules decide.
#'   * `mistakes`: the share of those that they decide wrongly.
#'   * `accuracy`, `black_box_accuracy`: with and without the rules in front.
#'   * `loss`: the difference of the two or, with a threshold or costs, of the
#'     mean costs.
#'   * `judged_loss`: the estimate or bound, from the validation rows, that the
#'     cut compares with `max_loss`.
#'   * `chosen`: whether this is the fit's cut.
#'   * `changed`: the share of decisions that differ from the black box's.
#'   * `recall_loss`: the most recall that a class loses, among those that
#'     `max_recall_loss` names. With `min_recall`, also that class's `recall`.
#'   * `judged_changed`, `judged_recall_loss`, `judged_recall`: what the cut
#'     compares with those budgets.
#'
#'   `glance()` gives the first six columns for the cut. Both name their rows
#'   in the attribute `measured_on`. `cut_rules()` gives a fit. Figures that
#'   need outcomes are `NA` on rows that trained the [black_box()].
#'
#'   [score_bands()] have no mistakes or accuracy, and `glance()` gives `loss`
#'   and `changed` instead. Their recall is the share of a class that is kept
#'   out of the band at the far end. For a number, `loss` is the share changed,
#'   and the black box's bands stand for the classes.
#' @examples
#' set.seed(1)
#' fit <- partial_rules(Species ~ ., iris, black_box = "rpart")
#' tradeoff(fit)
#' glance(cut_rules(fit, rules = 1), iris)
#' @export
tradeoff <- function(fit, new_data = NULL, truth = NULL, weights = NULL,
                     groups = NULL) {
  fit <- check_fit(fit)
  measured <- measure_rows(
    fit, new_data, truth, rlang::enquo(weights), rlang::enquo(groups)
  )
  if (is_withheld(measured$counts, fit)) tell_user("{flattered_text(fit)}")
  figures <- prefix_figures(measured$counts, fit$rules, fit$task)
  figures$judged_loss <- fit$judged$loss
  figures$chosen <- figures$rules == fit$cut
  structure(
    new_table(c(
      without_accuracy(figures, fit$task), budget_columns(fit, measured$counts)
    )),
    measured_on = measured$rows
  )
}

# The other budgets by prefix, as measured in `counts` and as judged. Of the
# classes that have a limit, or else of all, the worst stands for them.
budget_columns <- function(fit, counts) {
  named <- setdiff(recorded_budgets(fit$limits), "loss")
  named <- named[order(budget_field(named, "labelled"))]
  worst <- function(use, name) {
    by_class <- matrix_as_table(as.matrix(use))
    limited <- is.finite(fit$limits[[name]] %||% 0)
    use <- do.call(pmax, c(by_class[limited], na.rm = TRUE))
    shown_use(budgets[[name]], use)
  }
  measured <- budget_use(counts, fit$rules, fit$task, named)
  columns <- budget_field(named, "column")
  stats::setNames(
    c(Map(worst, measured[named], named), Map(worst, fit$judged[named], named)),
    c(columns, paste0("judged_", columns))
  )
}

#' @rdname tradeoff
#' @export
glance.partial_rules <- function(x, new_data = NULL, truth = NULL, ...,
                                 weights = NULL, groups = NULL) {
  check_dots_empty()
  figures <- tradeoff(x, new_data, truth, {{ weights }}, {{ groups }})
  banded <- !"accuracy" %in% names(figures)
  columns <- if (banded) c(names(figures)[1:4], "changed") else 1:6
  at_cut <- take_rows(take_columns(figures, columns), x$cut + 1L)
  structure(at_cut, measured_on = attr(figures, "measured_on"))
}

#' @rdname tradeoff
#' @param rules Integer. Keep this many rules.
#' @param coverage Number. Keep the fewest rules that cover this share of the
#'   held-out rows.
#' @param max_loss,max_recall_loss,max_changed,min_recall Budgets, as for
#'   [partial_rules()]. Keep the most rules that stay within these and the fit's
#'   others. A default `max_recall_loss` follows `max_loss`, and `min_recall`
#'   leaves the threshold as it is. A certificate holds for values that you
#'   chose before seeing the trade-off.
#' @export
cut_rules <- function(fit, rules = NULL, coverage = NULL, max_loss = NULL,
                      max_recall_loss = NULL, max_changed = NULL,
                      min_recall = NULL) {
  fit <- check_fit(fit)
  limits <- Filter(Negate(is.null), list(
    max_loss = max_loss, max_recall_loss = max_recall_loss,
    max_changed = max_changed, min_recall = min_recall
  ))
  if (is.null(rules) + is.null(coverage) + (length(limits) == 0L) != 2L) {
    stop_input(
      "Give one of {.arg rules}, {.arg coverage} and {.arg max_loss} or other
       budgets."
    )
  }
  if (length(limits) > 0L) {
    return(cut_at_limits(fit, limits))
  }
  if (!is.null(rules)) {
    return(with_cut(fit, check_count(rules, 0, length(fit$rules))))
  }
  reached <- tradeoff(fit)$coverage
  short <- reached < check_number(coverage, 0, 1) - 1e-12
  if (all(short)) {
    warn_user(
      "The whole list covers {format_share(max(reached))} of the held-out rows,
       short of {.arg coverage}. All of it is kept."
    )
  }
  with_cut(fit, min(sum(short), length(fit$rules)))
}

cut_at_limits <- function(fit, given) {
  fit$spec[names(given)] <- given
  task <- fit$task
  limits <- budget_limits(
    fit$spec, task$outcomes, present_classes(fit), task$labelled
  )
  for (name in Filter(\(name) !was_judged(fit, name, limits), names(limits))) {
    stop_input(
      "This fit did not judge such a {.arg {budgets[[name]]$argument}}. Give it
       to {.fn partial_rules}."
    )
  }
  same <- identical(limits, fit$limits)
  fit$limits <- limits
  fit$judged$rows_needed <- if (same) fit$judged$rows_needed
  longest <- longest_within(fit$judged, limits)
  with_cut(fit, max(longest, if (same) fit$rules$info$approved))
}

# Did the fit judge the budget `name`, for the classes that `limits` name? Its
# threshold serves the recall of one class only.
was_judged <- function(fit, name, limits) {
  use <- fit$judged[[name]]
  limited <- is.finite(limits[[name]])
  if (all(is.na(use))) {
    FALSE
  } else if (budgets[[name]]$sets_threshold) {
    identical(limited, is.finite(fit$limits[[name]]))
  } else {
    is.null(fit$spec$confidence) || !anyNA(as.matrix(use)[, limited])
  }
}
