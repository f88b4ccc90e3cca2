#' Learn a decision list
#'
#' Learns an ordered list of rules from classes, from class probabilities or
#' from a black box. To put the list in front of that black box within a budget
#' on what it changes, use [partial_rules()].
#'
#' @section Methods:
#' `"regret"` charges a rule what it is expected to lose against each row's best
#' decision, puts a price on deferring a row, and edits the list to lower the
#' total. Rules may name sets of categories, and the last may be a plain `else`.
#' Large tables are sampled, and a black box fills small ones out with synthetic
#' rows, so set a seed.
#'
#' `"mistakes"` is Algorithm 1 of Frost et al. (2024). Of the rules with enough
#' support it takes the one with the lowest share of mistakes, and repeats. Ties
#' go to more rows, fewer conditions, then earlier columns. The paper's theorem
#' uses `support_of = "all"`, and its tables `"remaining"`.
#'
#' Both test `<=`, `>`, `==`, `!=`, `is missing` and `is not missing`. See also
#' [partialrules_limits].
#'
#' @param x A data frame or matrix of numbers, factors, text, logicals, dates
#'   and date-times, which may have missing values. Empty columns and ids are
#'   left out with a message.
#' @param labels A vector of classes, a matrix of probabilities with named
#'   columns, or a [black_box()], whose own decision the rules imitate unless
#'   you give `costs`.
#' @param method String: `"regret"` or `"mistakes"`.
#' @param coverage Number in (0, 1]. Stop once this share of rows is covered.
#' @param min_support Number in \[0, 1\]. The least share of the searched rows
#'   that a rule must newly cover: by default 0.05 for `"mistakes"`, else 0.
#' @param support_of String. Is `min_support` a share of the `"remaining"` rows
#'   or of `"all"`?
#' @param max_conditions Integer. The most conditions in a rule: by default 2
#'   for `"mistakes"` and 3 for `"regret"`, or 6 with five classes or more
#'   unless the search is exact.
#' @param max_rules Integer or `Inf`. The default is no limit for `"mistakes"`,
#'   and 25 or twice the number of classes for `"regret"`.
#' @param only_class Optional class that all rules give, so that their order
#'   does not matter.
#' @param weights Optional case weights: a column's name, bare or quoted, or a
#'   number for each row. A named column is no predictor. Shares are then by
#'   weight.
#' @param groups Optional group of each row, such as its customer, given as
#'   `weights` is and never missing. Rows of one group count as related.
#' @param costs Optional matrix, named by class, of the cost of deciding the
#'   column's class when the row's is true.
#' @param control Engine settings from [rule_control()].
#' @param monotone Optional classes named by ordered or numeric columns, for two
#'   classes. With `c(income = "good")`, a higher `income` can only move a row
#'   towards `"good"`. Any rule may still test for a missing value.
#' @return An ordered [rule_set()]. [tidy()] gives each rule's `coverage` and
#'   `accuracy` against `labels` on the training rows that reach it, or `NA` if
#'   none does. Its `info` says whether each search was `exact`, and what made
#'   the list `stop`.
#' @references Frost, N., Lipton, Z. C., Mansour, Y. and Moshkovitz, M. (2024).
#'   Partially interpretable models with guarantees on coverage and accuracy.
#'   *Algorithmic Learning Theory*, PMLR 237.
#' @examples
#' learn_rules(iris[1:4], iris$Species)
#' learn_rules(
#'   iris[1:4], iris$Species,
#'   method = "mistakes", min_support = 0.2, coverage = 0.9
#' )
#' @export
learn_rules <- function(x, labels, method = c("regret", "mistakes"),
                        coverage = 1, min_support = NULL,
                        support_of = c("remaining", "all"),
                        max_conditions = NULL, max_rules = NULL,
                        only_class = NULL, weights = NULL, costs = NULL,
                        control = rule_control(), monotone = NULL,
                        groups = NULL) {
  local_threads(control)
  x <- as_table(x)
  check_has_rows(x)
  draws <- draw_arguments(x, rlang::enquo(weights), rlang::enquo(groups))
  values <- draw_values(draws, x, "x")
  x <- take_columns(x, other_columns(x, draws, labels))
  scores <- resolve_labels(labels, x)
  weights <- training_weights(values$weights, x, scores$class)
  kept <- usable_rows(scores$class, weights)
  model <- scores$black_box
  bands <- model$decision$bands
  if (is.null(scores$prob) && is.null(model)) {
    check_several_classes(scores$class[kept], "labels")
  }
  settings <- learn_settings(
    levels(scores$class), method, coverage, min_support, support_of,
    max_conditions, max_rules, only_class, costs, control, monotone,
    banded = !is.null(bands)
  )
  x <- if (length(kept) < nrow(x)) take_rows(x, kept) else x
  columns <- without_score_column(screen_columns(x), labels)
  check_monotone_columns(settings$monotone, x, columns)
  rows <- new_rows(
    conformed_table(x, columns), weights = weights[kept],
    groups = values$groups[kept], input = if (!is.null(model)) x,
    scores = lapply(scores[c("class", "prob")], take_values, kept)
  )
  rows["score"] <- list(watched_score(scores, bands, NULL)[kept])
  decision <- model$decision %||% infer_decision(rows)
  own <- is.null(c(settings$costs, bands)) &&
    makes_own_decisions(rows, decision)
  # Probabilities that do not explain the classes would lead the rules astray.
  rows["prob"] <- list(if (!own) rows$prob)
  by_chances <- settings$method == "regret" && !is.null(rows$prob)
  task <- if (is.null(bands)) {
    new_task(settings$classes, if (by_chances) decision, settings$costs)
  } else {
    # With no outcomes, the black box's bands stand for them.
    rows["prob"] <- list(NULL)
    new_task(NULL, decision, settings$costs, labelled = FALSE)
  }
  rules <- if (settings$method == "mistakes") {
    learn_by_mistakes(rows, columns, settings, task)
  } else {
    scorer <- function(new) score_rows(new, model, task, by_chances)
    scorers <- if (!is.null(model)) {
      list(
        teacher = scorer, model = scorer,
        stand_in = \(...) score_stand_in(model, ...)
      )
    }
    problem <- new_problem(rows, columns, settings, task, scorers = scorers)
    choose_list(problem, finished_list_estimator(problem), rows)
  }
  rules$info$notes <- c(
    rules$info$notes, if (is.null(settings$costs)) followed_text(decision, own)
  )
  with_traits(rules, list(decision = task$priced %||% decision))
}
