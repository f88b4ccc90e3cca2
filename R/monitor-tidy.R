#' A monitor as a table
#'
#' @param x A monitor from [monitor_rules()].
#' @param type String: `"periods"`, `"book"` or `"alarms"`.
#' @param ... Must be empty.
#' @return For `"periods"`, a data frame with a row for each period and rule:
#'   * `period`, `rule`, `rows`: `rule` is `NA` for the deferred rows.
#'   * `share`: the rule's share of the period's rows.
#'   * `share_alarm`, `error_alarm`, `changed_alarm`: `TRUE` from the period in
#'     which an alarm is raised, and `FALSE` also where nothing could be tested.
#'   * `outcomes`, `errors`, `error`: the rows whose decision and outcome are
#'     both known, those where the decision is wrong, and their share.
#'   * `compared`, `changes`, `changed`: likewise for a rule's decision and the
#'     black box's.
#'   * `expected_share`, `expected_error`, `expected_changed`: the reference
#'     rates. The deferred rows' error has none where over a tenth of them lack
#'     an outcome, as that may depend on the decision.
#'   * `share_evidence`, `error_evidence`, `changed_evidence`: the e-process up
#'     to this period over its threshold, so that an alarm needs 1.
#'
#'   For `"book"`, a row for each `period` and each rate that is not a rule's:
#'   its `measure`, what it is `about`, its `rows`, `rate`, `expected` rate,
#'   `evidence` and `alarm`, and the rate that all periods `could_catch`.
#'
#'   For `"alarms"`, a row for each alarm, in the order in which they came:
#'   * `rule`, `class`, `measure`, `about`: any rule and decision, and what
#'     moved. [monitor_rules()] lists the measures.
#'   * `raised`: the period of the alarm.
#'   * `from`, `to`: the periods that the change is estimated to span.
#'   * `rows`, `observed`, `expected`: the rows counted in that span, their
#'     rate, and the reference rate.
#'
#'   Rates are by weight, and counts are of rows. A rate of under five rows is
#'   `NA`, with the figures that would give it away. So is one that rows of
#'   unknown decision or outcome could change by a tenth, except for an error,
#'   which is among the rows that have an outcome.
#' @inherit monitor_rules examples
#' @export
tidy.rule_monitor <- function(x, type = c("periods", "book", "alarms"), ...) {
  check_dots_empty()
  type <- arg_match0(type, c("periods", "book", "alarms"))
  x <- upgrade(x)
  series <- monitor_series(x)
  tests <- series$tests
  figures <- monitor_figures(series)
  if (type == "alarms") {
    return(alarm_table(x, series, figures)[alarm_columns])
  }
  parts <- function(kept, parts, names = parts) {
    values <- lapply(figures[parts], \(part) c(t(part[, kept, drop = FALSE])))
    stats::setNames(values, names)
  }
  each <- function(values) rep(values, length(x$periods))
  if (type == "book") {
    book <- which(in_book(tests, x$fit) & tests$risk > 0)
    return(new_table(c(
      list(period = rep(x$periods, each = length(book))),
      list(measure = each(tests$measure[book]), about = each(tests$who[book])),
      parts(book, c("rows", "rate", "expected", "evidence", "alarm")),
      list(could_catch = each(catchable_rates(series)[book]))
    )))
  }
  by <- split(seq_len(nrow(tests)), tests$measure)[rule_measures]
  column <- function(part, pattern) {
    lapply(stats::setNames(by, sprintf(pattern, names(by))), function(kept) {
      parts(kept, part)[[1L]]
    })
  }
  counts <- c("rows", "hits", "rate")
  new_table(c(
    list(
      period = rep(x$periods, each = length(by$share)),
      rule = each(test_rules(tests, x$fit)[by$share])
    ),
    parts(by$share, counts[-1L], c("rows", "share")),
    column("alarm", "%s_alarm"),
    parts(by$error, counts, c("outcomes", "errors", "error")),
    parts(by$changed, counts, c("compared", "changes", "changed")),
    column("expected", "expected_%s"), column("evidence", "%s_evidence")
  ))
}

test_rules <- function(tests, fit) {
  ruled <- tests$measure %in% rule_measures & tests$cell <= fit$cut
  replace(tests$cell, !ruled, NA)
}

in_book <- function(tests, fit) {
  is.na(test_rules(tests, fit)) & !tests$measure %in% rule_measures[-1L]
}

# What print, `tidy()` and the plot all show, as matrices of periods by tests.
monitor_figures <- function(series) {
  live <- series$live
  periods <- length(series$unit)
  rows <- known_rows_of(live)
  rate <- shown_rates(live)
  shown <- function(values) replace(values, is.na(rate), NA)
  evidence <- pmax(series$rise, series$fall)
  units <- in_units(live, series$unit)
  # Deferred rows get any decision, and those with outcomes may be a biased mix.
  mixed <- series$tests$measure == "error" & is.na(series$tests$class)
  biased <- rep(mixed, each = periods) & live$open[, 3L] > rows / 10
  expected <- rep(shown_rates(series$reference), each = periods)
  lapply(c(
    list(
      rows = rows, hits = withhold(live$hits[, 3L], rows), rate = rate,
      expected = replace(expected, biased, NA),
      alarm = apply(evidence >= 0, 2L, cummax) > 0,
      evidence = shown(replace(exp(evidence), evidence == -Inf, NA))
    ),
    lapply(weighted_bounds(units$hits, units$misses, 1, 0.95), shown)
  ), matrix, periods)
}

shown_rates <- function(sums) {
  hits <- sums$hits[, 1L]
  rate <- withhold(ratio(hits, hits + sums$misses[, 1L]), known_rows_of(sums))
  replace(rate, sums$unplaced[, 1L] > hits / 10, NA)
}

alarm_columns <- c(
  "rule", "class", "measure", "about", "raised", "from", "to", "rows",
  "observed", "expected"
)

alarm_table <- function(monitor, series, figures) {
  first <- apply(figures$alarm, 2L, match, x = TRUE)
  raised <- order(first, na.last = NA)
  tests <- take_rows(series$tests, raised)
  periods <- monitor$periods
  rose <- series$rise[cbind(first[raised], raised)] >= 0
  old <- lapply(series$reference, function(part) part[, 1L])
  spans <- Map(function(test, sign) {
    at <- seq_along(periods) + length(periods) * (test - 1L)
    hits <- series$live$hits[at, 1L]
    rate <- old$hits[[test]] / (old$hits + old$misses)[[test]]
    trials <- hits + series$live$misses[at, 1L]
    span <- changed_span(hits, trials, rate, sign, first[[test]])
    sums <- lapply(series$live, \(x) t(colSums(x[at[span], , drop = FALSE])))
    c(range(span), known_rows_of(sums), shown_rates(sums))
  }, raised, 2 * rose - 1)
  span <- function(part) vapply(spans, `[[`, 0, part)
  new_table(list(
    rule = test_rules(tests, monitor$fit),
    class = new_classes(tests$class, monitor$fit$task$decisions),
    measure = tests$measure, about = tests$who, raised = periods[first[raised]],
    from = periods[span(1L)], to = periods[span(2L)], rows = span(3L),
    observed = span(4L), expected = shown_rates(series$reference)[raised],
    what = tests$what, rose = rose
  ))
}

# The run of periods around `first` whose pooled rate departs most surely from
# the `reference` rate, in the direction of `sign`.
changed_span <- function(hits, trials, reference, sign, first) {
  hits <- cumsum(c(0, hits))
  trials <- cumsum(c(0, trials))
  departure <- function(from, to) {
    n <- trials[to + 1L] - trials[from]
    excess <- hits[to + 1L] - hits[from] - n * reference
    sign * excess / sqrt(replace(n, n == 0, 1))
  }
  later <- (length(hits) - 1L):first
  from <- which.max(departure(1:first, first))
  to <- later[[which.max(departure(from, later))]]
  from <- first + 1L - which.max(departure(first:1, to))
  from:to
}
