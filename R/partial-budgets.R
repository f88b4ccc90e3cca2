# The budgets of a fit as a table, and in words.

# One row for each limit: its `budget`, `class` and `limit`, what was `judged`
# at the cut and is `measured` in `counts`, whether the first has `exceeded` the
# limit, and whether it `ends` the list. Recall is shown as found, where the
# budget counts it as missed.
budget_table <- function(fit, counts = held_out(fit)$counts) {
  settings <- fit$settings
  limits <- budget_limits(settings)
  measured <- budget_use(counts, fit$rules, settings, names(limits))
  over <- exceeded_budgets(fit$losses, limits)
  flat <- function(values) c(double(), unlist(values, use.names = FALSE))
  at <- function(uses, cut) {
    flat(lapply(uses[names(limits)], function(use) as.matrix(use)[cut + 1L, ]))
  }
  name <- rep(names(limits), lengths(limits))
  field <- function(key, type) unname(vapply(budgets, `[[`, type, key)[name])
  shown <- function(values) ifelse(name == "missed", 1 - values, values)
  class <- settings$classes[sequence(lengths(limits))]
  whole <- length(fit$rules)
  table <- new_table(list(
    budget = field("argument", ""),
    class = replace(class, !field("by_class", NA), NA),
    limit = signif(shown(flat(limits)), 12L),
    judged = shown(at(fit$losses, fit$cut)),
    measured = shown(at(measured, fit$cut)),
    exceeded = at(over, fit$cut) > 0,
    ends = fit$cut < whole & at(over, min(fit$cut + 1L, whole)) > 0
  ))
  take_rows(table, which(is.finite(flat(limits))))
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

# What the budgets with these `arguments` limit.
budgeted_text <- function(arguments, fit) {
  what <- vapply(budgets, `[[`, "", "what")
  names(what) <- vapply(budgets, `[[`, "", "argument")
  if (!is.null(rule_decision(fit$settings))) {
    what[["max_loss"]] <- "added cost"
  }
  if (!has_outcomes(fit)) {
    what[["max_recall_loss"]] <- "share of each decision changed"
  }
  join_words(what[unique(arguments)])
}

# The classes that any row of the fit has.
present_classes <- function(fit) {
  fit$classes[sort(unique(all_counts(fit)$truth))]
}
