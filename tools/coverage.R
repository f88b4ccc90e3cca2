# Prints the share of lines that the tests run, by file and by language.
# Usage: Rscript coverage.R PACKAGE_FOLDER

least_percent <- 90

# gcov must be of the compiler's own version.
compiler <- tools::Rcmd(c("config", "CXX17"), stdout = TRUE)
options(covr.gcov = sub("^(ccache )?(.*)[cg][+][+]", "\\2gcov", compiler))
# Without optimisation the searches take many times as long.
options(covr.flags = c(CXX17FLAGS = "-O2 --coverage", LDFLAGS = "--coverage"))
Sys.setenv(NOT_CRAN = "true", CCACHE_DISABLE = "1")

package <- commandArgs(trailingOnly = TRUE)[[1L]]
# covr saves its counts at exit, along with the package's cache of boosters,
# which xgboost has freed by then. So the cache is emptied first, and the counts
# of R processes that tests start go to a folder that is never read.
tests <- bquote({
  withr::with_envvar(c(COVERAGE_DIR = tempdir()), testthat::test_dir(
    .(file.path(package, "tests", "testthat")),
    package = "partialrules", load_package = "installed", reporter = "check"
  ))
  cache <- asNamespace("partialrules")$xgboost_state
  rm(list = ls(cache), envir = cache)
})
lines <- covr::tally_coverage(covr::package_coverage(
  package,
  type = "none", code = deparse(tests),
  line_exclusions = list("R/RcppExports.R", "src/RcppExports.cpp")
))
# A line of a header is reported once for each file that includes it.
lines <- aggregate(value ~ filename + line, lines, sum)
percent_by <- function(group) 100 * tapply(lines$value > 0, group, mean)
by_file <- sort(percent_by(lines$filename), decreasing = TRUE)
in_r <- startsWith(lines$filename, "R/")
by_language <- percent_by(factor(in_r, c(TRUE, FALSE), c("R", "C++")))

writeLines(sprintf("%5.1f%%  %s", by_file, names(by_file)))
writeLines(sprintf("\n%s: %.1f%% of lines", names(by_language), by_language))
if (!isTRUE(all(by_language >= least_percent))) {
  stop("Coverage is under ", least_percent, "%.", call. = FALSE)
}
