# A short list has few distinct probabilities, so it ranks rows worse than its
# black box. With two classes, the area under the ROC curve shows by how much.

# Log odds are counted in steps this fine. Rows within one step count as tied.
score_step <- 0.02
score_steps <- 2000L

# The key `score` for a tally of the scored `rows`, or NULL.
score_key <- function(rows) {
  if (!is.null(rows$prob) && ncol(rows$prob) == 2L) {
    steps <- round(stats::qlogis(rows$prob[, 2L]) / score_step)
    pmin(pmax(steps, -score_steps / 2), score_steps / 2) + score_steps / 2 + 1
  }
}

# The black box's probability of the outcome `event` for each entry of a tally,
# or NA without that key.
black_box_chances <- function(tally, event) {
  steps <- tally[["score"]] %||% rep(NA_real_, nrow(tally))
  log_odds <- (steps - 1 - score_steps / 2) * score_step
  stats::plogis(if (event == 2L) log_odds else -log_odds)
}

# For each of the `cuts`, the area for the fit cut there, from a tally with that
# key. With no rule, that is the black box's.
ranking_areas <- function(counts, fit, cuts = 0:length(fit$rules)) {
  counts <- known_entries(counts)
  if (length(counts[["score"]]) == 0L || anyNA(counts$score)) {
    return(rep(NA_real_, length(cuts)))
  }
  counts$hit <- counts$truth == 2L
  own <- black_box_chances(counts, 2L)
  by_rule <- rule_frequencies(fit)[, 2L][counts$rule]
  vapply(cuts, function(cut) {
    placements(counts, ifelse(counts$rule <= cut, by_rule, own))$area
  }, 0)
}

# The share of the other side that each entry ranks rightly against, as its
# `place`. Their mean is the `area`, and `gap` is Kolmogorov and Smirnov's.
placements <- function(entries, chance) {
  hit <- entries$hit
  at <- match(chance, sort(unique(chance)))
  sums <- sum_by(entries$weight * cbind(!hit, hit), at, max(at))
  misses <- ratio(sums[, 1L], sum(sums[, 1L]))
  hits <- ratio(sums[, 2L], sum(sums[, 2L]))
  below <- cumsum(misses) - misses / 2
  list(
    place = ifelse(hit, below[at], 1 - (cumsum(hits) - hits / 2)[at]),
    area = sum(hits * below), gap = max(abs(cumsum(misses - hits)))
  )
}

# DeLong's interval. One worst-case draw keeps it open for a perfect ranking.
area_interval <- function(entries, chance, level) {
  placed <- placements(entries, chance)
  side <- entries$hit + 1L
  totals <- sum_by(entries$weight, side, 2L)
  residuals <- (placed$place - placed$area) / totals[side]
  entries <- observed_squares(entries, residuals * sum(totals), level)
  variance <- (heaviest_draw(entries) / min(totals) / 2)^2 +
    sum(entries$squares * residuals^2)
  reach <- stats::qnorm((1 + level) / 2) * sqrt(variance)
  pmin(1, pmax(0, placed$area + c(0, -reach, reach)))
}

ranks_worse <- function(auc) {
  isTRUE(auc[["black_box"]] - auc[["fit"]] > 0.01)
}

ranking_text <- function(auc) {
  if (!anyNA(auc)) {
    paste0(
      sprintf("The fit's probabilities have an AUC of %.3f, ", auc[["fit"]]),
      sprintf("against %.3f for the black box's.", auc[["black_box"]]),
      if (ranks_worse(auc)) {
        " To rank rows, predict with `prob_from = \"black_box\"`."
      }
    )
  }
}
