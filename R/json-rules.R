# The rules of a parsed file. There may be half a million, so they are checked
# all at once, and singly only to name the place of a fault.

read_rule_array <- function(file) {
  entries <- file$rules
  names <- character(length(entries))
  for (i in which(!vapply(entries, is_rule_entry, NA))) {
    names[[i]] <- read_object(
      entries[[i]], paste("Rule", i), c("if" = read_array, then = read_text),
      c(name = nullable(read_text))
    )$name %||% ""
  }
  labels <- vapply(entries, `[[`, "", "then")
  class <- match(labels, file$classes)
  for (i in which(is.na(class))) {
    stop_at(
      paste("Rule", i),
      "gives {.val {clip_text(labels[[i]])}}, which is not in \"classes\"."
    )
  }
  tests <- lapply(entries, `[[`, "if")
  read <- read_conditions(tests, file$columns)
  rules <- new_rule_set(
    read$conditions, read$members, lengths(tests),
    new_classes(class, file$classes), file$columns, file$ordered
  )
  with_traits(rules, list(rule_names = names))
}

is_rule_entry <- function(entry) {
  is.list(entry) && length(entry) == 2L && is.character(entry[["then"]]) &&
    is_json_array(entry[["if"]])
}

# Rules share few conditions, and each is read once.
read_conditions <- function(tests, columns) {
  written <- as.list(unlist(tests, recursive = FALSE))
  seen <- utils::hashtab()
  first <- integer(length(written))
  for (i in seq_along(written)) {
    first[[i]] <- utils::gethash(seen, written[[i]]) %||%
      utils::sethash(seen, written[[i]], i)
  }
  distinct <- unique(first)
  rule <- rep(seq_along(tests), lengths(tests))
  number <- sequence(lengths(tests))
  conditions <- conditions_as_table(lapply(distinct, function(i) {
    place <- sprintf("Rule %d, condition %d", rule[[i]], number[[i]])
    read_condition(written[[i]], place, columns)
  }))
  members <- first_equal(conditions)[match(first, distinct)]
  list(conditions = conditions, members = members)
}

read_condition <- function(parts, place, columns) {
  if (!is_json_array(parts) || length(parts) < 2L) {
    stop_at(place, "must be an array such as {.code [\"age\", \">\", 60]}.")
  }
  name <- read_text(parts[[1L]], paste0(place, ": the column"))
  spec <- columns[[name]]
  if (is.null(spec)) {
    stop_at(
      place, "tests {.val {clip_text(name)}}, which is not in \"columns\"."
    )
  }
  read_operator <- one_of(names(operator_words))
  written <- read_operator(parts[[2L]], paste0(place, ": the operator"))
  op <- operator_words[[written]]
  valued <- !op %in% c("missing", "present")
  if (length(parts) != 2L + valued) {
    stop_at(place, "must have {2 + valued} parts, not {length(parts)}.")
  }
  value <- if (valued) read_operand(parts[[3L]], written, spec, place)
  new_condition(name, op, value)
}

read_operand <- function(json, written, spec, place) {
  bound <- written %in% bound_ops
  if (spec$type %in% c("any", if (bound) c("category", "logical"))) {
    stop_at(
      place, "cannot use {.val {written}} on a column of type
      {.val {spec$type}}."
    )
  }
  place <- paste0(place, ": the value")
  several <- written %in% c("in", "not in")
  items <- if (several) read_array(json, place) else list(json)
  if (length(items) == 0L) {
    stop_at(place, "is an empty array.")
  }
  if (bound && !is.null(spec$levels)) {
    return(one_of(spec$levels)(json, place))
  }
  unique(switch(spec$type,
    number = read_scalars(items, place, "double"),
    logical = read_scalars(items, place, "logical"),
    date = ,
    datetime = read_times(items, place, spec$type),
    read_scalars(items, place, "character")
  ))
}

# Gives edited rules the checks that typed ones get.
review_edited_rules <- function(rules) {
  table <- rules$conditions
  levelled <- Filter(function(spec) length(spec$levels) > 0L, rules$columns)
  for (name in names(levelled)) {
    unknown <- setdiff(tested_values(rules, name), levelled[[name]]$levels)
    warn_unknown_labels(clip_text(unknown), NULL, clip_text(name))
  }
  owner <- member_rules(rules)
  column <- match(table$column, names(rules$columns))[rules$members]
  twice <- unique(owner[duplicated(as.double(owner) * nrow(table) + column)])
  written <- rules_as_list(rules[twice])
  simplest <- lapply(written, simplify_conditions, rules$columns)
  for (rule in twice[lengths(simplest) == 0L]) {
    stop_at(paste("Rule", rule), "has conditions that contradict each other.")
  }
  if (identical(simplest, written)) rules else simplify_rules(rules)
}
