# What rows that chose nothing show of a fit's budgets.

# A `budget`'s use in `counts`, with its interval. There is a row for each of
# `classes` if the budget is by class.
measured_use <- function(fit, counts, level, budget, classes = NA) {
  counted <- counts$rows * !(budget$labelled & is.na(counts$truth))
  do.call(rbind, lapply(match(classes, fit$task$outcomes), function(outcome) {
    among <- is.na(outcome) | counts$truth %in% outcome
    if (sum(counted[among]) < fewest_rows) {
      return(data.frame(estimate = NA_real_, lower = NA, upper = NA))
    }
    use_interval(budget, counts, fit, level, outcome)[1:3]
  }))
}

# The budget table with the `lower` and `upper` ends of what was measured, the
# `verdict` of that interval on the limit, and `what` was measured, in words.
budget_evidence <- function(fit, counts, level) {
  table <- budget_table(fit, counts, idle_limits(fit))
  entries <- unname(budgets[match(table$budget, budget_arguments())])
  use <- do.call(rbind, Map(
    measured_use, list(fit), list(counts), level, entries, table$class
  ))
  table$flipped <- vapply(entries, `[[`, NA, "flipped")
  limit <- ifelse(table$flipped, 1 - table$limit, table$limit)
  table$lower <- ifelse(table$flipped, 1 - use$upper, use$lower)
  table$upper <- ifelse(table$flipped, 1 - use$lower, use$upper)
  table$excess <- use$estimate - limit
  verdicts <- c("met", "within, inconclusive", "over, inconclusive", "missed")
  table$verdict <- verdicts[1L + rowSums(as.matrix(use) > limit + 1e-12)]
  table$verdict[is.na(table$verdict)] <- "too few rows"
  table$verdict[is_withheld(counts, fit) & is.na(use$estimate)] <- "withheld"
  table$verdict[is.infinite(limit)] <- "no limit"
  table$measured[is.na(use$estimate)] <- NA
  what <- vapply(table$budget, budgeted_text, "", fit)
  table$what <- paste0(
    sub("^loss$", "accuracy lost", what),
    ifelse(is.na(table$class), "", paste(" for", encodeString(table$class)))
  )
  table
}

# Each budget beside its use on the calibration rows, in its worst class. Rows
# that chose the cut would flatter it.
measured_text <- function(fit, level = 0.95) {
  if (length(c(fit$limits, idle_limits(fit))) == 0L || !is_calibrated(fit)) {
    return(NULL)
  }
  table <- budget_evidence(fit, held_out(fit)$counts, level)
  worst <- order(-table$excess, -table$measured, na.last = NA)
  shown <- take_rows(table, sort(worst[!duplicated(table$budget[worst])]))
  limits <- sprintf(
    " against `%s` = %s", shown$budget, format_number(shown$limit)
  )
  missed <- table$verdict == "missed"
  c(
    if (nrow(shown) > 0L) {
      paste0(
        "Measured on the calibration rows, with ", format_level(level),
        " intervals: ", paste(collapse = "; ", sprintf(
          "%s %.4f (%.4f to %.4f)%s", shown$what, shown$measured, shown$lower,
          shown$upper, replace(limits, is.infinite(shown$limit), "")
        )), "."
      )
    },
    if (any(missed)) {
      paste0(
        "! Those rows show that the fit misses ",
        limit_text(table, fit, missed), "."
      )
    }
  )
}
