# Reasons and advice in words, the user's own where there are any.

# By this much, a class's values must be likelier to lie above others' than
# below, for the column to have a side.
clear_lead <- 0.1

# What to call each of the columns `names`: its label in the fit, else that in
# the new rows, else its name.
column_titles <- function(names, summary, new_data) {
  labels <- c(summary$labels, column_labels(as_table(new_data)))
  found <- unname(labels[match(names, names(labels))])
  stats::setNames(ifelse(is.na(found), names, found), names)
}

bound_words <- function(op, spec) {
  words <- if (spec$type %in% c("date", "datetime")) {
    c("on or before", "before", "after", "on or after")
  } else {
    c("at most", "below", "above", "at least")
  }
  words[match(op, bound_ops)]
}

# A test for a gap, or one or two bounds, as what follows a column's title.
conditions_words <- function(conditions, spec) {
  words <- vapply(conditions, function(one) {
    switch(one$op,
      missing = "missing",
      present = "given",
      paste(bound_words(one$op, spec), values_text(one$value, spec))
    )
  }, "")
  paste("is", paste(words, collapse = " and "))
}

# `parts` with the `label` of each value that has one, and the `side` that it
# can have. Any that lacks a text is worded by the row's own value.
with_own_values <- function(case, parts, titles) {
  parts$label <- rep(NA_character_, nrow(parts))
  for (at in split(seq_len(nrow(parts)), parts$column)) {
    name <- parts$column[[at[[1L]]]]
    spec <- column_spec(case$fit, name)
    column <- conformed_column(case$fit, case$x, name)[parts$row[at]]
    values <- column_values(column, spec)
    if (has_levels(spec) || spec$type == "logical") {
      parts$label[at] <- as.character(values)
    }
    side <- replace(parts$side[at], spec$type == "category", NA)
    blank <- is_blank(values)
    side[is.na(values) | blank] <- "missing"
    parts$side[at] <- side
    bare <- is.na(parts$text[at]) | blank
    parts$text[at[bare]] <-
      own_value_words(titles[[name]], values[bare], side[bare], spec)
  }
  parts
}

own_value_words <- function(title, values, side, spec) {
  sides <- switch(spec$type,
    date = , datetime = c("early, at ", "late, at "),
    logical = c("", ""),
    c("low, at ", "high, at ")
  )
  values <- round_for_reading(values, spec)
  side <- match(side, c("low", "high"), 3L)
  key <- 3 * match(values, values) + side
  first <- which(!duplicated(key))
  paste0(
    title, " is ", c(sides, "")[side[first]], values_text(values[first], spec)
  )[match(key, key[first])]
}

# Four digits, or all those before the point.
round_for_reading <- function(values, spec) {
  if (spec$type != "number") {
    return(values)
  }
  ifelse(abs(values) < 1000, signif(values, 4L), round(values))
}

# Each distinct value is written once. With no word for a `blank`, it is quoted.
values_text <- function(values, spec, blank = "blank") {
  distinct <- unique(values[!is.na(values)])
  text <- if (length(distinct) > 0L) format_value(distinct, spec)
  if (!is.null(blank)) text[is_blank(distinct)] <- blank
  c(text, "missing")[match(values, distinct, length(distinct) + 1L)]
}

# A table of `column`, `when`, `code`, `text` and `group`. A general entry has
# NA as `when`, which is checked against the columns of any `fit`.
check_dictionary <- function(dictionary, fit = NULL) {
  if (is.null(dictionary)) {
    return(NULL)
  }
  if (is.character(dictionary) && rlang::is_named(dictionary)) {
    dictionary <- new_table(list(column = names(dictionary), text = dictionary))
  }
  if (!is.data.frame(dictionary)) {
    stop_input(
      "{.arg dictionary} must be a data frame of {.field column}, {.field code}
       and {.field text}, or texts named by column, not
       {describe_value(dictionary)}."
    )
  }
  check_has_columns(dictionary, c("column", "text"), "dictionary")
  columns <- lapply(dictionary[["column"]], as.character)
  entry <- rep(seq_along(columns), lengths(columns))
  field <- function(name) dictionary_field(dictionary[[name]], name)[entry]
  column <- dictionary_field(unlist(columns), "column")
  text <- field("text")
  code <- if ("code" %in% names(dictionary)) field("code")
  group <- match(code %||% text, code %||% text)
  when <- as.character(dictionary[["when"]] %||% NA)[entry]
  when[!nzchar(when)] <- NA
  for (name in column[duplicated(cbind(column, when))]) {
    stop_input("{.arg dictionary} has more than one entry for {.val {name}}.")
  }
  for (i in which(!is.na(when) & column %in% names(fit$layout$columns))) {
    check_when(when[[i]], column[[i]], column_spec(fit, column[[i]]))
  }
  for (shared in code[text != text[group]]) {
    stop_input(
      "{.arg dictionary} gives the code {.val {shared}} more than one text."
    )
  }
  new_table(list(
    column = column, code = code %||% rep(NA_character_, length(text)),
    when = when, text = text, group = group
  ))
}

# Any label will do for a category, since a fit does not know the rare ones.
check_when <- function(when, name, spec) {
  sides <- if (spec$type == "logical") c(TRUE, FALSE) else c("high", "low")
  known <- c(sides, "missing")
  if (!has_levels(spec) && !when %in% known) {
    stop_input(
      "In {.arg dictionary}, {.field when} for {.val {name}} must be
       {.or {.val {known}}}, not {.val {when}}."
    )
  }
}

# "Income too low" has one side in mind. So a general entry is not for the side
# `contrary` to that on which the rows with the decision `end` clearly lie.
# Several unordered classes have no such side.
with_contrary_sides <- function(dictionary, fit, summary, end) {
  ends <- c(1L, length(fit$task$decisions))
  if (is.null(dictionary) || ends[[2L]] > 2L && is.null(task_bands(fit$task))) {
    return(dictionary)
  }
  dictionary$contrary <- vapply(dictionary$column, function(name) {
    others <- summary$typical[[end]][[name]]
    own <- summary$typical[[sum(ends) - end]][[name]]
    above <- sign(outer(as.double(own$values), as.double(others$values), `-`))
    lead <- sum(above * c(outer(c(own$shares), c(others$shares))), na.rm = TRUE)
    c("high", NA, "low")[[2L + sign(lead) * (abs(lead) > clear_lead)]]
  }, "")
  dictionary
}

# The entry for each of `parts`, or NA: that for its `label`, else for its
# `side`, else the general one. That was written with a value in mind, so it
# does not serve for a missing or blank one, nor for a contrary one.
find_entries <- function(parts, dictionary) {
  parts$side[is_blank(parts$label)] <- "missing"
  parts$label[parts$label %in% ""] <- NA
  dictionary$when[is.na(dictionary$when)] <- ""
  whens <- unique(dictionary$when)
  key <- function(column, when) {
    match(column, dictionary$column) * length(whens) + match(when, whens)
  }
  entry <- rep(NA_integer_, nrow(parts))
  contrary <- dictionary$contrary[match(parts$column, dictionary$column)]
  unmeant <- parts$side == "missing" | parts$side == (contrary %||% NA)
  general <- ifelse(unmeant %in% TRUE, NA, "")
  for (when in list(general, parts$side, parts$label)) {
    found <- match(
      key(parts$column, when), key(dictionary$column, dictionary$when)
    )
    entry[!is.na(found)] <- found[!is.na(found)]
  }
  entry
}

dictionary_field <- function(values, name) {
  if (is.list(values) || anyNA(values) || !all(nzchar(as.character(values)))) {
    stop_input("Every entry of {.arg dictionary} needs one {.field {name}}.")
  }
  format_label(values)
}

# A number for each of the columns `names`, shared by those of one entry.
# If any has none, the error names all that the `style` may come to need.
column_groups <- function(names, style) {
  dictionary <- style$dictionary
  if (is.null(dictionary)) {
    return(seq_along(names))
  }
  if (!all(names %in% dictionary$column)) {
    lacking <- setdiff(style$nameable, dictionary$column)
    lacking <- cli::cli_vec(lacking, list("vec-trunc" = Inf))
    stop_input(c(
      "{.arg dictionary} has no entry for the {cli::qty(lacking)}column{?s}
       {.val {lacking}}.",
      i = "It needs every column that could be a reason."
    ))
  }
  group <- dictionary$group[match(names, dictionary$column)]
  match(group, group)
}
