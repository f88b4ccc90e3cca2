# The sentences about a fit that print, knitr and the plots share.

# What follows the table of rules, of which some may be `flagged`.
figure_notes <- function(fit, flagged) {
  weighted <- is_weighted(held_out(fit)$counts)
  figures <- glance(fit)
  c(
    paste0(
      table_figures_text(fit), "On ", attr(figures, "measured_on"),
      if (nrow(fit$counts$calibration) == 0L) ", which also chose the cut",
      ", the rules decide ", format_share(figures$coverage),
      ". Accuracy is ", format_share(figures$accuracy), ", against ",
      format_share(figures$black_box_accuracy), " for the black box alone."
    ),
    if (weighted) "Shares are by weight, but Venn intervals count rows.",
    costs_text(fit),
    if (any(flagged)) {
      paste0(
        "! The calibration rows contradict this rule",
        if (!is.null(fit$settings$costs)) ": another decision costs less",
        if (weighted) ", unless weights justify it", "."
      )
    }
  )
}

costs_text <- function(fit) {
  costs <- fit$settings$costs
  if (is.null(costs)) {
    return(NULL)
  }
  counts <- held_out(fit)$counts
  mean_cost <- function(class) {
    stats::weighted.mean(costs[cbind(counts$truth, class)], counts$weight)
  }
  sprintf(
    paste(
      "The mean cost is %.4f, against %.4f for the black box, which may ignore",
      "the costs. The loss is the cost added, so accuracy is free to fall."
    ),
    mean_cost(decided_classes(counts, fit$rules, fit$cut)),
    mean_cost(counts$black_box)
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

# Why the list ends where it does.
grounds_text <- function(fit) {
  certificate_text(fit) %||% cut_text(fit)
}

cut_text <- function(fit) {
  settings <- fit$settings
  budget <- paste0("`max_loss` = ", format_number(settings$max_loss))
  within <- longest_within(fit$losses, budget_limits(settings))
  whole <- length(fit$rules)
  loss <- if (is.null(settings$costs)) "loss" else "added cost"
  if (fit$losses$loss[[fit$cut + 1L]] > settings$max_loss + 1e-12) {
    paste0("This cut was set by hand, and is judged to exceed ", budget, ".")
  } else if (fit$cut < within) {
    paste0("This cut was set by hand, within ", budget, ".")
  } else if (fit$cut < whole) {
    paste0(
      "The list is cut after ", fit$cut, " of its ", count_text(whole, "rule"),
      " to keep the estimated ", loss, " within ", budget, "."
    )
  } else {
    stop <- fit$rules$info$stop
    paste(c(
      if (is.finite(settings$max_loss)) {
        paste0("The estimated ", loss, " is within ", budget, ".")
      } else {
        "No limit was set on the loss."
      },
      if (!is.null(stop) && stop != "coverage") stop_text(stop, settings)
    ), collapse = " ")
  }
}

certificate_text <- function(fit) {
  settings <- fit$settings
  if (is.null(settings$confidence)) {
    return(NULL)
  }
  rows <- count_text(sum(fit$counts$validation$rows), "validation row")
  level <- format_level(settings$confidence)
  within <- fit$losses$loss <= settings$max_loss
  reused <- names(fit$outside)[fit$outside]
  if (length(reused) > 0L) {
    return(paste0("Not certified: ", reused[[1L]], " saw the validation rows."))
  }
  if (!within[[fit$cut + 1L]]) {
    return("Not certified: this cut goes past the certified one.")
  }
  if (length(within) > 1L && !within[[2L]]) {
    return(uncertified_text(fit$losses$rows_needed, rows, level))
  }
  claim <- if (is.null(settings$costs)) {
    "loses at most %s of accuracy against"
  } else {
    "adds at most %s a row to the cost of"
  }
  paste0(
    "Certified: with ", level, " confidence, this model ",
    sprintf(claim, format_number(settings$max_loss)),
    " the black box, on rows like the ", rows, provisos_text(fit), "."
  )
}

provisos_text <- function(fit) {
  heaviest <- fit$losses$heaviest
  provisos <- c(
    sprintf("%s never saw them", names(fit$outside)),
    if (!is.null(heaviest)) paste("no weight exceeds", format_number(heaviest))
  )
  if (length(provisos) > 0L) {
    paste(", provided that", paste(provisos, collapse = " and "))
  }
}

uncertified_text <- function(needed, rows, level) {
  advice <- if (identical(needed, Inf)) {
    " On them the first rule alone uses up `max_loss`. Try a larger one."
  } else if (!is.null(needed)) {
    paste(" The first rule would need about", format_count(needed), "rows.")
  }
  paste0("The ", rows, " certify no rule with ", level, " confidence.", advice)
}

loss_text <- function(summary) {
  loss <- summary$loss
  plain <- is.null(summary$fit$settings$costs)
  sprintf(
    "%s on %s: %.4f (%s interval %.4f to %.4f).%s",
    if (plain) "Accuracy lost" else "Cost added a row", summary$measured_on,
    loss$estimate, format_level(loss$level), loss$lower, loss$upper,
    if (!plain && loss$estimate < 0) " A negative figure is a saving." else ""
  )
}

format_level <- function(level) {
  paste0(format_number(signif(100 * level, 10L)), "%")
}
