# What a fit of bands shows, and one with a veto or with weights as exposure.

# A formatter with the decimals that give the typical one of `values` three
# digits, so that a column lines up.
format_amounts <- function(values) {
  sizes <- abs(unlist(values))
  typical <- stats::median(sizes[which(sizes > 0)])
  digits <- max(0, 2 - floor(log10(typical)), na.rm = TRUE)
  function(x) {
    text <- formatC(
      round(x, digits) + 0, digits = digits, format = "f", big.mark = ",",
      decimal.mark = "."
    )
    replace(text, is.na(x), "-")
  }
}

format_amount <- function(x) {
  format_amounts(x)(x)
}

# An estimate from `total_cost()` and its ends, as text.
format_cost <- function(cost) {
  format_amount(signif(unlist(cost[1:3], use.names = FALSE), 3L))
}

weight_name <- function(fit) {
  name <- fit$layout[["weights"]]
  if (is.null(name) || is.na(name)) "weight" else format_name(name)
}

# The columns of text for `rule_amounts()`, on rows with these `counts`.
amount_columns <- function(amounts, counts, fit, level, intervals = TRUE) {
  weighted <- is_weighted(counts)
  as_mean <- format_amounts(amounts$mean)
  ends <- lapply(amounts[c("mean_lower", "mean_upper")], as_mean)
  ends <- replace(paste(ends[[1L]], "to", ends[[2L]]), ends[[1L]] == "-", "-")
  columns <- list(
    (if (weighted) format_amount else format_count)(amounts$weight),
    as_mean(amounts$mean), ends,
    format_decimals(2L)(amounts$actual_over_expected)
  )
  columns[[1L]][is.na(amounts$weight)] <- "-"
  names(columns) <- c(
    if (weighted) weight_name(fit) else "rows", "mean",
    paste(format_level(level), "confidence"), "A/E"
  )
  columns[c(TRUE, TRUE, intervals, TRUE)]
}

amount_notes <- function(amounts, counts, ledger) {
  if (!is.null(amounts)) {
    unknown <- sum(counts$rows) - sum(ledger$bands$table[, "rows"])
    c(
      paste(
        "Mean is the outcome's. A/E is the actual outcome over what the black",
        "box expects.",
        if (unknown > 0) {
          paste("They leave out", count_text(unknown, "row"), "with none.")
        }
      ),
      withheld_note(is.na(amounts$weight))
    )
  }
}

# Each band's exposure, and its expected and realised outcome.
display_bands <- function(summary) {
  bands <- summary[["bands"]]
  if (is.null(bands)) {
    return(NULL)
  }
  fit <- summary$fit
  event <- task_event(fit$task)
  weighted <- is_weighted(summary$counts)
  weight <- weight_name(fit)
  totals <- c(
    list(format_amount(bands$weight)),
    lapply(bands[c("expected", "actual")], format_amounts(bands$expected))
  )
  names(totals) <- c(weight, if (weighted && !is.null(event)) {
    c("expected loss", "realised loss")
  } else {
    c("expected", "actual")
  })
  mean <- with_interval(
    bands[c("mean", "lower", "upper")],
    if (is.null(event)) format_amounts(bands$mean) else format_share
  )
  list(
    title = "What each decision holds, among the rows with an outcome:",
    labels = list(decision = encodeString(fit$classes)),
    figures = c(
      list(rows = format_count(bands$rows)), totals[c(weighted, TRUE, TRUE)],
      stats::setNames(list(mean), if (is.null(event)) "mean" else "rate")
    ),
    notes = c(
      paste0(
        if (is.null(event)) {
          paste0(
            "Actual is the sum of the outcome",
            if (weighted) paste(" times", weight)
          )
        } else if (weighted) {
          paste(
            "A loss is the whole", weight, "of a row with the outcome",
            class_words(event)
          )
        } else {
          paste("Actual counts rows with the outcome", class_words(event))
        },
        ". Expected is what the black box predicts for it."
      ),
      withheld_note(is.na(bands$weight))
    )
  )
}

# `cost` is from `total_cost()`.
total_cost_text <- function(cost, fit, level = 0.95) {
  if (is.null(cost)) {
    return(NULL)
  }
  amounts <- format_cost(cost)
  weight <- weight_name(fit)
  paste0(
    "If each cut-off is the ", if (fit$task$labelled) "loss rate" else "mean",
    " that breaks even, the list's changes cost ", amounts[[1L]], " (",
    format_level(level), " interval ", amounts[[2L]], " to ", amounts[[3L]],
    ") on a total ", weight, " of ", format_amount(signif(cost$weight, 3L)),
    ". A negative cost is a saving. ",
    if (fit$task$labelled) {
      "\"Added cost\" is twice this, for each unit of "
    } else {
      "Its unit is the outcome's times that of "
    },
    weight, "."
  )
}

# `changes` are from `decision_changes()`.
moves_text <- function(changes, bands) {
  kept <- !is_empty_band(bands) | colSums(changes) > 0
  changes <- changes[kept, kept]
  steps <- col(changes) - row(changes)
  rows <- \(moved) sum(changes[moved])
  paste0(
    "They move ", count_text(rows(abs(steps) == 1L), "row"), " by one band (",
    format_count(rows(steps == -1L)), " down and ",
    format_count(rows(steps == 1L)), " up)",
    if (ncol(changes) > 2L) {
      paste(", and", format_count(rows(abs(steps) > 1L)), "by two")
    },
    if (ncol(changes) > 3L) " or more", "."
  )
}

# What recall means for bands of a probability, or else NULL.
recall_meaning <- function(task) {
  if (task$labelled && !is.null(task_bands(task))) {
    far <- quote_text(task$decisions[max.col(!task$right, "first")])
    shares <- paste("of", quote_text(task$outcomes), "rows not decided", far)
    paste0("Recall here is the share ", join_words(shares), ".")
  }
}

# No band is right or wrong, so a `table` has no figures that say so.
without_accuracy <- function(table, task) {
  if (!is.null(task_bands(task))) {
    table[c("mistakes", "accuracy", "black_box_accuracy")] <- NULL
  }
  table
}

# `stopped` is from `vetoed_rows()`, or NULL.
veto_text <- function(fit, stopped = NULL) {
  note <- veto_note(fit$rules)
  if (is.null(note) || is.null(stopped)) {
    return(note)
  }
  rows <- format_count(sum(stopped[seq_len(fit$cut)]))
  paste(note, "It defers", rows, "of those rows.")
}
