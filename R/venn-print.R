# Calibrated rules on show.

# The first `n` rules, and then any deferred rows. Plots draw the figures in
# `rows`, and mark the `threshold` if there is one.
display_venn <- function(venn, n, level = 0.95) {
  venn <- as_venn_rules(venn)
  n <- check_count(n, 0, Inf)
  rules <- as_rule_set(venn)
  threshold <- decision_cuts(judging_decision(venn))
  first <- seq_len(min(n, length(rules)))
  shown <- c(first, if (can_defer(rules)) nrow(venn$counts))
  # Deferred rows show their most frequent label, unless there is an event.
  labels <- colnames(venn$counts)
  own <- as.integer(calibrated_classes(venn))
  label <- if (is.null(threshold)) {
    c(own, max.col(venn_sums(venn)$weight, "first")[length(own) + 1L])[shown]
  } else {
    rep(match(names(threshold)[[1L]], labels), length(shown))
  }
  cells <- cbind(shown, label)
  flagged <- is_contradicted(venn, (1 - level) / 2)
  rows <- cell_figures(venn, cells)
  rows[c("from", "to")] <- cell_confidence(venn, cells, level)
  figures <- venn_figures(rows, threshold, level)
  rows$rate <- NULL
  rows$contradicted <- c(flagged, FALSE)[shown]
  last <- length(shown)
  list(
    title = paste0(
      rules_title(rules), ", calibrated against ", venn_targets[[venn$against]]
    ),
    rules = rules[first], total = length(rules),
    deferred = if (can_defer(rules)) {
      commonest <- encodeString(labels[[label[[last]]]])
      telling <- is.null(threshold) && rows$n[[last]] > 0
      c("deferred", if (telling) paste0("(most often ", commonest, ")"))
    },
    rows = rows, threshold = threshold, figures = figures,
    flagged = rows$contradicted, notes = venn_notes(venn, sum(flagged))
  )
}

venn_figures <- function(rows, threshold, level) {
  middle <- if (is.null(threshold)) {
    list(agree = format_count(rows$count))
  } else {
    rate <- list(format_share(rows$rate))
    stats::setNames(rate, paste(encodeString(names(threshold)[[1L]]), "rate"))
  }
  c(
    list(rows = format_count(rows$n)), middle,
    list(`Venn interval` = format_interval(rows$lower, rows$upper)),
    confidence_column(rows$from, rows$to, level)
  )
}

# `flagged` is the number of rules that are contradicted.
venn_notes <- function(venn, flagged) {
  rules <- venn$rules
  decision <- judging_decision(venn)
  c(
    paste(
      "A Venn interval shows how far one more row would move a rate, and not",
      "how well the rate is known."
    ),
    if (!is.null(decision_cuts(decision))) {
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
    if (is_by_weight(venn)) "Rates and intervals are by weight.",
    if ("groups" %in% names(venn$draws$given)) {
      "Intervals count each group as one draw."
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
