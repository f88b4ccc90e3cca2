#' The rules of a fit as a table
#'
#' @param x A [partial_rules()] fit.
#' @param ... Must be empty.
#' @return A data frame with one row for each rule in use:
#'   * `rule`, `text`, `class`, `conditions`: as for [tidy.rule_set()].
#'   * `coverage`, `accuracy`: the share of held-out rows that the rule
#'     decides, and the share of those that it gets right. The attribute
#'     `measured_on` names those rows.
#'   * `n`, `lower`, `upper`: the rule's calibration rows, and the Venn
#'     interval for its class. These count rows, whatever their weights.
#'   * `contradicted`: whether another class is significantly more frequent
#'     among those rows; see [venn_calibrate()].
#' @examples
#' set.seed(1)
#' tidy(partial_rules(Species ~ ., iris, black_box = "rpart"))
#' @export
tidy.partial_rules <- function(x, ...) {
  check_no_dots(...)
  venn <- as_venn_rules(x)
  table <- c(
    tidy(venn$rules)[1:4], take_rows(decision_figures(x), seq_len(x$cut)),
    list(contradicted = contradicted_rules(venn$counts, venn$rules$class))
  )
  rows <- table_rows_text(x) %||% held_out(x)$rows
  structure(new_table(table), measured_on = rows)
}

#' @export
print.partial_rules <- function(x, ...) {
  rules <- as_rule_set(x)
  figures <- decision_rows(x)
  flagged <- figures$contradicted
  writeLines(c(fit_title(x), ""))
  columns <- list(
    coverage = format_share(figures$coverage),
    accuracy = format_share(figures$accuracy)
  )
  if (sum(figures$n) > 0) {
    columns[["Venn interval"]] <- paste0(
      format_interval(figures$lower, figures$upper),
      if (any(flagged)) ifelse(flagged, " !", "  ")
    )
  }
  statements <- c(
    rule_statements(rules), paste0(if (x$cut > 0L) "else ", "ask the black box")
  )
  shown <- seq_len(nrow(figures))
  labels <- replace(shown, shown > x$cut, "")
  writeLines(c(layout_rules(statements[shown], columns, labels), ""))
  write_notes(c(
    figures_text(x),
    if (any(flagged)) "! The calibration rows contradict this rule.",
    certificate_text(x) %||% cut_text(x)
  ))
  invisible(x)
}

fit_title <- function(fit) {
  paste0(
    "A decision list of ", count_text(fit$cut, "rule"),
    " in front of a black box (", fit$black_box$label, ")"
  )
}

figures_text <- function(fit) {
  figures <- glance(fit)
  calibrated <- nrow(fit$counts$calibration) > 0L
  paste0(
    table_figures_text(fit), "On ", attr(figures, "measured_on"),
    if (!calibrated) ", which also chose the cut",
    ", the rules decide ", format_share(figures$coverage),
    ". Accuracy is ", format_share(figures$accuracy), ", against ",
    format_share(figures$black_box_accuracy), " for the black box alone."
  )
}

# Why the list ends where it does.
cut_text <- function(fit) {
  settings <- fit$settings
  budget <- paste0("`max_loss` = ", format_number(settings$max_loss))
  within <- longest_within(fit$losses$loss, settings$max_loss)
  whole <- length(fit$rules)
  if (fit$losses$loss[[fit$cut + 1L]] > settings$max_loss + 1e-12) {
    paste0("This cut was set by hand, and is judged to exceed ", budget, ".")
  } else if (fit$cut < within) {
    paste0("This cut was set by hand, within ", budget, ".")
  } else if (fit$cut < whole) {
    paste0(
      "The list is cut after ", fit$cut, " of its ", count_text(whole, "rule"),
      " to keep the estimated loss within ", budget, "."
    )
  } else {
    stop <- fit$rules$info$stop
    paste(c(
      if (is.finite(settings$max_loss)) {
        paste0("The estimated loss is within ", budget, ".")
      } else {
        "No limit was set on the loss."
      },
      if (!is.null(stop) && stop != "coverage") stop_text(stop, settings)
    ), collapse = " ")
  }
}
