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
  skip_on_cran()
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
  skip_on_cran()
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
  sample <- score_rows(as_loan_rows(population), distorted, loan_task())
  corrected <- fit_recalibration(sample)(sample)$prob[, 1]
  expect_lt(mean(abs(corrected - default_chance(population))), 0.01)
})

test_that("the regret list covers more than Algorithm 1 with fewer rules", {
  skip_on_cran()
  figures <- function(method) {
    rowMeans(vapply(1:3, function(seed) {
      set.seed(seed)
      fit <- quick_fit(
        draw_loans(3000), method = method, seed = seed, control = rule_control()
      )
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
    draw_loans(10000), max_loss = 0, max_conditions = 1,
    control = rule_control(bins = 4, synthetic_rows = 0)
  )
  expect_identical(fit$cut, 0L)
  expect_gt(glance(cut_rules(fit, max_loss = 0.02))$coverage, 0.2)
})

test_that("steep costs do not hide a loss behind errors that never happen", {
  set.seed(2)
  x <- data.frame(u = runif(400))
  truth <- function(x) ifelse(x$u > 0.5, "a", "b")
  costs <- rbind(a = c(a = 0, b = 1000), b = c(1, 0))
  # The second rule gives up 1 on each of a fifth of the rows. A trace of doubt
  # about them, at 1000 for a miss, would make that look like a saving.
  rules <- rule_set(u > 0.5 ~ "a", u > 0.3 ~ "a")
  fit <- suppressMessages(
    partial_rules(x, truth(x), black_box(truth), rules = rules, costs = costs)
  )
  expect_gt(tradeoff(fit)$loss[[3]], 0.1)
  expect_identical(fit$cut, 1L)
})

test_that("the true loss is within the budget at any size of table", {
  skip_on_cran()
  # The last size leaves room for one synthetic row beside the validation rows.
  for (rows in c(600, 2500, 4995)) {
    losses <- vapply(1:6, function(seed) {
      set.seed(seed)
      control <- rule_control(synthetic_rows = 4000, beam_width = 2)
      fit <- quick_fit(draw_loans(rows), seed = seed, control = control)
      true_loss(predict(fit, population), population)
    }, 0)
    expect_lte(mean(losses), 0.005 + sd(losses) / sqrt(6), label = rows)
  }
})

test_that("a smooth black box that is cross-fitted keeps the budget too", {
  logistic <- function(x, y) glm(y ~ ., binomial, cbind(x, y = y))
  figures <- mean_figures(function(data) logistic, rows = 300)
  expect_lte(figures[["loss"]], 0.01)
  expect_gt(figures[["coverage"]], 0.6)
})

# The estimators by themselves, on a list whose true losses are known.
risky <- rule_set(
  debt > 1.5 ~ "bad", debt <= -0.5 ~ "good", income > 0 ~ "good", TRUE ~ "bad"
)
risky$class <- factor(risky$class, c("bad", "good"))
true_losses <- vapply(0:4, function(cut) {
  own <- predict(loan_oracle(), population)
  first <- match_rules(risky, population)
  true_loss(replace(own, first <= cut, risky$class[first][first <= cut]),
            population)
}, 0)

judge_risky <- function(sample, unsearched = sample,
                        limits = list(loss = 0.005)) {
  model_estimator(sample, unsearched, loan_task(), limits)(risky)
}

scored_loans <- function(rows, box = loan_oracle()) {
  score_rows(as_loan_rows(draw_loans(rows)), box, loan_task())
}

count_risky <- function(sample) {
  counted_estimator(sample, loan_task(), list(loss = 0.005))(risky)$loss
}

test_that("a rule that copies the black box is not blamed for another model", {
  set.seed(1)
  copy <- black_box(function(x) ifelse(x$debt > 0.5, "bad", "good"))
  rules <- rule_set(debt > 0.5 ~ "bad", TRUE ~ "good")
  rules$class <- factor(rules$class, c("bad", "good"))
  # As in cross-fitting, the labels are met by a model that is not the last one.
  judge <- model_estimator(
    scored_loans(2000), scored_loans(2000, copy), loan_task(),
    list(loss = 0.005, recall_loss = c(0.02, 0.02))
  )
  expect_lt(max(judge(rules)$loss), 0.005)
  expect_lt(max(judge(rules)$recall_loss), 0.02)
})

test_that("the counted estimator counts", {
  set.seed(1)
  sample <- scored_loans(500)
  first <- match_rules(risky, sample$x)
  expect_equal(count_risky(sample), vapply(0:4, function(cut) {
    right <- ifelse(
      first <= cut, risky$class[first] == sample$truth,
      sample$class == sample$truth
    )
    mean(sample$class == sample$truth) - mean(right)
  }, 0))
})

test_that("the estimate is steadier than a count, and seldom under the truth", {
  set.seed(2)
  errors <- replicate(60, {
    sample <- scored_loans(300)
    c(judge_risky(sample)$loss[[3]], count_risky(sample)[[3]])
  }) - true_losses[[3]]
  expect_lt(var(errors[1, ]), var(errors[2, ]) / 2)
  expect_lte(mean(errors[1, ] < 0), 0.1)
})

test_that("the estimate follows the formula of the vignette, row by row", {
  set.seed(3)
  sample <- scored_loans(400)
  changed <- risky$class[match_rules(risky, sample$x)] != sample$class
  expected <- mean(changed * abs(2 * sample$prob[, "bad"] - 1))
  # Each changed row gains or loses one, so its mean square is the share.
  share <- mean(changed)
  disputed <- 1 + 400 * share
  margin <- 1.28 * share * sqrt(0.15 / disputed) + 0.4 * 3 * expected / disputed
  expect_equal(judge_risky(sample)$loss[[5]], expected + margin)
})

test_that("lucky labels never lower the estimate", {
  set.seed(4)
  sample <- scored_loans(400)
  lucky <- sample
  lucky$truth <- risky$class[match_rules(risky, sample$x)]
  expect_lt(count_risky(lucky)[[5]], 0)
  expect_equal(judge_risky(lucky)$loss[[5]], judge_risky(sample)$loss[[5]])
})

test_that("labels raise an estimate that they contradict", {
  set.seed(6)
  unsure <- loan_oracle(function(p) 0.5 + (p - 0.5) / 1000)
  judged <- judge_risky(scored_loans(20000, unsure))
  expect_equal(judged$loss[[5L]] / true_losses[[5L]], 1, tolerance = 0.25)
})

test_that("many labels correct probabilities that are too flat or too sharp", {
  set.seed(3)
  for (scale in c(1 / 10, 10)) {
    box <- loan_oracle(function(p) stats::plogis(scale * stats::qlogis(p)))
    sample <- scored_loans(1e5, box)
    judged <- judge_risky(fit_recalibration(sample)(sample))
    expect_equal(judged$loss[[5]] / true_losses[[5]], 1, tolerance = 0.12)
  }
})

test_that("a moved row is the one nearest to where a normal step lands", {
  values <- withr::with_seed(5, c(rexp(50), 0, 0, NA, Inf))
  at <- rep(seq_along(values), 5)
  moved <- values[withr::with_seed(1, nearby_rows(values, at, 0.3))]
  landed <- values[at] + withr::with_seed(1, rnorm(length(at), sd = 0.3))
  expect_identical(moved, vapply(landed, function(value) {
    if (is.finite(value)) values[[which.min(abs(values - value))]] else value
  }, 0))
})

test_that("only bounds on columns of many values count as cuts", {
  x <- data.frame(size = 1:100 / 7, grade = rep(1:4, 25), job = c("a", "b"))
  rules <- rule_set(
    size > 1 & size <= 9 & grade > 2 ~ "yes", job == "a" ~ "no",
    size > 3 & job == "b" ~ "no"
  )
  named <- measurement_names(conformed(x))
  expect_equal(count_cuts(rules, named), c(0, 2, 2, 3))
})

test_that("thinning keeps heavy rows, and the total weight", {
  set.seed(3)
  weights <- c(1e4, rep(1, 9999))
  sample <- new_rows(conformed(data.frame(row = 1:10000)), weights = weights)
  thinned <- thin_rows(sample, 1000)
  expect_identical(thinned$x$row[[1]], 1L)
  expect_lt(nrow(thinned$x), 1100)
  expect_equal(sum(thinned$weights), sum(weights), tolerance = 0.05)
})

test_that("a cross-fit keeps its budget on continuous classes that lie apart", {
  skip_on_cran()
  skip_if_not_installed("xgboost")
  losses <- vapply(1:5, function(seed) {
    set.seed(seed)
    cluster <- sample.int(8L, 11000, TRUE)
    centres <- matrix(rnorm(80, sd = 1.25), 8)
    x <- data.frame(centres[cluster, ] + rnorm(110000, sd = 0.9))
    y <- factor(cluster %% 2L)
    fit <- partial_rules(x[1:1000, ], y[1:1000])
    x <- x[-(1:1000), ]
    y <- y[-(1:1000)]
    mean(predict(fit$black_box, x) == y) - mean(predict(fit, x) == y)
  }, 0)
  expect_lt(mean(losses), 0.005)
})

test_that("a black box that missed none of k events may yet miss some", {
  set.seed(5)
  rows <- scored_loans(60, loan_oracle(function(p) 0.5 + p / 2))
  judged <- judge_risky(rows, limits = list(missed = c(0.1, Inf)))
  found <- binom.test(
    0, sum(rows$truth == "bad"), alternative = "less", conf.level = 0.8
  )
  expect_equal(judged$missed[[1L, 1L]], found$conf.int[[2L]])
})

test_that("a recall's noise is that of its own class's rows", {
  set.seed(7)
  task <- loan_task()
  rows <- score_rows(as_loan_rows(draw_loans(400)), loan_oracle(), task)
  tally <- count_rows(rows, risky, task)
  squares <- scaled_squares(tally, risky, task, "recall_loss")$recall_loss
  differs <- risky$class[match_rules(risky, rows$x)] != rows$class
  expect_equal(
    squares[5L, ] / 400, tapply(differs, rows$truth, \(d) mean(d) / length(d)),
    ignore_attr = TRUE
  )
})
