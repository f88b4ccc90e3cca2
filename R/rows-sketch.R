# A sketch shows whether a batch of rows was seen before, and cannot show it of
# one row. Each row is hashed to one of a few bits and to a vote, and a bit
# keeps the majority of its rows' votes. A row that was sketched agrees with its
# bit about 72 times in 100, and any other row 50 times.

rows_per_bit <- 3
most_sketched_rows <- 2^15

# A list of one sketch of the conformed table `x`, so that `c()` joins them.
# * `types`: those of the columns, by name.
# * `share`: of all hashes, the lowest part that takes part.
# * `chance`: how often a fresh row repeats a sketched one. By the Good-Turing
#   estimate, that is twice the share of rows that came twice.
sketch_rows <- function(x, share = min(1, most_sketched_rows / nrow(x))) {
  hashes <- hash_rows(x, share)
  counts <- tabulate(match(hashes, hashes), length(hashes))
  # A table mostly of copies says nothing of how often a fresh row repeats one.
  copied <- sum(counts == 1L) < sum(counts > 1L)
  if (copied && !is.null(find_copies(x, gl(1L, nrow(x))))) {
    hashes <- unique(hashes)
    counts <- rep(1L, length(hashes))
  }
  size <- 8 * (sum(counts == 1L) %/% (8 * rows_per_bit))
  if (size == 0) {
    return(NULL)
  }
  votes <- sketch_votes(hashes[counts == 1L], size)
  list(list(
    types = vapply(x, column_type, ""), share = share,
    bits = packBits(sum_by(votes$sign, votes$bit, size) > 0),
    chance = signif(2 * (sum(counts == 2L) + 1) / length(hashes), 2L)
  ))
}

sketch_votes <- function(hashes, size) {
  halves <- floor(hashes / 2)
  odd <- hashes - 2 * halves
  list(bit = as.integer(halves %% size) + 1L, sign = 2 * odd - 1)
}

# Categories go by label, so no list of them is needed to hash them again.
hash_rows <- function(x, share = 1) {
  x <- lapply(x, function(column) {
    if (is.factor(column)) label_digests(levels(column))[column] else column
  })
  hashes <- hash_rows_cpp(x, engine_options())
  if (share < 1) hashes[hashes < share * 2^53] else hashes
}

# Are many rows of the table `x` among those of any of the `sketches`?
reuses_rows <- function(sketches, x) {
  any(vapply(Filter(\(one) !is.null(one$bits), sketches), agrees_with, NA, x))
}

agrees_with <- function(sketch, x) {
  # Columns that no rule tests may be absent, or hold anything.
  columns <- lapply(sketch$types, function(type) list(type = type))
  x <- tryCatch(
    conform_columns(x, columns, warn = FALSE),
    partialrules_error = function(error) NULL
  )
  hashes <- if (!is.null(x)) hash_rows(x, sketch$share)
  if (length(hashes) == 0L) {
    return(FALSE)
  }
  bits <- as.logical(rawToBits(sketch$bits))
  votes <- sketch_votes(unique(hashes), length(bits))
  rows <- length(votes$bit)
  expected <- 0.5 + 0.25 * min(1, sketch$chance * length(hashes) / rows)
  agreeing <- sum(bits[votes$bit] == (votes$sign > 0))
  # A table too small for the test is still known if it comes whole.
  stats::pbinom(agreeing - 1, rows, expected, lower.tail = FALSE) < 1e-5 ||
    (length(bits) >= 16L && sketch$chance < 0.5 &&
       identical(sketch_rows(x, sketch$share)[[1L]]$bits, sketch$bits))
}

label_digests <- function(labels) {
  digests <- vapply(labels, \(one) checksum_cpp(list(one)), "")
  strtoi(substr(digests, 1L, 7L), 16L)
}
