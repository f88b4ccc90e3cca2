# How a fit reports `counts$table`, its counts on a whole database table.

# `figures` are from the sample. Only the black box's accuracy has to stay so.
with_table_figures <- function(figures, fit) {
  counts <- fit$counts[["table"]]
  if (is.null(counts)) {
    return(figures)
  }
  fit$counts <- list(calibration = counts)
  counted <- decision_figures(fit)
  deferred <- fit$cut + 1L
  counted[deferred, -1L] <- figures[deferred, -1L]
  counted
}

# The words for the rows behind `counts$table`, or NULL.
table_rows_text <- function(fit) {
  counts <- fit$counts[["table"]]
  if (!is.null(counts)) count_text(sum(counts$rows), "held-out table row")
}

table_figures_text <- function(fit) {
  rows <- table_rows_text(fit)
  if (!is.null(rows)) {
    paste0(
      "Coverage and each rule's figures are from ", rows, ": the whole table ",
      "except the training and validation rows. The black box's figures are ",
      "from the ", held_out(fit)$rows, " of a sample. "
    )
  }
}
