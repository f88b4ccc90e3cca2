# A rule overrules the black box where it decides a row otherwise. How badly is
# the factor by which the black box's odds lie beyond those of its threshold, or
# of the nearer end of the rule's band.

# Only these steps are kept, so that no row's probability can be told.
overrule_steps <- c(1.5, 2, 3, 5, 10, 30, 100)
gross_odds <- 3

# The fit's one cut-off, with the `low` and `high` probabilities of its event at
# each step. NULL if the black box decides by no threshold.
overrule_scale <- function(fit) {
  cutoffs <- fit_cutoffs(fit)
  if (length(cutoffs) != 1L || fit$task$own || !is.null(task_bands(fit$task))) {
    return(NULL)
  }
  cutoff <- cutoffs[[1L]]
  middle <- stats::qlogis(break_even(fit$task$decision, fit$task, cutoff$event))
  if (!is.na(middle)) {
    c(cutoff, list(
      low = stats::plogis(middle - log(overrule_steps)),
      high = stats::plogis(middle + log(overrule_steps))
    ))
  }
}

# The key `odds` for a tally of the scored `rows`, or NULL: one more than the
# steps that each lies beyond.
odds_key <- function(rows, fit) {
  bands <- task_bands(fit$task)
  if (!is.null(bands$class) && !is.null(rows$score)) {
    band <- as.integer(fit$rules$class)[first_rules(fit$rules, rows$x)]
    ends <- stats::qlogis(c(0, band_cuts(bands), 1))
    odds <- stats::qlogis(rows$score)
    beyond <- pmax(ends[band] - odds, odds - ends[band + 1L], 0, na.rm = TRUE)
    return(1L + findInterval(beyond, log(overrule_steps), left.open = TRUE))
  }
  scale <- overrule_scale(fit)
  if (!is.null(scale) && !is.null(rows$prob)) {
    prob <- rows$prob[, scale$event]
    1L + findInterval(prob, scale$high, left.open = TRUE) +
      findInterval(-prob, -scale$low, left.open = TRUE)
  }
}

# For each rule of the whole list, the rows that it overrules `gross`ly, and the
# step that its `worst` overrule stays within: 1 if it has none, and Inf past
# the last. NULL without that key.
rule_overrules <- function(tally, fit) {
  if (length(tally[["odds"]]) == 0L || anyNA(tally$odds)) {
    return(NULL)
  }
  flagged <- overrule_scale(fit)$flagged %||% seq_along(fit$classes)
  count <- length(fit$rules)
  decided <- decided_classes(tally, fit$rules, count)
  overruled <- flagged[decided] != flagged[tally$black_box]
  odds <- ifelse(overruled, c(overrule_steps, Inf)[tally$odds], 1)
  rising <- order(odds)
  worst <- replace(rep(1, count + 1L), tally$rule[rising], odds[rising])
  new_table(list(
    gross = sum_by(tally$rows * (odds > gross_odds), tally$rule, count),
    worst = worst[seq_len(count)]
  ))
}

# The `overrules` of the rules in use, with their `coverage` and `changed` rows.
# Those that must not be shown apart share the last line, and are left out if
# they are few even so.
shown_overrules <- function(overrules, counts, fit) {
  if (is.null(overrules) || fit$cut == 0L) {
    return(NULL)
  }
  used <- seq_len(fit$cut)
  by_rule <- function(values) sum_by(values, counts$rule, length(fit$rules))
  rows <- by_rule(counts$rows)[used]
  lines <- unname(split(used, replace(used, hidden_parts(rows), fit$cut + 1L)))
  lines <- Filter(function(rules) !is_few(sum(rows[rules])), lines)
  each <- function(values, f = sum) vapply(lines, \(at) f(values[at]), 0)
  new_table(list(
    rules = lines, coverage = each(by_rule(counts$weight)) / sum(counts$weight),
    changed = each(by_rule(counts$rows * is_changed(counts, fit))),
    gross = each(overrules$gross), worst = each(overrules$worst, max)
  ))
}

overrule_text <- function(worst) {
  steps <- format_number(overrule_steps)
  words <- c(
    "none", paste(c("1", steps)[seq_along(steps)], "to", steps, "times"),
    paste("over", steps[[length(steps)]], "times")
  )
  words[match(worst, c(1, overrule_steps, Inf))]
}
