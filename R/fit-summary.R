#' Validate a fit against its black box
#'
#' Measures the rules, the decisions and the probabilities on `new_data`, or
#' else on the fit's held-out rows. Each figure stands beside the black box's
#' own. If the fit's rows trained the [black_box()], figures that need their
#' outcomes are `NA`. [model_report()] renders this summary.
#'
#' @section Performance:
#' The *event* is the threshold's class, or else the rarer of two. Otherwise
#' each of up to 20 classes is the event in turn. A row is *flagged* if its
#' decision is right for the event. [score_bands()] of a probability have a
#' block for each cut-off, which flags the bands above. A number has none.
#'
#' * `sensitivity`, `specificity`: the share of events that are flagged, and of
#'   other rows that are not. Their intervals are exact.
#' * `ppv`, `npv`: the share of flagged rows that are events, and of the others
#'   that are not. These are exact too.
#' * `net_benefit`: events flagged less false alarms, for each row. A false
#'   alarm counts as the odds of the threshold, or of the one that the costs
#'   imply.
#' * `calibration`: events observed over those expected, where a rule decides.
#' * `auc`, `ks`, `brier`: the area under the ROC curve with DeLong's interval,
#'   the Kolmogorov-Smirnov statistic with none, and the Brier score.
#'
#' The last four need `new_data`, and the last three need two classes and the
#' black box's probabilities, which are counted in steps of 0.02 in the log
#' odds. With weights or groups all intervals are approximate, and err on the
#' wide side. Those of a data frame's `performance` follow the spread between
#' its groups. All others count a group as one row: see
#' [confint()][confint.venn_rules].
#'
#' Figures are `NA` if the events, the flagged rows or the rest of either are
#' under five, or would give away such a group. If flagged rows of a data frame
#' clearly lack outcomes more or less often than others, as declined loans do,
#' only the fit's predictive values are given.
#'
#' @section Bands, and weights as exposure:
#' With bands, or a threshold and weights, `bands` has each decision's expected
#' and actual outcome. If the weights are money, these are its expected and
#' realised loss, where an event loses the whole weight. `cost` takes each
#' cut-off to break even: moving a row down across one costs its weight times
#' its outcome less the cut-off, and moving it up costs the reverse. For a class
#' that is half of `loss`, times the total weight. Both need a data frame, and
#' after [cut_rules()] they may need `new_data`.
#'
#' The interval for the mean of a number is approximate. It allows for one more
#' large outcome, but not for a tail that the rows do not show.
#'
#' @section An exact bound from few outcomes:
#' With a data frame as `new_data`, the summary also bounds the loss from above,
#' as a certificate does. The rows, or their groups, must be independent draws
#' on which nothing was fitted or chosen.
#'
#' A row that the fit decides as its black box does loses nothing. So outcomes
#' are needed only for the *changed* rows, or for a random sample of them whose
#' size you fix beforehand. With `groups`, sample whole groups. The example
#' lists those rows. Pass all the rows, with `NA` for the other outcomes.
#'
#' If changed rows have an outcome clearly more often than others, the result is
#' of class `partial_rules_review`, and has only `fit`, `measured_on`, `against`
#' and `bound`. [tradeoff()], `glance()`, `confint()` and [model_report()]
#' refuse such rows. So does the summary if the sample favours some rules.
#'
#' @param object A [partial_rules()] fit.
#' @param level Number. The confidence level of the intervals and of the exact
#'   `bound`. That for the loss is a score interval for paired errors, or with
#'   weights or costs a normal one. Both are approximate.
#' @param by Optional subgroups of a data frame `new_data`: names of columns, a
#'   vector with a value for each row, or a named list of such vectors. Each is
#'   taken in turn, so cross them with [interaction()]. Small groups are pooled,
#'   as in [coverage_by_group()].
#' @param dictionary Optional words for reasons, as for [principal_reasons()].
#'   They follow the conditions that they fit. With or without them, a column
#'   is called by its `label` attribute if it has one.
#' @inheritParams tradeoff
#' @return A list of class `summary.partial_rules`, with the `fit`; the words
#'   `measured_on`; `loss`, a data frame of `estimate`, `lower`, `upper` and
#'   `level`; and `recall`, a data frame with each `class`, its `rows`, their
#'   `coverage`, and their `recall` and `black_box_recall`. It also has:
#'   * `performance`: a data frame of each `measure`, its `estimate`, `lower`
#'     and `upper`; the same for the `black_box`, with `black_box_lower` and
#'     `black_box_upper`; the `event`; and the decisions `flagged`. A block for
#'     each `group` of each column `by` follows that of all rows, in which both
#'     are `NA`. It has no rows without outcomes.
#'   * `groups`: for each column of `by`, its [coverage_by_group()] with ratios
#'     against the highest rate.
#'   * `curve`, `calibration`: data frames for the decision curve and for bands
#'     of the black box's probability, or `NULL`. See
#'     [autoplot.partial_rules()].
#'   * `bound`: a data frame of the `upper` bound on the loss, its `level`, the
#'     numbers of `rows`, of those `changed` and of these `reviewed`, and the
#'     `heaviest` draw that it allows for, or `NA`. It is `NULL` without a data
#'     frame of new rows, if they lack the fit's groups, or if changed rows lack
#'     outcomes other than by such a sample.
#'   * `bands`: a data frame with each `class`, its `rows` with an outcome,
#'     their `weight`, the `actual` and `expected` sums, and the `mean` from
#'     `lower` to `upper`. `cost` has an `estimate`, `lower`, `upper` and the
#'     total `weight`. Either may be `NULL`.
#'   * `changes`: a table of rows, by what the `black_box` and `fit` decide.
#'   * `explained`: a data frame with each `class`, the `rows` that the fit
#'     gives it, and the share of them that a rule `explained`.
#'   * `budgets`: a data frame with each `budget`, its `class` and `limit`, the
#'     use that the cut was `judged` by and that `measured` on these rows,
#'     whether the first has `exceeded` the limit, and whether the budget `ends`
#'     the list.
#'   * `auc`: with two classes, the area under the ROC curve for the
#'     probabilities of the `fit` and of the `black_box`. Otherwise `NA`. The
#'     calibration rows also gave the rules their probabilities, so where they
#'     are few, pass `new_data`.
#'   * `against`: `"truth"`, or `"black_box"` if its decisions are the outcomes.
#'   * `flow`: a data frame with each `rule` and its `class`, and `NA` for the
#'     deferred rows. It counts the rows that `reached` it, the `rows` that it
#'     decides, and of those the `events`, the `right` decisions and those
#'     `changed`. Then come its `coverage`; the `rate` of events, or without an
#'     event of right decisions, from `lower` to `upper`; and the rate that it
#'     `expected`. Where a rule overrules a threshold, the black box's odds lie
#'     some times beyond the threshold's. `worst` is the most, rounded up to
#'     1.5, 2, 3, 5, 10, 30, 100 or `Inf`, and 1 for none. `gross` counts those
#'     past 3. Bands have no `right`, and those of a number add the columns of
#'     [tidy()][tidy.partial_rules].
#'   * `new_rows`, `reused`: was there `new_data`, and did it train the list?
#'   * `lopsided`: do outcomes depend on being flagged, as described above?
#'   * `counts`, `ledger`, `stopped`, `wording`: what all these come from.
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
  if (is.null(new_data)) {
    stop_input("{.arg {arg}} needs {.arg new_data}.")
  }
  x <- as_table(new_data, "new_data")
  check_enough_rows(x, "new_data")
  as_subgroups(by, x, arg)
}

# `measured` is from `measure_rows()`.
new_summary <- function(fit, measured, level, by = NULL,
                        wording = new_wording(fit), bound = NULL) {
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
  for (name in c("gross", "worst")) {
    values <- (overrules[[name]] %||% double())[flow$rule]
    flow[[name]] <- withhold(values, flow$rows)
  }
  ledger <- measured[["ledger"]]
  flow <- new_table(c(flow, rule_amounts(ledger, fit, level)))
  if (!is.null(task_bands(fit$task))) flow$right <- NULL
  structure(class = "summary.partial_rules", c(
    list(
      fit = fit, measured_on = measured$rows,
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
      ledger = ledger, stopped = measured[["stopped"]]
    ),
    validation(fit, measured, level, by)
  ))
}
