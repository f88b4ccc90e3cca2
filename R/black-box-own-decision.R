# The decision that a model makes by itself: read from it, or from its scores.

# The decision that a model makes by itself, or NULL if that is its likeliest
# class or it does not say. The model still chooses each class.
own_decision <- function(model) {
  UseMethod("own_decision")
}

#' @export
own_decision.default <- function(model) {
  NULL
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

# The threshold by which `scores` were decided, if they have two classes and
# were not decided by the likelier. Otherwise NULL.
infer_decision <- function(scores) {
  unlikely <- unlikely_classes(scores)
  if (length(unlikely) != 1L || ncol(scores$prob) != 2L) {
    return(NULL)
  }
  prob <- scores$prob[, unlikely]
  flagged <- as.integer(scores$class) == unlikely
  threshold <- roundest_between(max(0, prob[!flagged]), min(prob[flagged]))
  if (!is.na(threshold)) {
    names(threshold) <- levels(scores$class)[[unlikely]]
    new_decision(threshold, own = TRUE)
  }
}

# The numbers of the classes that are decided where another is likelier.
unlikely_classes <- function(scores) {
  if (is.null(scores$prob)) {
    return(integer())
  }
  rows <- which(max.col(scores$prob, "first") != unclass(scores$class))
  prob <- scores$prob[rows, , drop = FALSE]
  class <- as.integer(scores$class[rows])
  unique(class[which(row_maxima(prob) - row_values(prob, class) > 1e-6)])
}

# Are the classes of `scores` decided in a way that `decision` does not know?
makes_own_decisions <- function(scores, decision) {
  is.null(decision) && length(unlikely_classes(scores)) > 0L
}

# The number with the fewest decimals that is above 0, at least `low` and below
# `high`, or NA.
roundest_between <- function(low, high) {
  scales <- 10^(1:15)
  values <- pmax(1, ceiling(low * scales - 1e-9)) / scales
  values[values >= low & values < high][1L]
}
