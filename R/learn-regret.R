# The regret learner. The engine improves one list for one price of deferring;
# here prices are tried in rounds, and a judge picks among the lists.

# Polishing work for one list, in histogram updates.
first_round_budget <- 1.5e7
later_round_budget <- 8e7

# What `learn_rules()` returns: the cheapest list that reaches the coverage.
learn_to_coverage <- function(sample, columns, settings, black_box) {
  scorer <- if (!is.null(black_box)) {
    function(sample) score_sample(sample, black_box, settings$classes)
  }
  search <- regret_search(sample, columns, settings, scorer)
  judge <- function(rules) {
    path <- regret_path(rules, search)
    shortfall <- pmax(0, settings$coverage - path$coverage)
    rate <- if (search$settings$one_sided) 1 else rest_rate(rules, search)
    charge <- reading_charge(rules, search) +
      search$settings$rule_charge * (shortfall > 0)
    # No list starts with `else`, so the empty prefix is a last resort.
    c(-Inf, -(path$loss + shortfall * rate + charge / 4)[-1L])
  }
  finish_regret(choose_list(search, judge), search, sample)
}

# For each prefix, what a row that it leaves would lose under a plain `else`.
rest_rate <- function(rules, search) {
  first <- first_rules(rules, search$x, search$settings$control)
  slots <- length(rules) + 1L
  left <- function(values) rev(cumsum(rev(sum_by(values, first, slots))))
  losses <- apply(search$losses * search$shares, 2L, left)
  row_minima(matrix(losses, slots)) / pmax(left(search$shares), 1e-12)
}

# What each prefix costs its reader, in coverage.
reading_charge <- function(rules, search) {
  settings <- search$settings
  cumsum(c(0, settings$rule_charge + settings$term_charge * rules$sizes))
}

# `judge(rules)` gives a score for each prefix. Returns the list with the best
# prefix, and the length of that prefix as `kept`.
choose_list <- function(search, judge) {
  judged <- function(found) {
    score <- judge(search_rule_set(found, search))
    c(found, kept = which.max(score) - 1L, score = max(score))
  }
  best_of <- function(lists) {
    best <- lists[[which.max(vapply(lists, `[[`, 0, "score"))]]
    # If no rule is kept, all lists tie, and the most cautious comes nearest.
    lowest <- which.min(vapply(lists, `[[`, 0, "price"))
    if (best$kept > 0L) best else lists[[lowest]]
  }
  ladder <- 1 / 2^(0:7)
  lists <- lapply(
    run_regret(search, ladder, budget = first_round_budget), judged
  )
  for (spread in c(2^(1 / 2), 2^(1 / 4))) {
    best <- best_of(lists)
    prices <- pmin(1, best$price * spread^c(1.5, 0.5, -0.5, -1.5))
    # Starts alternate between the next dearer list and the best one.
    above <- Filter(function(found) found$price > best$price, lists)
    above <- above[which.min(vapply(above, `[[`, 0, "price"))]
    starts <- c(if (length(above) > 0L) above else list(best), list(best))
    found <- run_regret(search, prices, starts, later_round_budget)
    lists <- c(lists, lapply(found, judged))
  }
  best_of(lists)
}

list_prefix <- function(found, count) {
  found$terms <- found$terms[seq_len(count)]
  found$labels <- found$labels[seq_len(count)]
  found
}

# The chosen prefix goes on at rising prices, up to the wanted coverage, so that
# the list can be cut at a larger loss later.
finish_regret <- function(found, search, sample) {
  settings <- search$settings
  # A list that was cut short was grown at too high a price, so it starts low.
  whole <- found$kept == length(found$labels)
  start <- if (whole) found$price else min(found$price, 1 / 32)
  prices <- unique(pmin(1, start * 2^(1:12)))
  found <- list_prefix(found, found$kept)
  needed <- rules_to_cover(found, search, sample$weights)
  for (price in prices) {
    if (!is.na(needed)) {
      break
    }
    fixed <- length(found$labels)
    found <- run_regret(search, price, list(found), budget = 0, fixed)[[1L]]
    needed <- rules_to_cover(found, search, sample$weights)
  }
  stop <- if (length(found$labels) < settings$max_rules) "gain" else "max_rules"
  if (!is.na(needed)) {
    found <- list_prefix(found, needed)
    stop <- "coverage"
  }
  rules <- search_rule_set(found, search)
  finish_list(
    build_rule_set(rules_as_list(rules), rules$class, rules$columns, TRUE),
    sample, search$real, search$binning, settings, found$exact, stop
  )
}

# How many rules reach the wanted coverage of the real rows, or NA.
rules_to_cover <- function(found, search, weights) {
  settings <- search$settings
  rules <- search_rule_set(found, search)
  first <- first_rules(rules, search$real, settings$control)
  shares <- prop.table(sum_by(weights, first, length(rules) + 1L))
  covered <- cumsum(shares[seq_along(rules$sizes)])
  which(covered >= settings$coverage - 1e-12)[1L]
}
