# Every tuned constant of the learners and of the loss estimate. Those that
# users may set are in `rule_control()`.
tuned <- list(
  # The engine. Work is counted in histogram updates.

  # With `search = "auto"`, the most work that an exact search may take: for the
  # regret learner, and for Algorithm 1 in all or for each value of the table.
  regret_exact_work = 3e8, greedy_exact_work = 3e10, greedy_work_a_value = 500,
  # A beam ranks a rule that it may extend by this share of its present loss.
  loss_discount = 0.3,
  # The most categories in a set, and how often a beam swaps a rule's terms.
  longest_set = 8L, trade_rounds = 3L,
  # With more classes than this, a new rule is sought for the likeliest first,
  # and may by default be this long, as it has more classes to keep out.
  few_classes = 4L, many_class_conditions = 6L,

  # The problem.

  # A condition costs this share of what a rule costs.
  condition_charge = 1 / 8,
  # Each halving of a cut's step costs this share of what a rule costs.
  fine_cut_charge = 1 / 4,
  # Changing a rule of the previous list must gain this much coverage.
  change_charge = 0.02,
  # A decision rarer than this, of two, earns no more for each row than at this.
  rarest_share = 0.01,
  # Other budgets are weighed against `max_loss`, or this if that is larger.
  usual_loss = 0.02,
  # Overruling a row costs this many worst mistakes at most, for precision.
  most_overruling = 30,
  # The share of the misses that `min_recall` allows that goes to the black box.
  black_box_misses = 0.8,
  # A rule must earn its place on more than this many real rows.
  least_rule_rows = 2,
  # A synthetic row crosses a real one with one of this many neighbours. Near
  # ones look real, for judging; far ones find the borders, for learning.
  judging_reach = 5L, learning_reach = 50L,
  # In a small table they reach this share of the rows at most.
  most_reach = 0.1,
  # A measurement then moves by its difference between the two, times this over
  # the root of the rows.
  jitter = 10,
  # Neighbours are sought among this many rows.
  neighbour_pool = 1000L,
  # Synthetic rows hold this many values at most, with a class as ten.
  most_synthetic_values = 1e7,
  # Directions are read from this many moves along each column. One that has
  # this share of its effect one way counts as going one way.
  probes = 256L, one_way = 0.8,

  # The candidates.

  # The prices of deferring that are tried first, as shares of the worst cost.
  first_prices = 1 / 2^(0:7),
  # This many rounds follow, and as many again while a list over a budget shows
  # promise. Coming back from e times over one is taken to cost this coverage.
  price_rounds = 3L, overspend = 0.2,
  # The polishing work for one list, in the first round and in later ones.
  first_work = 1.5e7, later_work = 8e7,

  # The choice: the coverage that one unit of each of these is worth.
  # `length` multiplies `rule_charge`, and `unfinished` is the charge for the
  # `else` that would finish the list. `explained` multiplies the `rarity()` of
  # the decisions that rules explain, and `flagged` is the further worth of a
  # short reason for a threshold's class. `gross` is such overrules' share.
  fit_worth = c(
    loss = 2, shortfall = 1, length = 0.8, unfinished = 0, explained = 0.5,
    flagged = 0.25, gross = 50
  ),
  list_worth = c(
    loss = 4, shortfall = 0, length = 1, unfinished = 1, explained = 0,
    flagged = 0, gross = 0
  ),
  # With `min_explained` the loss has no budget, and comes before coverage. In
  # the search, explaining all of a decision is worth `owed_worth`.
  explaining_worth = c(loss = 20, shortfall = 0.2), owed_worth = 4,
  # With `max_changed`, rules cost this share of that: a copy needs more.
  copying_length = 1 / 2,
  # A reason is short up to this many columns. Each further one keeps this share
  # of those two kinds of worth.
  short_reason = 4L, long_reason_discount = 0.5,
  # The previous list may stay whole if its use cannot be this many times over.
  most_doubt = 5,

  # The rows.

  # Tables of this many rows or more are split, and smaller ones cross-fitted.
  large_table = 20000,

  # The estimate.

  # Judged rows are filled out to this share of `synthetic_rows`.
  judging_share = 1 / 2,
  # The error of a probability has this share of the variance of a label.
  doubt = 0.15,
  # For each cut, this many more new rows are in dispute than judged ones.
  rows_a_cut = 0.4,
  # The standard errors of a margin that holds nine times in ten.
  margin_errors = 1.28,
  # Normal priors on the log of the inverse temperature, which leans to sharp
  # probabilities as they overstate a loss, on the logit of the share of rows
  # whose labels are noise, and on the shift of the log odds at a threshold.
  temperature_prior_means = c(1, -6, 0), temperature_prior_sds = c(1.5, 2, 1),
  # A class without probabilities counts as this lead in log odds: 20 to 1.
  bare_class_lead = 3,

  # The forecast of a certificate.

  # Standard errors of room, which make passing likelier than not.
  forecast_room = 0.5,
  # The betting bound is as wide as the exact one at this share of the risk.
  betting_risk = 0.4,
  # Where even a sure rule could not pass, this much of its excess is forgiven.
  forecast_slack = 1.5
)
