skip_if_not_installed("knitr")

# The lines of a document that shows `x`.
render_object <- function(x, format) {
  skip_without_pandoc()
  source <- file.path(withr::local_tempdir(), "page.Rmd")
  writeLines("---\ntitle: T\n---\n```{r, echo = FALSE}\nx\n```", source)
  page <- rmarkdown::render(source, format, envir = environment(), quiet = TRUE)
  readLines(page, encoding = "UTF-8")
}

markdown_lines <- function(x, ...) {
  strsplit(knitr::knit_print(x, ...), "\n")[[1]]
}

test_that("a fit becomes an HTML table that holds its text and figures", {
  fit <- markup_fit()
  html <- render_object(fit, rmarkdown::html_fragment(mathjax = FALSE))
  cells <- matrix(html_cells(html), ncol = 6, byrow = TRUE)
  expect_identical(cells[, 1], c(1:6, ""))
  expect_identical(cells[, 2], c(tidy(fit)$text, "otherwise"))
  expect_identical(cells[, 3], c(markup_labels[-7], "ask the black box"))
  expect_identical(
    unique(cells[, 4:6]), rbind(c("14.3%", "100.0%", "78.1% to 100.0%"))
  )
})

test_that("text stays text through Markdown output", {
  overview <- summary(markup_fit())
  markdown <- withr::local_tempfile(
    lines = render_object(overview, rmarkdown::md_document("gfm"))
  )
  page <- withr::local_tempfile()
  rmarkdown::pandoc_convert(markdown, "html", "gfm", page)
  expected <- c(markup_labels, tidy(overview$fit)$text)
  cells <- html_cells(readLines(page, encoding = "UTF-8"))
  expect_identical(setdiff(expected, cells), character())
})

test_that("text stays text in LaTeX", {
  rules <- rule_set(a_b > 1 ~ "$a$ 5% *b* \\(c\\) & #", a_b > 0 ~ "x  y")
  latex <- render_object(rules, rmarkdown::latex_fragment())
  latex <- paste(latex, collapse = " ")
  expect_match(latex, "\\begin{longtable}", fixed = TRUE)
  expect_match(latex, "\\$a\\$ 5\\% *b* \\textbackslash", fixed = TRUE)
  expect_match(latex, "x ~y", fixed = TRUE)
  expect_no_match(latex, "\\\\emph|\\\\[(]c|[^\\]_b")
})

test_that("rule sets show their measures, and say what is left out", {
  rules <- mine_rules(iris[1:4], iris$Species, min_support = 0.2)
  lines <- markdown_lines(rules, n = 2)
  expect_length(grep("^[|]", lines), 2 + 2)
  expect_match(lines, "then | support | confidence", fixed = TRUE, all = FALSE)
  expect_match(lines, paste("First 2 of", length(rules)), all = FALSE)
  expect_identical(
    setdiff(markdown_lines(rule_set()), ""), "A decision list of 0 rules."
  )
  lines <- markdown_lines(rule_set(a > 1 & b > 2 ~ "x", TRUE ~ "y"))
  expect_identical(
    grep("^[|] [12]", lines, value = TRUE),
    c("| 1 | a \\> 1 \\& b \\> 2 | x |", "| 2 | otherwise | y |")
  )
})

test_that("calibrated rules show counts, contradictions and deferred rows", {
  counts <- cbind(no = c(1, 12, 3), yes = c(8, 2, 0))
  lines <- markdown_lines(venn_with_counts(counts, c("yes", "yes"), TRUE))
  rows <- grep("^[|]", lines, value = TRUE)[-(1:2)]
  expect_match(rows[[1]], "| yes | 9 | 8 | &#91;0.800", fixed = TRUE)
  expect_match(rows[[2]], "| yes | 14 | 2 | &#91;0.133", fixed = TRUE)
  expect_match(rows[[2]], "| \\! 1.7%&#160;to&#160;42.9% |", fixed = TRUE)
  expect_match(rows[[3]], "otherwise [|] deferred .*most often no.* 3 [|] 3")
})

test_that("a summary shows only the parts asked for", {
  overview <- summary(markup_fit(max_loss = 0.1, confidence = 0.9))
  lines <- setdiff(markdown_lines(overview, parts = "certificate"), "")
  expect_length(lines, 1)
  expect_match(lines, "^Certified.* 90% confidence")
  expect_error(markdown_lines(overview, parts = "plot"), "parts")
})

test_that("sentences get words for arguments, and keep a label's backticks", {
  expect_identical(
    plain_words("`max_changed` = 0.01. `max_rules` for `a`", markup_fit()),
    paste(
      "the limit of 0.01 on share of decisions changed.",
      "the most rules allowed for `a`"
    )
  )
})

test_that("a document that is not Markdown gets the console's layout", {
  page <- knitr::knit(
    text = c("<<>>=", "rule_set(a > 1 ~ 'x')", "@"), quiet = TRUE
  )
  expect_match(page, "verbatim.*if a > 1 then x")
})
