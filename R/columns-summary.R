# How each column's values are spread, in a few numbers and without any row.
# Levels and logicals are summarised by their codes.

most_summary_rows <- 5000L

# For each column of a conformed table: the share that is `missing`, some of its
# `values` from low to high, and the `shares` of the present
# values that each is the next above. Numbers also have the values' percentile
# `ranks`, from 0 to 1, and the decimal `digits` that they are given to.
summarise_columns <- function(x) {
  rows <- golden_rows(nrow(x), most_summary_rows)
  lapply(x, function(column) {
    if (is.factor(column) || is.logical(column)) {
      summarise_codes(column)
    } else {
      summarise_numbers(as.double(.subset(column, rows)))
    }
  })
}

summarise_codes <- function(column) {
  logical <- is.logical(column)
  counts <- tabulate(unclass(column) + logical, max(2L, nlevels(column)))
  seen <- which(counts >= fewest_rows)
  list(
    missing = 1 - sum(counts) / length(column), values = seen - logical,
    shares = counts[seen] / sum(counts)
  )
}

summarise_numbers <- function(column) {
  sorted <- sort.int(column[is.finite(column)], method = "quick")
  values <- sort(unique(round_quantiles(sorted, 0:100 / 100)))
  # Rounding between neighbours on either side of a gulf lands where no row is.
  reach <- (max(values, 0) - min(values, 0)) / 10
  near <- findInterval(values + reach, sorted) >
    findInterval(values - reach, sorted, left.open = TRUE)
  values <- values[near | length(values) < 3L]
  below <- findInterval(values, sorted, left.open = TRUE) / length(sorted)
  up_to <- findInterval(values, sorted) / length(sorted)
  list(
    missing = mean(is.na(column)), values = values,
    shares = diff(c(0, replace(up_to, seq_along(up_to) == length(up_to), 1))),
    ranks = (below + up_to) / 2, digits = decimal_digits(sorted)
  )
}

# Quantiles that are no one's own value. Each is one that several rows share, or
# a round number among its neighbours, and none lies as far out as the last few.
round_quantiles <- function(sorted, shares) {
  count <- length(sorted)
  if (count < fewest_rows) {
    return(double())
  }
  inward <- function(places, by) pmin(pmax(places, by), count + 1L - by)
  places <- inward(ceiling(shares * count), min(fewest_rows, count %/% 2L + 1L))
  reach <- max(2L, count %/% 200L)
  low <- sorted[inward(places - reach, 2L)]
  high <- sorted[inward(places + reach, 2L)]
  values <- sorted[places]
  sharing <- findInterval(values, sorted) -
    findInterval(values, sorted, left.open = TRUE)
  width <- ifelse(high > low, high - low, abs(values) / 10)
  rounded <- round(low / 2 + high / 2, -floor(log10(width)))
  ifelse(sharing >= fewest_rows, values, rounded)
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

# Which of a summary's ascending `values` may be codes, and no amounts? A few
# whole negatives below many others, nines well above the rest, and any end
# that is further from the rest than they are wide.
special_values <- function(values) {
  negative <- values < 0
  coded <- sum(negative) <= 3L && sum(values > 0) >= 5L &&
    all(values[negative] %% 1 == 0)
  beyond <- function(values) {
    count <- length(values)
    gaps <- diff(c(values[1L], values))
    before <- c(0, gaps[-count])
    nines <- grepl("^9+[6-9]$", sprintf("%.15g", abs(values)))
    apart <- gaps > values - gaps - values[1L] | (nines & gaps > 3 * before)
    cumsum(apart & seq_len(count) > max(3L, count - 4L)) > 0L
  }
  (coded & negative) | beyond(values) | rev(beyond(-rev(values)))
}

# A few `values` that stand for a column, NA among them, and the `shares` of it
# that they stand for, from the greatest. The tails get values of their own.
typical_values <- function(column, spec, most = 12L) {
  codes <- as.double(unclass(column))
  known <- if (has_levels(spec)) length(spec$levels) else Inf
  present <- sort.int(codes[is.finite(codes) & codes <= known])
  strata <- c(0.05, 0.2, 0.25, 0.25, 0.2, 0.05)
  runs <- rle(present)
  values <- runs$values
  counts <- withhold(runs$lengths, runs$lengths, 0)
  if (spec$type != "category" && length(values) > length(strata)) {
    marks <- round_quantiles(present, cumsum(strata) - strata / 2)
    marks <- if (has_levels(spec)) round(marks) else marks
    values <- unique(marks)
    counts <- as.vector(rowsum(strata * length(present), match(marks, values)))
  }
  counts <- c(counts, withhold(sum(is.na(codes)), sum(is.na(codes)), 0))
  kept <- utils::head(order(-counts), min(most, sum(counts > 0)))
  list(values = c(values, NA)[kept], shares = counts[kept] / sum(counts[kept]))
}

# An additive model of `score`, by backfitting. Each column of `x` has `cuts`,
# and `effects` for its bins, as `mean_drops()` to the rows `base`. Those
# that rest on few rows, or are within noise of 0, are 0.
additive_effects <- function(x, score, base, sweeps = 10L) {
  models <- lapply(x, function(column) {
    sorted <- sort.int(as.double(column))
    cuts <- if (is.factor(column)) {
      seq_len(nlevels(column))
    } else {
      sort(unique(round_quantiles(sorted[is.finite(sorted)], 0:11 / 12)))
    }
    list(cuts = cuts, effects = double(length(cuts) + 2L))
  })
  bins <- Map(effect_bins, lapply(x, as.double), models)
  rows <- Map(\(bin, model) tabulate(bin, length(model$effects)), bins, models)
  left <- score - mean(score)
  for (j in rep(seq_along(x), sweeps)) {
    sums <- as.vector(sum_by(left, bins[[j]], length(rows[[j]])))
    # Half steps share an effect among columns that say the same.
    step <- sums / (rows[[j]] + fewest_rows) / 2
    models[[j]]$effects <- models[[j]]$effects + step
    left <- left - step[bins[[j]]]
  }
  Map(function(model, bin, rows) {
    gap <- seq_along(rows) == length(rows)
    effects <- mean_drops(
      outer(model$effects, model$effects, `-`), gap, gap,
      tabulate(bin[base], length(rows)) / length(base)
    )
    noise <- pmax(3 * stats::sd(left) / sqrt(rows), stats::sd(score) / 20)
    clear <- which(rows >= fewest_rows & abs(effects) > noise)
    model$effects <- replace(0 * effects, clear, signif(effects[clear], 3L))
    model
  }, models, bins, rows)
}

# The means of `drops`, a matrix of own values by the usual values that replace
# them in some `shares`. Where most rows have a value, one must be worse than
# theirs: a clean record is no reason, though a model may like no record better.
mean_drops <- function(drops, own_gaps, usual_gaps, shares) {
  means <- as.vector(drops %*% shares)
  present <- shares * !usual_gaps
  if (sum(present) < 0.5) {
    return(means)
  }
  ifelse(own_gaps, means, pmin(means, drops %*% present / sum(present)))
}

effect_bins <- function(codes, model) {
  bins <- findInterval(codes, model$cuts, left.open = TRUE) + 1L
  replace(bins, is.na(bins), length(model$effects))
}

# The `label` attributes that haven, Hmisc and labelled put on columns.
column_labels <- function(x) {
  labels <- lapply(x, attr, "label", exact = TRUE)
  usable <- function(label) rlang::is_string(label) && nzchar(label)
  vapply(Filter(usable, labels), as.vector, "")
}
