# Calibrated rules are a rule set and a matrix of `counts`: one column for each
# label, one row for each rule, and a last row for the deferred rows of a list.
# Rows with weights or groups add `draws`: matrices of `weight` and `squares`,
# the `heaviest` draw, and the columns `given` for them ("" for a vector).

venn_targets <- c(
  truth = "the true labels (correctness)",
  black_box = "the black box's labels (fidelity)"
)

new_venn_rules <- function(rules, counts, against, draws = NULL) {
  venn <- structure(class = "venn_rules", list(
    format_version = saved_format, rules = rules, counts = counts,
    against = against
  ))
  venn$draws <- draws
  venn
}

#' Give rules Venn intervals
#'
#' Counts the labels of fresh rows under each rule, and gives a probability
#' interval for every label. `update()` adds further rows. Add each row once,
#' and all the rows of a group together.
#'
#' @section What an interval means:
#' A rule's category holds the `n` calibration rows that meet it, and in a list
#' no earlier rule. The deferred rows are one more category. If `k` rows have a
#' label, its interval runs from `k / (n + 1)` to `(k + 1) / (n + 1)`.
#'
#' With `weights` or `groups`, `k` and `n` are weights, and the heaviest row or
#' group takes the place of 1. That is rounded up to two digits, and a sum of
#' under five rows to three.
#'
#' If calibration draws and new draws are exchangeable, and neither chose the
#' rules, then on average over calibration sets a label's probability lies
#' between its bounds. This is no confidence statement: the width is far less
#' than the sampling error, for which there is [confint()][confint.venn_rules].
#'
#' An unordered rule's interval describes all rows that meet it, and no longer
#' holds once the rule is picked from several, for a row or for its interval.
#' `ordered = TRUE` makes a list, for which it holds row by row.
#'
#' @section Contradicted rules:
#' A rule is flagged if its rows clearly call for another decision:
#'
#' * By default, and always against a black box: another label is more frequent.
#' * With a threshold or [score_bands()]: the event's 95% confidence interval
#'   lies beyond a cut-off. Bands of a number need a black box as `labels`.
#' * With costs: another decision is cheaper, by a betting test.
#'
#' Tests allow for the number of rival labels or cut-offs. A sound rule is
#' flagged at most one time in twenty, so among many, some flags are chance.
#'
#' @param rules Anything that [as_rule_set()] converts. Earlier counts are
#'   dropped.
#' @param x A data frame, matrix or [database_table()]. Rows that chose the
#'   rules are refused where they can be recognised.
#' @param labels Each row's class, a matrix of probabilities with named columns,
#'   or a [black_box()]. For a database table, a column's name. Rows with a
#'   missing label are dropped.
#' @param against Are the labels the `"truth"`, as a vector is by default, or a
#'   `"black_box"`'s decisions?
#' @param ordered Logical. Calibrate as a list, or each rule by itself? By
#'   default the rules stay as they are.
#' @param threshold,costs The decision that the rules serve, and that turns
#'   probabilities into classes: `c(bad = 0.08)`, [score_bands()], or a matrix
#'   of true classes by decisions. By default the rules' own, or else that of a
#'   black box in `labels`.
#' @param weights,groups Each row's sampling weight, and its group of dependent
#'   rows: a bare column name, a string or, for a data frame, a vector. By
#'   default, the columns that a fit named. `update()` needs those that
#'   calibration had.
#' @return A `venn_rules` object, with counts and no rows, for `print()`,
#'   [tidy()][tidy.venn_rules], [predict()][predict.venn_rules],
#'   [confint()][confint.venn_rules], [plot()][plot.venn_rules] and
#'   [as_rule_set()].
#' @references Alkhatib, Bostrom and Johansson (2022). Assessing explanation
#'   quality by Venn prediction. *Proceedings of Machine Learning Research*,
#'   179, 42-54.
#' @seealso [venn_metrics()] to score calibrated rules on test rows, and
#'   [write_rules()] to save them.
#' @examples
#' rules <- rule_set(
#'   Petal.Length <= 2.5 ~ "setosa",
#'   Petal.Width > 1.7 ~ "virginica"
#' )
#' odd <- iris[c(TRUE, FALSE), ]
#' venn <- venn_calibrate(rules, odd, odd$Species)
#' venn
#'
#' even <- iris[c(FALSE, TRUE), ]
#' update(venn, even, even$Species)
#'
#' # Any chance of virginica above a tenth is worth a closer look.
#' venn_calibrate(rules, odd, odd$Species, threshold = c(virginica = 0.1))
#' @export
venn_calibrate <- function(rules, x, labels, against = NULL, ordered = NULL,
                           threshold = NULL, costs = NULL, weights = NULL,
                           groups = NULL) {
  layout <- if (inherits(rules, "partial_rules")) check_fit(rules)$layout
  rules <- as_rule_set(rules)
  if (!is.null(ordered)) {
    rules <- with_order(rules, check_flag(ordered))
  }
  against <- label_source(labels, against)
  priced <- if (!is.null(costs)) rownames(costs) %||% levels(rules$class)
  decision <- new_decision(threshold, costs, priced) %||% rules$decision %||%
    labels_decision(labels)
  rules <- with_traits(rules, list(decision = decision))
  check_bands_suit(rules, against)
  draws <- draw_arguments(
    x, rlang::enquo(weights), rlang::enquo(groups), layout
  )
  venn <- count_venn(x, rules, labels, against, draws)
  # Bands are no outcomes, so they do not join the labels.
  apart <- !is.null(judging_decision(venn)$bands)
  given <- if (apart) factor() else rules$class
  classes <- calibration_classes(given, colnames(venn$counts))
  # Called for its errors, now that the classes are known.
  if (is.null(decision$bands)) new_decision(threshold, costs, classes)
  check_decision_suits(venn, classes)
  widen_venn(venn, classes)
}

count_venn <- function(x, rules, labels, against, draws) {
  counted <- count_labels(as_source(x), rules, labels, draws)
  venn_from_tally(
    counted$rules, rounded_tally(counted$tally), "truth", counted$labels,
    against, draws
  )
}

#' @rdname venn_calibrate
#' @param object A `venn_rules` object.
#' @param ... Must be empty.
#' @importFrom stats update
#' @export
update.venn_rules <- function(object, x, labels, against = NULL, ...,
                              weights = NULL, groups = NULL) {
  check_dots_empty()
  venn <- as_venn_rules(object)
  given <- label_source(labels, against)
  if (given != venn$against) {
    stop_input(c(
      "The rules were calibrated against {venn_targets[[venn$against]]}, and
       {.arg labels} is taken for {venn_targets[[given]]}.",
      i = if (!inherits(labels, "black_box")) {
        "If the labels are of the same kind, say
         {.code against = \"{venn$against}\"}."
      }
    ))
  }
  earlier <- as.list(venn$draws$given)
  draws <- draw_arguments(
    x, rlang::enquo(weights), rlang::enquo(groups), earlier
  )
  for (arg in setdiff(names(earlier), names(Filter(length, draws)))) {
    stop_input(
      "The rules were calibrated with {.arg {arg}}, so further rows need them."
    )
  }
  more <- count_venn(x, venn$rules, labels, given, draws)
  classes <- join_labels(venn, colnames(more$counts)[colSums(more$counts) > 0])
  check_decision_suits(venn, classes)
  add_venn(widen_venn(venn, classes), widen_venn(more, classes))
}

# The labels of calibration, followed by any others among `observed`.
join_labels <- function(venn, observed) {
  known <- colnames(venn$counts)
  added <- setdiff(observed, known)
  if (length(added) > 0L) {
    unrelated <- length(added) > 1L && length(added) == length(observed)
    (if (unrelated) stop_input else warn_user)(
      "{.arg labels} has {.val {added}}, which calibration has not seen. Its
       labels are {.val {known}}."
    )
  }
  c(known, added)
}

label_source <- function(labels, against) {
  if (is.null(against)) {
    return(if (is_scored(labels)) "black_box" else "truth")
  }
  against <- arg_match0(against, names(venn_targets))
  if (against == "truth" && inherits(labels, "black_box")) {
    stop_input(
      "{.arg against} cannot be {.val truth} when {.arg labels} is a black box."
    )
  }
  against
}

# The labels and the rules' classes together. A class that the labels lack is
# either rare or spelt another way.
calibration_classes <- function(class, labels) {
  given <- observed_classes(class)
  absent <- setdiff(given, labels)
  if (length(absent) > 0L) {
    unrelated <- length(labels) > 1L && length(absent) == length(given)
    (if (unrelated) stop_input else warn_user)(
      "The rules give {.val {absent}}, which {?is/are} not among the classes of
       {.arg labels}: {.val {labels}}."
    )
  }
  classes <- union(labels, levels(class))
  if (length(classes) < 2L) {
    stop_input(c(
      "Calibration needs at least two classes, not {length(classes)}.",
      i = "Give {.arg labels} as a factor with all classes as its levels."
    ))
  }
  classes
}

# The calibrated rules of an object that has some.
as_venn_rules <- function(x) {
  UseMethod("as_venn_rules")
}

#' @export
as_venn_rules.venn_rules <- function(x) {
  upgrade(x)
}

#' @export
as_venn_rules.default <- function(x) {
  stop_input(c(
    "Calibrated rules were expected, not {describe_value(x)}.",
    i = "See {.fn venn_calibrate} and {.fn partial_rules}."
  ))
}

#' @export
as_rule_set.venn_rules <- function(x, ...) {
  as_rule_set(as_venn_rules(x)$rules, ...)
}
