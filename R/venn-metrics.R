#' Score calibrated rules on test rows
#'
#' `venn_metrics()` gives the measures of explanation quality of Alkhatib,
#' Bostrom and Johansson (2022). `compare_rules()` gives them for several sets
#' of rules, and also scores each on the rows that all of them cover, since
#' `alb` by itself favours a set that covers only easy rows.
#'
#' In an unordered set, a row is covered by every rule that it meets. In a
#' decision list it is covered by the first only, and deferred rows are not
#' covered. The intervals follow the weights and groups of calibration, and each
#' test row counts once.
#'
#' @param venn Rules from [venn_calibrate()], or a [partial_rules()] fit.
#' @param sets A named list of such objects, all calibrated against the true
#'   labels or all against a black box.
#' @param x A data frame or matrix of test rows, used neither to choose the
#'   rules nor to calibrate them. Rows that chose the rules are refused where
#'   they can be recognised.
#' @param labels A vector with the class of each row, a matrix of class
#'   probabilities with named columns, or a [black_box()]. Give the kind of
#'   label that the rules were calibrated against. Rows with a missing label
#'   are dropped.
#' @return `venn_metrics()` gives a data frame of one row. A mean over nothing
#'   is `NA`.
#' * `alb`, the average lower bound: for each covered row, the mean lower bound
#'   of its label over the rules that cover it; then the mean over those rows.
#' * `alb_p`: the same over all rows, where an uncovered row scores 0.
#' * `alb_rules`: the mean over rules of the lower bound of the rule's class.
#' * `interval_size`: the mean width of the rules' intervals.
#' * `delta_lb`: the mean over rules of the gap between the two largest lower
#'   bounds.
#' * `weighted_interval_size` and `weighted_delta_lb`: the same two, with each
#'   rule weighted by the test rows that it covers.
#' * `rules`: the number of rules.
#' * `coverage`: the share of rows that are covered.
#'
#' `compare_rules()` gives one row for each set: its name in `set`, the number
#' of rows that every set covers in `shared_rows`, its `alb` on those rows in
#' `shared_alb`, and then the columns above, on all rows.
#' @inherit venn_calibrate references
#' @examples
#' part <- rep(c("calibration", "test"), 75)
#' rows <- split(iris, part)
#' calibrate <- function(...) {
#'   venn_calibrate(rule_set(...), rows$calibration, rows$calibration$Species)
#' }
#' petals <- calibrate(
#'   Petal.Length <= 2.5 ~ "setosa", Petal.Width > 1.7 ~ "virginica"
#' )
#' sepals <- calibrate(
#'   Sepal.Length <= 5.4 ~ "setosa", Sepal.Length > 6.2 ~ "virginica"
#' )
#' venn_metrics(petals, rows$test, rows$test$Species)
#' compare_rules(
#'   list(petals = petals, sepals = sepals), rows$test, rows$test$Species
#' )
#' @export
venn_metrics <- function(venn, x, labels) {
  score_sets(list(as_venn_rules(venn)), x, labels)[[1L]]$metrics
}

#' @rdname venn_metrics
#' @export
compare_rules <- function(sets, x, labels) {
  sets <- check_rule_sets(sets)
  scored <- score_sets(unname(sets), x, labels)
  by_row <- lapply(scored, `[[`, "by_row")
  shared <- which(!is.na(Reduce(`+`, by_row)))
  new_table(c(
    list(
      set = names(sets), shared_rows = rep(length(shared), length(sets)),
      shared_alb = vapply(by_row, function(alb) mean_or_na(alb[shared]), 0)
    ),
    do.call(rbind, lapply(scored, `[[`, "metrics"))
  ))
}

check_rule_sets <- function(sets) {
  named <- rlang::is_named(sets) && anyDuplicated(names(sets)) == 0L
  if (!rlang::is_bare_list(sets) || !named) {
    stop_input(
      "{.arg sets} must be a list of calibrated rules, each with a name of its
       own, not {describe_value(sets)}."
    )
  }
  sets <- lapply(sets, function(set) as_venn_rules(set))
  against <- vapply(sets, `[[`, "", "against")
  if (length(unique(against)) > 1L) {
    stop_input(c(
      "{.val {names(sets)[against == 'truth']}} {?was/were} calibrated against
       the true labels, and the rest against a black box.",
      i = "Calibrate all of them against one kind of label."
    ))
  }
  sets
}

# `score_rules()` for each of `sets`, which have one kind of label.
score_sets <- function(sets, x, labels) {
  x <- as_table(x)
  check_has_rows(x)
  # A vector may hold either kind of label, so only a model shows a mismatch.
  if (inherits(labels, "black_box") && sets[[1L]]$against == "truth") {
    stop_input(c(
      "The rules were calibrated against the true labels, and {.arg labels} is
       a black box.",
      i = "Give the true labels, or calibrate the rules against the black box."
    ))
  }
  labels <- as_named_in(labels, colnames(sets[[1L]]$counts))
  decision <- if (is_scored(labels)) {
    tryCatch(
      shared_decision(lapply(sets, function(set) set$rules$decision)),
      partialrules_warning = function(warning) {
        stop_input(c(
          "The sets were made for different thresholds or costs, so no one way
           of deciding {.arg labels} suits them all.",
          i = "Give {.arg labels} as a vector of classes."
        ))
      }
    )
  }
  y <- row_labels(decide_labels(labels, x, decision), x)
  lapply(sets, score_rules, x, y)
}

# The `metrics`, and each row's mean lower bound in `by_row`: NA if the row is
# not covered or has no label.
score_rules <- function(venn, x, y) {
  rules <- venn$rules
  plan <- match_plan(standalone_rules(rules), x, "x")
  check_fresh_rows(rules, x)
  classes <- join_labels(venn, observed_classes(y))
  y <- conform_classes(y, classes)
  sums <- venn_sums(widen_venn(venn, classes))
  counts <- sums$weight[seq_along(rules$class), , drop = FALSE]
  lower <- venn_bounds(counts, sums$heaviest)$lower
  by_row <- if (rules$ordered) {
    lower[cbind(first_rules(with_veto(rules), x, NA_integer_), as.integer(y))]
  } else {
    average_scores_cpp(plan, y, lower, engine_options())
  }
  covered <- by_row[!is.na(by_row)]
  rows <- sum(!is.na(y))
  tally <- label_tally(plan$table, rules, y, classes)
  weights <- sum_by(tally$rows, tally$rule, length(rules))
  size <- sums$heaviest / (rowSums(counts) + sums$heaviest)
  top <- row_maximum_cells(lower)
  others <- replace(lower, top, 0)
  gap <- lower[top] - others[row_maximum_cells(others)]
  list(by_row = by_row, metrics = new_table(list(
    alb = mean_or_na(covered), alb_p = sum(covered) / rows,
    alb_rules = if (is.null(judging_decision(venn)$bands)) {
      mean_or_na(lower[own_cells(lower, rules$class)])
    } else {
      NA_real_
    },
    interval_size = mean_or_na(size), delta_lb = mean_or_na(gap),
    weighted_interval_size = mean_or_na(size, weights),
    weighted_delta_lb = mean_or_na(gap, weights),
    rules = length(rules), coverage = length(covered) / rows
  )))
}

mean_or_na <- function(values, weights = rep(1, length(values))) {
  if (any(weights > 0)) sum(values * weights) / sum(weights) else NA_real_
}
