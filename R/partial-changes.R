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

# A sentence on the classes of which the fit finds under half as many rows as the
# black box, or NULL. A few rows show this only if nearly all of them are lost.
lost_classes_text <- function(fit) {
  counts <- do.call(rbind, fit$counts[roles])
  counts <- take_rows(counts, which(!is.na(counts$black_box)))
  recall <- recall_by_class(counts, fit)
  found <- round(recall$rows * recall$black_box_recall)
  kept <- round(recall$rows * recall$recall)
  lost <- which(kept < found / 2 & stats::pbinom(kept, found, 0.8) < 0.01)
  if (length(lost) > 0L) {
    paste0("The rules lose most of ", join_words(sprintf(
      "%s (recall falls from %s to %s)", quote_text(fit$classes[lost]),
      format_share(recall$black_box_recall[lost]),
      format_share(recall$recall[lost])
    )), ".")
  }
}

changes_text <- function(counts, fit) {
  changes <- decision_changes(counts, fit)
  diag(changes) <- 0
  labels <- encodeString(fit$classes)
  ways <- which(changes > 0 | (ncol(changes) == 2L & diag(ncol(changes)) == 0))
  explained <- explained_decisions(counts, fit)
  shown <- which(explained$rows > 0)
  if (length(shown) > 3L) {
    shown <- sort(shown[order(explained$explained[shown])[1:3]])
  }
  paste0(
    "They change ", if (length(ways) %in% 1:3) {
      join_words(paste(
        count_text(changes[ways], "decision"), "from",
        labels[row(changes)[ways]], "to", labels[col(changes)[ways]]
      ))
    } else {
      count_text(sum(changes), "decision")
    },
    ". A rule explains ",
    join_words(sprintf(
      "%s of the %s for %s", format_share(explained$explained[shown]),
      count_text(explained$rows[shown], "decision"), labels[shown]
    )),
    if (length(shown) < sum(explained$rows > 0)) ", and more of the others", "."
  )
}
