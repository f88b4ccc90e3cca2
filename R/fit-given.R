# A ready list, passed to `partial_rules()` as `rules` or `previous`.

# Only a black box that is already fitted is passed the columns that screening
# left out, so only then can given rules read them.
check_tested_columns <- function(tested, data, spec, arg) {
  check_has_columns(data$table, tested, "x")
  barred <- setdiff(tested, spec$rule_columns %||% tested)
  if (length(barred) > 0L) {
    stop_input(
      "Rules in {.arg {arg}} test {.val {barred}}, which {.arg rule_columns}
       leaves out."
    )
  }
  left_out <- setdiff(tested, names(data$layout$columns))
  if (length(left_out) > 0L && !(arg == "rules" && spec$supplied)) {
    stop_input(c(
      "Rules in {.arg {arg}} test {.val {left_out}}, which the fit leaves out.",
      i = "Drop those rules, or pass a {.arg black_box} that is already fitted."
    ))
  }
  refuse_score_column(tested, spec$given$black_box, arg)
}

# The rules given as `arg`, as a list over this table's columns and classes.
adopt_rules <- function(arg, data, spec, learner) {
  rules <- spec$given[[arg]]
  if (is.null(rules)) {
    return(NULL)
  }
  check_tested_columns(names(rules$columns), data, spec, arg)
  x <- take_columns(data$table, names(rules$columns))
  check_meanings(x, rules$columns, "x")
  rules <- bind_rules(rules, x)
  adopted <- new_rule_set(
    rules$conditions, rules$members, rules$sizes,
    conform_classes(rules$class, learner$classes, arg = arg), rules$columns,
    ordered = TRUE, info = inherited_info(rules$info, measured = FALSE)
  )
  check_monotone_rules(adopted, learner$monotone, x, arg)
  with_traits(
    adopted, list(rule_names = names(rules), transformed = rules$transformed)
  )
}

adopt_previous <- function(data, spec, learner) {
  rules <- adopt_rules("previous", data, spec, learner)
  if (!all(as.integer(rules$class) %in% rule_classes(learner))) {
    stop_input(
      "{.arg previous} has rules that {.arg only_class} does not allow."
    )
  }
  if (length(rules) > learner$max_rules) {
    stop_input("{.arg previous} has more rules than {.arg max_rules}.")
  }
  rules
}

# A certificate can fail for want of rows alone: the loss counted for one more
# rule is then within the budget, and only its bound is not.
report_dropped_rules <- function(fit) {
  confidence <- fit$spec$confidence
  counts <- role_evidence(fit, "validation")
  limits <- fit$limits
  counted <- budget_use(counts, fit$rules, fit$task, judged_budgets(limits))
  table <- budget_table(fit)
  ends <- join_words(paste0("`", unique(table$budget[table$ends]), "`"))
  spare <- within_budgets(counted, lapply(limits, `-`, 2e-12))[[fit$cut + 2L]]
  kept <- paste(
    "Kept", fit$cut, "of the", count_text(length(fit$rules), "rule"), "given"
  )
  if (is.null(confidence) || !spare) {
    return(tell_user(c(
      paste0(kept, ", as more would exceed ", ends, "."),
      i = "Use {.code max_loss = Inf} alone, or {.fn cut_rules}, to keep all."
    )))
  }
  needed <- fit$judged$rows_needed
  tell_user(c(
    paste0(
      kept, ": too few validation rows (", format_count(sum(counts$rows)),
      ") to certify more with ", format_level(confidence),
      " confidence."
    ),
    i = "Rule {fit$cut + 1L} stays within {ends} on those rows.",
    i = if (isTRUE(is.finite(needed))) {
      "It would need about {format_count(needed)} of them."
    },
    i = "Give more rows, relax {ends} or leave out {.arg confidence}."
  ))
}
