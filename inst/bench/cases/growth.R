# Runs in a new process. The high-water mark of its memory is reset once the
# table is made, so what it adds is the learner's alone. Linux only.
measure_learner <- function(tools, method, shape) {
  source(tools, local = TRUE)
  megabytes <- function(field) {
    line <- grep(field, readLines("/proc/self/status"), value = TRUE)
    as.double(gsub("\\D", "", line)) * 1024 / 1e6
  }
  learn <- function(data) {
    partialrules::learn_rules(data[-1L], data$y, method = method)
  }
  learn(simulated_table(100))
  data <- do.call(simulated_table, shape)
  gc()
  writeLines("5", "/proc/self/clear_refs")
  before <- megabytes("VmRSS")
  learn(data)
  extra <- megabytes("VmHWM") - before
  c(
    seconds = best_time(learn(data), 3),
    extra = extra,
    input = as.double(utils::object.size(data)) / 1e6
  )
}

measure_apart <- function(method, shape) {
  tools <- system.file("bench", "tools.R", package = "partialrules")
  # A fixed threshold makes freed vectors leave the process, so that the learner
  # cannot hide in memory that making the table left behind.
  callr::r(
    measure_learner,
    list(tools, method, shape),
    env = c(callr::rcmd_safe_env(), MALLOC_MMAP_THRESHOLD_ = "131072")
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

bench_growth <- function(data_dir) {
  cases <- expand.grid(
    what = names(growth_shapes),
    method = names(growth_needed),
    stringsAsFactors = FALSE
  )
  do.call(
    rbind,
    Map(
      function(what, method) {
        found <- lapply(growth_shapes[[what]], measure_apart, method = method)
        small <- found[[1L]]
        large <- found[[2L]]
        data.frame(
          work = sprintf("Ten times the %s, method %s", what, method),
          measure = c(
            "times as long",
            "extra memory / input, before",
            "extra memory / input, after"
          ),
          value = c(
            large[["seconds"]] / small[["seconds"]],
            small[["extra"]] / small[["input"]],
            large[["extra"]] / large[["input"]]
          ),
          target = c(
            paste("at most", growth_needed[[method]][[what]]),
            rep(
              if (what == "rows" && method == "mistakes") "below 1" else "",
              2L
            )
          )
        )
      },
      cases$what,
      cases$method
    )
  )
}
