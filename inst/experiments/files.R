# Writing data sets, cached steps and result tables.

# An interrupted run leaves no half-written file for the next one to trust.
write_whole <- function(path, write) {
  dir.create(dirname(path), showWarnings = FALSE, recursive = TRUE)
  partial <- paste0(path, ".part")
  write(partial)
  invisible(file.rename(partial, path))
}

bind_rows <- function(tables) {
  table <- do.call(rbind, unname(tables))
  rownames(table) <- NULL
  table
}

# One CSV file for each of the named `tables`.
write_results <- function(run, tables) {
  dir.create(run$out, showWarnings = FALSE, recursive = TRUE)
  for (name in names(tables)) {
    table <- tables[[name]]
    table[] <- lapply(table, \(x) if (is.double(x)) round(x, 5) else x)
    path <- file.path(run$out, paste0(run$experiment, "-", name, ".csv"))
    utils::write.csv(table, path, row.names = FALSE, na = "")
  }
}
