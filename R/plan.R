# A plan says which rows do what. Each of these holds row numbers:
# * `train`, `validation`, `calibration`: the three roles that users see.
# * `judging`: those whose scores and labels judge the budgets.
# * `fresh`: those of them that neither the black box nor the search sees.
# * `setting`: those that may set or reveal the black box's threshold.
# `folds` has a fold for each training row, if further models are to score the
# rows that they did not see.

roles <- c("train", "validation", "calibration")

# `data` is from `read_rows()`.
draw_plan <- function(data, spec) {
  groups <- data$rows$groups
  pooled <- pools_rows(data$rows, spec)
  # A certified threshold must be fixed without the validation rows.
  early <- !is.null(spec$confidence) && !is.null(threshold_limit(spec))
  trains <- spec$maker != "given" || !spec$supplied || early
  role <- assign_roles(data, spec, pooled, trains)
  # Rows that judge themselves leave the calibration rows to report on.
  check_roles(role, c(if (trains) 1L, if (pooled) 3L else 2L), groups)
  plan <- split(seq_along(role), new_classes(role, roles))
  deal <- function(count) {
    deal_rows(data$strata[plan$train], groups[plan$train], count)
  }
  plan$judging <- if (pooled) plan$train else plan$validation
  plan$fresh <- if (!pooled) {
    plan$validation
  } else {
    plan$train[if (spec$supplied) deal(2L) == 2L]
  }
  # Folds also tell xgboost when to stop, and keep groups together as it does.
  stops <- identical(spec$black_box, "xgboost") && !is.null(groups)
  plan$folds <- if (!spec$supplied && (pooled || early || stops)) deal(4L)
  apart <- !is.null(spec$confidence) && length(plan$train) > 0L
  c(plan, list(setting = if (apart) plan$train else plan$judging))
}

# May the training rows also judge? They may if the rules learn from scores and
# not from labels. A list that is to be counted or certified needs labels of its
# own, and a large table has enough.
pools_rows <- function(rows, spec) {
  is.null(c(spec$split, spec$confidence)) && spec$maker == "regret" &&
    count_draws(rows) >= 15L && nrow(rows$x) < tuned$large_table
}

judges_itself <- function(plan) {
  identical(plan$judging, plan$train)
}

# The rows that a fit reports on.
held_out_rows <- function(plan) {
  if (length(plan$calibration) > 0L) plan$calibration else plan$validation
}

# The number of each row's role.
assign_roles <- function(data, spec, pooled, trains) {
  given <- spec$given$roles
  if (is.null(given)) {
    shares <- spec$split %||% usual_shares(spec, pooled, trains)
    return(draw_roles(shares, data$strata, data$rows$groups))
  }
  if (length(given) != data$given_rows) {
    stop_input(
      "{.arg split} must be {.or {.val {roles}}} for each of the
       {data$given_rows} rows."
    )
  }
  match(given, roles)[data$kept]
}

# A certificate needs many labels. It gets most of them where neither the black
# box nor the list learns from any.
usual_shares <- function(spec, pooled, trains) {
  spare <- spec$supplied && spec$maker %in% c("regret", "given")
  if (pooled) {
    c(0.8, 0, 0.2)
  } else if (is.null(spec$confidence)) {
    if (trains) c(0.6, 0.2, 0.2) else c(0, 0.5, 0.5)
  } else {
    train <- if (!trains) 0 else if (spare) 0.2 else 0.4
    c(train, 0.8 - train, 0.2)
  }
}

check_roles <- function(role, needed, groups) {
  if (!is.null(groups) && any(role != role[match(groups, groups)])) {
    stop_input("{.arg split} gives rows of one of the {.arg groups} two roles.")
  }
  for (empty in roles[setdiff(needed, role)]) {
    stop_input(c(
      "{.arg split} leaves none of the {length(role)} rows for {.val {empty}}.",
      i = if (!is.null(groups)) {
        "Rows of one of the {.arg groups} stay together, and there are only
         {length(unique(groups))}."
      }
    ))
  }
}

# The share of each role, from shares or from a word for each row.
split_shares <- function(split) {
  if (is.null(split)) {
    return(NULL)
  }
  if (!is.numeric(split) && length(split) > 0L && all(split %in% roles)) {
    split <- c(prop.table(table(as.character(split))))
  }
  place <- match(rlang::names2(split), roles)
  valid <- is.numeric(split) && !anyNA(c(place, split)) &&
    !anyDuplicated(place) && all(split >= 0) && abs(sum(split) - 1) < 1e-6
  if (!valid) {
    stop_input(
      "{.arg split} must be shares that sum to 1, named {.or {.val {roles}}},
       or one such word for each row."
    )
  }
  stats::setNames(replace(double(3L), place, split), roles)
}

# A simple random split of rows or groups.
draw_roles <- function(shares, truth, groups = NULL) {
  groups <- groups %||% seq_along(truth)
  units <- match(groups, unique(groups))
  count <- max(units)
  sizes <- diff(c(0, round(cumsum(shares) / sum(shares) * count)))
  role <- rep(1:3, sizes)[sample.int(count)][units]
  if (shares[[1L]] > 0) train_every_class(role, truth, units) else role
}

# Moves one row or group of each class that would go untrained.
train_every_class <- function(role, truth, groups) {
  trained <- tabulate(as.integer(truth)[role == 1L], nlevels(truth)) > 0L
  for (class in intersect(observed_classes(truth), levels(truth)[!trained])) {
    role[groups == groups[[match(class, truth)]]] <- 1L
  }
  role
}
