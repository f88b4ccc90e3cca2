#' Watch a fit in use
#'
#' `monitor_rules()` compares each period's rows with the fit's own, and raises
#' an alarm when a rate has moved by more than chance explains. `update()` adds
#' periods, or outcomes that have come since, without the earlier rows.
#'
#' These measures are watched, each against those of the fit's rows to which
#' nothing that it rests on was fitted:
#' * `decision`, `decision_error`: each decision's share and error, against the
#'   held-out rows.
#' * `outcome`: each outcome's share, against all rows.
#' * `black_box`, `black_box_error`: the same for the decisions of a black box
#'   that was already fitted, against all the rows that it scored.
#' * `score`: the share in each of eight ranges of the black box's probability.
#' * `gaps`, `unfamiliar`: in each column, the share that is missing, and that
#'   has a category which the fit saw rarely or never.
#' * `share`, `error`, `changed`: for each rule and the deferred rows, its
#'   share, its error, and how often the black box decides otherwise.
#'
#' All but the rules' own are the *book*, which gets most of the risk. `gaps`
#' and `share` are watched both ways, and the others for a rise. The *error* is
#' the share of outcomes that differ from the decision, such as bad loans among
#' those approved. If decisions are not outcomes, it is the rate of the event.
#'
#' @section What is promised:
#' If the reference rows and the new rows are independent draws from one
#' population, the chance that the monitor *ever* raises an alarm is at most
#' `1 - level`. That covers all measures, periods and looks together, and the
#' chance is over the reference rows too. If some rates do move, it still holds
#' for the others. Give a `reference` if the fit saw only some of the cases,
#' such as accepted applicants, or if its held-out rows are few.
#'
#' An outcome or a decision that is not known counts against an alarm. So it
#' does not matter which are missing, or whether defaults are known sooner than
#' repayments, but a rise must show even if no missing one adds to it. If only a
#' random sample is followed up, monitor that sample.
#'
#' No alarm does not mean no change, so the monitor says what rate it *could
#' catch*: one that, had it held in all periods so far, had about an even chance
#' of an alarm, or better. When a change began and how large it is are
#' estimates, which tend to overstate its size.
#'
#' @section Weights and groups:
#' Rates are by weight, and each side has its own: a weighted sample can be the
#' reference for a whole population. A *draw* is a row or, with `groups`, the
#' rows of one group in one period. The promise assumes that no draw could have
#' been heavier than the heaviest so far, and bounds on a reference with weights
#' or groups are approximate.
#'
#' Groups must be independent of each other, and their rows may be related in
#' any way. A monitor keeps no names of groups, so evidence builds up only over
#' the periods of one call, and only if no group has rows in two of them.
#' Otherwise each period must show a change by itself, which is far harder: give
#' all periods at once, or choose long ones. If the reference has groups, the
#' new rows need them too.
#'
#' @section Method:
#' A test with risk `r` bounds its reference rate three times, with chances
#' `0.4 r`, `2 r` and `10 r` of a miss. For plain rows these are exact binomial
#' bounds. An alarm needs an e-process against each to reach `5 / r` times the
#' chance that the true rate lies between that bound and the next, or under the
#' last. The e-process is a mean of bets, which for plain rows are likelihood
#' ratios: over odds ratios of 1.1, 1.25, 1.5, 2, 3, 6 and 20, and over the
#' period `s` in which a change starts, with weight `24 / ((23 + s) (24 + s))`.
#'
#' @param fit A [partial_rules()] fit.
#' @param new_data A data frame, a matrix or a [database_table()] of rows that
#'   the fit has not seen. A table is counted in its engine. Shares, and the
#'   rules' errors, need only the columns that the rules test.
#' @param period The name of a column, or for a data frame a vector with a value
#'   for each row. A single date, number or factor stands for all rows. Each
#'   distinct value is a period, up to 10,000, and none may be missing. Factors
#'   go in the order of their levels, unless that is merely alphabetical, and
#'   text such as `"2025-Q1"` or `"week 9"` in that of its numbers. Other text
#'   is refused, as are periods so short that most have under five rows.
#'   `update()` uses the same column by default.
#' @param truth The name of the column of outcomes, or for a data frame a
#'   vector; `NA` where there is none yet. By default, the outcome of the fit's
#'   formula, or in `update()` the same column as before, if it is there. A
#'   number, such as a claim rate, is not watched.
#' @param level Number between 0 and 1. The least chance of no false alarm.
#' @param black_box String: which rows the black box is asked about: `"all"`,
#'   the `"deferred"` ones, or `"none"`. With fewer, less is watched. A column
#'   `.black_box_class`, as from `augment(black_box = TRUE)`, is read instead of
#'   running a model. A database table needs that column, unless the black box
#'   is a [score_column()]. If the black box's columns are absent, its figures
#'   are `NA`, with a message. So they are for rows with gaps or unfamiliar
#'   values, if it fails on those.
#' @param reference Optional data frame or [database_table()] to compare with,
#'   in place of the fit's rows. Its outcomes are found as those of `new_data`,
#'   as are its weights and groups, so none of these may be a vector. It must
#'   share no row with `new_data`.
#' @param weights,groups A bare column name, a string or, for a data frame, a
#'   vector with a value for each row. The default is the column that the fit
#'   named, if the rows have it. `update()` uses the same columns as before, and
#'   rows must have whichever of the two the earlier ones had.
#' @return A `rule_monitor`, which holds the fit and counts but no rows. It has
#'   [tidy()][tidy.rule_monitor], `print()` and [plot()][plot.rule_monitor]
#'   methods, which show no rate that rests on under five rows. Alarms count
#'   those rows too.
#' @examplesIf rlang::is_installed(c("ggplot2", "rpart"))
#' set.seed(1)
#' loans <- function(rows, month, shift = 0) {
#'   debt <- rnorm(rows)
#'   bad <- runif(rows) < plogis(3 * debt - 1 + shift)
#'   data.frame(month, debt, status = ifelse(bad, "bad", "good"))
#' }
#' fit <- partial_rules(status ~ debt, loans(4000, 0), black_box = "rpart")
#'
#' watch <- monitor_rules(fit, loans(3000, 1:6), period = "month")
#' watch <- update(watch, loans(2000, 7:8, shift = 1.5))
#' watch
#' tidy(watch, "alarms")
#' plot(watch)
#' @export
monitor_rules <- function(fit, new_data, period, truth = NULL, level = 0.95,
                          black_box = "all", reference = NULL, weights = NULL,
                          groups = NULL) {
  fit <- check_fit(fit)
  rlang::check_required(period)
  level <- check_number(level, 0, 1, open = c("min", "max"))
  black_box <- arg_match0(black_box, c("all", "deferred", "none"))
  asked <- list(rlang::enquo(weights), rlang::enquo(groups))
  draws <- draw_arguments(new_data, asked[[1L]], asked[[2L]], fit$layout)
  reference <- if (is.null(reference)) {
    fit_reference(fit)
  } else {
    given <- Filter(length, c(list(truth = truth), draws))
    for (arg in names(Filter(Negate(rlang::is_string), given))) {
      stop_input("With {.arg reference}, {.arg {arg}} must name a column.")
    }
    own <- draw_arguments(reference, asked[[1L]], asked[[2L]], fit$layout)
    own["groups"] <- list(draws$groups %||% own$groups)
    count_reference(reference, fit, truth, black_box, own)
  }
  if (!is.null(reference[["groups"]]) && is.null(draws$groups)) {
    stop_input(c(
      "The reference rows come in groups, so {.arg new_data} needs
       {.arg groups}.",
      i = "If no group has two rows, give a {.arg reference} without groups."
    ))
  }
  update.rule_monitor(
    new_monitor(fit, reference, level, black_box), new_data, period, truth,
    weights = !!draws$weights, groups = !!draws$groups
  )
}

# * `reference`: its `tallies`, the words for its `rows`, any `caveats`, and the
#   names of its `weights` and `groups`.
# * `periods`, `tallies`: those seen, and `count_watched()` by their position.
# * `batches`: with groups, a number for each period. Periods with the same one
#   share no group.
# * `columns`: the names last given as `period`, `truth`, `weights` and
#   `groups`. The last two are NA if they were vectors.
new_monitor <- function(fit, reference, level, black_box) {
  structure(class = "rule_monitor", list(
    format_version = saved_format, fit = fit, reference = reference,
    level = level, black_box = black_box, periods = NULL, tallies = NULL,
    batches = NULL, columns = list()
  ))
}

#' @rdname monitor_rules
#' @param object A `rule_monitor`.
#' @param ... Must be empty.
#' @param repeated String: what to do with a period that the monitor has seen.
#'   `"add"` counts the rows as further ones, and `"replace"` counts them in
#'   place of the earlier ones. To give late outcomes, pass all of a period's
#'   rows again with `"replace"`. By default a period that was seen is an error.
#'   Changing the rows of an earlier period makes a new monitor, with a risk of
#'   its own. With groups, rows cannot be added to a period.
#' @export
update.rule_monitor <- function(object, new_data, period = NULL, truth = NULL,
                                ..., repeated = NULL, weights = NULL,
                                groups = NULL) {
  check_dots_empty()
  object <- upgrade(object)
  if (!is.null(repeated)) {
    repeated <- arg_match0(repeated, c("replace", "add"))
  }
  rows <- monitored_rows(as_source(new_data), "new_data")
  given <- list(
    period = period %||% object$columns$period,
    truth = truth %||% known_truth(object$columns$truth, rows$names)
  )
  draws <- draw_arguments(
    rows$x, rlang::enquo(weights), rlang::enquo(groups), object$columns
  )
  object$columns <- remember_draws(object$columns, draws)
  column <- period_column(rows$x, given$period)
  periods <- add_periods(object$periods, column$values)
  if (is.null(repeated) || (repeated == "add" && is_grouped(object))) {
    check_new_periods(object$periods, column$values, is_grouped(object))
  }
  check_cells(periods = length(periods), rules = object$fit$cut)
  keys <- list(period = column$key(periods))
  visits <- as_visits(rows$x, draws, keys$period)
  if (is_grouped(object)) {
    at <- match_periods(column$values, periods)
    batch <- if (visits$returning) at else 1L
    object$batches[at] <- max(0L, object$batches, na.rm = TRUE) + batch
  }
  tallies <- count_watched(
    visits$x, object$fit, given$truth, object$black_box, keys, visits$draws
  )
  names <- Filter(function(x) rlang::is_string(x, rows$names), given)
  object$columns[names(names)] <- names
  add_counts(object, lapply(tallies, rounded_tally), periods, repeated)
}

remember_draws <- function(columns, draws) {
  for (arg in draw_names) {
    given <- draws[[arg]]
    before <- columns[[arg]]
    if (!is.null(given)) {
      columns[[arg]] <- if (rlang::is_string(given)) given else NA_character_
    } else if (!is.null(before)) {
      stop_input(c(
        "Earlier periods had {.arg {arg}}, so {.arg new_data} needs them too.",
        i = if (!is.na(before)) "It has no column {.val {before}}."
      ))
    }
  }
  columns
}

# The column of outcomes that was named before, if these rows have it yet.
known_truth <- function(name, names) {
  if (all(name %in% names)) {
    return(name)
  }
  tell_user("{.arg new_data} has no column {.val {name}} of outcomes.")
  NULL
}

# The monitor with further `tallies`, by position in all its `periods`.
add_counts <- function(monitor, tallies, periods, repeated = NULL) {
  before <- monitor
  replaced <- if (identical(repeated, "replace")) tallies$decisions$period
  old <- without_periods(monitor$tallies, replaced)
  tallies[names(old)] <- Map(add_tallies, tallies[names(old)], old)
  # A small period's columns and scores would describe its rows in full.
  few <- small_periods(tallies, periods)
  detailed <- names(tallies) != "decisions"
  tallies[detailed] <- without_periods(tallies[detailed], few)
  monitor$tallies <- tallies
  monitor$periods <- periods
  if (length(replaced) > 0L && !is.null(before$periods)) {
    report_lost_counts(before, monitor)
  }
  monitor
}

without_periods <- function(tallies, periods) {
  lapply(tallies, \(tally) take_rows(tally, which(!tally$period %in% periods)))
}

check_new_periods <- function(seen, values, grouped) {
  again <- if (!is.null(seen)) sort(match_periods(values, seen))
  if (length(again) > 0L) {
    stop_input(c(
      "The monitor has seen the {cli::qty(length(again))}period{?s}
       {.val {period_text(seen)[again]}}.",
      i = if (grouped) {
        "Rows cannot be added to a period, as a group could be in both parts."
      } else {
        "If these are further rows, say {.code repeated = \"add\"}."
      },
      i = "If they are all of a period's rows again, as with late outcomes, say
           {.code repeated = \"replace\"}."
    ))
  }
}

# For each of the first `periods`: its rows, outcomes and black-box decisions.
period_counts <- function(tallies, periods) {
  tally <- tallies$decisions
  known <- !is.na(cbind(tally$rows, tally$truth, tally$black_box))
  slots <- replace(tally$period, tally$period > length(periods), NA)
  sum_by(tally$rows * known, slots, length(periods))
}

# With times or ids for periods, the counts would be a record of each row.
small_periods <- function(tallies, periods) {
  few <- is_few(period_counts(tallies, periods)[, 1L])
  if (sum(few) >= fewest_rows && mean(few) > 0.5) {
    stop_input(c(
      "{sum(few)} of the {length(few)} periods have under {fewest_rows}
       rows, so the monitor would describe single people.",
      i = "Round {.arg period} to days, weeks or months."
    ))
  }
  which(few)
}

# A few stray rows in a batch replace their whole period.
report_lost_counts <- function(before, after) {
  old <- period_counts(before$tallies, before$periods)
  new <- period_counts(after$tallies, before$periods)
  fewer <- period_text(after$periods)[which(rowSums(new < old) > 0)]
  if (length(fewer) > 0L) {
    tell_user(
      "Replacing left fewer rows, outcomes or decisions of the black box in the
       {cli::qty(length(fewer))}period{?s} {.val {fewer}}."
    )
  }
}
