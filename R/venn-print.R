# Calibrated rules on show.

# The first `n` rules, and then any deferred rows. Plots draw the figures in
# `rows`, and mark the `threshold` if there is one.
display_venn <- function(venn, n) {
  n <- check_count(n, 0, Inf)
  rules <- as_rule_set(venn)
  decision <- judging_decision(venn)
  threshold <- decision$threshold
  first <- seq_len(min(n, length(rules)))
  shown <- c(first, if (can_defer(rules)) nrow(venn$counts))
  counts <- venn$counts[shown, , drop = FALSE]
  label <- shown_labels(venn, threshold)[shown]
  cells <- own_cells(counts, label)
  flagged <- contradicted_rules(venn$counts, rules$class, decision)
  rows <- new_table(c(
    list(
      n = unname(rowSums(counts)), count = counts[cells],
      contradicted = c(flagged, FALSE)[shown]
    ),
    lapply(venn_bounds(counts), `[`, cells)
  ))
  last <- length(shown)
  list(
    title = paste0(
      rules_title(rules), ", calibrated against ", venn_targets[[venn$against]]
    ),
    rules = rules[first], total = length(rules),
    deferred = if (can_defer(rules)) {
      commonest <- encodeString(as.character(label[[last]]))
      telling <- is.null(threshold) && rows$n[[last]] > 0
      c("deferred", if (telling) paste0("(most often ", commonest, ")"))
    },
    rows = rows, threshold = threshold, figures = venn_figures(rows, threshold),
    flagged = rows$contradicted, notes = venn_notes(venn, sum(flagged))
  )
}

# The label whose probability each category shows: the event of a threshold, or
# else the rule's class, and for deferred rows their most frequent.
shown_labels <- function(venn, threshold) {
  counts <- venn$counts
  codes <- if (is.null(threshold)) {
    own <- own_cells(counts, venn$rules$class)[, 2L]
    c(own, if (venn$rules$ordered) which.max(counts[nrow(counts), ]))
  } else {
    rep(match(names(threshold), colnames(counts)), nrow(counts))
  }
  new_classes(unname(codes), colnames(counts))
}

venn_figures <- function(rows, threshold) {
  middle <- if (is.null(threshold)) {
    list(agree = format_count(rows$count))
  } else {
    rate <- list(format_share(ratio(rows$count, rows$n)))
    stats::setNames(rate, paste(encodeString(names(threshold)), "rate"))
  }
  c(
    list(rows = format_count(rows$n)), middle,
    list(`Venn interval` = format_interval(rows$lower, rows$upper))
  )
}

# `flagged` is the number of rules that are contradicted.
venn_notes <- function(venn, flagged) {
  rules <- venn$rules
  decision <- judging_decision(venn)
  c(
    if (!is.null(decision$threshold)) {
      paste0(
        "Rates and intervals are for the event, and the decision is ",
        decision_text(decision), "."
      )
    } else if (!is.null(decision$costs)) {
      "Rules are judged by their costs."
    },
    if (flagged > 0L) {
      paste0(
        "! Calibration contradicts ", count_text(flagged, "rule"), ": ",
        contradiction_text(decision), "."
      )
    },
    if (rules$ordered) {
      sprintf("Counted on %s.", count_text(sum(venn$counts), "calibration row"))
    } else if (length(rules) > 1L) {
      "Each interval is for all calibration rows that meet its rule."
    },
    trait_notes(rules)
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
