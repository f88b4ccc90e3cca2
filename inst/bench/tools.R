# Shared by the benchmark cases.

# The fastest of several runs of each expression, in seconds, since noise only
# ever adds time. They take turns, so that a slow minute is slow for all.
best_time <- function(..., times = 3) {
  calls <- eval(substitute(alist(...)))
  envir <- parent.frame()
  time <- function(call) {
    gc()
    start <- Sys.time()
    eval(call, envir)
    as.double(Sys.time() - start, units = "secs")
  }
  Reduce(pmin, lapply(seq_len(times), function(turn) vapply(calls, time, 0)))
}

# A row of the speed table, from the `seconds` of this package and its peer.
speed_row <- function(work, seconds, peer) {
  data.frame(
    work = work, ours = seconds[[1L]], peer = peer,
    peer_seconds = seconds[[2L]], times_faster = seconds[[2L]] / seconds[[1L]]
  )
}

# A field of this process's memory, as Linux reports it.
status_megabytes <- function(field) {
  line <- grep(field, readLines("/proc/self/status"), value = TRUE)
  as.double(gsub("\\D", "", line)) * 1024 / 1e6
}

# Runs `fun(...)` in a new R process that has these tools. With a fixed
# threshold, freed vectors leave the process, so no memory hides in them.
run_apart <- function(fun, ...) {
  environment(fun) <- globalenv()
  callr::r(
    function(fun, arguments) {
      source(system.file("bench", "tools.R", package = "partialrules"))
      do.call(fun, arguments)
    },
    list(fun, list(...)),
    env = c(callr::rcmd_safe_env(), MALLOC_MMAP_THRESHOLD_ = "131072")
  )
}

# A table with its outcome in the first column.
read_set <- function(data_dir, name) {
  utils::read.csv(
    file.path(data_dir, paste0(name, ".csv.gz")),
    na.strings = "", check.names = FALSE, stringsAsFactors = TRUE
  )
}

# Normal columns, of which eight decide the class, with interactions and noise.
# With `levels`, each column is a factor of that many shuffled categories.
simulated_table <- function(rows, columns = 20, classes = 2, levels = NULL) {
  set.seed(1)
  x <- replicate(columns, stats::rnorm(rows), simplify = FALSE)
  names(x) <- paste0("x", seq_len(columns))
  signal <- 2 * x$x1 + x$x2 * x$x3 + 2 * (x$x4 > 0.5) - x$x5^2 + x$x6 +
    sin(2 * x$x7) + x$x8 / 2 + stats::rlogis(rows)
  y <- cut(signal, stats::quantile(signal, 0:classes / classes), FALSE, TRUE)
  if (!is.null(levels)) {
    x <- lapply(x, function(column) {
      level <- ceiling(stats::pnorm(column) * levels)
      factor(paste0("c", sample(levels))[level])
    })
  }
  data.frame(y = factor(paste0("class", y)), x)
}

# xgboost's own defaults, on two threads.
train_xgboost <- function(x, y) {
  params <- if (nlevels(y) == 2L) {
    list(objective = "binary:logistic")
  } else {
    list(objective = "multi:softprob", num_class = nlevels(y))
  }
  data <- xgboost::xgb.DMatrix(x, label = as.integer(y) - 1L, nthread = 2L)
  xgboost::xgb.train(c(params, nthread = 2L), data, nrounds = 100L)
}

quietly <- function(call) {
  suppressWarnings(suppressMessages(call))
}

# Rows of the table of figures, one for each of the `measures`.
measure_rows <- function(work, figures, measures = names(figures)) {
  data.frame(work = work, measure = measures, value = figures[measures])
}
