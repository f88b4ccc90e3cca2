# Each printed figure in order, from the first line that `start` matches.
printed_figures <- function(lines, start) {
  line <- grep(start, lines, value = TRUE)[[1L]]
  regmatches(line, gregexpr("-?\\d+([.]\\d+)?", line))[[1L]]
}

percent <- function(hit, weights, among = TRUE) {
  sprintf("%.1f", 100 * stats::weighted.mean(hit[among], weights[among]))
}

# Tango's interval from its definition: the losses that a score test accepts,
# with the chance of a better decision fitted by numerical likelihood.
slow_score_interval <- function(change, z) {
  counts <- c(sum(change > 0), sum(change < 0), sum(change == 0))
  score <- function(loss) {
    likelihood <- function(better) {
      sum(counts * log(c(better + loss, better, 1 - 2 * better - loss)))
    }
    better <- stats::optimize(
      likelihood, c(max(0, -loss), (1 - loss) / 2), maximum = TRUE, tol = 1e-12
    )$maximum
    (mean(change) - loss) / sqrt((2 * better + loss - loss^2) / length(change))
  }
  vapply(c(z, -z), function(end) {
    stats::uniroot(function(at) score(at) - end, c(-0.9, 0.95), tol = 1e-9)$root
  }, 0)
}

# The sandwich interval for a weighted mean, with one more row of the largest
# weight that is `swing` away from it.
slow_normal_interval <- function(change, w, z, swing = 1) {
  model <- stats::lm(change ~ 1, weights = w)
  scores <- c(w * stats::residuals(model), swing * max(w))
  stats::coef(model)[[1L]] + c(-z, z) * sqrt(sum(scores^2)) / sum(w)
}

test_that("every figure of a printed summary can be recounted from the rows", {
  local_reproducible_output(width = 400)
  for (seed in 1:8) {
    set.seed(seed)
    data <- draw_loans(600)
    role <- sample(roles_in_turn(600))
    # Sums of a few whole weights lose nothing when a fit rounds them.
    weights <- if (seed > 4) sample(5, 600, TRUE)
    fit <- cut_rules(rules = 2, quick_fit(
      data, method = c("regret", "mistakes")[[seed %% 2 + 1]], split = role,
      weights = weights, min_support = 0.15, max_conditions = 2
    ))
    lines <- utils::capture.output(summary(fit))
    x <- data[role == "calibration", ]
    w <- (weights %||% rep(1, 600))[role == "calibration"]
    rules <- as_rule_set(fit)
    slot <- max.col(cbind(slow_match_all(rules, x), TRUE), "first")
    own <- ifelse(default_chance(x) >= 0.5, "bad", "good")
    right <- ifelse(slot < 3, paste(rules$class)[slot], own) == x$status
    alone <- own == x$status

    for (i in 1:3) {
      line <- printed_figures(lines, c("^1 if", "^2 else", "ask the")[[i]])
      expect_identical(
        utils::tail(line, 4L)[1:2],
        c(percent(slot == i, w), percent(right, w, slot == i))
      )
      ends <- as.double(utils::tail(line, 2L)) / 100
      exact <- binom.test(sum(slot == i & right), sum(slot == i))$conf.int
      widened <- (ends - exact) * c(-1, 1)
      expect_true(all(widened > -1e-9 & widened < 0.001) || seed > 4)
    }
    decided <- ifelse(slot < 3, paste(rules$class)[slot], own)
    explained <- lapply(c("bad", "good"), function(class) {
      c(percent(slot < 3, w, decided == class), sum(decided == class))
    })
    expect_identical(printed_figures(lines, "^On "), c(
      "120", percent(slot < 3, w), sum(own == "good" & decided == "bad"),
      sum(own == "bad" & decided == "good"), unlist(explained),
      percent(right, w), percent(alone, w)
    ))
    loss <- as.double(printed_figures(lines, "^Accuracy lost"))
    expect_lt(abs(loss[[2L]] - stats::weighted.mean(alone - right, w)), 1e-4)
    ends <- if (is.null(weights)) {
      slow_score_interval(alone - right, stats::qnorm(0.975))
    } else {
      slow_normal_interval(alone - right, w, stats::qnorm(0.975))
    }
    expect_identical(loss[c(1L, 3L)], c(120, 95))
    expect_lt(max(abs(loss[4:5] - ends)), 5.1e-5)
    for (class in levels(x$status)) {
      among <- x$status == class
      shares <- vapply(list(slot < 3, right, alone), percent, "", w, among)
      expect_identical(
        printed_figures(lines, paste0("^ +", class))[1:4],
        c(sum(among), shares)
      )
    }
    expect_identical(any(grepl("by weight", lines)), seed > 4)
  }
})

loan_costs <- rbind(bad = c(bad = 0, good = 5), good = c(1, 0))

test_that("with costs, the printed costs can be recounted from the rows", {
  local_reproducible_output(width = 300)
  data <- withr::with_seed(1, draw_loans(600))
  role <- roles_in_turn(600)
  weights <- rep_len(1:3, 600)
  fit <- quick_fit(
    data, rules = rule_set(income < 0 ~ "bad"), costs = loan_costs,
    split = role, weights = weights
  )
  lines <- utils::capture.output(summary(fit))
  x <- data[role == "calibration", ]
  w <- weights[role == "calibration"]
  own <- ifelse(default_chance(x) >= 0.5, "bad", "good")
  cost <- function(class) loan_costs[cbind(paste(x$status), class)]
  paid <- cbind(cost(ifelse(x$income < 0, "bad", own)), cost(own))
  expect_identical(
    printed_figures(lines, "^The mean cost"),
    sprintf("%.4f", colSums(w * paid) / sum(w))
  )
  ends <- slow_normal_interval(paid[, 1] - paid[, 2], w, stats::qnorm(0.975), 5)
  printed <- as.double(printed_figures(lines, "^Cost added.*is a saving"))
  expect_lt(max(abs(printed[4:5] - ends)), 5.1e-5)
  expect_match(printed(fit), "Measured on the calibration rows")
})

test_that("with costs, print flags the dearer decision, not the rarer class", {
  local_reproducible_output(width = 300)
  # A third of these loans are bad: refusing costs 2/3, and accepting 5/3.
  data <- withr::with_seed(1, draw_loans(600))
  data$status[] <- c("bad", "good", "good")
  fit <- function(rules) {
    allow_lost_class(
      quick_fit(data, rules = rules, costs = loan_costs, max_loss = Inf)
    )
  }
  refuse <- fit(rule_set(age > 20 ~ "bad"))
  expect_no_match(utils::capture.output(refuse), "!")
  expect_false(tidy(refuse)$contradicted)
  accept <- fit(rule_set(age > 20 ~ "good"))
  expect_output(print(accept), "% !.*another decision costs less")
  expect_true(tidy(accept)$contradicted)
})

test_that("a black box with no model is called a function", {
  box <- black_box(NULL, function(model, x) 1 - default_chance(x),
                   c("bad", "good"))
  fit <- quick_fit(withr::with_seed(1, draw_loans(100)), box, max_rules = 1)
  expect_output(print(fit), "a black box (function)", fixed = TRUE)
})

test_that("print speaks in the terms that the fit was made in", {
  data <- withr::with_seed(1, draw_loans(2000))
  fit <- function(formula, ...) {
    suppressMessages(partial_rules(
      formula, data[if (length(formula) == 3L) 1:5 else 1:4],
      loan_oracle(), rules = loan_rules(), split = roles_in_turn(2000), ...
    ))
  }
  expect_snapshot({
    summary(fit(
      status ~ ., threshold = c(bad = 0.25), max_loss = 0.05, confidence = 0.9,
      max_recall_loss = c(bad = 0.1), monotone = c(debt = "bad")
    ))
    summary(fit(~., max_changed = 0.1, max_recall_loss = 0.1, confidence = 0.9))
  })
})

test_that("a rule that no row meets, and unexplained decisions, are named", {
  withr::local_seed(1)
  fit <- partial_rules(
    status ~ ., draw_loans(500), loan_oracle(), max_loss = Inf,
    rules = rule_set(debt < -1 ~ "good", age > 200 ~ "good")
  )
  expect_match(printed(fit), "None of the fit's own rows is decided by rule 2.")
  expect_no_match(printed(cut_rules(fit, 1)), "None of the fit's own rows")
  concerns <- concerns_text(summary(fit))
  expect_match(concerns, "decided by rule 2", all = FALSE)
  expect_match(concerns, "only 0.0% of the decisions for bad", all = FALSE)
  expect_message(recourse(fit, draw_loans(5), "bad"), "No rule in use decides")
})

test_that("a class that is a number does not read as a count", {
  counts <- list(rows = 192, events = 89, weight = 192, event_weight = 89)
  expect_identical(flow_words(counts, "1"), "192 rows, 89 class 1 (46.4%)")
  expect_identical(flow_words(counts, "bad"), "192 rows, 89 bad (46.4%)")
})
