# A fingerprint shows whether rows were seen before without keeping any: it
# holds the smallest hashes of a table's rows, and how often each came.

fingerprint_size <- 256L

# `x` is a conformed table.
fingerprint_rows <- function(x) {
  hashes <- hash_rows_cpp(x, engine_options())
  hashes <- smallest_values_cpp(hashes, fingerprint_size)
  limit <- if (nrow(x) > fingerprint_size) max(hashes) else Inf
  runs <- rle(hashes)
  list(
    columns = describe_columns(x), hashes = runs$values, counts = runs$lengths,
    limit = limit
  )
}

# `seen` is a fingerprint, several from `join_seen()`, or NULL.
reuses_rows <- function(seen, x) {
  any(vapply(seen_fingerprints(seen), repeats_fingerprint, NA, x))
}

# Fresh rows of a coarse table repeat old ones too. By the Good-Turing
# estimate, they hit a row seen just once at twice the number of rows seen
# twice, over all rows. Only hits far beyond that rate count as reuse.
repeats_fingerprint <- function(fingerprint, x) {
  # Columns that no rule tests may be absent, or hold anything.
  x <- tryCatch(
    conform_columns(x, unmasked_columns(fingerprint, x), warn = FALSE),
    partialrules_error = function(error) NULL
  )
  if (is.null(x)) {
    return(FALSE)
  }
  hashes <- hash_rows_cpp(x, engine_options())
  hashes <- hashes[hashes <= fingerprint$limit]
  counts <- fingerprint$counts
  hits <- sum(fingerprint$hashes[counts == 1L] %in% hashes)
  rate <- 2 * (sum(counts == 2L) + 1) / sum(counts)
  stats::ppois(hits - 1, rate * length(hashes), lower.tail = FALSE) < 1e-5
}
