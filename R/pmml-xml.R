# The lines of an element. `...` are its attributes, of which NULL is left out,
# and `children` the lines, or a list of the elements, within it.
xml_element <- function(.tag, ..., children = NULL) {
  values <- vapply(Filter(Negate(is.null), list(...)), as.character, "")
  attributes <- sprintf(" %s=\"%s\"", names(values), escape_xml(values))
  start <- paste0("<", .tag, paste(attributes, collapse = ""))
  children <- unlist(children, use.names = FALSE)
  if (length(children) == 0L) {
    return(paste0(start, "/>"))
  }
  c(paste0(start, ">"), paste0("  ", children), paste0("</", .tag, ">"))
}

# A parser would turn tabs and line breaks in an attribute into spaces.
xml_escapes <- c(
  "&" = "&amp;", "<" = "&lt;", ">" = "&gt;", "\"" = "&quot;", "\t" = "&#9;",
  "\n" = "&#10;", "\r" = "&#13;"
)

escape_xml <- function(text) {
  text <- enc2utf8(text)
  for (value in text) {
    if (any(utf8ToInt(value) %in% c(1:8, 11:12, 14:31, 0xfffe, 0xffff, NA))) {
      stop_input("XML cannot hold a character of {.val {value}}.")
    }
  }
  for (character in names(xml_escapes)) {
    text <- gsub(character, xml_escapes[[character]], text, fixed = TRUE)
  }
  text
}
