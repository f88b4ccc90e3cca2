# Rules in a user's own words, for people to read. Tables, SQL and files keep
# the columns' names.

# The `labels` of a fit's columns, its own before those of `new_data`, and a
# `dictionary` as for `principal_reasons()`, taken to be for the rarer decision.
new_wording <- function(fit, dictionary = NULL, new_data = NULL) {
  labels <- c(
    fit[["column_summary"]]$labels,
    if (is.data.frame(new_data)) column_labels(new_data)
  )
  labels <- labels[!duplicated(names(labels))]
  # A label that could stand for another column would change what a rule means.
  unclear <- c(labels[duplicated(labels)], fit$layout$predictors)
  list(
    labels = as.list(labels[!labels %in% unclear]),
    dictionary = with_contrary_sides(
      check_dictionary(dictionary, fit), fit, fit[["column_summary"]],
      1L + length(fit$classes) - usual_end(fit)
    )
  )
}

column_words <- function(names, wording = NULL) {
  at <- match(names, names(wording$labels))
  labels <- as.character(unlist(wording$labels[at[!is.na(at)]]))
  replace(format_name(names), !is.na(at), encodeString(labels))
}

# For each of the `conditions`, the dictionary's text in brackets, or "". A
# range is neither high nor low.
condition_glosses <- function(conditions, ranges, dictionary) {
  vapply(seq_along(conditions$op), function(i) {
    op <- conditions$op[[i]]
    side <- if (op %in% bound_ops && !ranges[[i]]) {
      if (op %in% lower_ops) "high" else "low"
    }
    parts <- data.frame(
      column = conditions$column[[i]],
      side = side %||% if (op == "missing") op else NA,
      label = if (op == "in") as.character(conditions$value[[i]]) else NA
    )
    entries <- find_entries(parts, dictionary)
    text <- toString(encodeString(unique(dictionary$text[entries])))
    if (anyNA(entries)) "" else paste0(" (", text, ")")
  }, "")
}
