# Does a fit keep the user's decision? All figures are means on test rows, over
# five random splits that hold out a fifth. The event is the rarer class.

decision_sets <- function(data_dir) {
  outcome_first <- function(data, outcome) {
    as.data.frame(data)[c(outcome, setdiff(names(data), outcome))]
  }
  files <- c(
    "raw/adult", "raw/german_credit", "raw/home_equity", "coverage/bank",
    "uncertainty/telco_churn", "uncertainty/churn", "uncertainty/mc1"
  )
  sets <- lapply(files, read_set, data_dir = data_dir)
  c(
    list(
      lending_club = outcome_first(modeldata::lending_club, "Class"),
      credit_data = outcome_first(modeldata::credit_data, "Status")
    ),
    stats::setNames(sets, basename(files))
  )
}

# `fit(x, y, share)` gets the training rows, and the event's share named by it.
decision_figures <- function(seed, data, fit) {
  set.seed(seed)
  y <- factor(data[[1L]])
  event <- names(which.min(table(y)))
  test <- sample(nrow(data), round(0.2 * nrow(data)))
  share <- stats::setNames(mean(y[-test] == event), event)
  fit <- quietly(fit(data[-test, -1L], y[-test], share))
  x <- data[test, -1L]
  found <- quietly(partialrules::augment(fit, x, black_box = TRUE))
  truth <- y[test] == event
  flags <- found$.pred_class == event
  own <- found$.black_box_class == event
  by_rule <- !is.na(found$.rule)
  c(
    coverage = mean(by_rule), rules = fit$cut,
    explained = sum(flags & by_rule) / max(sum(flags), sum(own)),
    event_lost = mean((own - flags)[truth]), changed = mean(flags != own),
    recall = mean(flags[truth]), ruled_out = mean(by_rule & !flags)
  )
}

# A split in which nobody is flagged has no share of explained events.
over_sets <- function(sets, fit) {
  by_set <- vapply(sets, function(data) {
    figures <- vapply(1:5, decision_figures, double(7L), data, fit)
    rowMeans(figures, na.rm = TRUE)
  }, double(7L))
  print(round(t(by_set), 4L))
  rowMeans(by_set, na.rm = TRUE)
}

bench_decision_defaults <- function(data_dir) {
  figures <- over_sets(decision_sets(data_dir), function(x, y, share) {
    partialrules::partial_rules(x, y)
  })
  measure_rows("All defaults", figures, c(
    "explained", "event_lost", "coverage", "rules", "changed"
  ))
}

# The black box is fitted to half of the rows, and the rules to the other half
# without their outcomes.
bench_decision_changes <- function(data_dir) {
  figures <- over_sets(decision_sets(data_dir), function(x, y, share) {
    half <- sample(nrow(x), nrow(x) %/% 2L)
    partialrules::partial_rules(
      x[-half, ], black_box = partialrules::fit_black_box(x[half, ], y[half]),
      threshold = share, max_changed = 0.01
    )
  })
  measure_rows("max_changed = 0.01, no outcomes", figures, c(
    "changed", "coverage", "explained", "rules"
  ))
}

bench_decision_rule_out <- function(data_dir) {
  sets <- list(diabetes = read_set(data_dir, "coverage/diabetes"))
  figures <- over_sets(sets, function(x, y, share) {
    partialrules::partial_rules(x, y, min_recall = replace(share, 1L, 0.95))
  })
  measure_rows("min_recall = 0.95, diabetes", figures, c(
    "recall", "ruled_out", "rules"
  ))
}

# Test rows are moved through 20 quantiles of each constrained column.
monotone_figures <- function(seed, data, monotone) {
  set.seed(seed)
  test <- sample(nrow(data), round(0.2 * nrow(data)))
  fit <- function(...) {
    set.seed(seed)
    quietly(partialrules::partial_rules(data[-test, -1L], data[-test, 1L], ...))
  }
  fits <- list(free = fit(), constrained = fit(monotone = monotone))
  x <- data[test, -1L]
  wrong_steps <- vapply(names(monotone), function(name) {
    steps <- stats::quantile(x[[name]], 0:19 / 19, na.rm = TRUE, type = 1L)
    towards <- vapply(steps, function(step) {
      moved <- replace(x, name, step)
      quietly(stats::predict(fits$constrained, moved)) == monotone[[name]]
    }, logical(nrow(x)))
    sum(towards[, -1L] < towards[, -20L])
  }, 0)
  coverage <- vapply(fits, function(fit) {
    mean(!is.na(quietly(stats::predict(fit, x, "rule"))))
  }, 0)
  c(coverage, wrong_steps = sum(wrong_steps))
}

bench_decision_monotone <- function(data_dir) {
  sets <- decision_sets(data_dir)
  adult <- sets$adult
  rising <- grep("^(education.num|capital.gain|hours.per.week)$", names(adult))
  rich <- names(which.min(table(adult[[1L]])))
  directions <- list(
    credit_data = c(
      Seniority = "good", Income = "good", Assets = "good", Debt = "bad",
      Expenses = "bad", Amount = "bad"
    ),
    adult = stats::setNames(rep(rich, 3L), names(adult)[rising])
  )
  do.call(rbind, Map(function(name, monotone) {
    figures <- vapply(1:3, monotone_figures, double(3L), sets[[name]], monotone)
    measure_rows(paste("monotone,", name), rowMeans(figures))
  }, names(directions), directions))
}
