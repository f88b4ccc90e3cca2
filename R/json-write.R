# Rules as JSON text, one rule to a line.

rules_json <- function(rules, venn) {
  measures <- plain_measures(rules)
  info <- rules$info
  threshold <- rules$decision$threshold
  costs <- rules$decision$costs
  # A database table's signature has no bits, and names the table.
  sketches <- Filter(function(sketch) !is.null(sketch$bits), info$sketches)
  fields <- c(
    format = json_text("partialrules"), version = rules_file_version,
    ordered = json_values(rules$ordered),
    classes = json_vector(levels(rules$class)),
    columns = json_entries(rules$columns, column_json),
    rules = json_block(rule_lines(rules)),
    threshold = json_object(
      class = json_text(names(threshold)), above = json_values(threshold)
    ),
    costs = if (!is.null(costs)) {
      json_object(
        classes = json_vector(rownames(costs)),
        rows = json_array(json_rows(costs))
      )
    },
    bands = bands_json(rules$decision$bands), veto = veto_json(rules[["veto"]]),
    familiar = if (!is.null(rules$familiar)) {
      json_entries(rules$familiar, familiar_json)
    },
    defer_unfamiliar = if (defers_unfamiliar(rules)) "true",
    calibration = if (!is.null(venn)) calibration_json(venn),
    measures = if (length(measures) > 0L) json_entries(measures, measure_json),
    measured_on = if (length(measures) > 0L && length(info$measured_on) > 0L) {
      json_text(paste(info$measured_on, collapse = " "))
    },
    notes = if (length(info$notes) > 0L) json_block(json_text(info$notes)),
    sketches = if (length(sketches) > 0L) {
      json_block(vapply(sketches, sketch_json, ""))
    },
    checksum = json_text(rules_checksum(rules, venn))
  )
  paste0(json_block(json_pairs(fields), "", c("{", "}")), "\n")
}

bands_json <- function(bands) {
  json_object(
    class = json_text(bands$class), names = json_vector(band_names(bands)),
    above = json_vector(bands$lower)
  )
}

veto_json <- function(veto) {
  json_object(
    decision = json_text(veto$decision), above = json_values(veto$above),
    stops = json_vector(veto$stops), column = json_text(veto$column),
    complement = json_values(veto$complement)
  )
}

column_json <- function(name, spec) {
  json_object(
    name = json_text(name), type = json_text(spec$type),
    levels = json_vector(spec$levels), pooled = json_values(spec$pooled),
    zone = json_text(spec$tz), units = json_text(spec$units),
    scaling = json_object(
      center = json_values(spec$scaling[1L]),
      scale = json_values(spec$scaling[2L])
    ),
    codes = if (!is.null(spec$codes)) {
      json_array(sprintf(
        "{\"code\": %s, \"label\": %s}", json_values(spec$codes),
        json_text(names(spec$codes))
      ))
    },
    missing_codes = json_vector(spec$missing_codes)
  )
}

condition_json <- function(name, op, value, spec) {
  if (spec$type %in% names(time_units) && !is.null(value)) {
    value <- vapply(value, format_file_time, "", spec$type)
  }
  op <- operator_text(op, length(value))
  value <- if (length(value) > 1L) json_vector(value) else json_values(value)
  json_array(c(name, paste0("\"", op, "\""), value))
}

rule_lines <- function(rules) {
  table <- rules$conditions
  conditions <- as.character(Map(
    condition_json, json_text(table$column), table$op, table$value,
    rules$columns[table$column]
  ))
  by_rule <- split_by_rule(conditions[rules$members], rules)
  names <- rules$rule_names %||% ""
  start <- paste0("\"name\": ", json_text(names), ", ")
  start[!nzchar(names)] <- ""
  paste0(
    "{", start, "\"if\": [", vapply(by_rule, paste, "", collapse = ", "),
    "], \"then\": ", json_text(as.character(rules$class)), "}", recycle0 = TRUE
  )
}

familiar_json <- function(name, shown) {
  json_object(
    column = json_text(name), gaps = json_values(shown$gaps),
    levels = json_vector(shown$levels)
  )
}

calibration_json <- function(venn) {
  draws <- venn$draws
  sums <- c(list(counts = venn$counts), draws[c("weight", "squares")])
  fields <- c(
    against = json_text(venn$against),
    labels = json_vector(colnames(venn$counts)),
    vapply(sums, function(x) json_block(json_rows(x), "    "), ""),
    heaviest = json_values(draws$heaviest),
    given = json_object(vapply(draws$given, json_text, ""))
  )
  json_block(json_pairs(fields), "  ", c("{", "}"))
}

measure_json <- function(name, values) {
  json_object(
    name = json_text(name), type = json_text(typeof(values)),
    values = json_vector(values)
  )
}

sketch_json <- function(sketch) {
  json_object(
    columns = json_vector(names(sketch$types)),
    types = json_vector(sketch$types), share = json_values(sketch$share),
    chance = json_values(sketch$chance),
    bits = json_text(paste(sketch$bits, collapse = ""))
  )
}
