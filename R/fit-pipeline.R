# The one way from a table to a fit, whichever function the user called: from a
# spec and rows to a plan, scores, candidates, a choice, evidence and the fit.
fit_rules <- function(source, spec) {
  data <- read_rows(source, spec)
  request <- check_request(spec, data)
  local_threads(request$learner$control)
  plan <- draw_plan(data, spec)
  outside <- check_unseen_rows(data, plan, spec)
  maker <- makers[[spec$maker]]
  maker$check(request, data, plan)
  scores <- score_plan(data, plan, spec, request$learner)
  if (isTRUE(source$in_pipeline)) refuse_bands(task_bands(scores$task))
  judge <- choose_judge(request, data, plan, scores, maker$counts)
  rules <- maker$make(request, data, plan, scores, judge)
  rules <- finish_rules(rules, data, scores, spec, source)
  # Budgets that were not set are judged too, for `cut_rules()`.
  judged <- judge$estimator(rules, recorded_budgets(request$limits))
  fit <- new_fit(
    lasting_spec(spec), data$layout, scores$task, scores$black_box, rules,
    request$limits, judged, gather_evidence(rules, data, plan, scores, source),
    held_out = if (length(plan$calibration) > 0L) {
      scores$calibration
    } else {
      slice_rows(scores$judging, seq_along(plan$validation))
    },
    outside = c("the black box" = scores$seen, outside),
    in_pipeline = isTRUE(source$in_pipeline),
    column_summary = new_column_summary(
      data$rows$x, scores$judging, scores$task, column_labels(data$table),
      scores$black_box
    ),
    baseline = new_baseline(data, plan, scores),
    breaches = monotone_breaches(request, data, plan, scores),
    record = new_record(source, data, plan, scores$black_box, request$columns)
  )
  report_fit(fit)
}

# The spec, checked against the rows before any slow work: the `learner`'s
# settings, the `limits`, the `columns` that rules may test, and any ready list
# as `rules` or `previous`.
check_request <- function(spec, data) {
  labelled <- !is.null(data$rows$truth)
  outcomes <- if (labelled) data$classes else data$decisions
  limits <- budget_limits(
    spec, outcomes, if (labelled) observed_classes(data$strata) else outcomes,
    labelled
  )
  learner <- spec_learner(spec, data$decisions)
  decision <- new_decision(spec$threshold, classes = data$classes)
  check_veto(spec$veto, data$decisions, decision)
  owed <- data$decisions[rule_classes(learner)]
  check_class_shares(spec$min_explained, owed, Inf, "min", 1, "min_explained")
  columns <- data$layout$columns
  check_monotone_columns(learner$monotone, data$table, columns)
  list(
    spec = spec, learner = learner, limits = limits,
    columns = pick_rule_columns(
      list(x = data$table, columns = columns), spec$rule_columns,
      spec$given$black_box
    ),
    rules = adopt_rules("rules", data, spec, learner),
    previous = adopt_previous(data, spec, learner)
  )
}

# The `estimator` that cuts the list, and the `scorers` for `new_problem()`.
# Unless the labels are what `counts`, the estimate trusts the probabilities.
choose_judge <- function(request, data, plan, scores, counts) {
  task <- scores$task
  limits <- request$limits
  confidence <- request$spec$confidence
  scorer <- new_scorer(scores, trusted = is.null(confidence) && !counts)
  rows <- scores$judging
  estimator <- if (!is.null(confidence)) {
    heaviest <- heaviest_draws(data$rows, data$strata)
    certified_estimator(rows, task, limits, confidence, heaviest)
  } else if (counts) {
    counted_estimator(rows, task, limits)
  } else {
    rows[c("raw", "prob")] <- if (task$labelled) {
      list(rows$prob, scorer$correct(rows)$prob)
    } else {
      list(NULL)
    }
    fresh <- match(plan$fresh, plan$judging)
    control <- request$learner$control
    # A row that is not in the table has no score.
    if (!is.null(score_column_name(scores$black_box))) {
      control$synthetic_rows <- 0L
    }
    model_estimator(
      rows, unsearched_rows(rows, fresh, scorer$score, control), task, limits
    )
  }
  # Probabilities that do not explain the classes would lead the rules astray.
  guiding <- function(rows) {
    replace(rows, if (task$own) c("prob", "raw"), list(NULL))
  }
  list(estimator = estimator, scorers = list(
    teacher = \(rows) guiding(scorer$score(rows, shift = FALSE)),
    model = \(rows) guiding(score_rows(rows, scores$black_box, task)),
    stand_in = \(...) score_stand_in(scores$black_box, ...)
  ))
}

# What every list must know of its fit.
finish_rules <- function(rules, data, scores, spec, source) {
  task <- scores$task
  rules <- with_familiar(rules, data$rows$x, spec$defer_unfamiliar)
  if (spec$maker != "given") {
    rules$info$sketches <- c(rules$info$sketches, source$sketch)
  }
  with_traits(rules, list(
    decision = task$priced %||% task$decision,
    veto = rule_veto(task, scores$black_box),
    transformed = c(
      rules$transformed, if (isTRUE(source$in_pipeline)) names(rules$columns)
    )
  ))
}

report_fit <- function(fit) {
  if (fit$spec$maker == "given" && fit$cut < length(fit$rules)) {
    report_dropped_rules(fit)
  } else if (fit$cut == 0L) {
    report_empty_list(fit)
  }
  if (!is.null(flattered_text(fit))) {
    tell_user(c(
      "{flattered_text(fit)}",
      i = "If it never saw them, say {.code black_box(model, unseen = TRUE)}."
    ))
  }
  lost <- lost_classes_text(fit)
  if (!is.null(lost)) {
    warn_user(
      c("{lost}", i = "Limit this with {.arg max_recall_loss}."),
      class = "partialrules_lost_class"
    )
  }
  fit
}
