# Expected regret trusts the black box's probabilities, so they are corrected
# first: sharpened or flattened by one power, and mixed with a little of the
# uniform distribution for the rows where the model is sure and wrong. Neither
# changes which class is the most likely.

# A function that corrects a sample, fitted to the true classes of `sample`.
fit_recalibration <- function(sample) {
  sample <- thin_sample(sample, max(2000, 2e4 %/% nlevels(sample$class)))
  scores <- log_scores(sample)
  truth <- cbind(seq_len(nrow(scores)), as.integer(sample$truth))
  weights <- sample_weights(sample) / mean(sample_weights(sample))
  # Weak priors keep a few dozen rows from running to either extreme. That on
  # the power leans to sharp probabilities, which overstate a loss.
  misfit <- function(parameters) {
    likely <- corrected_probabilities(scores, parameters)[truth]
    -sum(weights * log(likely)) +
      sum(((parameters - c(1, -6)) / c(1.5, 2))^2) / 2
  }
  power <- stats::optimize(function(p) misfit(c(p, -4)), c(-5, 5), tol = 0.1)
  parameters <- stats::optim(
    c(power$minimum, -4),
    misfit,
    control = list(reltol = 1e-5)
  )$par
  function(sample) {
    sample$prob <- corrected_probabilities(log_scores(sample), parameters)
    sample
  }
}

# Log probabilities, less each row's largest. A bare class counts as a lead of
# about 20 to 1, and a probability of zero as a small one.
log_scores <- function(sample) {
  if (is.null(sample$prob)) {
    lead <- 3 * (diag(nlevels(sample$class)) - 1)
    return(lead[as.integer(sample$class), , drop = FALSE])
  }
  scores <- log(pmax(sample$prob, 1e-15))
  scores + row_minima(-scores)
}

corrected_probabilities <- function(scores, parameters) {
  odds <- exp(exp(parameters[[1L]]) * scores)
  doubt <- stats::plogis(parameters[[2L]])
  odds * ((1 - doubt) / rowSums(odds)) + doubt / ncol(scores)
}
