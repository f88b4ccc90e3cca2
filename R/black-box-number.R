# Black boxes that give a number, such as a rate or an amount, and not classes.

# A model that is known to be `numeric` always does. One that names no classes
# does when its bands ask for a number.
gives_number <- function(bb) {
  isTRUE(bb$numeric) || cuts_number(bb$decision)
}

# Whether a model gives a number, if it gives that or classes at all. `found` is
# what it has instead.
is_numeric_model <- function(label, found, classes, number = FALSE) {
  if (!classes && !number) {
    stop_input(c(
      "{.arg model} must be a classifier or a supported regression, but this
       {label} model has {found}.",
      i = predict_hint
    ))
  }
  !classes
}

check_number_bands <- function(bb) {
  if (!cuts_number(bb$decision)) {
    stop_input(c(
      "The black box ({bb$label}) gives a number, not classes or their
       probabilities.",
      i = "Cut it into decisions with {.fn score_bands} and no {.arg .class}, as
           in {.code threshold = score_bands(accept = -Inf, refer = 0.2)}.",
      i = if (bb$kind == "score_column") {
        "If it is a probability, give {.fn score_column} its {.arg class}."
      }
    ))
  }
}

# As `black_box_scores()`. Only rows that are to be `decided` need bands.
number_scores <- function(bb, x, decided) {
  score <- if (nrow(x) > 0L) run_black_box(bb, x, FALSE, NULL)$score
  scores <- list(class = NULL, prob = NULL, score = as.double(score))
  if (decided) {
    check_number_bands(bb)
    scores$class <- decide_scores(scores, bb)
  }
  scores
}

read_score <- function(output, rows, source = "The black box's output") {
  if (inherits(output, "class_and_prob")) {
    output <- output$class
  }
  if (is.data.frame(output) && ncol(output) == 1L) {
    output <- output[[1L]]
  }
  if (!is.numeric(output) || length(output) != NROW(output)) {
    stop_input(c(
      "{source} must be one number for each row, not {describe_value(output)}.",
      i = "To cut a class's probability, give {.fn score_bands} a
           {.arg .class}."
    ))
  }
  score <- as.double(output)
  check_each_row(score, rows, source)
  for (row in which(is.infinite(score))) {
    stop_input("{source} must be finite, but is {score[[row]]} for row {row}.")
  }
  list(score = score)
}
