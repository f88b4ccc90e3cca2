# Fetches the data sets. From this folder: Rscript download.R DATA

source("options.R")
source("files.R")
source("download-sources.R")

run <- read_options(
  list(sets = names(data_sources), web = "https://"),
  shared = list()
)
check_among(run$sets, names(data_sources), "sets")
options(timeout = max(600, getOption("timeout")))

# One dead address should not hold up the others.
failed <- Filter(function(name) {
  message("Fetching ", name)
  inherits(try(download_set(name, run$data, run$web)), "try-error")
}, run$sets)
if (length(failed) > 0) {
  stop("Not fetched: ", toString(failed), ".")
}
