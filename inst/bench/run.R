# Times the installed package and its peers in one run, and prints the tables of
# docs/benchmarks.md. Keep the machine otherwise idle.
#
#   Rscript inst/bench/run.R DATA_FOLDER [PATTERN]
#
# PATTERN picks cases by name. See inst/experiments/README.md for the data.

arguments <- commandArgs(trailingOnly = TRUE)
if (length(arguments) == 0L || !dir.exists(arguments[[1L]])) {
  stop("Usage: Rscript run.R DATA_FOLDER [PATTERN]", call. = FALSE)
}
folder <- system.file("bench", package = "partialrules", mustWork = TRUE)
cases <- new.env()
sys.source(file.path(folder, "tools.R"), cases)
for (file in dir(file.path(folder, "cases"), full.names = TRUE)) {
  sys.source(file, cases)
}

print_table <- function(table) {
  numbers <- vapply(table, is.numeric, NA)
  table[numbers] <- lapply(table[numbers], function(column) {
    vapply(signif(column, 3L), format, "", big.mark = ",", scientific = FALSE)
  })
  cells <- rbind(names(table), "---", as.matrix(table))
  writeLines(c(paste("|", apply(cells, 1L, paste, collapse = " | "), "|"), ""))
}

# Each table is printed at once, so a run that is stopped can go on by PATTERN.
pattern <- c(arguments, "")[[2L]]
for (name in grep(pattern, ls(cases, pattern = "^bench_"), value = TRUE)) {
  message("Running ", name, " at ", format(Sys.time(), "%H:%M"))
  table <- cases[[name]](arguments[[1L]])
  if (!is.null(table)) print_table(table)
}
