# Shared by the benchmark cases.

# The fastest of several runs, in seconds, since noise only ever adds time.
best_time <- function(expr, times = 3) {
  expr <- substitute(expr)
  envir <- parent.frame()
  min(replicate(times, {
    gc()
    start <- Sys.time()
    eval(expr, envir)
    as.double(Sys.time() - start, units = "secs")
  }))
}

# A table with its outcome in the first column.
read_set <- function(data_dir, name) {
  utils::read.csv(
    file.path(data_dir, paste0(name, ".csv.gz")),
    na.strings = "", check.names = FALSE, stringsAsFactors = TRUE
  )
}
