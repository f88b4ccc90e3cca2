# The method "best": cross-validation over each installed method's small grid.

fit_best <- function(task, settings) {
  checks <- list(cv_rows = count_setting(10))
  size <- check_settings(settings, "best", checks)$cv_rows %||% 3000L
  methods <- Filter(function(m) has_package(m$package), black_box_methods())
  if (length(methods) == 0L) {
    stop_input("The method {.val best} needs xgboost, e1071, nnet or rpart.")
  }
  grids <- lapply(methods, `[[`, "grid")
  candidates <- unlist(grids, recursive = FALSE, use.names = FALSE)
  cv <- data.frame(
    method = rep(names(grids), lengths(grids)),
    settings = vapply(candidates, function(s) toString(format_settings(s)), "")
  )
  trial <- take_task(task, sample_by_class(task$y, size))
  folds <- folds_by_class(trial$y, 3L)
  cv$accuracy <- vapply(seq_along(candidates), function(i) {
    cross_validate(trial, folds, cv$method[[i]], candidates[[i]])
  }, 0)
  best <- which.max(replace(cv$accuracy, is.na(cv$accuracy), 0))
  cv$chosen <- seq_along(candidates) == best
  bb <- fit_method(task, cv$method[[best]], candidates[[best]])
  bb$cv <- cv
  bb
}

# The weighted share of held-out rows that get their own class.
cross_validate <- function(task, folds, method, settings) {
  right <- logical(length(folds))
  for (fold in setdiff(folds, 0L)) {
    training <- take_task(task, which(folds != fold))
    bb <- fit_method(training, method, settings, prob = FALSE)
    held <- which(folds == fold)
    class <- black_box_scores(bb, take_rows(task$x, held), prob = FALSE)$class
    right[held] <- as.integer(class) == as.integer(task$y[held])
  }
  stats::weighted.mean(right, (task$weights %||% 1) * (folds > 0L))
}
