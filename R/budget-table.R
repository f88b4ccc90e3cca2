# The budgets of a fit as a table, and in words.

# One row for each limit: its `budget`, `class` and `limit`, what was `judged`
# at the cut and is `measured` in `counts`, whether the first has `exceeded` the
# limit, and whether it `ends` the list. Any `idle` limits have rows too.
budget_table <- function(fit, counts = held_out(fit)$counts, idle = NULL) {
  limits <- c(fit$limits, idle)
  measured <- budget_use(counts, fit$rules, fit$task, names(limits))
  over <- exceeded_budgets(fit$judged, limits)
  whole <- length(fit$rules)
  at <- function(uses, cut) {
    lapply(uses[names(limits)], function(use) as.matrix(use)[cut + 1L, ])
  }
  flat <- function(values) c(double(), unlist(values, use.names = FALSE))
  shown <- function(uses) flat(Map(shown_use, budgets[names(limits)], uses))
  name <- rep(names(limits), lengths(limits))
  class <- fit$task$outcomes[sequence(lengths(limits))]
  table <- new_table(list(
    budget = unname(budget_arguments()[name]),
    class = replace(class, !name %in% names(budget_arguments("by_class")), NA),
    limit = signif(shown(limits), 12L),
    judged = shown(at(fit$judged, fit$cut)),
    measured = shown(at(measured, fit$cut)),
    exceeded = flat(at(over, fit$cut)) > 0,
    ends = fit$cut < whole & flat(at(over, min(fit$cut + 1L, whole))) > 0
  ))
  measured <- name %in% names(idle) &
    table$class %in% c(NA, present_classes(fit))
  take_rows(table, which(is.finite(flat(limits)) | measured))
}

# Infinite limits on the usual budgets that a goal has left to be measured.
idle_limits <- function(fit) {
  labelled <- fit$task$labelled
  idle <- Filter(function(budget) {
    has_goal(fit$spec) && (labelled || !budget$labelled) &&
      !is.null(budget$default(fit$spec, labelled))
  }, budgets[setdiff(names(budgets), names(fit$limits))])
  lapply(idle, function(budget) {
    rep(Inf, if (budget$by_class) length(fit$task$outcomes) else 1L)
  })
}

# The limits in some `rows` of a budget table, as "`max_loss` = 0.005". Classes
# are named unless all share one limit.
limit_text <- function(table, fit, rows = TRUE) {
  table <- take_rows(table, which(rep_len(rows, nrow(table))))
  text <- paste0("`", table$budget, "` = ", format_number(table$limit))
  shared <- stats::ave(seq_along(text), text, FUN = length)
  named <- !is.na(table$class) & shared < length(present_classes(fit))
  text[named] <- paste(text[named], "for", encodeString(table$class[named]))
  join_words(unique(text))
}

# One `kind` of words for the budgets with these `arguments`.
budget_words <- function(arguments, task, kind) {
  entries <- unname(budgets[match(arguments, budget_arguments())])
  unlist(lapply(entries, \(budget) budget$words(task)[[kind]]))
}

budgeted_text <- function(arguments, fit) {
  join_words(budget_words(unique(arguments), fit$task, "what"))
}

# The outcomes that any row of the fit has.
present_classes <- function(fit) {
  truth <- role_evidence(fit, roles, shown = FALSE)$truth
  fit$task$outcomes[sort(unique(truth))]
}
