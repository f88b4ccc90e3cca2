set.seed(1)
population <- draw_loans(20000)

mean_figures <- function(make_black_box, rows = 1500, seeds = 1:5) {
  rowMeans(vapply(seeds, function(seed) {
    set.seed(seed)
    data <- draw_loans(rows)
    fit <- suppressWarnings(quick_fit(
      data, make_black_box(data), max_loss = 0.01, seed = seed,
      control = rule_control()
    ))
    own <- predict(fit$black_box, population)
    c(
      loss = true_loss(predict(fit, population), population, own),
      coverage = mean(!is.na(predict(fit, population, type = "rule")))
    )
  }, c(loss = 0, coverage = 0)))
}

test_that("max_loss holds however the black box misstates its confidence", {
  distortions <- list(
    honest = identity,
    overconfident = function(p) stats::plogis(8 * stats::qlogis(p)),
    underconfident = function(p) 0.5 + (p - 0.5) / 10, certain = round,
    classes_only = function(p) ifelse(p > 0.5, "bad", "good")
  )
  for (name in names(distortions)) {
    figures <- mean_figures(function(data) loan_oracle(distortions[[name]]))
    expect_lte(figures[["loss"]], 0.01, label = name)
    expect_gt(figures[["coverage"]], 0.6, label = name)
  }
})

test_that("max_loss holds for a black box that has memorised the rows", {
  memoriser <- function(data) {
    black_box(data, function(model, x) {
      known <- match(do.call(paste, x[1:3]), do.call(paste, model[1:3]))
      bad <- ifelse(
        is.na(known), default_chance(x), model$status[known] == "bad"
      )
      cbind(bad = bad, good = 1 - bad)
    })
  }
  expect_lte(mean_figures(memoriser, seeds = 1:3)[["loss"]], 0.01)
})

test_that("labels overrule probabilities that are wrong in one region", {
  # Sure everywhere except on cooks, where it is right but claims to guess.
  modest <- black_box(list(), function(model, x) {
    bad <- default_chance(x)
    bad <- ifelse(x$job == "cook", 0.5 + (bad - 0.5) / 100, bad)
    cbind(bad = bad, good = 1 - bad)
  })
  figures <- mean_figures(function(data) modest, rows = 10000, seeds = 1:3)
  expect_lte(figures[["loss"]], 0.015)
})

test_that("recalibration undoes a known distortion", {
  distorted <- loan_oracle(function(p) stats::plogis(stats::qlogis(p) / 4))
  sample <- new_sample(population[1:4], NULL, truth = population$status)
  sample <- score_sample(sample, distorted, c("bad", "good"))
  corrected <- fit_recalibration(sample)(sample)$prob[, 1]
  expect_lt(mean(abs(corrected - default_chance(population))), 0.01)
})

test_that("the regret list covers more than Algorithm 1 with fewer rules", {
  figures <- function(method) {
    rowMeans(vapply(1:3, function(seed) {
      set.seed(seed)
      fit <- quick_fit(draw_loans(3000), method = method, seed = seed)
      unlist(glance(fit, population)[c("coverage", "rules")])
    }, c(coverage = 0, rules = 0)))
  }
  lead <- figures("regret") - figures("mistakes")
  expect_gt(lead[["coverage"]], 0)
  expect_lt(lead[["rules"]], 0)
})

test_that("a budget that no rule meets leaves a list worth cutting later", {
  set.seed(1)
  fit <- quick_fit(
    draw_loans(1500), max_loss = 0, max_conditions = 1,
    control = rule_control(bins = 4, synthetic_rows = 0)
  )
  expect_identical(fit$cut, 0L)
  expect_gt(glance(cut_rules(fit, max_loss = 0.02))$coverage, 0.2)
})

test_that("steep costs do not hide a loss behind errors that never happen", {
  set.seed(2)
  x <- data.frame(u = runif(400), v = sample(10, 400, TRUE))
  truth <- function(x) ifelse(x$u > 0.5, "a", "b")
  costs <- rbind(a = c(a = 0, b = 1000), b = c(1, 0))
  fit <- partial_rules(
    x, truth(x), black_box(truth), costs = costs, control = quick_control()
  )
  figures <- tradeoff(fit)
  expect_true(all(figures$loss[figures$judged_loss <= 0.05] <= 0.1))
})

test_that("thinning keeps heavy rows, and the total weight", {
  set.seed(3)
  weights <- c(1e4, rep(1, 9999))
  sample <- new_sample(data.frame(row = 1:10000), NULL, weights)
  thinned <- thin_sample(sample, 1000)
  expect_identical(thinned$x$row[[1]], 1L)
  expect_lt(nrow(thinned$x), 1100)
  expect_equal(sum(thinned$weights), sum(weights), tolerance = 0.05)
})
