#' Rules in R Markdown
#'
#' In R Markdown and Quarto, fits, their summaries, rule sets and calibrated
#' rules show as tables, in any output format. Names and labels from your data
#' stay text, whatever characters they hold. Call `print()` for the console's
#' layout instead; documents that are not Markdown always get that.
#'
#' @param x A [partial_rules()] fit or its `summary()`, a [rule_set()], rules
#'   from [venn_calibrate()], or a result of [monitor_rules()], [compare_fits()]
#'   or [rule_stability()].
#' @param n Integer or `Inf`. The most rules to show, from the first.
#' @param parts Optional character vector of the only parts of a summary to
#'   show. By default they are those that it prints: `"rules"`, `"bands"`,
#'   `"performance"`, `"loss"`, `"recall"`, `"ranking"`, `"overrules"`,
#'   `"budgets"`, `"certificate"`, `"groups"` and `"theorem"`. [model_report()]
#'   also uses:
#'   * `"findings"`, `"concerns"`: the main results, and points to look into.
#'   * `"record"`, `"terms"`: the date, versions, call and checksum; the
#'     decision and its costs.
#'   * `"roles"`, `"columns"`: the rows and what they trained; the predictors.
#'   * `"confusion"`, `"changes"`: decisions by outcome, and those changed.
#'   * `"stability"`, `"comparison"`, `"monitoring"`: those that the template
#'     has attached to the summary.
#'   * `"reasons"`, `"about"`: those given.
#' @param groups Optional result of [coverage_by_group()], to show as one more
#'   column of a summary's `by`.
#' @param group_name String. What those groups are of.
#' @param reasons Optional result of [principal_reasons()], to which you may add
#'   each row's `value`, as text, and the number of its `rule`.
#' @inheritParams model_report
#' @param ... Ignored, as knitr passes its chunk options here.
#' @return Markdown text, marked by `knitr::asis_output()`.
#' @seealso [model_report()] for a ready document.
#' @examplesIf rlang::is_installed("knitr")
#' rules <- rule_set(age > 60 ~ "refer", is.na(income) ~ "decline")
#' cat(knitr::knit_print(rules))
#' @name knit_print.partial_rules
NULL

#' @rdname knit_print.partial_rules
#' @exportS3Method knitr::knit_print
knit_print.partial_rules <- function(x, ...) {
  x <- check_fit(x)
  knit_blocks(x, list(display_fit(x), grounds_text(x)), x)
}

#' @rdname knit_print.partial_rules
#' @exportS3Method knitr::knit_print
knit_print.summary.partial_rules <- function(x, parts = NULL, ...,
                                             groups = NULL,
                                             group_name = "group",
                                             reasons = NULL, about = NULL) {
  check_summary(x)
  if (!is.null(groups)) x$groups[[group_name]] <- groups
  attached <- function(display, name) {
    result <- x[["attached"]][[name]]
    lapply(if (!is.null(result)) flatten_parts(display(result)), function(one) {
      if (is.list(one)) replace(one, "wording", list(x$wording)) else one
    })
  }
  all <- c(summary_parts, list(
    findings = display_findings, concerns = \(x) I(concerns_text(x)),
    record = \(x) display_record(x$fit), terms = display_terms,
    roles = \(x) list(display_roles(x), display_independence(x)),
    columns = display_columns,
    confusion = display_confusion, changes = display_changes,
    about = function(x) {
      display_facts(gsub("\\s+", " ", about), c("item", "as the authors say"))
    },
    stability = \(x) attached(display_stability, "stability"),
    comparison = \(x) attached(display_comparison, "comparison"),
    monitoring = \(x) attached(display_monitor, "monitoring"),
    reasons = \(x) if (!is.null(reasons)) display_reasons(reasons)
  ))
  content <- lapply(unname(parts %||% names(summary_parts)), function(part) {
    all[[arg_match0(part, names(all), "parts")]](x)
  })
  knit_blocks(x, content, x$fit)
}

#' @rdname knit_print.partial_rules
#' @exportS3Method knitr::knit_print
knit_print.rule_set <- function(x, n = 30, ...) {
  knit_blocks(x, display_rules(x, n))
}

#' @rdname knit_print.partial_rules
#' @exportS3Method knitr::knit_print
knit_print.venn_rules <- function(x, n = 30, ...) {
  knit_blocks(x, display_venn(x, n))
}

#' @rdname knit_print.partial_rules
#' @exportS3Method knitr::knit_print
knit_print.rule_monitor <- function(x, ...) {
  knit_blocks(x, display_monitor(x), upgrade(x)$fit)
}

#' @rdname knit_print.partial_rules
#' @exportS3Method knitr::knit_print
knit_print.fit_comparison <- function(x, ...) {
  knit_blocks(x, display_comparison(x))
}

#' @rdname knit_print.partial_rules
#' @exportS3Method knitr::knit_print
knit_print.rule_stability <- function(x, ...) {
  knit_blocks(x, display_stability(x))
}

# `content` is as for `flatten_parts()`. Sentences in `I()` become bullets.
knit_blocks <- function(x, content, fit = NULL) {
  blocks <- unlist(lapply(flatten_parts(content), function(block) {
    if (is.list(block)) {
      block$notes <- plain_words(block$notes, fit)
      return(display_blocks(block))
    }
    text <- markdown_text(plain_words(block, fit))
    if (inherits(block, "AsIs")) paste("*", text, collapse = "\n") else text
  }))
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

argument_words <- c(
  "`prob_from = \"black_box\"`" = "the black box's own probabilities",
  "`summary(fit, new_data)`" = "another summary",
  "`coverage`" = "the coverage aimed at", "`reference`" = "reference",
  "`max_rules`" = "the most rules allowed",
  "`min_support`" = "the least size for a rule",
  "`monotone`" = "the required directions",
  "`min_explained` =" = "the goal of"
)

# The console's sentences name arguments in backticks, and a document's readers
# need words. Any other backticks belong to a user's names and labels.
plain_words <- function(text, fit = NULL) {
  text <- as.character(text)
  for (argument in if (!is.null(fit)) budget_arguments()) {
    what <- gsub("\\", "\\\\", budgeted_text(argument, fit), fixed = TRUE)
    quoted <- paste0("`", argument, "`")
    text <- gsub(
      paste(quoted, "= ([-+.e0-9]*[0-9])"), paste("the limit of \\1 on", what),
      text
    )
    text <- gsub(quoted, paste("the limit on", what), text)
  }
  for (quoted in names(argument_words)) {
    text <- gsub(quoted, argument_words[[quoted]], text, fixed = TRUE)
  }
  text
}

display_blocks <- function(display) {
  figures <- display$figures
  if (any(display$flagged)) {
    at <- length(figures)
    figures[[at]] <- paste0(ifelse(display$flagged, "! ", ""), figures[[at]])
  }
  rules <- display$rules
  listed <- !is.null(rules)
  labels <- if (listed) rule_cells(display) else display$labels
  c(
    markdown_text(if (listed) paste0(display$title, ".") else display$title),
    markdown_table(c(labels, figures), if (listed) 2:3 else seq_along(labels)),
    markdown_text(c(
      if (listed) first_rules_note(display$total, length(rules)), display$notes
    ))
  )
}

# The columns that state a display's rules. On a web page, lines break between
# conditions where they can.
rule_cells <- function(display) {
  rules <- display$rules
  numbers <- display_numbers(display)
  parts <- rule_parts(rules, display$wording)
  joins <- ifelse(duplicated(parts$rule), "& ", "")
  conditions <- markdown_text(paste0(joins, parts$text))
  if (is_web_page()) {
    conditions <- sprintf("[%s]{style=\"display: inline-block\"}", conditions)
  }
  text <- ifelse(rules$ordered & seq_along(numbers) > 1L, "otherwise", "always")
  text[which(rules$sizes > 0L)] <-
    vapply(split(conditions, parts$rule), paste, "", collapse = " ")
  if (!is.null(display$deferred) && any(rules$sizes == 0L)) {
    text[[length(text)]] <- "unfamiliar"
  }
  names <- as.character(names(rules))
  named <- which(nzchar(names))
  numbers <- as.character(numbers)
  numbers[named] <- paste(named, encodeString(names[named]))
  list(rule = numbers, `if` = I(text), then = c(
    encodeString(as.character(rules$class)),
    if (!is.null(display$deferred)) paste(display$deferred, collapse = " ")
  ))
}
