# The table that opens a report.

display_findings <- function(summary) {
  fit <- summary$fit
  level <- summary$loss$level
  changed <- measured_use(fit, summary$counts, level, budgets$changed)
  budgets <- table(budget_findings(summary)$finding, exclude = "no limit")
  lines <- rbind(
    finding("Decided by a rule", format_share(rule_coverage(summary))),
    decision_findings(summary),
    finding("Decisions changed", with_interval(changed)),
    if (!is.null(fit$task$veto) && !is.null(summary[["stopped"]])) {
      stopped <- sum(summary$stopped[seq_len(fit$cut)])
      finding("Deferred by the veto", count_text(stopped, "row"))
    },
    if (NROW(summary[["overrules"]]) > 0L) {
      finding("Gross overrules", gross_text(summary))
    },
    ledger_findings(summary), performance_findings(summary),
    group_findings(summary),
    if (length(budgets) > 0L) {
      finding("Budgets", toString(paste(budgets, names(budgets))))
    },
    attached_findings(summary[["attached"]])
  )
  list(
    title = paste0(
      "The black box (", fit$black_box$label, ") decides ",
      black_box_choice(fit), ". The list has ", count_text(fit$cut, "rule"),
      ". On ", summary$measured_on, ":"
    ),
    labels = list(finding = lines[, 1L]),
    figures = list(
      `with the list` = lines[, 2L], `black box alone` = lines[, 3L]
    ),
    notes = paste(collapse = " ", c(
      "Brackets hold", format_level(level), "confidence intervals for rows",
      "like these. They take rows, or the groups given for them, to be",
      "independent, and say nothing of a population that has changed.",
      unknown_text(summary$counts, fit), weights_note(summary$counts)
    ))
  )
}

finding <- function(name, value, own = "") {
  if (length(name) > 0L) unname(cbind(name, value, own))
}

ledger_findings <- function(summary) {
  bands <- summary[["bands"]]
  cost <- summary[["cost"]]
  overall <- ratio(sum(bands$actual), sum(bands$expected))
  rbind(
    if (!is.na(overall)) {
      finding(
        "Actual over the black box's expected, whoever decides",
        sprintf("%.2f", overall)
      )
    },
    if (!is.null(cost)) {
      finding(
        paste(
          "Cost of the changes, on a total", weight_name(summary$fit), "of",
          format_amount(signif(cost$weight, 3L))
        ),
        do.call(sprintf, as.list(c("%s (%s to %s)", format_cost(cost))))
      )
    }
  )
}

gross_text <- function(summary) {
  count_text(sum(summary$overrules$gross), "row")
}

# The decisions that people ask a reason for: all but the usual ones.
decision_findings <- function(summary, most = 3L) {
  fit <- summary$fit
  counts <- summary$counts
  shown <- which(!fit$task$decisions %in% usual_decisions(fit))
  decided <- fit_decisions(counts, fit)
  level <- summary$loss$level
  rate <- \(hit, ...) with_interval(shown_rate(counts, hit, level, ...))
  do.call(rbind, lapply(if (length(shown) <= most) shown, function(class) {
    name <- paste("Decided", class_words(fit$task$decisions[[class]]))
    rbind(
      finding(name, rate(decided == class), rate(counts$black_box == class)),
      finding(
        "Of those, by a rule",
        rate(counts$rule <= fit$cut, among = decided == class)
      )
    )
  }))
}

performance_findings <- function(summary) {
  blocks <- performance_blocks(summary)
  if (is.null(event_class(summary$fit))) {
    counts <- summary$counts
    fit <- summary$fit
    right <- function(decided) {
      hit <- is_right(fit$task, counts$truth, decided)
      with_interval(shown_rate(counts, hit, summary$loss$level))
    }
    return(if (summary$against == "truth" && has_outcomes(summary)) {
      decided <- fit_decisions(counts, fit)
      finding("Accuracy", right(decided), right(counts$black_box))
    })
  }
  do.call(rbind, lapply(blocks, function(block) {
    main <- c("sensitivity", "specificity", "ppv", "npv", "auc")
    block <- take_rows(block, which(block$measure %in% main))
    titles <- sub("^(.)", "\\U\\1", measure_titles[block$measure], perl = TRUE)
    if (length(blocks) > 1L) {
      by <- block$measure != "auc"
      titles[by] <- paste(titles[by], "of", flagged_words(block, summary$fit))
    }
    finding(titles, measure_text(block), measure_text(block, 5:7))
  }))
}

group_findings <- function(summary) {
  lowest <- lowest_ratios(summary)
  lowest <- lowest[lowest$decision %in% usual_decisions(summary$fit), ]
  if (NROW(lowest) > 0L) {
    finding(
      sprintf(
        "Decided %s, by %s: lowest ratio to the highest group",
        class_words(lowest$decision), lowest$by
      ),
      with_interval(lowest[c("ratio", "lower", "upper")], format_ratio),
      format_ratio(lowest$black_box)
    )
  }
}

# For each column `by` and each `decision`, the `group` with the lowest `ratio`,
# and the lowest under the `black_box`.
lowest_ratios <- function(summary) {
  cases <- expand.grid(
    decision = summary$fit$task$decisions, by = names(summary$groups),
    stringsAsFactors = FALSE
  )
  do.call(rbind, unname(Map(function(decision, by) {
    groups <- summary$groups[[by]]
    ratios <- group_figure(groups, "ratio", decision)
    own <- group_figure(groups, "black_box_ratio", decision)[[1L]]
    at <- which.min(ratios[[1L]])
    if (length(at) == 1L && nrow(groups) > 1L) {
      data.frame(
        decision, by = column_words(by, summary$wording),
        group = encodeString(group_labels(groups$group)[[at]]),
        stats::setNames(ratios[at, ], c("ratio", "lower", "upper")),
        black_box = own[which.min(own)[1L]]
      )
    }
  }, cases$decision, cases$by)))
}

attached_findings <- function(attached) {
  rbind(
    if (!is.null(attached$stability)) {
      refits <- tidy(attached$stability, by = "refit")
      finding(
        paste("Decisions shared by", count_text(nrow(refits), "refit")),
        format_share(mean(refits$agreement))
      )
    },
    if (!is.null(attached$comparison)) {
      status <- table(tidy(attached$comparison)$status)
      finding(
        "Rules since the last version", toString(paste(status, names(status)))
      )
    },
    if (!is.null(attached$monitoring)) {
      finding("Monitoring", count_text(alarm_count(attached), "alarm"))
    }
  )
}

alarm_count <- function(attached) {
  NROW(if (!is.null(attached$monitoring)) tidy(attached$monitoring, "alarms"))
}
