# Runs an experiment as steps, each with its own seed and its place in a cache.
# Needs options.R and files.R.

library(partialrules)
source("../bench/tools.R", local = TRUE)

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

# The `value` of `expr`, and the `seconds` that it took.
timed <- function(expr) {
  time <- system.time(value <- expr, gcFirst = FALSE)
  cpu <- time[["user.self"]] + time[["sys.self"]]
  list(value = value, seconds = c(cpu = cpu, wall = time[["elapsed"]]))
}

# The value of `expr`, which is worked out once, on one thread and with a seed.
cached <- function(run, step, set, split, expr) {
  path <- file.path(run$cache, step, sprintf("%s-%02d.rds", set$key, split))
  if (!file.exists(path)) {
    before <- options(partialrules.threads = 1)
    on.exit(options(before))
    seed_step(run, set$name, step, split)
    done <- timed(expr)
    message(sprintf(
      "%s, split %d: %s, %.1f s", set$name, split, step, done$seconds[["cpu"]]
    ))
    entry <- list(value = done$value, versions = package_versions())
    write_whole(path, function(partial) saveRDS(entry, partial))
  }
  readRDS(path)$value
}

package_versions <- function() {
  packages <- c("partialrules", "xgboost", "e1071", "nnet", "rpart")
  packages <- Filter(\(p) nzchar(system.file(package = p)), packages)
  versions <- vapply(packages, \(p) format(utils::packageVersion(p)), "")
  c(R = format(getRversion()), versions)
}

# The seed, and the versions that worked out each cached step.
cached_versions <- function(run) {
  files <- list.files(run$cache, "[.]rds$", recursive = TRUE)
  unique(bind_rows(lapply(files, function(file) {
    versions <- readRDS(file.path(run$cache, file))$versions
    data.frame(
      step = dirname(file), seed = run$seed,
      versions = toString(paste(names(versions), versions))
    )
  })))
}

# `work(name, run)` gives named tables for one set, and each is joined over the
# sets. It runs on the workers of a future plan if one is set.
for_each_set <- function(run, work) {
  step <- function(i) {
    message(sprintf("Set %d of %d: %s", i, length(run$sets), run$sets[[i]]))
    work(run$sets[[i]], run)
  }
  alone <- !isNamespaceLoaded("future") ||
    inherits(future::plan(), "sequential")
  sets <- if (alone) {
    lapply(seq_along(run$sets), step)
  } else {
    future.apply::future_lapply(
      seq_along(run$sets), step,
      future.seed = NULL, future.chunk.size = 1,
      future.packages = "partialrules"
    )
  }
  sapply(names(sets[[1]]), simplify = FALSE, function(part) {
    bind_rows(lapply(sets, `[[`, part))
  })
}
