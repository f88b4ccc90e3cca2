# A monitor on show: the book, the rules, and a sentence for each alarm.

#' @export
print.rule_monitor <- function(x, ...) {
  displays <- display_monitor(x)
  write_display(displays[[1L]], gap = "")
  writeLines("")
  write_display(displays[[2L]], gap = "")
  invisible(x)
}

display_monitor <- function(monitor, most = 12L) {
  monitor <- upgrade(monitor)
  fit <- monitor$fit
  series <- monitor_series(monitor)
  figures <- monitor_figures(series)
  alarms <- alarm_table(monitor, series, figures)
  tests <- series$tests
  counted <- t(!is.na(figures$rate))
  latest <- cbind(max.col(counted, "last"), seq_len(nrow(tests)))
  rates <- function(kept) {
    part <- function(name) format_share(figures[[name]][latest][kept])
    expected <- sprintf("(%s)", part("expected"))
    paste(part("rate"), format(expected, justify = "right"))
  }
  reach <- format_share(catchable_rates(series))
  alarmed <- colSums(figures$alarm) > 0
  watched <- tests$risk > 0 & rowSums(counted) > 0
  main <- watched & !tests$measure %in% c("score", "gaps", "unfamiliar")
  book <- in_book(tests, fit) & (main & cumsum(main) <= most | alarmed)
  by <- split(seq_len(nrow(tests)), tests$measure)[rule_measures]
  shown <- lapply(Filter(\(kept) any(counted[kept, ]), by), rates)
  shown$`could catch` <- if (any(watched[by$error])) reach[by$error]
  periods <- period_text(monitor$periods)
  title <- paste0(
    "A monitor of ", count_text(fit$cut, "rule"), " over ",
    count_text(length(periods), "period"), " (",
    paste(unique(periods[c(1L, length(periods))]), collapse = " to "),
    ") and ", count_text(sum(monitor$tallies$decisions$rows), "row"), ", with ",
    if (nrow(alarms) == 0L) "no alarm" else count_text(nrow(alarms), "alarm")
  )
  what <- sub("^the (share that )?", "", tests$what)
  list(
    list(
      title = title, flagged = alarmed[book],
      labels = list(book = paste0(tests$who, ": ", what)[book]),
      figures = list(rate = rates(book), `could catch` = reach[book]),
      notes = c(
        alarm_text(alarms, monitor), watched_text(tests$measure[watched])
      )
    ),
    c(
      display_list(as_rule_set(fit), "The rules", shown, notes = c(
        reading_text(monitor), unwatched_text(monitor, series, by$error)
      )),
      list(flagged = Reduce(`|`, lapply(by, \(kept) alarmed[kept])))
    )
  )
}

alarm_text <- function(alarms, monitor) {
  text <- function(periods) {
    at <- match_periods(periods, monitor$periods)
    noun <- if (is.numeric(periods)) "period " else ""
    sprintf("%s%s", noun, period_text(monitor$periods)[at])
  }
  from <- text(alarms$from)
  to <- text(alarms$to)
  when <- ifelse(from == to, paste("in", to), paste("over", from, "to", to))
  lasting <- to == text(utils::tail(monitor$periods, 1L))
  when[lasting] <- paste("since", from[lasting])
  change <- sprintf(
    " from %s to %s", format_share(alarms$expected),
    format_share(alarms$observed)
  )
  change[is.na(alarms$observed + alarms$expected)] <- ""
  sprintf(
    "! %s: %s %s%s %s, on %s. The alarm dates from %s.", alarms$about,
    alarms$what, ifelse(alarms$rose, "rose", "fell"), change, when,
    count_text(alarms$rows, "row"), text(alarms$raised)
  )
}

watched_text <- function(measures) {
  count <- function(measure) sum(measures == measure)
  also <- c(
    "the black box's scores"[count("score") > 0L],
    paste(c("gaps in", "unfamiliar values in"), count_text(
      c(count("gaps"), count("unfamiliar")), "column"
    ))[c("gaps", "unfamiliar") %in% measures]
  )
  if (length(also) > 0L) paste0("Also watched: ", join_words(also), ".")
}

reading_text <- function(monitor) {
  fit <- monitor$fit
  tally <- monitor$tallies$decisions
  caveats <- monitor$reference[["caveats"]] %||% character()
  decision <- decision_text(fit$rules$decision)
  c(
    paste0(
      "Each rate is from the last period that shows it, and in brackets from ",
      monitor$reference$rows, ". Had a rate of the book, or a rule's error, ",
      "been what it \"could catch\" all along, an alarm would by now be at ",
      "least about as likely as not. If nothing changes, the chance of ever ",
      "raising an alarm is at most ",
      format_level(1 - monitor$level), "."
    ),
    sprintf("%s, so false alarms are likelier than that.", caveats),
    if (length(caveats) > 0L) "Give fresh rows as the reference.",
    if (is_weighted(tally)) "Rates are by weight.",
    if (max(period_runs(monitor)) > 1L) {
      paste(
        "Periods that may share groups are tested apart, which finds less.",
        "If none do, give them all in one call."
      )
    },
    if (!is.null(decision) && !all(is.na(tally$truth))) {
      paste0(
        "The fit decides ", decision, ", so a sound rule can have a high ",
        "error. What counts is whether it rises."
      )
    }
  )
}

# `errors` are the tests of the rules' errors.
unwatched_text <- function(monitor, series, errors) {
  tally <- monitor$tallies$decisions
  lacking <- sum(tally$rows[is.na(tally$truth)])
  c(
    if (bands_are_outcomes(monitor$fit$task)) {
      "No outcomes are watched, as the fit had no true classes."
    } else if (lacking == sum(tally$rows)) {
      "No errors are watched yet, as no outcome has been counted."
    } else if (all(series$tests$risk[errors] == 0)) {
      "No errors are watched, as the reference rows have no outcomes."
    } else if (lacking > 0) {
      paste0(
        "The outcome is missing for ", count_text(lacking, "row"), ". Errors ",
        "are among the others, but an alarm takes those rows to have none."
      )
    },
    if (is_withheld(monitor$reference$tallies$held, monitor$fit)) {
      flattered_text(monitor$fit, "give fresh rows as the `reference`.")
    }
  )
}
