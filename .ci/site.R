# Builds the pkgdown site of the package in the working directory, which must be
# installed. With --quick it needs no network, and leaves out the examples'
# output and the vignettes.
# Usage: Rscript site.R FOLDER [--quick]

arguments <- commandArgs(trailingOnly = TRUE)
destination <- setdiff(arguments, "--quick")[[1L]]
dir.create(destination, showWarnings = FALSE)
settings <- list(destination = normalizePath(destination))

# pkgdown renders Markdown only at the top of a package, so a copy gets the
# other pages there, and a README that links to them.
copy <- tempfile()
dir.create(copy)
pages <- c(
  "docs/benchmarks.md" = "benchmarks.md",
  "inst/experiments/README.md" = "experiments.md"
)
stopifnot(
  file.copy(setdiff(dir(), c("src", "_site")), copy, recursive = TRUE),
  file.copy(names(pages), file.path(copy, pages))
)
readme <- readLines("README.md", encoding = "UTF-8")
readme <- gsub("vignettes/([a-z-]+)[.]Rmd", "articles/\\1.html", readme)
links <- c(pages, NEWS.md = "news/index.html")
for (from in names(links)) {
  readme <- gsub(from, links[[from]], readme, fixed = TRUE)
}
writeLines(readme, file.path(copy, "README.md"), useBytes = TRUE)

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
