#' Plot a monitor
#'
#' Draws each rule's share, error and changed decisions by period, as far as
#' they are known. The dashed line is the reference rate, and each bar is the
#' exact 95% interval of one period by itself. Alarms rest on all periods so
#' far, and are marked from the one in which they were raised.
#'
#' @param x,object A monitor from [monitor_rules()].
#' @param rules Integer vector: the rules to draw, with `NA` for the deferred
#'   rows. By default six at most: those with alarms, and then the largest.
#' @param ... For `plot()`, graphical parameters that are passed to [plot()].
#'   Otherwise empty.
#' @return `plot()` gives the points drawn as a data frame, invisibly, and
#'   `autoplot()` a ggplot.
#' @inherit monitor_rules examples
#' @export
plot.rule_monitor <- function(x, rules = NULL, ...) {
  points <- monitor_points(x, rules)
  measures <- levels(points$measure)
  old <- graphics::par(c("mfrow", "cex", "mgp", "mar", "oma", "tcl"))
  on.exit(graphics::par(old))
  graphics::par(
    mfrow = c(nlevels(points$label), length(measures)), mgp = c(2, 0.5, 0),
    mar = c(0.6, 3.5, 1.8, 1), oma = c(3.5, 0, 1.5, 0), tcl = -0.3, cex = 0.75
  )
  breaks <- period_breaks(x$periods, length(measures))
  for (rule in split(points, points$label)) {
    for (panel in split(rule, rule$measure)) {
      draw_monitor_panel(panel, ...)
      place <- graphics::par("mfg")
      last <- place[[1L]] == place[[3L]]
      graphics::axis(1L, breaks, if (last) names(breaks) else FALSE)
      if (place[[2L]] == 1L) {
        graphics::mtext(rule$label[[1L]], 3L, 0.3, adj = 0, cex = 0.75)
      }
    }
  }
  centres <- (seq_along(measures) - 0.5) / length(measures)
  graphics::mtext(measures, 3L, 0.2, TRUE, centres, font = 2L, cex = 0.8)
  graphics::legend(
    graphics::grconvertX(0.5, "ndc"), graphics::grconvertY(0, "ndc"),
    c(names(alarm_colours), "Reference"), col = c(alarm_colours, "grey40"),
    pch = c(16, 17, NA), lty = c(0, 0, 2), horiz = TRUE, bty = "n", xjust = 0.5,
    yjust = 0, xpd = NA
  )
  invisible(points)
}

draw_monitor_panel <- function(panel, ...) {
  rates <- unlist(panel[c("lower", "upper", "expected")])
  known <- !all(is.na(panel$rate))
  draw_frame(list(
    x = NA, xlim = range(panel$position) + c(-0.5, 0.5),
    ylim = if (known) range(rates, na.rm = TRUE) else 0:1,
    xaxt = "n", yaxt = "n", xlab = "", ylab = "", bty = "l"
  ), ...)
  if (!known) {
    return(graphics::text(mean(panel$position), 0.5, "No data", col = "grey40"))
  }
  ticks <- pretty(graphics::par("usr")[3:4], 3L)
  graphics::axis(2L, ticks, percent_labels(ticks), las = 1L)
  at <- panel$position
  graphics::lines(
    rep(at, each = 2L) + c(-0.5, 0.5), rep(panel$expected, each = 2L),
    lty = 2L, col = "grey40"
  )
  graphics::segments(at, panel$lower, at, panel$upper, col = "grey75")
  graphics::points(
    at, panel$rate, pch = c(16, 17)[panel$state],
    col = alarm_colours[panel$state]
  )
}

#' @rdname plot.rule_monitor
#' @exportS3Method ggplot2::autoplot
autoplot.rule_monitor <- function(object, rules = NULL, ...) {
  check_no_dots(...)
  points <- monitor_points(object, rules)
  columns <- nlevels(points$measure)
  breaks <- period_breaks(object$periods, columns)
  # Each panel needs a scale of its own, which a grid would not give.
  strips <- function(panels) {
    label <- ifelse(as.integer(panels$measure) == 1L, paste(panels$label), "")
    list(paste0(label, "\n", panels$measure))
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
    ggplot2::scale_x_continuous(NULL, unname(breaks), labels = names(breaks)) +
    ggplot2::scale_y_continuous(NULL, labels = percent_labels, n.breaks = 4L) +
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

# One row for each measure, rule and period.
monitor_points <- function(monitor, rules) {
  series <- monitor_series(check_monitor(monitor))
  by <- lapply(monitor_measures, measure_by_slot, monitor, series)
  by <- by[shown_measures(monitor, by)]
  slots <- plotted_slots(monitor$fit, by, rules)
  part <- function(name) {
    unlist(lapply(by, function(figures) figures[[name]][, slots]), FALSE, FALSE)
  }
  grid <- expand.grid(
    position = seq_along(monitor$periods), slot = seq_along(slots),
    measure = seq_along(by)
  )
  titles <- c(
    share = "Share of rows", error = "Error", changed = "Changed decisions"
  )
  bounds <- binomial_bounds(part("hits"), part("trials"), 0.95)
  new_table(c(
    list(
      period = monitor$periods[grid$position], position = grid$position,
      rule = slot_rules(slots, monitor$fit)[grid$slot],
      label = new_classes(grid$slot, slot_labels(monitor$fit)[slots]),
      measure = new_classes(grid$measure, unname(titles[names(by)])),
      rate = part("rate"), expected = part("expected"),
      state = new_classes(part("alarm") + 1L, names(alarm_colours))
    ),
    lapply(bounds, replace, part("trials") == 0, NA)
  ))
}

plotted_slots <- function(fit, by, rules, most = 6L) {
  slots <- seq_len(monitored_slots(fit))
  if (is.null(rules)) {
    alarms <- Reduce(`+`, lapply(by, function(figures) colSums(figures$alarm)))
    ranked <- order(-alarms[slots], -colSums(by$share$hits)[slots])
    return(sort(utils::head(ranked, most)))
  }
  numbers <- length(rules) > 0L && (is.numeric(rules) || all(is.na(rules)))
  picked <- if (numbers) match(rules, slot_rules(slots, fit)) else NA
  if (anyNA(picked)) {
    stop_input(
      "{.arg rules} must hold numbers of the fit's {fit$cut} rule{?s}, or
       {.code NA} for its deferred rows."
    )
  }
  unique(picked)
}

slot_labels <- function(fit, width = 85L) {
  statements <- rule_statements(as_rule_set(fit))
  lines <- if (fit$cut > 0L) wrap_statements(statements, width, room = 1L)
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
