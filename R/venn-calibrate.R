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
#' Counts the labels of fresh rows under each rule, and turns the counts into
#' a probability interval for every label. The rules may come from anywhere.
#' `update()` adds further rows to the counts, and needs none of the old ones.
#' It cannot tell whether a row was counted before, so add each row once, and
#' all the rows of a group together.
#'
#' @section What an interval means:
#' A rule's category holds the `n` calibration rows that meet it. In a decision
#' list it holds those that meet no earlier rule, and the deferred rows are one
#' more category. If `k` of the rows have a label, that label's interval runs
#' from `k / (n + 1)` to `(k + 1) / (n + 1)`: its share of the category once a
#' new row has joined, without that label or with it. An empty category gives 0
#' to 1.
#'
#' With `weights` or `groups`, what joins is a draw: a group, or else a row. It
#' is taken to weigh `m`, as much as the heaviest draw of calibration. If the
#' label has weight `K` of the category's `W`, the interval runs from
#' `K / (W + m)` to `(K + m) / (W + m)`. So that no row's weight is kept, `m` is
#' rounded up to two digits, and a sum of fewer than five rows to three.
#'
#' If calibration draws and new draws are exchangeable, and neither helped to
#' choose the rules, the intervals are calibrated: on average over calibration
#' sets, the probability of a label in a category lies between its bounds. This
#' is no confidence statement. The width does not depend on the labels, and is
#' far less than the sampling error, for which there is
#' [confint()][confint.venn_rules].
#'
#' The categories of a list divide the rows, so each row has one interval.
#' Overlapping rules are calibrated one at a time: an interval describes all
#' rows that meet the rule, and no longer holds once the rule has been picked
#' from several for a row, or picked for its interval. `ordered = TRUE` turns
#' such a set into a list, for which the guarantee holds row by row.
#'
#' @section Contradicted rules:
#' A rule is flagged if another label is significantly more frequent in its
#' category than its own class. The test is an exact one-sided binomial test of
#' the two counts at level 0.05, with Bonferroni's correction for the number of
#' other labels. So a rule whose class is truly the most probable is flagged
#' at most one time in twenty; among many rules, some flags arise by chance.
#'
#' Rules with a threshold or costs are flagged, at the same level, if another
#' decision is significantly cheaper on their rows. For a threshold that is an
#' exact binomial test of the event's rate against it: at 0.08, a rule that
#' declines rows of which 15% default is sound, and one that approves rows of
#' which 20% default is not. Print and plots then show the event's rate. For
#' costs, the test is by betting on the difference in cost. With weights or
#' groups, each binomial test is the one that [confint()][confint.venn_rules]
#' inverts.
#'
#' A rule that gives one of [score_bands()] is flagged if the interval of its
#' event's rate lies outside that band, with the 0.05 shared among the cut-offs.
#' Bands of a number can be calibrated only against a black box.
#'
#' A black box's labels are decisions and not events, so rules that are
#' calibrated against them are always judged by agreement.
#'
#' @param rules A [rule_set()], or anything that [as_rule_set()] converts.
#'   Rules that are already calibrated start again from no rows.
#' @param x A data frame or matrix of calibration rows. Rows that chose the
#'   rules are refused where they can be recognised. With a
#'   [database_table()], `labels` is the name of a column.
#' @param labels A vector with the class of each row, a matrix of class
#'   probabilities with named columns, or a [black_box()]. Rows with a missing
#'   label are dropped.
#' @param against String. What the labels are: `"truth"`, so that intervals
#'   measure correctness, or `"black_box"`, so that they measure fidelity. By
#'   default a vector is the truth, and the other forms are a black box.
#' @param ordered Logical. Calibrate the rules as a decision list (`TRUE`), or
#'   each by itself (`FALSE`)? By default they stay as they are.
#' @param threshold,costs The decision that the rules serve: one number named by
#'   class, such as `c(bad = 0.08)`, [score_bands()], or a matrix of costs with
#'   true classes as rows and decisions as columns. By default it is the one
#'   that the rules were learned for, or else that of a black box in `labels`.
#'   It also turns probabilities in `labels` into classes.
#' @param weights,groups Optional. Each row's sampling weight, and the group,
#'   such as a customer, whose rows are not independent: a bare column name, a
#'   string or a vector. For a database table, a column. A column that a fit in
#'   `rules` named is the default, where `x` has it. `update()` has the same
#'   default, and needs each of the two that calibration had.
#' @return A `venn_rules` object, with methods for `print()`,
#'   [tidy()][tidy.venn_rules], [predict()][predict.venn_rules],
#'   [confint()][confint.venn_rules], [plot()][plot.venn_rules] and
#'   [as_rule_set()]. It keeps counts and no rows.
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
