#' Venn and confidence intervals as a table
#'
#' `tidy()` gives the Venn interval of every label under every rule.
#' `confint()` gives the exact binomial (Clopper-Pearson) confidence interval
#' of the same probability. Each confidence interval holds by itself, with no
#' correction for the number of rules.
#'
#' With weights or groups, the weight that has the label and the weight that has
#' not are each matched to a gamma variable, with one more of the heaviest draw
#' (after Fay and Feuer, 1997). That is approximate, and errs on the wide side.
#'
#' @param x,object Rules from [venn_calibrate()]. `confint()` also takes a
#'   [partial_rules()] fit.
#' @param parm Integer. The numbers of the rules wanted, with `NA` for the
#'   deferred rows of a list. The default is all.
#' @param level Number between 0 and 1. The confidence level.
#' @param ... Must be empty.
#' @param new_data,truth,weights,groups For a fit, rows to measure it on in
#'   place of its calibration rows, as for [summary.partial_rules()]. Rows that
#'   chose the rules are refused where they can be recognised.
#' @return A data frame with one row for each rule and label:
#' * `rule`, `text` and `class` describe the rule. All three are `NA` for the
#'   rows that a decision list defers, which come last.
#' * `label` is the label that the interval is for.
#' * `n` is the number of calibration rows in the rule's category, and `count`
#'   the number of them with the label.
#' * `lower` and `upper` are the bounds.
#' * `rate`, with weights, is the label's share of the category's weight.
#' * `contradicted`, for rules with a threshold or costs, is the printed `!`.
#' * `name`, if any rule has one, is the rule's name.
#'
#' For a fit, figures that could describe fewer than five rows are `NA`. With
#' bands of a number and its outcomes, `confint()` instead gives each rule's
#' `weight`, and its `mean` outcome from `lower` to `upper`.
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
