# Copies of a row, as from up-sampling or a join, would both train and test a
# fit. A table of few distinct values repeats rows by nature, harmlessly.

# A group number for each row of the conformed table `x`, or NULL unless a class
# of `y` evidently has copies.
find_copies <- function(x, y) {
  hashes <- hash_rows_cpp(x, engine_options())
  # Whole sets of copies lie together in any range of hashes.
  kept <- which(hashes <= max(min(hashes), 2e4 / nrow(x) * 2^53))
  repeats <- duplicated(hashes[kept])
  by_class <- tabulate(y[kept][repeats], nlevels(y)) /
    pmax(1, tabulate(y[kept], nlevels(y)))
  many <- ncol(x) > 1L && sum(repeats) >= fewest_rows && any(by_class >= 0.02)
  if (many && !repeats_by_nature(take_rows(x, kept), hashes[kept])) {
    match(hashes, unique(hashes))
  }
}

# Chance would repeat rows as often if the columns were shuffled. Where columns
# go together it need not, but the repeated rows are then so usual that, on
# either half of the columns, other rows look the same.
repeats_by_nature <- function(x, hashes) {
  hash <- function(x) hash_rows_cpp(x, engine_options())
  repeats <- duplicated(hashes)
  distinct <- take_rows(x, which(!repeats))
  repeated <- hashes[!repeats] %in% hashes[repeats]
  look_alike <- vapply(split(seq_along(x), seq_along(x) %% 2L), function(half) {
    halves <- hash(take_columns(distinct, half))
    mean(halves[repeated] %in% halves[duplicated(halves)])
  }, 0)
  min(look_alike) >= 0.5 ||
    mean(duplicated(hash(shuffled_columns(x)))) >= mean(repeats) / 4
}

# An irrational step shuffles a column with no random number.
shuffled_columns <- function(x) {
  Map(function(column, step) {
    turns <- seq_along(column) * sqrt(step + 0.5)
    column[order(turns - floor(turns))]
  }, x, seq_along(x))
}
