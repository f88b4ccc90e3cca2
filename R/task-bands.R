#' Cut a score into ordered decisions
#'
#' Describes a policy such as approve, refer or decline. Give the result as a
#' `threshold`. A row is in the last band whose lower end its score is above, so
#' a score that equals a cut-off is in the band below it.
#'
#' With `.class`, the score is the black box's probability of that class, and
#' two bands decide as a threshold at their cut-off does. Without it, the score
#' is the number that the black box gives, such as a claim frequency, a loss or
#' a dose, and the outcome is read as a number too.
#'
#' @param ... Two or more numbers in rising order: each band's lower end, named
#'   by the band. The first is `-Inf`, or for a probability may be 0. The others
#'   are finite, and for a probability are above 0 and below 1.
#' @param .class A single label: the class whose probability is cut. `NULL` cuts
#'   the black box's number.
#' @param x A `score_bands` object.
#' @return A list of class `score_bands`, with the named `lower` ends and the
#'   `class`. `format()` gives a string for each band.
#' @examples
#' policy <- score_bands(low = -Inf, middle = 0.2, high = 0.8, .class = 1)
#' policy
#' manual <- black_box(glm(am ~ wt, binomial, mtcars), threshold = policy)
#' predict(manual, head(mtcars))
#'
#' economy <- score_bands(poor = -Inf, fair = 18, good = 24)
#' mileage <- black_box(lm(mpg ~ wt, mtcars), threshold = economy)
#' predict(mileage, head(mtcars))
#' predict(mileage, head(mtcars), type = "score")
#' @export
score_bands <- function(..., .class = NULL) {
  new_bands(rlang::list2(...), .class)
}

# With `ties`, a band may start where the next does, and so hold no score.
new_bands <- function(ends, .class, ties = FALSE) {
  bands <- rlang::names2(ends)
  if (length(ends) < 2L || !all(nzchar(unpadded(bands)))) {
    stop_input(
      "{.fn score_bands} needs two or more bands, each named with its lower end,
       as in {.code score_bands(accept = -Inf, refer = 0.2)}."
    )
  }
  for (band in bands[duplicated(unpadded(bands))]) {
    stop_input("Bands must have different names, but {.val {band}} repeats.")
  }
  class <- if (!is.null(.class)) check_label(.class)
  range <- if (is.null(class)) c(-Inf, Inf) else c(0, 1)
  if (!is_single_number(ends[[1L]]) || ends[[1L]] > range[[1L]]) {
    stop_input(c(
      "The first band, {.val {bands[[1]]}}, must start at {range[[1]]}, not
       {describe_value(ends[[1]])}, so that every score has a band.",
      i = if (is.null(class)) "To cut a class's probability, give
           {.arg .class}."
    ))
  }
  cuts <- vapply(seq_along(ends)[-1L], function(j) {
    open <- c("min", "max")
    check_number(ends[[j]], range[[1L]], range[[2L]], open, arg = bands[[j]])
  }, 0)
  for (j in which(diff(cuts) < 0 | diff(cuts) == 0 & !ties)) {
    stop_input(
      "Lower ends must rise, but {.val {bands[[j + 2]]}} starts at
       {cuts[[j + 1]]} and {.val {bands[[j + 1]]}} at {cuts[[j]]}."
    )
  }
  lower <- stats::setNames(c(-Inf, cuts), bands)
  structure(list(lower = lower, class = class), class = "score_bands")
}

check_label <- function(x, arg = rlang::caller_arg(x)) {
  if (!is.atomic(x) || length(x) != 1L || is.na(x)) {
    stop_input("{.arg {arg}} must be one label, not {describe_value(x)}.")
  }
  format_label(unname(x))
}

#' @rdname score_bands
#' @export
format.score_bands <- function(x, ...) {
  cuts <- format_number(band_cuts(x))
  ranges <- c(paste("up to", cuts), paste("above", cuts[[length(cuts)]]))
  paste(class_words(band_names(x)), replace(ranges, is_empty_band(x), "never"))
}

#' @rdname score_bands
#' @export
print.score_bands <- function(x, ...) {
  writeLines(c(paste0("Bands of ", banded_text(x), ":"), paste(" ", format(x))))
  invisible(x)
}

banded_text <- function(bands) {
  if (is.null(bands$class)) {
    return("the score")
  }
  paste("the probability of", class_words(bands$class))
}

band_names <- function(bands) {
  names(bands$lower)
}

band_cuts <- function(bands) {
  unname(bands$lower[-1L])
}

is_empty_band <- function(bands) {
  unname(diff(c(bands$lower, Inf)) == 0)
}

# Does `decision` cut a number that is no class's probability?
cuts_number <- function(decision) {
  !is.null(decision$bands) && is.null(decision$bands$class)
}

# `classes` may be unknown yet.
check_bands <- function(bands, classes) {
  if (!is.null(classes) && !isTRUE(bands$class %in% classes)) {
    stop_input(c(
      "{.fn score_bands} needs a {.arg .class} whose probability to cut:
       {.or {.val {classes}}}.",
      x = if (!is.null(bands$class)) "{.val {bands$class}} is unknown."
    ))
  }
  bands
}

# The number that `bands` cut, for each row of `scores`.
banded_score <- function(scores, bands) {
  if (is.null(bands$class)) {
    return(scores[["score"]])
  }
  classes <- colnames(scores$prob)
  unname(scores$prob[, match(check_bands(bands, classes)$class, classes)])
}

band_of <- function(score, bands) {
  passed <- findInterval(score, band_cuts(bands), left.open = TRUE)
  new_classes(passed + 1L, band_names(bands))
}

# What each band (a column) costs for each of `values`: twice the distance to
# every cut-off that lies between the two. A value of 1 or 0 gives a threshold's
# costs of a miss and a false alarm. The difference between two bands is linear
# in the value, so a mean or a probability gives its expectation.
band_costs <- function(values, bands) {
  cuts <- band_cuts(bands)
  beyond <- 2 * outer(values, cuts, "-")
  under <- outer(seq_along(cuts), seq_along(bands$lower), ">=")
  costs <- pmax(beyond, 0) %*% under + pmax(-beyond, 0) %*% !under
  `colnames<-`(costs, band_names(bands))
}
