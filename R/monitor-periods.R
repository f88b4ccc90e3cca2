# Periods are numbers, dates, times, text or factors. A monitor keeps the
# distinct ones in order, and its tally holds their positions.

most_periods <- 10000L

# The distinct `values` of the periods of `x`, and `key(periods)`, which gives
# the key of a tally by position in `periods`.
period_column <- function(x, period) {
  UseMethod("period_column")
}

#' @export
period_column.default <- function(x, period) {
  period <- column_or_values(period, x)
  if (is.na(column_type(period)) || !length(period) %in% c(1L, nrow(x))) {
    stop_input(
      "{.arg period} must name a column, or have one value for each of the
       {nrow(x)} row{?s}, not be {describe_value(period)}."
    )
  }
  period <- plain_periods(read_column(period))
  list(
    values = if (nrow(x) > 0L) unique(period),
    key = function(periods) rep_len(match_periods(period, periods), nrow(x))
  )
}

plain_periods <- function(values) {
  switch(column_type(values),
    number = if (is.object(values)) as.double(values) else as.vector(values),
    datetime = as.POSIXct(values),
    if (is.character(values)) as.character(unclass(values)) else values
  )
}

is_label <- function(periods) {
  is.character(periods) || is.factor(periods)
}

match_periods <- function(values, periods) {
  plain <- if (is_label(values)) as.character else as.double
  match(plain(values), plain(periods))
}

# The periods `seen` so far, followed by those of `values` that are new.
add_periods <- function(seen, values) {
  check_periods(seen, values)
  if (is.null(seen)) {
    return(sort_periods(values))
  }
  new <- sort_periods(values[is.na(match_periods(values, seen))])
  if (is_label(seen)) {
    all <- c(as.character(seen), as.character(new))
    if (is.factor(seen)) {
      return(factor(all, all))
    }
  } else {
    all <- replace(seen, length(seen) + seq_along(new), new)
  }
  ranks <- period_ranks(all)
  last <- length(seen)
  if (any(ranks[-seq_len(last)] < ranks[last])) {
    stop_input(c(
      "The new period {.val {period_text(new)[[1]]}} comes before
       {.val {period_text(seen)[[last]]}}, the last one monitored.",
      i = "Add periods in order, or start again with {.fn monitor_rules}."
    ))
  }
  all
}

check_periods <- function(seen, values) {
  if (length(values) == 0L) {
    stop_input("{.arg new_data} has no rows.")
  }
  kind <- function(x) if (is_label(x)) "text" else column_type(x)
  if (!is.null(seen) && kind(values) != kind(seen)) {
    stop_input(
      "{.arg period} must be of the kind seen before, such as
       {.val {period_text(seen)[[1]]}}, not {.cls {class(values)[[1]]}}."
    )
  }
  if (length(seen) + sum(is.na(match_periods(values, seen))) > most_periods) {
    stop_input(c(
      "{.arg period} has over {format_count(most_periods)} distinct values.",
      i = "Round it to days, weeks or months."
    ))
  }
  # Last, as writing out millions of distinct times would be slow.
  if (anyNA(values) || anyNA(as.character(values))) {
    stop_input("{.arg period} has missing values. Every row needs a period.")
  }
}

sort_periods <- function(values) {
  # Levels in alphabetical order are what `factor()` makes of any text.
  levels <- levels(values)
  plain <- is.factor(values) && !is.ordered(values) &&
    !(is.unsorted(levels) && is.unsorted(order(levels, method = "radix")))
  ranks <- period_ranks(if (plain) as.character(values) else values)
  if (is.null(ranks) && length(values) > 1L) {
    stop_input(c(
      "The values of {.arg period} show no order of time:
       {.val {as.character(values)}}.",
      i = "Give dates, numbers or an ordered factor."
    ))
  }
  values <- values[order(ranks %||% seq_along(values))]
  if (is.factor(values)) factor(values, values, ordered = FALSE) else values
}

# Text has an order if it differs only in one number, or in several that start
# with a year, as "week 9" or "2025-Q1". Otherwise the result is NULL.
period_ranks <- function(values) {
  if (!is.character(values)) {
    return(as.double(values))
  }
  if (length(unique(gsub("[0-9]+", "0", values))) != 1L) {
    return(NULL)
  }
  fields <- do.call(rbind, regmatches(values, gregexpr("[0-9]+", values)))
  year_first <- ncol(fields) > 1L && all(nchar(fields[, 1L]) > 3L)
  if (ncol(fields) == 1L || year_first) {
    order(do.call(order, split(as.double(fields), col(fields))))
  }
}

period_text <- function(periods) {
  switch(column_type(periods),
    number = format_number(periods),
    date = {
      monthly <- length(periods) > 1L && all(format(periods, "%d") == "01")
      format(periods, if (monthly) "%Y-%m" else "%Y-%m-%d")
    },
    datetime = format(periods),
    encodeString(as.character(periods))
  )
}
