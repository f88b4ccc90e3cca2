# The sentences about a fit that print, knitr and the plots share.

# What follows the table of rules, of which some may be `flagged`.
figure_notes <- function(fit, flagged, cost_text = NULL) {
  held <- held_out(fit)
  figures <- prefix_figures(held$counts, fit$rules, fit$task)[fit$cut + 1L, ]
  c(
    followed_text(fit$task$decision, fit$task$own),
    paste0(
      table_figures_text(fit), "On ", held$rows,
      if (!is_calibrated(fit)) ", which also chose the cut",
      ", the rules decide ", format_share(figures$coverage), ". ",
      changes_text(held$counts, fit), " ", explained_text(held$counts, fit),
      " ", flattered_text(fit) %||% quality_text(figures, held$counts, fit)
    ),
    veto_text(fit, held$stopped), cost_text, lost_classes_text(fit),
    unmet_rules_text(fit),
    unknown_text(held$counts, fit),
    if (is_weighted(held$counts)) "Shares and intervals are by weight.",
    if (isTRUE(fit$record$grouped)) "Intervals count groups, not their rows.",
    costs_text(fit), monotone_text(fit), previous_text(fit),
    if (any(flagged)) {
      paste0(
        "! The calibration rows contradict this rule",
        if (bands_are_outcomes(fit$task) && is.null(held$ledger[["rules"]])) {
          ": the black box more often puts them in another band"
        } else if (!is.null(task_bands(fit$task))) {
          ": they clearly belong in another band"
        } else if (!is.null(fit$task$priced)) {
          ": another decision costs less"
        }, "."
      )
    }
  )
}

unknown_text <- function(counts, fit) {
  unknown <- sum(counts$rows[is.na(counts$truth)])
  if (unknown > 0 && !is_withheld(counts, fit)) {
    paste0(
      if (is.null(task_bands(fit$task))) "Accuracy" else "Rates",
      ", recall and intervals leave out the ", format_count(unknown),
      " of those rows that have no outcome."
    )
  }
}

# A learned rule can rest on synthetic rows alone.
unmet_rules_text <- function(fit) {
  met <- unlist(lapply(fit$evidence, `[[`, "rule"))
  unmet <- setdiff(seq_len(fit$cut), met)
  if (length(unmet) > 0L) {
    paste0("None of the fit's own rows is decided by ", rules_words(unmet), ".")
  }
}

# How good the decisions are, in the terms that the fit was made in.
quality_text <- function(figures, counts, fit) {
  if (!fit$task$labelled) {
    return(paste0(
      "The fit agrees with the black box on ", format_share(figures$accuracy),
      ".", if (is.null(fit[["ledger"]])) {
        paste(
          " It used no outcomes, so all figures and intervals are about",
          "agreement with the black box."
        )
      }
    ))
  }
  if (is.null(task_event(fit$task))) {
    return(paste0(
      "Accuracy is ", format_share(figures$accuracy), ", against ",
      format_share(figures$black_box_accuracy), " for the black box alone."
    ))
  }
  recall <- recall_by_class(counts, fit)
  recall <- take_rows(recall, which(
    nrow(recall) == 2L | recall$class == task_event(fit$task)
  ))
  labels <- encodeString(as.character(recall$class))
  paste0(
    sprintf("%s ", recall_meaning(fit$task)),
    if (is.null(task_bands(fit$task))) "Recall" else "It", " is ",
    join_words(paste(format_share(recall$recall), "for", labels)),
    ", against ", join_words(format_share(recall$black_box_recall)),
    " for the black box alone."
  )
}

# The list's `changes` are those of `rule_changes()`, past the cut too.
previous_text <- function(fit) {
  changes <- fit$rules$info$changes
  if (is.null(changes)) {
    return(NULL)
  }
  old <- !is.na(changes$old)
  used <- changes$new %in% seq_len(fit$cut)
  numbers <- function(status) changes$new[used & changes$status == status]
  listed <- function(numbers, what) {
    if (length(numbers) == 1L) {
      paste0(" Rule ", numbers, " is ", what, ".")
    } else if (length(numbers) > 1L) {
      paste0(" Rules ", join_words(numbers), " are ", what, ".")
    }
  }
  kept <- length(numbers("kept"))
  dropped <- changes$text[old & !used]
  paste0(
    "Of the previous list's ", count_text(sum(old), "rule"), ", ", kept,
    if (kept == 1L) " stays" else " stay", " word for word.",
    listed(numbers("changed"), "changed"), listed(numbers("added"), "new"),
    if (length(dropped) > 0L) {
      paste0(" Dropped: ", paste(dropped, collapse = "; "), ".")
    }
  )
}

costs_text <- function(fit) {
  if (is.null(fit$spec$costs) || is_flattered(fit)) {
    return(NULL)
  }
  costs <- fit$task$costs
  counts <- known_entries(held_out(fit)$counts)
  told <- !is.null(fit$black_box$decision$costs)
  mean_cost <- function(class) {
    stats::weighted.mean(costs[cbind(counts$truth, class)], counts$weight)
  }
  sprintf(
    paste(
      "The mean cost is %.4f, against %.4f for the black box%s. The loss is",
      "the cost added, so accuracy is free to fall."
    ),
    mean_cost(fit_decisions(counts, fit)),
    mean_cost(counts$black_box),
    if (told) "" else ", which may ignore the costs"
  )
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

loss_text <- function(summary) {
  if (is_withheld(summary$counts, summary$fit)) {
    return(flattered_text(summary$fit))
  }
  loss <- summary$loss
  plain <- is.null(summary$fit$task$priced)
  what <- if (plain) "Accuracy lost" else "Cost added a row"
  rows <- summary$measured_on
  known <- sum(summary$recall$rows)
  if (known < sum(summary$changes)) {
    rows <- paste("the", format_count(known), "of", rows, "with an outcome")
  }
  sprintf(
    "%s on %s: %.4f (%s interval %.4f to %.4f).%s",
    if (summary$against == "truth") what else "Share of decisions changed",
    rows, loss$estimate, format_level(loss$level), loss$lower, loss$upper,
    if (!plain && loss$estimate < 0) " A negative figure is a saving." else ""
  )
}

# A sentence on the classes of which the fit finds under half as many rows as
# the black box, or NULL. A few rows show this only if nearly all are lost.
lost_classes_text <- function(fit) {
  counts <- role_evidence(fit, roles)
  counts <- take_rows(counts, which(!is.na(counts$black_box)))
  recall <- recall_by_class(counts, fit)
  found <- round(recall$rows * recall$black_box_recall)
  kept <- round(recall$rows * recall$recall)
  lost <- which(kept < found / 2 & stats::pbinom(kept, found, 0.8) < 0.01)
  if (length(lost) > 0L) {
    paste0("The rules lose most of ", join_words(sprintf(
      "%s (%s falls from %s to %s)", quote_text(fit$task$outcomes[lost]),
      if (fit$task$labelled) "recall" else "agreement",
      format_share(recall$black_box_recall[lost]),
      format_share(recall$recall[lost])
    )), ".")
  }
}

changes_text <- function(counts, fit) {
  changes <- decision_changes(counts, fit)
  if (!is.null(task_bands(fit$task))) {
    return(moves_text(changes, task_bands(fit$task)))
  }
  diag(changes) <- 0
  labels <- encodeString(fit$classes)
  # Of two classes, both ways are named even if no row takes one.
  both_ways <- ncol(changes) == 2L & row(changes) != col(changes)
  ways <- which(changes > 0 | both_ways)
  changed <- if (length(ways) %in% 1:3) {
    join_words(paste(
      count_text(changes[ways], "decision"), "from",
      labels[row(changes)[ways]], "to", labels[col(changes)[ways]]
    ))
  } else {
    count_text(sum(changes), "decision")
  }
  paste0("They change ", changed, ".")
}

# Of many decisions, the three least explained are named.
explained_text <- function(counts, fit) {
  explained <- explained_decisions(counts, fit)
  made <- which(explained$rows > 0)
  shown <- sort(utils::head(made[order(explained$explained[made])], 3L))
  paste0(
    "A rule explains ",
    join_words(sprintf(
      "%s of the %s for %s", format_share(explained$explained[shown]),
      count_text(explained$rows[shown], "decision"),
      encodeString(fit$classes[shown])
    )),
    if (length(shown) < length(made)) ", and no less of each other class", "."
  )
}

weights_note <- function(tally) {
  if (is_weighted(tally)) {
    "Shares and means are by weight, and counts are of rows."
  }
}
