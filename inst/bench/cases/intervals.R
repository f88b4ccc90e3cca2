# How often do 95% intervals hold the truth, under weights and groups?

# In the population, `x` is uniform. Rule 1 takes x > 0.7, where `bad` has a
# chance of 0.8, and rule 2 takes x <= 0.4, where it has 0.1. Between them it
# has 0.4. The black box sees a score that is the outcome on 88% of rows.
interval_rules <- function() {
  partialrules::rule_set(x > 0.7 ~ "bad", x <= 0.4 ~ "good")
}

bad_chance <- function(x) c(0.1, 0.4, 0.8)[1L + (x > 0.4) + (x > 0.7)]

# Each row is made from three uniform numbers, which a group may share.
interval_rows <- function(x, luck, noise) {
  bad <- luck < bad_chance(x)
  data.frame(
    x = x, score = 0 + xor(bad, noise < 0.12),
    y = factor(ifelse(bad, "bad", "good"), c("bad", "good")),
    w = 1, group = seq_along(x)
  )
}

plain_rows <- function(rows) {
  interval_rows(stats::runif(rows), stats::runif(rows), stats::runif(rows))
}

# Every bad row is kept, and one good row in ten.
class_sample <- function(rows) {
  x <- plain_rows(6 * rows)
  x$w <- ifelse(x$y == "bad", 1, 10)
  x[stats::runif(nrow(x)) < 1 / x$w, ][seq_len(rows), ]
}

# Log-normal weights, as of amounts, and three times as large for bad rows.
heavy_sample <- function(rows) {
  x <- plain_rows(rows)
  x$w <- stats::rlnorm(rows, 0, 1.5) * ifelse(x$y == "bad", 3, 1)
  x
}

# A row takes its group's luck and noise four times in five. Unless the group
# `straddles` rules, its rows share their `x`.
group_sample <- function(sizes, straddles = FALSE) {
  group <- rep(seq_along(sizes), sizes)
  shared <- function(chance) {
    ifelse(
      stats::runif(length(group)) < chance, stats::runif(length(sizes))[group],
      stats::runif(length(group))
    )
  }
  x <- interval_rows(shared(if (straddles) 0 else 1), shared(0.8), shared(0.8))
  x$group <- group
  x
}

uneven_sizes <- function(rows) ceiling(stats::rlnorm(rows / 5, 0.8, 1.2))

# `tilt` is how much more a bad row weighs, in the mean that is estimated.
interval_designs <- list(
  "weights by class" = list(draw = class_sample, tilt = 1),
  "heavy weights tied to the outcome" = list(draw = heavy_sample, tilt = 3),
  "groups of 5" = list(draw = \(rows) group_sample(rep(5, rows / 5)), tilt = 1),
  "uneven groups" = list(draw = \(n) group_sample(uneven_sizes(n)), tilt = 1),
  "uneven groups across rules" = list(
    draw = \(rows) group_sample(uneven_sizes(rows), TRUE), tilt = 1
  )
)

# The rate of `bad` under each rule, and the accuracy that the rules lose.
interval_truth <- function(tilt) {
  bad <- c(0.3, 0.4, 0.3) * c(0.8, 0.1, 0.4) * tilt
  good <- c(0.3, 0.4, 0.3) * c(0.2, 0.9, 0.6)
  lost <- good[[1L]] + bad[[2L]] - 0.12 * sum(bad[1:2], good[1:2])
  c((bad / (bad + good))[1:2], lost / sum(bad, good))
}

interval_fit <- function() {
  model <- partialrules::black_box(function(x) {
    cbind(bad = 0.12 + 0.76 * x$score, good = 0.88 - 0.76 * x$score)
  })
  partialrules::partial_rules(
    y ~ x + score, plain_rows(500), model, rules = interval_rules(),
    max_loss = Inf, max_recall_loss = Inf
  )
}

# For each of the three intervals, the share of `runs` in which it holds the
# truth, and its mean width.
interval_coverage <- function(design, rows, runs, fit = interval_fit()) {
  truth <- interval_truth(design$tilt)
  rules <- interval_rules()
  found <- replicate(runs, {
    x <- design$draw(rows)
    rates <- stats::confint(partialrules::venn_calibrate(
      rules, x, x$y, weights = "w", groups = "group"
    ), 1:2)
    loss <- summary(fit, x, weights = "w", groups = "group")$loss
    lower <- c(rates$lower[rates$label == "bad"], loss$lower)
    upper <- c(rates$upper[rates$label == "bad"], loss$upper)
    cbind(held = lower <= truth & truth <= upper, width = upper - lower)
  })
  rowMeans(found, dims = 2L)
}

bench_intervals <- function(data_dir) {
  set.seed(1)
  fit <- interval_fit()
  cells <- expand.grid(
    rows = c(100, 1000), design = names(interval_designs),
    stringsAsFactors = FALSE
  )
  do.call(rbind, unname(Map(function(rows, design) {
    found <- interval_coverage(interval_designs[[design]], rows, 1000, fit)
    data.frame(
      work = sprintf("95%% intervals, %s, about %d rows", design, rows),
      measure = paste("share that hold", c("rule 1", "rule 2", "the loss")),
      value = found[, "held"], width = found[, "width"]
    )
  }, cells$rows, cells$design)))
}
