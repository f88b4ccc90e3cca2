#' Who gets which decision, and who gets a reason
#'
#' Measures a fit in each group of new rows. A list can cover most rows and
#' still leave one group to the black box, serve it worse, or move its rate of
#' approval away from the others'.
#'
#' The figures about decisions need no outcomes, and count every row. All
#' shares are by weight, and counts are of rows. Intervals take the rows, or any
#' `groups` of them, to be independent, and each holds by itself, with no
#' correction for their number. The fit and the black box are measured on the
#' same rows, so their intervals can overlap when the list clearly moves a
#' group: `shift` shows that.
#'
#' Groups of under five rows are shown together as `(smallest groups)`. If they
#' are under five even then, the next smallest group joins them. Any other share
#' of under five rows is `NA`, such as the accuracy of a group with one known
#' outcome.
#'
#' @inheritParams tradeoff
#' @param fit A [partial_rules()] fit.
#' @param new_data A data frame of rows that the fit has not seen. Rows whose
#'   true class is missing are dropped from `rows`, coverage and accuracy, with
#'   a message.
#' @param group The name of a column of `new_data`, or a vector with a value
#'   for each row. It need not be a predictor. Missing values form a group.
#'   These are the groups to compare, such as age bands, whereas `groups` says
#'   which rows belong together, such as a customer's.
#' @param level Number between 0 and 1. The confidence level.
#' @param reference The label of the group that ratios compare with. By default
#'   the largest that has a label of its own. With `max`, the function, each
#'   rate is compared with the highest among such groups, as the four-fifths
#'   rule does. Its interval does not allow for that choice.
#' @return A data frame with one row for each group that occurs:
#'   * `group`, `rows`: its label, as a factor, and its size.
#'   * `coverage`: the share of its rows that a rule decides, with the
#'     interval `coverage_lower` to `coverage_upper`.
#'   * `mistakes`, `accuracy`, `black_box_accuracy`: as in [tradeoff()], and
#'     `NA` without the true classes. Bands have none of them.
#'   * `reference`: whether this is the one reference group.
#'   * `decisions`: all its rows, those with no outcome included.
#'   * `changed`: the share of those that the fit and the black box decide
#'     differently, with `changed_lower` and `changed_upper`.
#'
#'   Then come these for each class, such as `bad`. Each has an interval, named
#'   as `rate_lower.bad` and `rate_upper.bad`.
#'   * `rate.bad`, `black_box_rate.bad`: the share of the group that the fit,
#'     and the black box alone, decide so.
#'   * `ratio.bad`, `black_box_ratio.bad`: that share over the reference
#'     group's. These intervals are approximate: they combine the two rates' own
#'     by the method of variance estimates recovery (MOVER). The others are
#'     exact for rows without weights or groups.
#'   * `changed_to.bad`: the share that the fit decides so and the black box
#'     would not.
#'   * `shift.bad`: the fit's rate less the black box's. These paired intervals
#'     hold for all groups at once.
#'   * `explained.bad`: of the rows that the fit decides so, the share that a
#'     rule decided.
#' @examples
#' set.seed(1)
#' train <- sample(150, 100)
#' fit <- partial_rules(Species ~ ., iris[train, ], black_box = "rpart")
#' new <- iris[-train, ]
#' width <- ifelse(new$Sepal.Width > 3, "wide", "narrow")
#' groups <- coverage_by_group(fit, new, width, reference = "wide")
#' groups[1:8]
#' groups[c("group", "ratio.virginica", "black_box_ratio.virginica", "changed")]
#' @export
coverage_by_group <- function(fit, new_data, group, truth = NULL,
                              level = 0.95, reference = NULL, weights = NULL,
                              groups = NULL) {
  fit <- check_fit(fit)
  rlang::check_required(group)
  level <- check_number(level, 0, 1, open = c("min", "max"))
  x <- as_table(new_data)
  draws <- draw_arguments(
    x, rlang::enquo(weights), rlang::enquo(groups), fit$layout
  )
  draws <- draw_values(draws, x)
  counted <- (draws$weights %||% rep(1, nrow(x))) > 0
  check_enough_rows(new_table(list(), sum(counted)), "new_data")
  group <- pool_groups(as_groups(group, x), counted)
  truth <- if (!is_flattered(fit, x)) find_truth(fit, x, truth)
  report_dropped(sum(is.na(truth)))
  # This is about the fit's own black box, whatever was logged.
  x$.black_box_class <- NULL
  check_has_columns(x, fit$layout$predictors, "new_data")
  tally <- count_decisions(x, fit, truth, "all", list(group = group), draws)
  if (outcome_leanings(tally, fit)[[1L]] > 0) {
    tell_user(
      "Outcomes are left out, as which rows have one depends on whether the fit
       changes their decision."
    )
    truth <- NULL
    tally$truth[] <- NA_integer_
  }
  group_table(tally, fit, levels(group), level, reference, !is.null(truth))
}

# From a tally of all rows, whose key `group` numbers the `labels`.
group_table <- function(tally, fit, labels, level, reference, labelled) {
  seen <- sort(unique(tally$group), na.last = TRUE)
  labels <- labels[seen]
  tally$group <- match(tally$group, seen)
  tally$decided <- fit_decisions(tally, fit)
  tally$by_rule <- tally$rule <= fit$cut
  count <- function(hit) sum_by(hit * tally$rows, tally$group, length(seen))
  share <- function(hit, among = TRUE) {
    shown_rate(tally, hit, level, among, tally$group, length(seen))
  }
  pick <- reference_picker(reference, labels, count(TRUE))
  kept <- !labelled | !is.na(tally$truth)
  right <- function(class) is_right(fit$task, tally$truth, class)
  changed <- tally$decided != tally$black_box
  by_decision <- lapply(seq_along(fit$task$decisions), function(class) {
    decided <- tally$decided == class
    own <- tally$black_box == class
    rates <- list(rate = share(decided), black_box_rate = share(own))
    gained <- share(decided & changed)
    figures <- c(rates, list(
      ratio = ratio_interval(rates$rate, pick),
      black_box_ratio = ratio_interval(rates$black_box_rate, pick),
      changed_to = gained, shift = net_share(gained, share(own & changed)),
      explained = share(tally$by_rule, decided)
    ))
    suffix <- paste0(".", fit$task$decisions[[class]])
    do.call(c, unname(Map(name_interval, figures, names(figures), suffix)))
  })
  without_accuracy(task = fit$task, new_table(c(
    list(group = factor(labels, labels), rows = count(kept)),
    name_interval(share(tally$by_rule, kept), "coverage"),
    list(
      mistakes = share(!right(tally$decided), tally$by_rule)$rate,
      accuracy = share(right(tally$decided))$rate,
      black_box_accuracy = share(right(tally$black_box))$rate,
      reference = seq_along(seen) %in% pick(NULL), decisions = count(TRUE)
    ),
    name_interval(share(changed), "changed"), do.call(c, by_decision)
  )))
}

# Made from the two shares' own intervals, it never passes that of their sum.
net_share <- function(gained, lost) {
  both <- gained$rate * lost$rate
  odds <- ifelse(both > 0, both / ((1 - gained$rate) * (1 - lost$rate)), 0)
  difference_interval(gained, lost, -sqrt(odds))
}

ratio_interval <- function(rates, pick) {
  reference <- pick(rates$rate)
  base <- lapply(rates, function(values) rep(values[reference], length(values)))
  value <- rates$rate / base$rate
  value[is.nan(value)] <- NA
  figures <- c(list(value), ratio_bounds(rates, base))
  lapply(figures, function(values) as.double(replace(values, reference, 1)))
}

name_interval <- function(figures, name, suffix = "") {
  stats::setNames(figures, paste0(name, c("", "_lower", "_upper"), suffix))
}

# A function of the groups' rates, which gives the number of their reference.
reference_picker <- function(reference, labels, rows) {
  named <- !labels %in% c(NA, pooled_group)
  if (identical(reference, max)) {
    return(function(rates) which.max(rates + 2 * named))
  }
  if (is.null(reference)) {
    return(function(rates) which.max(rows * named))
  }
  one <- is.atomic(reference) && length(reference) == 1L
  if (!one || !as.character(reference) %in% labels) {
    stop_input(
      "{.arg reference} must be one of the groups {.val {labels}}, or the
       function {.code max}, not {describe_value(reference)}."
    )
  }
  function(rates) match(as.character(reference), labels)
}
