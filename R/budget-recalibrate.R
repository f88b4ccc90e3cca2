# Expected regret trusts the black box's probabilities, so they are corrected
# first by temperature scaling, which keeps the order of the classes. The fit
# allows for a share of rows where the model is sure and wrong, which would
# otherwise flatten all the others.

# Gives `function(rows, shift)`, a correction fitted to the true classes of
# `rows`. Scaling is about the black box's `decision`, so that no row crosses
# it. Of two classes, the log odds there may be off as well: that `shift` tells
# what a changed decision costs, but must not guide the rules.
fit_recalibration <- function(rows, decision = NULL) {
  classes <- levels(rows$truth)
  costs <- decision_costs(decision, classes)
  pivot <- log(pmax(unname(rowSums(costs - row_minima(costs))), 1e-12))
  shifts <- !is.null(decision) && length(classes) == 2L
  rows <- thin_rows(known_rows(rows), max(2000, 2e4 %/% length(classes)))
  logits <- pivoted_logits(rows, pivot)
  weights <- prop.table(row_weights(rows)) * effective_rows(rows)
  truth <- as.integer(rows$truth)
  true_cells <- seq_along(truth) + length(truth) * (truth - 1L)
  odds_factors <- function(parameters, shift) {
    offsets <- if (shift) c(parameters[[3L]], 0) - pivot else -pivot
    exp(offsets - max(offsets))
  }
  # The parameters are the log of the inverse temperature, the logit of the
  # noise, and the shift. Weak priors keep a few dozen rows from the extremes.
  misfit <- function(parameters) {
    noise <- stats::plogis(parameters[[2L]])
    odds <- exp(exp(parameters[[1L]]) * logits)
    factors <- odds_factors(parameters, shifts)
    likely <- (1 - noise) * odds[true_cells] * factors[truth] / odds %*% factors
    fitted <- seq_along(parameters)
    from_prior <- (parameters - tuned$temperature_prior_means[fitted]) /
      tuned$temperature_prior_sds[fitted]
    -sum(weights * log(likely + noise / length(classes))) +
      sum(from_prior^2) / 2
  }
  others <- c(-4, if (shifts) 0)
  start <- stats::optimize(
    function(power) misfit(c(power, others)), c(-5, 5), tol = 0.1
  )
  parameters <- stats::optim(
    c(start$minimum, others), misfit, control = list(reltol = 1e-5)
  )$par
  function(rows, shift = TRUE) {
    # No scaling keeps rows from crossing each of several cut-offs.
    if (!shift && length(band_cuts(decision$bands)) > 1L) {
      return(rows)
    }
    odds <- exp(exp(parameters[[1L]]) * pivoted_logits(rows, pivot))
    factors <- odds_factors(parameters, shift && shifts)
    odds <- odds * rep(factors, each = nrow(odds))
    rows$prob <- odds / rowSums(odds)
    rows
  }
}

# Log probabilities plus `pivot`, less each row's largest. A zero counts as a
# small probability.
pivoted_logits <- function(rows, pivot) {
  if (is.null(rows$prob)) {
    return(tuned$bare_class_lead * (one_hot(rows$class) - 1))
  }
  logits <- log(pmax(rows$prob, 1e-15)) + rep(pivot, each = nrow(rows$prob))
  logits - row_maxima(logits)
}
