test_that("a call that runs out of memory says so, with its own way out", {
  skip_on_cran()
  skip_if_not_installed("callr")
  skip_if(!nzchar(Sys.which("prlimit")), "prlimit limits a process's memory")
  skip_if(nzchar(Sys.getenv("ASAN_OPTIONS")), "sanitizers stop on a failure")
  # With stacks this large no thread starts. Many small ones could leave so
  # little memory that the C library aborts.
  prlimit <- \(...) system2("prlimit", c("--pid", Sys.getpid(), ...), TRUE)
  usual <- prlimit("--stack", "--raw", "--noheadings", "--output=SOFT")
  withr::defer(prlimit(paste0("--stack=", usual, ":")))
  prlimit("--stack=1000000000:")
  messages <- in_new_process(function() {
    options(partialrules.threads = 1)
    # Pairs of 255 bins for 1,000 classes take 800 MB.
    x <- as.data.frame(matrix(stats::rnorm(4000), 2000))
    y <- factor(rep_len(1:1000, 2000))
    control <- partialrules::rule_control(255, "exact")
    control$search <- "histograms"
    learn <- function(method) {
      partialrules::learn_rules(
        x, y, method, max_conditions = 2, control = control
      )
    }
    # The bits of 10,000 conditions on 380,000 rows take 475 MB.
    long <- data.frame(a = factor(rep_len(1:10000, 3.8e5)))
    odd <- partialrules::black_box(function(x) as.integer(x$a) %% 2 == 1)
    rules <- partialrules::rule_set(a == "1" ~ "yes", ordered = FALSE)
    taller <- data.frame(a = factor(rep_len(1:2, 2e6)))
    calls <- expression(
      mistakes = learn("mistakes"), regret = learn("regret"),
      mine = partialrules::mine_rules(long, odd, 1e-5, max_conditions = 1),
      anchors = partialrules::anchor_rules(long, odd),
      threads = {
        options(partialrules.threads = 2)
        partialrules::match_rules(rules[rep(1, 100)], taller, "first")
      }
    )
    status <- readLines("/proc/self/status")
    used <- as.double(gsub("\\D", "", grep("^VmSize", status, value = TRUE)))
    limit <- sprintf("--as=%.0f", 1024 * used + 3.5e8)
    system2("prlimit", c("--pid", Sys.getpid(), limit))
    lapply(calls, function(call) {
      tryCatch(suppressWarnings(eval(call)), partialrules_error = function(e) {
        gsub("\\s+", " ", conditionMessage(e))
      })
    })
  })
  expect_match(messages$mistakes, "memory to search for rules.*beam")
  expect_match(messages$regret, "memory to search for rules.*beam")
  expect_match(messages$mine, "memory to mine rules.*min_support")
  expect_match(messages$anchors, "memory to find anchors.*reference")
  expect_match(messages$threads, "another thread.*threads = 1")
})

test_that("the core's other errors pass through unchanged", {
  options <- list(threads = 1L, instructions = "sse9", progress = NULL)
  error <- expect_error(hash_rows_cpp(list(1), options))
  expect_s3_class(error, "std::invalid_argument")
})
