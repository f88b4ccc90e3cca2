# A parsed file as rules. Only the form of its figures is checked. Whether they
# still belong to the rules is for the checksum to say.

rules_from_json <- function(json) {
  version <- check_file_version(json)
  file <- read_file_keys(json)
  rules <- with_saved_traits(read_rule_array(file), file)
  rules$info$sketches <- file$sketches
  if (version < 3) {
    rules <- upgrade_rules(rules)
  }
  saved <- rules
  saved$measures <- new_table(as.list(file$measures), length(rules))
  saved$info$measured_on <- file$measured_on
  saved$info$notes <- file$notes
  venn <- with_saved_counts(saved, file$calibration)
  if (identical(file$checksum, rules_checksum(saved, venn))) {
    return(venn %||% saved)
  }
  rules <- review_edited_rules(rules)
  if (!is.null(venn) || length(saved$measures) > 0L) {
    warn_user(c(
      "The file was edited after it was saved, so its counts and measures no
       longer describe its rules, and were left out.",
      i = "Calibrate the rules again with {.fn venn_calibrate}."
    ))
  }
  rules
}

# First of all, since a newer file may have keys that are unknown here.
check_file_version <- function(json) {
  if (!is.list(json) || !identical(json[["format"]], "partialrules")) {
    stop_at("The file", "lacks the entry {.code \"format\": \"partialrules\"}.")
  }
  version <- read_number(json[["version"]], "\"version\"")
  if (version > rules_file_version) {
    stop_at(
      "The file", "has version {version}, and the newest that this release
      reads is {rules_file_version}. Update partialrules."
    )
  }
  if (!version %in% seq_len(rules_file_version)) {
    stop_expected("\"version\"", "a whole number from 1", version)
  }
  version
}

read_file_keys <- function(json) {
  as_is <- function(x, place) x
  required <- list(
    format = as_is, version = as_is, ordered = read_flag, classes = read_labels,
    columns = array_of(read_column_spec, "Column", "name"), rules = read_array
  )
  optional <- c(
    calibration = read_calibration,
    measures = array_of(read_measure, "Measure", "name"),
    measured_on = read_text, notes = read_vector, checksum = as_is,
    threshold = object_of(class = read_text, above = read_number),
    costs = read_costs, familiar = read_array, defer_unfamiliar = read_flag,
    transformed = read_vector, sketches = array_of(read_sketch),
    bands = read_bands, veto = read_veto, seen = as_is
  )
  read_object(json, "The file", required, lapply(optional, nullable))
}

read_column_spec <- function(json, place) {
  # The type says which other keys there may be.
  type <- if (is.list(json)) json[["type"]]
  read_type <- one_of(c(names(column_types), "any"))
  if (!is.null(type)) {
    read_type(type, key_place(place, "type"))
  }
  timed <- identical(type, "datetime")
  spec <- read_object(json, place, c(name = read_text, type = read_type), c(
    if (rlang::is_string(type, c("category", "ordered"))) {
      c(levels = read_labels, pooled = read_flag)
    },
    zone = if (timed) nullable(read_text), units = read_text,
    scaling = object_of(center = read_number, scale = read_number),
    codes = read_codes,
    missing_codes = function(x, place) read_vector(x, place, "double")
  ))
  if (!nzchar(spec$name)) {
    stop_at(place, "has an empty name.")
  }
  spec$scaling <- unlist(spec$scaling, use.names = FALSE)
  spec$tz <- if (timed) spec$zone %||% "UTC"
  c(
    Filter(Negate(is.null), spec[c("type", "levels", "pooled", "tz")]),
    Filter(length, spec[meaning_fields])
  )
}

read_codes <- function(json, place) {
  read <- array_of(object_of(code = function(x, place) x, label = read_text))
  entries <- read(json, place)
  codes <- lapply(entries, `[[`, "code")
  type <- if (all(vapply(codes, is.character, NA))) "character" else "double"
  codes <- read_scalars(codes, key_place(place, "code"), type)
  labels <- vapply(entries, `[[`, "", "label")
  stats::setNames(check_distinct(codes, place, "code"), labels)
}

# What the rules mean. Unlike their figures, it outlasts an edit.
with_saved_traits <- function(rules, file) {
  read <- array_of(function(json, place) {
    name <- if (is.list(json)) json[["column"]]
    levelled <- !rlang::is_string(name, names(file$columns)) ||
      has_levels(file$columns[[name]])
    shown <- read_object(
      json, place, c(column = one_of(names(file$columns)), gaps = read_flag),
      if (levelled) c(levels = read_labels)
    )
    Filter(Negate(is.null), shown[-1L])
  }, by = "column")
  familiar <- read(as.list(file$familiar), "\"familiar\"")
  defer <- isTRUE(file$defer_unfamiliar)
  if (defer && length(familiar) == 0L && length(rules$columns) > 0L) {
    stop_at("\"defer_unfamiliar\"", "needs the key \"familiar\".")
  }
  threshold <- stats::setNames(file$threshold$above, file$threshold$class)
  if (!is.null(file$bands) && length(c(threshold, file$costs)) > 0L) {
    stop_at("\"bands\"", "cannot go with \"threshold\" or \"costs\".")
  }
  decision <- read_decision(new_decision(file$bands %||% threshold, file$costs))
  vetoed <- c(file$veto$decision, file$veto$stops)
  for (class in setdiff(vetoed, file$classes)) {
    stop_at("\"veto\"", "names the unknown class {.val {clip_text(class)}}.")
  }
  with_traits(rules, list(
    decision = decision, veto = file$veto, familiar = familiar,
    defer_unfamiliar = if (defer) TRUE, transformed = file$transformed
  ))
}

read_decision <- function(decision) {
  tryCatch(decision, partialrules_error = function(error) {
    stop_at(
      "The decision", "is not valid: {clip_text(conditionMessage(error), 300L)}"
    )
  })
}

read_bands <- function(json, place) {
  read_ends <- function(x, place) read_vector(x, place, "double")
  entry <- read_object(
    json, place, c(names = read_labels, above = read_ends),
    c(class = nullable(read_text))
  )
  if (length(entry$names) != length(entry$above)) {
    stop_at(key_place(place, "above"), "must have one number for each name.")
  }
  ends <- stats::setNames(entry$above, entry$names)
  read_decision(new_bands(as.list(ends), entry$class, ties = TRUE))
}

read_veto <- function(json, place) {
  veto <- read_object(
    json, place,
    c(decision = read_text, above = read_number, stops = read_labels),
    lapply(c(column = read_text, complement = read_flag), nullable)
  )
  if (!is.finite(veto$above)) {
    stop_expected(key_place(place, "above"), "finite", veto$above)
  }
  if (identical(veto$column, "")) {
    stop_at(place, "has an empty column name.")
  }
  Filter(function(value) !is.null(value) && !isFALSE(value), veto)
}

read_costs <- function(json, place) {
  entry <- read_object(json, place, c(classes = read_labels, rows = read_array))
  place <- key_place(place, "rows")
  costs <- read_matrix(entry$rows, place, entry$classes, "cost")
  if (nrow(costs) != ncol(costs)) {
    stop_at(place, "must have one row for each class.")
  }
  rownames(costs) <- entry$classes
  costs
}

read_measure <- function(json, place) {
  entry <- read_object(json, place, c(
    name = read_text, type = one_of(names(json_types)), values = read_array
  ))
  place <- paste0(place, ": each value")
  read_scalars(entry$values, place, entry$type, null_ok = TRUE)
}

read_calibration <- function(json, place) {
  read_counts <- function(x, place) {
    # `labels` comes first, so it has been checked.
    counts <- read_matrix(x, place, as.character(json[["labels"]]), "count")
    for (count in counts[!is.finite(counts) | counts < 0]) {
      place <- paste0(place, ": each count")
      stop_expected(place, "finite and not negative", count)
    }
    counts
  }
  read_given <- function(x, place) {
    readers <- c(weights = read_text, groups = read_text)
    unlist(read_object(x, place, list(), readers))
  }
  sums <- c(weight = read_counts, squares = read_counts, heaviest = read_number)
  draws <- c(names(sums), "given")
  drawn <- any(draws %in% names(json))
  entry <- read_object(json, place, c(
    against = one_of(names(venn_targets)), labels = read_labels,
    counts = read_counts, if (drawn) sums
  ), c(given = nullable(read_given)))
  if (drawn && (!is.finite(entry$heaviest) || entry$heaviest <= 0)) {
    place <- key_place(place, "heaviest")
    stop_expected(place, "finite and above zero", entry$heaviest)
  }
  c(entry, list(draws = if (drawn) entry[draws]))
}

with_saved_counts <- function(rules, calibration) {
  if (is.null(calibration)) {
    return(NULL)
  }
  misfits <- decision_misfits(rules$decision, calibration$labels)
  if (length(misfits) > 0L) {
    stop_at(
      "\"calibration\"",
      "and the decision differ in the classes {.val {clip_text(misfits)}}."
    )
  }
  new_venn_rules(
    rules, calibration$counts, calibration$against, calibration$draws
  )
}

read_sketch <- function(json, place) {
  entry <- read_object(json, place, c(
    columns = read_labels, types = read_vector, share = read_number,
    chance = read_number, bits = read_text
  ))
  digits <- nchar(entry$bits, "bytes")
  sound <- c(
    length(entry$types) > 0L, length(entry$types) == length(entry$columns),
    nzchar(entry$columns), entry$types %in% names(column_types),
    entry$share > 0, entry$share <= 1, entry$chance >= 0,
    digits %in% (2L * seq_len(most_sketched_rows)),
    !grepl("[^0-9a-f]", entry$bits)
  )
  if (!all(sound)) {
    stop_at(place, "is damaged. Delete it to read the rules without it.")
  }
  starts <- seq(1L, digits, 2L)
  list(
    types = stats::setNames(entry$types, entry$columns), share = entry$share,
    bits = as.raw(strtoi(substring(entry$bits, starts, starts + 1L), 16L)),
    chance = entry$chance
  )
}
