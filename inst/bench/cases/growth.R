# Time and memory at ten times the rows, columns, classes, levels, rules and
# periods.

# `make_job(name, shape)` gives a function to measure. The process's high-water
# mark is reset once the job is made, so what it adds is the job's alone.
measure_job <- function(make_job, name, shape) {
  make_job(name, list(rows = 4000))()
  job <- make_job(name, shape)
  gc()
  writeLines("5", "/proc/self/clear_refs")
  before <- status_megabytes("VmRSS")
  job()
  extra <- status_megabytes("VmHWM") - before
  c(seconds = best_time(job()), megabytes = extra)
}

learning_job <- function(method, shape) {
  data <- do.call(simulated_table, shape)
  function() partialrules::learn_rules(data[-1L], data$y, method)
}

# However many the rules, they decide about the same share of the rows.
explaining_job <- function(name, shape) {
  shape <- utils::modifyList(list(rules = 5, periods = 12), shape)
  data <- do.call(
    simulated_table, shape[setdiff(names(shape), c("rules", "periods"))]
  )
  train <- data[1:2000, ]
  rules <- partialrules::learn_rules(
    train[2:9], train$y, "mistakes", min_support = 0.7 / shape$rules,
    support_of = "all", max_rules = shape$rules
  )
  model <- rpart::rpart(y ~ x1 + x4, train)
  fit <- partialrules::partial_rules(
    y ~ ., utils::tail(data, 2000), model, rules = rules, max_loss = Inf
  )
  data$period <- rep_len(seq_len(shape$periods), nrow(data))
  to <- as.character(rules$class[[1L]])
  switch(name,
    principal_reasons = function() partialrules::principal_reasons(fit, data),
    recourse = function() partialrules::recourse(fit, data, to),
    monitor_rules = function() partialrules::monitor_rules(fit, data, "period")
  )
}

growth_shapes <- list(
  rows = list(list(rows = 2e5), list(rows = 2e6)),
  columns = list(list(rows = 5e4), list(rows = 5e4, columns = 200)),
  classes = list(list(rows = 2e5), list(rows = 2e5, classes = 20)),
  levels = list(list(rows = 2e5, levels = 10), list(rows = 2e5, levels = 100))
)

# What the job itself grows by. An exact list weighs every pair of conditions.
growth_needed <- list(
  mistakes = c(rows = 12, columns = 105, classes = 10, levels = 100),
  regret = c(rows = 10, columns = 10, classes = 10, levels = 10)
)

measure_growth <- function(what, name, make_job, shapes, needed) {
  environment(make_job) <- globalenv()
  found <- vapply(shapes, function(shape) {
    run_apart(measure_job, make_job, name, shape)
  }, double(2L))
  needed <- paste("at most", needed)
  data.frame(
    work = sprintf("Ten times the %s, %s", what, name),
    measure = c("times as long", "times the memory", "MB before", "MB after"),
    value = c(found[, 2L] / found[, 1L], found["megabytes", ]),
    target = c(needed, needed, "", "")
  )
}

bench_growth <- function(data_dir) {
  do.call(rbind, Map(
    measure_growth, names(growth_shapes),
    rep(names(growth_needed), each = length(growth_shapes)),
    list(learning_job), growth_shapes, unlist(growth_needed)
  ))
}

bench_growth_explaining <- function(data_dir) {
  usual <- list(rows = 5e4, columns = 20, classes = 2, rules = 5, periods = 12)
  cases <- expand.grid(
    what = names(usual), stringsAsFactors = FALSE,
    name = c("principal_reasons", "recourse", "monitor_rules")
  )
  cases <- cases[cases$what != "periods" | cases$name == "monitor_rules", ]
  do.call(rbind, Map(function(what, name) {
    shapes <- list(usual, replace(usual, what, 10 * usual[[what]]))
    measure_growth(what, name, explaining_job, shapes, 10)
  }, cases$what, cases$name))
}
