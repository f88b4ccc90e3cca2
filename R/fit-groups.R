#' Who gets which decision, and who gets a reason
#'
#' Measures a fit in each group of new rows. A list can cover most rows and
#' still leave one group to the black box, or move its rate of approval.
#'
#' Shares are by weight, and counts are of rows. Each interval holds by itself,
#' for independent rows or `groups`. Those of ratios and shifts are approximate
#' (MOVER), and the others are exact without weights or groups.
#'
#' Groups of under five rows are pooled as `(smallest groups)`, with the next
#' smallest if need be. Any other share of under five rows is `NA`.
#'
#' @inheritParams tradeoff
#' @param fit A [partial_rules()] fit.
#' @param new_data A data frame of rows that the fit has not seen. Those with no
#'   outcome are left out of `rows`, coverage and accuracy.
#' @param group The groups to compare: a column's name, or a value for each row.
#'   Missing values form a group. `groups` instead says which rows belong
#'   together, such as a customer's.
#' @param level Number between 0 and 1. The confidence level.
#' @param reference The label of the group that ratios compare with, by default
#'   the largest with a label of its own. The function `max` takes the highest
#'   rate, as the four-fifths rule does. Intervals do not allow for that choice.
#' @return A data frame with a row for each `group`:
#'   * `rows`; `decisions`, which includes rows with no outcome; and whether it
#'     is the `reference`.
#'   * `coverage`, `changed`: the shares that a rule decides, and that differ
#'     from the black box. Intervals are named as `coverage_lower`.
#'   * `mistakes`, `accuracy`, `black_box_accuracy`: as in [tradeoff()]. Bands
#'     have none.
#'
#'   Then for each class, such as `bad`, with intervals as `rate_lower.bad`:
#'   * `rate.bad`, `black_box_rate.bad`: the share decided so.
#'   * `ratio.bad`, `black_box_ratio.bad`: that over the reference group's.
#'   * `changed_to.bad`: the share that only the fit decides so.
#'   * `shift.bad`: the fit's rate less the black box's, on the same rows.
#'   * `explained.bad`: the share of those decisions that a rule made.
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
