# How soon Ctrl-C is obeyed, and whether repeated fits hold on to memory.

# Long work on the inputs of `prepare_routines()`. `control()` adds the choice
# of a progress bar to `rule_control()`.
long_routines <- alist(
  "regret, exact" = learn_rules(
    x[1:15], y,
    control = control(search = "exact")
  ),
  "regret, beam" = learn_rules(x, y, control = control(search_rows = Inf)),
  "mistakes, exact" = learn_rules(
    x[1:15], y, "mistakes",
    max_conditions = 4, control = control(bins = 16, search = "exact")
  ),
  "mistakes, beam" = learn_rules(
    x, y, "mistakes",
    max_conditions = 6, control = control(search = "beam", beam_width = 1000)
  ),
  "synthetic rows" = learn_rules(x, box, control = control(
    search_rows = Inf, synthetic_rows = 1e6
  )),
  "mining" = mine_rules(x[1:30], y, 0.001, 0.9, 4, control = control()),
  "anchors" = anchor_rules(
    x[1:5000, ], box, x, precision = 0.99, control = control()
  ),
  "matching" = match_rules(unmet, tall),
  "calibration" = venn_calibrate(unmet, tall, tall$x1 > 0),
  "xgboost" = fit_black_box(x, y, "xgboost", nrounds = 5000),
  "reasons" = principal_reasons(fit, live),
  "recourse" = recourse(fit, live, "class2"),
  "monitoring" = tidy(monitor_rules(fit, live, "day")),
  "comparing fits" = compare_fits(cut_rules(fit, 1), fit, live),
  "stability" = rule_stability(fit, live, times = 2),
  "report" = model_report(fit, tempfile(fileext = ".html"), live),
  "PMML" = write_pmml(as_rule_set(fit)[rep(1L, 1e5)], tempfile())
)

# Runs in the child process, and leaves the routines' inputs there.
prepare_routines <- function(data, live) {
  library(partialrules)
  options(cli.progress_show_after = 0, cli.dynamic = TRUE)
  unmet <- rule_set(x1 > 0 & x2 > 0 & x3 > 9 ~ "TRUE", ordered = FALSE)
  model <- rpart::rpart(y ~ ., live[1:5000, ])
  fit <- partial_rules(y ~ ., live[5001:25000, ], model)
  live$day <- rep_len(1:10000, nrow(live))
  list2env(envir = globalenv(), list(
    fit = fit, live = live[-(1:25000), ],
    x = data[-1], y = data$y, unmet = unmet[rep(1L, 2e5)],
    tall = as.data.frame(lapply(data[2:4], rep, 50)),
    box = black_box(list(), function(model, x) x$x1 + x$x2 * x$x3 > 0)
  ))
  NULL
}

# Runs in the child until a signal comes. Returns the time at which R was back,
# if it has no bar left open and can still learn.
run_until_interrupted <- function(routine, progress) {
  control <- function(...) partialrules::rule_control(..., progress = progress)
  inputs <- list(control = control)
  back <- tryCatch(
    repeat suppressMessages(eval(routine, inputs, globalenv())),
    interrupt = function(condition) Sys.time()
  )
  iris <- datasets::iris
  rules <- partialrules::learn_rules(iris[1:4], iris$Species)
  stopifnot(length(rules) > 1L, cli::cli_progress_num() == 0L)
  back
}

seconds_to_stop <- function(session, routine, progress, after) {
  session$call(run_until_interrupted, list(routine, progress))
  Sys.sleep(after)
  sent <- Sys.time()
  session$interrupt()
  if (session$poll_process(60000) != "ready") {
    stop("No return within a minute of Ctrl-C: ", deparse1(routine))
  }
  reply <- session$read()
  if (!is.null(reply$error)) {
    stop(reply$error)
  }
  as.double(reply$result - sent, units = "secs")
}

bench_interrupts <- function(data_dir) {
  data <- simulated_table(60000, 60)
  session <- callr::r_session$new(wait_timeout = 60000)
  on.exit(session$close())
  session$run(prepare_routines, list(data, simulated_table(2e6, 8)))
  slowest <- vapply(long_routines, function(routine) {
    max(
      seconds_to_stop(session, routine, progress = FALSE, after = 1.5),
      seconds_to_stop(session, routine, progress = TRUE, after = 4)
    )
  }, 0)
  data.frame(
    work = paste("Ctrl-C:", names(long_routines)),
    measure = "seconds to return, the slower of with and without a bar",
    value = unname(slowest)
  )
}

# Resident memory includes what C++ and xgboost hold, which gc() cannot see.
bench_repeated_fits <- function(data_dir) {
  resident <- run_apart(function() {
    data <- simulated_table(500, 8)
    control <- partialrules::rule_control(synthetic_rows = 1000, bins = 8)
    after_fits <- function(count) {
      for (i in seq_len(count)) {
        fit <- partialrules::partial_rules(
          y ~ ., data,
          function(x, y) partialrules::fit_black_box(x, y, nrounds = 20),
          method = c("regret", "mistakes")[[i %% 2 + 1]], control = control
        )
        stats::predict(fit, data)
      }
      gc()
      status_megabytes("VmRSS")
    }
    # The first fits load code and fill caches.
    c(after_fits(30), after_fits(100), after_fits(100))
  })
  data.frame(
    work = paste("200 fits in a row,", c("first", "second"), "hundred"),
    measure = "growth of resident memory in MB", value = diff(resident)
  )
}
