# Expected regret trusts the black box's probabilities, so they are corrected
# first: sharpened or flattened by one power, which keeps the order of the
# classes. The fit allows for a share of rows where the model is sure and wrong,
# which would otherwise flatten all the others.

# A function that corrects a sample, fitted to the true classes of `sample`.
fit_recalibration <- function(sample) {
  sample <- thin_sample(sample, max(2000, 2e4 %/% nlevels(sample$class)))
  scores <- log_scores(sample)
  truth <- cbind(seq_len(nrow(scores)), as.integer(sample$truth))
  weights <- sample_weights(sample) / mean(sample_weights(sample))
  # Weak priors keep a few dozen rows from running to either extreme. That on
  # the power leans to sharp probabilities, which overstate a loss.
  misfit <- function(parameters) {
    doubt <- stats::plogis(parameters[[2L]])
    likely <- (1 - doubt) * powered(scores, parameters[[1L]])[truth] +
      doubt / ncol(scores)
    -sum(weights * log(likely)) +
      sum(((parameters - c(1, -6)) / c(1.5, 2))^2) / 2
  }
  power <- stats::optimize(function(p) misfit(c(p, -4)), c(-5, 5), tol = 0.1)
  parameters <- stats::optim(
    c(power$minimum, -4), misfit, control = list(reltol = 1e-5)
  )$par
  function(sample) {
    sample$prob <- powered(log_scores(sample), parameters[[1L]])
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

powered <- function(scores, log_power) {
  odds <- exp(exp(log_power) * scores)
  odds / rowSums(odds)
}
