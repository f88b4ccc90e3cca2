# A ready list, passed to `partial_rules()` as `rules`.

# Only a black box that is already `fitted` is passed the columns that screening
# left out, so only then can rules read them.
check_given_rules <- function(rules, rows, rule_columns, fitted, arguments) {
  unused <- setdiff(arguments, c("costs", "control"))
  if (length(unused) > 0L) {
    stop_input(
      "{.arg {unused}} cannot be used with a ready list in {.arg rules}."
    )
  }
  tested <- unique(rules$conditions$column[rules$members])
  check_has_columns(rows$x, tested, "x")
  barred <- setdiff(tested, rule_columns %||% tested)
  if (length(barred) > 0L) {
    stop_input(
      "{.arg rules} test {.val {barred}}, which {.arg rule_columns} leaves out."
    )
  }
  left_out <- setdiff(tested, names(rows$columns))
  if (length(left_out) > 0L && !fitted) {
    stop_input(c(
      "{.arg rules} test {.val {left_out}}, left out as empty or id-like.",
      i = "Drop those rules, or pass a {.arg black_box} that is already fitted."
    ))
  }
}

# A user's rules as a list over this table's columns and classes.
adopt_rules <- function(rules, rows, classes) {
  names <- names(rules$columns)
  check_has_columns(rows$x, names, "x")
  x <- take_columns(rows$x, names)
  columns <- describe_columns(x)
  # A column with no values has no type, so the rules' own must serve.
  untyped <- vapply(x, function(one) is.logical(one) && all(is.na(one)), NA) &
    spec_types(rules$columns) != "any"
  columns[untyped] <- rules$columns[untyped]
  rules <- bind_rules(rules, columns)
  adopted <- new_rule_set(
    rules$conditions, rules$members, rules$sizes,
    conform_classes(rules$class, classes, arg = "rules"), rules$columns,
    ordered = TRUE, info = inherited_info(rules$info, measured = FALSE)
  )
  with_traits(
    adopted, list(rule_names = names(rules), transformed = rules$transformed)
  )
}

# A certificate can fail for want of rows alone: the loss counted for one more
# rule is then within the budget, and only its bound is not.
report_dropped_rules <- function(fit) {
  settings <- fit$settings
  counts <- fit$counts$validation
  counted <- prefix_figures(counts, fit$rules, settings)$loss[[fit$cut + 2L]]
  kept <- paste(
    "Kept", fit$cut, "of the", count_text(length(fit$rules), "rule"), "given"
  )
  if (is.null(settings$confidence) || counted >= settings$max_loss) {
    return(tell_user(c(
      "{kept}, as more would exceed {.arg max_loss}.",
      i = "Use {.code max_loss = Inf} or {.fn cut_rules} to keep them all."
    )))
  }
  needed <- fit$losses$rows_needed
  tell_user(c(
    paste0(
      kept, ": too few validation rows (", format_count(sum(counts$rows)),
      ") to certify more with ", format_level(settings$confidence),
      " confidence."
    ),
    i = "Rule {fit$cut + 1L} stays within {.arg max_loss} on those rows.",
    i = if (isTRUE(is.finite(needed))) {
      "It would need about {format_count(needed)} of them."
    },
    i = "Give more rows, raise {.arg max_loss} or leave out {.arg confidence}."
  ))
}
