# A rules file on disk: its path, size, encoding and syntax.

rules_file_bytes <- 1e8

check_path <- function(path) {
  if (!rlang::is_string(path) || !nzchar(path)) {
    stop_input("{.arg path} must be a file's path, not {describe_value(path)}.")
  }
}

check_rules_size <- function(bytes, path) {
  if (bytes > rules_file_bytes) {
    stop_input(c(
      "A rules file may hold {rules_file_bytes / 1e6} MB, and {.val {path}}
       takes {ceiling(bytes / 1e6)} MB.",
      i = "Save fewer rules in each file, or use {.fn saveRDS}."
    ))
  }
}

replace_file <- function(path, bytes) {
  if (!dir.exists(dirname(path)) || dir.exists(path)) {
    stop_input(
      "{.arg path} must name a file in a folder that exists, not {.val {path}}."
    )
  }
  # A link is followed, so that it goes on pointing at the rules.
  target <- normalizePath(path, mustWork = FALSE)
  draft <- tempfile(".rules", normalizePath(dirname(target)))
  on.exit(unlink(draft))
  # R reports a full disk, and a failure to rename, as a warning.
  failure <- rlang::catch_cnd(classes = c("warning", "error"), {
    writeBin(bytes, draft)
    if (file.exists(target)) {
      Sys.chmod(draft, file.mode(target), use_umask = FALSE)
    }
    file.rename(draft, target)
  })
  if (!is.null(failure)) {
    stop_input(c(
      "Cannot write {.val {path}}.",
      x = "{conditionMessage(failure)}"
    ))
  }
}

parse_json_file <- function(path) {
  # In a full path, `file()` sees no URL and no special name such as "stdin".
  bytes <- tryCatch(
    readBin(normalizePath(path), "raw", file.size(path)),
    warning = function(warning) stop_at("The file", "cannot be opened.")
  )
  if (identical(bytes[1:3], as.raw(c(0xef, 0xbb, 0xbf)))) {
    bytes <- bytes[-(1:3)]
  }
  has_nul <- length(grepRaw(as.raw(0L), bytes, fixed = TRUE)) > 0L
  if (has_nul || !validUTF8(text <- rawToChar(bytes))) {
    stop_at("The file", "is not text in UTF-8. Save it in that encoding.")
  }
  # jsonlite would silently cut a text short at this character.
  nul_escape <- r"[(?<!\\)(\\\\)*\\u0000]"
  if (grepl(nul_escape, text, perl = TRUE, useBytes = TRUE)) {
    stop_at("The file", "has a NUL character, which R's text cannot hold.")
  }
  Encoding(text) <- "UTF-8"
  tryCatch(jsonlite::parse_json(text), error = function(error) {
    problem <- sub("\n.*", "", conditionMessage(error))
    stop_at(syntax_error_place(text, problem), "is not valid JSON: {problem}")
  })
}

syntax_error_place <- function(text, problem) {
  offset <- attr(jsonlite::validate(text), "offset")
  if (is.null(offset) || grepl("premature EOF", problem, fixed = TRUE)) {
    return("The file")
  }
  before <- utils::head(charToRaw(text), offset - 1L)
  paste("Line", sum(before == charToRaw("\n")) + 1L)
}
