# Step 2 of the regret learner: lists from the engine. A candidate has the
# engine's `terms` and `labels`, and the `price` of deferring and `multipliers`
# that it was made for. The higher the price, the more it covers and loses.

# One candidate for each of `prices`, polished from its entry in `starts` with
# this much `work`. Its first `fixed` rules stay as they are.
improve_lists <- function(problem, prices,
                          starts = list(previous_candidate(problem)), work,
                          fixed = 0L,
                          multipliers = first_multipliers(problem)) {
  tasks <- Map(function(price, start) {
    list(price = price, start = start, budget = work, fixed = fixed)
  }, prices, starts)
  found <- run_tasks(problem, tasks, overruling_costs(problem, multipliers))
  Map(
    c, found$lists, price = prices, exact = found$exact,
    list(list(multipliers = multipliers))
  )
}

run_tasks <- function(problem, tasks, overruling) {
  settings <- problem$settings
  added <- length(problem$previous)
  # An exact search finds the best rule only if no cut costs more than another.
  fine <- if (settings$control$search == "auto") tuned$fine_cut_charge else 0
  limits <- c(settings, list(
    affordable_work = tuned$regret_exact_work,
    beam = tuned[c("loss_discount", "longest_set", "trade_rounds")],
    barred = problem$barred, charges = list_charges(problem),
    cut_charges = c(problem$binning$roundness, double(added)) * fine *
      problem$rule_charge,
    few_classes = tuned$few_classes,
    one_sided = length(settings$only_class) == 1L
  ))
  found <- regret_lists_cpp(
    problem$encoded, c(problem$costs, list(overruling = overruling)), limits,
    tasks, engine_options(settings$control, "Learning rules")
  )
  check_work(found, problem$binning, settings)
  found
}

first_multipliers <- function(problem) {
  named <- names(problem$overruling)
  first <- lapply(budgets[named], `[[`, "multiplier")
  Map(rep_len, first, lengths(problem$limits[named]))
}

# Solves at a ladder of prices, and then again and again near the most promising
# list, with each budget priced by how much of it that list used.
# `judge(candidate)` adds its `merit`, which is also its `worth` if it is within
# the budgets, the number of rules to be `kept`, each budget's share `used`, and
# with `min_explained` the share used of what may go `unexplained`.
search_prices <- function(problem, judge) {
  improve <- function(...) lapply(improve_lists(problem, ...), judge)
  field <- function(name) vapply(lists, `[[`, 0, name)
  lists <- improve(tuned$first_prices, work = tuned$first_work)
  leads <- integer()
  for (round in seq_len(2L * tuned$price_rounds)) {
    over <- vapply(lists, \(list) log(max(1, unlist(list$used))), 0)
    led <- tabulate(leads, length(lists))
    promise <- field("merit") - tuned$overspend * (1 + led) * over
    best <- max(field("worth"))
    if (best == -Inf && round > tuned$price_rounds) {
      promise <- -over
    }
    # Of equal lists, the one whose price has gone furthest the right way.
    further <- field("price") * ifelse(over > 0, 1, -1)
    leads[[round]] <- order(-round(promise, 9L), further)[[1L]]
    lead <- lists[[leads[[round]]]]
    if (round > tuned$price_rounds && best > -Inf &&
          max(promise) < best + problem$rule_charge) {
      break
    }
    # A list that has led before is pushed harder.
    steps <- lapply(lead$used, \(used) {
      price_step(used)^(1 + led[[leads[[round]]]])
    })
    pace <- max(
      c(steps$loss %||% unlist(steps), 1 / price_step(lead$unexplained)),
      # The price does not rise while any budget is exceeded.
      if (length(c(steps, lead$unexplained)) == 0L || any(unlist(steps) > 1)) 1
    )
    multipliers <- Map(
      \(multiplier, step) multiplier * step / pace,
      lead$multipliers, steps[names(lead$multipliers)]
    )
    prices <- lead$price / pace * 2^(c(1, 0, -1) / min(round, 2L))
    lists <- c(lists, improve(
      pmin(prices, highest_price(problem, multipliers)), list(lead),
      tuned$later_work, multipliers = multipliers
    ))
  }
  # If no list is within the budgets, the most cautious comes nearest.
  lists[[order(-field("worth"), field("price"))[[1L]]]]
}

# By how much to raise the price of a budget of which this share is `used`. A
# list clings to its rules, so it takes a firm push to bring it within.
price_step <- function(used) {
  pmin(pmax(used, 1 / 4), 8)^ifelse(used > 1, 1.5, 0.7) * (1 + (used > 1) / 4)
}

# At this price any decision beats deferring.
highest_price <- function(problem, multipliers) {
  1 + gross_charge(problem$goal) + max(overruling_costs(problem, multipliers))
}

list_prefix <- function(candidate, count) {
  candidate$terms <- candidate$terms[seq_len(count)]
  candidate$labels <- candidate$labels[seq_len(count)]
  candidate
}

# The kept prefix goes on at rising prices, up to the wanted coverage of the
# real rows, so that the list can be cut at a larger loss later. Adds the reason
# to `stop`.
extend_list <- function(candidate, problem, weights) {
  settings <- problem$settings
  multipliers <- candidate$multipliers
  price <- candidate$price
  candidate <- list_prefix(candidate, candidate$kept)
  prices <- pmin(highest_price(problem, multipliers), price * 2^(1:16))
  for (price in c(unique(prices), NA)) {
    rules <- candidate_rules(candidate, problem)
    tally <- tally_rows(problem$real, rules, draws = list(weights = weights))
    covered <- mean_by_prefix(1, 0, tally, rules)
    needed <- which(covered[-1L] >= settings$coverage - 1e-12)
    if (length(needed) > 0L) {
      return(c(list_prefix(candidate, needed[[1L]]), stop = "coverage"))
    }
    if (is.na(price) || length(rules) >= settings$max_rules) {
      break
    }
    candidate <- improve_lists(
      problem, price, list(candidate), 0, length(rules), multipliers
    )[[1L]]
  }
  full <- length(rules) >= settings$max_rules
  c(candidate, stop = if (full) "max_rules" else "gain")
}
