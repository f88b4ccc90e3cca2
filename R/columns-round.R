# Round cuts. Two samples of one population have different quantiles, but mostly
# the same roundest number near each, so rules that use those hold still.

# `found` has a column's cuts: each `cut`, the `step` of the grid that it lies
# on, and its window from `low` up to `high`, in which `aim` is the ideal place.
grade_cuts <- function(found, spec) {
  if (spec$type != "number") {
    found <- calendar_cuts(found, spec)
  }
  graded <- found$quantile
  found$roundness <- integer(length(graded))
  found$roundness[graded] <- roundness(found$cut[graded], found$step[graded])
  found
}

# How often a tenth of the rows must be halved to fit in a cut's step. That
# tenth is measured around the cut, since 500 is as round among small incomes as
# 50,000 is among large ones.
roundness <- function(cuts, steps) {
  count <- length(cuts)
  if (count < 2L) {
    return(integer(count))
  }
  before <- pmax.int(seq_len(count) - 2L, 1L)
  after <- pmin.int(seq_len(count) + 2L, count)
  bin_width <- (cuts[after] / 2 - cuts[before] / 2) / (after - before) * 2
  halvings <- round(log2(bin_width) + log2((count + 1) / 10) - log2(steps))
  halvings[!is.finite(halvings) | halvings < 0] <- 0
  as.integer(halvings - min(halvings))
}

# From coarse to fine: `size` times a field of POSIXlt, whose unit is so many
# `seconds` long.
calendar_grids <- data.frame(
  field = rep(c("year", "mon", "mday", "hour", "min"), c(3L, 3L, 3L, 4L, 4L)),
  size = c(10L, 5L, 1L, 6L, 3L, 1L, 15L, 5L, 1L, 12L, 6L, 3L, 1L, 30L, 15L, 5L,
           1L),
  seconds = rep(c(31557600, 2629800, 86400, 3600, 60), c(3L, 3L, 3L, 4L, 4L))
)

# Moves cuts to where a year, month, day or hour turns in the column's zone. A
# date is cut at a period's last day, so that `<=` takes in the whole period.
calendar_cuts <- function(found, spec) {
  dated <- spec$type == "date"
  unit <- if (dated) 86400 else 1
  # Calendars are not to be trusted beyond the year 9999.
  open <- which(abs(found$aim * unit) < 2.5e11)
  for (grid in which(calendar_grids$seconds >= unit)) {
    size <- calendar_grids$size[[grid]]
    aims <- .POSIXct((found$aim[open] + dated) * unit, spec$tz %||% "UTC")
    turns <- calendar_turns(aims, calendar_grids$field[[grid]], size)
    turns <- turns / unit - dated
    away <- abs(turns - found$aim[open])
    inside <- turns >= found$low[open] & turns < found$high[open]
    away[is.na(inside) | !inside] <- Inf
    nearest <- cbind(seq_along(open), 1L + (away[, 2L] < away[, 1L]))
    met <- is.finite(away[nearest])
    found$cut[open[met]] <- turns[nearest][met]
    found$step[open[met]] <- size * calendar_grids$seconds[[grid]] / unit
    open <- open[!met]
    if (length(open) == 0L) break
  }
  found
}

# For each time, the start of its period and of the next, in seconds.
calendar_turns <- function(times, field, size) {
  starts <- list(year = 0L, mon = 0L, mday = 1L, hour = 0L, min = 0L, sec = 0)
  parts <- unclass(as.POSIXlt(rep(times, 2L)))
  count <- length(parts$sec)
  for (finer in names(starts)[-seq_len(match(field, names(starts)))]) {
    parts[[finer]] <- rep(starts[[finer]], count)
  }
  period <- (parts[[field]] - starts[[field]]) %/% size
  later <- rep(0:1, each = length(times))
  parts[[field]] <- (period + later) * size + starts[[field]]
  parts$isdst <- rep(-1L, count)
  parts$gmtoff <- rep(NA_integer_, count)
  attr(parts, "balanced") <- NULL
  class(parts) <- c("POSIXlt", "POSIXt")
  matrix(as.double(as.POSIXct(parts, attr(times, "tzone"))), ncol = 2L)
}
