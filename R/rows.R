# Rows are a conformed table `x` and, for each row, whatever is known of these:
# * `truth`, `weights`, and the number of its group in `groups`;
# * `input`: its values as a user's model gets them, which is not conformed;
# * `amount`: its outcome, where that is a number and no class;
# * `class`, `prob`, `score`: from `task_scores()`;
# * `raw`: the black box's own probabilities, once `prob` has been corrected.
new_rows <- function(x, truth = NULL, weights = NULL, groups = NULL,
                     input = NULL, scores = NULL, amount = NULL) {
  if (!inherits(x, "conformed_table")) stop("Rows need a conformed table.")
  list(
    x = x, input = input, truth = truth, weights = weights, groups = groups,
    amount = amount, class = scores$class, prob = scores$prob,
    score = scores$score, raw = scores$raw
  )
}

score_fields <- c("class", "prob", "score", "raw")

# `x` with its `columns` conformed, saying so. Any others stay as they are.
conformed_table <- function(x, columns, arg = "x", warn = TRUE) {
  values <- unclass(x)
  values[names(columns)] <- conform_columns(x, columns, arg, warn)
  mark_conformed(new_table(values, .row_names_info(x, 2L)), columns)
}

mark_conformed <- function(x, columns) {
  attr(x, "columns") <- columns
  oldClass(x) <- c("conformed_table", "data.frame")
  x
}

# As `conform_columns()`, with no work if that has been done.
conformed_columns <- function(x, columns, arg = "new_data", warn = FALSE) {
  done <- inherits(x, "conformed_table") &&
    identical(attr(x, "columns")[names(columns)], columns)
  if (done) {
    take_columns(x, names(columns))
  } else {
    conform_columns(x, columns, arg, warn)
  }
}

model_table <- function(rows) {
  rows$input %||% rows$x
}

slice_rows <- function(rows, at) {
  if (length(at) == nrow(rows$x) && !is.unsorted(at, strictly = TRUE)) {
    return(rows)
  }
  sliced <- lapply(rows, function(field) {
    if (is.data.frame(field)) take_rows(field, at) else take_values(field, at)
  })
  sliced$x <- mark_conformed(sliced$x, attr(rows$x, "columns"))
  sliced
}

# Made-up rows have no truth and no group, so neither have the two together.
join_rows <- function(a, b) {
  if (is.null(b)) {
    return(a)
  }
  join <- function(a, b) if (!is.null(a)) new_table(Map(join_values, a, b))
  new_rows(
    mark_conformed(join(a$x, b$x), attr(a$x, "columns")),
    weights = c(a$weights, b$weights), input = join(a$input, b$input),
    scores = Map(join_values, a[score_fields], b[score_fields])
  )
}

with_scores <- function(rows, scores) {
  rows[score_fields] <- lapply(score_fields, function(field) scores[[field]])
  rows
}

score_rows <- function(rows, black_box, task, prob = TRUE) {
  with_scores(rows, task_scores(task, black_box, model_table(rows), prob))
}

known_rows <- function(rows) {
  if (anyNA(rows$truth)) slice_rows(rows, which(!is.na(rows$truth))) else rows
}

row_weights <- function(rows) {
  rows$weights %||% rep(1, nrow(rows$x))
}

count_draws <- function(rows) {
  if (is.null(rows$groups)) nrow(rows$x) else length(unique(rows$groups))
}

# How many independent rows of equal weight these are worth. A group counts as
# one draw.
effective_rows <- function(rows) {
  weights <- row_weights(rows)
  if (!is.null(rows$groups)) {
    weights <- sum_by(weights, rows$groups, max(0L, rows$groups))
  }
  if (length(weights) > 0L) sum(weights)^2 / sum(weights^2) else 0
}

# About `most` rows at random. Heavy rows are likelier to stay, and those that
# stay take on the weight of the others.
thin_rows <- function(rows, most) {
  count <- nrow(rows$x)
  if (count <= most) {
    return(rows)
  }
  if (is.null(rows$weights)) {
    return(slice_rows(rows, sort(sample.int(count, most))))
  }
  chance <- pmin(1, most * (prop.table(rows$weights) + 1 / count) / 2)
  rows$weights <- rows$weights / chance
  slice_rows(rows, which(stats::runif(count) < chance))
}
