library(testthat)
library(partialrules)

test_check("partialrules")
