# From the user's table to three samples, scored by the black box.

roles <- c("train", "validation", "calibration")

# Levels are fixed here, before any split, so a rare one is never "unseen".
labelled_rows <- function(x, y, weights) {
  rlang::check_required(y)
  x <- as_table(x, "x")
  check_has_rows(x, "x")
  y <- as_classes(y, nrow(x), "y")
  weights <- as_weights(weights, nrow(x))
  kept <- usable_rows(y, weights)
  rows <- take_sample(new_sample(x, NULL, weights, y), kept)
  check_several_classes(rows$truth, "y")
  check_cells(rows = length(kept), classes = nlevels(y))
  c(rows, list(
    columns = screen_columns(rows$x), kept = kept, labels = column_labels(x)
  ))
}

prepare_rows <- function(x, y, weights, split, needs_training = TRUE) {
  rows <- labelled_rows(x, y, weights)
  kept <- rows$kept
  rows$role <- if (!is.character(split) && !is.factor(split)) {
    draw_roles(check_shares(split, needs_training), rows$truth)
  } else if (length(split) == nrow(x) && all(split %in% roles)) {
    match(split, roles)[kept]
  } else {
    stop_input(
      "{.arg split} must be {.or {.val {roles}}} for each of the {nrow(x)}
       rows."
    )
  }
  for (role in c(if (needs_training) "train", "validation")) {
    if (!match(role, roles) %in% rows$role) {
      stop_input(
        "{.arg split} leaves none of the {length(kept)} rows for {.val {role}}."
      )
    }
  }
  rows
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

# A simple random split, which the certificate and the Venn intervals assume.
# Only a class that would go untrained gets a row moved.
draw_roles <- function(shares, truth) {
  sizes <- diff(c(0, round(cumsum(shares) / sum(shares) * length(truth))))
  role <- rep(1:3, sizes)[sample.int(length(truth))]
  if (shares[[1L]] > 0) {
    untrained <- setdiff(
      observed_classes(truth), observed_classes(truth[role == 1L])
    )
    role[match(untrained, truth)] <- 1L
  }
  role
}

# A sample for each role, the `black_box` and the `layout` of its columns.
# Training rows are scored only by the learner that needs it.
score_roles <- function(rows, model, settings) {
  supplied <- is_fitted_model(model)
  text <- names(rows$x)[vapply(rows$x, is.character, NA)]
  layout <- list(
    columns = rows$columns,
    supplied = supplied,
    # A user's own model gets every predictor, and text as text.
    predictors = if (supplied) names(rows$x) else names(rows$columns),
    text = if (supplied) text else character(),
    shapes = if (supplied) Filter(length, lapply(rows$x, column_shape))
  )
  all <- new_sample(model_table(layout, rows$x), NULL, rows$weights, rows$truth)
  in_role <- function(role) take_sample(all, which(rows$role == role))
  train <- in_role(1L)
  black_box <- obtain_black_box(model, train, layout, settings)
  check_reading(black_box, all$x)
  validation <- score_sample(in_role(2L), black_box, settings$classes)
  if (black_box$kind != "fitted") {
    warn_swapped_classes(validation)
  }
  list(
    train = train, validation = validation,
    calibration = score_sample(in_role(3L), black_box, settings$classes),
    black_box = black_box, layout = layout, labels = rows$labels
  )
}

pick_rule_columns <- function(rows, rule_columns, black_box) {
  refuse_score_column(rule_columns, black_box, "rule_columns")
  columns <- without_score_column(rows$columns, black_box)
  if (is.null(rule_columns)) {
    return(columns)
  }
  unknown <- setdiff(rule_columns, names(rows$x))
  if (length(rule_columns) == 0L || length(unknown) > 0L) {
    stop_input(c(
      "{.arg rule_columns} must name one or more predictors.",
      x = if (length(unknown) > 0L) "There is none named {.val {unknown}}."
    ))
  }
  left_out <- setdiff(rule_columns, names(columns))
  if (length(left_out) > 0L) {
    stop_input(
      "{.arg rule_columns} names {.val {left_out}}, left out as empty or
       id-like."
    )
  }
  columns[names(columns) %in% rule_columns]
}
