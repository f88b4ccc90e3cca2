# How each column's values are spread, in a few numbers and without any row.
# Levels and logicals are summarised by their codes.

most_summary_rows <- 5000L

# For each column of a conformed table: the share that is `missing`, some of its
# `values` from the least to the greatest, and the `shares` of the present
# values that each is the next above. Numbers also have the values' percentile
# `ranks`, from 0 to 1, and the decimal `digits` that they are given to.
summarise_columns <- function(x) {
  rows <- golden_rows(nrow(x), most_summary_rows)
  lapply(x, function(column) {
    if (is.factor(column) || is.logical(column)) {
      summarise_codes(column)
    } else {
      summarise_numbers(unclass(column), rows)
    }
  })
}

# Steps of the golden ratio fall in with no period in the rows, and leave R's
# random numbers alone.
golden_rows <- function(rows, most) {
  if (rows <= most) {
    return(seq_len(rows))
  }
  sort(unique(floor((seq_len(most) * (sqrt(5) - 1) / 2) %% 1 * rows) + 1))
}

summarise_codes <- function(column) {
  logical <- is.logical(column)
  counts <- tabulate(unclass(column) + logical, max(2L, nlevels(column)))
  seen <- which(counts > 0L)
  list(
    missing = 1 - sum(counts) / length(column), values = seen - logical,
    shares = counts[seen] / sum(counts)
  )
}

summarise_numbers <- function(column, rows) {
  some <- as.double(column[rows])
  finite <- some[is.finite(some)]
  ends <- value_range_cpp(column, finite = TRUE)
  ends <- setdiff(ends, value_range_cpp(finite, finite = TRUE))
  sorted <- sort.int(c(finite, ends), method = "quick")
  values <- unique(sorted[ceiling(seq(1, length(sorted), length.out = 101L))])
  values <- values[!is.na(values)]
  below <- findInterval(values, sorted, left.open = TRUE) / length(sorted)
  up_to <- findInterval(values, sorted) / length(sorted)
  list(
    missing = mean(is.na(some)), values = values, shares = diff(c(0, up_to)),
    ranks = (below + up_to) / 2, digits = decimal_digits(sorted)
  )
}

# Numbers that were never rounded get steps of under 0.01% of their spread.
decimal_digits <- function(sorted) {
  rounded <- function(values, digits) {
    scaled <- values * 10^digits
    !any(abs(scaled - round(scaled)) > 1e-14 * abs(scaled), na.rm = TRUE)
  }
  for (digits in 0:6) {
    # A few values rule out most counts of digits.
    if (rounded(utils::tail(sorted), digits) && rounded(sorted, digits)) {
      return(digits)
    }
  }
  middle <- sorted[ceiling(length(sorted) * c(0.25, 0.75))]
  spreads <- c(diff(middle), diff(range(sorted)), abs(sorted[[1L]]))
  as.integer(min(max(4 - floor(log10(spreads[spreads > 0][[1L]])), 0), 300))
}

# Five values that stand for a column, each for a fifth of its present values,
# with the most central first. All are missing if most of the column is.
typical_values <- function(column) {
  values <- as.double(unclass(column))
  values <- values[!is.na(values)]
  if (length(values) < length(column) / 2) {
    return(rep(NA_real_, 5L))
  }
  places <- ceiling(length(values) * c(0.5, 0.1, 0.3, 0.7, 0.9))
  if (!is.factor(column) || is.ordered(column)) {
    return(sort.int(values)[places])
  }
  counts <- tabulate(values)
  values[order(-counts[values], values)][sort.int(places)]
}

# The `label` attributes that haven, Hmisc and labelled put on columns.
column_labels <- function(x) {
  labels <- lapply(x, attr, "label", exact = TRUE)
  usable <- function(label) rlang::is_string(label) && nzchar(label)
  vapply(Filter(usable, labels), as.vector, "")
}
