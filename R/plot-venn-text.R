# Fits the rules of a base plot into a box, as measured on the open device.

# The space between two statements, in lines.
statement_gap <- 0.3

# The largest type in which the statements fit a box, given in inches.
fit_statements <- function(statements, width, height) {
  line_height <- 0.9 * graphics::par("cin")[[2L]] * graphics::par("cex")
  for (cex in seq(0.9, 0.5, by = -0.05)) {
    lines <- lapply(statements, wrap_to_inches, width, cex)
    room <- height / (cex * line_height) - statement_gap * length(lines)
    widest <- max(graphics::strwidth(unlist(lines), "inches", cex))
    if (sum(lengths(lines)) <= room && widest <= width) {
      return(list(lines = lines, cex = cex))
    }
  }
  most <- max(lengths(lines))
  while (most > 1L && sum(pmin(lengths(lines), most)) > room) {
    most <- most - 1L
  }
  lines <- lapply(statements, abridge_statement, most, width, cex)
  list(lines = lines, cex = cex)
}

wrap_to_inches <- function(pieces, width, cex) {
  for (room in seq(200L, 5L, by = -5L)) {
    lines <- wrap_pieces(pieces, room)
    if (max(graphics::strwidth(lines, "inches", cex)) <= width) {
      break
    }
  }
  lines
}

# Drops conditions from the end until `most` lines are enough. The first
# condition and the class always stay.
abridge_statement <- function(pieces, most, width, cex) {
  last <- length(pieces)
  pieces <- vapply(pieces, clip_to_inches, "", 0.9 * width, cex)
  lines <- wrap_to_inches(pieces, width, cex)
  for (kept in rev(seq_len(max(0L, last - 2L)))) {
    if (length(lines) <= most) {
      break
    }
    shorter <- c(pieces[seq_len(kept)], "& ...", pieces[[last]])
    lines <- wrap_to_inches(shorter, width, cex)
  }
  if (length(lines) <= most) {
    return(lines)
  }
  ends <- vapply(pieces[c(1L, last)], clip_to_inches, "", 0.45 * width, cex)
  paste(ends, collapse = if (last > 2L) " & ... " else " ")
}

clip_to_inches <- function(text, width, cex) {
  if (graphics::strwidth(text, "inches", cex) <= width) {
    return(text)
  }
  clipped <- paste0(substring(text, 1L, seq_len(min(nchar(text), 300L))), "...")
  clipped[[max(1L, sum(graphics::strwidth(clipped, "inches", cex) <= width))]]
}
