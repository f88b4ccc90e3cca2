#' Plot the scores of a tuning
#'
#' Draws the cross-validated area against `min_support`, with a line for each
#' `max_conditions`, bars of one standard error, and a ring around the best.
#'
#' @param x A result of [tune_rules()].
#' @param ... Graphical parameters, passed to [plot()].
#' @return The `tidy()` table of `x`, invisibly.
#' @examples
#' set.seed(1)
#' plot(tune_rules(Species ~ ., iris, max_conditions = 1:2))
#' @export
plot.rule_tuning <- function(x, ...) {
  results <- tidy(x)
  support <- as_axis(results$min_support)
  line <- as.integer(as_axis(results$max_conditions))
  lines <- seq_len(max(line))
  # Side by side, so that equal scores do not hide each other.
  place <- as.integer(support) + 0.2 * (line - mean(lines)) / max(lines)
  low <- results$area - results$std_error
  high <- results$area + results$std_error
  frame <- list(
    x = place, y = results$area, type = "n", xaxt = "n", bty = "l",
    xlim = c(0.7, nlevels(support) + 0.3),
    ylim = range(low, high) + c(0, 0.2) * max(max(high) - min(low), 0.001),
    xlab = "min_support", ylab = "Area under accuracy against coverage"
  )
  draw_frame(frame, ...)
  graphics::axis(1L, seq_len(nlevels(support)), levels(support))
  colours <- rep_len(plot_colours[1:4], max(lines))
  shapes <- rep_len(c(16, 17, 15), max(lines))
  graphics::segments(place, low, place, high, col = colours[line])
  for (i in lines) {
    graphics::lines(
      place[line == i], results$area[line == i],
      type = "o", col = colours[[i]], pch = shapes[[i]]
    )
  }
  best <- results$chosen
  graphics::points(place[best], results$area[best], cex = 2.6)
  graphics::legend(
    "top", count_text(unique(results$max_conditions), "condition"),
    col = colours, pch = shapes, lty = 1, bty = "n", cex = 0.8,
    ncol = min(max(lines), 3L), text.width = graphics::strwidth("0 conditions")
  )
  invisible(results)
}
