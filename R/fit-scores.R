# From a plan to scores: the `black_box`, the `task` that its decision makes,
# and the `judging` and `calibration` rows with their scores. Searched rows are
# scored only by a learner that needs it. `teachers` are the models that it is
# to copy. `copied` has each row's class, or else the black box's decision.
score_plan <- function(data, plan, spec, learner) {
  rows <- data$rows
  labelled <- !is.null(rows$truth)
  fitted <- obtain_black_box(data, plan, spec, learner)
  black_box <- fitted$black_box
  plain <- new_task(data$classes, black_box$decision, labelled = labelled)
  score <- function(at) {
    if (identical(at, plan$train) && !is.null(fitted$out_of_fold)) {
      return(fitted$out_of_fold)
    }
    score_rows(slice_rows(rows, at), black_box, plain)
  }
  judging <- score(plan$judging)
  # These are scored only if they are needed.
  delayedAssign("setting", if (identical(plan$setting, plan$judging)) {
    judging
  } else {
    score(plan$setting)
  })
  decision <- settle_decision(black_box, setting, judging, spec, learner$costs)
  black_box <- with_decision(black_box, decision)
  own <- black_box$kind != "fitted" && is.null(learner$costs) &&
    is.null(black_box$decision) && makes_own_decisions(setting, NULL)
  task <- new_task(
    data$classes, black_box$decision, learner$costs, labelled, own,
    data$ordered, spec$veto
  )
  if (labelled || is.null(task_bands(task))) {
    if (!is.null(decision) && !decision$own) {
      judging$class <- decide_scores(judging, black_box)
    }
    watched <- watched_score(judging, task_bands(task), spec$veto)
    judging["score"] <- list(watched)
  }
  score <- \(at) score_rows(slice_rows(rows, at), black_box, task)
  list(
    black_box = black_box, seen = fitted$seen, judging = judging,
    calibration = score(plan$calibration), task = task,
    teachers = c(list(black_box), if (judges_itself(plan)) fitted$folds),
    # Bands of a number have no strata to stand for them until it is predicted.
    copied = if (labelled || spec$supplied) {
      data$strata
    } else {
      score(seq_along(data$strata))$class
    }
  )
}

# Gives `score(rows, shift)`, which scores rows for the learner or the estimate,
# and `correct()`, which recalibrates probabilities that are to be `trusted`.
new_scorer <- function(scores, trusted) {
  task <- scores$task
  correct <- if (trusted && task$labelled) {
    fit_recalibration(scores$judging, task$decision)
  } else {
    function(rows, shift) rows
  }
  score <- function(rows, shift = TRUE) {
    rows <- score_rows(rows, scores$black_box, task, task$labelled)
    rows["raw"] <- list(rows$prob)
    # A mean of models has less noise than one, and rules need not copy noise.
    if (!is.null(rows$prob)) {
      for (teacher in scores$teachers[-1L]) {
        rows$prob <- rows$prob + score_rows(rows, teacher, task)$prob
      }
      rows$prob <- rows$prob / length(scores$teachers)
    }
    correct(rows, shift)
  }
  list(correct = correct, score = score)
}
