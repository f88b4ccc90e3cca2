# The threshold or costs that rules were made for.

# Sets without a decision, such as rules typed by hand, take that of the others.
shared_decision <- function(decisions) {
  decisions <- Filter(Negate(is.null), decisions)
  if (length(decisions) == 0L) {
    return(NULL)
  }
  first <- decisions[[1L]]
  if (all(vapply(decisions, same_decision, NA, first))) {
    return(first)
  }
  warn_user(c(
    "The rules were made for different thresholds or costs, so together they
     have none.",
    i = "Give {.fn venn_calibrate} the {.arg threshold} or {.arg costs} to judge
         them by."
  ))
  NULL
}

same_decision <- function(a, b) {
  order <- rownames(a$costs)
  if (is.null(order) || is.null(b$costs)) {
    same <- function(part) identical(a[[part]], b[[part]])
    return(same("costs") && same("threshold") && same("bands"))
  }
  setequal(order, rownames(b$costs)) &&
    all(check_costs(b$costs, order) == a$costs)
}

# The classes that a decision leaves out, or names in vain.
decision_misfits <- function(decision, classes) {
  priced <- rownames(decision$costs) %||% classes
  named <- c(names(decision$threshold), priced)
  c(setdiff(named, classes), setdiff(classes, priced))
}

# `labels`, where any probabilities have become classes by the `decision`.
decide_labels <- function(labels, x, decision) {
  if (!is_scored(labels) || is.null(decision)) {
    return(labels)
  }
  scores <- resolve_labels(labels, x)
  if (cuts_number(decision) && !is.null(scores[["score"]])) {
    return(band_of(scores$score, decision$bands))
  }
  follows <- is.null(scores$prob) || cuts_number(decision) ||
    same_decision(decision, scores$black_box$decision) ||
    length(decision_misfits(decision, colnames(scores$prob))) > 0L
  if (follows) scores$class else decide(scores$prob, decision)
}

# NULL unless `labels` is a black box that has one.
labels_decision <- function(labels) {
  if (inherits(labels, "black_box")) labels$decision
}
