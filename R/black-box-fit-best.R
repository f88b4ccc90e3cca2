# The method "best": cross-validation over each installed method's small grid.

fit_best <- function(task, settings) {
  checks <- list(cv_rows = count_setting(10))
  size <- check_settings(settings, "best", checks)$cv_rows %||% 2000L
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
  cv$settings[cv$settings == ""] <- "defaults"
  cv$accuracy <- compare_candidates(task, size, cv$method, candidates, 1:3)
  cv$final_accuracy <- NA_real_
  best <- order(-cv$accuracy)[[1L]]
  # A sample understates the default xgboost, which deepens with more rows.
  finalists <- union(best, which(lengths(candidates) == 0L))
  if (length(task$y) > size && length(finalists) > 1L) {
    cv$final_accuracy[finalists] <- compare_candidates(
      task, 10 * size, cv$method[finalists], candidates[finalists], 1L
    )
    best <- which.max(cv$final_accuracy)
  }
  cv$chosen <- seq_along(candidates) == best
  bb <- fit_method(task, cv$method[[best]], candidates[[best]])
  bb$cv <- cv
  bb
}

# The accuracy of each candidate on the same thirds `held_out` of one sample.
compare_candidates <- function(task, size, methods, candidates, held_out) {
  task <- take_task(task, sample_by_class(task$y, size))
  folds <- folds_by_class(task$y, 3L)
  folds[!folds %in% held_out] <- 0L
  vapply(seq_along(candidates), function(i) {
    cross_validate(task, folds, methods[[i]], candidates[[i]])
  }, 0)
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
