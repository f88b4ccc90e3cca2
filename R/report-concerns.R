# A report's points to look into, the gravest first.

concerns_text <- function(summary) {
  fit <- summary$fit
  flagged <- which(display_fit(fit)$flagged)
  auc <- if (!summary$lopsided) summary$auc
  concerns <- c(
    if (summary$reused) {
      "Some of the new rows trained the fit, so their figures flatter it."
    },
    sprintf(
      "Rows that trained %s seem to be among the held-out rows.",
      names(which(fit$outside))
    ),
    if (!summary$new_rows) {
      paste0(
        "No new rows were given, so all figures are from the fit's own rows",
        if (!is_calibrated(fit)) ", which also chose the cut",
        "."
      )
    },
    if (summary$against != "truth" && is.null(summary[["ledger"]])) {
      "No outcomes were used, so nothing here says whether decisions are right."
    },
    if (!has_outcomes(summary) || isTRUE(summary[["ledger"]]$withheld)) {
      flattered_text(fit)
    },
    independence_concern(summary), lopsided_text(summary),
    if (alarm_count(summary[["attached"]]) > 0L) "Monitoring raised an alarm.",
    if (any(summary$budgets$exceeded)) cut_text(fit),
    budget_concerns(summary), goal_concern(summary),
    lost_classes_text(fit), gap_concerns(summary),
    overrule_concern(summary), withheld_concern(summary),
    ratio_concerns(summary), lowered_ratio_concerns(summary),
    shift_concerns(summary),
    unmet_rules_text(fit), unexplained_concern(summary),
    sprintf("The calibration rows contradict rule %d.", flagged),
    threshold_concern(summary), rule_rate_concerns(summary),
    calibration_concern(summary), support_concern(summary),
    if (ranks_worse(auc)) ranking_text(auc),
    if (any(fit[["breaches"]]$breaches > 0)) breach_text(fit$breaches),
    drift_concern(summary),
    if (length(summary$groups) == 0L) "No groups were compared."
  )
  if (length(concerns) == 0L) "These checks raise no point." else concerns
}

# A gap may be an applicant's choice, or an accident of how rows were recorded.
gap_concerns <- function(summary) {
  rules <- as_rule_set(summary$fit)
  conditions <- take_rows(rules$conditions, rules$members)
  gaps <- which(conditions$op == "missing")
  owner <- member_rules(rules)[gaps]
  by_class <- split(seq_along(gaps), rules$class[owner], drop = TRUE)
  unlist(Map(function(at, class) {
    numbers <- unique(owner[at])
    columns <- unique(conditions$column[gaps[at]])
    paste0(
      "The decision ", encodeString(class), " rests on missing data in ",
      rules_words(numbers), " (",
      toString(column_words(columns, summary$wording)), "). ",
      if (class %in% usual_decisions(summary$fit)) {
        "Check that nobody can get that decision by leaving a value out."
      } else {
        "Check why they are missing, and that a gap will mean the same in use."
      }
    )
  }, by_class, names(by_class)), use.names = FALSE)
}

overrule_concern <- function(summary) {
  table <- summary[["overrules"]]
  table <- table[table$gross > 0, ]
  if (NROW(table) > 0L) {
    rules <- vapply(table$rules, paste, "", collapse = " or ")
    paste0(
      "The black box is overruled grossly on ", gross_text(summary), ", by ",
      rules_words(rules), ". At worst its odds lay ",
      overrule_text(max(table$worst)), " beyond those of ",
      overruled_words(summary$fit), "."
    )
  }
}

withheld_concern <- function(summary) {
  table <- summary[["withheld"]]
  table <- table[table$withheld > 0 & !is_few(table$rows), ]
  if (NROW(table) > 0L) {
    barred <- column_words(barred_columns(summary$fit), summary$wording)
    paste0(
      "A reason is withheld, as it lies in a barred predictor",
      if (length(barred) <= 5L) paste0(" (", toString(barred), ")"), ", for ",
      join_words(sprintf(
        "%d of %d rows tried that are decided %s", table$withheld, table$rows,
        encodeString(table$class)
      )), "."
    )
  }
}

# Both rates are noisy: a rule's on these rows, and on its calibration rows.
rule_rate_concerns <- function(summary) {
  fit <- summary$fit
  flow <- summary$flow
  if (!summary$new_rows || all(is.na(flow$expected)) || is_flattered(fit)) {
    return(NULL)
  }
  event <- event_class(fit)
  level <- summary$loss$level
  rates <- lapply(list(summary$counts, calibration_counts(fit)), \(counts) {
    hit <- fit$task$outcomes[counts$truth] == event
    slot <- pmin(counts$rule, nrow(flow))
    shown_rate(counts, hit, level, by = slot, count = nrow(flow))
  })
  gaps <- difference_interval(rates[[1L]], rates[[2L]])
  gaps[[1L]][is.na(flow$rate + flow$expected)] <- NA
  off <- take_rows(flow, which(stands_out(gaps, level)))
  sprintf(
    paste(
      "Rule %d expects %s in %s of its rows, from %s, and has it in %s of %s",
      "here. That is more than the noise of both explains."
    ),
    off$rule, class_words(event), format_share(off$expected),
    count_text(off$support, "calibration row"), format_share(off$rate),
    format_count(off$rows)
  )
}

support_concern <- function(summary) {
  thin <- which(summary$flow$support < fewest_rows)
  if (length(thin) > 0L && is_calibrated(summary$fit)) {
    paste0(
      "Under five calibration rows support the probability of ",
      rules_words(thin), "."
    )
  }
}

calibration_concern <- function(summary) {
  table <- summary$performance
  off <- which(
    is.na(table$by) & table$measure == "calibration" &
      (table$lower > 1 | table$upper < 1)
  )
  table <- take_rows(table, off[!duplicated(table$event[off])])
  sprintf(
    "Where a rule decides, %s occurs %s times as often as the rules expect.",
    class_words(table$event), with_interval(table[2:4], format_decimals(2L))
  )
}

drift_concern <- function(summary) {
  drift <- summary[["drift"]]
  moved <- drift$column[drift$clear & drift$index > drift_limit]
  if (length(moved) > 0L) {
    paste0(
      "The new rows differ much from the fit's in ",
      count_text(length(moved), "predictor"), ": ",
      toString(column_words(moved, summary$wording), 200L), "."
    )
  }
}

goal_concern <- function(summary) {
  text <- as.character(explained_goal_text(summary))
  substring(text[startsWith(text, "! ")], 3L)
}

# The rules whose rate of events, or mean, calls for another decision.
threshold_concern <- function(summary) {
  task <- summary$fit$task
  means <- flow_means(summary$flow)
  class <- summary$flow$class
  bands <- task_bands(task)
  event <- task_event(task)
  cutoff <- if (is.null(bands)) "the threshold" else "a cut-off"
  if (is.null(bands) && !is.null(task$priced$threshold)) {
    bands <- score_bands(`FALSE` = -Inf, `TRUE` = unname(task$priced$threshold))
    class <- class == event
  }
  if (is.null(bands) || is.null(means)) {
    return(NULL)
  }
  wrong <- which(outside_band(means[[1L]], means[[1L]], class, bands))
  clear <- which(outside_band(means[[2L]], means[[3L]], class, bands))
  if (length(wrong) > 0L) {
    paste0(
      "On these rows the ",
      if (is.null(event)) "mean" else paste("rate of", encodeString(event)),
      " is on the wrong side of ", cutoff, " for ", rules_words(wrong), ". ",
      if (length(clear) == 0L) {
        paste(
          "Chance could explain that, as", cutoff, "is within each interval."
        )
      } else {
        paste0("For ", rules_words(clear), ", so is the whole interval.")
      }
    )
  }
}

unexplained_concern <- function(summary, most = 5L) {
  shares <- withhold(summary$explained$explained, summary$explained$rows)
  low <- which(shares < 0.5)
  shown <- utils::head(low[order(shares[low])], most)
  if (length(low) > 0L) {
    paste0("A rule is the reason for only ", join_words(c(
      paste(
        format_share(shares[shown]), "of the decisions for",
        encodeString(summary$fit$classes[shown])
      ),
      if (length(low) > most) {
        paste("under half of those for", length(low) - most, "more")
      }
    )), ".")
  }
}

budget_concerns <- function(summary) {
  if (length(summary$fit$limits) == 0L) {
    return("No budget limits what the list may change.")
  }
  table <- budget_findings(summary)
  over <- table$verdict %in% c("missed", "over, inconclusive")
  missed <- take_rows(table, which(over))
  undecided <- table$verdict %in% c("within, inconclusive", "too few rows")
  open <- table$what[undecided]
  c(
    sprintf(
      "The %s is %.4f here (%.4f to %.4f), and misses its limit of %s%s.",
      missed$what, missed$measured, missed$lower, missed$upper,
      format_number(missed$limit),
      ifelse(missed$verdict == "missed", "", ", perhaps by chance")
    ),
    if (length(open) > 0L) {
      paste0(
        "These rows are too few to confirm the limit on ", join_words(open), "."
      )
    }
  )
}
