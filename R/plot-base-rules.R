# Base plots with a rule on each row.

# Margins in inches, of which the rules get the share `left` of the figure. A
# small figure gets smaller ones.
rules_margins <- function(left, top, right) {
  size <- graphics::par("fin")
  c(0.92, left * size[[1L]], top, right) * pmin(1, min(size) / 4)
}

# Starts a plot over the range of `ticks`, with the `statements` and their
# `numbers` in its left margin. Gives each row's `y`, and the text's `cex`.
start_rules_plot <- function(statements, numbers, ticks) {
  graphics::plot.new()
  text <- fit_statements(
    statements, graphics::par("mai")[[2L]] - 0.5, graphics::par("pin")[[2L]]
  )
  lines <- lengths(text$lines)
  heights <- lines + statement_gap
  y <- cumsum(heights) - heights / 2
  graphics::plot.window(range(ticks), c(sum(heights), 0), yaxs = "i")
  band <- seq(1L, length(y), by = 2L)
  graphics::rect(
    from_left_edge(0.05), (y - heights / 2)[band], from_right_edge(0.05),
    (y + heights / 2)[band], col = "grey95", border = NA, xpd = TRUE
  )
  # On a tall figure, a statement's lines stay together.
  step <- min(1, -graphics::par("cxy")[[2L]] * text$cex)
  top <- y - step * (lines - 1) / 2
  graphics::text(
    from_left_edge(0.32), top, numbers,
    adj = 1, cex = text$cex, col = "grey35", xpd = TRUE
  )
  graphics::text(
    from_left_edge(0.4), rep(top, lines) + step * (sequence(lines) - 1),
    unlist(text$lines), adj = 0, cex = text$cex, xpd = TRUE
  )
  list(y = y, cex = text$cex)
}

# The axis under the plot, its `title`, and a line of `notes`.
draw_rules_axis <- function(ticks, labels, title, notes) {
  graphics::axis(1, ticks, labels, cex.axis = 0.8, mgp = c(3, 0.5, 0))
  scale <- graphics::par("cex")
  graphics::mtext(title, 1, 1.5, cex = 0.85 * scale)
  graphics::mtext(
    paste(notes, collapse = " "), 1, 2.6,
    at = from_left_edge(0.1), adj = 0, col = "grey35", cex = 0.7 * scale
  )
}

# The horizontal position that lies `inches` from the figure's left edge.
from_left_edge <- function(inches) {
  graphics::grconvertX(inches / graphics::par("fin")[[1L]], "nfc")
}

from_right_edge <- function(inches) {
  from_left_edge(graphics::par("fin")[[1L]] - inches)
}

# The space between two statements of a base plot, in lines.
statement_gap <- 0.3

# The largest type in which the statements fit a box on the open device, given
# in inches.
fit_statements <- function(statements, width, height) {
  line_height <- 0.9 * graphics::par("cin")[[2L]] * graphics::par("cex")
  for (cex in seq(0.9, 0.5, by = -0.05)) {
    room <- height / (cex * line_height) - statement_gap * length(statements)
    narrowest <- graphics::strwidth("i", "inches", cex)
    for (characters in seq(max(20, min(200, width %/% narrowest)), 20, -3)) {
      lines <- wrap_statements(statements, characters, room)
      if (max(graphics::strwidth(unlist(lines), "inches", cex)) <= width) {
        break
      }
    }
    if (!any(attr(lines, "abridged")) && sum(lengths(lines)) <= room) {
      break
    }
  }
  list(lines = lines, cex = cex)
}
