# The limits that a spec sets, and what a list uses of them.

# One `field` of each budget `named`.
budget_field <- function(named, field) {
  unlist(lapply(budgets[named], `[[`, field))
}

# Those of all budgets, or of those for which the field `where` is TRUE.
budget_arguments <- function(where = NULL) {
  kept <- Filter(\(budget) is.null(where) || budget[[where]], budgets)
  budget_field(names(kept), "argument")
}

unlabelled_arguments <- function() {
  setdiff(budget_arguments(), budget_arguments("labelled"))
}

limits_without_outcomes <- function(spec) {
  any(unlabelled_arguments() %in% names(spec)) || decides_by_number(spec)
}

# The limit that is to set the black box's threshold, or NULL.
threshold_limit <- function(spec) {
  Find(Negate(is.null), spec[budget_arguments("sets_threshold")])
}

# A call that asks for recall or reasons has said what matters to it.
has_goal <- function(spec) {
  !is.null(c(threshold_limit(spec), spec$min_explained))
}

# The finite limits on use, named by budget. Those by class have one for each of
# the `outcomes`, which is Inf for one that no row is `present` in.
budget_limits <- function(spec, outcomes, present = outcomes, labelled = TRUE) {
  usual <- !has_goal(spec)
  limits <- lapply(budgets, function(budget) {
    limit <- spec[[budget$argument]] %||%
      if (usual) budget$default(spec, labelled)
    if (is.null(limit)) {
      return(NULL)
    }
    limit <- shown_use(budget, budget$check(limit, outcomes, budget$argument))
    if (budget$by_class) {
      limit <- limit[budget$sets_threshold | names(limit) %in% present]
      limit <- unname(limit[match(outcomes, names(limit))])
    }
    replace(limit, is.na(limit), Inf)
  })
  Filter(function(limit) any(is.finite(limit)), limits)
}

# From a use to what users see, and back.
shown_use <- function(budget, use) {
  if (budget$flipped) 1 - use else use
}

# The budgets that a list is judged on. The worth of one depends on its loss.
judged_budgets <- function(limits) {
  union("loss", names(limits))
}

# With those that `cut_rules()` could be given later.
recorded_budgets <- function(limits) {
  union(names(Filter(\(budget) !budget$sets_threshold, budgets)), names(limits))
}

# For each prefix of `rules`, its `coverage` and its use of the budgets `named`.
# With `power = 2`, the mean square of what a row uses.
budget_use <- function(tally, rules, task, named, power = 1) {
  use <- lapply(budgets[named], function(budget) {
    tally <- if (budget$labelled) known_entries(tally) else tally
    mean_by_prefix(
      budget$use(tally, decided_classes(tally, rules), task)^power,
      budget$use(tally, tally$black_box, task)^power,
      tally, rules, if (budget$by_class) length(task$outcomes)
    )
  })
  c(list(coverage = round(mean_by_prefix(1, 0, tally, rules), 12L)), use)
}

# The class that each entry of `tally` gets when the list is cut at `cut`.
decided_classes <- function(tally, rules, cut = length(rules)) {
  ifelse(
    tally$rule <= cut, as.integer(rules$class)[tally$rule], tally$black_box
  )
}

# For each limit, a matrix of prefixes by classes, or of one column: is it
# exceeded? The margin is rounding error, as 1 row in 200 is exactly 0.005.
exceeded_budgets <- function(judged, limits) {
  Map(function(use, limit) {
    over <- t(t(use) > limit + 1e-12)
    over & !is.na(over)
  }, lapply(judged[names(limits)], as.matrix), limits)
}

# One logical for each prefix.
within_budgets <- function(judged, limits) {
  over <- lapply(exceeded_budgets(judged, limits), rowSums)
  Reduce(`+`, over, double(length(judged$loss))) == 0
}

# The number of rules in the longest prefix within all budgets.
longest_within <- function(judged, limits) {
  max(1L, which(within_budgets(judged, limits))) - 1L
}

# Can a row use only -1, 0 or 1 of the budget?
is_counted <- function(budget, task) {
  !budget$priced || is.null(task$priced)
}

largest_use <- function(budget, task) {
  if (budget$priced) max_cost_difference(task$costs) else 1
}
