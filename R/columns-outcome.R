# The classes, or numbers, that travel beside a table.

# A factor with the user's own labels, unused levels and missing values kept.
as_classes <- function(y, rows = length(y), arg = rlang::caller_arg(y)) {
  force(arg)
  if (is.data.frame(y) && ncol(y) == 1L) {
    y <- y[[1L]]
  }
  y <- read_column(y)
  type <- column_type(y)
  if (!type %in% c("category", "ordered", "logical", "number")) {
    stop_input(
      "{.arg {arg}} must be a vector of classes, not {describe_value(y)}."
    )
  }
  check_one_for_each(y, rows, arg)
  if (type == "number") {
    check_not_continuous(as.double(y), arg)
    return(number_factor(y))
  }
  if (type == "logical") {
    return(new_classes(as.integer(y) + 1L, c("FALSE", "TRUE")))
  }
  y <- merge_padded(conform_category(y, list(type = "category"), arg))
  check_class_count(levels(y))
  y
}

check_one_for_each <- function(y, rows, arg) {
  if (length(y) != rows) {
    stop_input(
      "{.arg {arg}} must have one value for each of the {rows} row{?s}, not
       {length(y)}."
    )
  }
}

# A blank cell is missing, and labels that differ only in their padding are one
# class, under its commonest spelling.
merge_padded <- function(y) {
  bare <- unpadded(levels(y))
  if (all(nzchar(bare)) && anyDuplicated(bare) == 0L) {
    return(y)
  }
  by_use <- order(-tabulate(y, nlevels(y)))
  spelling <- by_use[match(bare, bare[by_use])]
  kept <- sort(unique(spelling[nzchar(bare)]))
  new_classes(match(spelling, kept)[y], levels(y)[kept])
}

unpadded <- function(labels) {
  trimws(as_utf8(labels), whitespace = "[\\h\\v]")
}

# As `match()`. Some models answer 0 and 1 for FALSE and TRUE.
match_classes <- function(labels, classes) {
  if (all(labels %in% 0:1) && all(classes %in% c(FALSE, TRUE))) {
    labels <- labels == "1"
  }
  match(unpadded(labels), unpadded(classes))
}

# The classes to learn from.
as_outcome <- function(y, rows, arg) {
  classes <- as_classes(y, rows, arg)
  numbers <- column_type(if (is.data.frame(y)) y[[1L]] else y) == "number"
  sizes <- tabulate(classes, nlevels(classes))
  # Counts thin out towards their largest value, as codes seldom do.
  thins_out <- length(sizes) > 2L && 4 * sizes[[length(sizes)]] < max(sizes)
  if (numbers && thins_out && as.double(levels(classes)[[1L]]) >= 0) {
    tell_user(c(
      "The outcome looks like counts. Its {nlevels(classes)} values, from
       {levels(classes)[[1L]]} to {rev(levels(classes))[[1L]]}, are treated as
       unrelated classes.",
      i = "For none against some, use {.code y > 0}. If these are classes, use
           {.fn factor}. To decide by the expected count, use
           {.fn score_bands}."
    ))
  }
  classes
}

# The numbers to learn from, where bands cut a number. Some may be missing.
as_numeric_outcome <- function(y, rows, arg) {
  y <- bare_values(if (is.data.frame(y) && ncol(y) == 1L) y[[1L]] else y)
  if (!column_type(y) %in% c("number", "logical")) {
    stop_input(c(
      "{.arg {arg}} must be numbers, not {describe_value(y)}.",
      i = "To cut a class's probability, give {.fn score_bands} a
           {.arg .class}."
    ))
  }
  check_one_for_each(y, rows, arg)
  y <- as.double(y)
  for (row in which(is.infinite(y))) {
    stop_input("{.arg {arg}} must be finite, but is {y[[row]]} in row {row}.")
  }
  y
}

# A factor by which to draw rows evenly: the classes, or ranges of a number.
# Ties stay together, so the few rows with a claim are apart from the zeros.
outcome_strata <- function(y) {
  if (is.factor(y)) {
    return(y)
  }
  ends <- stats::quantile(y, c(1:4 / 5, 0.95), na.rm = TRUE, type = 1L)
  factor(findInterval(y, unique(ends), left.open = TRUE))
}

# A labelled outcome as its bare codes, if `classes` are those and not labels.
as_named_in <- function(y, classes) {
  codes <- value_labels(y)
  by_code <- !is.null(codes) && !any(names(codes) %in% classes) &&
    any(code_text(codes) %in% classes)
  if (by_code) bare_values(y) else y
}

# `classes` of a prediction, ordered if the outcome was, so that they compare.
order_classes <- function(classes, ordered) {
  if (isTRUE(ordered)) {
    class(classes) <- c("ordered", "factor")
  }
  classes
}

new_classes <- function(codes, classes) {
  attributes(codes) <- list(levels = classes, class = "factor")
  codes
}

# As `factor()`, with labels that tell all numbers apart.
number_factor <- function(numbers) {
  numbers <- as.double(numbers)
  values <- sort(unique(numbers))
  new_classes(match(numbers, values), format_number(values))
}

check_not_continuous <- function(y, arg) {
  values <- sort(unique(y))
  many <- length(values) > max(20, min(100, length(y) / 4))
  if (many || any(values != round(values))) {
    stop_input(c(
      "{.arg {arg}} looks continuous, with {length(values)} distinct number{?s}
       such as {values[[length(values)]]}. Classes were expected.",
      i = "Group it with {.fn cut}, or use {.fn factor} if these are classes.",
      i = "If the outcome is a number, give {.arg threshold} as
           {.fn score_bands}."
    ))
  }
}

# `y` in the levels `classes`. A label outside them is an error.
conform_classes <- function(y, classes, rows = length(y),
                            arg = rlang::caller_arg(y)) {
  force(arg)
  y <- as_named_in(y, classes)
  # Many known classes in few rows would otherwise look continuous.
  if (identical(column_type(y), "number")) {
    numbered <- number_factor(bare_values(y))
    y <- if (all(levels(numbered) %in% classes)) numbered else y
  }
  y <- as_classes(y, rows, arg)
  place <- match_classes(levels(y), classes)
  unknown <- intersect(observed_classes(y), levels(y)[is.na(place)])
  if (length(unknown) > 0L) {
    stop_input(
      "{.arg {arg}} has the unknown {cli::qty(unknown)}label{?s}
       {.val {unknown}}. The classes are {.val {classes}}."
    )
  }
  new_classes(place[y], classes)
}

observed_classes <- function(y) {
  levels(y)[tabulate(y, nlevels(y)) > 0L]
}

check_several_classes <- function(y, arg = rlang::caller_arg(y)) {
  if (is.numeric(y)) {
    if (length(unique(y[!is.na(y)])) > 1L) {
      return(invisible())
    }
    stop_input("{.arg {arg}} must have at least two different values.")
  }
  seen <- observed_classes(y)
  if (length(seen) < 2L) {
    stop_input(c(
      "{.arg {arg}} must have at least two classes, not {length(seen)}.",
      i = if (length(seen) == 1L) "Its one class is {.val {seen}}."
    ))
  }
}

# The numbers of the rows that have an outcome and some weight.
usable_rows <- function(y, weights = NULL) {
  if (!anyNA(y) && is.null(weights)) {
    return(seq_along(y))
  }
  unlabelled <- is.na(y)
  report_dropped(sum(unlabelled))
  which(!unlabelled & (weights %||% 1) > 0)
}

report_dropped <- function(rows) {
  if (rows > 0) {
    tell_user("Dropped {count_text(rows, 'row')} with a missing outcome.")
  }
}

report_unlabelled <- function(missing, rows) {
  if (missing == rows) {
    stop_input("Every value of {.arg labels} is missing.")
  }
  report_dropped(missing)
}
