# A display is what a result shows, whether on the console or in a document:
# * `title` and `notes`: sentences above and below.
# * `rules`: those shown, of a `total`. `deferred` has the words, if any, for a
#   last row about the rows that meet none. A `wording` gives a user's words.
# * `figures`: named columns of text. `flagged` marks rows in the last of them.
# A table that is not of rules has one column of `labels` in their place.

display_rules <- function(rules, n) {
  n <- check_count(n, 0, Inf)
  shown <- rules[seq_len(min(n, length(rules)))]
  figures <- Map(format_measure, shown$measures, names(shown$measures))
  list(
    title = rules_title(rules), rules = shown, figures = figures,
    total = length(rules),
    notes = c(
      if (length(figures) > 0L && length(rules) > 0L) rules$info$measured_on,
      rules$info$notes, trait_notes(rules)
    )
  )
}

# Each row as the pieces of a sentence.
display_statements <- function(display) {
  deferred <- display$deferred
  if (!is.null(deferred)) {
    sizes <- display$rules$sizes
    start <- if (length(sizes) == 0L) {
      "always"
    } else if (all(sizes > 0L)) {
      "else"
    } else {
      "unfamiliar rows:"
    }
    deferred <- list(c(paste(start, deferred[[1L]]), deferred[-1L]))
  }
  c(rule_statements(display$rules, display$wording), deferred)
}

display_numbers <- function(display) {
  c(seq_along(display$rules$sizes), if (!is.null(display$deferred)) "")
}

with_interval <- function(figures, format = format_share) {
  text <- lapply(figures, format)
  text <- sprintf("%s (%s to %s)", text[[1L]], text[[2L]], text[[3L]])
  text[is.na(figures[[2L]])] <- format(figures[[1L]])[is.na(figures[[2L]])]
  replace(text, is.na(figures[[1L]]), "-")
}

# A named column of the confidence intervals of shares, rounded outwards.
confidence_column <- function(lower, upper, level) {
  text <- sprintf(
    "%.1f%% to %.1f%%", floor(1000 * lower + 1e-9) / 10,
    ceiling(1000 * upper - 1e-9) / 10
  )
  text[is.na(lower)] <- "-"
  stats::setNames(list(text), paste(format_level(level), "confidence"))
}

# Differences of two shares, in percentage points.
format_points <- function(difference) {
  sub("^[+-](0.0)$", "\\1", sprintf("%+.1f", 100 * difference))
}

format_decimals <- function(digits) {
  function(values) {
    text <- sub("^-([0.]+)$", "\\1", sprintf("%.*f", digits, values))
    replace(text, is.na(values), "-")
  }
}

write_display <- function(display, gap = character()) {
  figures <- display$figures
  if (any(display$flagged)) {
    last <- length(figures)
    figures[[last]] <- paste(figures[[last]], ifelse(display$flagged, "!", " "))
  }
  lines <- if (is.null(display$rules)) {
    labels <- display$labels[[1L]]
    layout_rules(as.list(labels), figures, character(length(labels)))
  } else {
    layout_rules(display_statements(display), figures, display_numbers(display))
  }
  write_notes(display$title)
  writeLines(c(gap, lines, gap))
  hidden <- max(0L, display$total - length(display$rules))
  write_notes(c(
    if (hidden > 0L) paste0("... and ", count_text(hidden, "more rule"), "."),
    display$notes
  ))
}

first_rules_note <- function(total, n) {
  if (total > n) paste0("First ", n, " of ", count_text(total, "rule"), ".")
}

# A display of all of an ordered list and its deferred rows, which have the last
# entry of `figures` and of `rows`.
display_list <- function(rules, title, figures, rows = NULL, notes = NULL) {
  defers <- can_defer(rules)
  shown <- seq_len(length(rules) + defers)
  list(
    title = title, rules = rules, total = length(rules),
    deferred = if (defers) "ask the black box",
    figures = lapply(figures, `[`, shown),
    rows = if (!is.null(rows)) take_rows(new_table(rows), shown), notes = notes
  )
}
