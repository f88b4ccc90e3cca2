# Looks into the gaps between the coverage experiment and its paper, with the
# same splits and black boxes. From this folder: Rscript gaps.R DATA

source("options.R")
source("files.R")
source("steps.R")
source("coverage-protocol.R")
source("coverage-tables.R")
source("gaps-protocol.R")

run <- read_options(list(sets = names(gap_variants), splits = 10))
check_among(run$sets, names(gap_variants), "sets")
run <- start_run(run, "coverage", character())
options(partialrules.threads = 1)

results <- for_each_set(run, run_gaps_set)
write_results(run, results)
print(results$gaps, digits = 3)
