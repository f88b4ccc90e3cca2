#' Who gets a reason, and who does not
#'
#' Measures a fit in each group of new rows. A list can cover most rows and
#' still leave one group to the black box, or serve it worse.
#'
#' @inheritParams tradeoff
#' @param fit A [partial_rules()] fit.
#' @param new_data A data frame of rows that the fit has not seen. Rows whose
#'   true class is missing are dropped with a message.
#' @param group The name of a column of `new_data`, or a vector with a value
#'   for each row. It need not be a predictor. Missing values form a group.
#' @param level Number between 0 and 1. The confidence level.
#' @return A data frame with one row for each group that occurs:
#'   * `group`, `rows`: its label, as a factor, and its size.
#'   * `coverage`: the share of its rows that a rule decides, with the exact
#'     binomial interval `coverage_lower` to `coverage_upper`.
#'   * `mistakes`, `accuracy`, `black_box_accuracy`: as in [tradeoff()], and
#'     `NA` without the true classes.
#' @examples
#' set.seed(1)
#' train <- sample(150, 100)
#' fit <- partial_rules(Species ~ ., iris[train, ], black_box = "rpart")
#' new <- iris[-train, ]
#' coverage_by_group(fit, new, ifelse(new$Sepal.Width > 3, "wide", "narrow"))
#' @export
coverage_by_group <- function(fit, new_data, group, truth = NULL,
                              level = 0.95) {
  check_fit(fit)
  level <- check_number(level, 0, 1, open = c("min", "max"))
  x <- as_table(new_data)
  group <- as_groups(group, x)
  truth <- find_truth(fit, x, truth)
  kept <- if (is.null(truth)) seq_len(nrow(x)) else usable_rows(truth)
  routed <- route_rows(fit, take_rows(x, kept))
  group <- factor(group[kept], exclude = NULL)
  count <- function(hit) as.double(tabulate(group[hit], nlevels(group)))
  rows <- count(seq_along(group))
  covered <- !is.na(routed$rule)
  bounds <- binomial_bounds(count(covered), rows, level)
  new_table(c(
    list(
      group = factor(levels(group), levels(group)), rows = rows,
      coverage = count(covered) / rows,
      coverage_lower = bounds$lower, coverage_upper = bounds$upper
    ),
    group_accuracy(fit, routed, truth[kept], count)
  ))
}

# `count(hit)` gives the number of hits in each group.
group_accuracy <- function(fit, routed, truth, count) {
  every <- seq_along(routed$rule)
  covered <- !is.na(routed$rule)
  share <- function(hit, among) {
    ratio(count(hit), count(among) * !is.null(truth))
  }
  right <- alone <- logical(length(every))
  if (length(truth) > 0L) {
    alone <- deferred_scores(fit, routed, every, FALSE)$class == truth
    right <- ifelse(covered, fit$rules$class[routed$rule] == truth, alone)
  }
  list(
    mistakes = share(covered & !right, covered), accuracy = share(right, every),
    black_box_accuracy = share(alone, every)
  )
}

most_groups <- 1000L

as_groups <- function(group, x) {
  group <- column_or_values(group, x)
  if (is.na(column_type(group)) || length(group) != nrow(x)) {
    stop_input(
      "{.arg group} must name a column, or have one value for each of the
       {nrow(x)} row{?s}, not be {describe_value(group)}."
    )
  }
  distinct <- length(unique(group))
  if (!is.factor(group) && distinct > min(most_groups, max(30, nrow(x) / 5))) {
    stop_input(c(
      "{.arg group} has {distinct} distinct values in {nrow(x)} rows.",
      i = "Group it with {.fn cut}, or use {.fn factor} if these are groups."
    ))
  }
  factor(replace(group, is.na(group), NA))
}
