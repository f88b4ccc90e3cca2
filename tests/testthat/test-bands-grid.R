# Each kind of bands, on each kind of rows, against figures worked out by hand.

claim_rate <- function(x) exp(x$debt - 0.5 * x$income - 1.5)

draw_book <- function(rows) {
  x <- draw_loans(rows)
  x$size <- round(stats::runif(rows, 0.3, 1), 2)
  x$customer <- sample(rows %/% 2L, rows, TRUE)
  x$claims <- stats::rpois(rows, x$size * claim_rate(x)) / x$size
  x
}

loan_bands <- score_bands(
  approve = -Inf, refer = 0.2, decline = 0.6, .class = "bad"
)
rate_bands <- score_bands(accept = -Inf, refer = 0.25, decline = 0.7)

rate_oracle <- function() {
  black_box(
    list(), predict = function(model, x) claim_rate(x), threshold = rate_bands
  )
}

band_kinds <- list(
  probability = list(threshold = loan_bands, max_loss = 0.02),
  zones = list(min_recall = c(bad = 0.9, good = 0.85)),
  rate = list(max_changed = 0.1)
)
band_draws <- list(
  plain = list(), weighted = list(weights = "size"),
  grouped = list(groups = "customer")
)

band_fit <- function(kind, data, ...) {
  rate <- kind == "rate"
  formula <- stats::reformulate(
    c("debt", "income", "age", "job"), if (rate) "claims" else "status"
  )
  rlang::inject(partial_rules(
    formula, data, if (rate) rate_oracle() else loan_oracle(),
    !!!band_kinds[[kind]], ..., control = quick_control()
  ))
}

# What the fit and its black box do with each row of `x`.
by_hand <- function(fit, x, kind, draws = "plain") {
  rate <- kind == "rate"
  cuts <- unname(fit$task$decision$bands$lower[-1L])
  score <- if (rate) claim_rate(x) else default_chance(x)
  own <- 1L + (score > cuts[[1L]]) + (score > cuts[[2L]])
  rules <- as_rule_set(fit)
  rule <- max.col(cbind(slow_match_all(rules, x), TRUE), "first")
  data.frame(
    score, own, rule = factor(rule, seq_len(fit$cut + 1L)),
    band = ifelse(rule > fit$cut, own, as.integer(rules$class)[rule]),
    y = if (rate) x$claims else 0 + (x$status == "bad"),
    w = if (draws == "weighted") x$size else 1, low = cuts[[1L]],
    high = cuts[[2L]]
  )
}

sums_by <- function(values, by) as.vector(tapply(values, by, sum, default = 0))

# Moving down across a cut-off costs the outcome beyond it.
cost_by_hand <- function(h) {
  across <- function(place, cut) {
    ((h$own > place) - (h$band > place)) * (h$y - cut)
  }
  sum(h$w * (across(1L, h$low) + across(2L, h$high)))
}

expect_band_summary <- function(overview, h, kind, draws) {
  band <- factor(h$band, 1:3)
  bands <- overview$bands
  expect_equal(bands$rows, as.vector(table(band)))
  expect_equal(bands$weight, sums_by(h$w, band))
  expect_equal(bands$actual, sums_by(h$w * h$y, band))
  expect_equal(bands$expected, sums_by(h$w * h$score, band))
  expect_true(all(bands$lower < bands$mean & bands$mean < bands$upper))
  if (draws == "weighted") {
    expect_equal(overview$cost$estimate, cost_by_hand(h))
    expect_match(printed_text(overview), "on a total size of")
  } else {
    expect_null(overview$cost)
  }
  step <- h$band - h$own
  expect_match(printed_text(overview), fixed = TRUE, sprintf(
    "move %d rows by one band (%d down and %d up), and %d by two",
    sum(abs(step) == 1L), sum(step == -1L), sum(step == 1L), sum(abs(step) > 1L)
  ))
  if (kind == "rate") {
    return(expect_equal(nrow(overview$performance), 0L))
  }
  table <- overview$performance[is.na(overview$performance$by), ]
  found <- function(band, place) {
    stats::weighted.mean(band > place, h$w * h$y)
  }
  sensitivity <- table[table$measure == "sensitivity", ]
  expect_equal(sensitivity$estimate, c(found(h$band, 1), found(h$band, 2)))
  expect_equal(sensitivity$black_box, c(found(h$own, 1), found(h$own, 2)))
  benefit <- function(place, cut) {
    stats::weighted.mean((h$band > place) * (h$y - cut) / (1 - cut), h$w)
  }
  benefits <- c(benefit(1, h$low), benefit(2, h$high))
  expect_equal(table$estimate[table$measure == "net_benefit"], benefits)
  expect_equal(unique(overview$curve$cutoff), c(h$low[[1L]], h$high[[1L]]))
  ends <- stats::qlogis(c(0, h$low[[1L]], h$high[[1L]], 1))
  odds <- stats::qlogis(h$score)
  gross <- odds < ends[h$band] - log(3) | odds > ends[h$band + 1L] + log(3)
  # Figures on under five rows are withheld.
  rules <- which(!hidden_parts(tabulate(h$rule, overview$fit$cut)))
  expect_equal(overview$flow$gross[rules], sums_by(gross, h$rule)[rules])
}

expect_band_tables <- function(fit, new, h, kind, draws) {
  rules <- seq_len(fit$cut)
  means <- sums_by(h$w * h$y, h$rule) / sums_by(h$w, h$rule)
  table <- tidy(fit, new_data = new)
  ends <- confint(fit, new_data = new)
  if (kind == "rate") {
    expect_equal(table$weight, sums_by(h$w, h$rule)[rules])
    expect_equal(table$mean, means[rules])
    expect_equal(
      table$actual_over_expected,
      (sums_by(h$w * h$y, h$rule) / sums_by(h$w * h$score, h$rule))[rules]
    )
    expect_equal(ends$upper[rules], table$mean_upper)
  } else {
    expect_equal(table$event_rate, means[rules])
    ends <- ends[ends$label == "bad", ]
    if (draws == "plain") {
      exact <- stats::binom.test(sum(h$y[h$rule == 1]), sum(h$rule == 1))
      expect_equal(c(ends$lower[1L], ends$upper[1L]), c(exact$conf.int))
    }
  }
  rows <- tabulate(h$rule, fit$cut + 1L)
  shown <- which((rows > 0 & !hidden_parts(rows))[rules])
  expect_true(all((ends$lower <= means & means <= ends$upper)[shown]))
  expect_equal(ends$class[rules], as_rule_set(fit)$class)

  figures <- glance(fit, new)
  expect_named(figures, c("rules", "conditions", "coverage", "loss", "changed"))
  expect_equal(figures$coverage, stats::weighted.mean(h$rule %in% rules, h$w))
  expect_equal(figures$changed, stats::weighted.mean(h$band != h$own, h$w))
  if (kind != "rate") expect_equal(figures$loss, 2 * cost_by_hand(h) / sum(h$w))
  expect_equal(tradeoff(fit, new)$changed[fit$cut + 1L], figures$changed)

  groups <- coverage_by_group(fit, new, "job")
  expect_equal(
    groups[[paste0("rate.", fit$classes[[3L]])]],
    sums_by(h$w * (h$band == 3L), new$job) / sums_by(h$w, new$job)
  )
  expect_false(any(grepl("accuracy", c(names(table), names(groups)))))
}

for (kind in grid_cases(names(band_kinds), "rate")) {
  for (draws in grid_cases(names(band_draws), "weighted")) {
    test_that(paste("bands are shown truly:", kind, draws), {
      set.seed(1)
      fit <- rlang::inject(
        band_fit(kind, draw_book(2500), !!!band_draws[[draws]])
      )
      new <- draw_book(4000)
      expect_gt(fit$cut, 1L)
      for (cut in list(fit, cut_rules(fit, rules = 1))) {
        h <- by_hand(cut, new, kind, draws)
        expect_band_tables(cut, new, h, kind, draws)
        expect_no_match(printed_text(cut), "ccuracy|no outcomes|NA|NaN")
      }
      overview <- summary(fit, new, by = "job")
      expect_band_summary(overview, by_hand(fit, new, kind, draws), kind, draws)
      for (shown in list(overview, summary(fit))) {
        expect_no_match(printed_text(shown), "ccuracy|no outcomes|NA|NaN")
      }

      skip_on_cran()
      skip_if_not_installed("ggplot2")
      types <- c("tradeoff", "rules", "intervals", "flow")
      for (type in types) {
        expect_no_warning(ggplot2::ggplot_build(ggplot2::autoplot(fit, type)))
      }
      skip_if_not_installed("rmarkdown")
      skip_if_not(rmarkdown::pandoc_available())
      path <- withr::local_tempfile(fileext = ".html")
      model_report(fit, path, new, group = "job")
      text <- gsub("<img[^>]*>", "", paste(readLines(path), collapse = " "))
      expect_match(text, "What each decision holds")
      expect_no_match(text, "ccuracy|o outcomes|was right|\\bNA\\b|NaN")
      expect_equal(grepl("Decision curve", text), kind != "rate")
    })

    test_that(paste("bands are certified:", kind, draws), {
      skip_on_cran()
      set.seed(2)
      fit <- rlang::inject(band_fit(
        kind, draw_book(5000), confidence = 0.9, !!!band_draws[[draws]]
      ))
      expect_match(printed_text(fit), "Certified: with 90% confidence")
      h <- by_hand(fit, draw_book(20000), kind, draws)
      switch(kind,
        probability = expect_lt(2 * cost_by_hand(h) / sum(h$w), 0.02),
        zones = expect_gt(stats::weighted.mean(h$band > 1L, h$w * h$y), 0.9),
        rate = expect_lt(stats::weighted.mean(h$band != h$own, h$w), 0.1)
      )
    })
  }
}

test_that("a fit's own means are those of its calibration rows, at any cut", {
  set.seed(3)
  book <- draw_book(3000)
  roles <- roles_in_turn(3000)
  fit <- band_fit("rate", book, weights = "size", split = roles)
  held <- book[roles == "calibration", ]
  for (cut in list(fit, cut_rules(fit, rules = 1))) {
    h <- by_hand(cut, held, "rate", "weighted")
    means <- sums_by(h$w * h$y, h$rule) / sums_by(h$w, h$rule)
    shown <- !hidden_parts(as.vector(table(h$rule)))
    expect_equal(confint(cut)$mean[shown], means[shown])
  }
  expect_null(summary(cut_rules(fit, rules = 1))$bands)
  h <- by_hand(fit, held, "rate", "weighted")
  expect_equal(summary(fit)$cost$estimate, cost_by_hand(h))
})

test_that("a rule whose rows belong in another band is flagged", {
  skip_on_cran()
  set.seed(4)
  for (kind in c("probability", "rate")) {
    fit <- band_fit(kind, draw_book(2500))
    new <- draw_book(4000)
    expect_false(tidy(fit, new_data = new)$contradicted[[1L]])
    at <- predict(fit, new, type = "rule") %in% 1L
    low <- as.integer(fit$rules$class[[1L]]) == 1L
    new$status[at] <- if (low) "bad" else "good"
    new$claims[at] <- if (low) 2 else 0
    expect_true(tidy(fit, new_data = new)$contradicted[[1L]])
    overview <- summary(fit, new)
    expect_match(printed_text(overview), "clearly belong in another band")
    expect_match(toString(concerns_text(overview)), "so is the whole interval")
  }
})

test_that("no sum of a few rows gives away an amount", {
  set.seed(5)
  fit <- band_fit("rate", draw_book(2500))
  new <- draw_book(1500)
  rule <- predict(fit, new, type = "rule")
  new <- new[!rule %in% 1L | !duplicated(rule), ]
  new$claims[predict(fit, new, type = "rule") %in% 1L] <- 1e6
  overview <- summary(fit, new)
  expect_true(is.na(overview$flow$mean[[1L]]))
  # What is left after all that is shown is the sum of at least five rows.
  rules <- overview$ledger$rules$table
  expect_gte(sum(rules[is.na(rules[, "actual"]), "rows"]), 5)
  expect_lt(max(rules[, -1L], na.rm = TRUE), 1e6)
})

test_that("means are withheld from rows that trained the black box", {
  set.seed(6)
  book <- draw_book(2500)
  model <- stats::glm(claims ~ debt + income, stats::quasipoisson, book)
  expect_message(
    fit <- partial_rules(
      claims ~ debt + income, book, model, threshold = rate_bands,
      control = quick_control()
    ),
    "are withheld"
  )
  expect_no_match(printed_text(fit), "A/E|no outcomes")
  expect_null(summary(fit, book)$bands)
  expect_false(anyNA(summary(fit, draw_book(2000))$bands))
})

test_that("the interval of a mean keeps its level", {
  skip_on_cran()
  set.seed(7)
  worlds <- list(
    claims = \(w) stats::rpois(length(w), 0.1 * w) / w,
    signed = \(w) stats::rnorm(length(w), 0.1),
    shared = \(w) rep(stats::rexp(length(w) / 4, 10), each = 4L)
  )
  for (name in names(worlds)) {
    w <- stats::runif(40000, 0.2, 1)
    rows <- list(
      weights = w, amount = worlds[[name]](w), score = 1,
      groups = if (name == "shared") rep(1:10000, each = 4L)
    )
    lines <- amount_figures(amount_sums(rows, rep(1:500, each = 80), 500), 0.9)
    covered <- mean(lines$lower <= 0.1 & 0.1 <= lines$upper)
    expect_gt(covered, 0.88)
    expect_lt(covered, 1)
  }
})

test_that("rules are calibrated by bands of a probability", {
  set.seed(8)
  book <- draw_book(2000)
  rules <- rule_set(debt > 1 ~ "refer", debt <= -1 ~ "approve")
  venn <- venn_calibrate(rules, book, book$status, threshold = loan_bands)
  expect_equal(is_contradicted(venn), c(TRUE, FALSE))
  expect_equal(colnames(venn$counts), c("bad", "good"))
  expect_match(printed_text(venn), "bad rate.*belong in another band")
  bad <- book$status[book$debt > 1] == "bad"
  first <- predict(venn, data.frame(debt = 2))
  expect_equal(first$.pred_lower, sum(bad) / (length(bad) + 1))
  expect_equal(as.character(first$.pred_class), "refer")
  expect_equal(update(venn, book, book$status)$counts, 2 * venn$counts)

  copied <- venn_calibrate(rules, book, loan_oracle(), threshold = loan_bands)
  expect_equal(
    copied$counts[[1L, "decline"]],
    sum(book$debt > 1 & default_chance(book) > 0.6)
  )
  expect_error(
    venn_calibrate(rules[1], book, book$claims, threshold = rate_bands),
    "no true classes"
  )
  expect_error(
    venn_calibrate(rules, book, rate_oracle()), "The rules give \"approve\""
  )
})

test_that("a veto is stated and counted, and reasons stay sufficient", {
  set.seed(9)
  fit <- quick_fit(
    draw_loans(2500), max_loss = 0.05, veto = c(bad = 0.55),
    min_explained = c(bad = 0.6)
  )
  new <- draw_loans(4000)
  met <- slow_decisions(fit$rules, fit$cut, new, "none")
  stopped <- sum(met == "good" & default_chance(new) > 0.55)
  expect_gt(stopped, 0)
  expect_match(printed_text(fit), "Veto: where the ")
  overview <- summary(fit, new)
  expect_match(printed_text(overview), paste("It defers", stopped, "of those"))
  explained <- mean(met[predict(fit, new) == "bad"] == "bad")
  expect_match(printed_text(overview), paste0(
    "Rules make ", format_share(explained), " [^%]*%[^%]*%. of the decisions ",
    "bad on the 4,000 new rows"
  ))
  given <- reasons(fit, new)
  expect_equal(
    grepl("probability of bad is at most 0.55$", given$reason),
    given$class == "good"
  )
  expect_message(tradeoff(fit, new[1:4]), "needs the true classes")
})

test_that("a threshold with weights has a cost in their units", {
  set.seed(10)
  book <- draw_book(2500)[1:6]
  fit <- quick_fit(book, threshold = c(bad = 0.3), weights = "size")
  new <- draw_book(3000)
  moved <- (default_chance(new) > 0.3) - (predict(fit, new) == "bad")
  expect_equal(
    summary(fit, new)$cost$estimate,
    sum(new$size * moved * ((new$status == "bad") - 0.3))
  )
})
