# The uncertainty experiment. From this folder: Rscript uncertainty.R DATA
# README.md has the protocol and the options.

source("options.R")
source("files.R")
source("steps.R")
source("uncertainty-protocol.R")
source("uncertainty-tables.R")

published <- published_uncertainty()
available <- setdiff(published$dataset, "bng_breast_w")
run <- read_options(list(sets = available))
check_among(run$sets, available, "sets")
# Association rules are made from the anchors.
if ("anchors" %in% run$again) run$again <- c(run$again, "association")
run <- start_run(
  run, "uncertainty", c("anchors", "association", "list", "list_development")
)
options(partialrules.threads = 1)

results <- settle_confidence(for_each_set(run, run_uncertainty_set), published)
results <- c(results, summarise_scores(results$scores, published))
write_results(run, c(results, list(versions = cached_versions(run))))
print(results$confidences, digits = 3)
print(results$ranks[results$ranks$metric == "alb_p", ], digits = 3)
