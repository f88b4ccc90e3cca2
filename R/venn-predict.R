#' Venn intervals for new rows
#'
#' Gives each row the first rule that it meets, and that rule's intervals.
#'
#' In a decision list, and among rules that cannot overlap, these are the
#' intervals of a Venn predictor and carry its guarantee. Where rules overlap,
#' an interval describes all rows that meet the rule. The rows that meet it
#' first are only some of those, and may differ from the rest. Calibrate with
#' `ordered = TRUE` for intervals that describe just them.
#'
#' @param object Rules from [venn_calibrate()].
#' @param newdata,new_data A data frame or matrix, under either name.
#' @param ... Must be empty.
#' @return A data frame with one row for each new row:
#' * `.rule` is the first rule met, `.pred_class` its class, and `.pred_lower`
#'   and `.pred_upper` the interval of that class, or of the event that bands
#'   cut. All are `NA` if no rule is met.
#' * `.pred_lower_<label>` and `.pred_upper_<label>` give the interval of each
#'   label. A row that meets no rule gets that of the deferred rows in a list,
#'   and 0 to 1 in an unordered set.
#' @examples
#' rules <- rule_set(mpg > 25 ~ "manual", wt > 3.3 ~ "automatic")
#' gearbox <- ifelse(mtcars$am == 1, "manual", "automatic")
#' venn <- venn_calibrate(rules, mtcars, gearbox)
#' predict(venn, data.frame(mpg = c(30, 15, 20), wt = c(2, 4, 3)))
#' @export
predict.venn_rules <- function(object, newdata = NULL, ..., new_data = NULL) {
  check_dots_empty()
  venn <- as_venn_rules(object)
  new_data <- as_table(pick_new_data(newdata, new_data), "new_data")
  rule <- match_rules(venn$rules, new_data)
  category <- replace(rule, is.na(rule), length(venn$rules) + 1L)
  sums <- venn_sums(venn)
  counts <- if (venn$rules$ordered) sums$weight else rbind(sums$weight, 0)
  bounds <- venn_bounds(counts, sums$heaviest)
  cells <- decided_cells(venn)
  columns <- list(
    .rule = rule, .pred_class = calibrated_classes(venn)[rule],
    .pred_lower = bounds$lower[cells][rule],
    .pred_upper = bounds$upper[cells][rule]
  )
  for (j in seq_len(ncol(counts))) {
    for (side in names(bounds)) {
      name <- paste0(".pred_", side, "_", colnames(counts)[[j]])
      columns[[name]] <- unname(bounds[[side]][category, j])
    }
  }
  new_table(columns)
}
