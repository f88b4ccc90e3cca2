# The decision that a fit's black box makes.

# NULL leaves the black box as it is. `setting` has the scored rows that may
# choose or reveal a threshold.
settle_decision <- function(black_box, setting, judging, spec, costs) {
  recall <- threshold_limit(spec)
  if (!is.null(recall)) {
    each <- lapply(seq_along(recall), function(at) {
      recall_threshold(setting, judging, recall[at], spec$confidence, black_box)
    })
    return(new_decision(
      if (length(each) == 1L) each[[1L]] else recall_zones(unlist(each), spec)
    ))
  }
  if (!is.null(spec$threshold) || !is.null(black_box$decision)) {
    return(new_decision(spec$threshold))
  }
  own <- if (black_box$kind != "fitted") infer_decision(setting)
  told <- !spec$supplied && !is.null(costs) && !is.null(judging$prob) &&
    (black_box$kind == "fitted" || !makes_own_decisions(setting, NULL))
  if (told) new_decision(costs = costs) else own
}

# The recalls of two classes make three bands: the second class, a zone between,
# and the first class, whose probability is cut.
zone_names <- function(spec) {
  classes <- names(threshold_limit(spec))
  if (length(classes) == 2L) {
    make.unique(c(classes, "uncertain"))[c(2L, 3L, 1L)]
  }
}

# Below the first class's threshold it is ruled out, and so for the second.
recall_zones <- function(thresholds, spec) {
  cuts <- signif(c(thresholds[[1L]], 1 - thresholds[[2L]]), 12L)
  if (cuts[[1L]] >= cuts[[2L]]) {
    tell_user("One threshold reaches both recalls, so no zone lies between.")
    # A round number near the middle leaves both recalls a margin.
    middle <- mean(cuts) + c(1, -1) * diff(cuts) / 4
    cut <- roundest_between(middle[[1L]], middle[[2L]])
    cuts[] <- if (is.na(cut)) cuts[[1L]] else cut
  }
  ends <- stats::setNames(c(-Inf, cuts), zone_names(spec))
  new_bands(as.list(ends), names(thresholds)[[1L]], ties = TRUE)
}

# The highest threshold at which the black box is likely to miss no more than
# its share of what `min_recall` allows.
recall_threshold <- function(rows, validation, recall, confidence, black_box) {
  event <- names(recall)
  if (is.null(rows$prob)) {
    stop_input(
      "{.arg min_recall} needs probabilities, and the black box
       ({black_box$label}) gives classes only."
    )
  }
  events <- function(rows) slice_rows(rows, which(rows$truth == event))
  known <- events(rows)
  if (nrow(known$x) == 0L) {
    stop_input("{.arg min_recall} has no row of {.val {event}} to go by.")
  }
  # The validation rows give only a count, or their weights would have a part in
  # the threshold that they are to test.
  count <- count_draws(events(validation)) *
    effective_rows(known) / count_draws(known)
  rate <- tuned$black_box_misses *
    allowed_misses(floor(count + 1e-9), recall, confidence)
  ranked <- order(known$prob[, event])
  scores <- known$prob[ranked, event]
  shares <- prop.table(row_weights(known)[ranked])
  draws <- effective_rows(known)
  missed <- (cumsum(shares) - shares) * draws
  # A certificate's allowance has its own margin.
  missed <- if (is.null(confidence)) {
    likely_misses(missed, draws)
  } else {
    (missed + 1) / (draws + 1)
  }
  lowest <- scores[[max(1L, which(missed <= rate))]]
  below <- max(lowest / 2, scores[scores < lowest * (1 - 1e-9)])
  threshold <- roundest_between(below, lowest)
  if (is.na(threshold)) {
    stop_input(c(
      "No threshold reaches {.arg min_recall}: the black box gives too many rows
       of {.val {event}} a probability of 0.",
      i = "Lower {.arg min_recall}, or use a model with smoother probabilities."
    ))
  }
  stats::setNames(threshold, event)
}

# The share of events that may be missed. Under a certificate it is less: the
# rate at which `count` validation events would pass four times in five.
allowed_misses <- function(count, recall, confidence) {
  allowed <- 1 - unname(recall)
  needed <- events_needed(recall, confidence)
  if (count < needed) {
    warn_user(c(
      "{.arg min_recall} takes at least {needed} rows of
       {.val {names(recall)}} to
       {if (is.null(confidence)) 'judge' else 'certify'}, and there
       {cli::qty(count)}{?is/are} {count} to do it with.",
      i = "Give more rows, or lower {.arg min_recall}."
    ))
    return(0)
  }
  if (is.null(confidence)) {
    return(allowed)
  }
  most <- sum(
    stats::pbinom(0:count, count, allowed) <= 1 - confidence
  ) - 1
  stats::qbeta(0.2, most + 1, count - most)
}

# The fewest events that can show `min_recall`, if none of them is missed.
events_needed <- function(recall, confidence) {
  ceiling(round(log(1 - (confidence %||% 0.8)) / log(unname(recall)), 9L))
}
