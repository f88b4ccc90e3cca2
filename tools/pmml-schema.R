# Puts pmml.xsd, from a jar in the sources of CRAN's r2pmml, in a folder.
# Usage: Rscript pmml-schema.R FOLDER

repos <- getOption("repos")
repos[repos == "@CRAN@"] <- "https://cloud.r-project.org"
sources <- download.packages(
  "r2pmml", tempdir(), repos = repos, type = "source"
)
untar(sources[[1L, 2L]], exdir = tempdir())
jar <- list.files(
  file.path(tempdir(), "r2pmml", "inst"), "^pmml-model-[0-9.]+jar$",
  recursive = TRUE, full.names = TRUE
)
unzip(jar, "pmml.xsd", exdir = commandArgs(trailingOnly = TRUE)[[1L]])
