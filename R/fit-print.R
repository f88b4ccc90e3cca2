# A fit on show.

# Plots draw the figures in `rows`.
display_fit <- function(fit, wording = new_wording(fit), level = 0.95,
                        cost = TRUE) {
  venn <- as_venn_rules(fit)
  rows <- decision_figures(fit, level)
  own <- held_out(fit)
  amounts <- tested_amounts(own, fit, level)
  rows[names(amounts)] <- amounts
  rows$contradicted <- c(flagged_rules(venn, amounts, level), FALSE)
  # After a plain `else`, only unfamiliar rows are left to defer.
  defers <- all(venn$rules$sizes > 0L) || rows$coverage[[fit$cut + 1L]] > 0
  rows <- take_rows(rows, seq_len(fit$cut + defers))
  event <- task_event(fit$task)
  figures <- lapply(rows[c("coverage", "accuracy")], format_share)
  if (!is.null(event)) {
    rows[c("lower", "upper")] <- rows[c("event_lower", "event_upper")]
    figures <- list(
      rows = format_count(rows$rows), figures$coverage,
      format_share(rows$event_rate)
    )
    names(figures)[2:3] <- c("coverage", paste(class_words(event), "rate"))
  } else if (!fit$task$labelled) {
    names(figures)[[2L]] <- "agreement"
  }
  rates <- length(figures) + 0:(sum(rows$n) > 0)
  if (sum(rows$n) > 0) {
    figures <- c(figures, confidence_column(rows$from, rows$to, level))
  }
  known <- known_entries(own$counts)
  held <- sum_by(known$rows, pmin(known$rule, fit$cut + 1L), nrow(rows))
  hidden <- hidden_parts(if (sum(rows$n) > 0) rows$n else held)
  figures[rates] <- lapply(figures[rates], replace, hidden, "-")
  if (!is.null(amounts)) {
    figures <- amount_columns(rows, own$counts, fit, level, is_calibrated(fit))
    rows[c("lower", "upper", "from", "to")] <-
      rows[c("mean", "mean", "mean_lower", "mean_upper")]
    hidden <- FALSE
  }
  cost <- if (cost && is_weighted(own$counts)) {
    total_cost(own$ledger, own$counts, fit, level)
  }
  list(
    title = fit_title(fit), rules = venn$rules, total = fit$cut, rows = rows,
    wording = wording,
    deferred = if (nrow(rows) > fit$cut) "ask the black box",
    figures = figures, flagged = rows$contradicted,
    notes = c(
      figure_notes(fit, rows$contradicted, total_cost_text(cost, fit, level)),
      amount_notes(amounts, own$counts, own$ledger), withheld_note(hidden),
      trait_notes(without_veto(venn$rules))
    )
  )
}

fit_title <- function(fit) {
  paste0(
    "A decision list of ", count_text(fit$cut, "rule"),
    " in front of a black box (", fit$black_box$label, ")"
  )
}

#' @rdname summary.partial_rules
#' @param x A [partial_rules()] fit.
#' @export
print.partial_rules <- function(x, ..., dictionary = NULL) {
  fit <- check_fit(x)
  write_display(display_fit(fit, new_wording(fit, dictionary)), gap = "")
  write_notes(grounds_text(fit))
  invisible(x)
}
