#' Plot with ggplot2
#'
#' Methods for `ggplot2::autoplot()`:
#' * `"tradeoff"`: the budgeted quantity against coverage for each prefix of a
#'   fit's list, with the number of rules at each point.
#' * `"rules"`: each rule beside its measures, such as coverage and accuracy.
#'   This is the plot of a [rule_set()].
#' * `"intervals"`: each rule beside the probability that its class is right:
#'   the Venn interval as a bar, and the confidence interval as
#'   a line. This is the plot of rules from [venn_calibrate()]. With a threshold
#'   or bands, it shows the event's rate or the mean outcome.
#' * `"flow"`: a flow chart of the rows that leave at each rule of a fit, and
#'   of the events among them: the threshold's class, or else the rarer of two.
#' * `"benefit"`, `"calibration"`: the decision curve of a fit's `summary()`,
#'   and its observed against its expected rates.
#'
#' @param object A [partial_rules()] fit, a [rule_set()] with measures, or
#'   rules from [venn_calibrate()]. A fit's `summary()` gives the trade-off and
#'   the flow chart of its rows, without scoring them again.
#' @param type String. One of the plots above.
#' @inheritParams summary.partial_rules
#' @param new_data,truth,budget,weights,groups For the trade-off and the flow
#'   chart, as in [plot.partial_rules()].
#' @param n Integer. The most rules to draw, from the first.
#' @param width Integer. The most characters on a line of a rule.
#' @param max_lines Integer or `Inf`. Rules are abridged with `...`, to two
#'   lines at the least, until all fit in this many. The default suits a plot 7
#'   inches high.
#' @param level Number between 0 and 1. The confidence level.
#' @param ... Must be empty.
#' @return A ggplot. In a plot of rules, the column `y` of its data is each
#'   rule's position, in lines from the top.
#' @examplesIf rlang::is_installed("ggplot2")
#' set.seed(1)
#' fit <- partial_rules(Species ~ ., iris, black_box = "rpart")
#' ggplot2::autoplot(fit)
#' ggplot2::autoplot(fit, "intervals")
#' ggplot2::autoplot(fit, "flow")
#' @name autoplot.partial_rules
#' @importFrom rlang .data
NULL

#' @rdname autoplot.partial_rules
#' @exportS3Method ggplot2::autoplot
autoplot.partial_rules <- function(object,
                                   type = c(
                                     "tradeoff", "rules", "intervals", "flow"
                                   ),
                                   new_data = NULL, truth = NULL, n = 25,
                                   width = 60, max_lines = 65, level = 0.95,
                                   ..., budget = NULL, weights = NULL,
                                   groups = NULL, dictionary = NULL) {
  check_dots_empty()
  object <- check_fit(object)
  type <- arg_match0(type, c("tradeoff", "rules", "intervals", "flow"))
  if (type == "tradeoff") {
    return(tradeoff_ggplot(tradeoff_curve(
      object, new_data, truth, budget, {{ weights }}, {{ groups }}
    )))
  }
  if (type == "flow") {
    rows <- flow_rows(
      object, new_data, truth, {{ weights }}, {{ groups }}, dictionary
    )
    return(flow_ggplot(flow_chart(object, rows, n, width, max_lines)))
  }
  draws <- draw_arguments(new_data, rlang::enquo(weights), rlang::enquo(groups))
  if (any(lengths(c(list(new_data, truth), draws)) > 0L)) {
    stop_input(
      "Only the trade-off and the flow chart take {.arg new_data} and
       {.arg truth}, or {.arg weights} and {.arg groups}."
    )
  }
  display <- display_fit(object, new_wording(object, dictionary), level)
  rows <- place_rules(display, n, width, max_lines)
  means <- "mean" %in% names(rows)
  threshold <- decision_cuts(object$task[[if (means) "decision" else "priced"]])
  if (type == "intervals") {
    against <- as_venn_rules(object)$against
    return(intervals_ggplot(rows, level, against, threshold))
  }
  rows$agreement <- rows$accuracy
  measures <- if (means) {
    c("mean", "actual_over_expected")
  } else if (!is.null(threshold)) {
    "event_rate"
  } else {
    if (is.null(task_bands(object$task))) "accuracy" else "agreement"
  }
  measures_ggplot(
    rows, c("coverage", measures),
    table_figures_text(object) %||%
      paste0("Measured on ", held_out(object)$rows, ".")
  )
}

#' @rdname autoplot.partial_rules
#' @exportS3Method ggplot2::autoplot
autoplot.summary.partial_rules <- function(object,
                                           type = c(
                                             "tradeoff", "flow", "benefit",
                                             "calibration"
                                           ),
                                           n = 25, width = 60, max_lines = 65,
                                           ..., budget = NULL) {
  check_dots_empty()
  check_summary(object)
  fit <- object$fit
  counts <- object$counts
  type <- arg_match0(type, c("tradeoff", "flow", "benefit", "calibration"))
  if (type %in% c("benefit", "calibration")) {
    return(performance_ggplot(object, type))
  }
  if (type == "flow") {
    rows <- list(
      counts = counts, rows = object$measured_on,
      labelled = object$against == "truth", wording = object$wording
    )
    return(flow_ggplot(flow_chart(fit, rows, n, width, max_lines)))
  }
  figures <- prefix_figures(counts, fit$rules, fit$task)
  figures$chosen <- figures$rules == fit$cut
  figures <- new_table(c(figures, budget_columns(fit, counts)))
  rows <- cumsum(c(0, sum_by(counts$rows, counts$rule, length(fit$rules))))
  figures <- take_rows(figures, distant_prefixes(rows, fit$cut + 1L))
  attr(figures, "measured_on") <- object$measured_on
  tradeoff_ggplot(prefix_curve(fit, figures, budget))
}

#' @rdname autoplot.partial_rules
#' @exportS3Method ggplot2::autoplot
autoplot.rule_set <- function(object, n = 25, width = 60, max_lines = 65, ...) {
  check_dots_empty()
  measures <- Filter(is.double, object$measures)
  if (length(measures) == 0L) {
    stop_input(c(
      "These rules have no measures to plot.",
      i = "Measure them on data with {.fn venn_calibrate}, and plot that."
    ))
  }
  display <- c(display_rules(object, n), list(rows = measures))
  rows <- place_rules(display, n, width, max_lines)
  measures_ggplot(rows, names(measures), object$info$measured_on)
}

#' @rdname autoplot.partial_rules
#' @exportS3Method ggplot2::autoplot
autoplot.venn_rules <- function(object, n = 25, width = 60, max_lines = 65,
                                level = 0.95, ...) {
  check_dots_empty()
  object <- as_venn_rules(object)
  level <- check_number(level, 0, 1, open = c("min", "max"))
  display <- display_venn(object, n, level)
  rows <- place_rules(display, n, width, max_lines)
  intervals_ggplot(rows, level, object$against, display$threshold)
}
