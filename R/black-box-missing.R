# xgboost reads a sparse matrix's zeros as missing, or any value that it is told
# to, and keeps no record of either. Only its splits give it away.

least_rows_to_suspect <- 50L

with_missing_code <- function(bb, missing) {
  if (!identical(missing, NA)) {
    if (!is.numeric(missing) || length(missing) != 1L) {
      stop_input(
        "{.arg missing} must be one number or NA, not
         {describe_value(missing)}."
      )
    }
  }
  if (!bb$kind %in% c("xgboost", "lightgbm")) {
    if (!is.na(missing)) {
      stop_input(
        "{.arg missing} is only for an xgboost or lightgbm booster without
         {.arg predict}, not for this {bb$label} black box."
      )
    }
    return(bb)
  }
  bb$missing <- as.double(missing)
  bb$format_version <- black_box_format
  bb
}

# `x` is a numeric matrix.
code_as_missing <- function(x, code) {
  if (isTRUE(!is.na(code))) {
    x[which(x == code)] <- NA
  }
  x
}

# For each column, the `cuts` of the booster's first trees, and whether it
# `learned` where missing values go. Without any, they all go the same way.
booster_splits <- function(about) {
  features <- about$features %||% paste0("f", seq_len(about$width) - 1L)
  pattern <- "^\\s*\\d+:\\[(.*)<([^<]+)\\] yes=(\\d+),no=\\d+,missing=(\\d+).*"
  lines <- utils::head(xgboost::xgb.dump(load_booster(about, 1L)), 20000L)
  found <- regexpr(pattern, lines, perl = TRUE)
  splits <- which(found > 0L)
  part <- function(n) {
    start <- attr(found, "capture.start")[splits, n]
    size <- attr(found, "capture.length")[splits, n]
    substr(lines[splits], start, start + size - 1L)
  }
  column <- factor(match(part(1L), features), seq_along(features))
  unname(Map(
    function(cuts, left) {
      list(cuts = unique(cuts), learned = any(left) && !all(left))
    },
    split(as.double(part(2L)), column), split(part(3L) == part(4L), column)
  ))
}

warn_missing_code <- function(bb, x) {
  told <- !is.null(bb$missing)
  if (bb$kind != "xgboost" || told || nrow(x) < least_rows_to_suspect) {
    return(invisible())
  }
  x <- take_rows(take_needed(x, bb), spread_rows(nrow(x), 10000L))
  values <- booster_matrix(recode_columns(x, bb$columns), bb)
  values <- matrix_as_table(values)
  repeats <- function(column, code) sum(column == code, na.rm = TRUE) > 1L
  lowest <- vapply(values, function(column) {
    min(value_range_cpp(column, finite = FALSE), 0)
  }, 0)
  for (code in unique(c(0, lowest[mapply(repeats, values, lowest)]))) {
    signs <- vapply(which(vapply(values, repeats, NA, code)), function(j) {
      key <- paste(bb$model$key, "splits")
      splits <- keep_in_cache(key, booster_splits(bb$model))
      reads_as_missing(values[[j]], code, splits[[j]])
    }, NA)
    if (isTRUE(mean(signs, na.rm = TRUE) > 0.5)) {
      return(warn_user(c(
        "This booster seems to have been trained to read {code} as missing{if
         (code == 0) ', as in a sparse matrix' else ''}.",
        i = "If so, use {.code black_box(model, missing = {code})}. If not, say
             {.code missing = NA}."
      )))
    }
  }
}

# The sign is a column with no gaps, in which the booster makes use of missing
# values and never splits `code` from the next value. NA for no evidence.
reads_as_missing <- function(column, code, splits) {
  if (length(splits$cuts) == 0L) {
    return(NA)
  }
  above <- min(column[column > code], Inf, na.rm = TRUE)
  apart <- any(splits$cuts > code & splits$cuts <= above)
  indicator <- code == 0 && all(column == 0 | column == 1)
  !anyNA(column) && !apart && (splits$learned || indicator)
}
