# Copies of a row that fall into different roles make every figure look better.

most_hashed_rows <- 2e4

warn_repeated_rows <- function(rows, role) {
  x <- conform_columns(rows$x, rows$columns, warn = FALSE)
  hashes <- hash_rows_cpp(x, engine_options())
  # Whole sets of copies lie together in any range of hashes.
  share <- min(1, most_hashed_rows / nrow(x))
  kept <- which(hashes <= max(min(hashes), share * max(hashes)))
  first <- kept[match(hashes[kept], hashes[kept])]
  copies <- first != kept
  suspect <- mean(copies) >= 0.1 && any(role[kept] != role[first])
  if (suspect && !repeats_by_nature(take_rows(x, kept), copies)) {
    warn_user(c(
      "About {format_share(mean(copies))} of the rows repeat another row. Copies
       both train and test the fit, so its figures look better than they are.",
      i = "Keep them together with {.arg groups}, or use {.arg weights} in place
           of up-sampling."
    ), class = "partialrules_repeats")
  }
}

# Some tables have few distinct rows. Repeats are taken for copies only if
# shuffled columns would not give them, and half the columns can tell the other
# rows apart.
repeats_by_nature <- function(x, copies) {
  if (ncol(x) < 2L) {
    return(TRUE)
  }
  repeated <- function(x) mean(duplicated(hash_rows_cpp(x, engine_options())))
  # An irrational step shuffles a column with no random number.
  shuffled <- new_table(Map(function(column, step) {
    take_values(column, order((seq_along(copies) * sqrt(step + 0.5)) %% 1))
  }, x, seq_along(x)))
  originals <- take_rows(x, which(!copies))
  in_halves <- vapply(split(seq_along(x), seq_along(x) %% 2L), function(half) {
    repeated(take_columns(originals, half))
  }, 0)
  repeated(shuffled) >= mean(copies) / 4 || min(in_halves) >= 0.3
}
