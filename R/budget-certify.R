# The certified cut. Prefixes are tested in order, each by an upper confidence
# bound on its use of every budget, and testing stops at the first failure. A
# wrong certificate then needs one unsafe budget of the first unsafe prefix to
# pass, so no correction for the number of prefixes or budgets is due.

# The most that one of all the fit's `rows` or groups weighs: in all, and then
# in each outcome. NULL if all rows are independent and weigh the same.
heaviest_draws <- function(rows, truth) {
  if (is.null(rows$groups) && length(unique(rows$weights)) <= 1L) {
    return(NULL)
  }
  groups <- rows$groups %||% seq_along(truth)
  vapply(0:nlevels(truth), function(class) {
    among <- class == 0L | as.integer(truth) %in% class
    round_up(max(sum_by(row_weights(rows) * among, groups, max(groups))))
  }, 0)
}

# Beside the bounds, the estimator gives the `heaviest` weight if they differ,
# and the `rows_needed` if the first rule fails.
certified_estimator <- function(rows, task, limits, confidence,
                                heaviest = NULL) {
  function(rules, named = judged_budgets(limits)) {
    judged <- budget_use(count_rows(rows, rules, task), rules, task, named)
    bounds <- lapply(
      budgets[named], budget_bound, rows, rules, task, 1 - confidence, heaviest
    )
    for (name in named) {
      use <- NA * as.matrix(judged[[name]])
      # Each class costs a bound for every prefix, so idle ones are left out.
      limited <- is.finite(limits[[name]] %||% rep(Inf, ncol(use)))
      for (class in which(limited | ncol(use) <= 2L)) {
        each <- vapply(0:length(rules), bounds[[name]], 0, class)
        use[, class] <- cummax(each)
      }
      judged[[name]][] <- use
    }
    judged$heaviest <- heaviest[1L]
    if (length(rules) > 0L && !within_budgets(judged, limits)[[2L]]) {
      times <- times_needed(bounds[names(limits)], limits)
      judged$rows_needed <- signif(times * nrow(rows$x), 2L)
    }
    judged
  }
}

# Gives `function(prefix, class, times)`: the bound on one budget, or with
# `times` what that many copies of the rows could be expected to give.
budget_bound <- function(budget, rows, rules, task, risk, heaviest) {
  rows <- if (budget$labelled) known_rows(rows) else rows
  keys <- list(
    truth = unclass(task_truth(task, rows)), black_box = unclass(rows$class)
  )
  first <- deciding_rules(rules, rows, task)
  by_rule <- budget$use(keys, as.integer(rules$class)[first], task)
  deferred <- budget$use(keys, keys$black_box, task)
  groups <- rows$groups %||% seq_along(first)
  function(prefix, class, times = NULL) {
    among <- !budget$by_class | keys$truth == class
    # With no rule, only a budget that the black box itself uses is in doubt.
    if (prefix == 0L && is.null(budget$beyond)) {
      return(0)
    }
    use <- ifelse(first <= prefix, by_rule, deferred) * among
    if (!any(among)) {
      largest_use(budget, task)
    } else if (is_counted(budget, task) && is.null(heaviest)) {
      count_bound(budget, sum(use > 0), sum(use < 0), sum(among), risk, times)
    } else {
      weights <- row_weights(rows) * among
      sums <- sum_by(cbind(use * weights, weights), groups, max(groups))
      sums <- sums[sums[, 2L] > 0, , drop = FALSE]
      most <- heaviest[1L + class * budget$by_class] %||% max(sums[, 2L])
      bound <- if (is.null(times)) betting_bound else betting_bound_forecast
      rlang::exec(
        bound, sums[, 1L] / sums[, 2L], sums[, 2L] / most,
        largest_use(budget, task), risk, !!!times
      )
    }
  }
}

# A budget that no row can give back to has an exact binomial bound.
count_bound <- function(budget, worse, better, rows, risk, times = NULL) {
  scale <- times %||% 1
  if (!budget$signed) {
    binomial_bounds(scale * worse, scale * rows, 1 - 2 * risk)$upper
  } else if (is.null(times)) {
    paired_bound(worse, better, rows, risk)
  } else {
    paired_bound_forecast(scale * worse, scale * better, scale * rows, risk)
  }
}

# How many times the rows it would take for the first rule to pass, or Inf.
times_needed <- function(bounds, limits) {
  times <- 2^seq(0.125, 14, by = 0.125)
  needed <- 1L
  for (name in names(limits)) {
    for (class in which(is.finite(limits[[name]]))) {
      fails <- function(at) {
        bounds[[name]](1L, class, times[[at]]) > limits[[name]][[class]]
      }
      while (needed <= length(times) && fails(needed)) {
        needed <- needed + 1L
      }
    }
  }
  c(times, Inf)[[needed]]
}
