# A veto is a score named by a decision. Above that score, a row whose rule
# gives another decision, or a lower band, is deferred.

check_veto <- function(veto, decisions, decision) {
  if (cuts_number(decision) && !is.null(veto)) {
    check_number(unname(veto), -Inf, Inf, c("min", "max"), arg = "veto")
    check_class_shares(veto * 0 + 0.5, decisions, 1L, arg = "veto")
    return(veto)
  }
  check_class_shares(veto, decisions, 1L, arg = "veto")
}

veto_score <- function(scores, veto) {
  if (is.null(scores$prob)) {
    stop_input(
      "{.arg veto} needs probabilities, and the black box gives classes only."
    )
  }
  unname(scores$prob[, names(veto)])
}

# For each of the task's decisions: does the veto stop a rule from giving it?
vetoed_decisions <- function(task) {
  places <- seq_along(task$decisions)
  named <- match(names(task$veto), task$decisions)
  if (is.null(task_bands(task))) !places %in% named else places < named
}

# The rule that decides each of the scored `rows`, or `none`.
deciding_rules <- function(rules, rows, task, none = length(rules) + 1L,
                           first = first_rules(rules, rows$x, none)) {
  if (is.null(task$veto)) {
    return(first)
  }
  stopifnot(length(rows$score) == length(first))
  stopped <- vetoed_decisions(task)[as.integer(rules$class)][first]
  replace(first, which(stopped & rows$score > task$veto), none)
}
