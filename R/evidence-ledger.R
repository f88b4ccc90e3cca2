# A ledger has what a tally cannot: sums of the outcome as a number (1 for an
# event), and of the black box's score, over the rows with an outcome.
# * `bands`: `amount_sums()` for each decision, when the list ends at `cut`.
# * `rules`, for a number: the same for each rule of the whole list, and for no
#   rule. That has the rows of the rules `folded` too, which are few.
# * `cost`, for a number: the same for what the list's changes cost, or NULL.
# A ledger that is `withheld` has none of these. No sum is of a few rows.

# NULL if the scored `rows` have no outcomes, or the fit no use for a ledger.
# They are `reused` if they may have trained the black box.
new_ledger <- function(rows, fit, reused = TRUE) {
  task <- fit$task
  event <- task_event(task)
  outcome <- rows$amount %||% (0 + (rows$truth == event))
  score <- if (is.null(event)) rows$score else rows$prob[, event]
  if (length(outcome) == 0L || is.null(score) || !has_ledger(task, rows)) {
    return(NULL)
  }
  withheld <- reused && black_box_saw_rows(fit)
  known <- which(!is.na(outcome) & row_weights(rows) > 0)
  if (withheld || length(known) < fewest_rows) {
    return(list(withheld = withheld))
  }
  rows <- slice_rows(rows, known)
  rows[c("amount", "score")] <- list(outcome[known], score[known])
  rule <- deciding_rules(fit$rules, rows, task)
  keys <- list(rule = rule, black_box = as.integer(rows$class))
  decided <- fit_decisions(keys, fit)
  ledger <- list(cut = fit$cut)
  apart <- logical(length(rule))
  if (is.null(event)) {
    ledger <- c(ledger, rule_sums(rows, rule, fit))
    ledger$cost <- cost_sums(rows, decided, task_bands(task))
    apart <- rule <= fit$cut & !is.na(ledger$rules$table[rule, "actual"])
  }
  count <- length(task$decisions)
  # A band less the rules that are shown apart must not be a few rows either.
  hidden <- hidden_parts(sum_by(1 - apart, decided, count))
  c(ledger, list(bands = amount_sums(rows, decided, count, hidden)))
}

# A threshold is two bands, whose ledger says something new only with weights.
has_ledger <- function(task, rows) {
  binary <- !is.null(task$priced$threshold) && length(task$outcomes) == 2L
  !is.null(task_bands(task)) || binary && !is.null(rows$weights)
}

# A `table` with a line for each of `count` values of `by`, which is NA if it is
# `hidden`. Its last three columns bound the variance about any mean, even if
# the rows of a group move as one. `large` is the size of a large residual, such
# as one claim, and `signed` says whether any amount is negative.
amount_sums <- function(rows, by, count, hidden = FALSE) {
  weight <- row_weights(rows)
  actual <- weight * rows$amount
  size <- if (is.null(rows$groups)) 1 else tabulate(rows$groups)[rows$groups]
  each <- cbind(
    rows = 1, weight, actual, expected = weight * rows$score,
    weights2 = size * weight^2, cross = size * weight * actual,
    actuals2 = size * actual^2
  )
  table <- `colnames<-`(sum_by(each, by, count), colnames(each))
  table[hidden, -1L] <- NA
  residuals <- actual - weight * (table[, "actual"] / table[, "weight"])[by]
  residuals[is.na(residuals)] <- 0
  list(
    table = table, signed = any(actual < 0),
    large = signif(2 * ratio(sum(size * residuals^2), sum(abs(residuals))), 2L)
  )
}

rule_sums <- function(rows, rule, fit) {
  slots <- length(fit$rules) + 1L
  later <- tabulate(rule, slots) * (seq_len(slots) > fit$cut)
  folded <- setdiff(which(hidden_parts(later)), slots)
  rule[rule %in% folded] <- slots
  hidden <- hidden_parts(tabulate(rule, slots))
  list(rules = amount_sums(rows, rule, slots, hidden), folded = folded)
}

cost_sums <- function(rows, decided, bands) {
  if (sum(decided != as.integer(rows$class)) >= fewest_rows) {
    costs <- band_costs(rows$amount, bands) / 2
    rows$amount <- row_values(costs, decided) - row_values(costs, rows$class)
    replace(amount_sums(rows, rep(1L, length(decided)), 1L), "signed", TRUE)
  }
}

# The figures of each line of `amount_sums()`. The interval allows for one more
# large residual. Amounts that cannot be negative are skewed, so their sum is
# matched to a gamma variable (after Fay and Feuer, 1997).
amount_figures <- function(sums, level) {
  lines <- as.data.frame(sums$table)
  actual <- lines$actual
  mean <- ratio(actual, lines$weight)
  variance <- sums$large^2 +
    pmax(0, lines$actuals2 - 2 * mean * lines$cross + mean^2 * lines$weights2)
  end <- function(chance, added) {
    total <- actual + added
    ends <- if (sums$signed) {
      actual + stats::qnorm(chance) * sqrt(variance)
    } else {
      ratio(stats::qgamma(chance, total^2 / variance), total) * variance
    }
    ratio(replace(ends, which(!sums$signed & total == 0), 0), lines$weight)
  }
  new_table(c(lines[1:4], list(
    mean = mean, lower = end((1 - level) / 2, 0),
    upper = end((1 + level) / 2, sums$large)
  )))
}

# For each rule in use and then for the deferred rows. NULL but for a number.
rule_amounts <- function(ledger, fit, level = 0.95) {
  sums <- ledger[["rules"]]
  if (is.null(sums)) {
    return(NULL)
  }
  last <- fit$cut + 1L
  sums$table <- rowsum(sums$table, pmin(seq_len(nrow(sums$table)), last))
  folded <- ledger$folded[ledger$folded < last]
  sums$table[c(folded, if (length(folded) > 0L) last), ] <- NA
  figures <- amount_figures(sums, level)
  new_table(list(
    weight = figures$weight, mean = figures$mean, mean_lower = figures$lower,
    mean_upper = figures$upper,
    actual_over_expected = ratio(figures$actual, figures$expected)
  ))
}

# For each decision of the fit. NULL if the ledger is of another cut.
band_amounts <- function(ledger, counts, fit, level) {
  if (!isTRUE(ledger[["cut"]] == fit$cut)) {
    return(NULL)
  }
  figures <- amount_figures(ledger$bands, level)
  count <- nrow(figures)
  if (fit$task$labelled) {
    hit <- fit$task$outcomes[counts$truth] == task_event(fit$task)
    decided <- fit_decisions(counts, fit)
    ends <- shown_rate(counts, hit, level, by = decided, count = count)[-1L]
    figures[names(ends)] <- lapply(ends, replace, is.na(figures$mean), NA)
  }
  new_table(c(list(class = new_classes(1:count, fit$classes)), figures))
}

# What the list's changes cost in the weights' units, with an interval: the
# outcome beyond each cut-off that a row moves down across, and short of each
# that it moves up across. That is half the loss of `max_loss`, in total.
total_cost <- function(ledger, counts, fit, level) {
  counts <- known_entries(counts)
  if (!is.null(ledger[["cost"]]) && ledger$cut == fit$cut) {
    cost <- amount_figures(ledger$cost, level)
    ends <- cost[c("mean", "lower", "upper")]
    weight <- cost$weight
  } else if (fit$task$labelled && !is.null(ledger[["bands"]]) &&
               sum(counts$rows[is_changed(counts, fit)]) >= fewest_rows) {
    ends <- use_interval(budgets$loss, counts, fit, level)[1:3] / 2
    weight <- sum(counts$weight)
  } else {
    return(NULL)
  }
  ends <- stats::setNames(ends * weight, c("estimate", "lower", "upper"))
  new_table(c(ends, list(weight = weight)))
}

# Do the values from `lower` to `upper` all lie outside the band `class`?
outside_band <- function(lower, upper, class, bands) {
  ends <- c(bands$lower, Inf)
  at <- match(as.character(class), band_names(bands))
  (upper <= ends[at] | lower > ends[at + 1L]) %in% TRUE
}

# For each rule of the whole list, the scored `rows` that a veto takes from it.
vetoed_rows <- function(rows, fit) {
  if (!is.null(fit$task$veto)) {
    first <- first_rules(fit$rules, rows$x)
    stopped <- first != deciding_rules(fit$rules, rows, fit$task, first = first)
    sum_by(stopped * (row_weights(rows) > 0), first, length(fit$rules))
  }
}
