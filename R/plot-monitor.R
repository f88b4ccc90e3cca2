#' Plot a monitor
#'
#' Draws the share and error of each decision by period, any other rate of the
#' book that has an alarm, and then the rules, as far as these are known. The
#' dashed line is the reference rate, and each bar is the 95% interval of one
#' period by itself. Alarms rest on all periods so far, and are marked from the
#' one in which they were raised. It needs ggplot2.
#'
#' @param x,object A monitor from [monitor_rules()].
#' @param rules Integer vector: the rules to draw, with `NA` for the deferred
#'   rows. By default the book comes first, in six rows at most, and then four
#'   rules: those with alarms, and then the largest.
#' @param ... For `plot()`: `main`, `sub`, `xlab` and `ylab`, which are strings,
#'   and `xlim` and `ylim`, which are pairs of periods' positions and of shares.
#'   Otherwise empty.
#' @return `plot()` gives the points drawn as a data frame, invisibly, and
#'   `autoplot()` a ggplot.
#' @inherit monitor_rules examples
#' @export
plot.rule_monitor <- function(x, rules = NULL, ...) {
  draw_plot(ggplot2::autoplot(x, rules), ...)
}

#' @rdname plot.rule_monitor
#' @exportS3Method ggplot2::autoplot
autoplot.rule_monitor <- function(object, rules = NULL, ...) {
  check_dots_empty()
  object <- upgrade(object)
  points <- monitor_points(object, rules)
  columns <- nlevels(points$measure)
  breaks <- period_breaks(object$periods, columns)
  known <- tapply(!is.na(points$rate), points[c("label", "measure")], any)
  # Each panel needs a scale of its own, which a grid would not give.
  strips <- function(panels) {
    label <- ifelse(as.integer(panels$measure) == 1L, paste(panels$label), "")
    empty <- !known[cbind(panels$label, panels$measure)]
    list(paste0(label, "\n", panels$measure, ifelse(empty, ": no data", "")))
  }
  ggplot2::ggplot(points, ggplot2::aes(.data$position, .data$rate)) +
    ggplot2::geom_segment(
      ggplot2::aes(
        .data$position - 0.5, .data$expected, xend = .data$position + 0.5,
        yend = .data$expected, linetype = "Reference"
      ),
      colour = "grey40", na.rm = TRUE
    ) +
    ggplot2::geom_linerange(
      ggplot2::aes(ymin = .data$lower, ymax = .data$upper),
      colour = "grey75", na.rm = TRUE
    ) +
    ggplot2::geom_point(
      ggplot2::aes(colour = .data$state, shape = .data$state),
      na.rm = TRUE, show.legend = c(colour = TRUE, shape = TRUE)
    ) +
    ggplot2::facet_wrap(
      c("label", "measure"), ncol = columns, scales = "free_y",
      labeller = strips
    ) +
    ggplot2::scale_x_continuous(
      breaks = unname(breaks), labels = names(breaks)
    ) +
    ggplot2::scale_y_continuous(labels = percent_labels, n.breaks = 4L) +
    ggplot2::labs(x = NULL, y = NULL) +
    ggplot2::scale_colour_manual(NULL, values = alarm_colours, drop = FALSE) +
    ggplot2::scale_shape_manual(NULL, values = c(16, 17), drop = FALSE) +
    ggplot2::scale_linetype_manual(NULL, values = "dashed") +
    ggplot2::guides(linetype = ggplot2::guide_legend(order = 1L)) +
    plot_theme() +
    ggplot2::theme(
      strip.text = ggplot2::element_text(hjust = 0), strip.clip = "off"
    )
}

alarm_colours <- c("No alarm" = plot_colours[[1L]], Alarm = plot_colours[[2L]])

# One row for each panel and period.
monitor_points <- function(monitor, rules) {
  series <- monitor_series(monitor)
  figures <- monitor_figures(series)
  tests <- series$tests
  ruled <- tests$measure %in% rule_measures
  # Each test has its line of panels, and its column.
  tests$label <- tests$who
  tests$label[ruled] <- slot_labels(monitor$fit)[tests$cell[ruled]]
  valued <- tests$measure %in% c("gaps", "unfamiliar")
  tests$label[valued] <- paste0(tests$who, ": ", tests$measure)[valued]
  tests$column <- 1L + endsWith(tests$measure, "error") +
    2L * (tests$measure == "changed")
  lines <- plotted_lines(tests, figures, monitor$fit, rules)
  columns <- sort(union(1L, tests$column[colSums(!is.na(figures$rate)) > 0]))
  grid <- expand.grid(
    position = seq_along(monitor$periods), line = seq_along(lines),
    column = seq_along(columns)
  )
  test <- match(
    paste(columns[grid$column], lines[grid$line]),
    paste(tests$column, tests$label)
  )
  part <- function(name) figures[[name]][cbind(grid$position, test)]
  titles <- c("Share of rows", "Error", "Changed decisions")
  new_table(list(
    period = monitor$periods[grid$position], position = grid$position,
    rule = test_rules(tests, monitor$fit)[test],
    label = new_classes(grid$line, lines),
    measure = new_classes(grid$column, titles[columns]),
    rate = part("rate"), expected = part("expected"),
    state = new_classes(1L + part("alarm") %in% TRUE, names(alarm_colours)),
    lower = part("lower"), upper = part("upper")
  ))
}

# The labels of the lines of panels to draw.
plotted_lines <- function(tests, figures, fit, rules) {
  slots <- which(tests$measure == "share")
  if (is.null(rules)) {
    alarmed <- tests$label %in% tests$label[colSums(figures$alarm) > 0]
    first <- function(kept, most, ...) {
      ranked <- unique(tests$label[kept][order(!alarmed[kept], ...)])
      intersect(tests$label, utils::head(ranked, most))
    }
    book <- !tests$measure %in% rule_measures &
      (tests$measure == "decision" | alarmed)
    sizes <- colSums(figures$hits[, slots, drop = FALSE], na.rm = TRUE)
    return(c(first(book, 6L), first(slots, 4L, -sizes)))
  }
  numbers <- length(rules) > 0L && (is.numeric(rules) || all(is.na(rules)))
  picked <- if (numbers) match(rules, test_rules(tests, fit)[slots]) else NA
  if (anyNA(picked)) {
    stop_input(
      "{.arg rules} must hold numbers of the fit's {fit$cut} rule{?s}, or
       {.code NA} for its deferred rows."
    )
  }
  tests$label[slots[unique(picked)]]
}

slot_labels <- function(fit, width = 85L) {
  lines <- wrap_statements(rule_statements(as_rule_set(fit)), width, room = 1L)
  c(sprintf("%d. %s", seq_len(fit$cut), unlist(lines)), "Deferred rows")
}

# The positions to label, named by their periods, where `columns` panels share
# the width.
period_breaks <- function(periods, columns) {
  text <- period_text(periods)
  room <- max(2L, 70L %/% (columns * (max(nchar(text, "width")) + 3L)))
  at <- seq(1L, length(text), by = ceiling(length(text) / room))
  stats::setNames(at, text[at])
}
