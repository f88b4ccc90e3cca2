#' Tune Algorithm 1 by cross-validation
#'
#' Chooses `min_support` and `max_conditions` for `method = "mistakes"` as
#' Frost et al. (2024) do: by the area under the curve of the rules' accuracy
#' against their coverage. The default method, `"regret"`, needs no tuning.
#'
#' Each list is grown to full coverage, and scored on the held-out fold. Rows
#' that it never reaches count as mistakes. The best mean area wins, and ties go
#' to fewer conditions, then to more support.
#'
#' Tune only on the rows that will train the list. The fits run on the workers
#' of any `future::plan()`, with the same results.
#'
#' @inheritParams partial_tree
#' @inheritParams learn_rules
#' @param min_support Numeric vector of the values to try, each in \[0, 1\].
#' @param max_conditions Integer vector of the values to try.
#' @param folds Integer. The number of folds, each with its share of each class.
#' @param max_rules Integer or `Inf`. The most rules in a list.
#' @param ... The formula method takes the other arguments here. Otherwise it
#'   must be empty.
#' @return A `rule_tuning`, for the `tuning` argument of [partial_rules()] and
#'   for [plot()][plot.rule_tuning]. `best` holds the chosen arguments. For each
#'   setting, `tidy()` gives the mean `area`, its `std_error`, the mean `rules`
#'   and `coverage`, and whether it was `exact` and `chosen`.
#' @inherit learn_rules references
#' @examplesIf rlang::is_installed("rpart")
#' set.seed(1)
#' role <- sample(rep(c("train", "validation", "calibration"), c(90, 30, 30)))
#' tuning <- tune_rules(Species ~ ., iris[role == "train", ])
#' tuning
#' partial_rules(
#'   Species ~ ., iris,
#'   black_box = "rpart", split = role, tuning = tuning
#' )
#' @export
tune_rules <- function(x, ...) {
  UseMethod("tune_rules")
}

#' @rdname tune_rules
#' @export
tune_rules.formula <- function(formula, data, ..., weights = NULL,
                               groups = NULL) {
  rlang::check_required(data)
  draws <- draw_arguments(data, rlang::enquo(weights), rlang::enquo(groups))
  source <- formula_source(formula, data, draws, tuning_spec)
  draws <- draw_values(draws, source$x, "data")
  tune_rules.default(
    take_columns(source$x, source$predictors), source$y, ...,
    weights = !!draws$weights, groups = !!draws$groups
  )
}

# Tuning involves no black box and no budget.
tuning_spec <- list(supplied = FALSE)

#' @rdname tune_rules
#' @export
tune_rules.default <- function(x, y,
                               min_support = c(0.01, 0.02, 0.05, 0.1, 0.2),
                               max_conditions = 1:3, folds = 3, ...,
                               support_of = c("remaining", "all"),
                               max_rules = Inf, only_class = NULL,
                               weights = NULL, control = rule_control(),
                               groups = NULL) {
  check_dots_empty()
  draws <- draw_arguments(x, rlang::enquo(weights), rlang::enquo(groups))
  data <- read_rows(new_source(x, y, draws, tuning_spec), tuning_spec)
  settings <- learn_settings(
    data$classes, "mistakes",
    support_of = support_of, max_rules = max_rules, only_class = only_class,
    control = control
  )
  grid <- tuning_grid(min_support, max_conditions)
  count <- check_count(folds, 2)
  rows <- rows_to_copy(data, seq_along(data$strata))
  x <- rows$x
  folds <- deal_rows(rows$truth, rows$groups, min(count, nrow(x)))
  if (length(setdiff(folds, 0L)) < count) {
    stop_input("{nrow(x)} rows are too few for {count} {.arg folds}.")
  }
  scores <- score_grid(grid, folds, rows, data$layout$columns, settings)
  results <- summarise_folds(grid, scores)
  structure(class = "rule_tuning", list(
    results = results,
    best = c(
      settings["method"], take_rows(grid, which(results$chosen)),
      settings[c("support_of", "max_rules", "only_class", "control")]
    ),
    folds = max(folds), rows = nrow(x), sketches = sketch_rows(x)
  ))
}

tuning_grid <- function(min_support, max_conditions) {
  values <- function(x, check, ..., arg = rlang::caller_arg(x)) {
    if (!is.numeric(x) || length(x) == 0L) {
      stop_input(
        "{.arg {arg}} must be one or more numbers, not {describe_value(x)}."
      )
    }
    sort(unique(unlist(lapply(x, check, ..., arg = arg))))
  }
  new_table(expand.grid(
    min_support = values(min_support, check_number, 0, 1),
    max_conditions = values(max_conditions, check_count, 1, 20)
  ))
}

# A matrix of settings by folds, holding the results of `score_fold()`.
score_grid <- function(grid, folds, rows, columns, settings) {
  # The largest search would otherwise be refused only after the smaller ones.
  settings$max_conditions <- max(grid$max_conditions)
  settings$min_support <- min(grid$min_support)
  for (fold in seq_len(max(folds))) {
    train <- slice_rows(rows, which(folds != fold))
    refuse_hopeless_search(train, columns, settings)
  }
  title <- if (settings$control$progress) "Tuning"
  settings$control$progress <- FALSE
  if (has_future_plan()) {
    settings$control$threads <- 1L
  }
  tasks <- Map(
    list, min_support = grid$min_support, max_conditions = grid$max_conditions,
    fold = rep(seq_len(max(folds)), each = nrow(grid))
  )
  matrix(nrow = nrow(grid), map_fits(
    tasks, score_fold, folds, rows, columns, settings, title = title
  ))
}

score_fold <- function(task, folds, rows, columns, settings) {
  local_threads(settings$control)
  varied <- c("min_support", "max_conditions")
  settings[varied] <- task[varied]
  classes <- new_task(settings$classes)
  rules <- learn_by_mistakes(
    slice_rows(rows, which(folds != task$fold)), columns, settings, classes
  )
  held <- slice_rows(rows, which(folds == task$fold))
  curve <- prefix_figures(count_rows(held, rules, classes), rules, classes)
  list(
    area = curve_area(curve$coverage, curve$mistakes), rules = length(rules),
    coverage = max(curve$coverage), exact = rules$info$exact
  )
}

# The integral of accuracy over coverage, from the figures of each prefix. Along
# a rule the right decisions grow in a straight line, and accuracy is their
# ratio to coverage. A last stretch with none leads to coverage 1.
curve_area <- function(coverage, mistakes) {
  right <- ifelse(coverage > 0, coverage * (1 - mistakes), 0)
  gain <- diff(c(right, right[[length(right)]]))
  width <- diff(c(coverage, 1))
  head_start <- right - gain / width * coverage
  bends <- width > 0 & coverage > 0
  sum(gain) + sum((head_start * log1p(width / coverage))[bends])
}

summarise_folds <- function(grid, scores) {
  field <- function(name) matrix(vapply(scores, `[[`, 0, name), nrow(scores))
  areas <- field("area")
  area <- rowMeans(areas)
  tied <- area >= max(area) - 1e-12
  best <- order(!tied, grid$max_conditions, -grid$min_support)[[1L]]
  new_table(c(grid, list(
    area = area, std_error = apply(areas, 1L, stats::sd) / sqrt(ncol(areas)),
    rules = rowMeans(field("rules")), coverage = rowMeans(field("coverage")),
    exact = rowMeans(field("exact")) == 1, chosen = seq_along(area) == best
  )))
}
