# A sample is a table `x` with, for each row, a `class` and perhaps its
# probabilities `prob`, a weight, the `truth` where `class` is a prediction, and
# the number of its group.
new_sample <- function(x, scores, weights = NULL, truth = NULL, groups = NULL) {
  list(
    x = x, class = scores$class, prob = scores$prob, weights = weights,
    truth = truth, groups = groups
  )
}

take_sample <- function(sample, rows) {
  if (length(rows) == nrow(sample$x) && !is.unsorted(rows, strictly = TRUE)) {
    return(sample)
  }
  parts <- lapply(sample[-1L], take_values, rows)
  c(list(x = take_rows(sample$x, rows)), parts)
}

sample_weights <- function(sample) {
  sample$weights %||% rep(1, nrow(sample$x))
}

count_draws <- function(sample) {
  if (is.null(sample$groups)) nrow(sample$x) else length(unique(sample$groups))
}

# How many independent rows of equal weight the sample is worth. A group counts
# as one draw.
effective_rows <- function(sample) {
  weights <- sample_weights(sample)
  if (!is.null(sample$groups)) {
    weights <- sum_by(weights, sample$groups, max(sample$groups))
  }
  sum(weights)^2 / sum(weights^2)
}

# About `most` rows at random. Heavy rows are likelier to stay, and those that
# stay take on the weight of the others.
thin_sample <- function(sample, most) {
  rows <- nrow(sample$x)
  if (rows <= most) {
    return(sample)
  }
  if (is.null(sample$weights)) {
    return(take_sample(sample, sort(sample.int(rows, most))))
  }
  chance <- pmin(1, most * (prop.table(sample$weights) + 1 / rows) / 2)
  sample$weights <- sample$weights / chance
  take_sample(sample, which(stats::runif(rows) < chance))
}

join_samples <- function(a, b) {
  if (is.null(b)) {
    return(a)
  }
  fields <- c("class", "prob", "weights")
  parts <- Map(join_values, a[fields], b[fields])
  x <- new_table(Map(join_values, a$x, b$x), nrow(a$x) + nrow(b$x))
  new_sample(x, parts, parts$weights)
}

score_sample <- function(sample, black_box, classes, prob = TRUE) {
  scores <- black_box_scores(black_box, sample$x, classes, prob)
  new_sample(sample$x, scores, sample$weights, sample$truth, sample$groups)
}

labelled_by_truth <- function(sample) {
  new_sample(sample$x, list(class = sample$truth), sample$weights)
}

tally_sample <- function(sample, rules, keys = list()) {
  keys <- c(list(truth = sample$truth, black_box = sample$class), keys)
  if (is.null(sample$groups)) {
    return(tally_rows(sample$x, rules, keys, sample$weights))
  }
  # With these `squares`, a variance allows for a group's rows to move as one.
  weights <- sample_weights(sample)
  totals <- sum_by(weights, sample$groups, max(0L, sample$groups))
  keys <- c(list(rule = first_rules(rules, sample$x)), keys)
  new_tally(keys, NULL, weights, weights * totals[sample$groups])
}
