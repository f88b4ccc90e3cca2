# Rules on the console.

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
rule_statements <- function(rules, wording = NULL) {
  parts <- rule_parts(rules, wording)
  names <- names(rules) %||% character(length(rules))
  lapply(seq_along(rules$sizes), function(rule) {
    pieces <- parts$text[parts$rule == rule]
    class <- encodeString(as.character(rules$class[[rule]]))
    follows <- rules$ordered && rule > 1L
    name <- if (nzchar(names[[rule]])) {
      paste0("[", encodeString(names[[rule]]), "]")
    }
    if (length(pieces) == 0L) {
      return(c(paste(if (follows) "else" else "always", class), name))
    }
    joins <- c(if (follows) "else if" else "if", rep("&", length(pieces) - 1L))
    c(paste(joins, pieces), paste("then", class), name)
  })
}

share_measures <- c(
  "coverage", "accuracy", "support", "confidence", "precision",
  "precision_lower", "total_coverage", "event_rate", "agreement"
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
