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
  size <- graphics::par("fin")
  margins <- c(0.92, 0.57 * size[[1L]], 0.45, 0.6) * pmin(1, min(size) / 4)
  old <- graphics::par(mai = margins)
  on.exit(graphics::par(old))
  graphics::plot.new()
  text <- fit_statements(
    display_statements(display), margins[[2L]] - 0.5, graphics::par("pin")[[2L]]
  )
  heights <- lengths(text$lines) + statement_gap
  shown$y <- cumsum(heights) - heights / 2
  threshold <- display$threshold
  ticks <- probability_ticks(shown, level, threshold)
  graphics::plot.window(range(ticks), c(sum(heights), 0), yaxs = "i")
  draw_statements(shown, text, heights)
  draw_intervals(shown, level, text$cex, ticks)
  graphics::abline(v = threshold, lty = "dashed")
  notes <- c(
    interval_key(level, threshold),
    if (any(shown$contradicted)) "!: contradicted.",
    first_rules_note(length(x$rules), n)
  )
  scale <- graphics::par("cex")
  subject <- encodeString(names(threshold) %||% "the class")
  graphics::mtext(paste("Probability of", subject), 1, 1.5, cex = 0.85 * scale)
  graphics::mtext(
    main, 3, 0.8, at = from_left_edge(0.1), adj = 0, font = 2, cex = scale
  )
  graphics::mtext(
    paste(notes, collapse = " "), 1, 2.6,
    at = from_left_edge(0.1), adj = 0, col = "grey35", cex = 0.7 * scale
  )
  invisible(x)
}

interval_key <- function(level, threshold = NULL) {
  paste0(
    sprintf("Bar: Venn interval. Line: %g%% confidence interval.", 100 * level),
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

# The horizontal position that lies `inches` from the figure's left edge.
from_left_edge <- function(inches) {
  graphics::grconvertX(inches / graphics::par("fin")[[1L]], "nfc")
}

draw_statements <- function(shown, text, heights) {
  band <- seq(1L, nrow(shown), by = 2L)
  graphics::rect(
    from_left_edge(0.05), (shown$y - heights / 2)[band],
    from_left_edge(graphics::par("fin")[[1L]] - 0.05),
    (shown$y + heights / 2)[band], col = "grey95", border = NA, xpd = TRUE
  )
  lines <- lengths(text$lines)
  # On a tall figure, a statement's lines stay together.
  step <- min(1, -graphics::par("cxy")[[2L]] * text$cex)
  top <- shown$y - step * (lines - 1) / 2
  graphics::text(
    from_left_edge(0.32), top, shown$number,
    adj = 1, cex = text$cex, col = "grey35", xpd = TRUE
  )
  graphics::text(
    from_left_edge(0.4), rep(top, lines) + step * (sequence(lines) - 1),
    unlist(text$lines), adj = 0, cex = text$cex, xpd = TRUE
  )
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
  right <- from_left_edge(graphics::par("fin")[[1L]] - 0.1)
  rows <- paste0(ifelse(shown$contradicted, "! ", ""), format_count(shown$n))
  graphics::text(
    right, shown$y, rows, adj = 1, cex = cex, col = colour, xpd = TRUE
  )
  graphics::text(right, 0, "rows", adj = c(1, -0.5), cex = cex, xpd = TRUE)
  graphics::axis(1, ticks, cex.axis = 0.8, mgp = c(3, 0.5, 0))
}
