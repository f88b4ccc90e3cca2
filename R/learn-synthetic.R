# A small table shows too little of a black box. Synthetic rows show more: each
# crosses a real row, column by column, with one of its nearest neighbours, so
# it holds only values that occur and stays close to the data.

# `count` rows scored by `scorer`, or NULL if there is no call for them. Each is
# crossed with one of `reach` neighbours.
synthetic_sample <- function(sample, columns, binning, count, reach, scorer,
                             control) {
  rows <- nrow(sample$x)
  reach <- min(reach, rows %/% 3L)
  width <- ncol(sample$x) + 10 * nlevels(sample$class)
  count <- min(count, tuned$most_synthetic_values %/% width)
  if (count < 1L || reach < 1L) {
    return(NULL)
  }
  x <- conform_columns(sample$x, columns, warn = FALSE)
  pool <- sort(sample.int(rows, min(rows, tuned$neighbour_pool)))
  neighbours <- nearest_rows_cpp(
    x, binning, pool, reach, engine_options(control)
  )
  first <- rep_len(sample.int(rows), count)
  second <- neighbours[cbind(sample.int(reach, count, TRUE), first)]
  groups <- linked_columns(x)
  crossed <- take_rows(sample$x, first)
  for (group in unique(groups)) {
    parent <- ifelse(stats::runif(count) < 0.5, first, second)
    names <- names(x)[groups == group]
    crossed[names] <- take_rows(take_columns(sample$x, names), parent)
  }
  scorer(new_sample(crossed, NULL, sample$weights[first]))
}

# A group number for each column. Two-valued columns that exclude or imply each
# other, as the indicators of one category do, are crossed as one.
linked_columns <- function(x) {
  groups <- seq_along(x)
  two_valued <- which(vapply(x, function(column) {
    !anyNA(column) && length(unique(column)) == 2L
  }, NA))
  if (length(two_valued) < 2L) {
    return(groups)
  }
  rows <- seq_len(min(nrow(x), 2L * tuned$neighbour_pool))
  flags <- vapply(
    .subset(x, two_valued), function(column) column[rows] == column[[1L]],
    logical(length(rows))
  )
  both <- crossprod(flags)
  ones <- diag(both)
  zeros <- length(rows) - ones
  only <- ones - both
  # A pair of values counts as impossible if chance would give it five times.
  impossible <- function(seen, a, b) seen == 0 & outer(a, b) >= 5 * length(rows)
  linked <- impossible(both, ones, ones) | impossible(only, ones, zeros) |
    impossible(zeros - t(only), zeros, zeros)
  for (column in seq_along(two_valued)) {
    joined <- groups[two_valued[c(column, which(linked[column, ]))]]
    groups[groups %in% joined] <- min(joined)
  }
  groups
}
