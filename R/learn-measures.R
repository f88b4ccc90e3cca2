# What a learned list does on its training rows.

# Each row's first rule, or one past the last if it meets none.
first_rules <- function(rules, x, control = NULL) {
  plan <- match_plan(rules, x, warn = FALSE)
  match_first_cpp(plan, engine_options(control), length(rules) + 1L)
}

# Adds up `values` by `slots`, which run from 1 to `count`.
sum_by <- function(values, slots, count) {
  if (is.null(values)) {
    return(as.double(tabulate(slots, count)))
  }
  sums <- rowsum(values, slots)
  replace(double(count), as.integer(rownames(sums)), sums)
}

ratio <- function(part, whole) {
  replace(part / whole, rep_len(whole == 0, length(part)), NA)
}

# Each rule's share of the rows `x`, and its accuracy on their `class`.
list_measures <- function(rules, x, class, weights, control) {
  slots <- length(rules) + 1L
  starts <- slots * (seq_len(nlevels(class)) - 1L)
  cells <- first_rules(rules, x, control) + starts[class]
  by_class <- matrix(sum_by(weights, cells, slots * nlevels(class)), slots)
  covered <- rowSums(by_class)[-slots]
  right <- by_class[cbind(seq_along(covered), as.integer(rules$class))]
  new_table(list(
    coverage = covered / sum(by_class), accuracy = ratio(right, covered)
  ))
}

# Adds the figures on the training rows, and the record of the search.
finish_list <- function(rules, sample, x, binning, settings, exact, stop) {
  rules$measures <- list_measures(
    rules, x, sample$class, sample$weights, settings$control
  )
  rules$info <- list(
    method = settings$method, exact = exact, stop = stop, rows = nrow(x),
    family = nrow(binning$conditions),
    seen = fingerprint_rows(x, settings$control$threads),
    has_missing = "missing" %in% binning$conditions$op,
    measured_on = paste0(
      "Figures are from the ", count_text(nrow(x), "training row"),
      if (!is.null(sample$weights)) ", by weight", "."
    ),
    notes = paste(
      if (exact) "The search was exact." else "The search used a beam.",
      stop_text(stop, settings)
    )
  )
  rules
}

stop_text <- function(stop, settings) {
  switch(stop,
    coverage = "The list stopped on reaching `coverage`.",
    max_rules = "The list stopped at `max_rules`.",
    min_support = "The list stopped because no rule met `min_support`.",
    gain = paste0(
      "The list stopped because no further rule was worth its cost",
      if (settings$min_support > 0) " and met `min_support`", "."
    )
  )
}
