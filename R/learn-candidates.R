# Step 2 of the regret learner: lists from the engine. A candidate has the
# engine's `terms` and `labels`, and the `price` of deferring that it was made
# for: the higher, the more it covers and loses.

no_rules <- list(terms = list(), labels = integer())

# One candidate for each of `prices`, polished from its entry in `starts` with
# this much `work`. Its first `fixed` rules stay as they are.
improve_lists <- function(problem, prices, starts = list(no_rules), work,
                          fixed = 0L) {
  settings <- problem$settings
  tasks <- Map(function(price, start) {
    list(price = price, start = start, budget = work, fixed = fixed)
  }, prices, starts)
  limits <- c(settings, list(
    affordable_work = tuned$regret_exact_work,
    beam = tuned[c("loss_discount", "longest_set", "trade_rounds")],
    rule_charge = problem$rule_charge,
    term_charge = problem$rule_charge * tuned$condition_charge,
    one_sided = !is.null(settings$only_class)
  ))
  found <- regret_lists_cpp(
    problem$encoded, problem$costs, limits, tasks,
    engine_options(settings$control, "Learning rules")
  )
  check_searched(found, problem$binning, settings)
  Map(c, found$lists, price = prices, exact = found$exact)
}

# Tries prices in rounds, each around the best so far. `judge(candidate)` adds
# the `worth` of its best prefix, and the number of rules `kept` in that.
search_prices <- function(problem, judge) {
  improve <- function(...) lapply(improve_lists(problem, ...), judge)
  field <- function(lists, name) vapply(lists, `[[`, 0, name)
  cheapest <- function(lists) lists[which.min(field(lists, "price"))]
  best_of <- function(lists) {
    best <- lists[[which.max(field(lists, "worth"))]]
    # If no rule is kept, all lists tie, and the most cautious comes nearest.
    if (best$kept > 0L) best else cheapest(lists)[[1L]]
  }
  lists <- improve(tuned$first_prices, work = tuned$first_work)
  for (step in tuned$price_steps) {
    best <- best_of(lists)
    prices <- pmin(1, best$price * step^c(1.5, 0.5, -0.5, -1.5))
    # Starts alternate between the next dearer list and the best one.
    dearer <- cheapest(lists[field(lists, "price") > best$price])
    starts <- c(dearer, list(best))
    lists <- c(lists, improve(prices, starts, tuned$later_work))
  }
  best_of(lists)
}

# The kept prefix goes on at rising prices, up to the wanted coverage of the
# real rows, so that the list can be cut at a larger loss later. Adds the reason
# to `stop`.
extend_list <- function(candidate, problem, weights) {
  settings <- problem$settings
  prefix <- function(count) {
    candidate$terms <- candidate$terms[seq_len(count)]
    candidate$labels <- candidate$labels[seq_len(count)]
    candidate
  }
  price <- candidate$price
  # A list that was cut short was grown at too high a price, so it starts low.
  if (candidate$kept < length(candidate$labels)) {
    price <- min(price, tuned$extension_price)
  }
  candidate <- prefix(candidate$kept)
  for (price in c(unique(pmin(1, price * 2^(1:12))), NA)) {
    rules <- engine_rule_set(candidate, problem)
    tally <- tally_rows(problem$real, rules, weights = weights)
    covered <- sum_by_prefix(tally$weight, tally, rules) / sum(tally$weight)
    needed <- which(covered[-1L] >= settings$coverage - 1e-12)
    if (length(needed) > 0L) {
      return(c(prefix(needed[[1L]]), stop = "coverage"))
    }
    if (!is.na(price)) {
      candidate <- improve_lists(
        problem, price, list(candidate), work = 0, fixed = length(rules)
      )[[1L]]
    }
  }
  full <- length(rules) >= settings$max_rules
  c(candidate, stop = if (full) "max_rules" else "gain")
}
