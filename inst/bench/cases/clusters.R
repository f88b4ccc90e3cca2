# Does the loss budget hold where classes lie well apart? A good model is then
# nearly always right, so each row that a rule takes from it wrongly is a loss.

# Twelve normal clusters in ten correlated columns, dealt out to the classes.
simulate_clusters <- function(rows, classes) {
  normals <- function(rows) matrix(stats::rnorm(10 * rows), rows)
  cluster <- sample.int(12L, rows, TRUE)
  noise <- normals(rows) %*% (0.8 * diag(10) + 0.12 * normals(10))
  x <- 1.25 * normals(12)[cluster, ] + noise
  data.frame(y = factor(cluster %% classes), round(x, 2L))
}

# The loss and coverage on 20,000 new rows. A `ready` black box is fitted to as
# many other rows beforehand.
cluster_figures <- function(seed, rows, classes, ready = FALSE) {
  set.seed(seed)
  parts <- split(
    simulate_clusters(2 * rows + 2e4, classes), rep(1:3, c(rows, rows, 2e4))
  )
  model <- if (ready) {
    partialrules::fit_black_box(parts[[2L]][-1L], parts[[2L]]$y)
  }
  fit <- quietly(partialrules::partial_rules(y ~ ., parts[[1L]], model))
  found <- partialrules::glance(fit, parts[[3L]])
  c(found$black_box_accuracy - found$accuracy, found$coverage)
}

cluster_row <- function(work, ...) {
  found <- vapply(101:120, cluster_figures, double(2L), ...)
  data.frame(
    work = work, over = mean(found[1L, ] > 0.005), loss = mean(found[1L, ]),
    coverage = mean(found[2L, ])
  )
}

bench_budget_clusters <- function(data_dir) {
  rbind(
    cluster_row("600 rows", 600, 2), cluster_row("3,000 rows", 3000, 2),
    cluster_row("3,000 rows, a ready model", 3000, 2, ready = TRUE)
  )
}

# Each part of the estimate is taken out in turn.
bench_budget_ablation <- function(data_dir) {
  without <- function(work, ...) {
    with_constants(list(...), cluster_row(work, 600, 2))
  }
  rbind(
    without("No jitter", jitter = 0), without("No cut term", rows_a_cut = 0)
  )
}
