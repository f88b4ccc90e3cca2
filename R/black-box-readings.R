# Whether the outcomes show that a model is being read wrongly.

# Other ways in which a model could be meant, because it keeps no record. Each
# has its `black_box`, its `words` and its `cure`. One that is `open` is as
# likely as the usual reading, so only outcomes or the user can rule it out.
other_readings <- function(bb, x) {
  UseMethod("other_readings", structure(list(), class = bb$kind))
}

#' @export
other_readings.default <- function(bb, x) {
  list()
}

check_readings <- function(bb, x, scores, truth) {
  labelled <- length(unique(truth[!is.na(truth)])) > 1L
  chances <- function(scores) score_values(scores) %||% one_hot(scores$class)
  own <- chances(scores)
  readings <- Filter(\(one) labelled || isTRUE(one$open), other_readings(bb, x))
  swapped <- if (labelled) list(swapped_reading(bb, own, truth))
  for (reading in c(readings, swapped)) {
    other <- reading$prob %||% chances(black_box_scores(
      reading$black_box, x, scored_outcomes(scores), !is.null(scores$prob),
      decided = FALSE
    ))
    problem <- if (!labelled && any(other != own)) {
      "gives other results with {reading$words}, and does not record which is
       right."
    } else if (labelled && fits_better(other, own, truth, reading$open)) {
      "fits the outcomes better with {reading$words}."
    }
    if (!is.null(problem)) {
      stop_input(c(
        paste("The black box ({bb$label})", problem), i = "{reading$cure}"
      ))
    }
  }
}

# Each true class gets the column of `prob` that goes with it most. A number
# is turned about its mean.
swapped_reading <- function(bb, prob, truth) {
  if (gives_number(bb)) {
    return(list(
      prob = 2 * mean(prob) - prob, words = "its number reversed",
      cure = "Bands need a number that predicts the outcome, so convert it."
    ))
  }
  means <- sum_by(prob, as.integer(truth), ncol(prob)) /
    pmax(1, tabulate(truth, ncol(prob)))
  order <- rev(seq_len(ncol(prob)))
  for (step in if (ncol(prob) != 2L) order) {
    best <- arrayInd(which.max(means), dim(means))
    order[[best[[1L]]]] <- best[[2L]]
    means[best[[1L]], ] <- means[, best[[2L]]] <- -1
  }
  cure <- if (is.null(score_column_name(bb))) {
    "Name them in the model's order, with `black_box(classes = )`."
  } else {
    "Give `score_column()` the class whose probability the column holds."
  }
  list(prob = prob[, order], words = "its classes swapped", cure = cure)
}

# Paired tests of ranking and of squared error. A model that was trained on
# balanced classes, or is too sure, has a large squared error when it is read
# rightly, so the other reading must rank better in any case.
fits_better <- function(other, own, truth, open = NULL) {
  known <- which(!is.na(truth))
  hits <- outcome_values(truth[known])
  gain <- function(measure) {
    by_row <- function(prob) rowSums(measure(prob[known, , drop = FALSE]))
    gains <- by_row(other) - by_row(own)
    mean(gains) / max(stats::sd(gains), 1e-12) * sqrt(length(gains))
  }
  ranking <- gain(function(prob) {
    ranks <- apply(prob, 2L, mean_ranks)
    (ranks - (nrow(prob) + 1) / 2) * scale(hits, scale = FALSE)
  })
  squares <- gain(function(prob) -(prob - hits)^2)
  errors <- if (isTRUE(open)) 2 else 3
  ranking > errors || (ranking > 1 && squares > errors)
}
