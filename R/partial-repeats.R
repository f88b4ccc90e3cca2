# Copies of a row that fall into different roles make every figure look better.

# Some tables have few distinct rows by nature. Repeats are taken for copies only
# if chance would not give them, and half the columns can tell the rows apart.
warn_repeated_rows <- function(rows, role) {
  x <- conform_columns(rows$x, rows$columns, warn = FALSE)
  hash <- function(x) hash_rows_cpp(x, engine_options())
  # Whole sets of copies lie together in any range of hashes.
  hashes <- hash(x)
  kept <- which(hashes <= stats::quantile(hashes, min(1, 2e4 / nrow(x)), type = 1))
  hashes <- hashes[kept]
  copies <- duplicated(hashes)
  if (mean(copies) < 0.1 || ncol(x) < 2L) {
    return(invisible())
  }
  distinct <- function(x) mean(!duplicated(hash(x)))
  x <- take_rows(x, kept)
  shuffled <- new_table(Map(function(column, step) {
    take_values(column, order((seq_along(kept) * sqrt(step + 0.5)) %% 1))
  }, x, seq_along(x)))
  originals <- take_rows(x, which(!copies))
  halves <- split(seq_along(x), seq_along(x) %% 2L)
  rich <- vapply(halves, function(half) distinct(take_columns(originals, half)), 0)
  across <- role[kept] != role[kept][match(hashes, hashes)]
  if (1 - distinct(shuffled) < mean(copies) / 4 && max(rich) > 0.7 && any(across)) {
    warn_user(c(
      "About {format_share(mean(copies))} of the rows repeat another row. Copies
       both train and test the fit, so its figures look better than they are.",
      i = "Keep them together with {.arg groups}, or use {.arg weights} in place
           of up-sampling."
    ), class = "partialrules_repeats")
  }
}
