# Single values as text, the same whatever the options or the locale.

# The shortest decimal that reads back as the same double.
format_number <- function(x) {
  format_number_cpp(as.double(x))
}

short_number <- function(x) {
  format_number(signif(x, 6L))
}

# A class or category that the user may have typed as a number.
format_label <- function(x) {
  if (is.numeric(x)) format_number(x) else as.character(x)
}

quote_text <- function(x) {
  encodeString(x, quote = "\"")
}

# Rounding never shows "all" or "none" where that would be untrue.
format_share <- function(share) {
  text <- sprintf("%.1f%%", 100 * share)
  text[which(text == "100.0%" & share < 1 - 1e-12)] <- ">99.9%"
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

format_name <- function(name) {
  plain <- name == make.names(name)
  name[!plain] <- encodeString(name[!plain], quote = "`")
  name
}

# "a", "a and b", "a, b and c".
join_words <- function(words) {
  last <- length(words)
  if (last <= 1L) {
    return(paste(words, collapse = ""))
  }
  paste(paste(words[-last], collapse = ", "), "and", words[[last]])
}

format_level <- function(level) {
  paste0(format_number(signif(100 * level, 10L)), "%")
}

rules_words <- function(numbers) {
  paste(if (length(numbers) > 1L) "rules" else "rule", join_words(numbers))
}

# For where a label such as 1 would read as a count.
class_words <- function(labels) {
  numeric <- grepl("^[-+.]?[0-9]", labels)
  paste0(ifelse(numeric, "class ", ""), encodeString(labels))
}
