# Whatever a model returns is checked and normalised here. The result, called
# scores, is `class`, a factor, and `prob`, a matrix with a column for each of
# its levels or NULL. Under bands, `class` is the band, and `prob` still has the
# outcomes. A black box that gives a number has that as `score`, and no `prob`.

# `classes` are the outcomes that the result must be expressed in, if any.
black_box_scores <- function(bb, x, classes = NULL, prob = TRUE,
                             decided = TRUE) {
  if (gives_number(bb)) {
    return(number_scores(bb, x, decided))
  }
  bb <- with_score_classes(bb, classes)
  known <- bb$classes %||% classes
  bands <- bb$decision$bands
  if (nrow(x) == 0L) {
    classes <- classes %||% known %||% character()
    none <- matrix(0, 0L, length(classes), dimnames = list(NULL, classes))
    class <- new_classes(integer(), band_names(bands) %||% classes)
    return(list(class = class, prob = if (prob) none))
  }
  decides <- !is.null(bb$decision) && !bb$decision$own
  if (prob || decides) {
    check_cells(rows = nrow(x), classes = length(known))
  }
  scores <- run_black_box(bb, x, prob || decides, known)
  if (decides) {
    scores <- express_scores(scores, classes %||% known)
    scores$class <- decide_scores(scores, bb)
  }
  if (!prob) {
    scores["prob"] <- list(NULL)
  }
  if (!is.null(bands)) {
    return(scores)
  }
  express_scores(express_scores(scores, bb$classes), classes)
}

# For a model whose class need not be the one with the largest probability.
class_and_prob <- function(class, prob) {
  structure(list(class = class, prob = prob), class = "class_and_prob")
}

# The probabilities from a model that may know its classes only by codes: 0, 1
# and so on, or FALSE and TRUE. These name the columns unless the outcome's
# labels turn out to be others. Classes that each have their `own_odds` are
# scaled to sum to 1. A number is left as it is.
coded_prob <- function(prob, bb, second_on_ties = FALSE, own_odds = FALSE) {
  if (gives_number(bb)) {
    return(prob)
  }
  prob <- class_columns(prob)
  if (own_odds) {
    prob <- prob / rowSums(prob)
  }
  response <- unname(attr(bb$model[["terms"]], "dataClasses")[1L])
  codes <- seq_len(ncol(prob)) - 1L
  codes <- if (identical(response, "logical")) c(FALSE, TRUE) else codes
  structure(
    prob, codes = if (is.null(bb$classes)) as.character(codes),
    ties = if (second_on_ties && ncol(prob) == 2L) "last"
  )
}

# A model of two classes may give only the second one's column.
class_columns <- function(prob) {
  if (NCOL(prob) == 1L) matrix(c(1 - prob, prob), ncol = 2L) else prob
}

read_output <- function(output, rows, classes,
                        source = "The black box's output") {
  output <- complete_named_column(output, classes)
  if (is.data.frame(output)) {
    output <- unpack_table(output, source)
  }
  if (!inherits(output, "class_and_prob")) {
    return(read_values(output, rows, classes, source))
  }
  decided <- read_output(output$class, rows, classes, source)
  if (is.null(output$prob)) {
    return(list(class = decided$class, prob = NULL))
  }
  scores <- read_output(output$prob, rows, classes, source)
  scores$class <- express_scores(decided, levels(scores$class))$class
  scores
}

read_values <- function(output, rows, classes, source) {
  if (is.null(output) || !is.atomic(output) || length(dim(output)) > 2L) {
    stop_input(
      "{source} must be classes or probabilities, not {describe_value(output)}."
    )
  }
  check_each_row(output, rows, source)
  if (NCOL(output) > 1L) {
    read_probabilities(output, classes, source)
  } else if (is.numeric(output)) {
    read_numbers(as.vector(output), classes, source)
  } else {
    list(class = as_classes(unname(output), rows, "predict"), prob = NULL)
  }
}

check_each_row <- function(output, rows, source) {
  if (NROW(output) != rows) {
    stop_input(c(
      "{source} must have one result for each of the {rows} row{?s}, not
       {NROW(output)}.",
      i = if (NROW(output) < rows) "Some models drop rows with missing values."
    ))
  }
  check_complete(output, source)
}

# A lone column that is named for one of two classes is that one's probability.
# "0" does not count, as it is also what Python calls a column with no name.
complete_named_column <- function(output, classes) {
  if (length(classes) != 2L || !identical(ncol(output), 1L)) {
    return(output)
  }
  name <- setdiff(colnames(output), "0")
  named <- classes %in% name | paste0(".pred_", classes) %in% name
  prob <- as.matrix(output)
  if (!any(named) || !is.double(prob) || any(prob > 1 + 1e-6, na.rm = TRUE)) {
    return(output)
  }
  class_columns(pmin(prob, 1))[, if (named[[2L]]) 1:2 else 2:1, drop = FALSE]
}

# Tables follow tidymodels: `.pred_class`, and `.pred_<class>` for each class.
unpack_table <- function(output, source) {
  if (ncol(output) == 1L) {
    return(output[[1L]])
  }
  numeric <- vapply(output, is.numeric, NA)
  decided <- !numeric & names(output) == ".pred_class"
  if (!all(numeric | decided)) {
    stop_input(
      "{source} must hold a probability in each column, but
       {.val {names(output)[!numeric & !decided][[1]]}} is not numeric."
    )
  }
  prob <- as.matrix(take_columns(output, which(numeric)))
  if (any(decided)) class_and_prob(output[[which(decided)]], prob) else prob
}

# A bare number is a label or the second class's probability. Where 0 or 1
# would mean different classes under the two readings, it is always a label,
# so that a row reads the same in any batch.
read_numbers <- function(output, classes, source) {
  clash <- any(match(c("0", "1"), classes) != 1:2, na.rm = TRUE)
  binary <- is.null(classes) || length(classes) == 2L
  if (binary && !clash && min(output) >= 0 && max(output) <= 1) {
    scores <- read_probabilities(class_columns(output), classes, source)
    prob <- if (is.double(output)) scores$prob
    return(list(class = scores$class, prob = prob))
  }
  if (!all(is.finite(output) & output == round(output))) {
    check_unit_range(output, source)
    stop_input(c(
      "{source} is one probability per row, which is ambiguous for the classes
       {.val {classes}}.",
      i = "Return a matrix with a named column for each class."
    ))
  }
  list(class = number_factor(output), prob = NULL)
}

check_unit_range <- function(prob, source) {
  if (min(prob) < 0 || max(prob) > 1 + 1e-6) {
    stop_input(c(
      "{source} must be probabilities between 0 and 1, not numbers from
       {signif(min(prob), 3)} to {signif(max(prob), 3)}.",
      i = "Margins and log-odds must be converted first, as by {.fn plogis}.",
      i = "To decide by a rate or an amount, use {.fn score_bands}."
    ))
  }
}

read_probabilities <- function(prob, classes, source) {
  if (!is.numeric(prob)) {
    stop_input("{source} must be numeric, not a {typeof(prob)} matrix.")
  }
  check_unit_range(prob, source)
  labels <- probability_labels(prob, classes, source)
  totals <- .rowSums(prob, nrow(prob), ncol(prob))
  # The slack admits probabilities that were rounded to two decimals.
  off <- which(abs(totals - 1) > min(0.1, 0.0051 * ncol(prob)))
  if (length(off) > 0L) {
    stop_input(
      "{source} must sum to 1 in each row, but row {off[[1]]} sums to
       {signif(totals[[off[[1]]]], 3)}."
    )
  }
  ties <- attr(prob, "ties") %||% "first"
  prob <- unclass(prob) / totals
  attributes(prob) <- list(dim = dim(prob), dimnames = list(NULL, labels))
  list(class = new_classes(max.col(prob, ties), labels), prob = prob)
}

probability_labels <- function(prob, classes, source) {
  labels <- colnames(prob)
  codes <- attr(prob, "codes")
  if (!is.null(labels)) {
    if (isTRUE(all(startsWith(labels, ".pred_") & !labels %in% classes))) {
      labels <- substring(labels, nchar(".pred_") + 1L)
    }
    if (anyNA(labels) || anyDuplicated(labels) > 0L) {
      stop_input("{source} must have a different class name for each column.")
    }
    labels
  } else if (is.null(classes) || (!is.null(codes) && all(codes %in% classes))) {
    codes %||% as.character(seq_len(ncol(prob)) - 1L)
  } else if (length(classes) == ncol(prob)) {
    classes
  } else {
    stop_input(c(
      "{source} has {ncol(prob)} unnamed classes, but there are
       {length(classes)} labels: {.val {classes}}.",
      i = "Name the model's classes, in its order, with
           {.code black_box(classes = )}."
    ))
  }
}

# `scores` in exactly the levels `classes`. Only a label that is never used
# can be left out.
express_scores <- function(scores, classes) {
  labels <- levels(scores$class)
  if (is.null(classes) || identical(labels, classes)) {
    return(scores)
  }
  place <- match_classes(labels, classes)
  used <- tabulate(scores$class, length(labels)) > 0L
  if (!is.null(scores$prob)) {
    used <- used | colSums(scores$prob) > 0
    prob <- matrix(0, nrow(scores$prob), length(classes))
    prob[, place[!is.na(place)]] <- scores$prob[, !is.na(place)]
    colnames(prob) <- classes
    scores$prob <- prob
  }
  if (anyNA(place[used])) {
    stop_input(c(
      "The black box gave the unknown label
       {.val {labels[used & is.na(place)][[1]]}}. The classes are
       {.val {classes}}.",
      i = "If it is a class, list it in {.code black_box(classes = )} and in the
           levels of the outcome."
    ))
  }
  scores$class <- new_classes(place[scores$class], classes)
  scores
}
