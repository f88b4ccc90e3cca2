# Reasons for deferred rows: the columns whose values, against those of rows
# that just missed the class, do most to make the black box decide it.

# Effects below this are rounding.
least_effect <- 1e-9
most_scored_cells <- 2e6

# As `reason_lines()`, with the rows of `x` as owners. `decided` is their class.
black_box_reasons <- function(fit, x, decided, summary, style) {
  bb <- fit$black_box
  names <- if (nrow(x) > 0L) replaceable_columns(fit, summary) else character()
  groups <- column_groups(names, style$dictionary)
  found <- weighty_columns(fit, x, as.integer(decided), names, summary$typical)
  ranks <- rank_groups(found$row, groups[found$column])
  shown <- take_rows(found, which(ranks <= style$most))
  parts <- describe_values(x, shown$row, names[shown$column], fit, style$titles)
  rest <- setdiff(seq_len(nrow(x)), shown$row)
  if (length(rest) > 0L) {
    column_groups(bb[["score_column"]], style$dictionary)
    verdicts <- describe_verdicts(fit, take_rows(x, rest), style$titles)
    parts <- new_table(Map(c, parts, verdicts))
  }
  reason_lines(
    c(shown$row, rest), c(ranks[ranks <= style$most], rep(1L, length(rest))),
    parts, "black box", logical(nrow(x)), style
  )
}

replaceable_columns <- function(fit, summary) {
  if (!is.null(fit$black_box[["score_column"]])) {
    return(character())
  }
  if (is.null(summary)) {
    warn_user(c(
      "This fit was saved without a summary of its columns, so a deferred row's
       only reason is the black box's verdict.",
      i = "Give rows like the training rows as {.arg reference}."
    ))
    return(character())
  }
  names <- names(fit$layout$columns)
  intersect(names, fit$black_box$needs %||% names)
}

# A table of `row` and `column`, a place in `names`, by row and falling effect.
weighty_columns <- function(fit, x, class, names, typical) {
  rows <- if (length(names) > 0L) seq_len(nrow(x)) else integer()
  batch <- rows %/% ceiling(most_scored_cells / (5 * ncol(x)))
  batches <- split(rows, batch * length(fit$classes) + class[rows])
  found <- lapply(batches, function(some) {
    own <- class[[some[[1L]]]]
    values <- typical[[min(own, length(typical))]][names]
    effects <- column_effects(fit, take_rows(x, some), own, values)
    at <- which(effects > least_effect, arr.ind = TRUE)
    cbind(some[at[, 1L]], at[, 2L], effects[at])
  })
  found <- do.call(rbind, c(list(matrix(0, 0L, 3L)), found))
  sorted <- order(found[, 1L], -found[, 3L], found[, 2L])
  new_table(list(
    row = as.integer(found[sorted, 1L]), column = as.integer(found[sorted, 2L])
  ))
}

# A matrix of rows by the columns in `typical`: how far replacing each lowers
# the black box's lean to `class`.
column_effects <- function(fit, x, class, typical) {
  lean <- function(x) {
    scores <- black_box_scores(fit$black_box, x, fit$classes)
    class_lean(scores, class, fit$black_box$decision)
  }
  replaced <- function(x, name, codes) {
    spec <- fit$layout$columns[[name]]
    values <- rep(decode_values(codes, spec), each = nrow(x) / length(codes))
    x[[name]] <- put_values(x[[name]], seq_len(nrow(x)), values, spec)
    x
  }
  start <- lean(x)
  effects <- do.call(cbind, Map(function(name, codes) {
    distinct <- unique(codes)
    copies <- take_rows(x, rep(seq_len(nrow(x)), length(distinct)))
    drops <- start - matrix(lean(replaced(copies, name, distinct)), nrow(x))
    rowMeans(drops[, match(codes, distinct), drop = FALSE])
  }, names(typical), typical))
  stuck <- which(rowSums(effects > least_effect) == 0L)
  effects[stuck, ] <- 0
  # Along a path to the central typical row, the effects add up to the whole
  # difference from it. Two opposite paths favour no end of the table.
  columns <- seq_along(typical)
  for (path in if (length(stuck) > 0L) list(columns, rev(columns))) {
    moved <- take_rows(x, stuck)
    before <- start[stuck]
    for (j in path) {
      moved <- replaced(moved, names(typical)[[j]], typical[[j]][[1L]])
      after <- lean(moved)
      effects[stuck, j] <- effects[stuck, j] + (before - after) / 2
      before <- after
    }
  }
  effects
}

# What `x` holds in each of `rows`, in the matching one of the columns `names`.
describe_values <- function(x, rows, names, fit, titles) {
  condition <- text <- character(length(rows))
  for (at in split(seq_along(rows), match(names, names))) {
    name <- names[[at[[1L]]]]
    spec <- fit$layout$columns[[name]]
    column <- conform_column(x[[name]], spec, name, "new_data")
    values <- column_values(column[rows[at]], spec)
    shown <- values_text(values, spec)
    verb <- ifelse(is.na(values) | spec$type == "logical", "is", "==")
    condition[at] <- paste(format_name(name), verb, shown)
    text[at] <- paste(titles[[name]], "is", shown)
  }
  new_table(list(column = names, condition = condition, text = text))
}

# The black box's own result, for rows that no column accounts for.
describe_verdicts <- function(fit, x, titles) {
  name <- fit$black_box[["score_column"]]
  if (!is.null(name)) {
    threshold <- fit$black_box$decision$threshold
    return(describe_scores(as.double(x[[name]]), name, threshold, titles))
  }
  scores <- black_box_scores(fit$black_box, x, fit$classes)
  text <- paste("The model decides", quote_text(as.character(scores$class)))
  if (!is.null(scores$prob)) {
    prob <- class_lean(scores, as.integer(scores$class), NULL)
    text <- paste(text, "with a probability of", format_number(signif(prob, 3)))
  }
  none <- rep(NA_character_, nrow(x))
  list(column = none, condition = none, text = text)
}

describe_scores <- function(score, name, threshold, titles) {
  above <- score > threshold
  # Rounding must not carry a score across the threshold.
  short <- signif(score, 3L)
  shown <- format_number(ifelse((short > threshold) == above, short, score))
  threshold <- format_number(threshold)
  list(
    column = rep(name, length(score)),
    condition = paste(format_name(name), ifelse(above, ">", "<="), threshold),
    text = paste0(
      titles[[name]], " is ", shown, ifelse(above, ", above", ", not above"),
      " the threshold of ", threshold
    )
  )
}
