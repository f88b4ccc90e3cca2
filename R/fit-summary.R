#' Validate a fit against its black box
#'
#' Measures the rules, the decisions and the probabilities on `new_data`, or
#' else on the fit's held-out rows, beside the black box's own figures. A figure
#' is `NA` if it could describe under five rows, or needs outcomes that trained
#' the [black_box()]. [model_report()] renders this summary.
#'
#' @section Performance:
#' The *event* is the threshold's class, or else the rarer of two, or else each
#' of up to 20 classes in turn. A row is *flagged* if its decision is right for
#' the event, or for [score_bands()] of a probability, above each cut-off in
#' turn.
#'
#' * `sensitivity`, `specificity`, `ppv`, `npv` have exact intervals.
#' * `net_benefit`: events flagged less false alarms, for each row. A false
#'   alarm counts as the odds of the threshold.
#' * `calibration`: events observed over those expected, where a rule decides.
#'   The black box's figure is for the same rows.
#' * `auc` (with DeLong's interval), `ks`, `brier` need two classes and the
#'   black box's probabilities, counted in steps of 0.02 in the log odds.
#'
#' The last four need `new_data`. With weights or groups, intervals are
#' [approximate][confint.venn_rules] and err on the wide side. If having an
#' outcome clearly depends on being flagged, as with declined loans, only the
#' fit's predictive values are given.
#'
#' @section Bands, and weights as exposure:
#' `bands` and `cost` need bands, or a threshold and weights, and a data frame.
#' After [cut_rules()] they may need `new_data`. An event loses a row's whole
#' weight. Moving a row down across a cut-off costs its weight times its outcome
#' less the cut-off, and moving it up costs the reverse. The interval for a
#' number's mean allows for one more large outcome, but not for a tail that the
#' rows do not show.
#'
#' @section An exact bound from few outcomes:
#' A data frame of independent rows or groups, on which nothing was fitted or
#' chosen, also bounds the loss from above. Only *changed* rows can lose, so
#' outcomes are needed only for them, or for a random sample of them (in whole
#' groups) whose size you fix beforehand. Pass all rows, with `NA` for the other
#' outcomes, as in the example.
#'
#' The result is then a `partial_rules_review`, with only `fit`, `measured_on`,
#' `against` and `bound`. Other functions refuse such rows, and so does this one
#' if the sample favours some rules.
#'
#' @param object A [partial_rules()] fit.
#' @param level Number. The confidence level of the intervals and of `bound`.
#'   The interval of the loss is approximate.
#' @param by Optional subgroups of a data frame `new_data`: names of columns, a
#'   vector, or a named list of vectors. Each is taken in turn. Small groups are
#'   pooled, as in [coverage_by_group()].
#' @param dictionary Optional words for reasons, as for [principal_reasons()]. A
#'   column is called by its `label` attribute if it has one.
#' @inheritParams tradeoff
#' @return A list of class `summary.partial_rules`. Its tables give intervals as
#'   `lower` and `upper`, and those that do not apply are `NULL` or empty.
#'   * `fit`; `measured_on`, the rows in words; `against`, `"truth"` or
#'     `"black_box"`.
#'   * `loss`, `cost`: the `estimate` for each row, and in the total `weight`.
#'   * `performance`: each `measure`, its `estimate` and the `black_box`'s, by
#'     `event` and decisions `flagged`. All rows come first, and then each
#'     `group` of each column `by`.
#'   * `recall`: each `class`'s `rows`, `coverage`, `recall` and
#'     `black_box_recall`.
#'   * `explained`: each decision's `rows`, and the share that a rule
#'     `explained`.
#'   * `changes`: rows, by what the `black_box` and the `fit` decide.
#'   * `bands`: each decision's `rows` with an outcome, their `weight`, `actual`
#'     and `expected` sums, and `mean`.
#'   * `budgets`: each `budget`, its `class` and `limit`, the use `judged` for
#'     the cut and `measured` here, whether the first `exceeded` the limit, and
#'     whether it `ends` the list. Those that `min_explained` or `min_recall`
#'     lifted have the limit `Inf`.
#'   * `bound`: the `upper` bound on the loss, the `rows`, those `changed` and
#'     `reviewed`, and the `heaviest` draw allowed for. It needs any groups that
#'     the fit had.
#'   * `flow`: for each `rule`, and `NA` for deferral, the rows that `reached`
#'     it, its `rows` and `coverage`, their `events`, `right` and `changed`
#'     decisions, and the `rate` of events (or else of right decisions) beside
#'     that `expected` from its `support` of calibration rows. `worst` bounds
#'     how many times the black box's odds lay beyond a threshold that the rule
#'     overruled, and `gross` counts rows past 3 times.
#'   * `overrules`: `coverage`, `changed`, `gross` and `worst` again, with
#'     `rules` of under five rows taken together.
#'   * `auc`: of the `fit` and the `black_box`. Without `new_data`, the same
#'     rows gave the rules their probabilities.
#'   * `groups`: a [coverage_by_group()] for each column of `by`.
#'   * `curve`, `calibration`: for [autoplot.partial_rules()].
#'   * `new_rows`, `reused`, `lopsided`: was there `new_data`, did it train the
#'     list, and did having an outcome depend on being flagged?
#'   * `dropped`: were rows with no outcome left out? They still count in
#'     `bound`, and in the decisions of `groups`.
#' @examples
#' set.seed(1)
#' summary(partial_rules(Species ~ ., iris, black_box = "rpart"))
#'
#' draw <- function(n) {
#'   x <- data.frame(a = rnorm(n), b = rnorm(n))
#'   cbind(x, y = factor(2 * x$a + x$b > rlogis(n)))
#' }
#' fit <- partial_rules(y ~ ., draw(1000), glm(y ~ ., binomial, draw(1000)))
#' new <- draw(20000)
#' summary(fit, new, by = list(high = new$b > 1))$performance[1:5]
#'
#' # Bound the loss, with outcomes for 100 of those rows.
#' both <- augment(fit, new, black_box = TRUE)
#' changed <- which(both$.pred_class != both$.black_box_class)
#' review <- head(changed[sample.int(length(changed))], 100)
#' new$y[!seq_len(nrow(new)) %in% review] <- NA
#' summary(fit, new)
#' @export
summary.partial_rules <- function(object, new_data = NULL, truth = NULL,
                                  level = 0.95, ..., weights = NULL,
                                  groups = NULL, by = NULL, dictionary = NULL) {
  check_dots_empty()
  fit <- check_fit(object)
  level <- check_number(level, 0, 1, open = c("min", "max"))
  wording <- new_wording(fit, dictionary, new_data)
  by <- by_argument(rlang::enquo(by), new_data, "by")
  measured <- measure_rows(
    fit, new_data, truth, rlang::enquo(weights), rlang::enquo(groups),
    scores = !is.null(event_class(fit)), reviews = TRUE
  )
  bound <- review_bound(measured, fit, level)
  if (isTRUE(measured$review$targeted)) {
    return(review_summary(fit, measured, bound))
  }
  counts <- measured$counts
  unknown <- all(is.na(counts$truth)) && !is_withheld(counts, fit)
  if (unknown || anyNA(counts$black_box)) {
    stop_input("A summary needs rows with true classes and the black box's.")
  }
  new_summary(fit, measured, level, by, wording, bound)
}

# The subgroups that a quosure asks for, or NULL.
by_argument <- function(by, new_data, arg) {
  by <- column_argument(by, table_prototype(as_source(new_data)), arg)
  if (length(by) == 0L) {
    return(NULL)
  }
  check_has_new_data(new_data, stats::setNames(list(by), arg))
  x <- as_table(new_data, "new_data")
  check_enough_rows(x, "new_data")
  as_subgroups(by, x, arg)
}

# `measured` is from `measure_rows()`.
new_summary <- function(fit, measured, level, by, wording, bound) {
  scored <- measured$counts
  counts <- merge_entries(scored, c("rule", "truth", "black_box"))
  areas <- if (measured$new_rows) {
    ranking_areas(scored, fit, c(fit$cut, 0L))
  } else {
    fit$areas[c(fit$cut, 0L) + 1L]
  }
  if (!measured$labelled || is_withheld(counts, fit)) areas[] <- NA_real_
  flow <- rule_flow(counts, fit, measured$labelled, level)
  overrules <- rule_overrules(scored, fit) %||%
    if (!measured$new_rows) fit[["overrules"]]
  overrules <- shown_overrules(overrules, counts, fit)
  for (name in c("gross", "worst")) {
    alone <- overrules[lengths(overrules$rules) == 1L, ]
    flow[[name]] <- as.double(alone[[name]])[match(flow$rule, alone$rules)]
  }
  ledger <- measured[["ledger"]]
  flow <- new_table(c(flow, rule_amounts(ledger, fit, level)))
  if (!is.null(task_bands(fit$task))) flow$right <- NULL
  dropped <- isTRUE(measured$lacking) && !anyNA(counts$truth)
  rows <- measured$rows
  if (dropped) rows <- sub("( rows?)", "\\1 with an outcome", rows)
  structure(class = "summary.partial_rules", c(
    list(
      fit = fit, measured_on = rows, dropped = dropped,
      against = if (measured$labelled) "truth" else "black_box",
      loss = use_interval(budgets$loss, counts, fit, level),
      recall = recall_by_class(counts, fit),
      changes = decision_changes(counts, fit),
      explained = explained_decisions(counts, fit),
      budgets = budget_table(fit, counts, idle_limits(fit)),
      auc = c(fit = areas[[1L]], black_box = areas[[2L]]), flow = flow,
      new_rows = measured$new_rows, counts = rounded_tally(counts),
      reused = measured$reused, bound = bound, wording = wording,
      bands = band_amounts(ledger, counts, fit, level),
      cost = if (is_weighted(counts)) total_cost(ledger, counts, fit, level),
      overrules = overrules, compared = !is.null(measured$review),
      ledger = ledger, stopped = measured[["stopped"]]
    ),
    validation(fit, measured, level, by)
  ))
}
