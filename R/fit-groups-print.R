# The subgroups of a summary on show.

# A list of displays for the column `name` of `by`.
display_groups <- function(summary, name, most = 3L) {
  groups <- summary$groups[[name]]
  title <- column_words(name, summary$wording)
  labels <- list(encodeString(group_labels(groups$group)))
  display <- function(subject, figures, notes = NULL) {
    list(
      title = paste0("By ", title, ", ", subject, ":"),
      labels = stats::setNames(labels, title), figures = figures, notes = notes
    )
  }
  # The figures of all groups together stand beside these.
  coverage <- groups[c("coverage", "coverage_lower", "coverage_upper")]
  coverage[hidden_parts(groups$rows), ] <- NA
  changed <- groups[c("changed", "changed_lower", "changed_upper")]
  decisions <- summary$fit$task$decisions
  usual <- usual_decisions(summary$fit)
  few <- has_few_decided(groups, decisions)
  c(
    list(display("what the rules decide", list(
      rows = format_count(groups$decisions),
      coverage = with_interval(coverage), changed = with_interval(changed)
    ), if (pooled_group %in% groups$group) {
      "Groups of under five rows are shown together, or with the next smallest."
    })),
    lapply(if (length(decisions) <= most) decisions, function(decision) {
      figure <- \(name) group_figure(groups, name, decision)
      low <- is_low_ratio(figure("ratio")[[1L]]) & decision %in% usual
      figures <- list(
        share = format_share(figure("rate")[[1L]]),
        ratio = paste0(
          ifelse(low, "! ", ""), with_interval(figure("ratio"), format_ratio)
        ),
        `black box's` = format_ratio(figure("black_box_ratio")[[1L]]),
        `points added` = with_interval(figure("shift"), format_points),
        `by a rule` = format_share(replace(figure("explained")[[1L]], few, NA))
      )
      base <- c(labels[[1L]][groups$reference], "highest")[[1L]]
      names(figures)[[2L]] <- paste("ratio to", base)
      figures[[2L]] <- sub(" (1.00 to 1.00)", "", figures[[2L]], fixed = TRUE)
      display(
        paste("the share decided", encodeString(decision)), figures,
        c(
          if (any(low)) "! Under four fifths.", withheld_note(few),
          if (base == "highest" && any(figure("ratio")[1L] > 1, na.rm = TRUE)) {
            "Rows with no group of their own do not count as the highest."
          }
        )
      )
    }),
    display_group_performance(summary, name, display)
  )
}

# A share `explained` of a few rows would follow from the group's other shares,
# or from those of the other groups.
has_few_decided <- function(groups, decisions) {
  Reduce(`|`, lapply(decisions, function(decision) {
    figure <- \(name) group_figure(groups, name, decision)[[1L]]
    rows <- groups$decisions * (figure("rate") > 0)
    hidden_parts(replace(rows, which(rows > 0 & is.na(figure("explained"))), 1))
  }))
}

is_low_ratio <- function(ratio) {
  !is.na(ratio) & ratio < 0.8 - 1e-9
}

# A ratio under four fifths is never rounded up to it.
format_ratio <- function(ratio) {
  format_decimals(2L)(ifelse(is_low_ratio(ratio), pmin(ratio, 0.79), ratio))
}

group_figure <- function(groups, name, decision) {
  groups[paste0(name, c(".", "_lower.", "_upper."), decision)]
}

# Each measure has the black box's beside it, so two fill a table.
display_group_performance <- function(summary, name, display) {
  table <- summary$performance
  table <- take_rows(table, which(table$by == name))
  if (length(unique(table$event)) != 1L) {
    return(NULL)
  }
  blocks <- cutoff_blocks(table, 3L)
  lapply(blocks, function(block) {
    display_group_block(block, display, if (length(blocks) > 1L) {
      paste(" with a flag for", flagged_words(block, summary$fit))
    })
  })
}

display_group_block <- function(table, display, cutoff) {
  pairs <- list(c("sensitivity", "specificity"), c("ppv", "npv"))
  pairs[[3L]] <- c("calibration", "auc")
  lapply(pairs, function(pair) {
    pair <- intersect(pair, table$measure[!is.na(table$estimate)])
    figures <- lapply(pair, function(measure) {
      rows <- take_rows(table, which(table$measure == measure))
      own <- sub(" [(].*", "", measure_text(rows, 5:7))
      title <- sub("(.pv)", "\\U\\1", measure, perl = TRUE)
      if (title == measure) title <- measure_titles[[measure]]
      stats::setNames(list(measure_text(rows), own), c(title, "black box"))
    })
    if (length(pair) > 0L) {
      display(
        paste0(join_words(measure_titles[pair]), cutoff), do.call(c, figures),
        withheld_note(is.na(table$estimate[table$measure %in% pair]))
      )
    }
  })
}
