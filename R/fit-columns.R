# What a fit keeps of its columns, so that it can explain decisions later.

most_typical_classes <- 10L

# * `labels`: the columns' `label` attributes.
# * `spread`: `summarise_columns()` of the table `x`.
# * `linked`: `find_linked()` of the same.
# * `typical`: for each class, each column's `typical_values()` in the rows of
#   `rows` that the black box kept from that class. With many classes, one set
#   from all rows serves for all.
# * `toward`: for each class, the one whose lean explains it. A middle band is
#   explained as a step towards the end that has fewer rows on its side.
# * `effects`: only for a score column, which cannot score a changed row. For
#   each class, the `additive_effects()` of the columns on the lean to it.
new_column_summary <- function(x, rows, task, labels, black_box) {
  columns <- attr(x, "columns")
  rows <- slice_rows(rows, golden_rows(nrow(rows$x), most_summary_rows))
  scored <- conformed_columns(rows$x, columns)
  classes <- seq_along(task$decisions)
  toward <- classes
  bands <- !is.null(task_bands(task))
  if (bands) {
    counts <- tabulate(rows$class, length(classes))
    up <- cumsum(counts) - counts >= sum(counts) - cumsum(counts)
    middle <- -range(classes)
    toward[middle] <- ifelse(up, length(classes), 1L)[middle]
  }
  others <- if (!bands && length(classes) > most_typical_classes) {
    list(seq_len(nrow(scored)))
  } else {
    Map(contrasting_rows, classes, toward, list(rows), list(task))
  }
  x <- conformed_columns(x, columns)
  list(
    labels = labels, spread = summarise_columns(x), linked = find_linked(x),
    toward = toward, typical = lapply(others, function(some) {
      Map(typical_values, take_rows(scored, some), columns)
    }),
    effects = if (!is.null(score_column_name(black_box))) {
      scored <- scored[names(without_score_column(columns, black_box))]
      Map(function(class, base) {
        additive_effects(scored, class_lean(rows, class, task), base)
      }, toward, others)
    }
  )
}

# The rows that one of `class` is compared with: those that got another. Too few
# would be no summary, so those that lean least to it fill up their number.
contrasting_rows <- function(class, toward, rows, task, least = 20L) {
  other <- !reaches(as.integer(rows$class), class, toward)
  ranked <- order(!other, class_lean(rows, toward, task))
  utils::head(ranked, max(least, sum(other)))
}

# Is each of the codes `decided` the `class`, or a band past it `toward` an end?
reaches <- function(decided, class, toward) {
  decided >= min(class, toward) & decided <= max(class, toward)
}

# How strongly the black box's `scores` speak for `class`: its log odds, or what
# it saves over the next best decision. Bands lean to one end or other.
class_lean <- function(scores, class, task) {
  log_odds <- \(chance) log((chance + 1e-7) / (pmax(1 - chance, 0) + 1e-7))
  if (!is.null(task_bands(task))) {
    score <- scores[["score"]]
    score <- if (cuts_number(task$decision)) score else log_odds(score)
    return(if (class == 1L) -score else score)
  }
  prob <- outcome_chances(scores)
  own <- cbind(seq_len(nrow(prob)), class)
  costs <- task$costs
  if (!is.null(task$decision$costs)) {
    costs <- decision_costs(task$decision, task$outcomes)
  } else if (all(colSums(task$right) > 0)) {
    return(log_odds((prob %*% task$right)[own]))
  }
  costs <- prob %*% costs
  row_minima(replace(costs, own, Inf)) - costs[own]
}

# The fit's own summary, or one of the rows `reference` in its place.
find_column_summary <- function(fit, reference) {
  summary <- fit[["column_summary"]]
  if (is.null(reference)) {
    return(summary)
  }
  reference <- as_table(reference)
  check_has_rows(reference)
  rows <- read_table(fit$layout, reference, arg = "reference")
  some <- slice_rows(rows, golden_rows(nrow(reference), most_summary_rows))
  new_column_summary(
    rows$x, score_rows(some, fit$black_box, fit$task), fit$task,
    c(summary$labels, column_labels(reference)), fit$black_box
  )
}
