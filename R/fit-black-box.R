# The black box of a fit: adopting a fitted one, or fitting one.

# The `black_box`, checked and trimmed. If the plan has folds, also their models
# as `folds`, and the training rows with their `out_of_fold` scores. Of a
# supplied one, also whether it has `seen` the held-out rows.
obtain_black_box <- function(data, plan, spec, learner) {
  x <- model_table(data$rows)
  if (spec$supplied) {
    model <- check_predictors(spec$given$black_box, x)
    model <- with_decision(model, new_decision(spec_bands(spec)))
    model <- with_score_classes(model, data$classes)
    seen <- check_supplied(model, data, plan, spec)
    if (seen) {
      # So that these rows are known again if they are given as new ones.
      known <- take_columns(data$rows$x, names(attr(data$rows$x, "columns")))
      model$sketches <- c(model$sketches, sketch_rows(known))
    }
    # New rows are recoded to the types that it was checked on.
    fitted <- list(
      black_box = with_training_table(model, x, coded = FALSE), seen = seen
    )
  } else {
    train <- slice_rows(data$rows, plan$train)
    fitted <- fit_by_folds(train, plan$folds, spec, learner)
    check_black_box(fitted$black_box, x, data$rows$truth %||% data$rows$amount)
  }
  fitted$black_box <- trim_black_box(fitted$black_box, x, data$classes)
  fitted
}

fit_by_folds <- function(train, folds, spec, learner) {
  decision <- new_decision(spec_bands(spec))
  known <- function(rows) {
    known_rows(replace(rows, "truth", list(rows$truth %||% rows$amount)))
  }
  fit <- function(rows, method = spec$black_box, chosen = list(), held = NULL) {
    rows <- known(rows)
    if (is.null(method)) {
      model <- fit_by_function(spec$given$black_box, rows)
      return(with_decision(model, decision))
    }
    train_black_box(
      rows$x, rows$truth, attr(rows$x, "columns"), method, rows$weights,
      learner$control$threads, chosen, if (!is.null(held)) known(held),
      learner$monotone, decision
    )
  }
  if (is.null(folds)) {
    return(list(black_box = fit(train)))
  }
  # xgboost waits for the folds to tell it when to stop.
  waits <- identical(spec$black_box, "xgboost")
  black_box <- if (!waits) fit(train)
  method <- if (!is.null(spec$black_box)) black_box$label %||% "xgboost"
  parts <- split(seq_along(folds), folds)
  numbered <- parts[names(parts) != "0"]
  # A fitter's remarks were made once, for the whole.
  boxes <- suppressWarnings(classes = "partialrules_warning", {
    lapply(numbered, function(at) {
      others <- slice_rows(train, seq_along(folds)[-at])
      fit(others, method, as.list(black_box$settings), slice_rows(train, at))
    })
  })
  if (waits) {
    rounds <- vapply(boxes, function(box) box$settings$nrounds, 0)
    black_box <- fit(train, chosen = list(nrounds = ceiling(mean(rounds))))
  }
  # Part 0 is in no fold, and has only the whole model's scores.
  scores <- Map(function(at, part) {
    model <- boxes[[part]] %||% black_box
    black_box_scores(model, slice_rows(train, at)$x, levels(train$truth))
  }, parts, names(parts))
  list(
    black_box = black_box, folds = unname(boxes),
    out_of_fold = with_scores(train, join_scores(unname(scores), unlist(parts)))
  )
}

# The function sees rare categories as one, so its model cannot hold them.
fit_by_function <- function(fitter, train) {
  columns <- attr(train$x, "columns")
  train$x <- take_columns(train$x, names(columns))
  pooled <- names(Filter(function(spec) isTRUE(spec$pooled), columns))
  train$x[pooled] <- Map(
    as_trained_levels, train$x[pooled], columns[pooled], pooled
  )
  model <- call_fitter(fitter, train)
  if (!is.null(score_column_name(model))) {
    stop_input("Pass {.fn score_column} itself as {.arg black_box}.")
  }
  bb <- black_box(model, data = train$x)
  for (name in intersect(pooled, names(bb$columns))) {
    bb$columns[[name]]$pooled <- TRUE
  }
  check_predictors(bb, train$x)
}

check_predictors <- function(bb, x) {
  absent <- setdiff(bb$needs, names(x))
  if (length(absent) > 0L) {
    stop_input(c(
      "The predictors have no column{?s} {.val {absent}}, which the black box
       needs.",
      i = "To keep a predictor out of the rules, use {.arg rule_columns}.",
      i = derived_hint(bb)
    ))
  }
  bb
}

call_fitter <- function(fitter, train) {
  arguments <- names(formals(args(fitter)))
  if (length(arguments) < 2L && !"..." %in% arguments) {
    stop_input(c(
      "A function in {.arg black_box} must fit a model from {.arg x} and
       {.arg y}.",
      i = "Wrap a function that predicts in {.fn black_box}."
    ))
  }
  if (!is.null(train$weights)) {
    if ("weights" %in% arguments) {
      return(fitter(train$x, train$truth, weights = train$weights))
    }
    warn_user(
      "The function in {.arg black_box} has no argument {.arg weights}, so the
       black box is fitted without them."
    )
  }
  fitter(train$x, train$truth)
}
