# Binning turns each column into at most 255 bins and a code for missing, and
# lists the conditions that those bins allow. A column's bins are given by
# `cuts` (bin b holds the values above b - 1 cuts) or by `codes` (the bin of
# each level).

most_bins <- 255L

# `x` is conformed to `columns`. Returns each column's `bins`, and the
# `conditions` in column order. A condition is met by the bins from `low` to
# `high`, counted from 0, or if `negated` by the other bins. Missing is the bin
# after the last, and no negated condition meets it. With `round`, cuts are
# the roundest numbers near their quantiles, and a condition's `roundness` is 0
# for a column's coarsest cuts and rises by 1 as the step halves. It is 0 for
# all other conditions.
bin_columns <- function(x, columns, control, round = FALSE) {
  types <- spec_types(columns)
  numeric <- types %in% c("number", "date", "datetime")
  found <- find_cuts_cpp(
    .subset(x, numeric), nrow(x), types[numeric] == "datetime", control$bins,
    round, engine_options(control)
  )
  if (round) {
    found$cuts <- Map(grade_cuts, found$cuts, columns[numeric])
  }
  binned <- vector("list", length(columns))
  binned[numeric] <- Map(
    bin_numbers, found$cuts, found$zero_one & types[numeric] == "number"
  )
  binned[!numeric] <- Map(
    bin_levels, .subset(x, !numeric), columns[!numeric], control$bins
  )
  has_missing <- replace(numeric, numeric, found$has_missing)
  has_missing[!numeric] <- vapply(.subset(x, !numeric), anyNA, NA)
  binned <- Map(add_missing_tests, binned, has_missing)
  tests <- lapply(binned, `[[`, "tests")
  field <- function(name) do.call(c, lapply(tests, `[[`, name))
  column <- rep(seq_along(columns), lengths(lapply(tests, `[[`, "op")))
  list(
    bins = lapply(binned, `[[`, "bins"),
    conditions = new_conditions(
      names(columns)[column], field("op"), field("value")
    ),
    column = column, low = field("low"), high = field("high"),
    negated = field("op") == "not in", roundness = field("roundness")
  )
}

# The bin of each of a conformed column's `values`, counted from 0.
bin_codes <- function(values, bins) {
  codes <- if (is.null(bins$codes)) {
    findInterval(unclass(values), bins$cuts, left.open = TRUE)
  } else {
    bins$codes[values]
  }
  replace(codes, is.na(codes), bins$count)
}

column_cuts <- function(x, bins, round) {
  options <- engine_options()
  find_cuts_cpp(list(x), length(x), FALSE, bins, round, options)$cuts[[1L]]
}

bin_tests <- function(op, value, low, high = low, roundness = 0L) {
  count <- length(value)
  list(
    op = rep_len(op, count), value = as.list(value),
    low = rep_len(as.integer(low), count),
    high = rep_len(as.integer(high), count),
    roundness = rep_len(roundness, count)
  )
}

bin_numbers <- function(found, zero_one, labels = found$cut) {
  cuts <- found$cut
  roundness <- found$roundness %||% 0L
  count <- length(cuts)
  tests <- if (zero_one) {
    bin_tests("in", c(0, 1), 0:1)
  } else {
    Map(
      c, bin_tests("<=", labels, 0L, seq_len(count) - 1L, roundness),
      bin_tests(">", labels, seq_len(count), count, roundness)
    )
  }
  list(bins = list(count = count + 1L, cuts = cuts), tests = tests)
}

bin_levels <- function(x, spec, bins) {
  if (spec$type == "logical") {
    varies <- any(x, na.rm = TRUE) && !all(x, na.rm = TRUE)
    return(list(
      bins = list(count = 2L, cuts = 0),
      tests = bin_tests("in", c(FALSE, TRUE)[varies], 0:1)
    ))
  }
  if (spec$type == "ordered") {
    found <- column_cuts(x, bins, round = FALSE)
    return(bin_numbers(found, FALSE, levels(x)[found$cut]))
  }
  bin_categories(x, length(spec$levels))
}

# Categories past the `known` ones, and the rarest of a very long list, share
# the last bin. No condition names them, so they meet only `!=`.
bin_categories <- function(x, known) {
  counts <- tabulate(x, nlevels(x))
  pooled <- sum(counts) > sum(counts[seq_len(known)])
  counts[seq_along(counts) > known] <- 0L
  seen <- sum(counts > 0L) + pooled
  named <- min(seen, most_bins) - (pooled || seen > most_bins)
  own_bin <- sort(order(-counts)[seq_len(named)])
  count <- max(1L, min(seen, most_bins))
  codes <- match(seq_along(counts), own_bin, nomatch = count) - 1L
  labels <- levels(x)[own_bin[seen > 1L]]
  tests <- Map(
    c, bin_tests("in", labels, seq_len(named) - 1L),
    bin_tests("not in", labels[seen > 2L], seq_len(named) - 1L)
  )
  list(bins = list(count = count, codes = codes), tests = tests)
}

add_missing_tests <- function(binned, has_missing) {
  if (has_missing) {
    count <- binned$bins$count
    binned$tests <- Map(c, binned$tests, bin_tests(
      c("missing", "present"), list(NULL, NULL), c(count, 0L), count - 0:1
    ))
  }
  binned
}

# A table of conditions has one row for each, with `value` as a list column.
new_conditions <- function(column = character(), op = character(),
                           value = list()) {
  new_table(list(column = column, op = op, value = value))
}
