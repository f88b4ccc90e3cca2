# The ways to make a fit's list. `check()` refuses what it cannot do, before the
# black box is fitted. `make()` gives the list. `counts` says that the list is
# cut by counting labels, as in Frost et al.
makers <- list(
  regret = list(
    counts = FALSE, check = \(...) check_search(...),
    make = \(...) learn_within_budgets(...)
  ),
  mistakes = list(
    counts = TRUE, check = \(...) check_search(...),
    make = function(request, data, plan, scores, judge) {
      learn_by_mistakes(
        rows_to_copy(data, plan$train, scores$copied), request$columns,
        request$learner, scores$task
      )
    }
  ),
  given = list(
    counts = FALSE, check = \(...) NULL, make = \(request, ...) request$rules
  ),
  tree = list(
    counts = TRUE, check = \(...) check_tree(...),
    make = function(request, data, plan, scores, judge) {
      train <- rows_to_copy(data, plan$train, scores$copied)
      # Leaves give what they were grown on, and no outcome is a band.
      if (!is.null(task_bands(scores$task))) {
        train <- score_rows(train, scores$black_box, scores$task, prob = FALSE)
      }
      learn_leaves(train, request$columns, request$spec$growth, scores$task)
    }
  )
)

# The rows `at` that have something to copy, with that as their `class`.
rows_to_copy <- function(data, at, copied = data$strata) {
  at <- at[!is.na(copied[at])]
  with_scores(slice_rows(data$rows, at), list(class = copied[at]))
}

check_search <- function(request, data, plan) {
  refuse_hopeless_search(
    rows_to_copy(data, plan$train), request$columns, request$learner
  )
}

# A list that is to be certified must not see the validation rows, so it is
# chosen by a forecast of their bounds.
learn_within_budgets <- function(request, data, plan, scores, judge) {
  train <- slice_rows(data$rows, plan$train)
  previous <- request$previous
  confidence <- request$spec$confidence
  apart <- is.null(confidence) && !judges_itself(plan)
  open <- c(plan$train, if (apart) plan$judging)
  sound <- without_contradicted(
    previous, rows_to_copy(data, open, scores$copied), scores$task
  )
  problem <- new_problem(
    train, request$columns, request$learner, scores$task, request$limits,
    judge$scorers, tuned$fit_worth, sound, which(!plan$train %in% plan$fresh),
    request$spec$min_explained
  )
  estimator <- if (is.null(confidence)) {
    judge$estimator
  } else {
    forecast_estimator(problem, train, length(plan$validation), confidence)
  }
  labelled <- with_scores(train, list(class = scores$copied[plan$train]))
  approved <- length(sound) > 0L && is.null(confidence) &&
    is_borne_out(sound, scores$judging, scores$task, request$limits)
  record_previous(choose_list(problem, estimator, labelled, approved), previous)
}
