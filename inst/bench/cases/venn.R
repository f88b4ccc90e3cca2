# Calibrating and saving about 200,000 rules mined from mushroom.

mushroom_rules <- function(data_dir) {
  data <- read_set(data_dir, "uncertainty/mushroom")
  data[] <- lapply(data, function(column) addNA(column, ifany = TRUE))
  data[] <- lapply(data, function(column) factor(as.integer(column)))
  rules <- partialrules::mine_rules(
    data[-1], data[[1]], 0.005, 0.9, 4,
    max_rules = Inf, prune = FALSE
  )
  list(rules = rules, data = data)
}

# The peer counts the same rows, for the rules' own classes only.
bench_calibration <- function(data_dir) {
  mined <- mushroom_rules(data_dir)
  data <- mined$data
  baskets <- arules::transactions(data)
  peer_rules <- suppressWarnings(arules::apriori(
    baskets,
    parameter = list(support = 0.005, confidence = 0.9, maxlen = 5),
    appearance = list(rhs = paste0(names(data)[[1]], "=", levels(data[[1]]))),
    control = list(verbose = FALSE)
  ))
  # Only the time matters, so the rules may forget that these rows chose them.
  rules <- mined$rules
  rules$info$sketches <- NULL
  calibrate <- function() partialrules::venn_calibrate(rules, data, data[[1]])
  speed_row(
    sprintf("Calibrate %d rules on mushroom", length(mined$rules)),
    best_time(calibrate(), arules::support(peer_rules, baskets)),
    "arules::support()"
  )
}

bench_rules_file <- function(data_dir) {
  rules <- mushroom_rules(data_dir)$rules
  path <- tempfile(fileext = ".json")
  on.exit(unlink(path))
  writing <- best_time(partialrules::write_rules(rules, path), times = 1)
  reading <- best_time(partialrules::read_rules(path), times = 1)
  data.frame(
    work = sprintf("A file of %d mined rules", length(rules)),
    measure = c("seconds to write", "seconds to read", "size in MB"),
    value = c(writing, reading, file.size(path) / 1e6)
  )
}
