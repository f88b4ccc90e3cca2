xgboost_method <- function() {
  share <- number_setting(0, 1, "min")
  list(
    package = "xgboost", fill = FALSE, fit = fit_xgboost,
    score = score_xgboost,
    settings = list(
      nrounds = count_setting(), max_depth = count_setting(0),
      eta = share, learning_rate = share, subsample = share,
      colsample_bytree = share, colsample_bylevel = share,
      colsample_bynode = share, min_child_weight = number_setting(),
      gamma = number_setting(), lambda = number_setting(),
      alpha = number_setting(), max_delta_step = number_setting(),
      scale_pos_weight = number_setting(open = "min"),
      max_bin = count_setting(2), max_leaves = count_setting(0),
      num_parallel_tree = count_setting(),
      tree_method = choice_setting("hist", "approx", "exact"),
      grow_policy = choice_setting("depthwise", "lossguide")
    ),
    grid = list(list(), list(max_depth = 2L), list(max_depth = 7L))
  )
}

score_xgboost <- function(model, x) {
  output <- predict_booster(model, x)
  scale <- model$scale
  if (is.null(scale)) {
    return(class_columns(output))
  }
  scale$zero + scale$unit * output
}

fit_xgboost <- function(data, settings) {
  # xgboost passes its parameters on as text.
  rlang::local_options(OutDec = ".")
  names(settings)[names(settings) == "learning_rate"] <- "eta"
  if (anyDuplicated(names(settings)) > 0L) {
    stop_input("Give {.arg eta} or {.arg learning_rate}, not both.")
  }
  settings <- utils::modifyList(xgboost_defaults(data), settings)
  scale <- if (!is.null(data$values)) outcome_scale(data)
  training <- booster_data(data, scale)
  params <- c(settings, xgboost_goal(data, scale), nthread = data$threads)
  params$nrounds <- NULL
  params$tree_method <- params$tree_method %||% "hist"
  params$monotone_constraints <- if (any(data$signs != 0)) data$signs
  if (!is.null(data$held)) {
    stopped <- stop_early(params, training, booster_data(data$held, scale))
    settings$nrounds <- stopped$round
    booster <- stopped$booster
  } else {
    settings$nrounds <- settings$nrounds %||% choose_rounds(data, params, scale)
    booster <- xgboost::xgb.train(
      params, training, settings$nrounds, verbose = 0
    )
  }
  model <- store_booster(booster)
  model$scale <- scale
  list(model = model, settings = settings)
}

xgboost_goal <- function(data, scale) {
  if (!is.null(scale)) {
    list(
      objective = if (scale$poisson) "count:poisson" else "reg:squarederror",
      eval_metric = if (scale$poisson) "poisson-nloglik" else "rmse",
      base_score = scale$start
    )
  } else if (data$classes == 2L) {
    list(objective = "binary:logistic", eval_metric = "logloss")
  } else {
    list(
      objective = "multi:softprob", eval_metric = "mlogloss",
      num_class = data$classes
    )
  }
}

# A number is fitted from a `zero` and in a `unit` that give it the variance of
# the loss's own distribution, so that penalties and early stopping mean the
# same in cents as in claims. Single precision bounds a Poisson mean, at 100.
outcome_scale <- function(data) {
  values <- c(data$values, data$held$values)
  average <- function(v) {
    stats::weighted.mean(v, data$weights %||% rep(1, length(v)))
  }
  level <- average(data$values)
  variance <- average((data$values - level)^2)
  poisson <- min(values) >= 0
  unit <- if (poisson) max(variance / level, level / 100) else sqrt(variance)
  zero <- if (poisson) 0 else level
  list(
    poisson = poisson, zero = zero, unit = unit, start = (level - zero) / unit
  )
}

# Small tables get shallow trees and small steps, against noise. Large ones
# and those with many classes get longer steps, for speed.
xgboost_defaults <- function(data) {
  size <- findInterval(length(c(data$y, data$held$y)), c(1000, 10000)) + 1L
  list(
    max_depth = c(3L, 5L, 6L)[[size]],
    eta = if (data$classes > 5L) 0.3 else c(0.1, 0.15, 0.2)[[size]],
    subsample = c(0.8, 0.8, 1)[[size]], colsample_bynode = 0.5,
    min_child_weight = if (is.null(data$values)) 0.5 else 5
  )
}

booster_data <- function(data, scale = NULL, rows = NULL) {
  part <- list(
    x = data$x, weights = data$weights %||% rep(1, length(data$y)),
    y = if (is.null(scale)) data$y - 1L else
      (data$values - scale$zero) / scale$unit
  )
  if (!is.null(rows)) part <- lapply(part, take_values, rows)
  xgboost::xgb.DMatrix(
    part$x, label = part$y, weight = part$weights, nthread = data$threads
  )
}

# Early stopping on a fifth of the rows, averaged over more fifths the smaller
# the table. Log loss decides, so that the probabilities are calibrated.
choose_rounds <- function(data, params, scale) {
  rows <- sample_by_class(data$y, 200000)
  folds <- folds_by_class(data$y[rows], 5L)
  held_out <- utils::head(setdiff(folds, 0L), ceiling(4000 / length(rows)))
  if (length(held_out) == 0L) {
    return(10L)
  }
  rounds <- vapply(held_out, function(fold) {
    stop_early(
      params, booster_data(data, scale, rows[folds != fold]),
      booster_data(data, scale, rows[folds == fold])
    )$round
  }, 0)
  as.integer(ceiling(mean(rounds)))
}

# The `round` to stop at, and a `booster` that predicts from its best round.
stop_early <- function(params, training, held_out) {
  booster <- xgboost::xgb.train(
    params, training, 500L, list(held = held_out), verbose = 0,
    early_stopping_rounds = min(50, max(5, ceiling(2 / params$eta)))
  )
  log <- attr(booster, "evaluation_log")
  # Gains too small to matter would otherwise go on for hundreds of rounds.
  round <- which.max(log[[2L]] <= min(log[[2L]]) + 1e-4)
  list(round = round, booster = booster)
}

# By column, 1 if it may only raise the second class or the number, and -1 if it
# may only lower it. `monotone` names one of `classes`, or an end of `bands`.
monotone_directions <- function(monotone, classes, bands) {
  ends <- band_names(bands)[c(1L, length(bands$lower))] %||% classes
  if (identical(match(bands$class, classes), 1L)) {
    ends <- rev(ends)
  }
  signs <- c(-1L, 1L)[match(monotone, ends)]
  if (anyNA(signs) || (length(signs) > 0L && length(classes) > 2L)) {
    stop_input(
      "To fit a black box, {.arg monotone} needs a number or two classes, and
       must name the first or last decision."
    )
  }
  stats::setNames(signs, names(monotone))
}

# The direction of each encoded column, or 0.
monotone_signs <- function(directions, rows, plans) {
  signs <- as.integer(directions)[match(names(plans), names(directions))]
  columns <- attr(rows$x, "columns")
  first <- Map(encode_column, take_rows(rows$x, 1L), columns, plans)
  rep(replace(signs, is.na(signs), 0L), lengths(lapply(first, unlist)))
}
