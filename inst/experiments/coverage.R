# The coverage experiment. From this folder: Rscript coverage.R DATA
# README.md has the protocol and the options.

source("options.R")
source("files.R")
source("steps.R")
source("coverage-protocol.R")
source("coverage-figure1.R")
source("coverage-tables.R")

published <- published_coverage()
run <- read_options(list(
  sets = published$dataset, methods = names(coverage_methods), splits = 10
))
check_among(run$methods, names(coverage_methods), "methods")
check_among(run$sets, published$dataset, "sets")
run <- start_run(run, "coverage", c(names(coverage_methods), "figure1"))

sets <- for_each_set(run, run_coverage_set)
prefixes <- sets$prefixes
at_cut <- prefixes[prefixes$chosen, ]
summary <- summarise_splits(rbind(at_cut, other_cuts(prefixes, published)))
summary <- beside_published(summary, published)
means <- summarise_sets(summary)

write_results(run, list(
  settings = sets$settings, tuning = sets$tuning,
  splits = at_cut[names(at_cut) != "chosen"], summary = summary, means = means,
  curves = summarise_curves(prefixes)
))
write_results(run, list(
  figure1 = run_figure1(run), versions = cached_versions(run)
))
print(means, digits = 3)
