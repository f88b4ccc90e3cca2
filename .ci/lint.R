# Lints all R code under the working directory. The package must be installed.

# lintr reads one file at a time, so it is told the names that test helpers and
# scripts define for each other.
assigned_names <- function(path) {
  assignments <- Filter(function(x) rlang::is_call(x, "<-"), parse(path))
  vapply(assignments, function(x) deparse1(x[[2L]]), "")
}

shared_files <- c(
  list.files("tests/testthat", "^(helper|setup).*[.]R$", full.names = TRUE),
  list.files("inst", "[.]R$", full.names = TRUE, recursive = TRUE)
)
for (name in unlist(lapply(shared_files, assigned_names))) {
  assign(name, function(...) NULL)
}
library(testthat)

lints <- c(lintr::lint_dir(), lintr::lint_dir(".ci"))
for (lint in lints) {
  print(lint)
}

# Of two definitions with one name, R would silently keep the later.
defined <- unlist(lapply(list.files("R", full.names = TRUE), assigned_names))
repeated <- unique(defined[duplicated(defined)])
writeLines(sprintf("`%s` is defined twice in R/.", repeated))
quit(status = as.integer(length(lints) + length(repeated) > 0L))
