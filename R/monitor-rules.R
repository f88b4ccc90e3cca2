#' Watch a fit in use
#'
#' `monitor_rules()` compares each period's rows with the fit's own, and raises
#' an alarm when a rate has moved by more than chance explains. `update()` adds
#' periods, or outcomes that have come since, without the earlier rows.
#'
#' Each measure is compared on rows that it was not fitted to:
#' * `decision`, `decision_error`, `outcome`: each decision's share and error,
#'   and each outcome's share.
#' * `black_box`, `black_box_error`: the same for a ready-fitted black box.
#' * `score`: the share in each of eight ranges of its probability.
#' * `gaps`, `unfamiliar`: each column's share of missing values, and of
#'   categories that the fit saw rarely or never.
#' * `share`, `error`, `changed`: for each rule and the deferred rows, the
#'   share, the error, and how often the black box decides otherwise.
#'
#' All but the rules' own are the *book*, which gets most of the risk. `gaps`
#' and `share` are watched both ways, and the others for a rise. The *error* is
#' the share of outcomes that differ from the decision, or for bands the rate of
#' the event.
#'
#' @section What is promised:
#' If reference rows and new rows are independent draws from one population, the
#' chance of *ever* raising an alarm, over all measures, periods and looks, is
#' at most `1 - level`. If some rates move, that still holds for the others.
#' Give a `reference` if the fit saw only some cases, such as accepted
#' applicants, or held out few rows.
#'
#' Unknown outcomes and decisions count against an alarm, so it does not matter
#' which are missing. If only a random sample is followed up, monitor that
#' sample.
#'
#' No alarm does not mean no change. The rate that a monitor *could catch* would
#' by now have had at least about an even chance of an alarm. The start and size
#' of a change are estimates, which tend to overstate it.
#'
#' @section Weights and groups:
#' Rates are by weight. The promise then assumes that no row or group could have
#' been heavier than the heaviest so far, and bounds on such a reference are
#' approximate.
#'
#' Groups must be independent, and new rows need them if the reference has them.
#' Their names are not kept, so evidence builds up only over the periods of one
#' call, and only if no group is in two of them. Otherwise each period must show
#' a change by itself: give all periods at once, or long ones.
#'
#' @section Method:
#' A test with risk `r` bounds its reference rate with chances `0.4 r`, `2 r`
#' and `10 r` of a miss. An alarm needs an e-process against each bound to reach
#' `5 / r` times the chance that the true rate lies between it and the next. The
#' e-process averages bets over odds ratios from 1.1 to 20, and over the period
#' in which a change starts.
#'
#' @param fit A [partial_rules()] fit.
#' @param new_data A data frame, matrix or [database_table()] of rows that the
#'   fit has not seen. Shares and the rules' errors need only the rules'
#'   columns.
#' @param period A column's name, or for a data frame a vector or a single date,
#'   number or factor. There may be 10,000 periods, none missing, and most must
#'   have five rows. They go in the order of a factor's levels, unless that is
#'   alphabetical, or of the numbers in text such as `"2025-Q1"`. Other text is
#'   refused.
#' @param truth A column's name, or for a data frame a vector, with `NA` for no
#'   outcome yet. By default, the formula's outcome. A number is not watched.
#' @param level Number between 0 and 1. The least chance of no false alarm.
#' @param black_box Which rows the black box is asked about: `"all"`, the
#'   `"deferred"` ones, or `"none"`. A column `.black_box_class`, as from
#'   `augment(black_box = TRUE)`, is read instead. A database table needs that
#'   or a [score_column()]. Rows that it cannot score give `NA`.
#' @param reference Optional data frame or [database_table()] to compare with,
#'   which shares no row with `new_data`. Outcomes, weights and groups must then
#'   be columns.
#' @param weights,groups A bare column name, a string or, for a data frame, a
#'   vector. By default, the fit's columns. `update()` needs those that the
#'   earlier rows had, and reuses their columns, as for `period` and `truth`.
#' @return A `rule_monitor`, which holds the fit and counts but no rows. Its
#'   [tidy()][tidy.rule_monitor], `print()` and [plot()][plot.rule_monitor] show
#'   no rate of under five rows, though alarms count them.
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
#' @param repeated For a period that was seen, which is otherwise an error:
#'   `"add"` its rows (not with groups), or `"replace"` them all, as when
#'   outcomes come late. Changing an earlier period makes a new monitor, with a
#'   risk of its own.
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
