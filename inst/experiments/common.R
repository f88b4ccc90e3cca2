# Shared by the experiments: options, seeds, the cache and the result files.

library(partialrules)
source("../bench/tools.R", local = TRUE)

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

# Forgets the steps named by `--again`, and starts any workers.
start_run <- function(run, experiment, steps) {
  check_among(run$again, steps, "again")
  run$experiment <- experiment
  run$cache <- file.path(run$cache, experiment, paste0("seed-", run$seed))
  unlink(file.path(run$cache, run$again), recursive = TRUE)
  if (run$workers > 1) {
    future::plan(future::multisession, workers = run$workers)
  }
  run
}

# A set's predictors `x` and classes `y`. Its `key` changes with its content, so
# that another file of the same name is not answered from the cache.
load_set <- function(run, folder, name) {
  table <- read_set(run$data, file.path(folder, name))
  list(
    name = name, key = paste0(name, "-", substr(rlang::hash(table), 1, 8)),
    x = table[-1], y = factor(table[[1]])
  )
}

# Each step draws from a stream of its own, so its result depends neither on the
# worker nor on which steps came from the cache.
seed_step <- function(run, ...) {
  codes <- utf8ToInt(paste(...))
  seed <- Reduce(function(a, b) (a * 131 + b) %% 2147483647, codes, run$seed)
  set.seed(seed, "Mersenne-Twister", "Inversion", "Rejection")
}

# A role for each row, from named `shares` that sum to 1.
draw_split <- function(run, set, split, shares) {
  seed_step(run, set$name, "split", split)
  sizes <- diff(c(0, round(cumsum(shares) * length(set$y))))
  sample(rep(names(shares), sizes))
}

# The value of `expr`, which is worked out once, on one thread and with a seed.
cached <- function(run, step, set, split, expr) {
  path <- file.path(run$cache, step, sprintf("%s-%02d.rds", set$key, split))
  if (!file.exists(path)) {
    before <- options(partialrules.threads = 1)
    on.exit(options(before))
    seed_step(run, set$name, step, split)
    time <- system.time(value <- expr, gcFirst = FALSE)
    seconds <- time[["user.self"]] + time[["sys.self"]]
    message(sprintf("%s, split %d: %s, %.1f s", set$name, split, step, seconds))
    entry <- list(value = value, versions = package_versions())
    write_whole(path, function(partial) saveRDS(entry, partial))
  }
  readRDS(path)$value
}

# An interrupted run leaves no half-written file for the next one to trust.
write_whole <- function(path, write) {
  dir.create(dirname(path), showWarnings = FALSE, recursive = TRUE)
  partial <- paste0(path, ".part")
  write(partial)
  invisible(file.rename(partial, path))
}

package_versions <- function() {
  packages <- c("partialrules", "xgboost", "e1071", "nnet", "rpart")
  packages <- Filter(\(p) nzchar(system.file(package = p)), packages)
  versions <- vapply(packages, \(p) format(utils::packageVersion(p)), "")
  c(R = format(getRversion()), versions)
}

# `work(name, run)` for each set, on the workers of a future plan if one is set.
for_each_set <- function(run, work) {
  step <- function(i) {
    message(sprintf("Set %d of %d: %s", i, length(run$sets), run$sets[[i]]))
    work(run$sets[[i]], run)
  }
  if (!isNamespaceLoaded("future") || inherits(future::plan(), "sequential")) {
    return(lapply(seq_along(run$sets), step))
  }
  future.apply::future_lapply(
    seq_along(run$sets), step,
    future.seed = NULL, future.chunk.size = 1, future.packages = "partialrules"
  )
}

bind_rows <- function(tables) {
  table <- do.call(rbind, unname(tables))
  rownames(table) <- NULL
  table
}

write_result <- function(run, name, table) {
  table[] <- lapply(table, \(x) if (is.double(x)) round(x, 5) else x)
  dir.create(run$out, showWarnings = FALSE, recursive = TRUE)
  path <- file.path(run$out, paste0(run$experiment, "-", name, ".csv"))
  utils::write.csv(table, path, row.names = FALSE, na = "")
}

# The seed, and the versions that worked out each cached step.
write_versions <- function(run) {
  files <- list.files(run$cache, "[.]rds$", recursive = TRUE)
  write_result(run, "versions", unique(bind_rows(lapply(files, function(file) {
    versions <- readRDS(file.path(run$cache, file))$versions
    data.frame(
      step = dirname(file), seed = run$seed,
      versions = toString(paste(names(versions), versions))
    )
  }))))
}
