# Makes a fit again, from its own spec, on some of its rows.

# The fit's spec, with the user's `changes`.
refit_spec <- function(fit, changes) {
  if (!fit$spec$maker %in% c("regret", "mistakes")) {
    stop_input(
      "{.arg fit} must have a list that {.fn partial_rules} learned, not one
       that was given to it or grown as a tree."
    )
  }
  if (!all(nzchar(rlang::names2(changes)))) {
    stop_input("Arguments in {.arg ...} must be named.")
  }
  if (is.character(changes[["split"]]) || is.factor(changes[["split"]])) {
    stop_input("For refits, {.arg split} must be shares of rows.")
  }
  respecify(lasting_spec(fit$spec), fit$black_box, changes)
}

# The predictors `x` of `data`, with any `y`, `weights` and `groups`. Every draw
# of rows must have each of the `strata`.
refit_rows <- function(fit, data, y, draws) {
  check_has_columns(data, fit$layout$predictors, "data")
  y <- if (fit$task$labelled) {
    true_classes(fit, data, y)
  } else if (decides_by_number(fit$spec)) {
    find_outcome(fit, data, y, "y")
  }
  if (is.null(y) && (fit$task$labelled || !fit$spec$supplied)) {
    stop_input(
      "{.arg y} must name a column of {.arg data}, or have its values."
    )
  }
  for (arg in Filter(\(arg) is.null(draws[[arg]]), draw_names)) {
    if (!is.null(fit$layout[[arg]])) {
      stop_input(
        "The fit used one, so {.arg {arg}} must name a column of {.arg data}, or
         have a value for each of its {nrow(data)} rows."
      )
    }
  }
  c(draw_values(draws, data, "data"), list(
    x = take_columns(data, fit$layout$predictors), y = y,
    strata = outcome_strata(y %||% factor(logical(nrow(data))))
  ))
}

refit <- function(rows, kept, spec) {
  x <- take_rows(rows$x, kept)
  # A column can be left out of a part of the rows, though not of all.
  if (!is.null(spec$rule_columns)) {
    spec$rule_columns <- intersect(spec$rule_columns, names(screen_columns(x)))
  }
  draws <- lapply(rows[draw_names], `[`, kept)
  fit_rules(new_source(x, rows$y[kept], draws, spec), spec)
}
