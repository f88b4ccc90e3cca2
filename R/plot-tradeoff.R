#' Plot what each further rule buys and costs
#'
#' Draws accuracy against coverage for each prefix of the list, with the number
#' of rules at each point and the cut marked.
#'
#' @param x A [partial_rules()] fit.
#' @inheritParams tradeoff
#' @param ... Graphical parameters, passed to [plot()].
#' @return The [tradeoff()] table, invisibly.
#' @examples
#' set.seed(1)
#' plot(partial_rules(Species ~ ., iris, black_box = "rpart"))
#' @export
plot.partial_rules <- function(x, new_data = NULL, truth = NULL, ...) {
  figures <- plotted_tradeoff(x, new_data, truth)
  coverage <- 100 * figures$coverage
  accuracy <- 100 * figures$accuracy
  levels <- accuracy[[1L]] - 100 * c(0, accuracy_budget(x))
  span <- range(accuracy, levels)
  frame <- list(
    x = coverage,
    y = accuracy,
    type = "n",
    xlim = c(0, 100),
    las = 1,
    bty = "l",
    ylim = span + c(-0.3, 0.15) * max(diff(span), 0.5),
    xlab = paste0("Coverage (% of ", attr(figures, "measured_on"), ")"),
    ylab = "Accuracy (%)"
  )
  draw_frame(frame, ...)
  graphics::abline(h = levels, lty = 2:3, col = "grey40")
  graphics::lines(coverage, accuracy, col = "grey60")
  graphics::points(
    coverage, accuracy, pch = 21, cex = ifelse(figures$chosen, 1.8, 1),
    bg = ifelse(figures$rules <= x$cut, "#0072B2", "white")
  )
  named <- spaced_points(figures)
  graphics::text(
    coverage[named], accuracy[named], figures$rules[named], pos = 3,
    offset = 0.7, cex = 0.8
  )
  keys <- seq_len(2L + length(levels))
  graphics::legend(
    "bottomleft",
    c("Rules in use", "Past the cut", "Black box", "Less max_loss")[keys],
    pch = c(21, 21, NA, NA), pt.bg = c("#0072B2", "white"), lty = c(0, 0, 2, 3),
    bty = "n", cex = 0.8, ncol = 2L
  )
  invisible(figures)
}

plotted_tradeoff <- function(fit, new_data, truth) {
  figures <- tradeoff(fit, new_data, truth)
  if (anyNA(figures$accuracy)) {
    stop_input("The plot needs rows with true classes and the black box's.")
  }
  figures
}

# An empty plot from the arguments in `frame`, which the user's override.
draw_frame <- function(frame, ...) {
  do.call(graphics::plot, utils::modifyList(frame, list(...)), quote = TRUE)
}

# `max_loss` where it is a share of accuracy that a plot can show.
accuracy_budget <- function(fit) {
  settings <- fit$settings
  if (is.null(settings$costs) && settings$max_loss < 1) settings$max_loss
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
