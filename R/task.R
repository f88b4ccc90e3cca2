# A task says what is being decided. Rows have one of its `outcomes`, and rules
# and the black box give them one of its `decisions`: the outcomes, or bands.
# * `decision`: the black box's threshold, costs or bands, as `new_decision()`.
# * `priced`: the decision that judges the rules. NULL for accuracy.
# * `costs`, `right`: matrices of outcomes by decisions. Any band is right for
#   an outcome but the one at the far end.
# * `labelled`: are there true classes? Otherwise the black box's decisions
#   stand for them, and only agreement counts. That is so for a number too.
# * `own`: does the black box decide in a way that no threshold explains?
# * `ordered`: do the decisions have an order?
# * `veto`: see task-veto.R.
new_task <- function(classes, decision = NULL, costs = NULL, labelled = TRUE,
                     own = FALSE, ordered = FALSE, veto = NULL) {
  decisions <- band_names(decision$bands) %||% classes
  outcomes <- if (labelled) classes else decisions
  priced <- new_decision(costs = costs) %||% if (labelled) decision
  costs <- decision_costs(priced, outcomes)
  right <- if (is.null(priced$bands)) {
    diag(length(outcomes)) == 1
  } else {
    unname(costs < row_maxima(costs))
  }
  structure(class = "class_task", list(
    outcomes = outcomes, decisions = decisions, decision = decision,
    priced = priced, costs = costs, right = right, labelled = labelled,
    own = own, ordered = isTRUE(ordered) || !is.null(decision$bands),
    veto = veto
  ))
}

task_bands <- function(task) {
  task$decision$bands
}

# With a number for an outcome, or with none, rows have no true class.
bands_are_outcomes <- function(task) {
  !task$labelled && !is.null(task_bands(task))
}

# The black box's decision for each row of `x`, as `class`. If `prob`, also that
# of each outcome, and the `score` that bands cut or a veto watches.
task_scores <- function(task, black_box, x, prob = TRUE) {
  bands <- black_box$decision$bands
  # Bands that stand for the outcomes have no probabilities.
  apart <- !is.null(bands) &&
    !(task$labelled && isTRUE(bands$class %in% task$outcomes))
  scores <- black_box_scores(
    black_box, x, if (!apart) task$outcomes, prob || !is.null(task$veto)
  )
  if (prob || !is.null(task$veto)) {
    scores$score <- watched_score(scores, bands, task$veto)
  }
  replace(scores, if (apart || !prob) "prob", list(NULL))
}

watched_score <- function(scores, bands, veto) {
  if (!is.null(bands)) {
    banded_score(scores, bands)
  } else if (!is.null(veto)) {
    veto_score(scores, veto)
  }
}

# What rows, or the entries of a tally, are measured against.
task_truth <- function(task, rows, black_box = rows$class) {
  if (task$labelled) rows$truth else black_box
}

is_right <- function(task, truth, decided) {
  task$right[cbind(truth, decided)]
}

# A black box that gives no probabilities is taken at its word.
outcome_chances <- function(rows) {
  rows$prob %||% one_hot(rows$class)
}

# The outcome of the threshold or bands that rules are judged by, or NULL.
task_event <- function(task) {
  names(task$priced$threshold) %||% task$priced$bands$class
}

# One of three wordings: for accuracy, for costs, and for agreement.
task_words <- function(task, plain, priced = plain, unlabelled = plain) {
  if (!task$labelled) {
    return(unlabelled)
  }
  if (is.null(task$priced)) plain else priced
}
