case <- withr::with_seed(1, {
  fit <- quick_fit(
    draw_loans(1000), threshold = c(bad = 0.3), max_loss = Inf,
    rules = rule_set(debt > 0.6 ~ "bad", income > 0.6 ~ "good")
  )
  new <- draw_loans(3000)
  new$w <- stats::rexp(3000) + 0.2
  new$id <- rep(1:600, each = 5)
  # A customer's loans are alike, but not the same.
  shared <- stats::runif(3000) < 0.5
  new[shared, 1:5] <- new[5 * new$id[shared], 1:5]
  list(fit = fit, new = new)
})
fit <- case$fit
new <- case$new
seen <- augment(fit, new, black_box = TRUE)
seen$bad <- seen$status == "bad"
sides <- c(estimate = ".pred_class", black_box = ".black_box_class")

measure <- function(table, name, side = "estimate") {
  columns <- if (side == "estimate") 2:4 else 5:7
  unlist(table[table$measure == name, columns], use.names = FALSE)
}

# Each rate as its hits, and the rows that it is among.
rates_of <- function(bad, flagged) {
  list(
    sensitivity = list(flagged, bad), specificity = list(!flagged, !bad),
    ppv = list(bad, flagged), npv = list(!bad, !flagged)
  )
}

test_that("estimates are yardstick's, on plain, weighted and grouped rows", {
  skip_if_not_installed("yardstick")
  ones <- rep(1, nrow(new))
  chances <- list(
    estimate = predict(fit, new, "prob")[, 1], black_box = default_chance(new)
  )
  for (draws in list(list(), list("w"), list(NULL, "id"), list("w", "id"))) {
    draws <- draws[1:2]
    table <- summary(
      fit, new, weights = !!draws[[1]], groups = !!draws[[2]]
    )$performance
    w <- if (is.null(draws[[1]])) ones else new$w
    for (side in names(sides)) {
      peer <- function(name, values = seen[[sides[[side]]]]) {
        f <- getExportedValue("yardstick", paste0(name, "_vec"))
        f(new$status, values, case_weights = w)
      }
      ours <- \(name) measure(table, name, side)[[1]]
      for (name in c("sensitivity", "specificity", "ppv", "npv")) {
        expect_equal(ours(name), peer(name))
      }
      expect_lt(abs(ours("auc") - peer("roc_auc", chances[[side]])), 5e-4)
      # yardstick's Brier score weighs rows by the exponent of their weights.
      brier <- if (identical(w, ones)) {
        peer("brier_class", chances[[side]])
      } else {
        weighted.mean((seen$bad - chances[[side]])^2, w)
      }
      expect_lt(abs(ours("brier") - brier), 5e-4)
    }
  }
})

test_that("plain rows have binom.test()'s intervals, in each subgroup too", {
  by <- list(job = "job", old = new$age > 50)
  table <- summary(fit, new, level = 0.9, by = by)$performance
  blocks <- list(
    list(is.na(table$by), TRUE),
    list(table$group %in% "cook", new$job == "cook"),
    list(table$by %in% "old" & table$group == "TRUE", new$age > 50)
  )
  for (block in blocks) {
    rows <- seen[block[[2]], ]
    for (side in names(sides)) {
      rates <- rates_of(rows$bad, rows[[sides[[side]]]] == "bad")
      for (name in names(rates)) {
        hit <- rates[[name]][[1]][rates[[name]][[2]]]
        exact <- binom.test(sum(hit), length(hit), conf.level = 0.9)
        expect_equal(
          measure(table[block[[1]], ], name, side), c(mean(hit), exact$conf.int)
        )
      }
    }
  }
})

test_that("weighted and grouped intervals are survey's, or a little wider", {
  skip_if_not_installed("survey")
  flagged <- seen$.pred_class == "bad"
  new$one <- 1
  new$row <- seq_len(nrow(new))
  for (draws in list(c("w", "row"), c("one", "id"), c("w", "id"))) {
    table <- summary(
      fit, new, weights = !!draws[[1]], groups = !!if (draws[[2]] == "id") "id"
    )$performance
    design <- function(y) {
      survey::svydesign(
        new[[draws[[2]]]], weights = new[[draws[[1]]]], data = data.frame(y)
      )
    }
    peers <- lapply(rates_of(seen$bad, flagged), function(rate) {
      survey::svyciprop(~y, design(rate[[1]])[rate[[2]], ], "beta")
    })
    gain <- flagged * ifelse(seen$bad, 1, -0.3 / 0.7)
    peers$net_benefit <- survey::svymean(~y, design(gain))
    for (name in names(peers)) {
      ours <- measure(table, name)
      ends <- c(stats::confint(peers[[name]]))
      expect_equal(ours[[1]], peers[[name]][[1]])
      expect_gt(diff(ours[2:3]) / diff(ends), 0.99)
      expect_lt(diff(ours[2:3]) / diff(ends), 1.25)
      expect_lt(max(abs(ours[2:3] - ends)) / diff(ends), 0.2)
    }
  }
})

test_that("copies of a row in one group are no more evidence than the row", {
  once <- new[1:500, ]
  once$id <- 1:500
  expect_equal(
    summary(fit, once[rep(1:500, 3), ], groups = id)$performance,
    summary(fit, once)$performance
  )
})

test_that("the other measures and the curve follow their definitions", {
  overview <- summary(fit, new)
  table <- overview$performance
  ruled <- !is.na(seen$.rule)
  chance <- predict(fit, new, "prob")[, 1]
  exact <- binom.test(sum(seen$bad[ruled]), sum(ruled))
  expect_equal(
    measure(table, "calibration"),
    unname(c(exact$estimate, exact$conf.int)) / mean(chance[ruled])
  )
  own <- default_chance(new)
  wins <- outer(own[seen$bad], own[!seen$bad], ">")
  error <- sqrt(
    var(rowMeans(wins)) / nrow(wins) + var(colMeans(wins)) / ncol(wins)
  )
  delong <- mean(wins) + c(0, -1.96, 1.96) * error
  expect_lt(max(abs(measure(table, "auc", "black_box") - delong)), 5e-4)
  gap <- suppressWarnings(ks.test(own[seen$bad], own[!seen$bad]))$statistic
  expect_lt(abs(measure(table, "ks", "black_box")[[1]] - gap), 0.005)
  benefit <- function(flagged, at) {
    mean(flagged & seen$bad) - mean(flagged & !seen$bad) * at / (1 - at)
  }
  curve <- overview$curve
  expect_equal(curve$fit, benefit(seen$.pred_class == "bad", curve$threshold))
  expect_equal(curve$all, benefit(TRUE, curve$threshold))
  rescored <- vapply(curve$threshold, \(at) benefit(own > at, at), 0)
  expect_lt(max(abs(curve$rescored - rescored)), 0.003)
})

test_that("each cut-off has a block, where decisions are not the outcomes", {
  banded <- fit
  banded$task$decisions <- c("decline", "refer", "approve")
  banded$task$right <- rbind(c(TRUE, FALSE, FALSE), c(FALSE, FALSE, TRUE))
  banded$rules$class <- factor(c("decline", "approve"), banded$task$decisions)
  local_mocked_bindings(fit_cutoffs = function(fit) {
    list(
      list(event = 1L, flagged = c(TRUE, TRUE, FALSE), threshold = 0.2),
      list(event = 1L, flagged = c(TRUE, FALSE, FALSE), threshold = 0.6)
    )
  })
  own <- 3L - findInterval(default_chance(new), c(0.2, 0.6))
  rule <- replace(seen$.rule, is.na(seen$.rule), 3L)
  tally <- tally_draws(list(rule = rule, truth = new$status, black_box = own))
  table <- performance_table(tally, banded, 0.95, TRUE)
  found <- table[table$measure == "sensitivity", ]
  expect_identical(found$flagged, c("decline, refer", "decline"))
  decided <- ifelse(rule < 3L, c(1L, 3L)[rule], own)[seen$bad]
  expect_equal(found$estimate, c(mean(decided < 3L), mean(decided < 2L)))
})

test_that("without the outcomes of declined rows, sensitivity is withheld", {
  new$status[seen$.pred_class == "bad"] <- NA
  overview <- suppressMessages(summary(fit, new))
  table <- overview$performance
  expect_identical(table$measure[!is.na(table$estimate)], "npv")
  expect_equal(measure(table, "npv"), measure(
    summary(fit, case$new)$performance, "npv"
  ))
  expect_match(printed_text(overview), "sensitivity, specificity .* withheld")
  # The declined rows still count, even if no rule changes a decision.
  new$status <- replace(case$new$status, seen$.black_box_class == "bad", NA)
  alone <- suppressMessages(summary(cut_rules(fit, rules = 0), new))
  expect_equal(alone$explained$rows, c(unname(table(seen$.black_box_class))))
})

test_that("ratios between subgroups are against the highest rate", {
  groups <- summary(fit, new, by = c("job", "status"))$groups
  expect_named(groups, c("job", "status"))
  for (class in c("bad", "good")) {
    rates <- c(unname(tapply(seen$.pred_class == class, new$job, mean)))
    expect_equal(groups$job[[paste0("ratio.", class)]], rates / max(rates))
  }
  expect_error(summary(fit, by = "job"), "needs `new_data`")
  expect_error(summary(fit, new, by = c("job", "town")), "town")
})

test_that("each rule's overrules are those of its rows, in a database too", {
  odds <- exp(abs(qlogis(default_chance(new)) - qlogis(0.3)))
  odds[seen$.pred_class == seen$.black_box_class] <- 1
  steps <- c(1, 1.5, 2, 3, 5, 10, 30, 100, Inf)
  worst <- vapply(split(odds, seen$.rule), \(x) min(steps[steps >= max(x)]), 0)
  overview <- summary(fit, new)
  expect_equal(overview$flow$worst, c(unname(worst), NA))
  expect_equal(overview$flow$gross[1:2], tabulate(seen$.rule[odds > 3], 2))
  expect_match(printed_text(overview), "^A decision list .* on 3,000 new rows")

  skip_if_not_installed("RSQLite")
  skip_if_not_installed("dbplyr")
  new <- transform(new[1:5], p = default_chance(new))
  scored <- quick_fit(
    withr::with_seed(2, transform(x <- draw_loans(500), p = default_chance(x))),
    score_column("p", "bad", 0.3), max_loss = Inf,
    rules = rule_set(debt > 0.6 ~ "bad", income > 0.6 ~ "good")
  )
  con <- withr::local_db_connection(DBI::dbConnect(RSQLite::SQLite()))
  remote <- summary(scored, dplyr::copy_to(con, new))
  expect_equal(remote$flow$worst, overview$flow$worst)
  expect_equal(
    remote$performance, summary(scored, new)$performance, tolerance = 1e-3
  )
})

test_that("tidy() and confint() measure new rows, and refuse training rows", {
  table <- tidy(fit, new_data = new, weights = w)
  first <- seen$.rule %in% 1L
  expect_equal(table$coverage[[1]], weighted.mean(first, new$w))
  expect_equal(table$event_rate[[1]], weighted.mean(seen$bad, new$w * first))
  ends <- confint(fit, new_data = new)
  expect_equal(
    c(ends$lower[[1]], ends$upper[[1]]),
    c(binom.test(sum(seen$bad[first]), sum(first))$conf.int)
  )
  loans <- withr::with_seed(2, draw_loans(1000))
  learned <- quick_fit(loans, max_rules = 1)
  expect_error(confint(learned, new_data = loans), "choose the rules")
})
