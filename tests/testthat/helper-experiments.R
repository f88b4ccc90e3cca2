# Runs files of inst/experiments as Rscript would, with the arguments `...`, and
# gives what they define. Their folder stays the working one for the caller.
local_scripts <- function(files, ..., envir = parent.frame()) {
  folder <- system.file("experiments", package = "partialrules")
  withr::local_dir(folder, .local_envir = envir)
  withr::local_options(partialrules.threads = 1, .local_envir = envir)
  withr::local_preserve_seed(.local_envir = envir)
  scripts <- new.env()
  scripts[["commandArgs"]] <- function(trailing) c(...)
  scripts$source <- function(file, local) source(file, local = scripts)
  for (file in files) scripts$source(paste0(file, ".R"))
  scripts
}
