# Evidence is a tally. It counts rows by `rule`, which is one past the last for
# no rule, and by any keys, such as `truth`, `black_box` or `period`. A key has
# the numbers of a factor's levels, and NA where unknown. A *draw* is a group,
# or else a row. Each combination of keys that occurs has:
# * its `rows`, and their `weight`;
# * `squares`: the sum of each row's weight times its draw's. Over any entries,
#   that is at least the sum of the squares of what each draw gives them;
# * `heaviest`: the most that one of its draws weighs.

tally_measures <- c("rows", "weight", "squares", "heaviest")

# `keys` is a named list of factors, and `draws` is from `draw_values()`. In an
# unordered set a row counts under each rule that it meets, by one key. Database
# tables have a method of their own.
tally_rows <- function(x, rules, keys = list(), draws = NULL) {
  UseMethod("tally_rows")
}

#' @export
tally_rows.data.frame <- function(x, rules, keys = list(), draws = NULL) {
  if (rules$ordered) {
    return(tally_draws(c(list(rule = first_rules(rules, x)), keys), draws))
  }
  if (!is.null(draws$weights) || !is.null(draws$groups)) {
    return(tally_overlaps(x, rules, keys, draw_measures(draws)))
  }
  key <- if (length(keys) > 0L) keys[[1L]] else factor(logical(nrow(x)))
  plan <- match_plan(standalone_rules(rules), x, warn = FALSE)
  counts <- tally_labels_cpp(plan, key, nlevels(key), engine_options())
  cells <- list(row(counts), col(counts))[seq_len(length(keys) + 1L)]
  new_tally(stats::setNames(cells, c("rule", names(keys))), c(counts))
}

# The engine only counts, so weights are added here, for a few rules at a time.
tally_overlaps <- function(x, rules, keys, measures, cells = 4e6) {
  numbers <- seq_along(rules$sizes)
  batches <- split(numbers, numbers %/% max(1, cells %/% nrow(x)))
  bind_tallies(keys, lapply(batches, function(batch) {
    met <- which(all_rules(rules[batch], x), arr.ind = TRUE, useNames = FALSE)
    pick <- function(columns) lapply(columns, `[`, met[, 1L])
    keys <- c(list(rule = batch[met[, 2L]]), pick(keys))
    do.call(new_tally, c(list(keys), pick(measures)))
  }))
}

# One tally by `keys` from any number of `tallies`, each of other rules.
bind_tallies <- function(keys, tallies) {
  none <- new_tally(c(list(rule = integer()), lapply(keys, function(key) NULL)))
  all <- do.call(Map, c(list(c, none), unname(tallies)))
  merge_entries(new_table(all), c("rule", names(keys)))
}

# A tally of single rows, each with its `keys`.
tally_draws <- function(keys, draws = NULL) {
  each <- draw_measures(draws)
  new_tally(keys, each$rows, each$weight, each$squares, each$heaviest)
}

# The `tally_measures` of each row. NULL for plain rows.
draw_measures <- function(draws) {
  if (is.null(draws$weights) && is.null(draws$groups)) {
    return(NULL)
  }
  groups <- draws$groups
  totals <- weights <- draws$weights %||% rep(1, length(groups))
  if (!is.null(groups)) {
    totals <- sum_by(weights, groups, max(0L, groups))[groups]
  }
  list(
    rows = 0 + (weights > 0), weight = weights, squares = weights * totals,
    heaviest = totals
  )
}

# Adds up the entries with equal `keys`. By default each is one row of weight 1.
new_tally <- function(keys, rows = NULL, weight = NULL, squares = NULL,
                      heaviest = NULL) {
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
  rising <- if (!is.null(heaviest)) order(heaviest) else integer()
  sums$heaviest <- replace(rep(1, count), slots[rising], heaviest[rising])
  new_table(c(keys, lapply(c(list(rows = rows), sums), `[`, kept)))
}

# The tally by fewer `keys`.
merge_entries <- function(tally, keys) {
  do.call(new_tally, c(list(.subset(tally, keys)), tally[tally_measures]))
}

known_entries <- function(tally) {
  known <- !is.na(tally$truth)
  if (all(known)) tally else take_rows(tally, which(known))
}

# The tally of `rows` by truth, black box and any further `keys`.
count_rows <- function(rows, rules, task, keys = list(),
                       first = deciding_rules(rules, rows, task),
                       by_group = TRUE) {
  known <- list(
    rule = first, truth = task_truth(task, rows), black_box = rows$class
  )
  tally_draws(c(known, keys), rows[c("weights", if (by_group) "groups")])
}

# A tally that can be saved: an entry of a few rows would give their weights,
# unless many rows all weigh the same.
rounded_tally <- function(tally) {
  few <- is_few(tally$rows)
  reach <- function(means, most) all(abs(means / max(most) - 1) < 1e-8)
  means <- tally$weight / tally$rows
  even <- !all(few) && reach(means, means) &&
    reach(tally$squares / tally$weight, tally$heaviest)
  if (!isTRUE(even)) {
    tally$weight[few] <- signif(tally$weight[few], 3L)
    tally$squares[few] <- signif(tally$squares[few], 3L)
    tally$heaviest <- round_up(tally$heaviest)
  }
  tally
}

# To two significant digits.
round_up <- function(x) {
  step <- 10^(floor(log10(pmax(x, 1e-300))) - 1)
  signif(ceiling(x / step - 1e-9) * step, 2L)
}

# The tally of the rows of `a` and of `b`, or with `sign = -1` of `a` less `b`.
add_tallies <- function(a, b, sign = 1) {
  summed <- setdiff(tally_measures, "heaviest")
  b[summed] <- sign * b[summed]
  both <- new_table(Map(c, a, b[names(a)]))
  merge_entries(both, setdiff(names(a), tally_measures))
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

# For each prefix of `rules`, from none to all, the mean of `values` over the
# rows that it decides and of `otherwise` over the rest. For a `count` of
# outcomes, a column for each.
mean_by_prefix <- function(values, otherwise, tally, rules, count = NULL) {
  by <- if (is.null(count)) rep(1L, nrow(tally)) else tally$truth
  columns <- count %||% 1L
  slots <- length(rules) + 1L
  cells <- replace(tally$rule, tally$rule >= slots, NA) + 1L + slots * (by - 1L)
  added <- sum_by((values - otherwise) * tally$weight, cells, slots * columns)
  sums <- matrix(added, slots)
  for (column in seq_len(columns)) {
    sums[, column] <- cumsum(sums[, column])
  }
  total <- function(values) sum_by(values * tally$weight, by, columns)
  means <- t(ratio(t(sums) + total(otherwise), total(1)))
  if (is.null(count)) c(means) else means
}

# The share of the weight that is a `hit`, for each of `count` values of `by`.
tally_share <- function(tally, hit, by, count) {
  ratio(sum_by(tally$weight * hit, by, count), sum_by(tally$weight, by, count))
}

heaviest_draw <- function(tally) {
  if (nrow(tally) > 0L) max(tally$heaviest) else 1
}
