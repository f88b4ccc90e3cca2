# The way to the C++ learners and back.

# Whole weights that total at most `total`. Exact where a power of ten makes
# them whole, so that ties stay ties.
whole_weights <- function(weights, total) {
  room <- total - length(weights)
  for (scale in 10^(0:6)) {
    scaled <- weights * scale
    if (sum(scaled) <= room && all(abs(scaled / round(scaled) - 1) < 1e-12)) {
      return(round(scaled))
    }
  }
  pmax(1, round(weights / sum(weights) * room))
}

# The engine counts the weights of `rows` rows in whole units that total at most
# `total`. With `fractional` costs a row gets more, as they are then finer.
engine_weights <- function(weights, rows, total, fractional) {
  units <- if (is.null(weights)) 1 else whole_weights(weights, total)
  if (fractional) {
    # 2520 has every divisor up to 10, which keeps small cost ratios exact.
    finer <- total %/% if (is.null(weights)) rows else sum(units)
    units <- units * if (finer < 2520) finer else finer %/% 2520 * 2520
  }
  as.integer(units)
}

# One of the engine's lists as a rule set. A term is one condition, or several
# that make a set of categories.
engine_rule_set <- function(found, problem) {
  binning <- problem$binning
  settings <- problem$settings
  sizes <- lengths(found$terms)
  terms <- unlist(found$terms, recursive = FALSE)
  first <- vapply(terms, `[[`, 0, 1L) + 1
  conditions <- take_rows(binning$conditions, first)
  for (set in which(lengths(terms) > 1L)) {
    ids <- terms[[set]] + 1
    conditions$value[[set]] <- unlist(binning$conditions$value[ids])
  }
  # A lower bound goes before an upper one, to print as a range.
  members <- order(
    rep(seq_along(sizes), sizes), binning$column[first], conditions$op != ">"
  )
  class <- new_classes(
    rule_classes(settings)[found$labels + 1L], settings$classes
  )
  members <- match(terms, terms)[members]
  new_rule_set(conditions, members, sizes, class, problem$columns, TRUE)
}
