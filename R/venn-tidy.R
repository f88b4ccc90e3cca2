#' Venn and confidence intervals as a table
#'
#' `tidy()` gives the Venn interval of every label under every rule, and
#' `confint()` its exact (Clopper-Pearson) confidence interval. Each holds by
#' itself. With weights or groups it is approximate (after Fay and Feuer, 1997),
#' and errs on the wide side.
#'
#' @param x,object Rules from [venn_calibrate()]. `confint()` also takes a
#'   [partial_rules()] fit.
#' @param parm Optional numbers of the rules wanted, with `NA` for deferral.
#' @param level Number between 0 and 1. The confidence level.
#' @param ... Must be empty.
#' @param new_data,truth,weights,groups For a fit, fresh rows to measure it on,
#'   as for [summary.partial_rules()].
#' @return A data frame with a row for each rule and `label`:
#' * `rule`, `text`, `class` and any `name`: `NA` for deferred rows.
#' * `n`, `count`: the calibration rows, and those with the label.
#' * `lower`, `upper`: the bounds.
#' * `rate`, with weights: the label's share of the weight.
#' * `contradicted`, with a threshold or costs: the printed `!`.
#'
#' A fit's figures are `NA` if they could describe under five rows. With bands
#' of a number, `confint()` gives each rule's `weight` and `mean` outcome.
#' @inheritSection venn_calibrate What an interval means
#' @examples
#' rules <- rule_set(Petal.Width > 1.7 ~ "virginica", ordered = FALSE)
#' venn <- venn_calibrate(rules, iris, iris$Species)
#' tidy(venn)
#' confint(venn, level = 0.9)
#' @export
tidy.venn_rules <- function(x, ...) {
  check_dots_empty()
  x <- as_venn_rules(x)
  cells <- every_cell(x)
  rule <- replace(cells[, 1L], cells[, 1L] > length(x$rules), NA)
  figures <- cell_figures(x, cells)
  new_table(c(
    list(
      rule = rule, text = rule_text(x$rules)[rule],
      class = calibrated_classes(x)[rule],
      label = new_classes(cells[, 2L], colnames(x$counts))
    ),
    figures[setdiff(names(figures), if (!is_by_weight(x)) "rate")],
    if (!is.null(x$rules$decision)) {
      list(contradicted = is_contradicted(x)[rule] %in% TRUE)
    },
    name_column(x$rules, rule)
  ))
}

#' @export
as.data.frame.venn_rules <- function(x, ...) {
  tidy(x)
}

#' @rdname tidy.venn_rules
#' @importFrom stats confint
#' @export
confint.venn_rules <- function(object, parm, level = 0.95, ...) {
  check_dots_empty()
  level <- check_number(level, 0, 1, open = c("min", "max"))
  object <- as_venn_rules(object)
  table <- tidy(object)
  ends <- cell_confidence(object, every_cell(object), level)
  table[c("lower", "upper")] <- ends
  if (missing(parm)) {
    return(table)
  }
  numbers <- is.numeric(parm) || identical(parm, NA)
  if (!numbers || !all(parm %in% table$rule)) {
    stop_input(
      "{.arg parm} must hold rule numbers, from 1 to {length(object$rules)}."
    )
  }
  take_rows(table, which(table$rule %in% parm))
}

# Category by category.
every_cell <- function(venn) {
  cbind(c(t(row(venn$counts))), c(t(col(venn$counts))))
}

# The rules' classes, with the labels as levels unless they are bands.
calibrated_classes <- function(venn) {
  if (!is.null(judging_decision(venn)$bands)) {
    return(venn$rules$class)
  }
  cells <- own_cells(venn$counts, venn$rules$class)
  new_classes(cells[, 2L], colnames(venn$counts))
}
