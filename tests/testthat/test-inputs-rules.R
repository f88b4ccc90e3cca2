# Awkward inputs, through the functions that mine, explain with and calibrate
# rules.

sign_box <- function() {
  black_box(function(x) ifelse(x$a > 0, "yes", "no"))
}

two_column_rules <- function() {
  rule_set(
    a > 1 & b == "p" ~ "yes", a <= 1 & b != "p" ~ "no",
    ordered = FALSE, data = plain_table()
  )
}

# Each takes a table with the columns of `plain_table()`, and their classes.
every_consumer <- function(rules = two_column_rules()) {
  data <- plain_table()
  venn <- venn_calibrate(rules, data, data$out)
  list(
    function(x, y) match_rules(rules, x, "all"),
    function(x, y) venn_calibrate(rules, x, y),
    function(x, y) update(venn, x, y),
    function(x, y) predict(venn, x),
    function(x, y) venn_metrics(venn, x, y),
    function(x, y) compare_rules(list(one = venn), x, y),
    function(x, y) pick_anchors(rules, x, labels = y),
    function(x, y) tidy(mine_rules(x, y, 0.01, 0, conditions = rules))
  )
}

test_that("every consumer of rules lines new data up by name and label", {
  skip_if_not_installed("tibble")
  skip_if_not_installed("data.table")
  data <- plain_table()
  other <- data.frame(
    id = 1:120, b = factor(data$b, c("r", "q", "p")), a = as.integer(data$a)
  )
  forms <- list(other, tibble::as_tibble(other), data.table::setDT(rev(other)))
  for (consume in every_consumer()) {
    for (x in forms) {
      expect_identical(consume(x, data$out), consume(data, data$out))
    }
  }
})

test_that("every consumer of rules names a column that it cannot read", {
  data <- plain_table()
  faults <- list(
    "no column \"b\"" = data[-2L],
    "\"a\".*must hold numbers" = transform(data, a = paste0(a, ",5")),
    "\"b\".*not a <list>" = replace(data, "b", list(as.list(data$b))),
    "more than one column named \"a\"" = cbind(data, data[1L])
  )
  for (consume in every_consumer()) {
    for (fault in names(faults)) {
      expect_error(consume(faults[[fault]], data$out), fault)
    }
  }
})

test_that("every consumer of rules warns once of a new category", {
  data <- plain_table()
  data$b[1:2] <- "pilot"
  for (consume in every_consumer()) {
    warnings <- capture_warnings(consume(data, data$out))
    expect_length(warnings, 1L)
    expect_match(warnings, "\"b\": \"pilot\"")
  }
})

test_that("every consumer takes an empty column, one row and no rules", {
  data <- plain_table()
  y <- factor(data$out)
  for (consume in every_consumer()) {
    expect_identical(
      consume(transform(data, b = NA), y),
      consume(transform(data, b = NA_character_), y)
    )
  }
  # Mining, the last, needs two classes.
  for (consume in head(every_consumer(), -1L)) {
    expect_silent(consume(data[1L, ], y[1L]))
  }
  for (consume in every_consumer(two_column_rules()[0L])) {
    expect_silent(consume(data, y))
  }
})

test_that("mining and Anchors give one result for every class of table", {
  skip_if_not_installed("tibble")
  skip_if_not_installed("data.table")
  x <- data.frame(a = plain_table()$a, b = rep(c(0, 1), 60))
  produce <- function(x) {
    withr::local_seed(1)
    list(mine_rules(x, sign_box()), anchor_rules(x, sign_box()))
  }
  for (convert in c(as.matrix, tibble::as_tibble, data.table::as.data.table)) {
    expect_identical(produce(convert(x)), produce(x))
  }
})

test_that("mining and Anchors say what is wrong with a file as saved", {
  withr::local_seed(1)
  data <- plain_table()
  file <- c(
    "customerID;a;charge",
    paste(paste0("C-", 1:120), data$a, c("1,5", "2,5", " "), sep = ";")
  )
  producers <- list(
    function(x) mine_rules(x, data$out), function(x) anchor_rules(x, sign_box())
  )
  for (produce in producers) {
    read <- utils::read.csv(text = file, sep = ";")
    said <- capture_messages(rules <- produce(read))
    expect_match(said, "customerID\" looks like an id", all = FALSE)
    expect_match(said, "\"charge\" holds numbers as text", all = FALSE)
    expect_identical(names(rules[1L]$columns), "a")
    expect_error(produce(data.frame(all = file[-1L])), "not split")
  }
})

test_that("a small category and a skewed column can decide a class", {
  x <- data.frame(
    job = rep(c("diver", "cook"), c(5L, 95L)), arrears = rep(0:1, c(95L, 5L))
  )
  box <- black_box(function(x) x$job == "diver" | x$arrears == 1)
  wanted <- c("arrears == 1", "job == \"diver\"")
  expect_true(all(wanted %in% format(mine_rules(x, box))))
  for (seed in 1:20) {
    anchors <- withr::with_seed(seed, anchor_rules(x[c(100L, 1L), ], box, x))
    expect_identical(row_anchors(anchors)$text, wanted)
  }
})

test_that("two fair coins cover a quarter, and noise gets the base rate", {
  withr::local_seed(1)
  draw <- function() {
    data.frame(a = rbinom(8000, 1, 0.5), b = rbinom(8000, 1, 0.5))
  }
  noise <- function() runif(8000) < 0.7
  mined <- mine_rules(draw(), noise(), 0.1, 0.6, prune = FALSE)
  both <- mined[format(mined) == "a == 1 & b == 1"]
  venn <- venn_calibrate(both, draw(), noise())
  metrics <- venn_metrics(venn, draw(), noise())
  expect_lt(abs(metrics$coverage - 0.25), 0.015)
  expect_lt(abs(metrics$alb_rules - 0.7), 0.03)
})

test_that("rows that chose mined rules or anchors are noticed", {
  withr::local_seed(1)
  x <- data.frame(a = rnorm(200), b = rnorm(200))
  anchors <- suppressMessages(anchor_rules(x[1:3, ], sign_box(), x))
  for (rules in list(mine_rules(x, sign_box()), anchors)) {
    expect_error(venn_calibrate(rules, x, sign_box()), "used to choose")
    expect_silent(venn_calibrate(rules, x + 1e-3, sign_box()))
  }
})

test_that("a new process and its forks mine, explain and calibrate alike", {
  skip_on_cran()
  skip_on_os("windows")
  skip_if_not_installed("callr")
  work <- function(x, saved) {
    set.seed(1)
    box <- partialrules::black_box(function(x) x$age > 40 & x$debt > 0)
    rules <- partialrules::mine_rules(x[1:9000, ], box, bins = 8)
    list(
      partialrules::venn_calibrate(rules, x[-(1:9000), ], box),
      suppressMessages(partialrules::anchor_rules(x[1:3, ], box, x)),
      stats::predict(saved, x)
    )
  }
  environment(work) <- globalenv()
  withr::local_seed(1)
  x <- draw_loans(18000)
  saved <- venn_calibrate(rule_set(age > 40 ~ "good"), x, x$status)
  results <- in_new_process(function(work, ...) {
    c(list(work(...)), parallel::mclapply(1:2, \(i) work(...), mc.cores = 2))
  }, work, x, saved)
  expect_identical(results, rep(list(work(x, saved)), 3L))
})
