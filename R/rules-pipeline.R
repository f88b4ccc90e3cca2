# A pipeline may change a column and keep its name, and does not tell its model.
# So the rules of a fit that caret or parsnip made have all their columns marked
# as `transformed`: not shown to be raw. Such rules stay in R. Only the whole
# pipeline can lift the mark, as pipeline-export.R does.

# The fit is marked too, as it may have a score column and no rules.
without_pipeline_mark <- function(fit) {
  fit$in_pipeline <- FALSE
  fit$rules <- with_traits(fit$rules, list(transformed = NULL))
  fit
}

# caret and parsnip score predictions against the outcome's classes.
refuse_bands <- function(bands) {
  if (!is.null(bands)) {
    stop_input(c(
      "caret and parsnip need predictions that are classes, not bands.",
      i = "Give one {.arg threshold}, or fit with {.fn partial_rules} directly."
    ))
  }
}

transformed_note <- function(rules) {
  if (!is.null(rules$transformed)) {
    paste0(
      "Fitted through caret or parsnip, where preprocessing may have changed ",
      toString(format_name(rules$transformed)),
      ". To export the rules, pass the workflow or `train` object."
    )
  }
}

# What may leave R in place of `x`: rules, calibrated rules or a fit.
ready_to_export <- function(x) {
  UseMethod("ready_to_export")
}

#' @export
ready_to_export.default <- function(x) {
  check_raw_columns(x)
}

check_raw_columns <- function(x) {
  columns <- as_rule_set(x)$transformed
  in_pipeline <- inherits(x, "partial_rules") && isTRUE(x[["in_pipeline"]])
  if (in_pipeline || !is.null(columns)) {
    stop_pipeline(columns)
  }
  x
}

stop_pipeline <- function(columns = NULL) {
  stop_input(c(
    "These rules were fitted through caret or parsnip, and may not hold for raw
     values{if (length(columns) > 0L) ' of '}{.val {columns}}.",
    i = "Export the fitted workflow or {.cls train} object itself, or give it to
         {.fn as_rule_set}. Its preprocessing is then checked.",
    i = "Or fit with {.fn partial_rules} directly."
  ))
}
