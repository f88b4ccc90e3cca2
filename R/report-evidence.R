# A report's counts of decisions, from a fit's summary.

counted_note <- function(summary) {
  paste(collapse = " ", c(
    paste0("Counted on ", summary$measured_on, "."),
    weights_note(summary$counts)
  ))
}

# Rows by outcome, for each of a few decisions.
display_confusion <- function(summary, most = 6L) {
  fit <- summary$fit
  counts <- known_entries(summary$counts)
  sizes <- lengths(fit$task[c("outcomes", "decisions")])
  if (summary$against != "truth" || nrow(counts) == 0L || any(sizes > most)) {
    return(NULL)
  }
  sides <- list(
    `with the list` = fit_decisions(counts, fit),
    `black box alone` = counts$black_box
  )
  cells <- do.call(rbind, lapply(sides, function(decided) {
    cell <- decided + sizes[[2L]] * (counts$truth - 1L)
    matrix(sum_by(counts$rows, cell, prod(sizes)), sizes[[2L]])
  }))
  if (any(is_few(c(rowSums(cells), colSums(cells) / 2)))) {
    return(NULL)
  }
  figures <- lapply(seq_len(ncol(cells)), \(j) format_count(cells[, j]))
  names(figures) <- paste("truly", encodeString(fit$task$outcomes))
  list(
    title = "Rows by decision and outcome:",
    labels = list(
      model = rep(names(sides), each = sizes[[2L]]),
      decision = rep(encodeString(fit$task$decisions), 2L)
    ),
    figures = figures
  )
}

# One row for each way in which decisions change, the commonest first.
display_changes <- function(summary, most = 12L) {
  fit <- summary$fit
  counts <- summary$counts
  changes <- summary$changes
  listed <- changes > 0 | ncol(changes) == 2L
  ways <- which(row(changes) != col(changes) & listed)
  shown <- utils::head(ways[order(-changes[ways])], most)
  from <- row(changes)[shown]
  to <- col(changes)[shown]
  decided <- fit_decisions(counts, fit)
  way <- match(counts$black_box + nrow(changes) * (decided - 1L), shown)
  by_way <- function(hit) sum_by(counts$rows * hit, way, length(shown))
  # The rows by decision and outcome give these away if only one is withheld.
  known <- by_way(!is.na(counts$truth))
  hidden <- hidden_parts(known)
  proved <- function(class) {
    right <- by_way(is_right(fit$task, counts$truth, class) %in% TRUE)
    replace(format_count(right), hidden, "-")
  }
  shares <- vapply(seq_along(shown), function(i) {
    with_interval(shown_rate(
      counts, decided == to[[i]], summary$loss$level,
      counts$black_box == from[[i]]
    ))
  }, "")
  judged <- summary$against == "truth" && !is_withheld(counts, fit) &&
    is.null(task_bands(fit$task))
  split <- judged && !all(hidden | known == 0)
  before <- rowSums(changes)[from]
  labels <- encodeString(fit$classes)
  list(
    labels = list(
      `black box alone` = labels[from], `with the list` = labels[to]
    ),
    figures = c(
      list(
        rows = sprintf(
          "%s of %s", format_count(changes[shown]), format_count(before)
        ),
        share = shares
      ),
      if (split) {
        list(
          `black box was right` = proved(counts$black_box),
          `list was right` = proved(decided)
        )
      }
    ),
    notes = paste(collapse = " ", c(
      if (length(ways) == 0L) "No decision changes.",
      if (length(ways) > most) {
        paste("The", most, "commonest of", length(ways), "kinds of change.")
      },
      "Shares are of the rows that the black box alone gives that decision.",
      counted_note(summary),
      if (judged && !split && any(hidden)) {
        "Outcomes are left out, as a kind of change has under five rows."
      },
      withheld_note(c(split & hidden, is_few(before)))
    ))
  )
}
