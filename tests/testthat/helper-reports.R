# Text that means something to Markdown, HTML, LaTeX or knitr.
markup_labels <- c(
  "<b>a</b>", "a|b", "*a* _b_", "$a$ 5% {c}", "`r stop()`", "[a](b) &amp; @c",
  "a--b... 'c' ~d~ ^e^ #f"
)

# A fit with a rule for each of those labels, which are also its classes.
markup_fit <- function(...) {
  x <- data.frame(`<i>` = rep(markup_labels, 30), check.names = FALSE)
  rules <- lapply(markup_labels[-7], function(label) `<i>` == label ~ label)
  copy <- black_box(list(), function(model, x) x[[1L]], markup_labels)
  partial_rules(
    x, factor(x[[1L]], markup_labels), copy, rules = rule_set(!!!rules), ...,
    split = rep(c("validation", "calibration"), each = 105)
  )
}

skip_without_pandoc <- function() {
  testthat::skip_if_not_installed("rmarkdown")
  testthat::skip_if_not(rmarkdown::pandoc_available("2.11"))
}

# The text of each table cell of a page. Inner tags are dropped, so markup that
# was not escaped goes missing.
html_cells <- function(html) {
  html <- paste(html, collapse = " ")
  cells <- regmatches(html, gregexpr("<td.*?</td>", html, perl = TRUE))[[1L]]
  cells <- trimws(gsub("[ \u00a0]+", " ", gsub("<[^>]*>", "", cells)))
  signs <- c(lt = "<", gt = ">", quot = "\"", `#39` = "'", amp = "&")
  for (name in names(signs)) {
    cells <- gsub(paste0("&", name, ";"), signs[[name]], cells, fixed = TRUE)
  }
  cells
}

printed <- function(x) testthat::capture_output(print(x), width = 300)
