# A comparison of fits, and a list's stability, on show. Each is a list of
# displays, and plots draw the `rows` of the first.

#' @export
print.fit_comparison <- function(x, ...) {
  write_displays(display_comparison(x))
  invisible(x)
}

#' @export
print.rule_stability <- function(x, ...) {
  write_displays(display_stability(x))
  invisible(x)
}

write_displays <- function(displays) {
  for (i in seq_along(displays)) {
    writeLines(if (i > 1L) "" else character())
    write_display(displays[[i]], gap = "")
  }
}

display_comparison <- function(comparison) {
  changes <- comparison$changes
  counts <- table(changes$status)
  sizes <- lengths(comparison$rules)
  new <- display_side(comparison, "new", paste0(
    "The new list has ", count_text(sizes[["new"]], "rule"), " and the old ",
    sizes[["old"]], ": ", join_words(paste(counts, names(counts)))
  ))
  new$notes <- c(
    # The same rules in another order can decide rows differently.
    if (is.unsorted(changes$old[changes$status == "kept"])) {
      "The kept rules stand in another order."
    },
    decisions_text(comparison$decisions), vetoes_text(comparison$rules),
    if (!is.null(comparison$tally)) {
      c(
        differences_text(comparison), outcomes_text(comparison),
        weights_note(comparison$tally)
      )
    }
  )
  old <- display_side(comparison, "old", "The old list")
  if (counts[["kept"]] < sizes[["old"]]) list(new, old) else list(new)
}

display_side <- function(comparison, side, title) {
  rules <- comparison$rules[[side]]
  other <- setdiff(c("old", "new"), side)
  changes <- comparison$changes
  changes <- take_rows(changes, match(seq_along(rules$sizes), changes[[side]]))
  partner <- ifelse(is.na(changes[[other]]), "", changes[[other]])
  figures <- list(c(as.character(changes$status), ""), c(partner, ""))
  names(figures) <- c("status", paste(other, "rule"))
  counts <- differences_by_rule(comparison, side)
  if (!is.null(comparison$tally)) {
    figures[c("rows", "differing")] <- lapply(counts[1:2], format_count)
    figures$differing[is.na(counts$differing)] <- "-"
  }
  display_list(rules, title, figures, counts)
}

decisions_text <- function(decisions) {
  text <- vapply(decisions, function(decision) {
    decision_text(decision) %||% "its likeliest class"
  }, "")
  if (text[["old"]] != text[["new"]]) {
    paste0(
      "The old black box decides ", text[["old"]], ", and the new one ",
      text[["new"]], "."
    )
  }
}

vetoes_text <- function(rules) {
  text <- vapply(rules, function(side) {
    veto <- side[["veto"]]
    if (is.null(veto)) {
      return("no veto")
    }
    paste(
      "a veto for", encodeString(veto$decision), "above",
      format_number(veto$above)
    )
  }, "")
  if (text[["old"]] != text[["new"]]) {
    sprintf("The old fit has %s, and the new one %s.", text[[1L]], text[[2L]])
  }
}

differences_text <- function(comparison, most = 4L) {
  tally <- comparison$tally
  total <- sum(tally$rows)
  if (is_few(total)) {
    return("The rows are too few to compare decisions.")
  }
  differs <- tally$old_class != tally$new_class
  share <- stats::weighted.mean(differs, tally$weight)
  tally <- take_rows(tally, which(differs))
  differing <- sum(tally$rows)
  if (differing == 0) {
    return(paste0("The fits agree on all ", count_text(total, "row"), "."))
  }
  deferred <- tally$old_rule > length(comparison$rules$old) &
    tally$rule > length(comparison$rules$new)
  labels <- encodeString(comparison$classes)
  way <- paste("from", labels[tally$old_class], "to", labels[tally$new_class])
  ways <- sort(vapply(split(tally$rows, way), sum, 0), decreasing = TRUE)
  shown <- utils::head(ways, most)
  paste0(
    "Decisions differ on ", format_count(differing), " of ",
    count_text(total, "row"), " (", format_share(share), "): ",
    join_words(c(
      paste(format_count(shown), names(shown)),
      if (length(ways) > most) count_text(differing - sum(shown), "other")
    )),
    ". On ", format_count(sum(tally$rows[deferred])),
    " of those, both asked their black box."
  )
}

outcomes_text <- function(comparison) {
  tally <- known_entries(comparison$tally)
  task <- comparison$task %||% new_task(comparison$classes)
  if (sum(tally$rows) < fewest_rows) {
    return(NULL)
  }
  start <- paste0(
    "On the ", count_text(sum(tally$rows), "row"), " with an outcome, "
  )
  if (!is.null(task_bands(task))) {
    return(paste0(start, band_rates_text(tally, task), "."))
  }
  movement <- function(among) {
    right <- vapply(tally[c("old_class", "new_class")], function(class) {
      sum(tally$weight * among * is_right(task, tally$truth, class))
    }, 0)
    shares <- format_share(right / sum(tally$weight * among))
    paste("from", shares[[1L]], "to", shares[[2L]])
  }
  rows <- sum_by(tally$rows, tally$truth, length(task$outcomes))
  classes <- if (length(rows) <= 3L) which(rows > 0 & !hidden_parts(rows))
  recall <- vapply(classes, function(class) movement(tally$truth == class), "")
  paste0(
    start, join_words(c(
      paste("accuracy goes", movement(TRUE)),
      sprintf(
        "recall of %s %s", encodeString(task$outcomes[classes]), recall
      )
    )), "."
  )
}

# No band is right or wrong for a row, so each shows its rate of the event.
band_rates_text <- function(tally, task) {
  count <- length(task$decisions)
  event <- task_event(task)
  rates <- lapply(tally[c("old_class", "new_class")], function(band) {
    hit <- task$outcomes[tally$truth] == event
    hidden <- hidden_parts(sum_by(tally$rows, band, count))
    format_share(replace(tally_share(tally, hit, band, count), hidden, NA))
  })
  paste("the share that proved", encodeString(event), "goes", join_words(paste(
    "from", rates[[1L]], "to", rates[[2L]], "in", encodeString(task$decisions)
  )))
}

display_stability <- function(stability) {
  rules <- tidy.rule_stability(stability)
  conditions <- tidy.rule_stability(stability, by = "condition")
  times <- length(stability$refits$rules)
  of_refits <- function(share) {
    ifelse(is.na(share), "", paste(round(share * times), "of", times))
  }
  by_rule <- display_list(
    stability$rules,
    paste0(
      "A list of ", count_text(length(stability$rules), "rule"), " against ",
      count_text(times, "refit"), ", each on ", format_level(stability$share),
      " of the ", if (stability$grouped) "groups" else "rows"
    ),
    list(
      rows = format_count(rules$rows),
      agreement = format_share(rules$agreement),
      `at worst` = format_share(rules$least_agreement),
      kept = of_refits(rules$kept)
    ),
    list(share = rules$agreement, mark = rules$least_agreement),
    stability_notes(stability)
  )
  by_condition <- list(
    title = "Refits that use each condition:",
    labels = list(condition = conditions$text),
    figures = list(
      exactly = of_refits(conditions$exact),
      alike = of_refits(conditions$alike),
      `its column` = of_refits(conditions$column_used)
    ),
    notes = paste(
      "Alike: a condition on the same column that divides the rows in nearly",
      "the same way."
    )
  )
  c(list(by_rule), if (nrow(conditions) > 0L) list(by_condition))
}

stability_notes <- function(stability) {
  refits <- tidy.rule_stability(stability, by = "refit")
  span <- function(text) paste(unique(text), collapse = " to ")
  same <- ratio(rowMeans(stability$refits$same_class), stability$decisions)
  least <- which.min(withhold(same, stability$decisions))
  c(
    paste0(
      "On average a refit makes the fit's decision on ",
      format_share(mean(refits$agreement)), " of ",
      count_text(sum(stability$rows), "row"),
      sprintf(
        ". Decisions for %s are the least steady, at %s",
        encodeString(stability$classes[least]), format_share(same[least])
      ),
      ". Refits have ", span(range(refits$rules)),
      if (all(refits$rules == 1L)) " rule" else " rules", " and cover ",
      span(format_share(range(refits$coverage))), "."
    ),
    paste(
      "Agreement is the share of a rule's rows that a refit decides the same",
      "way. Kept counts the refits that have the rule word for word.",
      if (stability$refitted) {
        "The black box was fitted anew each time."
      } else {
        "The black box was not refitted, so its own variation is left out."
      },
      "The refits share rows, so fits to fresh ones may differ more."
    )
  )
}
