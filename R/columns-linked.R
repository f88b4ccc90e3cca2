# Sets of columns that spell one category, so that none can change alone.

# For a conformed table. Each set has its `names`, and a matrix of the
# `settings` that several rows show: values by those columns.
find_linked <- function(x) {
  x <- take_rows(x, golden_rows(nrow(x), most_summary_rows))
  lapply(c(find_dummies(x), find_recodings(x)), function(names) {
    values <- lapply(.subset(x, names), as.double)
    common <- which(tabulate(first_alike(values)) >= fewest_rows)
    values <- lapply(unname(values), `[`, common)
    # Sorted, so that they say nothing of the order of the rows.
    known <- do.call(order, c(values, na.last = NA))
    settings <- do.call(cbind, lapply(values, `[`, known))
    list(names = names, settings = settings)
  })
}

# For each row of a list of `columns`, the first row that equals it.
first_alike <- function(columns) {
  Reduce(function(first, column) {
    key <- first * as.double(length(column)) + match(column, column)
    match(key, key)
  }, columns, 0L)
}

# Columns of 0 and 1, of which no row has two ones.
find_dummies <- function(x, most_open = 50L) {
  x <- Filter(function(column) {
    !is.object(column) && all(column == 0 | column == 1, na.rm = TRUE)
  }, x)
  sets <- list()
  for (name in names(x)) {
    ones <- which(x[[name]] == 1)
    fits <- function(set) !set$full && !any(set$taken[ones])
    at <- Position(fits, utils::head(sets, most_open))
    set <- if (is.na(at)) list(taken = logical(nrow(x))) else sets[[at]]
    # How many rows would have had two ones, had the columns been unrelated.
    set$expected <- sum(set$expected, mean(set$taken) * length(ones))
    set$taken[ones] <- TRUE
    set$full <- all(set$taken | is.na(x[[name]]))
    set$names <- c(set$names, name)
    sets <- c(list(set), sets[!seq_along(sets) %in% at])
  }
  sure <- function(set) length(set$names) > 1L && (set$full || set$expected > 5)
  lapply(Filter(sure, rev(sets)), `[[`, "names")
}

# A category and columns that part the rows just as it does, such as its number.
find_recodings <- function(x) {
  parts <- vapply(x, function(column) {
    first <- match(as.double(column), as.double(column))
    several <- sum(tabulate(first[!is.na(column)]) >= fewest_rows) > 2L
    if (several) rlang::hash(first) else NA_character_
  }, "")
  Filter(function(names) {
    length(names) > 1L && any(vapply(.subset(x, names), is.factor, NA))
  }, unname(split(names(x), parts)))
}
