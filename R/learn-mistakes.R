# Algorithm 1 of Frost et al., on the classes of `sample`.
learn_by_mistakes <- function(sample, columns, settings) {
  x <- conform_columns(sample$x, columns, "x")
  binning <- bin_columns(x, columns, settings$control)
  found <- run_greedy(x, binning, sample, settings)
  finish_list(
    engine_rule_set(found$lists[[1L]], binning, columns, settings), sample, x,
    binning, settings, found$exact,
    stop = c("coverage", "max_rules", "min_support")[[found$stop + 1L]]
  )
}

run_greedy <- function(x, binning, sample, settings) {
  costs <- cost_matrix(settings)
  costs <- (costs - row_minima(costs)) / cost_range(costs)
  scores <- row_scores(
    costs[, rule_classes(settings), drop = FALSE], sample$class, sample$weights,
    .Machine$integer.max
  )
  found <- greedy_list_cpp(
    x, binning, scores, settings,
    engine_options(settings$control, "Learning rules")
  )
  check_searched(found, binning, settings)
}
