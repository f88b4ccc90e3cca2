# mine_rules() against arules::apriori(), for the same rules. Ours starts from
# the data frame, while the peer is handed its transactions ready made.

# Both miners get the same items: numbers in up to four ranges, and missing
# values as a level.
as_item_table <- function(data) {
  data[] <- lapply(data, function(column) {
    if (is.numeric(column)) {
      cuts <- unique(stats::quantile(column, 1:3 / 4, na.rm = TRUE))
      column <- cut(column, c(-Inf, cuts, Inf))
    }
    factor(ifelse(is.na(column), "missing", as.character(column)))
  })
  data
}

time_mining <- function(data_dir, name, support, confidence, conditions) {
  data <- as_item_table(read_set(data_dir, name))
  baskets <- arules::transactions(data)
  ours <- function() {
    partialrules::mine_rules(
      data[-1], data[[1]], support, confidence, conditions,
      max_rules = Inf, prune = FALSE
    )
  }
  peer <- function() {
    suppressWarnings(arules::apriori(
      baskets,
      parameter = list(
        support = support, confidence = confidence, maxlen = conditions + 1,
        maxtime = 0
      ),
      appearance = list(rhs = paste0(names(data)[[1]], "=", levels(data[[1]]))),
      control = list(verbose = FALSE)
    ))
  }
  rules <- length(ours())
  stopifnot(rules == length(peer()))
  work <- sprintf(
    "Mine %s: support %s, confidence %s, %d conditions, %d rules",
    basename(name), support, confidence, conditions, rules
  )
  speed_row(work, best_time(ours(), peer(), times = 5), "arules::apriori()")
}

bench_mining <- function(data_dir) {
  rbind(
    time_mining(data_dir, "uncertainty/mushroom", 0.005, 0.9, 4),
    time_mining(data_dir, "raw/adult", 0.005, 0.9, 4)
  )
}
