# Expected regret trusts the black box's probabilities, so they are corrected
# first by temperature scaling, which keeps the order of the classes. The fit
# allows for a share of rows where the model is sure and wrong, which would
# otherwise flatten all the others.

# A function that corrects a sample, fitted to the true classes of `sample`.
fit_recalibration <- function(sample) {
  sample <- thin_sample(sample, max(2000, 2e4 %/% nlevels(sample$class)))
  logits <- sample_logits(sample)
  weights <- sample_weights(sample) / mean(sample_weights(sample))
  # Weak priors keep a few dozen rows from running to either extreme.
  misfit <- function(parameters) {
    noise <- stats::plogis(parameters[[2L]])
    prob <- temperature_scale(logits, parameters[[1L]])
    likely <- (1 - noise) * row_values(prob, sample$truth) + noise / ncol(prob)
    from_prior <- (parameters - tuned$temperature_prior_means) /
      tuned$temperature_prior_sds
    -sum(weights * log(likely)) + sum(from_prior^2) / 2
  }
  start <- stats::optimize(function(p) misfit(c(p, -4)), c(-5, 5), tol = 0.1)
  parameters <- stats::optim(
    c(start$minimum, -4), misfit, control = list(reltol = 1e-5)
  )$par
  function(sample) {
    sample$prob <- temperature_scale(sample_logits(sample), parameters[[1L]])
    sample
  }
}

# Log probabilities, less each row's largest. A zero counts as a small one.
sample_logits <- function(sample) {
  if (is.null(sample$prob)) {
    return(tuned$bare_class_lead * (one_hot(sample$class) - 1))
  }
  logits <- log(pmax(sample$prob, 1e-15))
  logits + row_minima(-logits)
}

temperature_scale <- function(logits, log_inverse_temperature) {
  odds <- exp(exp(log_inverse_temperature) * logits)
  odds / rowSums(odds)
}
