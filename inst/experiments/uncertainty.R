# The uncertainty experiment. From this folder: Rscript uncertainty.R DATA
# README.md has the protocol and the options.

source("common.R")
source("uncertainty-protocol.R")
source("uncertainty-tables.R")

published <- published_uncertainty()
run <- read_options(list(sets = unique(published$dataset)))
check_among(run$sets, unique(published$dataset), "sets")
# Association rules are made from the anchors.
if ("anchors" %in% run$again) run$again <- c(run$again, "association")
run <- start_run(
  run, "uncertainty", c("anchors", "association", "list", "list_development")
)
options(partialrules.threads = 1)

sets <- for_each_set(run, run_uncertainty_set)
results <- sapply(names(sets[[1]]), simplify = FALSE, function(part) {
  bind_rows(lapply(sets, `[[`, part))
})
results <- c(results, summarise_scores(results$scores, published))
for (name in names(results)) write_result(run, name, results[[name]])
write_versions(run)
print(results$ranks[results$ranks$metric == "alb_p", ], digits = 3)
