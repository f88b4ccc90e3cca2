# The coverage experiment. From this folder: Rscript coverage.R DATA
# README.md has the protocol and the options.

source("common.R")
source("coverage-protocol.R")
source("coverage-tables.R")

published <- published_coverage()
run <- read_options(list(
  sets = published$dataset, methods = names(coverage_methods), splits = 10
))
check_among(run$methods, names(coverage_methods), "methods")
check_among(run$sets, published$dataset, "sets")
run <- start_run(run, "coverage", c(names(coverage_methods), "figure1"))

sets <- for_each_set(run, run_coverage_set)
gather <- function(part) bind_rows(lapply(sets, `[[`, part))
prefixes <- gather("prefixes")
at_cut <- prefixes[prefixes$chosen, ]
summary <- summarise_splits(rbind(at_cut, other_cuts(prefixes, published)))
summary <- beside_published(summary, published)
means <- summarise_sets(summary)

write_result(run, "settings", gather("settings"))
write_result(run, "tuning", gather("tuning"))
write_result(run, "splits", at_cut[names(at_cut) != "chosen"])
write_result(run, "summary", summary)
write_result(run, "means", means)
write_result(run, "curves", summarise_curves(prefixes))
write_result(run, "figure1", run_figure1(run))
write_versions(run)
print(means, digits = 3)
