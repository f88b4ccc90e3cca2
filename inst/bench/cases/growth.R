# Time and memory at ten times the rows, columns, classes, levels, rules and
# periods.

# `make_job(name, shape)` gives a function to measure. The process's high-water
# mark is reset once the job is made, so what it adds is the job's alone. Later
# runs are timed: one, or the fastest of three if they are short.
measure_job <- function(make_job, name, shape) {
  make_job(name, list(rows = 4000))()
  job <- make_job(name, shape)
  # The second collection frees what the first one finalised.
  gc()
  gc()
  writeLines("5", "/proc/self/clear_refs")
  before <- status_megabytes("VmRSS")
  short <- system.time(job(), gcFirst = FALSE)[["elapsed"]] < 3
  extra <- status_megabytes("VmHWM") - before
  c(seconds = best_time(job(), times = if (short) 3 else 1), megabytes = extra)
}

learning_job <- function(method, shape) {
  data <- do.call(simulated_table, shape)
  function() partialrules::learn_rules(data[-1L], data$y, method)
}

# The default fit, in front of an xgboost that was fitted beforehand.
fitting_job <- function(name, shape) {
  data <- do.call(simulated_table, shape)
  train <- data[1:1000, ]
  booster <- train_xgboost(as.matrix(train[-1L]), train$y)
  model <- partialrules::black_box(booster, classes = levels(data$y))
  data <- data[-(1:1000), ]
  fit_list <- function() {
    set.seed(1)
    quietly(partialrules::partial_rules(y ~ ., data, model))
  }
  if (name == "partial_rules") {
    return(fit_list)
  }
  fit <- fit_list()
  function() partialrules::rule_stability(fit, data, times = 1)
}

# However many the rules, they decide about the same share of the rows. The
# black box reads two columns of any table, so that its own work stays the same.
explaining_job <- function(name, shape) {
  shape <- utils::modifyList(list(rules = 5, periods = 12), shape)
  data <- do.call(
    simulated_table, shape[setdiff(names(shape), c("rules", "periods"))]
  )
  fit_list <- function(train) {
    rules <- partialrules::learn_rules(
      train[2:9], train$y, "mistakes", min_support = 0.7 / shape$rules,
      support_of = "all", max_rules = shape$rules
    )
    model <- rpart::rpart(y ~ x1 + x4, train)
    quietly(partialrules::partial_rules(
      y ~ ., utils::tail(data, 2000), model, rules = rules, max_loss = Inf
    ))
  }
  fit <- fit_list(data[1:2000, ])
  old <- if (name == "compare_fits") fit_list(data[1:1000, ])
  data$period <- rep_len(seq_len(shape$periods), nrow(data))
  to <- as.character(fit$rules$class[[1L]])
  path <- tempfile(fileext = ".html")
  switch(name,
    principal_reasons = function() partialrules::principal_reasons(fit, data),
    recourse = function() partialrules::recourse(fit, data, to),
    monitor_rules = function() partialrules::monitor_rules(fit, data, "period"),
    compare_fits = function() partialrules::compare_fits(old, fit, data),
    model_report = function() {
      quietly(partialrules::model_report(fit, path, data, group = data$x1 > 0))
    }
  )
}

growth_shapes <- list(
  rows = list(list(rows = 2e5), list(rows = 2e6)),
  columns = list(list(rows = 5e4), list(rows = 5e4, columns = 200)),
  classes = list(list(rows = 2e5), list(rows = 2e5, classes = 20)),
  levels = list(list(rows = 2e5, levels = 10), list(rows = 2e5, levels = 100))
)

# `pairs` has a smaller and a larger shape for each thing that grows. A shape
# that several pairs share is measured once.
measure_growth <- function(name, make_job, pairs) {
  environment(make_job) <- globalenv()
  shapes <- unique(unlist(pairs, recursive = FALSE))
  measured <- vapply(shapes, function(shape) {
    run_apart(measure_job, make_job, name, shape)
  }, double(2L))
  do.call(rbind, Map(function(what, pair) {
    found <- measured[, match(pair, shapes)]
    data.frame(
      work = sprintf("Ten times the %s, %s", what, name),
      measure = c("times as long", "times the memory", "MB before", "MB after"),
      value = c(found[, 2L] / found[, 1L], found["megabytes", ])
    )
  }, names(pairs), pairs))
}

# For each side of the `usual` shape, it and one with ten times as many. Rows
# start higher, as a small job ends before R has to collect any garbage.
tenfold_pairs <- function(usual) {
  lapply(stats::setNames(nm = names(usual)), function(what) {
    if (what == "rows") usual$rows <- 4 * usual$rows
    list(usual, replace(usual, what, 10 * usual[[what]]))
  })
}

bench_growth <- function(data_dir) {
  methods <- c("mistakes", "regret")
  do.call(rbind, lapply(methods, measure_growth, learning_job, growth_shapes))
}

bench_growth_fitting <- function(data_dir, rows = 5e4) {
  pairs <- tenfold_pairs(list(rows = rows, columns = 20, classes = 2))
  names <- c("partial_rules", "rule_stability")
  do.call(rbind, lapply(names, measure_growth, fitting_job, pairs))
}

bench_growth_explaining <- function(data_dir, rows = 5e4) {
  usual <- list(rows = rows, columns = 20, classes = 2, rules = 5)
  names <- c("principal_reasons", "recourse", "compare_fits", "model_report")
  rbind(
    do.call(rbind, lapply(
      names, measure_growth, explaining_job, tenfold_pairs(usual)
    )),
    measure_growth(
      "monitor_rules", explaining_job, tenfold_pairs(c(usual, periods = 12))
    )
  )
}
