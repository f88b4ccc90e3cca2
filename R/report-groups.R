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
  tally <- count_new_rows(x, fit, truth, list(group = group))
  seen <- sort(unique(tally$group), na.last = TRUE)
  count <- function(hit) {
    sum_by(hit * tally$rows, match(tally$group, seen), length(seen))
  }
  rows <- count(1)
  by_rule <- tally$rule <= fit$cut
  covered <- count(by_rule)
  right <- tally$truth == decided_classes(tally, fit$rules, fit$cut)
  bounds <- binomial_bounds(covered, rows, level)
  labels <- levels(group)[seen]
  new_table(list(
    group = factor(labels, labels), rows = rows, coverage = covered / rows,
    coverage_lower = bounds$lower, coverage_upper = bounds$upper,
    mistakes = ratio(count(by_rule & !right), covered),
    accuracy = count(right) / rows,
    black_box_accuracy = count(tally$truth == tally$black_box) / rows
  ))
}

display_groups <- function(groups) {
  labels <- encodeString(as.character(groups$group))
  share <- function(name) format_share(groups[[name]])
  list(
    labels = list(group = replace(labels, is.na(groups$group), "(missing)")),
    figures = list(
      rows = format_count(groups$rows), coverage = share("coverage"),
      interval = paste(share("coverage_lower"), "to", share("coverage_upper")),
      accuracy = share("accuracy"),
      "black box's accuracy" = share("black_box_accuracy")
    )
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
