# Runs the first block of R code in a README that installs nothing. With
# --update, writes its output into the README in place of the old.
# Usage: Rscript readme-example.R README.md [--update]

# The numbers of the example's lines.
example_lines <- function(lines) {
  ends <- grep("^```\\s*$", lines)
  for (start in grep("^``` ?r\\s*$", lines)) {
    block <- seq(start + 1L, min(ends[ends > start]) - 1L)
    if (!any(grepl("install[._]\\w+\\(", lines[block]))) {
      return(block)
    }
  }
  stop("The README has no example.", call. = FALSE)
}

with_output <- function(code) {
  options(width = 80L)
  knitr::opts_chunk$set(
    collapse = TRUE, comment = "#>", error = FALSE, render = knitr::normal_print
  )
  chunk <- knitr::knit(text = c("```{r}", code, "```"), quiet = TRUE)
  lines <- strsplit(trimws(chunk), "\n", fixed = TRUE)[[1L]]
  trimws(lines[!startsWith(lines, "```")], "right")
}

arguments <- commandArgs(trailingOnly = TRUE)
path <- setdiff(arguments, "--update")[[1L]]
readme <- readLines(path, encoding = "UTF-8")
block <- example_lines(readme)
code <- readme[block][!startsWith(readme[block], "#>")]

if ("--update" %in% arguments) {
  updated <- append(readme[-block], with_output(code), block[[1L]] - 1L)
  writeLines(updated, path, useBytes = TRUE)
} else {
  source(
    exprs = parse(text = code, keep.source = TRUE),
    echo = TRUE, spaced = TRUE, max.deparse.length = Inf
  )
}
