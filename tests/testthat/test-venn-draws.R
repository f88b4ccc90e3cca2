test_that("whole weights give the rates of repeated rows", {
  withr::local_seed(1)
  x <- drawn_rows(300)
  repeated <- x[rep(1:300, x$w), ]
  for (ordered in c(TRUE, FALSE)) {
    rules <- drawn_rules(ordered)
    venn <- venn_calibrate(rules, x, x$y, weights = w)
    found <- tidy(venn)
    long <- tidy(venn_calibrate(rules, repeated, repeated$y))
    expect_equal(found$rate, long$count / long$n)
    expect_equal(found$lower, long$count / (long$n + 4))
    expect_equal(found$upper, (long$count + 4) / (long$n + 4))
    plain <- tidy(venn_calibrate(rules, x, x$y))
    expect_identical(found[c("n", "count")], plain[c("n", "count")])
    new <- predict(venn, data.frame(x = 0.9))
    expect_equal(new$.pred_upper_good, found$upper[[2]])
    own <- found[which(found$label == found$class), ]
    metrics <- venn_metrics(venn, x, x$y)
    expect_equal(metrics$alb_rules, mean(own$lower))
    expect_equal(metrics$interval_size, mean(own$upper - own$lower))
  }
})

test_that("equal weights, or copies in a group, change no interval", {
  withr::local_seed(2)
  x <- drawn_rows(60)
  x$id <- 1:60
  copies <- x[rep(1:60, 3), ]
  ends <- function(...) {
    venn <- venn_calibrate(drawn_rules(), ...)
    c(tidy(venn)[c("lower", "upper")], confint(venn)[c("lower", "upper")])
  }
  expect_equal(ends(x, x$y, weights = rep(pi, 60)), ends(x, x$y))
  expect_equal(ends(copies, copies$y, groups = id), ends(x, x$y))
})

test_that("the heaviest draw need meet no rule, and needs a label", {
  x <- data.frame(
    x = rep(c(0.9, 0.4, 0.4), c(6, 7, 9)), g = c(1:6, rep(7:8, c(7, 9))),
    y = c(rep("bad", 6), rep("good", 8), rep(NA, 8))
  )
  expect_message(
    venn <- venn_calibrate(drawn_rules(FALSE), x, x$y, groups = g), "Dropped 8"
  )
  expect_equal(tidy(venn)$lower[[1]], 6 / (6 + 7))
})

test_that("update() adds weighted rows, and lets no weights be forgotten", {
  withr::local_seed(3)
  x <- drawn_rows(300)
  parts <- split(x, x$family > 50)
  calibrate <- function(x, ...) venn_calibrate(drawn_rules(), x, x$y, ...)
  first <- calibrate(parts[[1]], weights = w, groups = family)
  more <- parts[[2]]
  expect_equal(
    update(first, more, more$y), calibrate(x, weights = w, groups = family)
  )
  expect_error(update(first, more["x"], more$y), "with `weights`")
  expect_error(update(first, more[c("x", "w")], more$y), "with `groups`")
  late <- update(calibrate(parts[[1]]), more, more$y, weights = w)
  x$w[x$family <= 50] <- 1
  expect_equal(late, calibrate(x, weights = w))
})

test_that("a flag keeps its level under weights and groups", {
  skip_on_cran()
  withr::local_seed(4)
  rules <- rule_set(x > 0 ~ "good", ordered = FALSE)
  costs <- matrix(c(0, 1, 1, 0), 2, dimnames = rep(list(c("bad", "good")), 2))
  flags <- function(bad, ...) {
    y <- factor(ifelse(bad, "bad", "good"), c("bad", "good"))
    venn <- venn_calibrate(rules, data.frame(x = seq_along(y)), y, ...)
    decisions <- list(NULL, new_decision(c(bad = 0.5)), list(costs = costs))
    vapply(decisions, function(decision) {
      venn$rules$decision <- decision
      is_contradicted(venn)
    }, NA)
  }
  # In each of these the weighted rate of "bad" is `rate`.
  by_class <- function(rate) {
    bad <- stats::runif(300) < 5 * rate / (1 + 4 * rate)
    flags(bad, weights = ifelse(bad, 1, 5))
  }
  grouped <- function(rate) {
    family <- rep(1:60, sample(10, 60, TRUE))
    flags((stats::runif(60) < rate)[family], groups = family)
  }
  for (draw in list(by_class, grouped)) {
    expect_lte(max(rowMeans(replicate(100, draw(0.5)))), 0.05)
    expect_true(all(draw(0.95)))
  }
})

test_that("a file keeps what the intervals need, and no row's weight", {
  withr::local_seed(5)
  x <- drawn_rows(30)
  x$w <- stats::rexp(30)
  x$y[x$x > 0.7] <- rep(c("good", "bad"), c(1, sum(x$x > 0.7) - 1))
  venn <- venn_calibrate(drawn_rules(), x, x$y, weights = w, groups = x$family)
  expect_identical(through_file(venn)$draws, venn$draws)
  expect_identical(confint(through_file(venn)), confint(venn))
  expect_true(any(venn$counts == 1))
  expect_false(any(x$w %in% unlist(venn$draws[1:3])))
  heaviest <- function(text) \(lines) sub('"heaviest": [0-9.]+', text, lines)
  expect_warning(through_file(venn, heaviest('"heaviest": 99')), "was edited")
  expect_error(through_file(venn, heaviest('"heaviest": 0')), "above zero")
  lose <- function(lines) lines[!grepl("heaviest", lines)]
  expect_error(through_file(venn, lose), "heaviest")
})

test_that("a fit, its calibrated rules and its file have the same intervals", {
  withr::local_seed(6)
  fit <- drawn_fit(drawn_rows(600), weights = w, groups = family)
  own <- function(table) table[which(table$label == table$class), ]
  saved <- through_file(fit)
  expect_equal(own(tidy(saved))$lower, tidy(fit)$lower)
  expect_equal(own(tidy(saved))$upper, tidy(fit)$upper)
  expect_identical(confint(saved), confint(fit))
  drawn <- decision_figures(fit, 0.95)[seq_len(fit$cut), ]
  expect_equal(drawn$from, own(confint(fit))$lower)
  expect_equal(display_venn(saved, 9, 0.95)$rows$to[seq_len(fit$cut)], drawn$to)
})

test_that("confint() measures a fit on new rows, by the columns it named", {
  withr::local_seed(7)
  old <- drawn_rows(600)
  fit <- drawn_fit(old, weights = w, groups = family)
  x <- drawn_rows(300)
  rules <- as_rule_set(fit)
  venn <- venn_calibrate(rules, x, x$y, weights = w, groups = family)
  expect_equal(confint(fit, new_data = x), confint(venn))
  expect_identical(venn_calibrate(fit, x, x$y), venn)
  expect_equal(
    confint(fit, 1, 0.8, new_data = x["x"], truth = x$y, weights = x$w),
    confint(venn_calibrate(rules, x, x$y, weights = w), 1, 0.8)
  )
  expect_error(confint(fit, weights = x$w), "needs `new_data`")
  learned <- partial_rules(y ~ x, old, black_box = "rpart")
  expect_error(confint(learned, new_data = old), "used to choose the rules")
})

test_that("print gives weighted rates, and says so", {
  x <- data.frame(x = 1, y = rep(c("bad", "good"), each = 5), g = 1:10)
  venn <- venn_calibrate(
    rule_set(x > 0 ~ "bad"), x, x$y, threshold = c(bad = 0.1),
    weights = ifelse(x$y == "bad", 1, 3), groups = g
  )
  expect_output(print(venn), "10 +25.0% +\\[0.217, 0.348\\]")
  expect_output(print(venn), "by weight.*each group as one draw")
})
