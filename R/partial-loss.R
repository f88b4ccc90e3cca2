# How much each prefix of a list loses against the black box, and the choice of
# a regret list by that measure.

learn_within_budget <- function(parts, columns) {
  settings <- parts$settings
  certified <- !is.null(settings$confidence)
  search <- regret_search(
    parts$train, columns, settings, sample_scorer(parts, !certified)
  )
  measure <- if (certified) {
    forecast_bounds(search, parts$train, nrow(parts$validation$x), settings)
  } else {
    function(rules) estimate_losses(rules, parts$evidence)
  }
  judge <- function(rules) {
    path <- measure(rules)
    worth <- pmin(path$coverage, settings$coverage) -
      reading_charge(rules, search) -
      2 * path$loss / cost_swing(settings)
    ifelse(path$loss <= settings$max_loss, worth, -Inf)
  }
  finish_regret(
    choose_list(search, judge), search, labelled_by_truth(parts$train)
  )
}

# For each prefix, the `loss` that the cut goes by.
judge_losses <- function(parts, rules) {
  settings <- parts$settings
  if (!is.null(settings$confidence)) {
    range <- weight_range(parts[roles])
    return(certify_losses(rules, parts$validation, settings, range))
  }
  if (is.null(parts$evidence)) {
    counts <- count_outcomes(parts$validation, rules, settings$control)
    return(list(loss = prefix_figures(counts, rules, settings)$loss))
  }
  estimate_losses(rules, parts$evidence)["loss"]
}

sample_scorer <- function(parts, recalibrate = TRUE) {
  function(sample) {
    sample <- score_sample(sample, parts$black_box, parts$settings$classes)
    if (recalibrate) parts$recalibrate(sample) else sample
  }
}
