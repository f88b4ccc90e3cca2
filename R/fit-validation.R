# The parts of a summary that are about cut-offs and subgroups.
validation <- function(fit, measured, level, by) {
  review <- measured$review
  # Rows that lack an outcome still have decisions, and may be no random sample.
  tally_by <- function(keys = list()) {
    rows <- review$rows
    keys <- c(score_keys(rows, fit)["score"], keys)
    keys$draw <- rows$groups
    tally <- count_rows(rows, fit$rules, review$task, keys)
    if (measured$reused) unflattered(tally, fit) else tally
  }
  plain <- all(review$known) && is.null(review$rows$groups)
  all <- if (plain) measured$counts else tally_by()
  block <- function(tally, name = NA_character_, labels = NA_character_) {
    table <- if (measured$labelled) {
      performance_table(tally, fit, level, measured$new_rows, length(labels))
    } else {
      no_performance
    }
    labels <- labels[table$group]
    new_table(c(table[1:9], list(by = rep(name, nrow(table)), group = labels)))
  }
  parts <- list(performance = block(all))
  for (name in names(by)) {
    group <- pool_groups(by[[name]], row_weights(review$rows) > 0)
    tally <- tally_by(list(group = group))
    table <- group_table(
      tally, fit, levels(group), level, max, !all(is.na(tally$truth))
    )
    tally$group <- match(levels(group)[tally$group], table$group)
    parts$groups[[name]] <- table
    parts$performance <- rbind(
      parts$performance, block(tally, name, group_labels(table$group))
    )
  }
  cutoffs <- fit_cutoffs(fit)
  parts$lopsided <- has_lopsided_outcomes(all, fit)
  table <- parts$performance
  first <- is.na(table$by) & table$measure == "sensitivity"
  shown <- !is.na(table$black_box[first])
  if (length(unique(table$event)) == 1L && any(shown)) {
    entries <- lapply(cutoffs[shown], function(cutoff) {
      known_entries(cutoff_entries(all, fit, cutoff))
    })
    around <- vapply(cutoffs, `[[`, 0, "threshold")
    parts$curve <- if (!anyNA(around)) {
      do.call(rbind, Map(decision_curve, entries, cutoffs[shown], list(around)))
    }
    parts$calibration <- if (fit$task$labelled) {
      calibration_bands(entries[[1L]], level)
    }
  }
  parts
}
