# Runs the first block of R code in a README that installs nothing.
# Usage: Rscript readme-example.R README.md

readme_example <- function(path) {
  lines <- readLines(path, encoding = "UTF-8")
  ends <- grep("^```\\s*$", lines)
  for (start in grep("^``` ?r\\s*$", lines)) {
    code <- lines[seq(start + 1L, min(ends[ends > start]) - 1L)]
    code <- code[!startsWith(code, "#>")]
    if (!any(grepl("install[._]\\w+\\(", code))) {
      return(parse(text = code, keep.source = TRUE))
    }
  }
  stop(path, " has no example.", call. = FALSE)
}

source(
  exprs = readme_example(commandArgs(trailingOnly = TRUE)[[1L]]),
  echo = TRUE, spaced = TRUE, max.deparse.length = Inf
)
