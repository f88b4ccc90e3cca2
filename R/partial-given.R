# A ready list, passed to `partial_rules()` as `rules`.

check_not_learning <- function(...) {
  unused <- setdiff(...names(), c("costs", "control"))
  if (length(unused) > 0L) {
    stop_input(
      "{.arg {unused}} cannot be used with a ready list in {.arg rules}."
    )
  }
}

# A user's rules as a list over this table's columns and classes.
adopt_rules <- function(rules, rows, classes) {
  names <- names(rules$columns)
  check_has_columns(rows$x, names, "x")
  rules <- bind_rules(rules, describe_columns(take_columns(rows$x, names)))
  new_rule_set(
    rules$conditions, rules$members, rules$sizes,
    conform_classes(rules$class, classes, arg = "rules"), rules$columns,
    ordered = TRUE, info = inherited_info(rules$info, measured = FALSE)
  )
}
