# Time and memory at ten times the rows, columns, classes and levels.

# The process's high-water mark is reset once the table is made, so what it adds
# is the learner's alone.
measure_learner <- function(method, shape) {
  learn <- function(data) partialrules::learn_rules(data[-1L], data$y, method)
  learn(simulated_table(100))
  data <- do.call(simulated_table, shape)
  gc()
  writeLines("5", "/proc/self/clear_refs")
  before <- status_megabytes("VmRSS")
  learn(data)
  extra <- status_megabytes("VmHWM") - before
  c(seconds = best_time(learn(data)), megabytes = extra)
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

measure_growth <- function(what, method) {
  found <- vapply(growth_shapes[[what]], function(shape) {
    run_apart(measure_learner, method, shape)
  }, double(2L))
  needed <- paste("at most", growth_needed[[method]][[what]])
  data.frame(
    work = sprintf("Ten times the %s, method %s", what, method),
    measure = c("times as long", "times the memory", "MB before", "MB after"),
    value = c(found[, 2L] / found[, 1L], found["megabytes", ]),
    target = c(needed, needed, "", "")
  )
}

bench_growth <- function(data_dir) {
  methods <- rep(names(growth_needed), each = length(growth_shapes))
  do.call(rbind, Map(measure_growth, names(growth_shapes), methods))
}
