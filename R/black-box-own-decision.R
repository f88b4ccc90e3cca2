# The decision that a model makes by itself, where it records one. The model
# still chooses each class: this tells print and the learners how.

# NULL for a model that decides its likeliest class, or does not say.
own_decision <- function(model) {
  if (inherits(model, "workflow") && length(model$post$fit$adjustments) > 0L) {
    return(tailor_decision(model$post$fit$adjustments, model$fit$fit$lvl))
  }
  model <- engine_model(model)
  if (inherits(model, "rpart")) {
    loss_decision(model$parms$loss, attr(model, "ylevels"))
  } else if (inherits(model, "randomForest")) {
    cutoff_decision(model$forest$cutoff, model$classes)
  } else if (inherits(model, "C5.0") && !is.null(model$costMatrix)) {
    # C5.0 has the true classes as columns.
    loss <- t(model$costMatrix)
    loss_decision(loss[model$levels, model$levels], model$levels)
  }
}

# A tailor's threshold is on the first class. Any other adjustment breaks the
# link between the engine's decision and the probabilities.
tailor_decision <- function(steps, classes) {
  is_threshold <- function(step) inherits(step, "probability_threshold")
  threshold <- Find(is_threshold, steps, right = TRUE)$arguments$threshold
  if (!is.null(threshold)) {
    names(threshold) <- classes[[1L]]
    new_decision(threshold, classes = classes, own = TRUE)
  }
}

# `loss` has the true classes as rows, up to the last class that occurs.
loss_decision <- function(loss, classes) {
  if (length(unique(loss[row(loss) != col(loss)])) <= 1L) {
    return(NULL)
  }
  costs <- max(loss) * (1 - diag(length(classes)))
  costs[seq_len(nrow(loss)), seq_len(ncol(loss))] <- loss
  dimnames(costs) <- list(classes, classes)
  new_decision(costs = costs, classes = classes, own = TRUE)
}

# A forest decides the class with the most votes for its cutoff. That is least
# expected cost when missing a class costs the inverse of its cutoff.
cutoff_decision <- function(cutoff, classes) {
  if (length(unique(cutoff)) <= 1L) {
    return(NULL)
  }
  cutoff <- stats::setNames(cutoff / sum(cutoff), classes)
  if (length(classes) == 2L) {
    return(new_decision(cutoff[which.min(cutoff)], NULL, classes, own = TRUE))
  }
  loss_decision((1 - diag(length(classes))) / cutoff * mean(cutoff), classes)
}
