#' Put a decision list in front of a black box
#'
#' Fits a hybrid model: a short list of rules decides most rows, each with a
#' sufficient reason, and a black box decides the rest. The list is cut where
#' it would give up more accuracy than `max_loss`.
#'
#' @section The three roles of rows:
#' *Training* rows fit the black box and the list. *Validation* rows choose
#' where the list is cut. *Calibration* rows choose nothing: they give each
#' rule its Venn interval and the figures that are printed. Without them, the
#' figures come from the validation rows and every interval is \[0, 1\].
#'
#' @section What `max_loss` promises:
#' The loss is the black box's accuracy less the hybrid's, or with `costs` the
#' hybrid's mean cost less the black box's. The fit keeps the longest prefix of
#' the list whose loss is judged to be at most `max_loss`:
#' * With `method = "mistakes"`, by counting errors on the validation rows, as
#'   in Frost et al. (2024).
#' * Otherwise, from the black box's probabilities, recalibrated on the
#'   validation labels and corrected by the errors counted there. This is an
#'   estimate, which aims to hold on average. Single fits scatter around it,
#'   widely if there are few validation rows.
#' * With `confidence`, by a finite-sample upper bound. The list is then fixed
#'   before the validation rows are looked at, and the true loss is at most
#'   `max_loss` with that confidence. This needs rows that are independent and
#'   unseen by the black box, and thousands of them for a small `max_loss`.
#'   With `weights`, no new row may outweigh the heaviest validation row.
#'
#' **The black box is not told the `costs`.** It still predicts its likeliest
#' class, for deferred rows too. The rules do allow for the costs, so they beat
#' it easily: `max_loss` may then never bind, and accuracy can fall a long way.
#' For a fair baseline, pass a [black_box()] whose `predict` returns the class
#' of least expected cost as `.pred_class`, beside its probabilities.
#'
#' A black box that you fitted on these same rows looks better on them than it
#' is. The loss then tends to be overstated, and the list to be shorter than it
#' could be. Pass fresh rows, or a function that fits the model.
#'
#' @param x A data frame or matrix of predictors: numbers, factors, text,
#'   logicals, dates and date-times, any of them with missing values. Columns
#'   that are empty, or that look like ids, are left out with a message.
#' @param y The true classes: a factor, text, logicals or whole numbers. Rows
#'   where it is missing are dropped with a message.
#' @param formula A formula such as `y ~ .`, `y ~ a + b` or `y ~ . - id`.
#'   An outcome such as `z > 5` is evaluated again on new data, so it must
#'   depend on each row alone.
#' @param data A data frame with the columns of `formula`, or a
#'   [database_table()].
#' @param black_box A method name for [fit_black_box()]; a [black_box()] or a
#'   fitted model that it supports; or a `function(x, y)` that fits one, with a
#'   third argument `weights` if there are any. `NULL` fits xgboost, or nnet
#'   where xgboost is not installed.
#' @param max_loss Number. The accuracy that may be given up, as a share, or
#'   with `costs` the mean cost that may be added. `Inf` keeps every rule.
#' @param confidence Optional number, such as 0.95, for a certified cut.
#' @param split Shares of rows drawn at random, as in the default
#'   `c(train = 0.6, validation = 0.2, calibration = 0.2)`, or one of those
#'   three words for each row. When both `rules` and a fitted black box are
#'   given, nothing needs training and the default is half and half.
#' @param rules Optional ready list, as a [rule_set()] or anything that
#'   [as_rule_set()] converts. It is measured, cut and calibrated.
#' @param ... Arguments of [learn_rules()]: `method`, `coverage`,
#'   `min_support`, `support_of`, `max_conditions`, `max_rules`, `only_class`,
#'   `costs` and `control`. The formula method also takes all those above.
#' @param weights Optional numeric case weights. With a formula, also a column
#'   of `data`, bare as in [glm()] or in quotes, which is then left out of `.`.
#' @param rule_columns Optional character vector of the only columns that rules
#'   may use, whether learned or given. The black box still sees them all.
#' @param tuning Optional result of [tune_rules()]. The list is then learned by
#'   `method = "mistakes"` with its best settings.
#' @param defer_unfamiliar Logical. A new row is unfamiliar if it reaches a rule
#'   that tests a column in which it has a gap, or a category, that no row of
#'   `x` showed. Predicting warns of such rows. `TRUE` also defers them, in R,
#'   in SQL and in saved rules. A reason is then sufficient among familiar rows.
#' @return A list of class `partial_rules`, for
#'   [predict()][predict.partial_rules],
#'   [augment()][augment.partial_rules], [reasons()], [tradeoff()],
#'   [cut_rules()], [summary()][summary.partial_rules] and `plot()`. Its element
#'   `black_box` is the [black_box()]. It works after `saveRDS()`, and holds no
#'   rows but those that the black box's own model keeps, as a glm or SVM does.
#' @seealso `vignette("partialrules")` and `vignette("guarantees")`.
#' @inherit learn_rules references
#' @examples
#' set.seed(1)
#' fit <- partial_rules(Species ~ ., iris, black_box = "rpart", max_loss = 0.02)
#' fit
#' augment(fit, iris[c(1, 51, 101), ])
#' @export
partial_rules <- function(x, ...) {
  UseMethod("partial_rules")
}

#' @rdname partial_rules
#' @export
partial_rules.formula <- function(formula, data, ..., weights = NULL) {
  rlang::check_required(data)
  fit_formula(as_source(data), formula, rlang::enquo(weights), ...)
}

fit_formula <- function(data, formula, weights, ...) {
  UseMethod("fit_formula")
}

#' @export
fit_formula.default <- function(data, formula, weights, ...) {
  with_formula(partial_rules.default, formula, data, weights, ...)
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
                                  defer_unfamiliar = FALSE) {
  check_flag(defer_unfamiliar)
  x <- as_table(x, "x")
  group_column <- if (rlang::is_string(groups)) groups
  if (!is.null(group_column)) {
    check_has_columns(x, group_column, "x")
    groups <- x[[group_column]]
    x <- take_columns(x, setdiff(names(x), group_column))
  }
  asked <- c(
    max_loss = !missing(max_loss) && !identical(max_loss, Inf),
    min_recall = !is.null(min_recall), costs = "costs" %in% ...names()
  )
  rules <- if (!is.null(rules)) as_rule_set(rules)
  previous <- if (!is.null(previous)) as_rule_set(previous)
  y <- outcome_as_spoken(y, x, black_box, rules %||% previous)
  outcome <- choose_outcome(
    x, y, black_box, threshold, max_changed, names(which(asked))
  )
  rows <- labelled_rows(x, outcome$y, weights, groups)
  rows$columns <- columns_as_tested(rows$columns, rules %||% previous)
  settings <- rlang::inject(fit_settings(
    levels(rows$truth), max_loss, confidence,
    !!!add_tuning(list(...), tuning, rules), monotone = monotone,
    threshold = threshold, max_recall_loss = max_recall_loss,
    max_changed = max_changed, min_recall = min_recall,
    against = outcome$against, made_by = if (!is.null(rules)) "given"
  ))
  local_threads(settings$control)
  settings <- suit_settings(settings, rows, split, black_box)
  columns <- pick_rule_columns(rows, rule_columns, black_box)
  if (!is.null(rules)) {
    check_not_learning(...names(), previous)
    rules <- adopt_rules(rules, rows, settings, rule_columns, black_box, "rules")
  } else if (!is.null(previous)) {
    previous <- adopt_previous(
      previous, rows, settings, rule_columns, black_box
    )
  }
  trains <- is.null(rules) || !is_fitted_model(black_box) ||
    (!is.null(min_recall) && !is.null(confidence))
  role <- assign_roles(rows, split, settings, nrow(x), trains)
  if (is.null(rules)) {
    train <- take_sample(labelled_by_truth(rows), which(role == 1L))
    refuse_hopeless_search(train, columns, settings)
  }
  scored <- score_roles(rows, role, black_box, settings)
  settings <- follow_black_box(settings, scored)
  judge <- choose_estimator(scored, settings)
  rules <- switch(settings$method,
    given = rules,
    regret = learn_within_budgets(scored, judge, columns, settings, previous),
    mistakes = learn_by_mistakes(
      labelled_by_truth(scored$train), columns, settings
    )
  )
  rules <- with_pipeline(with_familiar(rules, rows$x, defer_unfamiliar))
  record <- new_record(scored$black_box, black_box, columns, group_column)
  finish_fit(scored, rules, judge$estimator, settings, record, tuning)
}

# Steps 1 to 3. A list that is to be certified must not see the validation rows,
# so it is chosen by a forecast of their bounds.
learn_within_budgets <- function(scored, judge, columns, settings, previous) {
  train <- scored$train
  validation <- scored$validation
  certified <- !is.null(settings$confidence)
  problem <- new_problem(
    train, columns, settings, judge$scorer, tuned$fit_worth, previous
  )
  estimator <- if (certified) {
    per_row <- effective_rows(train) / nrow(train$x)
    forecast_estimator(problem, nrow(validation$x) * per_row, per_row > 1 - 1e-9)
  } else {
    judge$estimator
  }
  approved <- length(previous) > 0L && !certified &&
    !gives_cause(validation, previous, settings)
  rules <- choose_list(problem, estimator, labelled_by_truth(train), approved)
  if (!is.null(previous)) {
    changes <- rule_changes(previous, rules)
    changes$text <- paste(
      rule_text(previous), "->", encodeString(as.character(previous$class))
    )[changes$old]
    rules$info$changes <- changes
  }
  rules
}
