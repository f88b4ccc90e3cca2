# What the black box makes of a row's columns: how far its lean to a class falls
# when each is given the values of rows that got another.

# Effects below this are rounding.
least_effect <- 1e-6
# A column with less than this share of a row's greatest effect is no principal
# reason.
least_effect_share <- 0.1
# A value is unusual if under this share of the other rows go as far.
unusual_share <- 0.04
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

weighed_columns <- function(case) {
  intersect(model_columns(case$fit), names(case$typical))
}

# For pairs of the case's `rows` and column `names`: the `effect`, and the
# `lead`, which is positive if lower values help most, and negative if higher
# ones do. Both are NA where they are not known.
column_effects <- function(case, rows, names) {
  effect <- lead <- rep(NA_real_, length(rows))
  for (name in intersect(names, names(case$typical))) {
    at <- which(names == name)
    own <- as.double(conformed_column(case$fit, case$x, name))[rows[at]]
    usual <- case$typical[[name]]
    model <- case$effects[[name]]
    if (is.null(model)) {
      drops <- replacement_drops(case, rows[at], name, own)
      effect[at] <-
        mean_drops(drops, is.na(own), is.na(usual$values), usual$shares)
    } else {
      effect[at] <- model$effects[effect_bins(own, model)]
      others <- model$effects[effect_bins(usual$values, model)]
      drops <- outer(effect[at], others, `-`)
    }
    helps <- place <- 0
    for (j in which(!is.na(usual$values))) {
      above <- usual$shares[[j]] * sign(own - usual$values[[j]])
      helps <- helps + above * pmax(drops[, j], 0)
      place <- place + above
    }
    # A value is not low if most are lower, whichever way would help.
    lead[at] <- helps * (helps * place >= 0)
  }
  list(effect = effect, lead = lead)
}

# A matrix of `rows` by the typical values that replace their `own`.
replacement_drops <- function(case, rows, name, own) {
  usual <- case$typical[[name]]$values
  drops <- matrix(0 * case$lean[rows], length(rows), length(usual))
  same <- match(own, usual, 0L)
  at <- which(col(drops) != same & !is.na(drops), arr.ind = TRUE)
  from <- rows[at[, 1L]]
  copies <- with_codes(case$fit, take_rows(case$x, from), name, usual[at[, 2L]])
  after <- ask_black_box(case$fit, copies, case$toward)$lean
  replace(drops, at, case$lean[from] - after)
}

# The `parts` for some `rows` of a case, by falling effect, and the rows from
# which one is `withheld`. Those that are `ruled` have other reasons to turn to.
black_box_reasons <- function(case, rows, ruled, style) {
  fit <- case$fit
  names <- as.character(if (length(rows) > 0L) weighed_columns(case))
  barred <- is_barred(fit, names)
  groups <- length(names) + seq_along(names)
  groups[!barred] <- column_groups(names[!barred], style)
  pairs <- rep(names, each = length(rows))
  found <- column_effects(case, rep(rows, length(names)), pairs)
  found <- lapply(found, matrix, length(rows), length(names))
  effects <- replace(found$effect, is.na(found$effect), 0)
  stuck <- which(rowSums(effects > least_effect) == 0L & !ruled)
  if (length(stuck) > 0L && !has_score_column(fit)) {
    path <- path_effects(case, rows[stuck], names)
    effects[stuck, ] <- path$effect
    found$lead[stuck, ] <- path$lead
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
    parts = describe_values(
      case, rows[at[, 1L]], names[at[, 2L]], found$lead[at]
    ),
    withheld = rows[all[barred[all[, 2L]], 1L]]
  )
}

# Along a path to the most typical row, the effects add up to the whole
# difference from it. Two opposite paths favour no end of the table.
path_effects <- function(case, rows, names) {
  effects <- lead <- matrix(0, length(rows), length(names))
  known <- which(lengths(lapply(case$typical[names], `[[`, "values")) > 0L)
  for (path in list(known, rev(known))) {
    moved <- take_rows(case$x, rows)
    before <- case$lean[rows]
    for (j in path) {
      usual <- case$typical[[names[[j]]]]$values[[1L]]
      own <- conformed_column(case$fit, moved, names[[j]])
      lead[, j] <- as.double(own) - usual
      moved <- with_codes(case$fit, moved, names[[j]], usual)
      after <- ask_black_box(case$fit, moved, case$toward)$lean
      effects[, j] <- effects[, j] + (before - after) / 2
      before <- after
    }
  }
  list(effect = replace(effects, is.na(effects), 0), lead = lead)
}

# A rule needs few columns, and may pass over one that plainly counts. These are
# the `parts` for unusual values in the columns `names`, for rows that have room
# beside the conditions `met`, of which some are `stated`.
unusual_reasons <- function(case, met, stated, names, style) {
  count <- tabulate(met$row[stated], nrow(case$x))
  open <- count > 0L & count < style$most
  names <- intersect(names, names(case$typical))
  rows <- lapply(names, function(name) {
    weighed <- met$row[which(met$column == name & (stated | !met$idle))]
    rows <- which(replace(open, weighed, FALSE))
    own <- as.double(conformed_column(case$fit, case$x, name))[rows]
    shares <- tail_shares(
      own, case$typical[[name]], column_spec(case$fit, name)
    )
    rows[shares < unusual_share]
  })
  names <- rep(names, lengths(rows))
  rows <- as.integer(unlist(rows))
  found <- column_effects(case, rows, names)
  rising <- order(met$effect, na.last = NA)
  greatest <- replace(double(length(open)), met$row[rising], met$effect[rising])
  floor <- pmax(least_effect_share * greatest[rows], least_effect)
  at <- which(found$effect > floor)
  at <- at[order(-found$effect[at])]
  describe_values(case, rows[at], names[at], found$lead[at])
}

# The share of the `usual` values that are each of `own`, or are further out.
tail_shares <- function(own, usual, spec) {
  same <- c(usual$shares, 0)[match(own, usual$values, length(usual$values) + 1)]
  if (spec$type == "category") {
    return(same)
  }
  ranked <- order(usual$values, na.last = NA)
  sums <- c(0, cumsum(usual$shares[ranked]))
  below <- sums[findInterval(own, usual$values[ranked]) + 1L]
  ifelse(is.na(own), same, pmin(below, max(sums) - below + same))
}

# What each of `rows` holds, in the matching one of the columns `names`.
describe_values <- function(case, rows, names, lead) {
  condition <- character(length(rows))
  for (at in split(seq_along(rows), match(names, names))) {
    name <- names[[at[[1L]]]]
    spec <- column_spec(case$fit, name)
    column <- conformed_column(case$fit, case$x, name)
    own <- column_values(column[rows[at]], spec)
    values <- unique(own)
    verb <- ifelse(is.na(values) | spec$type == "logical", "is", "==")
    text <- paste(format_name(name), verb, values_text(values, spec, NULL))
    condition[at] <- text[match(own, values)]
  }
  basis <- if (has_score_column(case$fit)) "approximate" else "black box"
  reason_parts(rows, basis, names, condition, side = lead_sides(lead))
}

lead_sides <- function(lead) {
  c("low", NA, "high")[2 + sign(lead) * (abs(lead) > least_effect)]
}
