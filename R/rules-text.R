# Rules as text. Labels are quoted and numbers are written in full, so that a
# rule means exactly what it prints, whatever the options or the locale.

format_value <- function(value, spec) {
  switch(spec$type,
    number = format_number(value),
    logical = as.character(value),
    date = format_date(value),
    datetime = format_datetime(value, spec$tz),
    quote_text(value)
  )
}

format_date <- function(days) {
  text <- format(.Date(days), "%Y-%m-%d")
  partial <- days != round(days) | is.infinite(days)
  text[partial] <- format_datetime(days[partial] * 86400, "UTC")
  text
}

format_datetime <- function(seconds, tz) {
  whole <- .POSIXct(floor(seconds), tz)
  decimals <- nchar(sub("^[^.]*[.]?", "", format_number(seconds)))
  fraction <- substring(sprintf("%.*f", decimals, seconds %% 1), 2L)
  clock <- format(whole, "%Y-%m-%d %H:%M:%S")
  text <- paste0(clock, fraction, format(whole, " %Z"))
  ifelse(is.finite(seconds), text, format_number(seconds))
}

test_text <- function(op, value, spec) {
  words <- operator_text(op, length(value))
  if (op %in% c("missing", "present")) {
    words
  } else if (length(value) > 1L) {
    paste0(words, " {", paste(format_value(value, spec), collapse = ", "), "}")
  } else if (spec$type == "logical") {
    paste("is", value == (op == "in"))
  } else {
    paste(words, format_value(value, spec))
  }
}

# One text for each of the distinct conditions.
condition_text <- function(rules, wording = NULL) {
  conditions <- rules$conditions
  specs <- rules$columns[conditions$column]
  tests <- as.character(Map(test_text, conditions$op, conditions$value, specs))
  paste(column_words(conditions$column, wording), tests)
}

# The printed parts of all rules: one for each condition, except that a lower
# bound followed by an upper bound on its column makes one range. A
# `wording` is from `new_wording()`.
rule_parts <- function(rules, wording = NULL) {
  conditions <- rules$conditions
  members <- rules$members
  owner <- member_rules(rules)
  text <- condition_text(rules, wording)[members]
  lower <- which((conditions$op %in% lower_ops)[members])
  opens <- lower[which(
    owner[lower + 1L] == owner[lower] &
      conditions$op[members[lower + 1L]] %in% upper_ops &
      conditions$column[members[lower + 1L]] ==
        conditions$column[members[lower]]
  )]
  distinct <- unique(members[opens])
  starts <- vapply(distinct, function(i) {
    spec <- rules$columns[[conditions$column[[i]]]]
    paste(
      format_value(conditions$value[[i]], spec),
      chartr(">", "<", conditions$op[[i]])
    )
  }, "")
  closes <- opens + 1L
  text[closes] <- paste(starts[match(members[opens], distinct)], text[closes])
  if (!is.null(wording$dictionary)) {
    text <- paste0(text, condition_glosses(
      take_rows(conditions, members), seq_along(text) %in% closes,
      wording$dictionary
    ))
  }
  kept <- replace(rep(TRUE, length(text)), opens, FALSE)
  list(rule = owner[kept], text = text[kept])
}

# One text for each rule. A rule with no condition reads `TRUE`.
rule_text <- function(rules) {
  parts <- rule_parts(rules)
  place <- sequence(tabulate(parts$rule, length(rules)))
  text <- rep("TRUE", length(rules))
  for (step in seq_len(max(0L, place))) {
    at <- place == step
    rule <- parts$rule[at]
    part <- parts$text[at]
    text[rule] <- if (step == 1L) part else paste(text[rule], "&", part)
  }
  text
}
