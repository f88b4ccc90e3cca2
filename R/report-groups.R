# A report's points to look into that are about subgroups.

# The shares of a rare decision often differ by a fifth, so they must clearly.
ratio_concerns <- function(summary) {
  lowest <- lowest_ratios(summary)
  if (is.null(lowest) || length(summary$fit$task$decisions) > 3L) {
    return(NULL)
  }
  usual <- lowest$decision %in% usual_decisions(summary$fit)
  low <- lowest[is_low_ratio(ifelse(usual, lowest$ratio, lowest$upper)), ]
  # One point for each column, about the usual decision if that is low.
  low <- low[order(!low$decision %in% lowest$decision[usual]), ]
  low <- low[!duplicated(low$by), ]
  sprintf(
    paste(
      "By %s, the share decided %s in the group %s is %s of the highest, which",
      "is under four fifths. The black box's lowest ratio is %s."
    ),
    low$by, encodeString(low$decision), low$group,
    with_interval(low[c("ratio", "lower", "upper")], format_ratio),
    format_ratio(low$black_box)
  )
}

# A point for each column of groups and each of the `decisions`. From a function
# that gives their figures, `point()` words the groups to name. Others get NA.
group_concerns <- function(summary, decisions, template, point) {
  unlist(lapply(names(summary$groups), function(by) {
    groups <- summary$groups[[by]]
    lapply(decisions, function(decision) {
      words <- point(function(name) group_figure(groups, name, decision))
      named <- paste0(encodeString(group_labels(groups$group)), " (", words)
      if (!all(is.na(words))) {
        sprintf(
          template, column_words(by, summary$wording), encodeString(decision),
          join_words(paste0(named[!is.na(words)], ")"))
        )
      }
    })
  }))
}

lowered_ratio_concerns <- function(summary) {
  template <- paste(
    "By %s, the list takes the share decided %s under four fifths of the",
    "highest for %s."
  )
  group_concerns(summary, usual_decisions(summary$fit), template, \(figure) {
    ratio <- figure("ratio")
    own <- figure("black_box_ratio")[[1L]]
    words <- do.call(sprintf, c(
      "from %s to %s, interval %s to %s",
      lapply(unname(c(list(own), ratio)), format_ratio)
    ))
    ifelse(is_low_ratio(ratio[[1L]]) & !is_low_ratio(own), words, NA)
  })
}

shift_concerns <- function(summary) {
  usual <- usual_decisions(summary$fit)
  others <- if (length(usual) > 0L) setdiff(summary$fit$task$decisions, usual)
  template <-
    "By %s, the list moves the share decided %s by more than chance for %s."
  group_concerns(summary, others, template, function(figure) {
    shift <- figure("shift")
    words <- paste(format_points(shift[[1L]]), "points")
    ifelse(stands_out(shift, summary$loss$level), words, NA)
  })
}
