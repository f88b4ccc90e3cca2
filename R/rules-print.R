#' Rules as a table
#'
#' @param x A [rule_set()].
#' @param ... Must be empty.
#' @return A data frame with one row per rule: `rule` (its number), `text`,
#'   `class`, `conditions` (their count; a range counts as two), and then the
#'   measures that the rules came with. In a list, measures are dropped when
#'   rules are removed or reordered, as they would no longer hold.
#' @examples
#' tidy(rule_set(age > 30 & age <= 60 ~ "approve", is.na(income) ~ "refer"))
#' @export
tidy.rule_set <- function(x, ...) {
  check_no_dots(...)
  described <- list(
    rule = seq_along(x$sizes), text = rule_text(x), class = x$class,
    conditions = x$sizes
  )
  new_table(c(described, x$measures))
}

#' @export
as.data.frame.rule_set <- function(x, ...) {
  tidy(x)
}

#' @export
summary.rule_set <- function(object, ...) {
  tidy(object, ...)
}

#' @export
format.rule_set <- function(x, ...) {
  rule_text(x)
}

#' @export
print.rule_set <- function(x, n = 30, ...) {
  write_display(display_rules(x, n))
  invisible(x)
}

# Each rule as the pieces of a sentence. A line may break between pieces.
rule_statements <- function(rules) {
  parts <- rule_parts(rules)
  lapply(seq_along(rules$sizes), function(rule) {
    pieces <- parts$text[parts$rule == rule]
    class <- encodeString(as.character(rules$class[[rule]]))
    follows <- rules$ordered && rule > 1L
    if (length(pieces) == 0L) {
      return(paste(if (follows) "else" else "always", class))
    }
    joins <- c(if (follows) "else if" else "if", rep("&", length(pieces) - 1L))
    c(paste(joins, pieces), paste("then", class))
  })
}

share_measures <- c(
  "coverage", "accuracy", "support", "confidence", "precision",
  "precision_lower", "total_coverage"
)

format_measure <- function(values, name) {
  if (name %in% share_measures) {
    format_share(values)
  } else if (is.double(values) && any(values != round(values), na.rm = TRUE)) {
    sprintf("%.4g", values)
  } else if (is.numeric(values)) {
    format_count(values)
  } else {
    as.character(values)
  }
}

rules_title <- function(rules) {
  kind <- if (rules$ordered) "A decision list of" else "An unordered set of"
  paste(kind, count_text(length(rules), "rule"))
}
