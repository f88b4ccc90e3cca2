# A fit and its summary on the console.

#' @export
print.partial_rules <- function(x, ...) {
  figures <- decision_rows(check_fit(x))
  flagged <- figures$contradicted
  columns <- lapply(figures[c("coverage", "accuracy")], format_share)
  if (sum(figures$n) > 0) {
    columns[["Venn interval"]] <- paste0(
      format_interval(figures$lower, figures$upper),
      if (any(flagged)) ifelse(flagged, " !", "  ")
    )
  }
  statements <- c(rule_statements(as_rule_set(x)), deferral_text(x))
  shown <- seq_len(nrow(figures))
  labels <- replace(shown, shown > x$cut, "")
  writeLines(c(
    fit_title(x), "", layout_rules(statements[shown], columns, labels), ""
  ))
  write_notes(c(figure_notes(x, flagged), grounds_text(x)))
  invisible(x)
}

#' @export
print.summary.partial_rules <- function(x, ...) {
  print(x$fit)
  writeLines("")
  write_notes(loss_text(x))
  recall <- x$recall
  writeLines(layout_rules(
    as.list(encodeString(levels(recall$class))), recall_columns(recall),
    labels = rep("", nrow(recall))
  ))
  write_notes(c("", guarantee_status(x$fit)$text))
  invisible(x)
}

recall_columns <- function(recall) {
  list(
    rows = format_count(recall$rows), coverage = format_share(recall$coverage),
    recall = format_share(recall$recall),
    "black box's recall" = format_share(recall$black_box_recall)
  )
}
