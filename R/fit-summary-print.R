# A summary on show. The console, knitr and the report render the same parts.

# Each gives a display, sentences, an unnamed list of those, or NULL.
summary_parts <- list(
  rules = function(x) {
    if (x$new_rows) display_flow(x) else display_own_rules(x)
  },
  bands = function(x) {
    list(display_bands(x), total_cost_text(x[["cost"]], x$fit, x$loss$level))
  },
  performance = \(x) display_performance(x),
  loss = function(x) {
    if (x$new_rows || has_outcomes(x)) c(loss_text(x), all_rows_bound_text(x))
  },
  recall = \(x) if (has_outcomes(x) && !x$lopsided) display_recall(x),
  ranking = \(x) if (!x$lopsided) ranking_text(x$auc),
  overrules = \(x) display_overrules(x),
  budgets = function(x) {
    list(display_budgets(x), explained_goal_text(x))
  },
  certificate = function(x) {
    certificate_text(x$fit) %||% paste(
      cut_text(x$fit), "It is not certified: the cut rests on estimates, with",
      "no stated confidence that a limit holds."
    )
  },
  groups = function(x) {
    list(unname(Map(display_groups, list(x), names(x$groups))), groups_note(x))
  },
  theorem = function(x) {
    if (x$fit$spec$maker == "mistakes") guarantee_status(x$fit)$text
  }
)

#' @export
print.summary.partial_rules <- function(x, ...) {
  check_summary(x)
  blocks <- flatten_parts(lapply(unname(summary_parts), \(part) part(x)))
  for (i in seq_along(blocks)) {
    if (i > 1L) writeLines("")
    if (is.list(blocks[[i]])) {
      write_display(blocks[[i]], gap = if (i == 1L) "" else character())
    } else {
      write_notes(blocks[[i]])
    }
  }
  invisible(x)
}

# One list of displays and of sentences.
flatten_parts <- function(part) {
  if (is.list(part) && is.null(names(part))) {
    return(do.call(c, lapply(part, flatten_parts)))
  }
  if (length(part) > 0L) list(part)
}

has_outcomes <- function(summary) {
  !is_withheld(summary$counts, summary$fit)
}

# The bound also counts the rows that other figures drop.
all_rows_bound_text <- function(summary) {
  summary$measured_on <-
    sub("with an outcome", "with or without an outcome", summary$measured_on)
  bound_text(summary)
}

groups_note <- function(summary) {
  table <- summary$performance
  c(
    if (isTRUE(summary[["dropped"]]) && length(summary$groups) > 0L) {
      "A group's rows and decisions include those with no outcome."
    },
    if (length(unique(table$event)) == 1L) {
      calibration_note(table[!is.na(table$by), ])
    }
  )
}

calibration_note <- function(table) {
  if (any(table$measure == "calibration" & !is.na(table$estimate))) {
    paste(
      "Observed over expected counts only the rows that a rule decides, for",
      "the black box too."
    )
  }
}

display_own_rules <- function(summary) {
  display_fit(summary$fit, summary$wording, summary$loss$level, cost = FALSE)
}

explained_goal_text <- function(summary) {
  min_explained_text(
    summary$fit, summary$loss$level, summary$counts,
    paste("the", summary$measured_on)
  )
}

# For each line of the `flow`, the figure that is cut, and its interval.
flow_means <- function(flow) {
  if ("mean" %in% names(flow)) {
    flow[c("mean", "mean_lower", "mean_upper")]
  } else if (!all(is.na(flow$events))) {
    flow[c("rate", "lower", "upper")]
  }
}

display_flow <- function(summary) {
  fit <- summary$fit
  flow <- summary$flow
  counts <- summary$counts
  rate <- if (!all(is.na(flow$events))) {
    paste(class_words(event_class(fit)), "rate")
  } else if (summary$against == "truth") {
    "accuracy"
  } else {
    "agreement"
  }
  expected <- flow$expected
  tested <- !all(is.na(expected)) && !is_flattered(fit)
  figures <- c(
    list(rows = format_count(flow$rows)),
    if (tested) {
      list(
        expected = c(format_share(expected[-nrow(flow)]), ""),
        support = c(format_count(flow$support[-nrow(flow)]), "")
      )
    },
    stats::setNames(list(format_share(flow$rate)), rate),
    confidence_column(flow$lower, flow$upper, summary$loss$level)
  )
  ledger <- summary[["ledger"]]
  amounts <- rule_amounts(ledger, fit, summary$loss$level)
  if (!is.null(amounts)) {
    figures <- amount_columns(amounts, counts, fit, summary$loss$level)
  }
  means <- flow_means(flow)
  bands <- task_bands(fit$task)
  flagged <- if (!is.null(bands) && !is.null(means)) {
    outside_band(means[[2L]], means[[3L]], flow$class, bands)
  }
  display <- display_list(
    as_rule_set(fit), paste0(fit_title(fit), ", on ", summary$measured_on),
    figures,
    notes = c(
      followed_text(fit$task$decision, fit$task$own),
      paste0(
        "The rules decide ", format_share(rule_coverage(summary)), ". ",
        changes_text(counts, fit), " ", explained_text(counts, fit)
      ),
      veto_text(fit, summary[["stopped"]]),
      amount_notes(amounts, counts, ledger),
      if (isTRUE(ledger$withheld) && has_outcomes(summary)) flattered_text(fit),
      if (any(flagged)) "! This rule's rows clearly belong in another band.",
      if (tested) expected_note(flow$support),
      unknown_text(counts, fit), weights_note(counts),
      if (is.null(amounts)) {
        withheld_note(
          is_few(flow$rows) | tested & is.na(expected) & !is.na(flow$rule)
        )
      }
    )
  )
  display$flagged <- flagged[seq_along(display$figures[[1L]])]
  c(display, list(wording = summary$wording))
}

expected_note <- function(support) {
  paste0(
    "Expected: the probability that the rule gives its rows. Support: the ",
    "calibration rows that it comes from",
    if (0 %in% support) "; with none, it is from the fit's other rows", "."
  )
}

rule_coverage <- function(summary) {
  sum(summary$flow$coverage[seq_len(summary$fit$cut)])
}

display_overrules <- function(summary) {
  table <- summary[["overrules"]]
  if (NROW(table) == 0L) {
    return(NULL)
  }
  list(
    title = "Where the rules overrule the black box:",
    labels = list(rule = vapply(table$rules, rules_words, "")),
    figures = list(
      coverage = format_share(table$coverage),
      changed = format_count(table$changed), gross = format_count(table$gross),
      `worst overrule` = overrule_text(table$worst)
    ),
    notes = paste(collapse = " ", c(
      "The worst says how far the black box's odds lay beyond those of",
      paste0(overruled_words(summary$fit), "."),
      "More than", gross_odds, "times is gross.",
      if (any(lengths(table$rules) > 1L)) {
        "Rules share a line so that none describes under five rows."
      }
    ))
  )
}

overruled_words <- function(fit) {
  if (is.null(task_bands(fit$task))) "its threshold" else "the rule's band"
}

# Against the black box's own decisions, recall is agreement.
display_recall <- function(summary) {
  recall <- summary$recall
  figures <- lapply(recall[-(1:2)], format_share)
  if (summary$against == "truth") {
    lost <- measured_use(
      summary$fit, summary$counts, summary$loss$level, budgets$recall_loss,
      levels(recall$class)
    )
    names(figures)[[3L]] <- "black box"
    figures$`change, in points` <-
      with_interval(-lost[c("estimate", "upper", "lower")], format_points)
  } else {
    figures <- list(coverage = figures$coverage, agreement = figures$recall)
  }
  hidden <- hidden_parts(recall$rows)
  list(
    labels = list(class = encodeString(levels(recall$class))),
    figures = c(
      list(rows = format_count(recall$rows)),
      lapply(figures, replace, hidden, "-")
    ),
    notes = c(recall_meaning(summary$fit$task), withheld_note(hidden))
  )
}

measure_titles <- c(
  sensitivity = "sensitivity", specificity = "specificity",
  ppv = "positive predictive value", npv = "negative predictive value",
  net_benefit = "net benefit", calibration = "observed over expected",
  auc = "AUC", ks = "KS statistic", brier = "Brier score"
)

# The three `columns` of some rows of `performance`, with their intervals.
measure_text <- function(table, columns = 2:4) {
  ifelse(
    table$measure %in% names(measure_titles)[1:4],
    with_interval(table[columns]),
    with_interval(table[columns], format_decimals(3L))
  )
}

# The measures of all rows, as a table for each cut-off. Of many events, the
# table of recall says enough.
performance_blocks <- function(summary, most = 3L) {
  table <- summary$performance
  table <- take_rows(table, which(is.na(table$by) & !is.na(table$estimate)))
  cutoff_blocks(table, most)
}

# The measures of probabilities are the same at all of an event's cut-offs, and
# go with the last.
cutoff_blocks <- function(table, most) {
  shared <- table$measure %in% c("calibration", "auc", "ks", "brier")
  again <- duplicated(table[c("measure", "event", "group")], fromLast = TRUE)
  table <- take_rows(table, which(!(shared & again)))
  cutoffs <- paste(quote_text(table$event), table$flagged)
  blocks <- unname(split(table, factor(cutoffs, unique(cutoffs))))
  if (length(blocks) <= most) blocks
}

display_performance <- function(summary) {
  displays <- lapply(performance_blocks(summary), function(block) {
    list(
      title = paste0(
        "Finding ", class_words(block$event[[1L]]), " by the decision ",
        flagged_words(block, summary$fit), ", with ",
        format_level(summary$loss$level), " confidence intervals:"
      ),
      labels = list(measure = unname(measure_titles[block$measure])),
      figures = list(
        `with the list` = measure_text(block),
        `black box alone` = measure_text(block, 5:7)
      ),
      notes = calibration_note(block)
    )
  })
  c(displays, list(lopsided_text(summary)))
}

flagged_words <- function(block, fit) {
  text <- block$flagged[[1L]]
  encodeString(if (text %in% fit$classes) text else gsub(", ", " or ", text))
}

lopsided_text <- function(summary) {
  if (summary$lopsided) {
    paste(
      "Whether a row has an outcome depends on its decision, so sensitivity,",
      "specificity and the figures built on them are withheld."
    )
  }
}

# Only an interval on rows that chose nothing shows that a limit holds.
budget_findings <- function(summary) {
  if (nrow(summary$budgets) == 0L) {
    return(NULL)
  }
  table <- budget_evidence(summary$fit, summary$counts, summary$loss$level)
  tested <- !summary$reused && (summary$new_rows || is_calibrated(summary$fit))
  table$finding <- "undecided"
  table$finding[table$verdict == "met" & tested] <- "within"
  table$finding[table$verdict == "missed"] <- "missed"
  table$finding[table$verdict == "no limit"] <- "no limit"
  table
}

display_budgets <- function(summary) {
  table <- budget_findings(summary)
  if (is.null(table)) {
    return(NULL)
  }
  # Of many classes, only the nearest to their limits are of interest.
  nearest <- order(order(-table$excess, -table$measured))
  nearness <- stats::ave(nearest, table$budget, FUN = rank)
  table <- take_rows(table, which(nearness <= 4))
  decimals <- format_decimals(4L)
  measured <- table[c("measured", "lower", "upper")]
  list(
    labels = list(budget = table$what),
    figures = list(
      limit = replace(format_number(table$limit), table$limit == Inf, ""),
      judged = decimals(table$judged),
      measured = with_interval(measured, decimals),
      finding = table$finding
    ),
    notes = paste(collapse = " ", c(
      "Judged: the",
      if (is.null(summary$fit$spec$confidence)) "estimate" else "upper bound",
      "that was held against the limit to choose the cut, made when fitting.",
      paste0("Measured: on the ", summary$measured_on, "."),
      "A budget is undecided unless fresh rows put its whole interval on one",
      "side of the limit.",
      if ("max_loss" %in% table$budget) derived_costs_text(summary$fit),
      if (!all(is.na(table$class))) recall_meaning(summary$fit$task)
    ))
  )
}

derived_costs_text <- function(fit) {
  priced <- fit$task$priced
  if (!is.null(priced$threshold) || !is.null(priced$bands)) {
    paste(
      "No costs were given, so they derive from the",
      if (is.null(priced$bands)) "threshold." else "cut-offs."
    )
  }
}
