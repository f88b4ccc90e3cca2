# Checks on parsed JSON. Each takes the `place` that an error should name, and
# returns the value as R data.

# `read_rules()` catches this and adds the file's name.
stop_at <- function(place, problem, envir = parent.frame()) {
  problem <- cli::format_inline(gsub("\\s+", " ", problem), .envir = envir)
  rlang::abort(paste(place, problem), class = "partialrules_file_error")
}

is_json_array <- function(x) {
  is.list(x) && is.null(names(x))
}

describe_json <- function(x) {
  if (is.list(x)) {
    return(if (is_json_array(x)) "an array" else "an object")
  }
  if (is.null(x)) "null" else json_values(x)
}

stop_expected <- function(place, expected, x) {
  stop_at(place, "must be {expected}, not {describe_json(x)}.")
}

read_object <- function(x, place, required, optional = character()) {
  if (!is.list(x) || is_json_array(x)) {
    stop_expected(place, "an object", x)
  }
  keys <- names(x)
  check_distinct(keys, place, "the key")
  unknown <- setdiff(keys, c(required, optional))
  if (length(unknown) > 0L) {
    stop_at(
      place, "has the unknown key {.val {unknown[[1]]}}. Its keys are
      {.val {c(required, optional)}}."
    )
  }
  absent <- setdiff(required, keys)
  if (length(absent) > 0L) {
    stop_at(place, "lacks the key {.val {absent[[1]]}}.")
  }
  x
}

read_array <- function(x, place) {
  if (!is_json_array(x)) {
    stop_expected(place, "an array", x)
  }
  x
}

check_distinct <- function(values, place, what) {
  if (anyDuplicated(values) > 0L) {
    stop_at(place, "repeats {what} {.val {values[duplicated(values)][[1]]}}.")
  }
  values
}

json_types <- c(
  double = "a number", integer = "a whole number", logical = "true or false",
  character = "text in quotes"
)

# Other programs write 1 as 1.0.
is_json_integer <- function(x) {
  is.numeric(x) && x == round(x) && abs(x) <= .Machine$integer.max
}

# A list of single values as one vector. `type` is a name of `json_types`.
read_scalars <- function(items, place, type, null_ok = FALSE) {
  is_type <- switch(type,
    double = is.numeric,
    integer = is_json_integer,
    logical = is.logical,
    character = is.character
  )
  fits <- vapply(items, is_type, NA)
  values <- as.vector(rep(NA, length(items)), type)
  values[fits] <- as.vector(unlist(items[fits]), type)
  others <- items[!fits]
  spelt <- function(value) vapply(others, identical, NA, value)
  allowed <- null_ok & spelt(NULL)
  if (type == "double") {
    values[!fits] <- ifelse(spelt("Inf"), Inf, ifelse(spelt("-Inf"), -Inf, NA))
    allowed <- allowed | !is.na(values[!fits])
  }
  if (!all(allowed)) {
    stop_expected(place, json_types[[type]], others[!allowed][[1L]])
  }
  values
}

read_scalar <- function(x, place, type = "character") {
  read_scalars(list(x), place, type)
}

read_texts <- function(x, place) {
  read_scalars(read_array(x, place), paste(place, "item"), "character")
}

read_labels <- function(x, place) {
  check_distinct(read_texts(x, place), place, "the label")
}

read_choice <- function(x, place, choices) {
  if (!rlang::is_string(x, choices)) {
    stop_at(place, "must be {.or {.val {choices}}}, not {describe_json(x)}.")
  }
  x
}
