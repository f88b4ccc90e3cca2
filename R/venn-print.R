# What print and plot show: the first `n` rules, each with its class, and then
# any deferred rows with their most frequent label.
headline_intervals <- function(venn, n) {
  first <- seq_len(min(n, length(venn$rules)))
  shown <- c(first, if (can_defer(venn$rules)) nrow(venn$counts))
  counts <- venn$counts[shown, , drop = FALSE]
  rule <- category_rules(venn)[shown]
  label <- calibrated_classes(venn)[rule]
  statement <- rule_statements(venn$rules[first])
  if (can_defer(venn$rules)) {
    last <- length(shown)
    label[last] <- colnames(counts)[[which.max(counts[last, ])]]
    statement[[last]] <- deferred_statement(venn, label[last])
  }
  cells <- own_cells(counts, label)
  new_table(c(
    list(
      number = ifelse(is.na(rule), "", rule), statement = statement,
      label = label, n = unname(rowSums(counts)), count = counts[cells],
      contradicted = contradicted_rules(counts, label)
    ),
    lapply(venn_bounds(counts), `[`, cells)
  ))
}

# A list with a plain `else` decides every row.
can_defer <- function(rules) {
  rules$ordered && all(rules$sizes > 0L)
}

deferred_statement <- function(venn, label) {
  c(
    if (length(venn$rules) > 0L) "else deferred" else "always deferred",
    if (any(venn$counts[nrow(venn$counts), ] > 0)) {
      paste0("(most often ", encodeString(as.character(label)), ")")
    }
  )
}

# Bounds are rounded outwards, so the printed interval holds the exact one.
format_interval <- function(lower, upper) {
  sprintf(
    "[%.3f, %.3f]",
    floor(lower * 1000 + 1e-9) / 1000, ceiling(upper * 1000 - 1e-9) / 1000
  )
}

#' @export
print.venn_rules <- function(x, n = 30, ...) {
  n <- check_count(n, 0, Inf)
  rules <- as_rule_set(x)
  shown <- headline_intervals(x, n)
  write_notes(paste0(
    rules_title(rules), ", calibrated against ", venn_targets[[x$against]]
  ))
  figures <- list(
    rows = format_count(shown$n), agree = format_count(shown$count),
    `Venn interval` = format_interval(shown$lower, shown$upper)
  )
  if (any(shown$contradicted)) {
    figures[[" "]] <- ifelse(shown$contradicted, "!", "")
  }
  writeLines(layout_rules(shown$statement, figures, shown$number))
  write_notes(venn_notes(x, length(rules) - n))
  invisible(x)
}

venn_notes <- function(venn, hidden) {
  flagged <- sum(contradicted_rules(venn$counts, venn$rules$class))
  c(
    hidden_rules_note(hidden),
    if (flagged > 0L) {
      paste0(
        "! Calibration contradicts ", count_text(flagged, "rule"),
        ": another label is significantly more frequent."
      )
    },
    if (venn$rules$ordered) {
      rows <- count_text(sum(venn$counts), "calibration row")
      paste0("Counted on ", rows, ".")
    } else if (length(venn$rules) > 1L) {
      "Each interval is for all calibration rows that meet its rule."
    }
  )
}
