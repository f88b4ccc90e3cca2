# A rule must not argue against its black box. Rows are given other rows' values
# in one column at a time, to see which way each condition moves each decision.

# As `barred_conditions()`. A condition is barred from a decision's rules if
# meeting it mostly moves rows away from that decision, and from all rules if
# the black box ignores what it tests, or if it is a bound that no move crosses.
# `model` scores rows.
contrary_conditions <- function(rows, binning, task, model) {
  names <- unique(binning$conditions$column)
  barred <- matrix(FALSE, length(binning$column), length(task$decisions))
  width <- ncol(rows$x) + 10 * length(task$decisions)
  count <- min(
    tuned$probes, tuned$most_synthetic_values %/% (width * length(names))
  )
  if (length(names) == 0L || count < tuned$probes / 4) {
    return(barred)
  }
  # Each decision gets an even share of the probes, and so does each bin.
  probes <- slice_rows(rows, evenly_drawn(as.integer(rows$class), count))
  probes <- new_rows(probes$x, input = probes$input)
  moved <- slice_rows(probes, rep(seq_len(count), length(names) + 1L))
  bins <- binning$bins[unique(binning$column)]
  codes <- Map(bin_codes, .subset(rows$x, names), bins)
  donors <- lapply(codes, evenly_drawn, count)
  block <- function(place) count * place + seq_len(count)
  for (table in c("x", if (!is.null(rows$input)) "input")) {
    moved[[table]][names] <- lapply(seq_along(names), function(place) {
      column <- moved[[table]][[names[[place]]]]
      taken <- take_values(rows[[table]][[names[[place]]]], donors[[place]])
      replace(column, block(place), taken)
    })
  }
  leads <- decision_leads(model(moved), task)
  for (place in seq_along(names)) {
    own <- which(binning$conditions$column == names[[place]])
    barred[own, ] <- contrary_tests(
      lapply(binning[c("low", "high", "negated")], `[`, own),
      binning$conditions$op[own],
      bin_codes(probes$x[[names[[place]]]], bins[[place]]),
      codes[[place]][donors[[place]]], bins[[place]]$count,
      leads[block(place), , drop = FALSE] - leads[block(0L), , drop = FALSE]
    )
  }
  barred
}

# For the `tests` of one column, from the `changes` in each decision's lead when
# rows move between the bins `from` and `to`. Only moves into or out of the bin
# `gap` speak for the `ops` that test gaps, and only the others for the rest.
contrary_tests <- function(tests, ops, from, to, gap, changes) {
  of_gaps <- ops %in% c("missing", "present")
  meets <- function(codes) {
    inside <- outer(tests$low, codes, `<=`) & outer(tests$high, codes, `>=`)
    inside != tests$negated
  }
  counts <- outer(of_gaps, from == gap | to == gap, `==`)
  entered <- (meets(to) - meets(from)) * counts
  towards <- entered %*% changes
  either_way <- abs(entered) %*% abs(changes)
  ignored <- c(counts %*% rowSums(abs(changes))) < 1e-9
  untried <- ops %in% c(lower_ops, upper_ops) & rowSums(entered != 0) == 0
  ignored | untried | towards < (1 - 2 * tuned$one_way) * either_way
}

# How much less each decision is expected to cost than the best of the others.
decision_leads <- function(rows, task) {
  costs <- if (is.null(task_bands(task))) {
    outcome_chances(rows) %*% task$costs
  } else {
    band_costs(rows$score, task_bands(task))
  }
  best <- cbind(seq_len(nrow(costs)), max.col(-costs, "first"))
  leads <- costs[best] - costs
  leads[best] <- row_minima(replace(costs, best, Inf)) - costs[best]
  leads
}

# `count` places in `codes`, such that each code is drawn about as often.
evenly_drawn <- function(codes, count) {
  chances <- 1 / tabulate(codes + 1L)[codes + 1L]
  sample.int(length(codes), count, TRUE, chances)
}
