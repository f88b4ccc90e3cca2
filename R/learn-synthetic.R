# A small table shows too little of a black box. Synthetic rows show more: each
# crosses a real row, column by column, with one of its nearest neighbours, so
# it holds only values that occur and stays close to the data.

# `count` rows scored by `scorer`, or NULL if there is no call for them. Each is
# crossed with one of `reach` neighbours.
synthetic_rows <- function(rows, columns, binning, count, reach, scorer,
                           control) {
  # Rows of one group are too alike to be neighbours, so one stands for each.
  units <- which(!duplicated(rows$groups %||% seq_len(nrow(rows$x))))
  reach <- min(
    reach, length(units) %/% 3L,
    max(tuned$judging_reach, floor(length(units) * tuned$most_reach))
  )
  width <- ncol(rows$x) + 10 * nlevels(rows$class)
  count <- min(count, tuned$most_synthetic_values %/% width)
  if (count < 1L || reach < 1L) {
    return(NULL)
  }
  x <- conformed_columns(rows$x, columns)
  pool <- sort(units[
    sample.int(length(units), min(length(units), tuned$neighbour_pool))
  ])
  first <- rep_len(sample.int(nrow(rows$x)), count)
  # Only the rows that are crossed need neighbours.
  crossing <- sort(union(first, pool))
  neighbours <- nearest_rows_cpp(
    take_rows(x, crossing), binning, match(pool, crossing), reach + 1L,
    engine_options(control)
  )
  neighbour <- function(place) {
    crossing[neighbours[cbind(place, match(first, crossing))]]
  }
  second <- neighbour(sample.int(reach, count, TRUE))
  own_group <- which(rows$groups[second] == rows$groups[first])
  second[own_group] <- neighbour(reach + 1L)[own_group]
  groups <- linked_columns(x)
  crossed <- slice_rows(rows, first)
  jitter <- tuned$jitter / sqrt(length(units))
  for (group in unique(groups)) {
    parent <- ifelse(stats::runif(count) < 0.5, first, second)
    names <- names(x)[groups == group]
    column <- .subset2(x, names[[1L]])
    if (!is.factor(column) && length(unique(column)) > rule_control()$bins) {
      values <- as.double(column)
      spread <- abs(values[first] - values[second]) * jitter
      parent <- nearby_rows(values, parent, spread)
    }
    for (table in c("x", if (!is.null(rows$input)) "input")) {
      taken <- take_rows(take_columns(rows[[table]], names), parent)
      crossed[[table]][names] <- taken
    }
  }
  scorer(new_rows(crossed$x, weights = crossed$weights, input = crossed$input))
}

# For each of the rows `at`, the one whose value is nearest to its own after a
# normal step of that `spread`. Without this, cuts that just fit between a few
# real rows would seem to cost nothing.
nearby_rows <- function(values, at, spread) {
  sorted <- order(replace(values, is.infinite(values), NA), na.last = NA)
  halfway <- values[sorted[-1L]] / 2 + values[sorted[-length(sorted)]] / 2
  moved <- values[at] + stats::rnorm(length(at)) * spread
  ifelse(is.finite(moved), sorted[findInterval(moved, halfway) + 1L], at)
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
