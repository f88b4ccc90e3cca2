# Shared by the benchmark cases.

# The fastest of several runs, in seconds, since noise only ever adds time.
best_time <- function(expr, times = 3) {
  expr <- substitute(expr)
  envir <- parent.frame()
  min(replicate(times, {
    gc()
    start <- Sys.time()
    eval(expr, envir)
    as.double(Sys.time() - start, units = "secs")
  }))
}

# A table with its outcome in the first column.
read_set <- function(data_dir, name) {
  utils::read.csv(
    file.path(data_dir, paste0(name, ".csv.gz")),
    na.strings = "",
    check.names = FALSE,
    stringsAsFactors = TRUE
  )
}

# Normal columns, of which eight decide the class, with interactions and noise.
# With `levels`, each column is a factor of that many shuffled categories.
simulated_table <- function(rows, columns = 20, classes = 2, levels = NULL) {
  set.seed(1)
  x <- replicate(columns, stats::rnorm(rows), simplify = FALSE)
  names(x) <- paste0("x", seq_len(columns))
  signal <- 2 *
    x$x1 +
    x$x2 * x$x3 +
    2 * (x$x4 > 0.5) -
    x$x5^2 +
    x$x6 +
    sin(2 * x$x7) +
    x$x8 / 2 +
    stats::rlogis(rows)
  y <- cut(signal, stats::quantile(signal, 0:classes / classes), FALSE, TRUE)
  if (!is.null(levels)) {
    x <- lapply(x, function(column) {
      factor(paste0("c", sample(levels))[ceiling(
        stats::pnorm(column) * levels
      )])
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
