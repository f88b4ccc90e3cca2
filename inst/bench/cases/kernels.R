# What one core does in a second. x86-64 only.
machine_rates <- function() {
  peaks <- new.env()
  source <- system.file("bench", "peaks.cpp", package = "partialrules")
  Rcpp::sourceCpp(source, env = peaks)
  values <- stats::runif(4e7)
  slots <- sample(0:1023, 4096L, TRUE)
  c(
    popcount = 4e8 / best_time(peaks$peak_popcount(1e8)),
    memory = 8 * length(values) / best_time(peaks$peak_read(values)),
    scatter = 4096 * 5e4 / best_time(peaks$peak_scatter(slots, 5e4))
  )
}

# Each kernel on one thread, as a share of the rate that limits it.
bench_kernels <- function(data_dir) {
  rates <- machine_rates()
  engine <- asNamespace("partialrules")
  control <- partialrules::rule_control(threads = 1)
  sets <- engine$instruction_sets_cpp()
  bits <- as.raw(sample(0:255, 8 * 1024, TRUE))
  counted <- vapply(sets, function(set) {
    1024 * 1e5 / best_time(engine$count_both_cpp(bits, rev(bits), set, 1e5))
  }, 0)
  data <- simulated_table(2e6)
  x <- data[-1L]
  learn <- function(conditions, rules) {
    partialrules::learn_rules(
      x, data$y, "mistakes",
      max_conditions = conditions, max_rules = rules, control = control
    )
  }
  rules <- learn(2, 20)
  read <- 8 * nrow(x) * c(length(rules$columns), 2 * ncol(x)) / best_time(
    partialrules::match_rules(rules, x, control = control),
    engine$bin_columns(x, engine$describe_columns(x), control)
  )
  # The two lists differ only in the histograms of pairs.
  pairs <- diff(best_time(learn(1, 1), learn(2, 1)))
  added <- nrow(x) * choose(ncol(x), 2) / pairs
  limits <- c(
    sprintf("%.1f billion scalar popcounts", rates[["popcount"]] / 1e9),
    sprintf("%.1f GB read", rates[["memory"]] / 1e9),
    sprintf("%.1f billion scattered increments", rates[["scatter"]] / 1e9)
  )
  limit <- rep(1:3, c(length(sets), 2L, 1L))
  data.frame(
    work = c(
      paste("AND and popcount,", sets),
      "Matching 20 rules", "Finding cuts, two passes", "Pair histograms"
    ),
    measure = paste("share of", limits[limit], "a second"),
    value = c(counted, read, added) / rates[limit]
  )
}
