# Installs missing packages from CRAN, in the first library.
# Usage: Rscript dependencies.R DESCRIPTION [Suggests] [PACKAGE...]

arguments <- commandArgs(trailingOnly = TRUE)
description <- read.dcf(arguments[[1L]])[1L, ]

listed_in <- function(fields) {
  trimws(sub("[(].*", "", unlist(strsplit(description[fields], ","))))
}

not_installed <- function(packages) {
  Filter(function(name) !nzchar(system.file(package = name)), unique(packages))
}

required <- listed_in(c("Imports", "LinkingTo"))
# These need system libraries, which setup.sh brings where they are wanted.
suggested <- setdiff(listed_in("Suggests"), c("RMariaDB", "RPostgres"))
wanted <- c(
  required, setdiff(arguments[-1L], "Suggests"),
  if ("Suggests" %in% arguments) suggested
)

if (length(not_installed(wanted)) > 0L) {
  repos <- getOption("repos")
  repos[repos == "@CRAN@"] <- "https://cloud.r-project.org"
  install.packages(not_installed(wanted), repos = repos, Ncpus = 2L)
}
if (length(not_installed(required)) > 0L) {
  stop("Could not install ", toString(not_installed(required)), call. = FALSE)
}
# Some, such as xgboost, do not exist for every version of R.
if (length(not_installed(wanted)) > 0L) {
  message("Going on without ", toString(not_installed(wanted)))
}
