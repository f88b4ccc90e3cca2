# A fit shows its black box only the deferred rows, so a row's scores must not
# depend on the rows beside it, as they do after `scale(x)` or a lag.

# Models that run code of the user's, or of an unknown package.
opaque_kinds <- c("function", "custom", "unknown", "caret", "tidymodels")

# `scores` are those of the rows `x` in one batch. Rows of one class are scored
# again backwards, and a few rows alone.
warn_batch_dependence <- function(bb, x, scores) {
  if (!bb$kind %in% opaque_kinds || nrow(x) < 2L) {
    return(invisible())
  }
  alike <- which(scores$class == scores$class[[1L]])
  alike <- rev(utils::head(alike, min(100L, nrow(x) %/% 2L)))
  for (rows in c(list(alike), varied_rows(x))) {
    again <- score_aside(bb, take_rows(x, rows), levels(scores$class))
    if (is.null(again)) break
    if (scores_differ(again, scores, rows)) {
      warn_user(c(
        "The black box ({bb$label}) gives a row other results in another batch,
         so the rows that a fit defers may get unexpected classes.",
        i = "Make each result depend on its own row alone. Fix centres, scales
             and levels at their training values, and do not sort or lag."
      ))
      break
    }
  }
}

# A few row numbers. They differ in their text, which `data.matrix()` and
# `factor()` number anew in each batch.
varied_rows <- function(x) {
  other_text <- vapply(Filter(is.character, x), function(text) {
    match(TRUE, text != text[[1L]])
  }, 0L)
  rows <- c(1L, other_text[!is.na(other_text)], spread_rows(nrow(x), 3L))
  utils::head(unique(rows), 4L)
}

scores_differ <- function(again, scores, rows) {
  if (is.null(again$prob) || is.null(scores$prob)) {
    return(any(again$class != scores$class[rows]))
  }
  max(abs(again$prob - scores$prob[rows, , drop = FALSE])) > 1e-3
}

# Scores that leave R's stream alone. NULL if they fail, or may be random.
score_aside <- function(bb, x, classes) {
  global <- globalenv()
  seed <- global$.Random.seed
  on.exit(if (!is.null(seed)) global$.Random.seed <- seed)
  score <- function() suppressWarnings(black_box_scores(bb, x, classes))
  tryCatch(
    {
      scores <- score()
      steady <- identical(seed, global$.Random.seed) ||
        (!is.null(scores$prob) && identical(scores, score()))
      if (steady) scores
    },
    error = function(error) {
      warn_user(c(
        "The black box ({bb$label}) failed on a smaller batch of the same rows,
         and may fail on those that a fit defers.",
        x = "{conditionMessage(error)}"
      ))
      NULL
    }
  )
}
