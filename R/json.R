#' Save rules as JSON, and read them back
#'
#' A rules file is plain text that can be reviewed, kept under version control,
#' edited by hand and read by other languages. Rules that are read back meet
#' exactly the same rows. Nothing in a file is ever evaluated.
#'
#' The file is written beside `path` and then renamed, so a reader finds either
#' the old file or the new one, never a part. It holds no black box and no
#' training rows. To keep a whole fit, use [saveRDS()].
#'
#' Rules that were fitted behind a recipe or caret's `preProcess` are written
#' from the fitted workflow or `train` object. They are refused unless the
#' columns that they test reach them unchanged.
#'
#' @section The format:
#' A file is one JSON object in UTF-8, of at most 100 MB. Past 4 million keys
#' and values, it may have one for every 4 bytes, which bounds the memory that
#' reading takes. Otherwise white space is free, as is the order of keys. A key
#' that is unknown or repeated is an error.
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
#' A condition is `[column, operator, value]`. The operators `<`, `<=`, `>`,
#' `>=`, `==` and `!=` take one value, `in` and `not in` take an array of them,
#' and `is missing` and `is not missing` take none. The column's `type` says
#' how a value is written:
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
#' A date-time may have an offset such as `+01:00` in place of `Z`. A time that
#' these forms cannot give exactly is counted from 1970, as
#' `"18292.5 days"` or `"Inf seconds"`.
#'
#' The remaining keys are optional:
#' * `calibration` has `against` (`"truth"` or `"black_box"`), `labels`, and
#'   `counts`: an array for each rule with a count for each label, and a last
#'   one for the deferred rows of a list. Rows with weights or groups add two
#'   arrays of that shape: `weight`, and `squares`, the sum of each row's weight
#'   times its group's (or its own). `heaviest` is the most that a group or row
#'   weighs. `given` names the columns of `weights` and `groups`, with `""` for
#'   a vector.
#' * `measures` is an array of objects with a `name`, a `type` (`double`,
#'   `integer`, `logical` or `character`) and `values`, one for each rule.
#'   `measured_on` says which rows they came from.
#' * `notes` is an array of texts that are printed under the rules.
#' * `checksum` ties all these figures to the rules.
#' * A rule may have a `name`.
#' * `threshold` is as in `{"class": "bad", "above": 0.08}`. Or `costs` has
#'   `classes`, and `rows`: for each true class, the cost of each decision. Or
#'   `bands` has their `names`, the score that each is `above`, starting with
#'   `"-Inf"`, and any `class` whose probability is the score.
#' * `veto` is as in `{"decision": "bad", "above": 0.6, "stops": ["good"]}`:
#'   above that score, a row is deferred if its rule gives one of `stops`. A
#'   score `column` lets the rules be applied without their fit. With
#'   `"complement": true`, the score is 1 minus that column.
#' * `familiar` is an array of objects with a `column`, whether training showed
#'   `gaps` in it, and for categories the `levels` that it showed.
#' * `"defer_unfamiliar": true` gives no rule to a row that reaches a rule which
#'   tests a column in which it has anything that is not familiar.
#' * A column may say what its values meant in training (see
#'   [partialrules_columns]): `units`, as text; `scaling`, with a `center` and a
#'   `scale`; `codes`, an array of objects with a `code` and a `label`; and
#'   `missing_codes`, an array of numbers.
#' * A column has `"pooled": true` if training had rarer categories than its
#'   `levels`.
#' * `transformed` names columns that a pipeline had changed. It is read, and
#'   never written.
#' * `sketches` is the fingerprint.
#'
#' @section Files and rules of an older format:
#' Files of versions 1 and 2 are read too. They can list a category that one
#' person has, and hold hashes of single rows under the key `seen`, which is
#' skipped. Read such a file and write it again before you share it. The new
#' file decides every row as the old one did, has a checksum of its own, and
#' holds only the labels that matching needs: those that the rules name, and the
#' levels of an ordered column that a rule bounds. Rules that need other labels
#' to defer the same rows are refused: give them to [partial_rules()] first. The
#' same goes for saved fits and rule sets of those formats.
#'
#' @section Editing a file:
#' Rules can be changed, added, dropped and reordered. A new class must be
#' listed in `classes`, and a new column in `columns`. After any edit that
#' changes a rule or a figure, the checksum no longer agrees: `read_rules()`
#' then warns, and returns the rules without counts, measures or notes.
#' Calibrate them again with [venn_calibrate()] or [partial_rules()]. The
#' checksum guards against oversight, and is not a signature.
#'
#' @param x A [rule_set()], rules from [venn_calibrate()], or a
#'   [partial_rules()] fit, whose list and calibration counts are saved. Or a
#'   fitted workflow or caret `train` object that holds such a fit.
#' @param path String. The path of a local file.
#' @param fingerprint Logical. Save a sketch of the rows that chose the rules,
#'   so that [venn_calibrate()] and [partial_rules()] can still refuse those
#'   rows? It holds the training columns' names and types, and one bit for every
#'   three rows. That tells a batch of those rows from a fresh one, and is too
#'   little to tell a single row.
#' @return `write_rules()` returns `x`, invisibly. `read_rules()` returns a
#'   `venn_rules` object if the file has valid calibration counts, and
#'   otherwise a `rule_set`.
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
