#' Put a decision list in front of a black box
#'
#' A short list of rules decides most rows, each with a sufficient reason, and a
#' black box decides the rest. The list keeps to budgets on what it changes.
#'
#' The *calibration* rows, usually a fifth, choose nothing and give the printed
#' figures. The others fit any black box, and learn and judge the list.
#' `vignette("guarantees")` has each role, and what is promised.
#'
#' @param x,y,formula,data **Which table?** A formula such as `y ~ . - id` with
#'   a data frame or [database_table()], or predictors `x` and outcomes `y`. See
#'   [partialrules_columns]. Rows without an outcome are dropped, unless you
#'   give `max_changed`. An outcome such as `z > 5` must depend on each row
#'   alone.
#' @param ... The formula method takes all the arguments below. Both take those
#'   of [learn_rules()], such as `max_rules`, `max_conditions`, `only_class` and
#'   `costs`.
#' @param weights,groups,split **How do rows count?**
#'   * `weights`: a bare column name, a string or a vector. Every figure is by
#'     weight, such as a sampling weight, money or years.
#'   * `groups`: likewise. Rows of one group, such as a customer, stay together
#'     and count as one draw. By default, evident copies do.
#'   * `split`: shares, as in
#'     `c(train = 0.6, validation = 0.2, calibration = 0.2)`, or one of those
#'     words for each row.
#' @param black_box,threshold **What is decided?**
#'   * `black_box`: a model, [black_box()] or [score_column()] that has not seen
#'     these rows; a method of [fit_black_box()]; or a `function(x, y)` that
#'     fits a model, with `weights` if there are any. `NULL` fits xgboost, or
#'     nnet without it.
#'   * `threshold`: `c(bad = 0.08)` decides `"bad"` above that probability.
#'     [score_bands()] cuts a probability or a number into ordered decisions.
#'     By default the black box decides as it does alone.
#' @param
#'   max_loss,max_recall_loss,max_changed,min_recall,min_explained,confidence
#'   **What may the rules cost?**
#'   * `max_loss`: the accuracy lost or, with a threshold or costs, the mean
#'     cost added. At a threshold t, a miss costs 2(1 - t) and a false alarm 2t.
#'     `Inf` sets no limit.
#'   * `max_recall_loss`: the recall that a class may lose, for all or named by
#'     class. For the default learner without `costs` it is `4 * max_loss`.
#'   * `max_changed`: the share of decisions that may differ from the black
#'     box's. With a fitted one it needs no outcomes: write `~ .`. Bands of a
#'     number are limited by this, at 0.05 by default.
#'   * `min_recall`: `c(yes = 0.95)` picks the threshold at which rules and
#'     black box together find that share. `c(yes = 0.95, no = 0.9)` picks two:
#'     a rule-out zone, a rule-in zone, and `"uncertain"` between them.
#'   * `min_explained`: with `c(bad = 0.9)`, rules aim to make that share of
#'     those decisions, at the least cost. With this or `min_recall`, only the
#'     budgets that the call names bind.
#'   * `confidence`: a level such as 0.95 certifies the budgets, which can take
#'     thousands of rows. Otherwise an estimate aims to keep each in nine fits
#'     of ten.
#' @param rules,previous,tuning **Is there a list already?**
#'   * `rules`: a list to measure and cut, as anything that [as_rule_set()]
#'     converts.
#'   * `previous`: a fit or [rule_set()] to renew. Its rules stay word for word
#'     unless the new rows speak against them. Like `rules`, it passes on its
#'     bands and veto. A fit's `min_explained` stays if no budget is named.
#'   * `tuning`: a result of [tune_rules()], whose best settings are used.
#' @param rule_columns,monotone,veto,defer_unfamiliar **What binds each rule?**
#'   * `rule_columns`: the only columns that rules, reasons and advice may name.
#'     The black box still sees them all.
#'   * `monotone`: with `c(income = "good")`, more income never moves a row away
#'     from `"good"`. Bands are named by the lowest or highest. The package's
#'     xgboost obeys too, and your own model is tested. By default, learned
#'     rules follow the directions that the black box shows.
#'   * `veto`: with `c(bad = 0.6)`, a row that scores above 0.6 is deferred if
#'     its rule gives another class, or a lower band. Every row then needs a
#'     score. `FALSE` lifts a veto that was passed on.
#'   * `defer_unfamiliar`: defer a row that reaches a test of a gap or category
#'     that fewer than five rows had?
#' @return A `partial_rules` fit, for [predict()][predict.partial_rules],
#'   [summary()][summary.partial_rules], [principal_reasons()] and [recourse()].
#'   Its element `black_box` is the [black_box()]. It works after `saveRDS()`.
#' @seealso `vignette("partialrules")` and `vignette("rule-out")` for examples.
#' @inherit learn_rules references
#' @examples
#' set.seed(1)
#' fit <- partial_rules(Species ~ ., iris, black_box = "rpart", max_loss = 0.02)
#' fit
#' augment(fit, iris[c(1, 51, 101), ])
#'
#' # Three decisions, by the probability of one class.
#' policy <- score_bands(no = 0, maybe = 0.2, yes = 0.8, .class = "virginica")
#' partial_rules(
#'   Species ~ ., droplevels(iris[51:150, ]), black_box = "rpart",
#'   threshold = policy, max_changed = 0.05
#' )
#' @export
partial_rules <- function(x, ...) {
  UseMethod("partial_rules")
}

#' @rdname partial_rules
#' @export
partial_rules.formula <- function(formula, data, ..., weights = NULL,
                                  groups = NULL) {
  rlang::check_required(data)
  draws <- draw_arguments(data, rlang::enquo(weights), rlang::enquo(groups))
  origin <- list(call = call_text(match.call(), "partial_rules"))
  fit_formula(as_source(data), formula, draws, origin, ...)
}

# `origin` is for the `...` of `new_source()`.
fit_formula <- function(data, formula, draws, origin, ...) {
  UseMethod("fit_formula")
}

#' @export
fit_formula.default <- function(data, formula, draws, origin, ...) {
  spec <- new_spec(...)
  fit_rules(c(formula_source(formula, data, draws, spec), origin), spec)
}

#' @rdname partial_rules
#' @export
partial_rules.default <- function(x, y = NULL, black_box = NULL,
                                  max_loss = 0.005, confidence = NULL,
                                  split = NULL, rules = NULL, ...,
                                  weights = NULL, rule_columns = NULL,
                                  tuning = NULL, threshold = NULL,
                                  max_recall_loss = NULL, max_changed = NULL,
                                  min_recall = NULL, monotone = NULL,
                                  groups = NULL, previous = NULL,
                                  defer_unfamiliar = TRUE,
                                  min_explained = NULL, veto = NULL) {
  spec <- new_spec(
    black_box, if (!missing(max_loss)) max_loss, confidence, split, rules, ...,
    rule_columns = rule_columns, tuning = tuning, threshold = threshold,
    max_recall_loss = max_recall_loss, max_changed = max_changed,
    min_recall = min_recall, monotone = monotone, previous = previous,
    defer_unfamiliar = defer_unfamiliar, min_explained = min_explained,
    veto = veto
  )
  draws <- draw_arguments(x, rlang::enquo(weights), rlang::enquo(groups))
  call <- call_text(match.call(), "partial_rules")
  fit_rules(new_source(x, y, draws, spec, call = call), spec)
}
