# A tally counts rows by `rule`, which is one past the last for no rule, and by
# any keys, such as `truth`, `black_box` or `group`. A key holds the numbers of
# a factor's levels, and NA where unknown. Each combination that occurs has its
# `rows`, their `weight` and the sum of their weights' `squares`.

# `keys` is a named list of factors, and `weights` a vector or NULL. In an
# unordered set a row counts under each rule that it meets, by one key and with
# no weights. Database tables have a method of their own.
tally_rows <- function(x, rules, keys = list(), weights = NULL) {
  UseMethod("tally_rows")
}

#' @export
tally_rows.data.frame <- function(x, rules, keys = list(), weights = NULL) {
  if (rules$ordered) {
    keys <- c(list(rule = first_rules(rules, x)), keys)
    return(new_tally(keys, weight = weights))
  }
  key <- if (length(keys) > 0L) keys[[1L]] else factor(logical(nrow(x)))
  plan <- match_plan(standalone_rules(rules), x, warn = FALSE)
  counts <- tally_labels_cpp(plan, key, nlevels(key), engine_options())
  cells <- list(row(counts), col(counts))[seq_len(length(keys) + 1L)]
  new_tally(stats::setNames(cells, c("rule", names(keys))), c(counts))
}

# Adds up the entries with equal `keys`. By default each is one row of weight 1.
new_tally <- function(keys, rows = NULL, weight = NULL,
                      squares = if (!is.null(weight)) weight^2) {
  codes <- Filter(Negate(is.null), keys)
  numbered <- number_cells_cpp(codes)
  count <- numbered$count
  if (count <= max(1e4, length(codes$rule))) {
    slots <- as.integer(numbered$cells)
  } else {
    cells <- sort(unique(numbered$cells))
    slots <- match(numbered$cells, cells)
    count <- length(cells)
  }
  rows <- sum_by(rows, slots, count)
  kept <- which(rows != 0)
  examples <- replace(integer(count), slots, seq_along(slots))[kept]
  keys[] <- list(rep(NA_integer_, length(kept)))
  keys[names(codes)] <- lapply(codes, function(code) {
    as.integer(.subset(code, examples))
  })
  sums <- lapply(list(weight = weight, squares = squares), function(values) {
    if (is.null(values)) rows else sum_by(values, slots, count)
  })
  new_table(c(keys, lapply(c(list(rows = rows), sums), `[`, kept)))
}

# The tally of the rows of `a` and of `b`, or with `sign = -1` of `a` less `b`.
add_tallies <- function(a, b, sign = 1) {
  measures <- c("rows", "weight", "squares")
  b[measures] <- sign * b[measures]
  both <- Map(c, a, b[names(a)])
  keys <- both[setdiff(names(a), measures)]
  new_tally(keys, both$rows, both$weight, both$squares)
}

# A matrix of `slots` rules by the `labels` of one key. The last slot takes all
# later rules.
tally_matrix <- function(tally, key, slots, labels, measure = "rows") {
  cells <- pmin(tally$rule, slots) + slots * (tally[[key]] - 1L)
  sums <- sum_by(tally[[measure]], cells, slots * length(labels))
  matrix(sums, slots, length(labels), dimnames = list(NULL, labels))
}

is_weighted <- function(tally) {
  any(tally$weight != tally$rows)
}

# For each prefix of `rules`, from none to all, the sum of `values` over the
# entries of `tally` that it decides. With a key to sum `by`, a matrix with a
# column for each of its `count` values.
sum_by_prefix <- function(values, tally, rules, by = NULL, count = 1L) {
  slots <- length(rules) + 1L
  cells <- replace(tally$rule, tally$rule >= slots, NA) + 1L +
    slots * ((by %||% 1L) - 1L)
  sums <- matrix(sum_by(values, cells, slots * count), slots)
  for (column in seq_len(count)) {
    sums[, column] <- cumsum(sums[, column])
  }
  if (is.null(by)) c(sums) else sums
}

# Each rule's share of the rows `x`, and its accuracy on their `class`.
list_measures <- function(rules, x, class, weights) {
  rules$ordered <- TRUE
  tally <- tally_rows(x, rules, list(class = class), weights)
  right <- tally$class == as.integer(rules$class)[tally$rule]
  covered <- sum_by(tally$weight, tally$rule, length(rules))
  new_table(list(
    coverage = covered / sum(tally$weight),
    accuracy = ratio(
      sum_by(tally$weight * right, tally$rule, length(rules)), covered
    )
  ))
}
