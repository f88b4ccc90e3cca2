# New rows as another package's model got its training rows. Its specs are a
# rule's, with R's modelling conventions: `factor()` orders text by the locale,
# NA can be a level, integers are `whole`, and a special class has a `shape`.

# Text is left as text, unless it is to be `coded` as a factor.
model_specs <- function(x, coded = FALSE) {
  plain <- lapply(x, \(x) if (inherits(x, "difftime")) unclass(x) else x)
  typed <- !is.na(vapply(plain, column_type, ""))
  Map(function(column, spec) {
    spec$shape <- column_shape(column)
    if (is.factor(column)) {
      spec$levels <- levels(column)
    } else if (is.character(column) && is.null(spec$codes)) {
      spec$levels <- if (coded && length(spec$levels) > 0L) sort(spec$levels)
      spec$text <- TRUE
    } else if (spec$type == "number" && is.null(spec$shape)) {
      spec$whole <- is.integer(column)
    }
    spec
  }, .subset(x, typed), describe_columns(plain[typed]))
}

column_shape <- function(x) {
  special <- if (is.factor(x)) anyNA(levels(x)) else is.object(x) || is.array(x)
  if (special && !is.character(x)) {
    list(class(x), attr(x, "levels"), attr(x, "tzone"), attr(x, "units"))
  }
}

training_table <- function(data) {
  if (inherits(data, "Matrix")) {
    data <- matrix(0, 0L, ncol(data), dimnames = list(NULL, colnames(data)))
  }
  if (!is.null(data)) as_table(data, "data")
}

# The black box, knowing what `data` shows and the model does not record. An
# optional name, which the workspace has too, is a column if the table has one.
with_training_table <- function(bb, data, coded = !bb$kind %in% reads_text) {
  data <- training_table(data)
  if (is.null(data)) {
    return(bb)
  }
  if (any(bb$optional %in% names(data))) {
    bb$needs <- union(bb$needs, intersect(bb$optional, names(data)))
  }
  read <- intersect(names(data), bb$needs %||% names(data))
  given <- model_specs(.subset(data, read), coded)
  for (name in names(given)) {
    bb$columns[[name]] <- complete_spec(bb$columns[[name]], given[[name]])
  }
  bb
}

# These make their own factors, and may use text in a term such as `nchar(x)`.
reads_text <- c("glm", "multinom", "nnet", "rpart", "caret", "tidymodels")

complete_spec <- function(own, given) {
  if (is.null(own) || (is.null(own$codes) && !is.null(given$codes))) {
    return(given)
  }
  alike <- alike_types(own$type, given$type)
  known <- !is.null(own$levels) || !is.null(c(own$whole, own$shape, own$text))
  if (alike && !known && own$type != "datetime") given else own
}

model_input <- function(x, bb) {
  known <- intersect(names(bb$columns), names(x))
  values <- unclass(x)
  values[known] <- Map(as_trained, values[known], bb$columns[known], known)
  # A model that does not say what it needs may take its columns by position.
  values <- values[replace(names(x), names(x) %in% known, known)]
  new_table(values, nrow(x))
}

as_trained <- function(x, spec, name) {
  if (inherits(x, "difftime") && "difftime" %in% spec$shape[[1L]]) {
    return(`units<-`(x, spec$units))
  }
  check_units(x, spec, name, "new_data")
  if (is_coded_category(spec)) {
    return(as_trained_codes(x, spec, name))
  }
  if (isTRUE(spec$whole) && is.integer(x) && is.null(attributes(x))) {
    return(x)
  }
  shaped <- !is.null(spec$shape) && identical(column_shape(x), spec$shape)
  if (shaped && spec$type != "datetime") {
    x
  } else if (spec$type == "number" && is.numeric(x)) {
    # `as.character()` and `factor()` spell 100000L and 1e5 differently.
    if (!is.null(c(spec$whole, spec$shape))) x <- as.double(stored_values(x))
    if (isTRUE(spec$whole) && !any(is_fractional(x))) as.integer(x) else x
  } else if (has_levels(spec)) {
    as_trained_levels(x, spec, name)
  } else {
    conform_column(x, spec, name, "new_data")
  }
}

is_fractional <- function(x) {
  !is.na(x) & (x != round(x) | abs(x) > .Machine$integer.max)
}

# Row numbers in batches, so that one row's fraction changes no other's type.
batches_by_type <- function(x, columns) {
  whole <- unlist(lapply(columns, `[[`, "whole"))
  doubles <- Filter(rlang::is_bare_double, .subset(x, names(whole)[whole]))
  mixed <- Filter(any, lapply(doubles, is_fractional))
  if (length(mixed) > 0L) {
    unname(split(seq_len(nrow(x)), do.call(paste, unname(mixed))))
  }
}

as_trained_levels <- function(x, spec, name) {
  known <- spec$levels
  spec$levels <- known[!is.na(known)]
  x <- conform_column(x, spec, name, "new_data")
  if (is.null(known)) {
    return(if (isTRUE(spec$text)) as.character(x) else x)
  }
  new <- utils::tail(levels(x), nlevels(x) - length(spec$levels))
  if (length(new) == 0L && !anyNA(known)) {
    return(x)
  }
  # A level that is kept masked takes its label back from the rows that have it.
  place <- match(masked_labels(new), known)
  known[place[!is.na(place)]] <- new[!is.na(place)]
  labels <- as.character(x)
  if (isTRUE(spec$pooled)) {
    labels[labels %in% new] <- new <- "(other)"
  }
  factor(labels, union(known, new), exclude = NULL, ordered = is.ordered(x))
}

# Labels, or another coding, as the codes that the model was trained on.
as_trained_codes <- function(x, spec, name) {
  codes <- value_labels(x)
  same <- !is.null(codes) && length(changed_codes(codes, spec$codes)) == 0L
  if (same || (is.null(codes) && is.numeric(x))) {
    return(x)
  }
  labels <- conform_column(x, spec, name, "new_data")
  values <- unname(spec$codes)[match(labels, names(spec$codes))]
  for (label in as.character(labels)[is.na(values) & !is.na(labels)]) {
    stop_input("The black box has no code for {.val {label}} in {.val {name}}.")
  }
  if (!is.null(codes)) {
    attributes(values) <- replace(attributes(x), "labels", list(spec$codes))
  }
  values
}

unseen_as_missing <- function(x, columns) {
  for (name in names(unseen_categories(x, columns))) {
    known <- levels(x[[name]])[seq_along(columns[[name]]$levels)]
    x[[name]] <- factor(x[[name]], known, exclude = NULL)
  }
  x
}
