# The sentences about a fit that print, knitr and the plots share.

# What follows the table of rules, of which some may be `flagged`.
figure_notes <- function(fit, flagged) {
  settings <- fit$settings
  held <- held_out(fit)
  weighted <- is_weighted(held$counts)
  decision <- rule_decision(settings)
  c(
    followed_text(fit$black_box$decision, isTRUE(settings$own_decisions)),
    paste0(
      table_figures_text(fit), "On ", held$rows,
      if (nrow(fit$counts$calibration) == 0L) ", which also chose the cut",
      ", the rules decide ", format_share(glance(fit)$coverage), ". ",
      changes_text(held$counts, fit), " ", explained_text(held$counts, fit),
      " ", quality_text(fit)
    ),
    lost_classes_text(fit), unmet_rules_text(fit),
    if (weighted) "Shares are by weight, but Venn intervals count rows.",
    if (isTRUE(settings$grouped)) {
      "Venn intervals count rows as if those of one group were independent."
    },
    costs_text(fit), monotone_text(fit), previous_text(fit),
    if (any(flagged)) {
      paste0(
        "! The calibration rows contradict this rule",
        if (!is.null(decision)) ": another decision costs less",
        if (weighted) ", unless weights justify it", "."
      )
    }
  )
}

# A learned rule can rest on synthetic rows alone.
unmet_rules_text <- function(fit) {
  met <- c(all_counts(fit)$rule, fit$counts[["table"]]$rule)
  unmet <- setdiff(seq_len(fit$cut), met)
  if (length(unmet) > 0L) {
    paste0("No row of the data is decided by ", rules_words(unmet), ".")
  }
}

# How good the decisions are, in the terms that the fit was made in.
quality_text <- function(fit) {
  figures <- glance(fit)
  if (!has_outcomes(fit)) {
    return(paste0(
      "The fit agrees with the black box on ", format_share(figures$accuracy),
      ". It used no outcomes, so all figures and intervals are about agreement",
      " with the black box."
    ))
  }
  if (is.null(fit_event(fit))) {
    return(paste0(
      "Accuracy is ", format_share(figures$accuracy), ", against ",
      format_share(figures$black_box_accuracy), " for the black box alone."
    ))
  }
  recall <- recall_by_class(held_out(fit)$counts, fit)
  recall <- take_rows(recall, which(
    length(fit$classes) == 2L | fit$classes == fit_event(fit)
  ))
  labels <- encodeString(as.character(recall$class))
  paste0(
    "Recall is ", join_words(paste(format_share(recall$recall), "for", labels)),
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
  costs <- fit$settings$costs
  if (is.null(costs)) {
    return(NULL)
  }
  counts <- held_out(fit)$counts
  told <- !is.null(fit$black_box$decision$costs)
  mean_cost <- function(class) {
    stats::weighted.mean(costs[cbind(counts$truth, class)], counts$weight)
  }
  sprintf(
    paste(
      "The mean cost is %.4f, against %.4f for the black box%s. The loss is",
      "the cost added, so accuracy is free to fall."
    ),
    mean_cost(decided_classes(counts, fit$rules, fit$cut)),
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
  loss <- summary$loss
  plain <- is.null(rule_decision(summary$fit$settings))
  what <- if (plain) "Accuracy lost" else "Cost added a row"
  sprintf(
    "%s on %s: %.4f (%s interval %.4f to %.4f).%s",
    if (summary$against == "truth") what else "Share of decisions changed",
    summary$measured_on,
    loss$estimate, format_level(loss$level), loss$lower, loss$upper,
    if (!plain && loss$estimate < 0) " A negative figure is a saving." else ""
  )
}
