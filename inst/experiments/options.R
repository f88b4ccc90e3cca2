# The scripts' command line.

experiment_options <- list(
  seed = 1, workers = 1, again = character(), out = "results",
  cache = file.path(tools::R_user_dir("partialrules", "cache"), "experiments")
)

# The data folder, and any `--name=value` of `defaults` or of the `shared` ones.
# A value may be a list with commas.
read_options <- function(defaults = list(), args = commandArgs(TRUE),
                         shared = experiment_options) {
  run <- utils::modifyList(shared, defaults)
  named <- startsWith(args, "--")
  for (arg in args[named]) {
    name <- sub("^--([^=]*)=.+$", "\\1", arg)
    if (!name %in% names(run)) {
      stop("Unknown option ", arg, ". There are: ", toString(names(run)), ".")
    }
    value <- strsplit(sub("^[^=]*=", "", arg), ",", fixed = TRUE)[[1]]
    if (is.numeric(run[[name]])) {
      if (!all(grepl("^[0-9]+$", value))) stop(arg, " must be a whole number.")
      value <- as.integer(value)
    }
    run[[name]] <- value
  }
  if (sum(!named) != 1) {
    stop("Give one data folder, as in: Rscript SCRIPT DATA")
  }
  c(run, list(data = args[!named]))
}

check_among <- function(values, choices, option) {
  if (!all(values %in% choices)) {
    stop("--", option, " must be among: ", toString(choices), ".")
  }
}
