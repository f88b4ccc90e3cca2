# A bound on the loss from a review of changed rows. A row that the fit decides
# as its black box does loses nothing, whatever its outcome.

# For scored `rows`: which are `changed`, and which outcomes are `known`? Were
# those `targeted` at the changed rows, `skewed` to or from any rule's or the
# flagged ones, or `even` among the changed?
new_review <- function(rows, fit, task) {
  keys <- list(
    rule = deciding_rules(fit$rules, rows, fit$task),
    black_box = as.integer(rows$class),
    truth = as.integer(task_truth(task, rows))
  )
  changed <- is_changed(keys, fit)
  known <- !is.na(keys$truth)
  only <- !all(known) && !any(known & !changed) && any(known) == any(changed)
  # A group gets its outcomes together, so its like rows count once.
  once <- if (is.null(rows$groups)) {
    TRUE
  } else {
    !duplicated(paste(rows$groups, keys$rule, keys$black_box, known))
  }
  leanings <- function(among) {
    outcome_leanings(tally_draws(lapply(keys, `[`, among & once)), fit)
  }
  overall <- leanings(TRUE)
  lopsided <- !all(known) && has_lopsided_outcomes(tally_draws(keys), fit)
  list(
    rows = rows, task = task, changed = changed, known = known,
    targeted = only || overall[[1L]] > 0,
    skewed = lopsided || any(overall != 0), even = all(leanings(changed) == 0)
  )
}

# For all changed rows of `tally`, and then for each rule's: 1 if they have an
# outcome clearly more often than the others, and -1 if less. Gaps that lean a
# little get 0, however many the rows.
outcome_leanings <- function(tally, fit) {
  counts <- cbind(tally$rows * !is.na(tally$truth), tally$rows)
  changed <- is_changed(tally, fit) %in% TRUE
  own <- rowsum(counts * changed, paste(tally$rule, tally$black_box))
  own <- rbind(colSums(own), own[own[, 2L] > 0, , drop = FALSE])
  rest <- t(colSums(counts) - t(own))
  risk <- 0.001 / c(1, rep(nrow(own), nrow(own) - 1L))
  beyond <- function(lower) {
    risk > stats::phyper(
      own[, 1L] - !lower, own[, 2L], rest[, 2L], sum(counts[, 1L]), lower
    )
  }
  times <- (own[, 1L] / own[, 2L]) / (rest[, 1L] / rest[, 2L])
  (beyond(FALSE) & times > 1.25) - (beyond(TRUE) & times < 0.8)
}

is_changed <- function(tally, fit) {
  fit_decisions(tally, fit) != tally$black_box
}

refuse_review <- function() {
  stop_input(c(
    "Which rows of {.arg new_data} have an outcome depends on whether the fit
     changes their decision, so figures from them would not hold for all rows.",
    i = "{.fn summary} bounds the loss from the outcomes of all changed rows, or
         of a random sample of them. The rows must be new, in a data frame, and
         have any groups that the fit had."
  ))
}

# The `bound` of a summary, or NULL if the rows cannot support one. `measured`
# is from `measure_rows()`.
review_bound <- function(measured, fit, level) {
  review <- measured$review
  sound <- !is.null(review) && !measured$reused && review$even &&
    (review$targeted || all(review$known[review$changed])) &&
    (is.null(fit$layout[["groups"]]) || !is.null(review$rows$groups))
  if (!sound) {
    return(NULL)
  }
  rows <- review$rows
  heaviest <- heaviest_draws(rows, task_truth(review$task, rows))
  bound <- function(budget, rows, share) {
    budget_bound(
      budget, rows, fit$rules, review$task, share * (1 - level), heaviest
    )(fit$cut, 1L)
  }
  upper <- if (all(review$known)) {
    bound(budgets$loss, rows, 1)
  } else {
    # The loss is the share changed times the loss of a changed row. All rows
    # show the first, so it needs little of the risk.
    bound(budgets$changed, rows, 0.1) *
      bound(budgets$loss, slice_rows(rows, which(review$changed)), 0.9)
  }
  new_table(list(
    upper = upper, level = level, rows = length(review$changed),
    changed = sum(review$changed), reviewed = sum(review$known[review$changed]),
    heaviest = heaviest[1L] %||% NA_real_
  ))
}

# All that a summary may say if the outcomes were `targeted`.
review_summary <- function(fit, measured, bound) {
  structure(class = "partial_rules_review", list(
    fit = fit, measured_on = measured$rows, against = "truth",
    bound = bound %||% refuse_review()
  ))
}

bound_text <- function(summary) {
  bound <- summary$bound
  if (is.null(bound)) {
    return(NULL)
  }
  task <- replace(summary$fit$task, "labelled", summary$against == "truth")
  sampled <- bound$reviewed < bound$changed
  provisos <- c(
    "nothing was fitted or chosen on them",
    if (sampled) "the changed rows with an outcome were drawn at random",
    if (!is.na(bound$heaviest)) {
      paste("no row or group weighs more than", format_number(bound$heaviest))
    }
  )
  claim <- budgets$loss$words(task)$claim
  paste0(
    "Exact bound: with ", format_level(bound$level), " confidence, this model ",
    sprintf(claim, format_number(round_up(bound$upper))), ", on rows like the ",
    # The summary's other figures leave out rows that lack an outcome.
    sub("^\\S+", format_count(bound$rows), summary$measured_on),
    ", provided that ", join_words(provisos),
    ". It changes the decision of ", format_count(bound$changed), " of them",
    if (sampled) {
      paste(", with an outcome known for", format_count(bound$reviewed))
    },
    "."
  )
}

#' @export
print.partial_rules_review <- function(x, ...) {
  write_notes(c(bound_text(x), "", paste(
    "Other figures are withheld, as the rows with an outcome are no random",
    "sample of all rows."
  )))
  invisible(x)
}
