# Estimators say how much of each budget a list uses. Each is a function of the
# rules that gives, for every prefix, its `coverage` and its use of each budget.
# The certified one is in partial-certify.R.

# The `estimator` that a fit is cut by, and the `scorer` that gives new rows the
# black box's probabilities, recalibrated if the estimator relies on them.
choose_estimator <- function(scored, settings) {
  sample <- scored$validation
  certified <- !is.null(settings$confidence)
  counted <- settings$method %in% c("mistakes", "tree")
  correct <- if (certified || counted) identity else fit_recalibration(sample)
  scorer <- function(sample) {
    correct(score_sample(sample, scored$black_box, settings$classes))
  }
  list(scorer = scorer, estimator = if (certified) {
    weights <- unlist(lapply(scored[roles], `[[`, "weights"))
    certified_estimator(sample, settings, range(weights %||% 1))
  } else if (counted) {
    counted_estimator(sample, settings)
  } else {
    model_estimator(correct(sample), scored$layout$columns, scorer, settings)
  })
}

counted_estimator <- function(sample, settings) {
  function(rules) budget_use(tally_sample(sample, rules), rules, settings)
}

# The black box's recalibrated probabilities give an expected loss, which is
# steady but may be biased. The labels give an observed one, which is unbiased
# but noisy. The first is moved towards the second as far as their precisions
# warrant, and never left far below it.
model_estimator <- function(sample, columns, scorer, settings) {
  control <- settings$control
  rows <- nrow(sample$x)
  wanted <- floor(control$synthetic_rows * tuned$judging_share) - rows
  synthetic <- if (wanted > 0L) {
    x <- conform_columns(sample$x, columns, warn = FALSE)
    synthetic_sample(
      sample, columns, bin_columns(x, columns, control), wanted,
      tuned$judging_reach, scorer, control
    )
  }
  real_share <- rows / (rows + NROW(synthetic$x))
  margin <- sum(tuned$selection_margin / c(1, sqrt(rows)))
  function(rules) {
    expect <- function(sample, first = first_rules(rules, sample$x)) {
      budget_use(expected_tally(sample, first), rules, settings)
    }
    first <- first_rules(rules, sample$x)
    real <- judged <- expect(sample, first)
    if (!is.null(synthetic)) {
      mix <- function(a, b) real_share * a + (1 - real_share) * b
      judged <- Map(mix, real, expect(synthetic))
    }
    keys <- list(rule = first, truth = sample$truth, black_box = sample$class)
    tally <- new_tally(keys, NULL, sample$weights)
    observed <- budget_use(tally, rules, settings)
    differs <- decided_classes(tally, rules) != tally$black_box
    total <- sum(tally$weight)
    disputed <- sum_by_prefix(differs * tally$weight, tally, rules) / total
    spread <- sum_by_prefix(differs * tally$squares, tally, rules) / total^2
    for (name in names(budget_limits(settings))) {
      swing <- budgets[[name]]$swing(cost_matrix(settings))
      expected <- judged[[name]] + margin * abs(judged[[name]])
      variance <- spread * swing^2
      squared_bias <- (tuned$relative_bias * expected)^2 +
        (tuned$disputed_bias * swing * disputed)^2
      shrinkage_weight <- ifelse(
        variance > 0, squared_bias / (squared_bias + variance), 0
      )
      judged[[name]] <- pmax(
        expected + shrinkage_weight * (observed[[name]] - real[[name]]),
        observed[[name]] - tuned$most_shrinkage * sqrt(variance)
      )
    }
    judged
  }
}
