# The one check of a user's model, before anything is learned from it.

# `truth` has the true classes or numbers of the rows `x`, or is NULL. Gives
# whether the model seems to have memorised the rows that are to be `held` out.
check_black_box <- function(bb, x, truth = NULL, classes = levels(truth),
                            held = NULL) {
  if (bb$kind == "fitted" || nrow(x) < 2L) {
    return(FALSE)
  }
  rows <- golden_rows(nrow(x), 10000L)
  x <- take_rows(x, rows)
  keeping_seed({
    before <- random_state()
    scores <- black_box_scores(bb, x, classes)
    values <- score_values(scores)
    # A model that draws its answers at random has no one answer to compare.
    steady <- identical(before, random_state()) || (
      !is.null(values) &&
        identical(values, score_values(black_box_scores(bb, x, classes)))
    )
    if (steady) check_batches(bb, x, scores)
    check_readings(bb, x, scores, truth[rows])
    if (is.numeric(truth)) check_level(bb, scores$score, truth[rows])
    at <- if (!is.null(truth)) which(rows %in% held & !is.na(truth[rows]))
    length(at) > 0L && !is.null(values) && has_memorised(
      bb, take_rows(x, at), values[at, , drop = FALSE], truth[rows][at]
    )
  })
}

# The checks read a number as they read probabilities: as a matrix of what the
# black box expects of `outcome_values()`. It is NULL for bare classes.
score_values <- function(scores) {
  scores$prob %||% if (!is.null(scores$score)) matrix(scores$score)
}

outcome_values <- function(truth) {
  if (is.factor(truth)) one_hot(truth) else matrix(truth)
}

scored_outcomes <- function(scores) {
  colnames(scores$prob) %||% levels(scores$class)
}

# The outcomes of memorised rows fit the probabilities better than those expect.
# So do any rows under a model that is too unsure, but only a memory also has a
# spike at each row, towards its outcome. A spike is what a probability has
# beyond those of two near rows, one on either side.
has_memorised <- function(bb, x, prob, truth) {
  errors <- function(gains) sum(gains) / sqrt(max(sum(gains^2), 1e-300))
  residuals <- outcome_values(truth) - prob
  if (errors(rowSums(residuals * (prob - mean(prob)))) <= 3) {
    return(FALSE)
  }
  near <- or_null(lapply(c(-0.02, 0.02), function(step) {
    score_values(black_box_scores(bb, nudged_rows(x, step), levels(truth)))
  }))
  if (length(near) == 0L) {
    return(FALSE)
  }
  between <- pmin(pmax(prob, do.call(pmin, near)), do.call(pmax, near))
  gains <- rowSums(residuals * (prob - between))
  # Four to one must point that way, and by more than a smooth peak would.
  errors(gains) > 2.5 &&
    sum(gains) > max(0.6 * sum(abs(gains)), 1e-3 * sum(residuals^2))
}

# Each number moves up or down its column by a share `step` of the rows. The
# opposite `step` moves it the other way. Call it within `keeping_seed()`.
nudged_rows <- function(x, step) {
  set.seed(1L)
  new_table(lapply(x, function(column) {
    if (!is.numeric(column) || !is.null(dim(column))) {
      return(column)
    }
    ranks <- mean_ranks(unclass(column))
    count <- sum(!is.na(ranks))
    moves <- sample(c(-step, step), length(ranks), TRUE) * count
    column[order(ranks)[pmin(pmax(round(ranks + moves), 1), count)]]
  }))
}

# A fit shows its black box only the deferred rows, so a row's scores must not
# depend on the rows beside it. Some rows of one class are scored backwards, and
# a few alone. A batch without a column's first text shifts `factor()`'s codes.
check_batches <- function(bb, x, scores) {
  alike <- which(scores$class == scores$class[[1L]])
  shifted <- lapply(utils::head(Filter(is.character, x), 5L), function(text) {
    utils::head(which(as.integer(factor(as_utf8(text))) > 1L), 100L)
  })
  batches <- c(
    list(rev(utils::head(alike, min(100L, nrow(x) %/% 2L)))),
    Filter(length, shifted), spread_rows(nrow(x), 3L)
  )
  cure <- "Make each result depend on its own row alone: fix centres, scales and
    levels at their training values, and take no column from the workspace."
  values <- score_values(scores)
  unit <- if (gives_number(bb)) max(stats::sd(values), abs(values) / 1e3) else 1
  for (rows in batches) {
    again <- withCallingHandlers(
      suppressWarnings(
        black_box_scores(bb, take_rows(x, rows), scored_outcomes(scores))
      ),
      error = function(error) {
        stop_input(parent = error, c(
          "The black box ({bb$label}) fails on {count_text(length(rows), 'row')}
           that it scores in a larger batch.", i = cure
        ))
      }
    )
    alike <- if (is.null(score_values(again)) || is.null(values)) {
      identical(again$class, scores$class[rows])
    } else {
      max(abs(score_values(again) - values[rows, , drop = FALSE])) <= unit / 1e3
    }
    if (!alike) {
      stop_input(c(
        "The black box ({bb$label}) gives a row other results in another
         batch.", i = cure
      ))
    }
  }
}
