# What the black box makes of a row's columns: how far its lean to a class falls
# when each is given the values of rows that got another.

# Effects below this are rounding.
least_effect <- 1e-6
# A column with less than this share of a row's greatest effect is no principal
# reason.
least_effect_share <- 0.1
most_scored_cells <- 2e6

has_score_column <- function(fit) {
  !is.null(score_column_name(fit$black_box))
}

# For each row of `x`, the black box's `lean` to `class`, and what it `decided`.
# The lean is `graded` if it rests on more than classes. A rule may decide a row
# that the model cannot score, for a gap or a new category. That gets NA, and so
# does any row of a score column, whose score would not follow it.
ask_black_box <- function(fit, x, class) {
  ask <- function(rows) {
    none <- rep(NA_real_, nrow(x))
    answer <- list(lean = none, decided = none, graded = FALSE)
    if (length(rows) > 0L) {
      some <- if (length(rows) < nrow(x)) take_rows(x, rows) else x
      scores <- task_scores(fit$task, fit$black_box, some)
      answer$lean[rows] <- class_lean(scores, class, fit$task)
      answer$decided[rows] <- as.integer(scores$class)
      answer$graded <- !is.null(scores$prob %||% scores[["score"]])
    }
    answer
  }
  if (has_score_column(fit)) {
    return(ask(integer()))
  }
  tryCatch(ask(seq_len(nrow(x))), partialrules_error = function(error) {
    plain <- lapply(model_columns(fit), function(name) {
      column <- conformed_column(fit, x, name)
      known <- length(column_spec(fit, name)$levels)
      !is.na(column) & (!is.factor(column) | unclass(column) <= known)
    })
    ask(which(Reduce(`&`, plain, !logical(nrow(x)))))
  })
}

model_columns <- function(fit) {
  names <- setdiff(names(fit$layout$columns), score_column_name(fit$black_box))
  needs <- if (!has_score_column(fit)) fit$black_box$needs
  intersect(names, needs %||% names)
}

is_barred <- function(fit, names) {
  !names %in% (fit[["record"]]$rule_columns %||% names)
}

# Rows `x` that all got `class`, with all that is known of it and of them.
new_case <- function(fit, x, class, summary) {
  own <- min(class, length(summary$typical))
  toward <- summary$toward[[class]] %||% class
  c(ask_black_box(fit, x, toward), list(
    fit = fit, x = x, class = class, toward = toward, spread = summary$spread,
    typical = summary$typical[[own]], effects = summary$effects[[class]]
  ))
}

# For pairs of the case's `rows` and column `names`. NA where it is not known.
column_effects <- function(case, rows, names) {
  effects <- rep(NA_real_, length(rows))
  for (name in intersect(names, names(case$typical))) {
    at <- which(names == name)
    own <- as.double(conformed_column(case$fit, case$x, name))[rows[at]]
    model <- case$effects[[name]]
    effects[at] <- if (is.null(model)) {
      replacement_effects(case, rows[at], name, own)
    } else {
      model$effects[effect_bins(own, model)]
    }
  }
  effects
}

replacement_effects <- function(case, rows, name, own) {
  usual <- case$typical[[name]]
  drops <- matrix(0 * case$lean[rows], length(rows), length(usual$values))
  same <- match(own, usual$values, 0L)
  at <- which(col(drops) != same & !is.na(drops), arr.ind = TRUE)
  from <- rows[at[, 1L]]
  copies <- take_rows(case$x, from)
  copies <- with_codes(case$fit, copies, name, usual$values[at[, 2L]])
  after <- ask_black_box(case$fit, copies, case$toward)$lean
  drops[at] <- case$lean[from] - after
  mean_drops(drops, is.na(own), is.na(usual$values), usual$shares)
}

# The `parts` for some `rows` of a case, by falling effect, and the rows from
# which one is `withheld`. Those that are `ruled` have other reasons to turn to.
black_box_reasons <- function(case, rows, ruled, style) {
  fit <- case$fit
  names <- as.character(
    if (length(rows) > 0L) intersect(model_columns(fit), names(case$typical))
  )
  barred <- is_barred(fit, names)
  groups <- length(names) + seq_along(names)
  groups[!barred] <- column_groups(names[!barred], style$dictionary)
  pairs <- rep(names, each = length(rows))
  effects <- column_effects(case, rep(rows, length(names)), pairs)
  dim(effects) <- c(length(rows), length(names))
  effects[is.na(effects)] <- 0
  stuck <- which(rowSums(effects > least_effect) == 0L & !ruled)
  if (length(stuck) > 0L && !has_score_column(fit)) {
    effects[stuck, ] <- path_effects(case, rows[stuck], names)
  }
  leading <- function(effects) {
    greatest <- -row_minima(cbind(-effects, double(length(rows))))
    floor <- pmax(least_effect_share * greatest, least_effect)
    at <- which(effects > floor, arr.ind = TRUE, useNames = FALSE)
    at <- at[order(at[, 1L], -effects[at]), , drop = FALSE]
    at[rank_groups(at[, 1L], groups[at[, 2L]]) <= style$most, , drop = FALSE]
  }
  all <- leading(effects)
  effects[, barred] <- 0
  at <- if (any(barred)) leading(effects) else all
  list(
    parts = describe_values(case, rows[at[, 1L]], names[at[, 2L]], style),
    withheld = rows[all[barred[all[, 2L]], 1L]]
  )
}

# Along a path to the most typical row, the effects add up to the whole
# difference from it. Two opposite paths favour no end of the table.
path_effects <- function(case, rows, names) {
  effects <- matrix(0, length(rows), length(names))
  known <- which(lengths(lapply(case$typical[names], `[[`, "values")) > 0L)
  for (path in list(known, rev(known))) {
    moved <- take_rows(case$x, rows)
    before <- case$lean[rows]
    for (j in path) {
      usual <- case$typical[[names[[j]]]]$values[[1L]]
      moved <- with_codes(case$fit, moved, names[[j]], usual)
      after <- ask_black_box(case$fit, moved, case$toward)$lean
      effects[, j] <- effects[, j] + (before - after) / 2
      before <- after
    }
  }
  replace(effects, is.na(effects), 0)
}

# What each of `rows` holds, in the matching one of the columns `names`.
describe_values <- function(case, rows, names, style) {
  condition <- text <- character(length(rows))
  for (at in split(seq_along(rows), match(names, names))) {
    name <- names[[at[[1L]]]]
    spec <- column_spec(case$fit, name)
    column <- conformed_column(case$fit, case$x, name)
    values <- column_values(column[rows[at]], spec)
    shown <- values_text(values, spec)
    verb <- ifelse(is.na(values) | spec$type == "logical", "is", "==")
    condition[at] <- paste(format_name(name), verb, shown)
    text[at] <- paste(style$titles[[name]], "is", shown)
  }
  basis <- if (has_score_column(case$fit)) "approximate" else "black box"
  reason_parts(rows, basis, names, condition, text)
}
