#' Decide new rows, with reasons
#'
#' A row that meets a rule gets the class of the first one that it meets. Only
#' the other rows are sent to the black box.
#'
#' A reason is sufficient: every row that meets it gets the same class. In a
#' list whose rules all give one class, each rule is a reason by itself.
#' Otherwise the reason also says that no earlier rule is met. If a `veto` can
#' stop the rule, the reason says too that the score is within it.
#'
#' @param object,x,fit A [partial_rules()] fit.
#' @param newdata,new_data A data frame or matrix with the fit's predictors, in
#'   any order. Other columns are ignored. For a [database_table()],
#'   `predict()` and `augment()` write their results in the database.
#' @param type String: `"class"`, `"prob"` or `"rule"`.
#' @param prob_from String. With `"black_box"`, every row gets the black box's
#'   probabilities. Rank rows by them, as a short list has few distinct ones.
#' @param ... Must be empty, except for a [database_table()].
#' @return `predict()` gives one result for each row:
#'   * `"class"`: a factor.
#'   * `"prob"`: a data frame with a column for each class. A covered row gets
#'     the class frequencies of its rule's calibration rows or, if it has none,
#'     of its other rows, by weight if the fit had weights. A deferred row gets
#'     the black box's probabilities, or 0 and 1 if that gives classes only. A
#'     rule decides for its own class even where another is more frequent. In
#'     a fit without outcomes, the frequencies are of the black box's decisions.
#'   * `"rule"`: the rule's number, `NA` where the black box decided.
#'
#'   `augment()` gives `new_data` with `.pred_class`, `.rule`, `.reason`,
#'   `.pred_lower` and `.pred_upper`. The last two are the Venn interval for
#'   the chance that the decision is right, among the rows of that rule or
#'   among all deferred rows. With [score_bands()] it is for the chance of their
#'   class, or for a number that the black box gives the same band.
#'
#'   `reasons()` gives a data frame of `row`, `rule`, `class` and `reason`. A
#'   deferred row has none, and in a one-sided list a row has one for every
#'   rule that it meets.
#' @examples
#' set.seed(1)
#' fit <- partial_rules(Species ~ ., iris, black_box = "rpart", max_loss = 0.02)
#' new <- iris[c(1, 51, 101), 1:4]
#' predict(fit, new)
#' predict(fit, new, type = "prob")
#' augment(fit, new, black_box = TRUE)
#' reasons(fit, new)
#' @export
predict.partial_rules <- function(object, newdata = NULL,
                                  type = c("class", "prob", "rule"), ...,
                                  new_data = NULL,
                                  prob_from = c("rules", "black_box")) {
  type <- arg_match0(type, c("class", "prob", "rule"))
  from <- arg_match0(prob_from, c("rules", "black_box"))
  fit <- check_fit(object)
  if (type == "prob" && from == "black_box") {
    fit <- with_cut(fit, 0L)
  }
  predict_rows(as_source(pick_new_data(newdata, new_data)), fit, type, ...)
}

predict_rows <- function(x, fit, type, ...) {
  UseMethod("predict_rows")
}

#' @export
predict_rows.default <- function(x, fit, type, ...) {
  check_dots_empty()
  routed <- route_rows(fit, x, "newdata")
  switch(type,
    class = predict_classes(fit, routed),
    prob = predict_probabilities(fit, routed),
    rule = routed$rule
  )
}

# The model's table `x`, and each row's `rule`.
route_rows <- function(fit, new_data, arg = "new_data") {
  layout <- fit$layout
  x <- align_names(as_table(new_data, arg), layout$predictors)
  check_not_newly_scaled(x, layout$columns, fit$column_summary$spread, arg)
  rows <- read_table(layout, x, arg = arg)
  x <- model_table(rows)
  check_score_range(x, fit$black_box)
  plan <- match_plan(fit$rules, rows$x, arg, warn = FALSE)
  # Picking the rules in use would take longer than deciding a few rows.
  if (is_all_familiar(fit$rules, plan$table)) {
    plan$sizes <- plan$sizes[seq_len(fit$cut)]
    rule <- match_first_cpp(plan, engine_options(), NA_integer_)
  } else {
    rule <- first_rules(as_rule_set(fit), rows$x, NA_integer_)
  }
  task <- fit$task
  if (!is.null(task$veto)) {
    scores <- task_scores(task, fit$black_box, x, FALSE)
    rule <- deciding_rules(fit$rules, scores, task, NA_integer_, rule)
  }
  list(x = x, rule = rule)
}

deferred_scores <- function(fit, routed, deferred, prob) {
  task_scores(fit$task, fit$black_box, take_rows(routed$x, deferred), prob)
}

predict_classes <- function(fit, routed) {
  codes <- as.integer(fit$rules$class)[routed$rule]
  if (anyNA(codes)) {
    deferred <- which(is.na(codes))
    codes[deferred] <- deferred_scores(fit, routed, deferred, FALSE)$class
  }
  order_classes(new_classes(codes, fit$classes), fit$task$ordered)
}

predict_probabilities <- function(fit, routed) {
  check_cells(rows = length(routed$rule), classes = length(fit$classes))
  prob <- rule_frequencies(fit)[routed$rule, , drop = FALSE]
  deferred <- which(is.na(routed$rule))
  if (length(deferred) > 0L) {
    scores <- deferred_scores(fit, routed, deferred, TRUE)
    prob[deferred, ] <- outcome_chances(scores)
  }
  matrix_as_table(prob)
}

#' @rdname predict.partial_rules
#' @param black_box Logical. Add `.black_box_class`, the black box's own
#'   prediction for every row?
#' @export
augment.partial_rules <- function(x, new_data = NULL, black_box = FALSE, ...,
                                  newdata = NULL) {
  new_data <- as_source(pick_new_data(newdata, new_data))
  augment_rows(new_data, check_fit(x), check_flag(black_box), ...)
}

augment_rows <- function(x, fit, black_box, ...) {
  UseMethod("augment_rows")
}

#' @export
augment_rows.default <- function(x, fit, black_box, ...) {
  check_dots_empty()
  routed <- route_rows(fit, x)
  slot <- replace(routed$rule, is.na(routed$rule), fit$cut + 1L)
  added <- list(.pred_class = predict_classes(fit, routed))
  if (black_box) {
    own <- deferred_scores(fit, routed, seq_along(slot), FALSE)$class
    added$.black_box_class <- order_classes(own, fit$task$ordered)
  }
  added <- c(added, lapply(rule_results(fit), `[`, slot))
  if (is.matrix(x)) {
    x <- as_table(x)
  }
  x[names(added)] <- added
  x
}

# What `augment()` adds for each rule, and then for the deferred rows.
rule_results <- function(fit) {
  figures <- decision_figures(fit)
  list(
    .rule = c(seq_len(fit$cut), NA),
    .reason = c(row_reasons(as_rule_set(fit)), NA),
    .pred_lower = figures$lower, .pred_upper = figures$upper
  )
}

#' @rdname predict.partial_rules
#' @export
reasons <- function(fit, new_data) {
  fit <- check_fit(fit)
  routed <- route_rows(fit, new_data)
  rules <- as_rule_set(fit)
  row <- which(!is.na(routed$rule))
  rule <- routed$rule[row]
  if (is_one_sided(rules)) {
    met <- all_rules(rules, routed$x) & !is.na(routed$rule)
    met <- which(t(met), arr.ind = TRUE)
    row <- unname(met[, 2L])
    rule <- unname(met[, 1L])
  }
  new_table(list(
    row = row, rule = rule, class = rules$class[rule],
    reason = row_reasons(as_rule_set(fit))[rule]
  ))
}

is_one_sided <- function(rules) {
  length(unique(rules$class)) == 1L && all(rules$sizes > 0L)
}

reason_text <- function(rules) {
  text <- rule_text(rules)
  later <- seq_along(text) > 1L & !is_one_sided(rules)
  start <- ifelse(rules$sizes == 0L, "", paste0(text, ", and "))
  replace(text, later, paste0(start, "no earlier rule is met")[later])
}
