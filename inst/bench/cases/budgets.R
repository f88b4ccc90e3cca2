# Do the budgets hold? Loans are simulated with a known chance of default, so
# the true loss of each fit is exact, up to a population of 50,000 rows.

# Rows of one group share all but a little of their columns, and their outcome.
simulate_loans <- function(rows, shift = 0, size = 1L) {
  count <- rows %/% size
  group <- rep(seq_len(count), each = size)
  near <- function() {
    round(stats::rnorm(count)[group] + stats::rnorm(rows, sd = 0.05), 2L)
  }
  jobs <- c("clerk", "cook", "nurse", "pilot")
  x <- data.frame(
    debt = near(), income = near(), age = sample(18:80, count, TRUE)[group],
    job = factor(sample(jobs, count, TRUE))[group]
  )
  bad <- stats::runif(count)[group] < loan_chance(x, shift)
  list(x = x, y = factor(bad, c(TRUE, FALSE), c("bad", "good")), group = group)
}

loan_chance <- function(x, shift) {
  stats::plogis(
    2 * x$debt - 1.5 * x$income + (x$job == "cook") - x$age / 50 - shift
  )
}

# Each cell has `rows`, and may have a `shift` of the log odds, a group `size`,
# a way to `distort` the true chances or a black box to be `fitted`, uneven
# `weights`, `costs` and a `threshold`.
budget_cells <- function() {
  scaled <- function(by) function(p) stats::plogis(by * stats::qlogis(p))
  sizes <- c(300, 1000, 60000)
  c(
    stats::setNames(
      lapply(sizes, function(rows) list(rows = rows)),
      sprintf("%.0f rows", sizes)
    ),
    lapply(FUN = c, rows = 3000, list(
      `rare class, threshold` = list(shift = 4.5, threshold = c(bad = 0.05)),
      costs = list(costs = rbind(bad = c(bad = 0, good = 3), good = c(1, 0))),
      weights = list(weights = function(x) exp(x$debt / 2 + (x$job == "cook"))),
      groups = list(size = 10L),
      `over-confident` = list(distort = scaled(5)),
      `under-confident` = list(distort = scaled(1 / 5)),
      `class only` = list(distort = function(p) ifelse(p > 0.5, "bad", "good")),
      xgboost = list(fitted = "xgboost")
    )),
    list(`glm, 300 rows` = list(rows = 300, fitted = function(x, y) {
      stats::glm(y ~ ., stats::binomial, cbind(x, y = y))
    }))
  )
}

# The true use of each budget, as a share of its limit, and the coverage.
true_use <- function(seed, cell, ...) {
  shift <- cell[["shift"]] %||% 0
  size <- cell[["size"]] %||% 1L
  weigh <- cell[["weights"]]
  set.seed(seed)
  loans <- simulate_loans(cell$rows, shift, size)
  oracle <- partialrules::black_box(costs = cell[["costs"]], function(x) {
    bad <- (cell[["distort"]] %||% identity)(loan_chance(x, shift))
    if (is.character(bad)) bad else cbind(bad = bad, good = 1 - bad)
  })
  fit <- quietly(partialrules::partial_rules(
    loans$x, loans$y, cell[["fitted"]] %||% oracle, ...,
    costs = cell[["costs"]], threshold = cell[["threshold"]],
    weights = if (!is.null(weigh)) weigh(loans$x),
    groups = if (size > 1L) loans$group
  ))
  x <- simulate_loans(50000)$x
  found <- partialrules::augment(fit, x, black_box = TRUE)
  weights <- if (is.null(weigh)) rep(1, nrow(x)) else weigh(x)
  bad <- weights * loan_chance(x, shift)
  unflagged <- (found$.black_box_class == "bad") - (found$.pred_class == "bad")
  threshold <- unname(cell[["threshold"]] %||% 0.5)
  prices <- cell[["costs"]][3:2] %||% (2 * c(1 - threshold, threshold))
  missed <- sum(bad * unflagged)
  alarms <- -sum((weights - bad) * unflagged)
  limit <- fit$limits$loss
  recall <- c(missed / sum(bad), alarms / sum(weights - bad)) / (4 * limit)
  c(
    loss = sum(prices * c(missed, alarms)) / sum(weights) / limit,
    recall = recall * is.null(cell[["costs"]]),
    coverage = mean(!is.na(found$.rule))
  )
}

# A fit is `over` if its true loss is, and `any_over` if a recall lost is too.
cell_rows <- function(cells, ...) {
  do.call(rbind, Map(function(name, cell) {
    use <- vapply(1:20, true_use, double(4L), cell, ...)
    data.frame(
      work = name, over = mean(use[1L, ] > 1),
      any_over = mean(colSums(use[1:3, ] > 1) > 0), use = mean(use[1L, ]),
      coverage = mean(use[4L, ])
    )
  }, names(cells), cells))
}

bench_budget_simulated <- function(data_dir) {
  cell_rows(budget_cells())
}

# Is a certificate worth asking for? 3,000 rows, 0.03 at 90%.
bench_certified_coverage <- function(data_dir) {
  cells <- budget_cells()[c("weights", "groups", "costs")]
  cells$`glm, weights` <- c(cells$weights, budget_cells()$`glm, 300 rows`[2L])
  cells$`glm, groups` <- c(cells$groups, budget_cells()$`glm, 300 rows`[2L])
  cell_rows(cells, max_loss = 0.03, confidence = 0.9)
}

# How often the betting bound at 90% is under the true loss, in 4,000 samples.
bench_betting_level <- function(data_dir) {
  bound <- utils::getFromNamespace("betting_bound", "partialrules")
  signs <- function(rows) sample(-1:1, rows, TRUE, c(0.02, 0.93, 0.05))
  # Each gives changes and weights, and has a true loss of 0.03.
  draws <- list(
    `Uniform weights` = \() list(signs(1000), stats::runif(1000)),
    `Only heavy rows lose` = function() {
      heavy <- stats::runif(1000) < 0.1
      list(heavy * (stats::runif(1000) < 0.057), ifelse(heavy, 1, 0.1))
    },
    `300 groups of ten` = function() {
      list(colMeans(matrix(signs(3000), 10L)), rep(1, 300))
    },
    `300 groups of copies` = \() list(signs(300), rep(1, 300)),
    Costs = function() {
      chances <- c(0.09, 0.87, 0.04)
      list(sample(c(-1 / 9, 0, 1), 1000, TRUE, chances), rep(1, 1000))
    }
  )
  set.seed(1)
  data.frame(
    work = "Betting bounds that fail", measure = names(draws),
    value = vapply(draws, function(draw) {
      mean(replicate(4000L, do.call(bound, c(draw(), 1, 0.1)) < 0.03))
    }, 0)
  )
}

# The value of `code`, with some of the package's tuned constants changed.
with_constants <- function(changes, code) {
  tuned <- utils::getFromNamespace("tuned", "partialrules")
  retune <- function(values) {
    utils::assignInNamespace("tuned", values, "partialrules")
  }
  on.exit(retune(tuned))
  retune(utils::modifyList(tuned, changes))
  code
}
