# A list to start from. Its rules must stay word for word, whatever the bins of
# the new rows, so each reaches the engine as a column of its own: is it met?

# A rule that the new `rows` contradict must earn its place like a new one.
without_contradicted <- function(previous, rows, task) {
  if (length(previous) == 0L) {
    return(previous)
  }
  venn <- venn_from_tally(
    with_traits(previous, list(decision = task$priced)),
    count_rows(rows, previous, task, first = first_rules(previous, rows$x)),
    "truth", task$outcomes,
    if (task$labelled) "truth" else "black_box"
  )
  previous[!is_contradicted(venn, side_risk = 0.05)]
}

# A new black box's probabilities count its own noise against an old list, so
# the labels of `rows`, which the list never saw, judge it. They must not put it
# clearly over a budget, and must be enough to rule out that it is far over.
is_borne_out <- function(previous, rows, task, limits) {
  named <- names(limits)
  tally <- count_rows(rows, previous, task)
  draws <- effective_rows(rows)
  whole <- function(use) as.matrix(use)[length(previous) + 1L, ]
  all(na.rm = TRUE, unlist(Map(
    function(use, square, limit) {
      # One more row in dispute keeps a few rows from seeming sure.
      error <- tuned$margin_errors * sqrt((whole(square) + 1 / draws) / draws)
      whole(use) - error <= limit &
        whole(use) + error <= tuned$most_doubt * limit
    },
    budget_use(tally, previous, task, named)[named],
    scaled_squares(tally, previous, task, named), limits
  )))
}

# The table `x` and its `binning` for the engine, with one more condition for
# each rule of `previous`.
with_previous_columns <- function(x, binning, previous) {
  added <- length(previous)
  if (added > 0L) {
    x <- c(x, matrix_as_table(all_rules(previous, x)))
    binning$column <- c(binning$column, length(binning$bins) + seq_len(added))
    met_or_not <- list(count = 2L, cuts = 0)
    binning$bins <- c(binning$bins, rep(list(met_or_not), added))
    binning$low <- c(binning$low, rep(1L, added))
    binning$high <- c(binning$high, rep(1L, added))
    binning$negated <- c(binning$negated, logical(added))
  }
  list(x = x, binning = binning)
}

# The previous list as the engine's, which is empty if there is none.
previous_candidate <- function(problem) {
  previous <- problem$previous
  ids <- nrow(problem$binning$conditions) + seq_along(previous$sizes) - 1
  terms <- lapply(ids, list)
  terms[previous$sizes == 0L] <- list(list())
  labels <- match(as.integer(previous$class), rule_classes(problem$settings))
  list(terms = terms, labels = labels - 1L)
}

# For each of the engine's rules, its number in the previous list, or NA.
previous_numbers <- function(candidate, problem) {
  keys <- function(list) paste(list$terms, list$labels)
  match(keys(candidate), keys(previous_candidate(problem)))
}

# A candidate as a rule set.
candidate_rules <- function(candidate, problem) {
  old <- previous_numbers(candidate, problem)
  kept <- which(!is.na(old))
  candidate$terms[kept] <- list(list())
  rules <- engine_rule_set(candidate, problem)
  if (length(kept) == 0L) {
    return(rules)
  }
  previous <- problem$previous
  each <- rules_as_list(rules)
  each[kept] <- rules_as_list(previous)[old[kept]]
  names <- replace(
    character(length(old)), kept, previous$rule_names[old[kept]] %||% ""
  )
  rules <- build_rule_set(each, rules$class, problem$columns, TRUE)
  with_traits(rules, list(rule_names = names))
}

# What became of each rule of `old` and `new`: a table of their numbers, `old`
# and `new`, and a `status`. A rule is "kept" if its conditions and class are
# the same, and "changed" if it keeps its class and most of its columns.
rule_changes <- function(old, new) {
  describe <- function(rules, by) {
    lapply(split_by_rule(by(rules$conditions)[rules$members], rules), unique)
  }
  keys <- function(rules) {
    paste(lapply(describe(rules, condition_keys), sort), rules$class)
  }
  partner <- match(make.unique(keys(new)), make.unique(keys(old)))
  kept <- !is.na(partner)
  columns <- lapply(list(old, new), describe, function(table) table$column)
  tested <- unique(unlist(columns))
  uses <- lapply(columns, function(each) {
    used <- vapply(each, \(own) tested %in% own, logical(length(tested)))
    matrix(used, length(tested), length(each))
  })
  sizes <- outer(lengths(columns[[2L]]), lengths(columns[[1L]]), pmax)
  same_class <- outer(as.character(new$class), as.character(old$class), `==`)
  shared <- crossprod(uses[[2L]], uses[[1L]]) / pmax(1L, sizes) *
    (same_class & !kept)
  # The most alike are paired first.
  for (cell in utils::head(order(-shared), sum(shared >= 0.5))) {
    pair <- arrayInd(cell, dim(shared))
    if (is.na(partner[[pair[[1L]]]]) && !pair[[2L]] %in% partner) {
      partner[[pair[[1L]]]] <- pair[[2L]]
    }
  }
  dropped <- setdiff(seq_along(old$sizes), partner)
  status <- c(1L + (!kept) + is.na(partner), rep(4L, length(dropped)))
  new_table(list(
    old = c(partner, dropped),
    new = c(seq_along(partner), rep(NA, length(dropped))),
    status = new_classes(status, c("kept", "changed", "added", "dropped"))
  ))
}

# `rules`, with what became of `previous` and with the rows that chose it.
record_previous <- function(rules, previous) {
  if (is.null(previous)) {
    return(rules)
  }
  changes <- rule_changes(previous, rules)
  labels <- encodeString(as.character(previous$class))
  changes$text <- paste(rule_text(previous), "->", labels)[changes$old]
  rules$info$changes <- changes
  rules$info$sketches <- c(rules$info$sketches, previous$info$sketches)
  rules
}
