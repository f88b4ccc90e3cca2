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
    path$score <- -shortfall - path$loss - reading_charge(rules, search) / 4
    path$score[shortfall == 0] <- path$score[shortfall == 0] + 1
    path
  }
  finish_regret(choose_list(search, judge), search, sample)
}

# All that the engine needs. `scorer`, if any, scores a sample's rows.
regret_search <- function(sample, columns, settings, scorer) {
  control <- settings$control
  real <- conform_columns(sample$x, columns, "x")
  binning <- bin_columns(real, columns, control)
  sample <- thin_sample(sample, control$search_rows)
  if (is.null(sample$class)) {
    sample <- scorer(sample)
  }
  if (!is.null(scorer)) {
    extra <- synthetic_sample(
      sample,
      columns,
      binning,
      control$synthetic_rows - nrow(real),
      reach = 50L,
      scorer,
      control
    )
    sample <- join_samples(sample, extra)
  }
  costs <- cost_matrix(settings)
  regret <- expected_costs(sample, costs)
  regret <- (regret - row_minima(regret)) / cost_range(costs)
  deferring <- regret[cbind(seq_len(nrow(regret)), as.integer(sample$class))]
  # A rule must earn its place on more than a row or two.
  settings$rule_charge <- max(control$rule_charge, 2 / nrow(regret))
  settings$term_charge <- settings$rule_charge / 8
  settings$one_sided <- !is.null(settings$only_class)
  weights <- sample_weights(sample)
  scores <- row_scores(
    cbind(regret[, rule_classes(settings), drop = FALSE], deferring),
    seq_along(weights),
    sample$weights,
    2^29 - 1
  )
  scores$weights <- scores$weights * finer_by(scores, 2^29 - 1)
  list(
    real = real,
    x = conform_columns(sample$x, columns, warn = FALSE),
    columns = columns,
    binning = binning,
    settings = settings,
    scores = scores,
    shares = weights / sum(weights),
    losses = regret - deferring,
    class = as.integer(sample$class)
  )
}

# Prices are fractions of a unit even where costs are whole.
finer_by <- function(scores, total) {
  as.integer(
    total %/% sum(rep_len(as.double(scores$weights), length(scores$lines)))
  )
}

# What each decision is expected to cost, by row. A black box that gives classes
# only is taken at its word.
expected_costs <- function(sample, costs) {
  if (is.null(sample$prob)) {
    return(costs[as.integer(sample$class), , drop = FALSE])
  }
  sample$prob %*% costs
}

# Coverage and expected loss of each prefix of `rules`, from none to all. `rows`
# has a table `x`, its rows' `shares`, and their `losses` under each class.
regret_path <- function(rules, rows) {
  first <- first_rules(rules, rows$x, rows$settings$control)
  covered <- which(first <= length(rules))
  first <- first[covered]
  decided <- cbind(covered, as.integer(rules$class)[first])
  running <- function(values) {
    cumsum(c(0, sum_by(values * rows$shares[covered], first, length(rules))))
  }
  list(
    coverage = round(running(1), 12L),
    loss = running(rows$losses[decided]),
    running = running,
    decided = decided
  )
}

# What each prefix costs its reader, in coverage.
reading_charge <- function(rules, search) {
  settings <- search$settings
  cumsum(c(0, settings$rule_charge + settings$term_charge * rules$sizes))
}

no_rules <- list(terms = list(), labels = integer())

run_regret <- function(
  search,
  prices,
  starts = list(no_rules),
  budget,
  fixed = 0L
) {
  tasks <- Map(
    function(price, start) {
      list(price = price, start = start, budget = budget, fixed = fixed)
    },
    prices,
    starts
  )
  found <- regret_lists_cpp(
    search$x,
    search$binning,
    search$scores,
    search$settings,
    tasks,
    engine_options(search$settings$control, "Learning rules")
  )
  check_searched(found, search$binning, search$settings)
  Map(
    function(list, price) {
      c(list, price = price, exact = found$exact)
    },
    found$lists,
    prices
  )
}

search_rule_set <- function(found, search) {
  engine_rule_set(found, search$binning, search$columns, search$settings)
}

# `judge(rules)` gives a `score` for each prefix. Returns the list with the best
# prefix, and the length of that prefix as `kept`.
choose_list <- function(search, judge) {
  judged <- function(found) {
    score <- judge(search_rule_set(found, search))$score
    c(found, kept = which.max(score) - 1L, score = max(score))
  }
  best_of <- function(lists) lists[[which.max(vapply(lists, `[[`, 0, "score"))]]
  ladder <- 1 / 2^(0:7)
  lists <- lapply(
    run_regret(search, ladder, budget = first_round_budget),
    judged
  )
  for (spread in c(2^(1 / 2), 2^(1 / 4))) {
    best <- best_of(lists)
    prices <- pmin(1, best$price * spread^c(1.5, 0.5, -0.5, -1.5))
    # Dearer lists get a fresh start from above, where a full list may lie.
    above <- Filter(function(found) found$price > best$price, lists)
    above <- above[which.min(vapply(above, `[[`, 0, "price"))]
    starts <- c(if (length(above) > 0L) above else list(best), list(best))
    found <- run_regret(
      search,
      prices,
      starts[c(1, 2, 1, 2)],
      later_round_budget
    )
    lists <- c(lists, lapply(found, judged))
  }
  best_of(lists)
}

list_prefix <- function(found, count) {
  found$terms <- found$terms[seq_len(count)]
  found$labels <- found$labels[seq_len(count)]
  found
}

# Goes on from the kept prefix at rising prices, up to the wanted coverage, so
# that the list can be cut at a larger loss later.
finish_regret <- function(found, search, sample) {
  settings <- search$settings
  found <- list_prefix(found, found$kept)
  shares <- prop.table(sample_weights(sample))
  doublings <- ceiling(-log2(found$price))
  for (price in c(pmin(1, found$price * 2^seq_len(max(1, doublings))), NA)) {
    first <- first_rules(
      search_rule_set(found, search),
      search$real,
      settings$control
    )
    covered <- sum_by(shares, first, length(found$labels) + 1L)
    enough <- which(
      cumsum(c(0, utils::head(covered, -1L))) >= settings$coverage - 1e-12
    )
    if (length(enough) > 0L || is.na(price)) {
      break
    }
    found <- run_regret(search, price, list(found), 0, length(found$labels))[[
      1L
    ]]
  }
  stop <- if (length(enough) > 0L) {
    found <- list_prefix(found, enough[[1L]] - 1L)
    "coverage"
  } else if (length(found$labels) >= settings$max_rules) {
    "max_rules"
  } else {
    "gain"
  }
  rules <- search_rule_set(found, search)
  finish_list(
    build_rule_set(rules_as_list(rules), rules$class, rules$columns, TRUE),
    sample,
    search$real,
    search$binning,
    settings,
    found$exact,
    stop
  )
}
