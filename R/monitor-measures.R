# What a monitor watches. A measure puts a tally's entries into cells, and has a
# test for each cell: of its share of all rows or, given a `hit`, of the rate of
# hits within it. Either may be NA for an entry, if it is not known.
# * `risk`: its part of the risk of a false alarm.
# * `from`: the reference's tallies that may serve it. See `fit_reference()`.
# * `who`, `what`, `class`: the words for each cell, and its decision.
# * `falls`: is a fall watched, as well as a rise?
# * `asks`: does it need the black box's answer for every row?
new_measure <- function(risk, who, cell, hit = NULL, what = "the share of rows",
                        from = c("held", "table"), class = NA_integer_,
                        falls = FALSE, asks = FALSE) {
  as.list(environment())
}

monitor_measures <- function(fit) {
  task <- fit$task
  decisions <- encodeString(task$decisions)
  classes <- seq_along(decisions)
  slots <- seq_len(fit$cut + can_defer(as_rule_set(fit)))
  ruled <- c(as.integer(fit$rules$class)[seq_len(fit$cut)], NA)[slots]
  rules <- sprintf("Rule %d (%s)", slots, decisions[ruled])
  rules[slots > fit$cut] <- "Deferred rows"
  slot <- function(tally) pmin(tally$rule, fit$cut + 1L)
  decided <- function(tally) fit_decisions(tally, fit)
  boxed <- function(tally) tally$black_box
  adverse <- adverse_outcomes(task)
  errs <- function(by) function(tally) adverse[cbind(tally$truth, by(tally))]
  proved <- apply(adverse, 2L, function(is) {
    one <- paste("the share that proved", encodeString(paste(task$outcomes)))
    if (sum(is) == 1L) one[is] else "the error"
  })
  book <- paste("Rows decided", decisions)
  box <- paste("Rows that the black box decides", decisions)
  columns <- sprintf("Column %s", format_name(names(watched_columns(fit))))
  in_column <- function(risk, state, ...) {
    hit <- function(tally) tally$state == column_states[[state]]
    new_measure(risk, columns, \(tally) tally$column, hit, ...)
  }
  outcomes <- encodeString(paste(task$outcomes))
  ends <- format_number(c(0, score_cuts, 1))
  list(
    decision = new_measure(3, book, decided, class = classes),
    decision_error = new_measure(
      4, book, decided, errs(decided), proved, class = classes
    ),
    outcome = new_measure(
      2, sprintf("Rows that proved %s", outcomes), \(tally) tally$truth,
      from = "all"
    ),
    black_box = new_measure(
      2, box, boxed, from = "box", class = classes, asks = TRUE
    ),
    black_box_error = new_measure(
      4, box, boxed, errs(boxed), proved, "box", classes, asks = TRUE
    ),
    score = new_measure(1, sprintf(
      "Probability of %s from %s to %s", outcomes[event_number(task)],
      ends[-length(ends)], ends[-1L]
    ), \(tally) tally$range, from = "scores", asks = TRUE),
    gaps = in_column(1, "gap", "the share missing", "values", falls = TRUE),
    unfamiliar = in_column(
      0.5, "unfamiliar", "the share unfamiliar", "categories"
    ),
    share = new_measure(1.5, rules, slot, class = ruled, falls = TRUE),
    error = new_measure(
      2, rules, slot, errs(decided),
      replace(proved[ruled], is.na(ruled), "the error"), class = ruled
    ),
    changed = new_measure(
      0.5, rules, slot, \(tally) tally$black_box != ruled[slot(tally)],
      "disagreement with the black box", class = ruled, asks = TRUE
    )
  )
}

rule_measures <- c("share", "error", "changed")

# Outcomes by decisions: those whose rise is watched. Where decisions are not
# outcomes, none is right or wrong, and the event is watched within each.
adverse_outcomes <- function(task) {
  if (identical(task$outcomes, task$decisions)) {
    return(!task$right)
  }
  outcomes <- seq_along(task$outcomes)
  outer(outcomes, seq_along(task$decisions), \(y, d) y == event_number(task))
}

event_number <- function(task) {
  c(match(task_event(task), task$outcomes), length(task$outcomes))[[1L]]
}

# A row for each test, in the order of `measure_sums()`.
measure_tests <- function(measures) {
  do.call(rbind, unname(Map(function(measure, name) {
    cell <- seq_along(measure$who)
    parts <- measure[c("risk", "who", "what", "class", "falls", "asks")]
    new_table(lapply(c(measure = name, list(cell = cell), parts), function(x) {
      rep_len(x, length(cell))
    }))
  }, measures, names(measures))))
}

# The `hits` and `misses`, the rows left `open` by an unknown hit, and those
# `unplaced` by an unknown cell. Each is a matrix of weight, squares and rows,
# with a row for each of the `periods` of each cell.
measure_sums <- function(measure, tally, periods) {
  size <- periods * length(measure$who)
  none <- matrix(0, size, 3L)
  if (NROW(tally) == 0L || size == 0L) {
    return(list(hits = none, misses = none, open = none, unplaced = none))
  }
  period <- tally[["period"]] %||% rep(1L, nrow(tally))
  cell <- measure$cell(tally)
  values <- cbind(tally$weight, tally$squares, tally$rows)
  within <- \(kept) sum_by(values * kept, period + periods * (cell - 1L), size)
  among <- function(kept) {
    sum_by(values * kept, period, periods)[rep_len(1:periods, size), ] + none
  }
  hit <- if (is.null(measure$hit)) TRUE else measure$hit(tally)
  hits <- within(hit %in% TRUE)
  misses <- within(hit %in% FALSE)
  if (is.null(measure$hit)) {
    misses <- pmax(among(!is.na(cell)) - hits, 0)
  }
  list(
    hits = hits, misses = misses, open = within(is.na(hit)),
    unplaced = among(is.na(cell))
  )
}

# The sums of all `measures`, from `sums_of(measure)`.
stack_sums <- function(measures, sums_of) {
  do.call(Map, c(list(rbind), unname(lapply(measures, sums_of))))
}
