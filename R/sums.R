# Arithmetic on vectors and matrices that several families share.

# Adds up `values`, or the rows of a matrix, by `slots` from 1 to `count`. With
# no values it counts. A missing slot is skipped.
sum_by <- function(values, slots, count) {
  if (is.null(values)) {
    return(as.double(tabulate(slots, count)))
  }
  sums <- sum_by_cpp(values, slots, count, NCOL(values))
  if (is.matrix(values)) matrix(sums, count, ncol(values)) else sums
}

ratio <- function(part, whole) {
  replace(part / whole, rep_len(whole == 0, length(part)), NA)
}

one_hot <- function(class) {
  diag(nlevels(class))[as.integer(class), , drop = FALSE]
}

# From each row of the matrix `x`, the value in its own column.
row_values <- function(x, columns) {
  x[seq_len(nrow(x)) + nrow(x) * (as.integer(columns) - 1)]
}

row_maxima <- function(x) {
  row_values(x, max.col(x, "first"))
}

row_minima <- function(x) {
  row_values(x, max.col(-x, "first"))
}

# As `rank(x, na.last = "keep")`, which sorts far more slowly.
mean_ranks <- function(x) {
  at <- order(x, na.last = NA)
  sorted <- x[at]
  below <- findInterval(sorted, sorted, left.open = TRUE)
  ranks <- (below + 1 + findInterval(sorted, sorted)) / 2
  replace(rep(NA_real_, length(x)), at, ranks)
}

# By bisection, for a test that holds from `low` up to some point.
last_double_where <- function(holds, low, high) {
  repeat {
    middle <- low / 2 + high / 2
    if (middle <= low || middle >= high) {
      return(low)
    }
    if (holds(middle)) low <- middle else high <- middle
  }
}

single_precision <- function(x) {
  readBin(writeBin(as.double(x), raw(), size = 4L), "double", length(x), 4L)
}
