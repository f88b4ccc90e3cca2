#' Learn a decision list
#'
#' Learns an ordered list of rules from classes, from class probabilities or
#' from a black box. To put the list in front of that black box within a budget
#' on what it changes, use [partial_rules()].
#'
#' @section Methods:
#' `"regret"` charges a rule what its decision is expected to lose against the
#' best decision for each row, so a rule costs nothing where the black box is
#' unsure. It puts a price on deferring a row, and lowers the total by adding,
#' replacing, moving, merging and dropping rules. It tries a range of prices
#' and keeps the best list. Its rules may name sets of categories, and its last
#' rule may be a plain `else`. Small tables are filled out with synthetic rows
#' when `labels` is a black box, and large ones are sampled, so set a seed to
#' repeat a result.
#'
#' `"mistakes"` is Algorithm 1 of Frost et al. (2024). Among the rules that
#' cover enough of the uncovered rows, it takes the one with the lowest share
#' of mistakes, and repeats. Ties go to more rows, then to fewer conditions,
#' then to earlier columns. The paper's pseudocode and its Theorem 3 use
#' `support_of = "all"`. Its tables are reproduced by `"remaining"`.
#'
#' Both choose from `<=` and `>` at each cut of a number, date or ordered
#' factor, `==` and `!=` for each category, and `is missing` and
#' `is not missing`. Of a column with more than 255 categories, only the 254
#' commonest are named.
#'
#' @param x A data frame or matrix of numbers, factors, text, logicals, dates
#'   and date-times, any of them with missing values. Columns that are empty,
#'   or that look like ids, are left out with a message.
#' @param labels A vector of classes, a matrix of class probabilities with
#'   named columns, or a [black_box()]. A black box that decides by a threshold,
#'   by costs or in a way of its own is followed: the rules imitate that
#'   decision, unless you give other `costs` here.
#' @param method String: `"regret"` or `"mistakes"`.
#' @param coverage Number in (0, 1]. Stop once this share of rows is covered.
#' @param min_support Number in \[0, 1\]. The least share of rows that a rule
#'   must newly cover. The default is 0.05 for `"mistakes"` and 0 for
#'   `"regret"`, which prefers wide rules by itself and measures support on
#'   the rows that it searches, synthetic or sampled.
#' @param support_of String. Is `min_support` a share of the `"remaining"` rows
#'   or of `"all"`?
#' @param max_conditions Integer. The most conditions in a rule. The default is
#'   2 for `"mistakes"` and 3 for `"regret"`. With five classes or more it is 6
#'   for `"regret"`, unless `control` asks for an exact search.
#' @param max_rules Integer or `Inf`. The default is no limit for `"mistakes"`,
#'   and 25 or twice the number of classes for `"regret"`.
#' @param only_class Optional class. All rules then give it, so that their
#'   order does not matter and each is a sufficient reason by itself.
#' @param weights Optional numeric case weights: a bare column name, a string
#'   that names a column, or a vector with a value for each row. A named column
#'   is no predictor; to keep it as one, pass its values. Coverage, support and
#'   mistakes are then shares of weight. Whole numbers and short decimals are
#'   used exactly, and others to a billionth of their total.
#' @param groups Optional group of each row, such as its customer: a bare column
#'   name, a string that names a column, or a vector with no missing value. A
#'   named column is no predictor. Rows of one group count as related, so a
#'   synthetic row is made from rows of two different groups.
#' @param costs Optional numeric matrix, named by class, of what it costs to
#'   decide the column's class when the row's class is true.
#' @param control Engine settings from [rule_control()].
#' @param monotone Optional character vector of classes named by column, for two
#'   classes. With `c(income = "good")`, a higher `income` can only move a row
#'   towards `"good"`: rules for `"good"` may only ask for high values of it,
#'   and rules for the other class for low ones. The columns must have an order.
#'   Missing values lie outside it, and any rule may test for them.
#' @return An ordered [rule_set()]. Its [tidy()] table has each rule's
#'   `coverage` and `accuracy` on the training rows that reach it. Accuracy is
#'   agreement with `labels`, and `NA` for a rule that only synthetic rows
#'   reached. The element `info` says whether the search for each rule was
#'   `exact`, and what made the list `stop`.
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
