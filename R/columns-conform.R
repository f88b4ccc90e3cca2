# Lines a table up with `columns`: by name, in their order and in canonical
# types. Categories become factors whose first levels are the known ones;
# unseen values follow as further levels, so that they never read as missing.

conform_columns <- function(x, columns, arg = "new_data", warn = TRUE) {
  names <- names(columns)
  x <- align_names(x, names)
  check_has_columns(x, names, arg)
  if (warn) {
    check_meanings(x, columns, arg)
  }
  values <- .subset(x, names)
  unseen <- list()
  plain <- are_bare_numbers_cpp(values) & lengths(columns) == 1L
  plain[plain] <- unlist(columns[plain], use.names = FALSE) == "number"
  for (j in seq_along(columns)[!plain]) {
    spec <- columns[[j]]
    values[[j]] <- conform_column(values[[j]], spec, names[[j]], arg)
    if (warn && is_news(values[[j]], spec)) {
      unseen <- c(unseen, unseen_categories(values, columns[j]))
    }
  }
  warn_unseen(unseen)
  new_table(values, .row_names_info(x, 2L))
}

known_levels <- function(columns) {
  Filter(length, lapply(columns, `[[`, "levels"))
}

# By column. `x` is conformed, or a model's input, so they are its last levels.
unseen_categories <- function(x, columns) {
  known <- known_levels(columns)
  last_levels <- function(known, column) levels(column)[-seq_along(known)]
  Filter(length, Map(last_levels, known, .subset(x, names(known))))
}

# Where rare categories were pooled, a few more rows of them are no news.
is_news <- function(column, spec) {
  known <- length(spec$levels)
  length(attr(column, "levels")) > known && (
    !isTRUE(spec$pooled) || sum(unclass(column) > known, na.rm = TRUE) >
      max(fewest_rows, length(column) / 2)
  )
}

conform_column <- function(x, spec, name, arg) {
  usual <- list(levels = spec$levels, class = "factor")
  if (spec$type == "category" && identical(attributes(x), usual)) {
    return(x)
  }
  if (!is.null(spec$codes) || is_annotated(x)) {
    check_units(x, spec, name, arg)
    x <- if (holds_codes(x, spec)) decode_column(x, spec) else bare_values(x)
  }
  type <- column_type(x)
  if (!alike_types(type, spec$type)) {
    # A column with no values has no type: `read.csv()` makes it logical.
    if (is.na(type) || !all(is.na(x))) {
      stop_column_type(x, spec$type, name, arg)
    }
    x <- rep(NA, length(x))
  }
  switch(spec$type,
    number = without_missing_codes(as.double(x), spec),
    logical = as.vector(x),
    date = .Date(as.double(x)),
    datetime = .POSIXct(as.double(x), spec$tz),
    conform_category(x, spec, name)
  )
}

# A column that was labelled in training may come as its bare codes.
holds_codes <- function(x, spec) {
  if (!has_levels(spec) || NCOL(x) != 1L) {
    return(FALSE)
  }
  bare <- if (is.character(spec$codes)) is.character(x) else is.numeric(x)
  !is.null(value_labels(x)) || (!is.null(spec$codes) && bare)
}

conform_category <- function(x, spec, name) {
  class <- if (spec$type == "ordered") c("ordered", "factor") else "factor"
  known <- spec$levels %||% category_levels(x, name)
  leading <- attr(x, "levels")[seq_along(known)]
  if (identical(leading, known) && identical(oldClass(x), class) &&
        (length(attr(x, "levels")) == length(known) || isTRUE(spec$pooled))) {
    return(x)
  }
  codes <- if (is.factor(x)) {
    match_text(levels(x), known)[x]
  } else {
    match_text(x, known)
  }
  if (anyNA(codes)) {
    unmatched <- which(is.na(codes))
    labels <- as.character(x[unmatched])
    # The same text may come in another encoding.
    readable <- as_utf8(known)
    unseen <- setdiff(category_levels(labels, name), readable)
    codes[unmatched] <- match(
      as_utf8(labels), c(readable, unseen), incomparables = NA
    )
    known <- c(known, unseen)
  }
  attributes(codes) <- list(levels = known, class = class)
  codes
}

# `match()` refuses text that is marked as bytes, which is slow to look for.
match_text <- function(text, known) {
  tryCatch(match(text, known), error = function(error) {
    match(as_utf8(text), as_utf8(known), incomparables = NA)
  })
}

stop_column_type <- function(x, expected, name, arg) {
  type <- column_type(x)
  found <- if (is.na(type)) describe_value(x) else column_types[[type]] # nolint
  stop_input(c(
    "Column {.val {name}} of {.arg {arg}} must hold
     {column_types[[expected]]}, not {found}.",
    i = if (identical(type, "category")) "{text_as_number_hint(x)}"
  ))
}

warn_unseen <- function(unseen) {
  if (length(unseen) == 0L) {
    return(invisible())
  }
  shown <- utils::head(seq_along(unseen), 10L)
  bullets <- sprintf(
    "Column {.val {names(unseen)[[%d]]}}: {show_text(unseen[[%d]])}", shown,
    shown
  )
  warn_user(class = "partialrules_unseen", c(
    "Training showed these categories rarely or never, in {length(unseen)}
     column{?s}.",
    stats::setNames(bullets, rep("*", length(shown)))
  ))
}
