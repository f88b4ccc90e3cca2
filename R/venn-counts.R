# Matrices of counts, with categories as rows and labels as columns, and what
# follows from them.

# The one place where calibration reads the user's rows. Gives a `tally` by
# `labels`, and the `rules` it holds for. `draws` are from `draw_arguments()`.
count_labels <- function(x, rules, labels, draws) {
  UseMethod("count_labels")
}

#' @export
count_labels.default <- function(x, rules, labels, draws) {
  x <- as_table(x)
  check_has_rows(x)
  rules <- with_known_orders(rules, x, "x")
  bound <- with_veto(rules)
  tested <- match_plan(bound, x, "x")$table
  warn_absent_labels(rules, function(name) levels(tested[[name]]))
  labels <- as_named_in(labels, levels(rules$class))
  y <- row_labels(decide_labels(labels, x, rules$decision), x)
  check_fresh_rows(rules, x)
  draws <- draw_values(draws, x, "x")
  if (!is.null(draws$groups)) {
    # A row with no label adds nothing to its group.
    draws$weights <- (draws$weights %||% 1) * !is.na(y)
  }
  list(
    rules = rules, labels = levels(y),
    tally = label_tally(tested, bound, y, levels(y), draws)
  )
}

check_fresh_rows <- function(rules, x) {
  if (reuses_rows(rules$info$sketches, x)) {
    stop_input(c(
      "Rows of {.arg x} were used to choose the rules, so their figures would
       look better than they are.",
      i = "Use rows that the rules have not seen: set some aside before you
           learn, mine or anchor the rules."
    ))
  }
}

# Rows with no label in the key `y` are not counted.
label_tally <- function(x, rules, y, labels, draws = NULL) {
  check_cells(rules = length(rules), classes = length(labels))
  count <- function(rules) {
    known_entries(tally_rows(x, rules, list(truth = y), draws))
  }
  tally <- count(rules)
  if (!rules$ordered && length(Filter(length, draws)) > 0L) {
    # The heaviest draw may meet no rule.
    tally$heaviest[] <- heaviest_draw(count(with_order(rules[0L], TRUE)))
  }
  tally
}

# `weights` are by category and label. The new draw weighs as the `heaviest`.
venn_bounds <- function(weights, heaviest) {
  joined <- rowSums(weights) + heaviest
  list(lower = weights / joined, upper = (weights + heaviest) / joined)
}

# Matrices of each cell's `weight` and `squares`, and the `heaviest` draw.
venn_sums <- function(venn) {
  venn$draws %||%
    list(weight = venn$counts, squares = venn$counts, heaviest = 1)
}

# The figures of each of `cells`, a matrix of categories and labels.
cell_figures <- function(venn, cells) {
  sums <- venn_sums(venn)
  figures <- c(
    list(count = venn$counts), venn_bounds(sums$weight, sums$heaviest),
    list(rate = ratio(sums$weight, rowSums(sums$weight)))
  )
  n <- unname(rowSums(venn$counts))[cells[, 1L]]
  new_table(c(list(n = n), lapply(figures, `[`, cells)))
}

is_by_weight <- function(venn) {
  any(venn_sums(venn)$weight != venn$counts)
}

# The confidence interval of each of `cells`.
cell_confidence <- function(venn, cells, level) {
  sums <- venn_sums(venn)
  hits <- cell_sums(sums, cells)
  weighted_bounds(hits, other_sums(sums, cells), sums$heaviest, level)
}

# Columns for the weight and the squares in `cells`.
cell_sums <- function(sums, cells) {
  cbind(sums$weight[cells], sums$squares[cells])
}

# The same for the rest of their categories.
other_sums <- function(sums, cells) {
  totals <- cbind(rowSums(sums$weight), rowSums(sums$squares))
  totals[cells[, 1L], , drop = FALSE] - cell_sums(sums, cells)
}

# `given` says which `weights` and `groups` the rows had, as a layout does.
venn_from_tally <- function(rules, tally, key, labels, against, given = NULL) {
  sums <- function(measure) {
    tally_matrix(tally, key, length(rules) + rules$ordered, labels, measure)
  }
  given <- vapply(Filter(length, given[draw_names]), function(one) {
    if (rlang::is_string(one) && !is.na(one)) one else ""
  }, "")
  plain <- length(given) == 0L && !is_weighted(tally) &&
    all(tally$squares == tally$rows)
  new_venn_rules(rules, sums("rows"), against, if (!plain) {
    list(
      weight = sums("weight"), squares = sums("squares"),
      heaviest = heaviest_draw(tally), given = if (length(given) > 0L) given
    )
  })
}

# `classes` includes every label that has any rows.
widen_venn <- function(venn, classes) {
  found <- match(classes, colnames(venn$counts), 0L)
  widen <- function(counts) {
    wide <- matrix(0, nrow(counts), length(classes))
    colnames(wide) <- classes
    wide[, found > 0L] <- counts[, found]
    wide
  }
  venn$counts <- widen(venn$counts)
  for (name in if (!is.null(venn$draws)) c("weight", "squares")) {
    venn$draws[[name]] <- widen(venn$draws[[name]])
  }
  venn
}

# Two calibrations of the same rules and labels, as one.
add_venn <- function(venn, more) {
  if (!is.null(venn$draws) || !is.null(more$draws)) {
    a <- venn_sums(venn)
    b <- venn_sums(more)
    # With no rows, the heaviest is a stand-in that may be on another scale.
    counted <- c(any(a$weight > 0), any(b$weight > 0))
    venn$draws <- list(
      weight = a$weight + b$weight, squares = a$squares + b$squares,
      heaviest = max(c(a$heaviest, b$heaviest)[counted | !any(counted)]),
      given = b$given
    )
  }
  venn$counts <- venn$counts + more$counts
  venn
}

# Indexes the cell of each rule's own class, in a matrix shaped like `counts`.
own_cells <- function(counts, class) {
  cbind(seq_along(class), match(levels(class), colnames(counts))[class])
}

row_maximum_cells <- function(values) {
  cbind(seq_len(nrow(values)), max.col(values, "first"))
}
