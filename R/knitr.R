#' Rules in R Markdown
#'
#' In R Markdown and Quarto, fits, their summaries, rule sets and calibrated
#' rules show as tables, in any output format. Names and labels from your data
#' stay text, whatever characters they hold. Call `print()` for the console's
#' layout instead; documents that are not Markdown always get that.
#'
#' @param x A [partial_rules()] fit or its `summary()`, a [rule_set()], or
#'   rules from [venn_calibrate()].
#' @param n Integer or `Inf`. The most rules to show, from the first.
#' @param parts Optional character vector of the only parts of a summary to
#'   show: the `"rules"`, the `"certificate"` or other grounds for the cut, the
#'   measured `"loss"`, each class's `"recall"`, and whether the `"theorem"` of
#'   [list_guarantee()] applies.
#' @param ... Ignored, as knitr passes its chunk options here.
#' @return Markdown text, marked by `knitr::asis_output()`.
#' @seealso [model_report()] for a ready document.
#' @examplesIf rlang::is_installed("knitr")
#' rules <- rule_set(age > 60 ~ "refer", is.na(income) ~ "decline")
#' cat(knitr::knit_print(rules))
#' @name knit_print.partial_rules
NULL

# lintr does not know the generics of suggested packages.
# nolint start: object_name_linter, object_length_linter.

#' @rdname knit_print.partial_rules
#' @exportS3Method knitr::knit_print
knit_print.partial_rules <- function(x, ...) {
  knit_blocks(x, c(fit_blocks(x), own_text(grounds_text(x))))
}

#' @rdname knit_print.partial_rules
#' @exportS3Method knitr::knit_print
knit_print.summary.partial_rules <- function(x, parts = NULL, ...) {
  blocks <- list(
    rules = fit_blocks(x$fit), certificate = certificate_block(x$fit),
    loss = markdown_text(loss_text(x)), recall = recall_block(x$recall),
    theorem = own_text(guarantee_status(x$fit)$text)
  )
  for (part in parts) {
    check_choice(part, names(blocks), "parts")
  }
  knit_blocks(x, unlist(blocks[parts %||% TRUE]))
}

#' @rdname knit_print.partial_rules
#' @exportS3Method knitr::knit_print
knit_print.rule_set <- function(x, n = 30, ...) {
  n <- check_count(n, 0, Inf)
  shown <- x[seq_len(min(n, length(x)))]
  figures <- Map(format_measure, shown$measures, names(shown$measures))
  knit_blocks(x, c(
    markdown_text(paste0(rules_title(x), ".")), rules_block(shown, figures),
    markdown_text(c(
      first_rules_note(x, n), if (length(figures) > 0L) x$info$measured_on,
      x$info$notes
    ))
  ))
}

#' @rdname knit_print.partial_rules
#' @exportS3Method knitr::knit_print
knit_print.venn_rules <- function(x, n = 30, ...) {
  n <- check_count(n, 0, Inf)
  rules <- as_rule_set(x)
  shown <- headline_intervals(x, n)
  figures <- list(
    rows = format_count(shown$n), agree = format_count(shown$count),
    `Venn interval` = flagged_intervals(shown)
  )
  deferred <- if (can_defer(rules)) {
    c("deferred", deferred_statement(x, shown$label[nrow(shown)])[-1L])
  }
  title <- paste0(
    rules_title(rules), ", calibrated against ", venn_targets[[x$against]], "."
  )
  knit_blocks(x, c(
    markdown_text(title),
    rules_block(rules[seq_len(min(n, length(rules)))], figures, deferred),
    markdown_text(venn_notes(x, length(rules) - n))
  ))
}

# nolint end

knit_blocks <- function(x, blocks) {
  if ((knitr::opts_knit$get("out.format") %||% "markdown") != "markdown") {
    return(knitr::normal_print(x))
  }
  # MathJax would typeset whatever looks like TeX on the finished page.
  if (is_web_page()) {
    blocks <- c("::: {.tex2jax_ignore .mathjax_ignore}", blocks, ":::")
  }
  knitr::asis_output(paste0("\n\n", paste0(blocks, "\n\n", collapse = "")))
}

is_web_page <- function() {
  isTRUE(startsWith(knitr::pandoc_to() %||% "", "html"))
}

# For our own sentences, whose backticks mark arguments.
own_text <- function(text) {
  markdown_text(gsub("`", "", text, fixed = TRUE))
}

first_rules_note <- function(rules, n) {
  if (length(rules) > n) {
    paste0("First ", n, " of ", count_text(length(rules), "rule"), ".")
  }
}

# `figures` are text columns. They have one more row if there are words for
# what becomes of the `deferred` rows.
rules_block <- function(rules, figures, deferred = NULL) {
  number <- seq_len(length(rules) + !is.null(deferred))
  text <- ifelse(rules$ordered & number > 1L, "otherwise", "always")
  text[which(rules$sizes > 0L)] <- conditions_markdown(rules)
  described <- list(
    rule = replace(number, number > length(rules), ""), `if` = I(text),
    then = c(
      encodeString(as.character(rules$class)),
      if (!is.null(deferred)) paste(deferred, collapse = " ")
    )
  )
  markdown_table(c(described, figures), left = 2:3)
}

# One text for each rule that has conditions. On a web page, lines break between
# conditions where they can.
conditions_markdown <- function(rules) {
  parts <- rule_parts(rules)
  later <- duplicated(parts$rule)
  text <- markdown_text(paste0(ifelse(later, "& ", ""), parts$text))
  if (is_web_page()) {
    text <- sprintf("[%s]{style=\"display: inline-block\"}", text)
  }
  vapply(split(text, parts$rule), paste, "", collapse = " ")
}

flagged_intervals <- function(rows) {
  paste0(
    ifelse(rows$contradicted, "! ", ""), format_interval(rows$lower, rows$upper)
  )
}

fit_blocks <- function(fit) {
  rows <- decision_rows(fit)
  figures <- lapply(rows[c("coverage", "accuracy")], format_share)
  if (sum(rows$n) > 0) {
    figures$`Venn interval` <- flagged_intervals(rows)
  }
  deferred <- if (nrow(rows) > fit$cut) "ask the black box"
  c(
    markdown_text(paste0(fit_title(fit), ".")),
    rules_block(as_rule_set(fit), figures, deferred),
    markdown_text(figure_notes(fit, rows$contradicted))
  )
}

certificate_block <- function(fit) {
  own_text(certificate_text(fit) %||% paste(
    cut_text(fit), "This is no certificate, as the fit asked for none."
  ))
}

recall_block <- function(recall) {
  class <- encodeString(levels(recall$class))
  markdown_table(c(list(class = class), recall_columns(recall)), left = 1L)
}
