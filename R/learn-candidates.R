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
# `judge(candidate)` adds its `merit`, the `worth` of the rules that are `kept`
# within the budgets, the share of each budget that the whole list has `used`,
# and with `min_explained` the share used of what may go `unexplained`.
search_prices <- function(problem, judge) {
  improve <- function(...) lapply(improve_lists(problem, ...), judge)
  field <- function(name) vapply(lists, `[[`, 0, name)
  # A previous list's `else` stays only where deferring is dearest.
  dearest <- if (length(problem$previous) > 0L) {
    highest_price(problem, first_multipliers(problem))
  }
  lists <- improve(c(dearest, tuned$first_prices), work = tuned$first_work)
  force <- 1
  for (round in seq_len(2L * tuned$price_rounds)) {
    over <- vapply(lists, \(list) log(max(1, unlist(list$used))), 0)
    promise <- field("merit") - tuned$overspend * over
    done <- max(promise) < max(field("worth")) + problem$rule_charge
    if (done && round > tuned$price_rounds) break
    # Of equal lists, the one whose price has gone furthest the right way.
    further <- field("price") * ifelse(over > 0, 1, -1)
    lead <- lists[[order(-round(promise, 9L), further)[[1L]]]]
    due <- next_prices(lead, force)
    prices <- due$price * 2^(c(1, -1) / min(round, 2L))
    found <- improve(
      pmin(prices, highest_price(problem, due$multipliers)), list(lead),
      tuned$later_work, multipliers = due$multipliers
    )
    force <- next_force(force, lead, found)
    lists <- c(lists, found)
  }
  # If no rule is within the budgets, the most cautious list comes nearest.
  lists[[order(-field("worth"), field("price"))[[1L]]]]
}

# The `price` and `multipliers` at which the judged list `lead` should come to
# use up its budgets. The price does not rise while any of them is exceeded.
next_prices <- function(lead, force) {
  steps <- lapply(lead$used, \(used) price_step(used)^min(force, 4))
  paces <- c(steps$loss %||% unlist(steps), 1 / price_step(lead$unexplained))
  pace <- max(paces, if (length(paces) == 0L || any(unlist(steps) > 1)) 1)
  list(price = lead$price / pace, multipliers = Map(
    \(multiplier, step) multiplier * step / pace,
    lead$multipliers, steps[names(lead$multipliers)]
  ))
}

# A push is doubled if it left every list `found` over a budget that the `lead`
# was over, and eased if it went too far.
next_force <- function(force, lead, found) {
  over <- unlist(lead$used) > 1
  still <- vapply(found, \(list) any(unlist(list$used)[over] > 1), NA)
  if (!any(over)) 1 else if (all(still)) 2 * force else force / 3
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
