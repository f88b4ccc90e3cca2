# The package's main job on an R that has no xgboost.

library(partialrules)
cat(R.version.string, "\n")
stopifnot(!requireNamespace("xgboost", quietly = TRUE))

set.seed(1)
fit <- partial_rules(Species ~ ., iris)
printed <- capture.output(print(fit))
writeLines(printed)
stopifnot(
  any(grepl("nnet", printed, fixed = TRUE)),
  length(as_rule_set(fit)) > 0L,
  mean(predict(fit, iris) == iris$Species) > 0.9
)
