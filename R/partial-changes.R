# What a fit does to the black box's decisions, from one of its tallies.

# A table of rows, by the black box's decision and the fit's.
decision_changes <- function(counts, fit) {
  classes <- fit$classes
  decided <- decided_classes(counts, fit$rules, fit$cut)
  cells <- counts$black_box + length(classes) * (decided - 1L)
  rows <- sum_by(counts$rows, cells, length(classes)^2)
  as.table(matrix(
    rows, length(classes), dimnames = list(black_box = classes, fit = classes)
  ))
}

# For each decision of the fit, its rows and the share of them that a rule made.
explained_decisions <- function(counts, fit) {
  decided <- decided_classes(counts, fit$rules, fit$cut)
  by_decision <- function(values) sum_by(values, decided, length(fit$classes))
  new_table(list(
    class = new_classes(seq_along(fit$classes), fit$classes),
    rows = by_decision(counts$rows),
    explained = ratio(
      by_decision(counts$weight * (counts$rule <= fit$cut)),
      by_decision(counts$weight)
    )
  ))
}

recall_by_class <- function(counts, fit) {
  decided <- decided_classes(counts, fit$rules, fit$cut)
  by_class <- function(values) sum_by(values, counts$truth, length(fit$classes))
  share <- function(hit) {
    ratio(by_class(counts$weight * hit), by_class(counts$weight))
  }
  new_table(list(
    class = new_classes(seq_along(fit$classes), fit$classes),
    rows = by_class(counts$rows), coverage = share(counts$rule <= fit$cut),
    recall = share(decided == counts$truth),
    black_box_recall = share(counts$black_box == counts$truth)
  ))
}

# A sentence on the classes of which the fit finds under half as many rows as
# the black box, or NULL. A few rows show this only if nearly all are lost.
lost_classes_text <- function(fit) {
  counts <- all_counts(fit)
  counts <- take_rows(counts, which(!is.na(counts$black_box)))
  recall <- recall_by_class(counts, fit)
  found <- round(recall$rows * recall$black_box_recall)
  kept <- round(recall$rows * recall$recall)
  lost <- which(kept < found / 2 & stats::pbinom(kept, found, 0.8) < 0.01)
  if (length(lost) > 0L) {
    paste0("The rules lose most of ", join_words(sprintf(
      "%s (%s falls from %s to %s)", quote_text(fit$classes[lost]),
      if (has_outcomes(fit)) "recall" else "agreement",
      format_share(recall$black_box_recall[lost]),
      format_share(recall$recall[lost])
    )), ".")
  }
}

changes_text <- function(counts, fit) {
  changes <- decision_changes(counts, fit)
  diag(changes) <- 0
  labels <- encodeString(fit$classes)
  # Of two classes, both ways are named even if no row takes one.
  both_ways <- ncol(changes) == 2L & row(changes) != col(changes)
  ways <- which(changes > 0 | both_ways)
  changed <- if (length(ways) %in% 1:3) {
    join_words(paste(
      count_text(changes[ways], "decision"), "from",
      labels[row(changes)[ways]], "to", labels[col(changes)[ways]]
    ))
  } else {
    count_text(sum(changes), "decision")
  }
  paste0("They change ", changed, ".")
}

# Of many decisions, the three least explained are named.
explained_text <- function(counts, fit) {
  explained <- explained_decisions(counts, fit)
  made <- which(explained$rows > 0)
  shown <- sort(utils::head(made[order(explained$explained[made])], 3L))
  paste0(
    "A rule explains ",
    join_words(sprintf(
      "%s of the %s for %s", format_share(explained$explained[shown]),
      count_text(explained$rows[shown], "decision"),
      encodeString(fit$classes[shown])
    )),
    if (length(shown) < length(made)) ", and no less of each other class", "."
  )
}
