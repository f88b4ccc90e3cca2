# Builds the pkgdown site of the package in the working directory, which must be
# installed. With --quick it needs no network, and leaves out the examples'
# output and the vignettes.
# Usage: Rscript site.R FOLDER [--quick]

arguments <- commandArgs(trailingOnly = TRUE)
destination <- setdiff(arguments, "--quick")[[1L]]
dir.create(destination, showWarnings = FALSE)
settings <- list(destination = normalizePath(destination))

# pkgdown renders Markdown only at the top of a package, so a copy gets these
# pages there, with their links pointing to the site's pages.
pages <- c(
  README.md = "README.md", "docs/benchmarks.md" = "benchmarks.md",
  "inst/experiments/README.md" = "experiments.md"
)
links <- c(
  pages[-1L], NEWS.md = "news/index.html",
  "vignettes/([a-z-]+)[.]Rmd" = "articles/\\2.html"
)
copy <- tempfile()
dir.create(copy)
stopifnot(file.copy(setdiff(dir(), c("src", "_site")), copy, recursive = TRUE))
for (page in names(pages)) {
  text <- readLines(page, encoding = "UTF-8")
  for (from in names(links)) {
    link <- paste0("]\\(([.][.]/)*", from)
    text <- gsub(link, paste0("](", links[[from]]), text)
  }
  writeLines(text, file.path(copy, pages[[page]]), useBytes = TRUE)
}

if ("--quick" %in% arguments) {
  # Bootstrap 5 fetches its scripts while it builds. The method makes look-ups
  # of other packages' sites fail at once, and links go to rdrr.io instead.
  settings$template <- list(bootstrap = 3L)
  options(download.file.method = "internal")
  site <- pkgdown::as_pkgdown(copy, override = settings)
  pkgdown::init_site(site)
  pkgdown::build_home(site)
  pkgdown::build_reference(site, examples = FALSE, devel = FALSE)
  pkgdown::build_articles_index(site)
  pkgdown::build_news(site)
} else {
  pkgdown::build_site(
    copy, override = settings, install = FALSE, new_process = FALSE
  )
}
