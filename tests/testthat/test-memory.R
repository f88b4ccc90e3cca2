test_that("every compiled routine is behind the guard", {
  namespace <- asNamespace("partialrules")
  routines <- names(getDLLRegisteredRoutines("partialrules")$.Call)
  bindings <- sub("^_partialrules_", "", routines)
  guards <- lapply(mget(bindings, namespace), environment)
  expect_identical(unname(vapply(guards, `[[`, "", "name")), bindings)
})

test_that("other errors pass through the guard unchanged", {
  failing <- guard_memory(function() stop("cannot allocate seats"), "any_cpp")
  expect_error(failing(), "^cannot allocate seats$")
})

test_that("R's own failure is known in another language", {
  withr::local_language("de")
  greedy <- guard_memory(function() double(2^50), "new_cpp")
  expect_error(greedy(), "not enough memory for this call")
})

test_that("a call that runs out of memory says so, with its own way out", {
  skip_if_not_installed("callr")
  skip_if(!nzchar(Sys.which("prlimit")), "prlimit limits a process's memory")
  skip_if(nzchar(Sys.getenv("ASAN_OPTIONS")), "sanitizers stop on a failure")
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
      match = partialrules::match_rules(rules[rep(1, 1000)], long, "all"),
      threads = {
        options(partialrules.threads = 256)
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
  expect_match(messages$match, "memory to match rows.*at a time")
  expect_match(messages$threads, "another thread.*threads = 1")
})
