# A fit and its summary on show.

# Plots draw the figures in `rows`.
display_fit <- function(fit) {
  venn <- as_venn_rules(fit)
  rows <- decision_figures(fit)
  rows$contradicted <- c(
    contradicted_rules(venn$counts, venn$rules$class, judging_decision(venn)),
    FALSE
  )
  # After a plain `else`, no row is left to defer.
  rows <- take_rows(rows, seq_len(fit$cut + all(venn$rules$sizes > 0L)))
  figures <- lapply(rows[c("coverage", "accuracy")], format_share)
  if (sum(rows$n) > 0) {
    figures$`Venn interval` <- format_interval(rows$lower, rows$upper)
  }
  list(
    title = paste0(
      "A decision list of ", count_text(fit$cut, "rule"),
      " in front of a black box (", fit$black_box$label, ")"
    ),
    rules = venn$rules, total = fit$cut, rows = rows,
    deferred = if (nrow(rows) > fit$cut) "ask the black box",
    figures = figures, flagged = rows$contradicted,
    notes = c(figure_notes(fit, rows$contradicted), trait_notes(venn$rules))
  )
}

display_recall <- function(recall) {
  list(
    labels = list(class = encodeString(levels(recall$class))),
    figures = list(
      rows = format_count(recall$rows),
      coverage = format_share(recall$coverage),
      recall = format_share(recall$recall),
      "black box's recall" = format_share(recall$black_box_recall)
    )
  )
}

#' @export
print.partial_rules <- function(x, ...) {
  write_display(display_fit(x), gap = "")
  write_notes(grounds_text(x))
  invisible(x)
}

#' @export
print.summary.partial_rules <- function(x, ...) {
  print(x$fit)
  write_notes(c("", loss_text(x)))
  write_display(display_recall(x$recall))
  write_notes(c("", guarantee_status(x$fit)$text))
  invisible(x)
}
