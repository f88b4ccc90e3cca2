# Names and values as SQL. The drivers' own quoting rounds numbers, and in
# sparklyr leaves backslashes alone.

# SQLite would take a misspelt name in double quotes for a string.
sql_names <- function(dialect, names) {
  if (dialect$name == "spark" && any(grepl("${", names, fixed = TRUE))) {
    stop_input(
      "Spark would read part of the name {.val {names}} as a variable."
    )
  }
  switch(dialect$name,
    standard = as.character(DBI::dbQuoteIdentifier(dialect$con, names)),
    duckdb = enclose(names, "\""),
    enclose(names, "`")
  )
}

sql_strings <- function(dialect, text) {
  switch(dialect$name,
    standard = as.character(DBI::dbQuoteString(dialect$con, text)),
    spark = enclose(escape_for_spark(text), "'"),
    enclose(text, "'")
  )
}

enclose <- function(text, mark) {
  doubled <- gsub(mark, strrep(mark, 2L), enc2utf8(text), fixed = TRUE)
  paste0(mark, doubled, mark, recycle0 = TRUE)
}

# Spark replaces `${name}` even inside a string, and DBI's search for
# placeholders knows nothing of `\'`, so these are written by their codes.
escape_for_spark <- function(text) {
  for (character in c("\\", "'", "$")) {
    code <- sprintf("\\u%04x", utf8ToInt(character))
    text <- gsub(character, code, text, fixed = TRUE)
  }
  text
}

# An exponent makes a literal a double. Without one it is a decimal or an
# integer, and would be rounded to the precision of a FLOAT column.
sql_numbers <- function(dialect, x) {
  # SQLite may round a short decimal to the neighbouring double.
  in_full <- dialect$name == "sqlite"
  text <- if (in_full) sprintf("%.17g", x) else format_number(x)
  small <- x == round(x) & abs(x) <= 2^24
  plain <- which(!small & !grepl("e", text, fixed = TRUE))
  text[plain] <- paste0(text[plain], "e0")
  infinite <- is.infinite(x)
  text[infinite] <- sprintf(dialect$infinity, ifelse(x[infinite] < 0, "-", ""))
  text
}

sql_values <- function(dialect, x) {
  known <- x[!is.na(x)]
  text <- if (is.logical(x)) {
    ifelse(known, dialect$true, dialect$false)
  } else if (is.numeric(x)) {
    sql_numbers(dialect, known)
  } else {
    sql_strings(dialect, as.character(known))
  }
  replace(rep("NULL", length(x)), !is.na(x), text)
}

sql_list <- function(items) {
  paste(items, collapse = ", ")
}
