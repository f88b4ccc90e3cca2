# What new periods are compared with. A row may serve as the reference for a
# measure only if nothing that the measure rests on was fitted to it:
# * `held`, and a database's `table`: held-out rows, for whatever rests on the
#   rules, or on a black box or a threshold that the fit chose.
# * `box`: all rows that a ready black box decided, for its own decisions.
# * `all`: all rows, for outcomes.
# * `values`, `categories`, `scores`: from `new_baseline()`, if the fit has one.
fit_reference <- function(fit) {
  held <- held_out(fit)
  all <- role_evidence(fit, roles)
  ready <- fit$layout$supplied && is.null(threshold_limit(fit$spec))
  tallies <- list(
    held = held$counts, table = fit$evidence[["table"]], all = all,
    box = if (ready) take_rows(all, which(!is.na(all$black_box)))
  )
  tallies <- lapply(Filter(length, tallies), function(tally) {
    if (!fit$task$labelled) tally$truth[] <- NA_integer_
    if (is_flattered(fit)) tally$black_box[] <- NA_integer_
    tally
  })
  list(
    tallies = c(tallies, fit[["baseline"]]),
    rows = paste0(
      "the fit's ", table_rows_text(fit) %||% held$rows,
      ", or from all its rows where nothing was fitted to them"
    ),
    caveats = if (!is_calibrated(fit)) reused_caveat,
    weights = fit$layout[["weights"]], groups = fit$layout[["groups"]]
  )
}

reused_caveat <- "The fit's rows also chose its cut"

# More rows would hardly narrow a bound, and would slow a large fit.
most_baseline_rows <- 20000L

# The tallies that a fit keeps for its monitors, with no cell of a few rows.
new_baseline <- function(data, plan, scores) {
  rows <- data$rows
  draws <- function(at) lapply(rows[draw_names], `[`, at)
  thinned <- function(at) at[golden_rows(length(at), most_baseline_rows)]
  columns <- watched_columns(c(data["layout"], scores["black_box"]))
  x <- conformed_columns(rows$x, columns)
  count <- function(at, numbers, state_of) {
    states <- lapply(numbers, \(j) without_few(state_of(x[[j]], j, at)))
    count_states(states, numbers, list(), draws(at))
  }
  state <- function(column, j, at) column_state(column[at], columns[[j]])
  # Which categories are familiar was learned from the rows. So held-out ones
  # stand for new ones, and are in doubt where the others leave a category rare.
  held <- held_out_rows(plan)
  doubted <- function(column, j, at) {
    rare <- tabulate(.subset(column, -held), nlevels(column)) < fewest_rows
    rare[-seq_along(columns[[j]]$levels)] <- FALSE
    replace(state(column, j, at), which(rare[column[at]]), NA)
  }
  listed <- which(vapply(columns, has_levels, NA))
  taught <- !data$layout$supplied && judges_itself(plan)
  parts <- c(if (!taught) "judging", "calibration")
  ranges <- unlist(lapply(unname(scores[parts]), score_ranges, scores$task))
  lapply(Filter(NROW, list(
    values = count(thinned(seq_len(nrow(x))), seq_along(columns), state),
    categories = count(thinned(held), listed, doubted),
    scores = if (!isTRUE(scores$seen) && length(ranges) > 0L) {
      at <- unlist(plan[parts], use.names = FALSE)
      tally_draws(list(range = without_few(ranges)), draws(at))
    }
  )), rounded_tally)
}

# Codes that few rows have become unknown, with enough others to hide them.
without_few <- function(codes) {
  few <- which(is_few(tabulate(codes)))
  if (length(few) > 0L || anyNA(codes)) {
    codes[codes %in% few] <- NA
    common <- which(codes == which.max(tabulate(codes)))
    codes[utils::head(common, max(0L, fewest_rows - sum(is.na(codes))))] <- NA
    codes[codes %in% which(is_few(tabulate(codes)))] <- NA
  }
  codes
}

count_reference <- function(x, fit, truth, asked, draws) {
  x <- monitored_rows(as_source(x), "reference")$x
  tallies <- tryCatch(
    lapply(count_watched(x, fit, truth, asked, draws = draws), rounded_tally),
    partialrules_error = function(error) {
      stop_input(
        "{.arg reference} is read as {.arg new_data} is, and that failed.",
        parent = error
      )
    }
  )
  held <- tallies$decisions
  if (nrow(held) == 0L) {
    stop_input("{.arg reference} has no rows.")
  }
  listed <- which(vapply(watched_columns(fit), has_levels, NA))
  values <- tallies$values
  tallies <- c(tallies[-1L], list(
    held = held, all = held,
    categories = take_rows(values, which(values$column %in% listed))
  ))
  rows <- count_text(sum(held$rows), "reference row")
  c(list(tallies = tallies, rows = rows), draws)
}

# As `measure_sums()`, in units of the heaviest draw. A later tally has more
# rows, but a database's knows nothing of the black box.
reference_sums <- function(measure, reference) {
  Reduce(function(sums, more) {
    whole <- more$open[, 3L] + more$unplaced[, 3L] == 0 &
      known_rows_of(more) > known_rows_of(sums)
    Map(\(a, b) a * (!whole) + b * whole, sums, more)
  }, lapply(reference$tallies[measure$from], function(tally) {
    unit <- if (is.null(tally)) 1 else heaviest_draw(tally)
    in_units(measure_sums(measure, tally, 1L), unit)
  }))
}
