# Runs the tests on the installed package, and ends with a count of
# expectations. Usage, from the checkout: Rscript run-tests.R FILTER [invert]

arguments <- commandArgs(trailingOnly = TRUE)
Sys.setenv(NOT_CRAN = "true")
results <- as.data.frame(testthat::test_dir(
  "tests/testthat",
  filter = if (arguments[[1L]] != ".") arguments[[1L]],
  invert = length(arguments) > 1L,
  package = "partialrules", load_package = "installed",
  reporter = "check", stop_on_failure = FALSE
))
# The tests compare all the kernels that this processor can run.
kernels <- asNamespace("partialrules")$instruction_sets_cpp()
writeLines(paste("Bit kernels:", toString(kernels)))
failed <- sum(results$failed, results$error)
cat(sprintf(
  "%d passed, %d failed, %d skipped\n",
  sum(results$passed), failed, sum(results$skipped)
))
quit(status = as.integer(failed > 0L))
