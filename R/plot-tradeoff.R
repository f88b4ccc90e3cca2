#' Plot what each further rule buys and costs
#'
#' Draws the quantity that a budget limits against coverage, for each prefix of
#' the list, with the budget's line, the number of rules at each point and the
#' cut marked. It needs ggplot2, and [autoplot()][autoplot.partial_rules] gives
#' the ggplot.
#'
#' @param x A [partial_rules()] fit.
#' @inheritParams tradeoff
#' @param ... `main`, `sub`, `xlab` and `ylab`, which are strings, and `xlim`
#'   and `ylim`, which are pairs of numbers as the axes show them. A flow chart
#'   takes none.
#' @param budget String: `"max_loss"`, `"max_recall_loss"`, `"max_changed"` or
#'   `"min_recall"`. The default is one that you set, if possible the one that
#'   ended the list. `"max_loss"` draws accuracy, or with a threshold or costs
#'   the cost added.
#' @param which String. `"flow"` draws a flow chart instead, of the rows and
#'   events that leave at each rule. See [autoplot.partial_rules()].
#' @return The [tradeoff()] table, invisibly, or for a flow chart `x`.
#' @examplesIf rlang::is_installed("ggplot2")
#' set.seed(1)
#' plot(partial_rules(Species ~ ., iris, black_box = "rpart"))
#' @export
plot.partial_rules <- function(x, new_data = NULL, truth = NULL, ...,
                               budget = NULL, which = c("tradeoff", "flow"),
                               weights = NULL, groups = NULL) {
  rlang::check_installed("ggplot2")
  fit <- check_fit(x)
  if (arg_match0(which, c("tradeoff", "flow")) == "flow") {
    check_dots_empty()
    rows <- flow_rows(fit, new_data, truth, {{ weights }}, {{ groups }})
    draw_flow(flow_chart(fit, rows, 25L, 60L, 65L))
    return(invisible(x))
  }
  curve <- tradeoff_curve(
    fit, new_data, truth, budget, {{ weights }}, {{ groups }}
  )
  units <- c(100, if (curve$share) 100 else 1)
  draw_plot(tradeoff_ggplot(curve), ..., units = units)
  invisible(curve$figures)
}

tradeoff_ggplot <- function(curve) {
  figures <- curve$figures
  figures$value <- curve$values
  figures$state <- curve$states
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
    ggplot2::scale_fill_manual(NULL, values = prefix_fills) +
    ggplot2::scale_linetype_manual(NULL, values = c("dashed", "dotted")) +
    ggplot2::guides(linetype = ggplot2::guide_legend(order = 1L)) +
    ggplot2::labs(
      x = paste("Coverage of", attr(figures, "measured_on")), y = curve$label,
      caption = "A label gives the number of rules at its point."
    ) +
    plot_theme()
}

prefix_fills <- c("Rules in use" = plot_colours[[1L]], "Past the cut" = "white")

tradeoff_curve <- function(fit, new_data, truth, budget, ...) {
  prefix_curve(fit, tradeoff(fit, new_data, truth, ...), budget)
}

# What the plot draws: the `figures` of the trade-off, their `values`
# on the vertical axis with its `label`, their `states` among `prefix_fills`,
# and `lines` for black box and budget.
prefix_curve <- function(fit, figures, budget) {
  table <- budget_table(fit)
  withheld <- is_flattered(fit) && anyNA(figures$loss)
  budget <- plotted_budget(budget %||% if (withheld) "max_changed", table, fit)
  axis <- budget_words(budget, fit$task, "axis")
  # Bands have no accuracy, and their agreement is what is left unchanged.
  values <- figures[[names(axis)]] %||% (1 - figures$changed)
  if (anyNA(values)) {
    stop_input(c(
      "The plot needs rows with true classes and the black box's.",
      i = flattered_text(fit)
    ))
  }
  limit <- utils::head(sort(table$limit[table$budget == budget], TRUE), 1L)
  limit_line <- if (names(axis) == "accuracy") {
    c("Limit" = values[[1L]] - limit[limit < 1])
  } else {
    stats::setNames(limit, rep("Limit", length(limit)))
  }
  list(
    figures = figures, values = values, label = unname(axis),
    lines = c("Black box" = values[[1L]], limit_line),
    share = names(axis) != "loss",
    states = new_classes(1L + (figures$rules > fit$cut), names(prefix_fills))
  )
}

# The loss has a default, so any other budget that the user set is more likely
# what matters.
plotted_budget <- function(budget, table, fit) {
  arguments <- table$budget
  usual <- arguments == "max_loss"
  unset <- !usual & !arguments %in% names(fit$spec)
  preferred <- arguments[order(unset, usual, !table$ends)]
  known <- unname(budget_arguments()[recorded_budgets(fit$limits)])
  arg_match0(budget %||% c(preferred, "max_loss")[[1L]], known, "budget")
}

# The prefixes that have room for a label, starting with the chosen one.
spaced_points <- function(figures, gap = 0.035) {
  named <- integer()
  for (point in order(!figures$chosen)) {
    if (all(abs(figures$coverage[named] - figures$coverage[[point]]) >= gap)) {
      named <- c(named, point)
    }
  }
  named
}

# The places of the prefixes to draw, given the `rows` that each covers: the
# first, the `chosen`, and any whose step would not show a few rows' outcomes.
distant_prefixes <- function(rows, chosen) {
  kept <- unique(c(1L, chosen))
  for (at in seq_along(rows)[-kept]) {
    if (!any(is_few(abs(rows[kept] - rows[[at]])))) kept <- c(kept, at)
  }
  sort(kept)
}
