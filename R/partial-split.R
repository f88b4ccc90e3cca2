# Gives each row its role. There are three designs:
# * "split": training, validation and calibration rows are all different.
# * "cross-fit": all but the calibration rows train, in four folds, and stand in
#   for validation rows with the scores of models that did not see them.
# * "shared": the black box is already fitted, so the rules learn from no label,
#   and the training rows can validate them too.

roles <- c("train", "validation", "calibration")

# A list that is to be counted or certified needs rows of its own. So does one
# with no synthetic rows, which would fit the very rows that it is judged on.
choose_design <- function(rows, split, model, settings) {
  free <- is.null(split) && is.null(settings$confidence) &&
    settings$method == "regret"
  draws <- if (is.null(rows$groups)) nrow(rows$x) else length(unique(rows$groups))
  reusable <- draws >= 15L && nrow(rows$x) < tuned$large_table &&
    settings$control$synthetic_rows > 0L
  list(stratified = free, design = if (!free || !reusable) {
    "split"
  } else if (is_fitted_model(model)) {
    "shared"
  } else {
    "cross-fit"
  })
}

# The number of each row's role. `given` is the number of rows that the user gave.
assign_roles <- function(rows, split, settings, given, needs_training = TRUE) {
  role <- if (settings$stratified) {
    fifths <- deal_rows(rows$truth, rows$groups, 5L)
    c(1L, 1L, 1L, 1L, 1L + (settings$design == "split"), 3L)[fifths + 1L]
  } else if (!is.character(split) && !is.factor(split)) {
    draw_roles(check_shares(split, needs_training), rows$truth, rows$groups)
  } else if (length(split) == given && all(split %in% roles)) {
    match(split, roles)[rows$kept]
  } else {
    stop_input(
      "{.arg split} must be {.or {.val {roles}}} for each of the {given} rows."
    )
  }
  groups <- rows$groups
  if (!is.null(groups) && any(role != role[match(groups, groups)])) {
    stop_input("{.arg split} gives rows of one of the {.arg groups} two roles.")
  }
  needed <- c(if (needs_training) 1L, if (settings$design == "split") 2L)
  for (empty in roles[setdiff(needed, role)]) {
    stop_input(
      "{.arg split} leaves none of the {length(role)} rows for {.val {empty}}."
    )
  }
  if (is.null(groups)) {
    warn_repeated_rows(rows, role)
  }
  role
}

check_shares <- function(split, needs_training) {
  if (is.null(split)) {
    return(if (needs_training) c(0.6, 0.2, 0.2) else c(0, 0.5, 0.5))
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
  replace(double(3L), place, split)
}

# A simple random split of rows or groups, which a certificate assumes. Only a
# class that would go untrained gets one moved.
draw_roles <- function(shares, truth, groups = NULL) {
  units <- if (is.null(groups)) seq_along(truth) else match(groups, unique(groups))
  count <- max(units)
  sizes <- diff(c(0, round(cumsum(shares) / sum(shares) * count)))
  role <- rep(1:3, sizes)[sample.int(count)]
  if (shares[[1L]] > 0) {
    untrained <- setdiff(
      observed_classes(truth), observed_classes(truth[role[units] == 1L])
    )
    role[units[match(untrained, truth)]] <- 1L
  }
  role[units]
}

# Deals rows or whole groups into `count` parts, with each class in proportion.
# A group goes by its rarest class. Part 0, which always trains, takes a class
# that would otherwise lie in one part only.
deal_rows <- function(truth, groups, count) {
  if (is.null(groups)) {
    return(folds_by_class(truth, count))
  }
  rarest_first <- order(tabulate(truth)[truth])
  leaders <- rarest_first[!duplicated(groups[rarest_first])]
  parts <- folds_by_class(truth[leaders], count)[match(groups, groups[leaders])]
  spread <- rowSums(table(truth, parts) > 0L)
  replace(parts, groups %in% groups[spread[truth] == 1L], 0L)
}
