# Names and values as SQL. The drivers' own quoting rounds numbers, and in
# sparklyr leaves backslashes alone.

sql_names <- function(dialect, names) {
  dialect$quote_names(names)
}

sql_strings <- function(dialect, text) {
  dialect$quote_strings(text)
}

enclose <- function(text, mark) {
  doubled <- gsub(mark, strrep(mark, 2L), as_utf8(text), fixed = TRUE)
  paste0(mark, doubled, mark, recycle0 = TRUE)
}

postgres_names <- function(names) {
  long <- names[nchar(as_utf8(names), "bytes") > 63L]
  if (length(long) > 0L) {
    stop_input("PostgreSQL would cut {.val {long}} short, at 63 bytes.")
  }
  enclose(names, "\"")
}

# What a backslash means in a plain string depends on a setting of the server.
postgres_strings <- function(text) {
  escaped <- gsub("\\", "\\\\", text, fixed = TRUE)
  paste0(ifelse(escaped == text, "", "E"), enclose(escaped, "'"))
}

spark_names <- function(names) {
  if (any(grepl("${", names, fixed = TRUE))) {
    stop_input(
      "Spark would read part of the name {.val {names}} as a variable."
    )
  }
  enclose(names, "`")
}

# Spark replaces `${name}` even inside a string, and DBI's search for
# placeholders knows nothing of `\'`, so these are written by their codes.
spark_strings <- function(text) {
  for (character in c("\\", "'", "$")) {
    code <- sprintf("\\u%04x", utf8ToInt(character))
    text <- gsub(character, code, text, fixed = TRUE)
  }
  enclose(text, "'")
}

# What a backslash means depends on the SQL mode, as does empty text in MariaDB.
# The prefix sets aside the connection's character set.
mysql_strings <- function(text) {
  text <- as_utf8(text)
  hex <- vapply(text, \(one) paste(charToRaw(one), collapse = ""), "")
  plain <- nzchar(text) & !grepl("\\", text, fixed = TRUE)
  quoted <- ifelse(plain, enclose(text, "'"), sprintf("X'%s'", hex))
  sprintf("_utf8mb4 %s", quoted)
}

sql_server_names <- function(names) {
  sprintf("[%s]", gsub("]", "]]", as_utf8(names), fixed = TRUE))
}

# A backslash at the end of a line would vanish, and the line break with it.
sql_server_strings <- function(text) {
  gsub("\\\\(\r?\n)", "\\\\' + N'\\1", sprintf("N%s", enclose(text, "'")))
}

# For the engines that escape with backslashes whatever their settings.
backslash_strings <- function(text) {
  text <- gsub("([\\\\'])", "\\\\\\1", as_utf8(text))
  text <- gsub("\r", "\\r", gsub("\n", "\\n", text, fixed = TRUE), fixed = TRUE)
  paste0("'", text, "'", recycle0 = TRUE)
}

# For the engines whose names can hold none of the characters `barred`.
unescaped_names <- function(names, mark, barred = mark) {
  for (character in barred) {
    wrong <- names[grepl(character, names, fixed = TRUE)]
    if (length(wrong) > 0L) {
      stop_input(c(
        "This engine allows no {.code {character}} in a name, as {.val {wrong}}
         has.",
        i = "Rename the column, and make the rules again."
      ))
    }
  }
  enclose(names, mark)
}

# A literal passes through the database's character set, which may lack some
# characters, and Oracle's own clients take `&` for a variable.
oracle_strings <- function(text) {
  vapply(as_utf8(text), USE.NAMES = FALSE, FUN.VALUE = "", function(one) {
    bytes <- as.integer(iconv(one, "UTF-8", "UTF-16BE", toRaw = TRUE)[[1L]])
    codes <- colSums(matrix(bytes, 2L) * c(256L, 1L))
    plain <- codes %in% setdiff(32:126, utf8ToInt("&\\"))
    pieces <- sprintf("\\%04X", codes)
    pieces[plain] <- intToUtf8(codes[plain], multiple = TRUE)
    escaped <- paste(pieces, collapse = "")
    if (!nchar(escaped) %in% 1:2000) {
      stop_input(c(
        "Text in Oracle must have 1 to 2,000 characters, not {nchar(escaped)}.",
        i = "Rename the category or class, or use {.code what = \"rule\"}."
      ))
    }
    sprintf(if (all(plain)) "N%s" else "UNISTR(%s)", enclose(escaped, "'"))
  })
}

# An exponent makes a literal a double. Without one it is a decimal or an
# integer, and would be rounded to the precision of a FLOAT column.
sql_numbers <- function(dialect, x) {
  finite <- is.finite(x)
  limits <- dialect$magnitudes
  beyond <- finite & x != 0 & (abs(x) < limits[[1L]] | abs(x) >= limits[[2L]])
  if (any(beyond)) {
    stop_input(c(
      "{dialect$name} cannot read the number {format_number(x[beyond][[1]])}.",
      i = "Rescale its column, and make the rules again."
    ))
  }
  text <- if (is.integer(x)) sprintf("%d", x) else dialect$digits(x)
  long <- which(x != round(x) | abs(x) > 2^24)
  text[long] <- if (is.null(dialect$double_literal)) {
    sub("^([^e]*)$", "\\1e0", text[long])
  } else {
    sprintf(dialect$double_literal, text[long])
  }
  if (!all(finite)) {
    text[!finite] <- sprintf(dialect$infinity, ifelse(x[!finite] < 0, "-", ""))
  }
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

sql_value_type <- function(dialect, values) {
  switch(typeof(values),
    integer = dialect$integer, double = dialect$double, dialect$text
  )
}

# A column in a template, or by itself if there is none.
sql_column <- function(dialect, name, template = NULL) {
  pieces <- strsplit(paste0(template %||% "{}", " "), "{}", fixed = TRUE)[[1L]]
  trimws(paste(pieces, collapse = sql_names(dialect, name)), "right")
}

sql_read <- function(dialect, name, type) {
  if (type == "datetime" && dialect$shifts_times(dialect$con)) {
    stop_input(c(
      "The driver gives R other times for column {.val {name}} than the engine
       holds.",
      i = "Connect without {.code tz_out_convert = \"force\"}."
    ))
  }
  sql_column(dialect, name, dialect$read[[type]])
}

sql_compared <- function(dialect, name, type) {
  if (is.null(dialect$compare[[type]])) {
    return(sql_read(dialect, name, type))
  }
  sql_column(dialect, name, dialect$compare[[type]])
}

# An expression of the SQL `type` that stops the query, because of column
# `name`. It is NULL in an engine that cannot do so.
sql_raise <- function(dialect, name, message, type) {
  if (is.null(dialect$raise)) {
    return(sprintf("CAST(NULL AS %s)", type))
  }
  halves <- strsplit(dialect$raise, "%s", fixed = TRUE)[[1L]]
  paste0(
    "CAST(", halves[[1L]], sql_strings(dialect, message),
    sql_column(dialect, name, halves[[2L]]), " AS ", type, ")"
  )
}

sql_list <- function(items) {
  paste(items, collapse = ", ")
}
