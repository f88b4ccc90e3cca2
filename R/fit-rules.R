#' Put a decision list in front of a black box
#'
#' Fits a hybrid model: a short list of rules decides most rows, each with a
#' sufficient reason, and a black box decides the rest. The list is cut where
#' it would exceed a budget on what it changes.
#'
#' @section The decision:
#' The black box gives its likeliest class, unless it has a decision of its own,
#' which is followed, or you give one of these:
#' * `threshold = c(bad = 0.08)` decides `"bad"` above that probability. A
#'   threshold t implies costs: 2(1 - t) for a miss and 2t for a false alarm.
#' * `min_recall` lets the package pick the threshold.
#' * `costs` makes a black box that is fitted here decide by least expected
#'   cost. One that is already fitted decides as it did, and may be easy to
#'   beat. Give the same `costs` to [black_box()].
#'
#' @section Budgets:
#' The fit keeps the longest prefix of the list that is judged to be within all
#' of these, and prints which one ended it:
#' * `max_loss`: the black box's accuracy less the hybrid's or, with a threshold
#'   or costs, the mean cost added.
#' * `max_recall_loss`: how far a class's recall falls below the black box's.
#' * `max_changed`: the share of decisions that differ from the black box's.
#' * `min_recall`: the share of one class that the whole model finds. With it,
#'   only the budgets that the call names bind, and the others are measured.
#'   Rules for that class then cost no recall, so limit their false alarms with
#'   `max_loss`, or bar them with `only_class`.
#'
#' With `method = "mistakes"` they are judged by counting on the validation
#' rows, as in Frost et al. (2024). Otherwise they are estimated from the black
#' box's recalibrated probabilities. The estimate aims to hold on average, and
#' single fits scatter around it, widely if rows are few.
#'
#' With `confidence` they are judged by finite-sample bounds. The list is fixed
#' before the validation rows are looked at, and all budgets hold together with
#' that confidence. This needs rows, or `groups`, that are independent and that
#' nothing was fitted on: thousands for a small budget, and enough of each class
#' whose recall is limited. No new row or group may outweigh the heaviest given.
#' With weights, groups or costs the bound is by betting, and rests on Markov's
#' inequality alone. `vignette("guarantees")` has the proof.
#'
#' @section The roles of rows:
#' *Training* rows fit the black box and the list. *Validation* rows judge the
#' budgets. *Calibration* rows choose nothing: they give each rule its Venn
#' interval and the figures that are printed. Without them, the figures come
#' from the validation rows and every interval is \[0, 1\].
#'
#' By default a fifth of each class calibrates, and the other rows are used
#' twice:
#' * A black box that is fitted here is *cross-fitted*. Four further models,
#'   each fitted without one fold, score that fold's rows.
#' * With one that is already fitted, the rules learn from its scores on half of
#'   those rows, and from no label. The other half judges them, with the labels
#'   of both.
#'
#' The rows are instead *split* 60:20:20 with `confidence`, `rules` or
#' `method = "mistakes"`, and if there are very few, or 20,000 or more. With
#' `confidence` and a black box that is already fitted, the split is 20:60:20,
#' unless `method = "mistakes"` needs the labels. `split` sets other shares.
#' Rows that are evidently copies count as a group, unless you give `groups` or
#' each row's role.
#'
#' A black box that you fitted on these same rows looks better on them than it
#' is. The loss then tends to be overstated, and the list to be shorter than it
#' could be. Pass fresh rows, or a function that fits the model.
#'
#' @param x A data frame or matrix of predictors: numbers, factors, text,
#'   logicals, dates and date-times, any of them with missing values. See
#'   [partialrules_columns] for those that are left out, such as ids.
#' @param y The true classes: a factor, text, logicals or whole numbers. Rows
#'   where it is missing or blank are dropped with a message, unless you give
#'   `max_changed`.
#' @param formula A formula such as `y ~ .`, `y ~ a + b` or `y ~ . - id`.
#'   An outcome such as `z > 5` is evaluated again on new data, so it must
#'   depend on each row alone.
#' @param data A data frame with the columns of `formula`, or a
#'   [database_table()].
#' @param black_box A method name for [fit_black_box()]; a [black_box()] or a
#'   fitted model that it supports; or a `function(x, y)` that fits one, with a
#'   third argument `weights` if there are any. `NULL` fits xgboost, or nnet
#'   where xgboost is not installed. A fitted model should not have seen these
#'   rows: [black_box()] says what is withheld if it has.
#' @param max_loss Number. The accuracy that may be given up, as a share, or
#'   with a threshold or costs the mean cost that may be added. `Inf`, with no
#'   other budget, keeps every rule.
#' @param confidence Optional number, such as 0.95, for a certified cut.
#' @param split Optional shares of rows drawn at random, as in
#'   `c(train = 0.6, validation = 0.2, calibration = 0.2)`, or one of those
#'   three words for each row. When both `rules` and a fitted black box are
#'   given, nothing needs training and the default is half and half, or with
#'   `confidence` 80:20. A certified `min_recall` still takes training rows.
#' @param rules Optional ready list, as a [rule_set()] or anything that
#'   [as_rule_set()] converts. It is measured, cut and calibrated.
#' @param ... Arguments of [learn_rules()]: `method`, `coverage`,
#'   `min_support`, `support_of`, `max_conditions`, `max_rules`, `only_class`,
#'   `costs` and `control`. The formula method also takes all those above.
#' @param weights,groups Optional, each a bare column name, a string or a vector
#'   with a value for each row. Every figure is by weight. Rows of one group,
#'   such as a customer, share a role and a fold, and count as one draw in
#'   estimates, intervals and certificates. A column named here is a predictor
#'   only if the formula names it or the black box needs it.
#' @param rule_columns Optional character vector of the only columns that rules
#'   may use, whether learned or given. The black box still sees them all.
#' @param tuning Optional result of [tune_rules()]. The list is then learned by
#'   `method = "mistakes"` with its best settings.
#' @param threshold Optional number between 0 and 1, named by class.
#' @param max_recall_loss Optional number for all classes, or numbers named by
#'   class. For a list learned by `"regret"` without `costs` the default is
#'   `4 * max_loss`, and `Inf` lifts it. Otherwise there is none.
#' @param max_changed Optional share of rows. With a black box that is already
#'   fitted it needs no outcomes: leave out `y`, or write `~ .`. The black box's
#'   decisions then stand for them, so every figure is about agreement and
#'   `max_loss` does not apply. If only some outcomes are missing, their rows
#'   count for this budget and for coverage, and the others for everything.
#'   With this budget, `max_conditions` is one more by default.
#' @param min_recall Optional number between 0 and 1, named by class, such as
#'   `c(yes = 0.95)`.
#' @param monotone Optional character vector of classes named by column, as for
#'   [learn_rules()]. Learned rules obey it, and given ones must. So does the
#'   package's xgboost; its other methods are refused, and your own model is
#'   tested.
#' @param previous Optional earlier fit or [rule_set()] to start from, for
#'   `method = "regret"`. Its rules stay word for word unless the new rows give
#'   cause, and print says what changed. A rule that the new outcomes contradict
#'   is not carried over. Without `confidence` the list may stay whole, if they
#'   show that it is not far over a budget: see `vignette("guarantees")`.
#'   Its bands and veto are the defaults, as are those of `rules`, and
#'   `veto = FALSE` lifts that. So is a fit's `min_explained`, if the call names
#'   no budget.
#' @param defer_unfamiliar Logical. A row is unfamiliar if it reaches a rule
#'   that tests a column in which it has a gap, or a category, that fewer than
#'   five rows of `x` show. `TRUE` leaves it to the black box, in R, SQL, PMML
#'   and saved rules. A reason is sufficient among familiar rows.
#' @return A list of class `partial_rules`, for
#'   [predict()][predict.partial_rules],
#'   [augment()][augment.partial_rules], [reasons()], [tradeoff()],
#'   [cut_rules()], [summary()][summary.partial_rules] and `plot()`. Its element
#'   `black_box` is the [black_box()], and its `record` has the day, versions
#'   and call for [model_report()]. It works after `saveRDS()`, and holds no
#'   rows but any that the black box needs to score, as an SVM does.
#' @seealso `vignette("partialrules")` and `vignette("guarantees")`.
#' @inherit learn_rules references
#' @examples
#' set.seed(1)
#' fit <- partial_rules(Species ~ ., iris, black_box = "rpart", max_loss = 0.02)
#' fit
#' augment(fit, iris[c(1, 51, 101), ])
#'
#' # Decide "virginica" above a probability of 0.2, and change few decisions.
#' partial_rules(
#'   Species ~ ., droplevels(iris[51:150, ]), black_box = "rpart",
#'   threshold = c(virginica = 0.2), max_changed = 0.05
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
