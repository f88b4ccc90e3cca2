#' Plot rules with their intervals
#'
#' Draws each rule beside the probability of its class: the Venn interval as a
#' bar, the exact binomial confidence interval as a line, and the number of
#' calibration rows. A rule that calibration contradicts is red and marked
#' with `!`. The deferred rows of a list come last, in grey, with their most
#' frequent label. For rules with a threshold, every row shows the probability
#' of its event, and a dashed line marks the threshold.
#'
#' Long rules are wrapped, and the type shrinks until they fit. If that is not
#' enough they are cut short with `...`; a larger device shows them in full.
#'
#' @param x Rules from [venn_calibrate()].
#' @param n Integer. The most rules to draw, from the first.
#' @param level Number between 0 and 1. The confidence level.
#' @param main String. The title.
#' @param ... Must be empty.
#' @return `x`, invisibly.
#' @examples
#' rules <- rule_set(
#'   Petal.Length <= 2.5 ~ "setosa",
#'   Petal.Width > 1.7 & Sepal.Length > 6 ~ "virginica"
#' )
#' plot(venn_calibrate(rules, iris, iris$Species))
#' @export
plot.venn_rules <- function(x, n = 25, level = 0.95, main = NULL, ...) {
  check_no_dots(...)
  n <- check_count(n, 1, Inf)
  level <- check_number(level, 0, 1, open = c("min", "max"))
  display <- display_venn(as_venn_rules(x), n)
  shown <- display$rows
  shown$number <- display_numbers(display)
  if (nrow(shown) == 0L) {
    stop_input("There are no rules to plot.")
  }
  main <- main %||% paste("Calibrated against", venn_targets[[x$against]])
  old <- graphics::par(mai = rules_margins(0.57, 0.45, 0.6))
  on.exit(graphics::par(old))
  threshold <- display$threshold
  ticks <- probability_ticks(shown, level, threshold)
  placed <- start_rules_plot(display_statements(display), shown$number, ticks)
  shown$y <- placed$y
  draw_intervals(shown, level, placed$cex, ticks)
  graphics::abline(v = threshold, lty = "dashed")
  subject <- encodeString(names(threshold) %||% "the class")
  draw_rules_axis(ticks, TRUE, paste("Probability of", subject), c(
    interval_key(level, threshold),
    if (any(shown$contradicted)) "!: contradicted.",
    first_rules_note(length(x$rules), n)
  ))
  graphics::mtext(
    main, 3, 0.8, at = from_left_edge(0.1), adj = 0, font = 2,
    cex = graphics::par("cex")
  )
  invisible(x)
}

interval_key <- function(level, threshold = NULL) {
  paste0(
    "Bar: Venn interval. Line: ", format_level(level), " confidence interval.",
    if (!is.null(threshold)) " Dashes: threshold."
  )
}

# The rates of a rare event would crowd into the left edge of 0 to 1.
probability_ticks <- function(rows, level, threshold) {
  if (is.null(threshold)) {
    return(seq(0, 1, by = 0.25))
  }
  confidence <- binomial_bounds(rows$count, rows$n, level)
  pretty(c(0, threshold, rows$upper, confidence$upper), 4L)
}

draw_intervals <- function(shown, level, cex, ticks) {
  colour <- ifelse(shown$contradicted, "#C0392B", "#1F5C99")
  colour[shown$number == ""] <- "grey40"
  graphics::abline(v = ticks, col = "grey85")
  confidence <- binomial_bounds(shown$count, shown$n, level)
  graphics::segments(confidence$lower, shown$y, confidence$upper, col = colour)
  # The border keeps the narrowest bar visible.
  half <- min(0.4, -0.3 * graphics::par("cxy")[[2L]])
  graphics::rect(
    shown$lower, shown$y - half, shown$upper, shown$y + half,
    col = colour, border = colour, lwd = 1.5
  )
  right <- from_right_edge(0.1)
  rows <- paste0(ifelse(shown$contradicted, "! ", ""), format_count(shown$n))
  graphics::text(
    right, shown$y, rows, adj = 1, cex = cex, col = colour, xpd = TRUE
  )
  graphics::text(right, 0, "rows", adj = c(1, -0.5), cex = cex, xpd = TRUE)
}
