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

pattern <- c(arguments, "")[[2L]]
chosen <- grep(pattern, ls(cases, pattern = "^bench_"), value = TRUE)
results <- lapply(chosen, function(name) {
  message("Running ", name)
  cases[[name]](arguments[[1L]])
})

print_table <- function(table) {
  numbers <- vapply(table, is.numeric, NA)
  table[numbers] <- lapply(table[numbers], function(column) {
    vapply(signif(column, 3L), format, "", big.mark = ",", scientific = FALSE)
  })
  cells <- rbind(names(table), "---", as.matrix(table))
  writeLines(c(paste("|", apply(cells, 1L, paste, collapse = " | "), "|"), ""))
}

timed <- vapply(results, function(result) "ours" %in% names(result), NA)
if (any(timed)) {
  times <- do.call(rbind, results[timed])
  times$times_faster <- times$peer_seconds / times$ours
  print_table(times[c(setdiff(names(times), "target"), "target")])
}
if (!all(timed)) {
  print_table(do.call(rbind, results[!timed]))
}
