# Looks at a training table once, for signs of a file that was read wrongly and
# for columns that cannot give a reason. Nothing is retyped.

# The specs of the columns that rules and black boxes may learn from.
screen_columns <- function(x, arg = "x") {
  check_has_rows(x, arg)
  if (ncol(x) == 0L) {
    stop_input("{.arg {arg}} has no columns to learn from.")
  }
  check_column_count(x, arg)
  check_was_split(x, arg)
  columns <- describe_columns(x)
  x <- new_table(lapply(x, read_column))
  for (name in names(columns)[vapply(columns, has_levels, NA)]) {
    levels <- columns[[name]]$levels
    dated <- mean(is_date_text(utils::head(levels, 1000L)))
    if (length(levels) > 30L && dated > 0.9) {
      report_dates_as_text(levels, name)
    } else {
      report_numbers_as_text(x[[name]], levels, name)
    }
  }
  empty <- vapply(x, function(one) is.na(one[1L]) && all(is.na(one)), NA)
  id_like <- !empty & unlist(Map(is_id_like, x, columns, names(x)))
  if (any(empty)) {
    tell_user("Left out, as every value is missing: {.val {names(x)[empty]}}.")
  }
  if (any(id_like)) {
    tell_user(
      "Left out as id-like, with a new value in most rows:
       {.val {names(x)[id_like]}}."
    )
  }
  for (name in names(x)[may_number_rows(x)]) {
    tell_user(c(
      "Column {.val {name}} may hold row numbers, as saved by {.fn write.csv}.",
      i = "Rules can use it. Drop it, or rename it if it is a measurement."
    ))
  }
  if (all(empty | id_like)) {
    stop_input("{.arg {arg}} has only empty or id-like columns.")
  }
  columns <- columns[!empty & !id_like]
  check_level_counts(columns)
  columns
}

# Whole numbers that never repeat may be a real measurement, so only their
# column's name can show them to be ids.
is_id_like <- function(x, spec, name) {
  if (spec$type == "category") {
    if (length(spec$levels) <= 30L) {
      return(FALSE)
    }
    values <- x[!is.na(x) & x != ""]
    distinct <- length(unique(values))
    return(distinct > 30L && distinct > length(values) / 2)
  }
  spec$type == "number" &&
    grepl("(^|[^A-Za-z])(id|Id|ID)$|[a-z](Id|ID)$", name) &&
    anyDuplicated(x[!is.na(x)]) == 0L && all(x == round(x), na.rm = TRUE)
}

# For each column, whether it holds distinct counts under a name that
# `read.csv()`, readr, `fread()` or pandas gives to a column with none. A file
# that was saved twice has a second one, with a suffix. Such names are also
# given to real measurements, so the column is never left out.
may_number_rows <- function(x) {
  pattern <- "^(X|V1|[.]{3}[12]|Unnamed(: |[.]{2})0)([.][0-9])?$"
  found <- grepl(pattern, names(x))
  found[found] <- vapply(.subset(x, found), function(one) {
    is.numeric(one) && isTRUE(all(one >= 0 & one == round(one))) &&
      anyDuplicated(one) == 0L
  }, NA)
  found
}

check_was_split <- function(x, arg) {
  if (ncol(x) != 1L || !identical(column_type(x[[1L]]), "category")) {
    return(invisible())
  }
  values <- as.character(utils::head(read_column(x[[1L]]), 100L))
  if (all(grepl("[;\t|]|,.*,", values, useBytes = TRUE))) {
    stop_input(c(
      "{.arg {arg}} has one column, and each value holds a separator: the file
       was not split into columns.",
      i = "Read a file with semicolons by {.fn read.csv2} and one with commas by
           {.fn read.csv}, or set {.arg sep}."
    ))
  }
}

looks_like_number <- function(text) {
  grepl("^\\s*[-+]?[0-9.,]*[0-9]([eE][-+]?[0-9]+)?\\s*$", text, useBytes = TRUE)
}

# A factor whose levels are all plain numbers was made on purpose.
report_numbers_as_text <- function(x, levels, name) {
  numeric <- looks_like_number(levels)
  on_purpose <- is.factor(x) && all(numeric) && !any(grepl(",", levels))
  mostly <- sum(numeric) >= 2L && sum(!numeric) <= max(1, length(levels) / 5)
  if (mostly && !on_purpose) {
    tell_user(c(
      "Column {.val {name}} holds numbers as text, which count as categories.",
      i = "{text_as_number_hint(levels)}"
    ))
  }
}

text_as_number_hint <- function(x) {
  text <- unique(as.character(x[!is.na(x)]))
  numeric <- looks_like_number(text)
  commas <- text[numeric & grepl(",", text, fixed = TRUE, useBytes = TRUE)]
  if (length(commas) > 0L) {
    paste(
      quote_text(commas[[1L]]), "has a comma. If it is the decimal mark, read",
      "the file with `dec = \",\"`."
    )
  } else if (any(numeric) && !all(numeric)) {
    paste(
      quote_text(text[!numeric][[1L]]), "is not a number. If it means",
      "missing, list it in `na.strings` when you read the file."
    )
  } else {
    "Text is never converted for you: convert the column first."
  }
}

is_date_text <- function(text) {
  day <- "([0-2]?[0-9]|3[01])"
  name <- "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
  month <- paste0("[-/. ](", day, "|", name, ")[-/. ]")
  year <- "(1[89]|2[01])"
  forms <- c(
    paste0(year, "[0-9]{2}", month, day),
    paste0("(", day, month, "|", name, " ", day, ",? )", year, "?[0-9]{2}")
  )
  pattern <- paste0("^(", paste(forms, collapse = "|"), ")([ T][0-9]+:.*)?$")
  grepl(pattern, text, ignore.case = TRUE, perl = TRUE)
}

report_dates_as_text <- function(levels, name) {
  example <- Find(is_date_text, levels)
  timed <- grepl(":", example, fixed = TRUE)
  tell_user(c(
    paste(
      "Column {.val {name}} looks like dates, such as {.val {example}}, but",
      "holds text."
    ),
    i = paste0(
      "For rules on earlier and later, convert it with {.fn ",
      if (timed) "as.POSIXct" else "as.Date", "}, giving its {.arg format}."
    )
  ))
}
