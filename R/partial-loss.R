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
      2 * path$loss / cost_range(cost_matrix(settings))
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

# What the validation rows say of any list. Each decision has an `expected` loss
# from the corrected probabilities, which is steady but may be biased, and an
# `observed` one from the label, which is unbiased but noisy.
gather_evidence <- function(parts, columns) {
  settings <- parts$settings
  control <- settings$control
  costs <- cost_matrix(settings)
  real <- parts$recalibrate(parts$validation)
  rows <- judged_rows(real, costs, control)
  own <- cbind(seq_len(nrow(real$x)), as.integer(real$class))
  observed <- costs[as.integer(real$truth), , drop = FALSE]
  rows$observed <- observed - observed[own]
  wanted <- control$synthetic_rows %/% 4L - nrow(real$x)
  if (wanted > 0L) {
    x <- conform_columns(real$x, columns, warn = FALSE)
    synthetic <- synthetic_sample(
      real, columns, bin_columns(x, columns, control), wanted, reach = 5L,
      sample_scorer(parts), control
    )
    rows$synthetic <- judged_rows(synthetic, costs, control)
  }
  rows
}

judged_rows <- function(sample, costs, control) {
  if (is.null(sample)) {
    return(NULL)
  }
  expected <- expected_costs(sample, costs)
  own <- cbind(seq_len(nrow(expected)), as.integer(sample$class))
  list(
    x = sample$x,
    shares = prop.table(sample_weights(sample)),
    losses = expected - expected[own],
    class = as.integer(sample$class),
    swing = cost_range(costs),
    settings = list(control = control)
  )
}

sample_scorer <- function(parts, recalibrate = TRUE) {
  function(sample) {
    sample <- score_sample(sample, parts$black_box, parts$settings$classes)
    if (recalibrate) parts$recalibrate(sample) else sample
  }
}

# The list that looks best among many tends to look better than it is, and the
# more so the fewer the `rows` that it was judged on.
selection_margin <- function(rows) {
  0.2 + 3 / sqrt(rows)
}

# The expected loss, moved towards the observed one as far as their precisions
# warrant, and never left far below it.
estimate_losses <- function(rules, evidence) {
  real <- regret_path(rules, evidence)
  decided <- real$decided
  shares <- evidence$shares[decided[, 1L]]
  differs <- evidence$class[decided[, 1L]] != decided[, 2L]
  observed <- real$running(evidence$observed[decided])
  noise <- real$running(shares * differs * evidence$swing^2)
  expected <- real$loss
  coverage <- real$coverage
  if (!is.null(evidence$synthetic)) {
    synthetic <- regret_path(rules, evidence$synthetic)
    expected <- (expected + 2 * synthetic$loss) / 3
    coverage <- (coverage + synthetic$coverage) / 2
  }
  expected <- expected + selection_margin(nrow(evidence$x)) * abs(expected)
  doubt <- (0.5 * expected)^2 +
    (0.05 * evidence$swing * real$running(differs))^2
  trust <- ifelse(noise > 0, doubt / (doubt + noise), 0)
  loss <- expected + trust * (observed - real$loss)
  list(coverage = coverage, loss = pmax(loss, observed - 1.645 * sqrt(noise)))
}
