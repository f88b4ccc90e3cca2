#' Rules as a table
#'
#' @param x A [rule_set()].
#' @param ... Must be empty.
#' @return A data frame with one row per rule: `rule` (its number), `text`,
#'   `class`, `conditions` (their count; a range counts as two), and then the
#'   measures that the rules came with. In a list, measures are dropped when
#'   rules are removed or reordered, as they would no longer hold.
#' @examples
#' tidy(rule_set(age > 30 & age <= 60 ~ "approve", is.na(income) ~ "refer"))
#' @export
tidy.rule_set <- function(x, ...) {
  check_no_dots(...)
  described <- list(
    rule = seq_along(x$sizes), text = rule_text(x), class = x$class,
    conditions = x$sizes
  )
  new_table(c(described, x$measures))
}

#' @export
as.data.frame.rule_set <- function(x, ...) {
  tidy(x)
}

#' @export
summary.rule_set <- function(object, ...) {
  tidy(object, ...)
}

#' @export
format.rule_set <- function(x, ...) {
  rule_text(x)
}

#' @export
print.rule_set <- function(x, n = 30, ...) {
  n <- check_count(n, 0, Inf)
  shown <- x[seq_len(min(n, length(x)))]
  writeLines(rules_title(x))
  figures <- Map(format_measure, shown$measures, names(shown$measures))
  writeLines(layout_rules(rule_statements(shown), figures))
  write_notes(c(
    if (length(x) > n) {
      paste0("... and ", count_text(length(x) - n, "more rule"), ".")
    },
    if (length(figures) > 0L && length(x) > 0L) x$info$measured_on,
    x$info$notes
  ))
  invisible(x)
}

# Each rule as the pieces of a sentence. A line may break between pieces.
rule_statements <- function(rules) {
  parts <- rule_parts(rules)
  lapply(seq_along(rules$sizes), function(rule) {
    pieces <- parts$text[parts$rule == rule]
    class <- encodeString(as.character(rules$class[[rule]]))
    follows <- rules$ordered && rule > 1L
    if (length(pieces) == 0L) {
      return(paste(if (follows) "else" else "always", class))
    }
    joins <- c(if (follows) "else if" else "if", rep("&", length(pieces) - 1L))
    c(paste(joins, pieces), paste("then", class))
  })
}

# Statements on the left, wrapped to the console, and `figures`, a named list
# of text columns, on the right.
layout_rules <- function(statements, figures = list(),
                         labels = seq_along(statements)) {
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
  lines <- paste(margin, pad_text(left, room))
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

# Pads to the longest text that fits in `room`.
pad_text <- function(text, room) {
  widths <- nchar(text, "width")
  paste0(text, strrep(" ", pmax(0L, min(max(widths), room) - widths)))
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

share_measures <- c(
  "coverage", "accuracy", "support", "confidence", "precision"
)

format_measure <- function(values, name) {
  if (name %in% share_measures) {
    format_share(values)
  } else if (is.double(values) && any(values != round(values), na.rm = TRUE)) {
    sprintf("%.4g", values)
  } else if (is.numeric(values)) {
    format_count(values)
  } else {
    as.character(values)
  }
}

# Rounding never shows "all" or "none" where that would be untrue.
format_share <- function(share) {
  text <- sprintf("%.1f%%", 100 * share)
  text[which(text == "100.0%" & share < 1)] <- ">99.9%"
  text[which(text == "0.0%" & share > 0)] <- "<0.1%"
  text[is.na(share)] <- "-"
  text
}

format_count <- function(n) {
  formatC(n, format = "f", digits = 0L, big.mark = ",", decimal.mark = ".")
}

count_text <- function(n, noun) {
  paste0(format_count(n), " ", noun, ifelse(n == 1, "", "s"))
}

rules_title <- function(rules) {
  kind <- if (rules$ordered) "A decision list of" else "An unordered set of"
  paste(kind, count_text(length(rules), "rule"))
}
