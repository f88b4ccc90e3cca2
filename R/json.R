#' Save rules as JSON, and read them back
#'
#' A rules file is plain text to review, edit and read from other languages.
#' Rules that are read back meet exactly the same rows. A file is written whole
#' or not at all, and nothing in it is evaluated. It holds no black box and no
#' training rows: keep a whole fit with [saveRDS()].
#'
#' @section The format:
#' One JSON object in UTF-8, of at most 100 MB. Past 4 million keys and values,
#' it may have one for every 4 bytes. An unknown or repeated key is an error.
#'
#' ```json
#' {
#'   "format": "partialrules",
#'   "version": 3,
#'   "ordered": true,
#'   "classes": ["bad", "good"],
#'   "columns": [
#'     {"name": "age", "type": "number"},
#'     {"name": "job", "type": "category", "levels": ["clerk", "cook"]}
#'   ],
#'   "rules": [
#'     {"if": [["age", ">", 60], ["job", "==", "cook"]], "then": "good"},
#'     {"if": [["age", "is missing"]], "then": "bad"}
#'   ]
#' }
#' ```
#'
#' A condition is `[column, operator, value]`. `<`, `<=`, `>`, `>=`, `==` and
#' `!=` take one value, `in` and `not in` an array, and `is missing` and `is not
#' missing` none.
#'
#' | `type` | Value | Other keys |
#' |---|---|---|
#' | `number` | `2.5`, `"Inf"`, `"-Inf"` | |
#' | `logical` | `true`, `false` | |
#' | `category` | `"cook"` | `levels`, if known |
#' | `ordered` | `"high"` | `levels`, in order, if known |
#' | `date` | `"2020-01-31"` | |
#' | `datetime` | `"2020-01-31T09:30:00.5Z"` | `zone`, for printing |
#' | `any` | none: only tested for a missing value | |
#'
#' `Z` may be an offset such as `+01:00`. Other times count from 1970, as
#' `"18292.5 days"` or `"Inf seconds"`. The remaining keys are optional:
#'
#' * `calibration`: `against` (`"truth"` or `"black_box"`), `labels`, and
#'   `counts` by rule and label, with a list's deferred rows last. Weights or
#'   groups add `weight` and `squares` (each row's weight times its group's) in
#'   that shape, the `heaviest` draw, and the columns `given` as `weights` and
#'   `groups` (`""` for a vector).
#' * `measures`: each has a `name`, a `type` (`double`, `integer`, `logical` or
#'   `character`) and `values` by rule. `measured_on` names their rows.
#' * `notes`, to print; `checksum`; `sketches`, the fingerprint; a rule's
#'   `name`.
#' * `threshold`, as `{"class": "bad", "above": 0.08}`. Or `costs`, with
#'   `classes` and `rows` by true class. Or `bands`, with `names`, the score
#'   that each is `above` (from `"-Inf"`), and any `class`.
#' * `veto`, as `{"decision": "bad", "above": 0.6, "stops": ["good"]}`: above
#'   that score, a rule that gives one of `stops` defers. The score is in any
#'   `column`, or with `"complement": true` is 1 minus it.
#' * `familiar`: for each `column`, whether training had `gaps`, and its
#'   `levels`. With `"defer_unfamiliar": true`, a row is deferred if it reaches
#'   a test of a column in which it has anything else.
#' * A column's [meaning in training][partialrules_columns]: `units`; `scaling`,
#'   with `center` and `scale`; `codes`, each with a `code` and a `label`;
#'   `missing_codes`; and `"pooled": true` if it had rarer categories than its
#'   `levels`.
#' * `transformed`: columns that a pipeline changed. It is only read.
#'
#' @section Files and rules of an older format:
#' Files of versions 1 and 2 can list a category that one person has, and hashes
#' of single rows under `seen`. Read and write them again before sharing: the
#' new file decides alike, with only the labels that matching needs. Old rules
#' that need other labels to defer the same rows are refused, so give them to
#' [partial_rules()] first. The same goes for old fits and rule sets.
#'
#' @section Editing a file:
#' List any new class in `classes`, and new column in `columns`. If a rule or
#' figure has changed, `read_rules()` warns, and drops counts, measures and
#' notes. The checksum guards against oversight, and is not a signature.
#'
#' @param x A [rule_set()], rules from [venn_calibrate()], or a
#'   [partial_rules()] fit, whose list and calibration counts are saved. Or a
#'   workflow or caret `train` object whose preprocessing leaves the rules'
#'   columns unchanged.
#' @param path String. The path of a local file.
#' @param fingerprint Logical. Save a sketch of the rows that chose the rules,
#'   so that calibration can still refuse them? It holds the columns' names and
#'   types, and one bit for every three rows: too little to tell a single row.
#' @return `write_rules()` returns `x`, invisibly. `read_rules()` returns
#'   `venn_rules` if the file has valid counts, and otherwise a `rule_set`.
#' @examples
#' rules <- rule_set(
#'   Petal.Length <= 2.5 ~ "setosa",
#'   Petal.Width > 1.7 ~ "virginica"
#' )
#' path <- tempfile(fileext = ".json")
#' write_rules(venn_calibrate(rules, iris, iris$Species), path)
#' writeLines(readLines(path))
#' read_rules(path)
#' unlink(path)
#' @export
write_rules <- function(x, path, fingerprint = FALSE) {
  fit <- ready_to_export(x)
  check_path(path)
  calibrated <- inherits(fit, c("venn_rules", "partial_rules"))
  venn <- if (calibrated) as_venn_rules(fit)
  rules <- shareable_rules(fit)
  check_listed_labels(rules)
  if (!check_flag(fingerprint)) {
    rules$info$sketches <- NULL
  }
  bytes <- charToRaw(rules_json(rules, venn))
  check_rules_size(length(bytes), path)
  check_value_count(bytes, path)
  replace_file(path, bytes)
  invisible(x)
}

#' @rdname write_rules
#' @export
read_rules <- function(path) {
  check_path(path)
  if (!utils::file_test("-f", path)) {
    stop_input("There is no file {.val {clip_text(path, 300L)}}.")
  }
  check_rules_size(file.size(path), path)
  tryCatch(
    rules_from_json(parse_json_file(path)),
    partialrules_file_error = function(error) {
      stop_input(c(
        "Cannot read rules from {.val {path}}.",
        x = "{conditionMessage(error)}"
      ))
    }
  )
}

rules_file_version <- 3L
