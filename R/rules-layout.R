# Rules and their figures, laid out for the console.

# Statements on the left, wrapped to the console, and `figures`, a named list
# of text columns, on the right.
layout_rules <- function(statements, figures, labels) {
  if (length(statements) == 0L) {
    return(character())
  }
  cells <- Map(
    function(name, text) format(c(name, text), justify = "right"),
    names(figures), figures
  )
  right <- do.call(paste, c(list(""), unname(cells), sep = "  "))
  labels <- format(c("", labels), justify = "right")
  room <- getOption("width") - nchar(right[[1L]]) - nchar(labels[[1L]]) - 1L
  room <- max(room, 30L)
  blocks <- c(list(""), lapply(statements, function(pieces) {
    wrap_pieces(unlist(lapply(pieces, split_long_piece, room - 4L)), room)
  }))
  first <- cumsum(lengths(blocks)) - lengths(blocks) + 1L
  left <- unlist(blocks)
  margin <- rep(labels[[1L]], length(left))
  margin[first] <- labels
  widths <- nchar(left, "width")
  padding <- strrep(" ", pmax(0L, min(max(widths), room) - widths))
  lines <- paste0(margin, " ", left, padding)
  lines[first] <- paste0(lines[first], right)
  lines <- sub(" +$", "", lines)
  lines[nzchar(lines)]
}

# Splits at spaces, but never inside a quoted name or label.
split_long_piece <- function(piece, room) {
  if (nchar(piece, "width") <= room) {
    return(piece)
  }
  word <- "(?:([\"`])(?:\\\\.|(?!\\1).)*+\\1|\\S)+"
  regmatches(piece, gregexpr(word, piece, perl = TRUE))[[1L]]
}

wrap_pieces <- function(pieces, room) {
  lines <- pieces[[1L]]
  for (piece in pieces[-1L]) {
    last <- length(lines)
    longer <- paste(lines[[last]], piece)
    if (nchar(longer, "width") <= room) {
      lines[[last]] <- longer
    } else {
      lines <- c(lines, paste0("    ", piece))
    }
  }
  lines
}

write_notes <- function(notes) {
  writeLines(strwrap(notes, getOption("width"), exdent = 2L))
}
