# A decision says how scores become a class: by a `threshold` on one class,
# named by it, by least expected `costs`, or by the `bands` of `score_bands()`,
# whose names are then the classes. NULL stands for the likeliest class. An
# `own` decision is one that the model makes by itself.

new_decision <- function(threshold = NULL, costs = NULL, classes = NULL,
                         own = FALSE) {
  if (is.null(threshold) && is.null(costs)) {
    return(NULL)
  }
  if (!is.null(threshold) && !is.null(costs)) {
    stop_input(c(
      "Give {.arg threshold} or {.arg costs}, not both.",
      i = "A threshold is itself a ratio of two costs."
    ))
  }
  if (inherits(threshold, "score_bands")) {
    return(list(bands = check_bands(threshold, classes), own = own))
  }
  list(
    threshold = check_class_shares(threshold, classes, most = 1L),
    costs = check_costs(costs, classes %||% rownames(costs)), own = own
  )
}

# Up to `most` numbers strictly between 0 and 1, named by class. `classes` may
# be unknown yet.
check_class_shares <- function(x, classes, most, open = c("min", "max"),
                               max = 1, arg = rlang::caller_arg(x)) {
  if (is.null(x)) {
    return(NULL)
  }
  for (value in if (is.numeric(x)) x else list(x)) {
    check_number(value, 0, max, open, arg = arg)
  }
  if (!rlang::is_named(x) || length(x) > most || anyDuplicated(names(x))) {
    stop_input(c(
      "{.arg {arg}} must be {if (most == 1) 'one number' else 'numbers'} named
       by class, as in {.code c(event = {c(x, 0.1)[[1]]})}.",
      i = if (!is.null(classes)) {
        "In place of {.code event}, put {.or {format_name(classes)}}."
      }
    ))
  }
  unknown <- setdiff(names(x), classes %||% names(x))
  if (length(unknown) > 0L) {
    stop_input(
      "{.arg {arg}} names the unknown {cli::qty(unknown)}class{?es}
       {.val {unknown}}. The classes are {.val {classes}}."
    )
  }
  stats::setNames(as.double(x), names(x))
}

# The costs that a decision minimises, with true classes as rows. A threshold t
# is best when a miss costs 2 (1 - t) and a false alarm 2 t, which at a half is
# accuracy. Any other mistake costs the lesser of the two. Bands are the
# columns, and must be of a probability.
decision_costs <- function(decision, classes) {
  threshold <- decision$threshold
  if (!is.null(decision$costs)) {
    return(check_costs(decision$costs, classes))
  }
  if (!is.null(decision$bands)) {
    event <- classes == check_bands(decision$bands, classes)$class
    return(`rownames<-`(band_costs(as.double(event), decision$bands), classes))
  }
  costs <- 1 - diag(length(classes))
  dimnames(costs) <- list(classes, classes)
  if (!is.null(threshold)) {
    event <- classes == names(check_class_shares(threshold, classes, 1L))
    costs <- costs * 2 * min(threshold, 1 - threshold)
    costs[event, !event] <- 2 * (1 - threshold)
    costs[!event, event] <- 2 * threshold
  }
  costs
}

# A factor from `prob`, a matrix with a column named for each class.
decide <- function(prob, decision) {
  bands <- decision$bands
  if (!is.null(bands)) {
    return(band_of(banded_score(list(prob = prob), bands), bands))
  }
  classes <- colnames(prob)
  threshold <- decision$threshold
  if (is.null(threshold)) {
    merit <- -prob %*% decision_costs(decision, classes)
  } else {
    merit <- prob
    event <- match(names(check_class_shares(threshold, classes, 1L)), classes)
    merit[, event] <- 3 * (prob[, event] > threshold) - 1
  }
  new_classes(max.col(merit, "first"), classes)
}

decide_scores <- function(scores, bb) {
  if (cuts_number(bb$decision)) {
    return(band_of(scores[["score"]], bb$decision$bands))
  }
  if (is.null(scores$prob)) {
    stop_input(
      "{.arg {if (is.null(bb$decision$costs)) 'threshold' else 'costs'}} needs
       probabilities, and the black box ({bb$label}) gives classes only."
    )
  }
  decide(scores$prob, bb$decision)
}

# The black box with `decision`, if there is one, in place of its own.
with_decision <- function(bb, decision) {
  if (is.null(decision)) {
    return(bb)
  }
  bb$decision <- decision
  if (gives_number(bb)) {
    check_number_bands(bb)
    check_bands(decision$bands, bb$classes)
  }
  bb
}

# What follows "decides", or NULL for the likeliest class.
decision_text <- function(decision) {
  threshold <- decision$threshold
  if (!is.null(threshold)) {
    paste(
      encodeString(names(threshold)), "above a probability of",
      format_number(signif(threshold, 6L))
    )
  } else if (!is.null(decision$bands)) {
    bands <- decision$bands
    paste0("by ", banded_text(bands), ": ", join_words(format(bands)))
  } else if (!is.null(decision)) {
    "by least expected cost"
  }
}

# In the order of `classes`. NULL stands for a cost of 1 for each mistake.
check_costs <- function(costs, classes) {
  if (is.null(costs)) {
    return(NULL)
  }
  named <- function(names) {
    !is.null(names) && setequal(names, classes) && !anyDuplicated(names)
  }
  matched <- named(rownames(costs)) && named(colnames(costs))
  if (!is.matrix(costs) || !is.numeric(costs) || !matched) {
    wanted <- if (is.null(classes)) "the classes." else "{.val {classes}}."
    start <- "{.arg costs} must be a numeric matrix whose row and column names"
    stop_input(c(
      paste(start, "are", wanted),
      i = "Rows are true classes and columns are decisions."
    ))
  }
  places <- lapply(dimnames(costs), function(names) match(classes, names))
  costs <- costs[places[[1L]], places[[2L]], drop = FALSE]
  if (!all(is.finite(costs)) || max_cost_difference(costs) == 0) {
    stop_input("{.arg costs} must be finite, and depend on the decision.")
  }
  costs
}

# The most that one decision can cost over another.
max_cost_difference <- function(costs) {
  max(costs - row_minima(costs))
}

followed_text <- function(decision, own = FALSE) {
  if (own) {
    "The black box has its own way to choose a class, which the rules follow."
  } else if (!is.null(decision)) {
    paste0("The black box decides ", decision_text(decision), ".")
  }
}
