# Expected regret trusts the black box's probabilities, so they are corrected
# first by temperature scaling, which keeps the order of the classes. The fit
# allows for a share of rows where the model is sure and wrong, which would
# otherwise flatten all the others.

# Gives `function(sample, shift)`, which corrects a sample. It is fitted to the
# true classes of `sample`. Scaling is about the black box's `decision`, so that
# no row crosses it. Of two classes, the log odds there may be off as well: that
# `shift` tells what a changed decision costs, but must not guide the rules.
fit_recalibration <- function(sample, decision = NULL) {
  classes <- levels(sample$class)
  costs <- decision_costs(decision, classes)
  pivot <- log(pmax(rowSums(costs - row_minima(costs)), 1e-12))
  shifts <- !is.null(decision) && length(classes) == 2L
  sample <- thin_sample(sample, max(2000, 2e4 %/% length(classes)))
  logits <- sample_logits(sample, pivot)
  weights <- prop.table(sample_weights(sample)) * effective_rows(sample)
  correct <- function(logits, parameters, shift = shifts) {
    offsets <- if (shift) c(parameters[[3L]], 0) - pivot else -pivot
    temperature_scale(logits, parameters[[1L]], offsets - max(offsets))
  }
  # Weak priors keep a few dozen rows from running to either extreme.
  misfit <- function(parameters) {
    noise <- stats::plogis(parameters[[2L]])
    prob <- correct(logits, parameters)
    likely <- (1 - noise) * row_values(prob, sample$truth)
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
  function(sample, shift = TRUE) {
    logits <- sample_logits(sample, pivot)
    sample$prob <- correct(logits, parameters, shift && shifts)
    sample
  }
}

# Log probabilities plus `pivot`, less each row's largest. A zero counts as a
# small probability.
sample_logits <- function(sample, pivot) {
  if (is.null(sample$prob)) {
    return(tuned$bare_class_lead * (one_hot(sample$class) - 1))
  }
  logits <- log(pmax(sample$prob, 1e-15)) + rep(pivot, each = nrow(sample$prob))
  logits + row_minima(-logits)
}

temperature_scale <- function(logits, log_inverse_temperature, offsets) {
  odds <- exp(
    exp(log_inverse_temperature) * logits + rep(offsets, each = nrow(logits))
  )
  odds / rowSums(odds)
}
