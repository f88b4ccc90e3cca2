# Fits the text of rules into a plot, in base graphics or ggplot2.

# The lines of each statement, of `width` characters at most. The longest are
# abridged, to `least` lines if need be, until all fit in `room` lines.
wrap_statements <- function(statements, width, room = Inf, least = 1L) {
  lines <- lapply(lapply(statements, break_pieces, width), wrap_pieces, width)
  most <- max(lengths(lines))
  while (most > least && sum(pmin(lengths(lines), most)) > room) {
    most <- most - 1L
  }
  long <- lengths(lines) > most
  lines[long] <- lapply(statements[long], abridge_statement, most, width)
  structure(lines, abridged = long)
}

# A piece that is too long for a line is broken, at a space if it has one.
break_pieces <- function(pieces, width) {
  part <- sprintf(".{1,%1$d}(?= |$)|.{%1$d}", width - 4L)
  parts <- regmatches(pieces, gregexpr(part, pieces, perl = TRUE))
  sub("^ ", "", unlist(parts))
}

# Drops conditions from the end until `most` lines are enough. The class stays.
abridge_statement <- function(pieces, most, width) {
  last <- length(pieces)
  class <- cli::ansi_strtrim(pieces[[last]], width %/% 2L, "...")
  parts <- break_pieces(pieces[seq_len(max(1L, last - 1L))], width)
  for (kept in rev(seq_along(parts))) {
    gap <- if (isTRUE(startsWith(parts[kept + 1L], "& "))) "& ..." else "..."
    lines <- wrap_pieces(c(parts[seq_len(kept)], paste(gap, class)), width)
    if (length(lines) <= most) {
      return(lines)
    }
  }
  ending <- paste(if (last > 2L) "& ..." else "...", class)
  paste(strtrim(parts[[1L]], width - nchar(ending, "width") - 1L), ending)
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
