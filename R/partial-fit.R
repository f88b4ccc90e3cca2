# A fit keeps the whole list and its tallies, so that it can be cut elsewhere
# without the rows.

partial_rules_format <- 1L

# * `rules`, `cut`: the whole list, and how many of its rules are in use.
# * `layout`: the columns that the black box is shown.
# * `settings`: the checked arguments.
# * `counts`: a tally by truth and black box for each role of rows. A fit from a
#   database adds `table`, of all but the training and validation rows.
# * `losses`: the estimator's result for each prefix.
# * `outside`: for each piece made elsewhere, did it see the validation rows?
# * `outcome`, `outcome_columns`: how a formula finds the truth in new rows.
# * `column_summary`: from `new_column_summary()`. Version 0.1.1 saved none.
new_fit <- function(rules, cut, black_box, layout, settings, counts, losses,
                    outside = logical(), outcome = NULL,
                    outcome_columns = NULL, column_summary = NULL) {
  stopifnot(
    inherits(rules, "rule_set"), rules$ordered, cut %in% 0:length(rules),
    inherits(black_box, "black_box"), roles %in% names(counts),
    identical(levels(rules$class), settings$classes), is.logical(outside),
    vapply(losses[names(budget_limits(settings))], NROW, 0L) ==
      length(rules) + 1L
  )
  settings <- settings[fit_setting_names]
  settings$control[machine_settings] <- NULL
  structure(class = "partial_rules", list(
    format_version = partial_rules_format, rules = rules, cut = cut,
    black_box = black_box, classes = settings$classes, layout = layout,
    settings = settings, counts = counts, losses = losses, outside = outside,
    outcome = outcome, outcome_columns = outcome_columns,
    column_summary = column_summary
  ))
}

fit_setting_names <- c(
  "method", "classes", "coverage", "min_support", "support_of",
  "max_conditions", "max_rules", "only_class", "costs", "control", "max_loss",
  "confidence"
)

# The same fit with other values for the fields in `...`. What a framework such
# as caret has added to it stays.
update_fit <- function(fit, ...) {
  fields <- unclass(fit)[intersect(names(formals(new_fit)), names(fit))]
  fields[...names()] <- list(...)
  fields <- do.call(new_fit, fields, quote = TRUE)
  fit[names(fields)] <- fields
  fit
}

check_fit <- function(fit, arg = rlang::caller_arg(fit)) {
  check_class(fit, "partial_rules", arg = arg)
  check_format(fit, partial_rules_format, "fit")
}

# Step 4: cuts `rules` by the estimator, and tallies each role's rows.
finish_fit <- function(scored, rules, estimator, settings, tuning = NULL) {
  losses <- estimator(rules)
  fit <- new_fit(
    rules, longest_within(losses, budget_limits(settings)), scored$black_box,
    scored$layout, settings, lapply(scored[roles], tally_sample, rules), losses,
    detect_leakage(scored, rules, settings, tuning),
    column_summary = summarise_scored(scored)
  )
  if (settings$method == "given" && fit$cut < length(rules)) {
    report_dropped_rules(fit)
  }
  fit
}

#' @rdname as_rule_set
#' @export
as_rule_set.partial_rules <- function(x, ...) {
  check_no_dots(...)
  rules <- check_fit(x)$rules[seq_len(x$cut)]
  # A fit of format 1 has its costs only in its settings.
  if (is.null(rules$decision) && !is.null(x$settings$costs)) {
    rules$decision <- new_decision(costs = x$settings$costs)
  }
  rules
}
