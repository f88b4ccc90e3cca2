# Calibrated rules on show.

# The first `n` rules, each with its class, and then any deferred rows with
# their most frequent label. Plots draw the figures in `rows`.
display_venn <- function(venn, n) {
  n <- check_count(n, 0, Inf)
  rules <- as_rule_set(venn)
  first <- seq_len(min(n, length(rules)))
  shown <- c(first, if (can_defer(rules)) nrow(venn$counts))
  counts <- venn$counts[shown, , drop = FALSE]
  label <- calibrated_classes(venn)[category_rules(venn)[shown]]
  deferred <- NULL
  if (can_defer(rules)) {
    last <- counts[length(shown), ]
    commonest <- colnames(counts)[[which.max(last)]]
    label[length(shown)] <- commonest
    deferred <- c(
      "deferred",
      if (any(last > 0)) paste0("(most often ", encodeString(commonest), ")")
    )
  }
  cells <- own_cells(counts, label)
  rows <- new_table(c(
    list(
      n = unname(rowSums(counts)), count = counts[cells],
      contradicted = contradicted_rules(counts, label)
    ),
    lapply(venn_bounds(counts), `[`, cells)
  ))
  flagged <- sum(contradicted_rules(venn$counts, rules$class))
  counted <- sum(venn$counts)
  list(
    title = paste0(
      rules_title(rules), ", calibrated against ", venn_targets[[venn$against]]
    ),
    rules = rules[first], total = length(rules), deferred = deferred,
    rows = rows,
    figures = list(
      rows = format_count(rows$n), agree = format_count(rows$count),
      `Venn interval` = format_interval(rows$lower, rows$upper)
    ),
    flagged = rows$contradicted, notes = c(
      if (flagged > 0L) {
        paste0(
          "! Calibration contradicts ", count_text(flagged, "rule"),
          ": another label is significantly more frequent."
        )
      },
      if (rules$ordered) {
        sprintf("Counted on %s.", count_text(counted, "calibration row"))
      } else if (length(rules) > 1L) {
        "Each interval is for all calibration rows that meet its rule."
      },
      unfamiliar_note(rules)
    )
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
  write_display(display_venn(x, n))
  invisible(x)
}
