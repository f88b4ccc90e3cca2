#' Plot with ggplot2
#'
#' Methods for `ggplot2::autoplot()`:
#' * `"tradeoff"`: the budgeted quantity against coverage for each prefix of a
#'   fit's list, with the number of rules at each point.
#' * `"rules"`: each rule beside its measures, such as coverage and accuracy.
#'   This is the plot of a [rule_set()].
#' * `"intervals"`: each rule beside the probability that its class is right:
#'   the Venn interval as a bar, and the exact binomial confidence interval as
#'   a line. This is the plot of rules from [venn_calibrate()].
#' * `"flow"`: a flow chart of the rows that leave at each rule of a fit, and
#'   of the events among them: the threshold's class, or else the rarer of two.
#'
#' @param object A [partial_rules()] fit, a [rule_set()] with measures, or
#'   rules from [venn_calibrate()].
#' @param type String: `"tradeoff"`, `"rules"`, `"intervals"` or `"flow"`.
#' @param new_data,truth,budget For the trade-off and the flow chart, as in
#'   [plot.partial_rules()].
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
                                   ..., budget = NULL) {
  check_no_dots(...)
  type <- check_choice(type, c("tradeoff", "rules", "intervals", "flow"))
  if (type == "tradeoff") {
    return(tradeoff_ggplot(tradeoff_curve(object, new_data, truth, budget)))
  }
  if (type == "flow") {
    chart <- flow_chart(object, new_data, truth, n, width, max_lines)
    return(flow_ggplot(chart))
  }
  if (!is.null(new_data) || !is.null(truth)) {
    stop_input(
      "Only the trade-off and the flow chart take {.arg new_data} and
       {.arg truth}."
    )
  }
  display <- display_fit(object)
  threshold <- rule_decision(object$settings)$threshold
  rows <- place_rules(display, n, width, max_lines)
  note <- first_rules_note(display$total, n)
  if (type == "rules") {
    measured <- table_figures_text(object) %||%
      paste0("Measured on ", held_out(object)$rows, ".")
    shown <- c("coverage", if (is.null(threshold)) "accuracy" else "event_rate")
    return(measures_ggplot(rows, shown, c(measured, note)))
  }
  rows$count <- round(rows$lower * (rows$n + 1))
  against <- as_venn_rules(object)$against
  intervals_ggplot(rows, level, against, note, threshold)
}

#' @rdname autoplot.partial_rules
#' @exportS3Method ggplot2::autoplot
autoplot.rule_set <- function(object, n = 25, width = 60, max_lines = 65, ...) {
  check_no_dots(...)
  measures <- Filter(is.double, object$measures)
  if (length(measures) == 0L) {
    stop_input(c(
      "These rules have no measures to plot.",
      i = "Measure them on data with {.fn venn_calibrate}, and plot that."
    ))
  }
  display <- c(display_rules(object, n), list(rows = measures))
  rows <- place_rules(display, n, width, max_lines)
  notes <- c(object$info$measured_on, first_rules_note(length(object), n))
  measures_ggplot(rows, names(measures), notes)
}

#' @rdname autoplot.partial_rules
#' @exportS3Method ggplot2::autoplot
autoplot.venn_rules <- function(object, n = 25, width = 60, max_lines = 65,
                                level = 0.95, ...) {
  check_no_dots(...)
  display <- display_venn(object, n)
  rows <- place_rules(display, n, width, max_lines)
  note <- first_rules_note(length(object$rules), n)
  intervals_ggplot(rows, level, object$against, note, display$threshold)
}

tradeoff_ggplot <- function(curve) {
  figures <- curve$figures
  states <- c("Rules in use" = "#0072B2", "Past the cut" = "white")
  figures$value <- curve$values
  figures$state <- new_classes(curve$past + 1L, names(states))
  marks <- data.frame(y = unname(curve$lines))
  marks$name <- factor(names(curve$lines), names(curve$lines))
  ggplot2::ggplot(figures, ggplot2::aes(.data$coverage, .data$value)) +
    ggplot2::geom_hline(
      ggplot2::aes(yintercept = .data$y, linetype = .data$name), marks,
      colour = "grey40"
    ) +
    (if (nrow(figures) > 1L) ggplot2::geom_path(colour = "grey60")) +
    ggplot2::geom_point(
      ggplot2::aes(fill = .data$state),
      shape = 21, size = ifelse(figures$chosen, 4, 2)
    ) +
    ggplot2::geom_text(
      ggplot2::aes(label = .data$rules, fontface = 1 + .data$chosen),
      figures[spaced_points(figures), ], vjust = -1.1, size = 3.2
    ) +
    # Without a least range, a difference of one row would fill the plot.
    ggplot2::expand_limits(x = 0:1, y = curve$lines[[1L]] - c(0, 0.005)) +
    ggplot2::scale_x_continuous(labels = percent_labels) +
    ggplot2::scale_y_continuous(
      labels = if (curve$share) percent_labels else format, expand = c(0.1, 0)
    ) +
    ggplot2::scale_fill_manual(NULL, values = states) +
    ggplot2::scale_linetype_manual(NULL, values = c("dashed", "dotted")) +
    ggplot2::labs(
      x = paste("Coverage of", attr(figures, "measured_on")), y = curve$label,
      caption = "A label gives the number of rules at its point."
    ) +
    plot_theme()
}

percent_labels <- function(share) {
  paste0(format(100 * share, trim = TRUE, decimal.mark = "."), "%")
}

plot_theme <- function() {
  ggplot2::theme_minimal() + ggplot2::theme(
    legend.position = "bottom", panel.grid.minor = ggplot2::element_blank(),
    plot.caption = ggplot2::element_text(colour = "grey35", hjust = 0),
    plot.caption.position = "plot", plot.title.position = "plot"
  )
}
