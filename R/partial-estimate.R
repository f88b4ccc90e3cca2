# The estimate of a list's loss, for a cut with no certificate.

# What the validation rows say of any list. Each decision has an `expected` loss
# from the corrected probabilities, which is steady but may be biased, and an
# `observed` one from the label, which is unbiased but noisy.
gather_evidence <- function(parts, columns) {
  settings <- parts$settings
  control <- settings$control
  costs <- cost_matrix(settings)
  real <- parts$recalibrate(parts$validation)
  rows <- judged_rows(real, costs, control)
  observed <- costs[as.integer(real$truth), , drop = FALSE]
  rows$observed <- observed - own_costs(observed, real$class)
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
  list(
    x = sample$x, shares = prop.table(sample_weights(sample)),
    losses = expected - own_costs(expected, sample$class),
    class = as.integer(sample$class), swing = cost_range(costs),
    settings = list(control = control)
  )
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
    share <- prop.table(c(nrow(evidence$x), nrow(evidence$synthetic$x)))
    expected <- share[[1L]] * expected + share[[2L]] * synthetic$loss
    coverage <- share[[1L]] * coverage + share[[2L]] * synthetic$coverage
  }
  expected <- expected + selection_margin(nrow(evidence$x)) * abs(expected)
  doubt <- (0.5 * expected)^2 +
    (0.05 * evidence$swing * real$running(differs))^2
  trust <- ifelse(noise > 0, doubt / (doubt + noise), 0)
  loss <- expected + trust * (observed - real$loss)
  list(coverage = coverage, loss = pmax(loss, observed - 1.645 * sqrt(noise)))
}
