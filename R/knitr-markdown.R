# Markdown in which text stays text. Pandoc then escapes it for HTML, LaTeX or
# Word, so there is one writer for all of them.

markdown_text <- function(text) {
  # All ASCII punctuation, but for the harmless signs of figures and sentences.
  special <- "((?![,%=]|[.](\\d|\\s|$))[!-/:-@[-`{-~])"
  text <- gsub(special, "\\\\\\1", text, perl = TRUE)
  # R Markdown reads `\(` and `\[` as the start of maths.
  for (sign in c("(", ")", "[", "]")) {
    entity <- paste0("&#", utf8ToInt(sign), ";")
    text <- gsub(paste0("\\", sign), entity, text, fixed = TRUE)
  }
  # Spaces would collapse, and "a  b" is another category than "a b".
  gsub("(?<= ) ", "&#160;", text, perl = TRUE)
}

# A pipe table of `columns`, a named list of one-line texts. Those numbered in
# `left` are words, and the others are figures. A column in `I()` is already
# Markdown.
markdown_table <- function(columns, left) {
  if (length(columns[[1L]]) == 0L) {
    return(NULL)
  }
  cells <- unname(Map(c, names(columns), columns))
  # Where lines must wrap, pandoc shares out the width as the dashes do.
  widths <- vapply(cells, function(text) max(nchar(text, "width")), 0L)
  words <- seq_along(cells) %in% left
  dashes <- strrep("-", pmin(widths, 36L) + 2L)
  rule <- ifelse(words, paste0(":", dashes), paste0(dashes, ":"))
  plain <- !vapply(columns, inherits, NA, "AsIs")
  cells[plain] <- lapply(cells[plain], markdown_text)
  cells[!words] <- lapply(cells[!words], function(text) {
    text <- gsub(", ", ",&#160;", text, fixed = TRUE)
    c(text[[1L]], gsub(" (to|of) ", "&#160;\\1&#160;", text[-1L]))
  })
  lines <- do.call(paste, c(cells, sep = " | "))
  lines <- append(lines, paste(rule, collapse = " | "), after = 1L)
  paste0("| ", lines, " |", collapse = "\n")
}
