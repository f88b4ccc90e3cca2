#' Venn and confidence intervals as a table
#'
#' `tidy()` gives the Venn interval of every label under every rule.
#' `confint()` gives the exact binomial (Clopper-Pearson) confidence interval
#' of the same probability. Each confidence interval holds by itself, with no
#' correction for the number of rules.
#'
#' @param x,object Rules from [venn_calibrate()]. `confint()` also takes a
#'   [partial_rules()] fit.
#' @param parm Integer. The numbers of the rules wanted, with `NA` for the
#'   deferred rows of a list. The default is all.
#' @param level Number between 0 and 1. The confidence level.
#' @param ... Must be empty.
#' @return A data frame with one row for each rule and label:
#' * `rule`, `text` and `class` describe the rule. All three are `NA` for the
#'   rows that a decision list defers, which come last.
#' * `label` is the label that the interval is for.
#' * `n` is the number of calibration rows in the rule's category, and `count`
#'   the number of them with the label.
#' * `lower` and `upper` are the bounds.
#' @inheritSection venn_calibrate What an interval means
#' @examples
#' rules <- rule_set(Petal.Width > 1.7 ~ "virginica", ordered = FALSE)
#' venn <- venn_calibrate(rules, iris, iris$Species)
#' tidy(venn)
#' confint(venn, level = 0.9)
#' @export
tidy.venn_rules <- function(x, ...) {
  check_no_dots(...)
  x <- as_venn_rules(x)
  labels <- colnames(x$counts)
  category <- rep(seq_len(nrow(x$counts)), each = length(labels))
  rule <- category_rules(x)[category]
  by_rule <- function(values) as.vector(t(values))
  new_table(c(
    list(
      rule = rule, text = rule_text(x$rules)[rule],
      class = calibrated_classes(x)[rule],
      label = new_classes(rep(seq_along(labels), nrow(x$counts)), labels),
      n = unname(rowSums(x$counts))[category], count = by_rule(x$counts)
    ),
    lapply(venn_bounds(x$counts), by_rule)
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
  check_no_dots(...)
  level <- check_number(level, 0, 1, open = c("min", "max"))
  table <- tidy(object)
  if (!missing(parm)) {
    check_rule_numbers(parm, category_rules(object))
    table <- take_rows(table, which(table$rule %in% parm))
  }
  table[c("lower", "upper")] <- binomial_bounds(table$count, table$n, level)
  table
}

check_rule_numbers <- function(x, known, arg = rlang::caller_arg(x)) {
  if (!(is.numeric(x) || identical(x, NA)) || !all(x %in% known)) {
    stop_input(
      "{.arg {arg}} must hold rule numbers, from 1 to {sum(!is.na(known))}."
    )
  }
}

# The rule of each row of the counts, NA for the deferred rows.
category_rules <- function(venn) {
  c(seq_along(venn$rules$class), if (venn$rules$ordered) NA)
}

# The rules' classes, with the labels as levels.
calibrated_classes <- function(venn) {
  cells <- own_cells(venn$counts, venn$rules$class)
  new_classes(cells[, 2L], colnames(venn$counts))
}

# What print and plot show: the first `n` rules, each with its class, and then
# a list's deferred rows with their most frequent label.
headline_intervals <- function(venn, n) {
  first <- seq_len(min(n, length(venn$rules)))
  shown <- c(first, if (venn$rules$ordered) nrow(venn$counts))
  counts <- venn$counts[shown, , drop = FALSE]
  rule <- category_rules(venn)[shown]
  label <- calibrated_classes(venn)[rule]
  statement <- rule_statements(venn$rules[first])
  if (venn$rules$ordered) {
    last <- length(shown)
    label[last] <- colnames(counts)[[which.max(counts[last, ])]]
    statement[[last]] <- deferred_statement(venn, label[last])
  }
  cells <- own_cells(counts, label)
  new_table(c(
    list(
      number = ifelse(is.na(rule), "", rule), statement = statement,
      label = label, n = unname(rowSums(counts)), count = counts[cells],
      contradicted = contradicted_rules(counts, label)
    ),
    lapply(venn_bounds(counts), `[`, cells)
  ))
}

deferred_statement <- function(venn, label) {
  c(
    if (length(venn$rules) > 0L) "else deferred" else "always deferred",
    if (any(venn$counts[nrow(venn$counts), ] > 0)) {
      paste0("(most often ", encodeString(as.character(label)), ")")
    }
  )
}

# Bounds are rounded outwards, so the printed interval holds the exact one.
format_interval <- function(lower, upper) {
  sprintf(
    "[%.3f, %.3f]",
    floor(lower * 1000 + 1e-9) / 1000, ceiling(upper * 1000 - 1e-9) / 1000
  )
}

#' @export
print.venn_rules <- function(x, n = 30, ...) {
  n <- check_count(n, 0, Inf)
  rules <- as_rule_set(x)
  shown <- headline_intervals(x, n)
  write_notes(paste(
    if (rules$ordered) "A decision list of" else "An unordered set of",
    paste0(count_text(length(rules), "rule"), ", calibrated against"),
    venn_targets[[x$against]]
  ))
  figures <- list(
    rows = format_count(shown$n), agree = format_count(shown$count),
    `Venn interval` = format_interval(shown$lower, shown$upper)
  )
  if (any(shown$contradicted)) {
    figures[[" "]] <- ifelse(shown$contradicted, "!", "")
  }
  writeLines(layout_rules(shown$statement, figures, shown$number))
  write_notes(venn_notes(x, length(rules) - n))
  invisible(x)
}

venn_notes <- function(venn, hidden) {
  flagged <- sum(contradicted_rules(venn$counts, venn$rules$class))
  c(
    if (hidden > 0L) paste0("... and ", count_text(hidden, "more rule"), "."),
    if (flagged > 0L) {
      paste0(
        "! Calibration contradicts ", count_text(flagged, "rule"),
        ": another label is significantly more frequent."
      )
    },
    if (venn$rules$ordered) {
      rows <- count_text(sum(venn$counts), "calibration row")
      paste0("Counted on ", rows, ".")
    } else if (length(venn$rules) > 1L) {
      "Each interval is for all calibration rows that meet its rule."
    }
  )
}
