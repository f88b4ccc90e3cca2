#' Write rules by hand
#'
#' A rule is a conjunction of conditions and a class. Rule sets are also made
#' by [learn_rules()] and [as_rule_set()]. They work with `length()`, `[`,
#' `c()`, `print()`, [tidy()] and [match_rules()].
#'
#' @section What a rule means:
#' * In an ordered rule set, the first rule met decides. In an unordered one,
#'   each rule stands alone.
#' * A rule means exactly what it prints: the printed cut is the stored cut.
#' * A missing value (`NA` or `NaN`) meets no condition but `is missing`.
#' * A category unseen in training meets only `!=`, `not in` and
#'   `is not missing`, and gets a warning.
#' * Columns match by name and categories by label, so a row scores the same
#'   alone or in any batch.
#'
#' @param ... Formulas of the form `conditions ~ class`. Conditions are joined
#'   by `&`. Each has a column on its left: `x <= 1`, `x < 1`, `x > 1`,
#'   `x >= 1`, `x == "a"`, `x != "a"`, `x %in% c("a", "b")`, `is.na(x)`, or a
#'   logical column by itself. `!` negates one condition. `TRUE ~ class` is met
#'   by every row. Values and classes are evaluated where the formula was
#'   written, so dates are given as `as.Date("2020-01-31")`.
#' @param ordered Logical. Is this a decision list?
#' @param data Optional data frame. The rules are checked against its columns
#'   and remember their levels. Without it, bounds on an ordered factor follow
#'   the order of levels in the data being matched.
#' @return A `rule_set`.
#' @examples
#' rules <- rule_set(
#'   Petal.Length <= 2.5 ~ "setosa",
#'   Petal.Width > 1.7 & Sepal.Length > 6 ~ "virginica"
#' )
#' rules
#' tidy(rules[2])
#' table(match_rules(rules, iris), iris$Species, useNA = "ifany")
#' @export
rule_set <- function(..., ordered = TRUE, data = NULL) {
  check_flag(ordered)
  formulas <- rlang::list2(...)
  typed <- unname(
    Map(parse_rule, formulas, seq_along(formulas), rlang::names2(formulas))
  )
  rules <- lapply(typed, `[[`, "conditions")
  columns <- list()
  for (condition in do.call(c, rules)) {
    name <- condition$column
    columns[[name]] <- merge_specs(columns[[name]], condition$spec, name)
  }
  classes <- vapply(typed, `[[`, "", "class")
  rules <- lapply(rules, lapply, `[`, c("column", "op", "value"))
  check_bound_labels(conditions_as_table(do.call(c, rules)), columns)
  class <- factor(classes, unique(classes))
  rules <- build_rule_set(rules, class, columns, ordered)
  if (is.null(data)) {
    return(rules)
  }
  data <- as_table(data)
  check_has_columns(data, names(columns), "data")
  bind_rules(rules, describe_columns(take_columns(data, names(columns))))
}

# The same rules, knowing the types and levels in `columns`. A label that a
# column lacks is most likely misspelt.
bind_rules <- function(rules, columns) {
  conditions <- rules$conditions
  for (name in names(rules$columns)) {
    spec <- columns[[name]]
    own <- rules$columns[[name]]
    merge_specs(spec, own[names(own) != "levels"], name)
    mine <- conditions$column == name
    bound <- conditions$op %in% bound_ops
    if (any(mine & bound) && spec$type == "category") {
      # Text has no order, so the rules' own order of levels must serve.
      columns[[name]] <- spec <- check_known_order(own, name)
    }
    unknown <- setdiff(unlist(conditions$value[mine & !bound]), spec$levels)
    if (has_levels(spec) && length(unknown) > 0L) {
      warn_user("Column {.val {name}} has no categor{?y/ies} {.val {unknown}}.")
    }
  }
  rules$columns <- columns[names(rules$columns)]
  check_bound_labels(rules$conditions, rules$columns)
  build_rule_set(
    rules_as_list(rules), rules$class, rules$columns, rules$ordered,
    rules$measures, rules$info
  )
}

check_known_order <- function(spec, name) {
  if (is.null(spec$levels)) {
    stop_input(c(
      "A rule puts a bound on column {.val {name}} with a label, but the order
       of its levels is not known.",
      i = "Make the column an ordered factor and pass it to {.fn rule_set} in
           {.arg data}. Write a date as {.code as.Date(\"2020-01-31\")}."
    ))
  }
  spec
}

check_bound_labels <- function(conditions, columns) {
  for (i in which(conditions$op %in% bound_ops)) {
    name <- conditions$column[[i]]
    value <- conditions$value[[i]]
    levels <- columns[[name]]$levels
    if (!is.null(levels) && !value %in% levels) {
      stop_input("Column {.val {name}} has no level {.val {value}} to cut at.")
    }
  }
}

parse_rule <- function(formula, number, name) {
  if (!rlang::is_formula(formula, lhs = TRUE)) {
    stop_input(c(
      "Rule {number} must be a formula such as {.code age > 60 ~ \"yes\"}, not
       {describe_value(formula)}.",
      i = if (nzchar(name)) "Is {.arg {name}} a misspelt argument?"
    ))
  }
  envir <- environment(formula)
  class <- evaluate_value(formula[[3L]], envir)
  if (!is.atomic(class) || length(class) != 1L || is.na(class)) {
    stop_input(
      "Rule {number} must give one class, not {describe_value(class)}."
    )
  }
  list(
    conditions = parse_conjunction(formula[[2L]], envir),
    class = if (is.numeric(class)) format_number(class) else as.character(class)
  )
}

evaluate_value <- function(expr, envir) {
  tryCatch(eval(expr, envir), error = function(error) {
    stop_input(
      c(
        "{.code {deparse1(expr)}} in a rule is not a value.",
        i = "Put labels in quotes, and the column on the left."
      ),
      parent = error
    )
  })
}

parse_conjunction <- function(expr, envir) {
  if (isTRUE(expr)) {
    list()
  } else if (rlang::is_call(expr, c("&", "&&", "("))) {
    do.call(c, lapply(as.list(expr)[-1L], parse_conjunction, envir))
  } else {
    list(parse_condition(expr, envir))
  }
}

opposite_ops <- c(
  "<=" = ">", "<" = ">=", ">" = "<=", ">=" = "<", "in" = "not in",
  "not in" = "in", missing = "present", present = "missing"
)

written_ops <- c(
  "<=" = "<=", "<" = "<", ">" = ">", ">=" = ">=", "==" = "in",
  "!=" = "not in", "%in%" = "in"
)

parse_condition <- function(expr, envir) {
  if (is.symbol(expr)) {
    return(typed_condition(expr, "in", TRUE))
  }
  if (rlang::is_call(expr, "(")) {
    return(parse_condition(expr[[2L]], envir))
  }
  if (rlang::is_call(expr, "!")) {
    condition <- parse_condition(expr[[2L]], envir)
    condition$op <- opposite_ops[[condition$op]]
    return(condition)
  }
  if (rlang::is_call(expr, "is.na", 1L) && is.symbol(expr[[2L]])) {
    condition <- new_condition(as.character(expr[[2L]]), "missing")
    return(c(condition, list(spec = list(type = "any"))))
  }
  parse_comparison(expr, envir)
}

parse_comparison <- function(expr, envir) {
  if (!rlang::is_call(expr, names(written_ops), 2L) || !is.symbol(expr[[2L]])) {
    stop_input(c(
      "{.code {deparse1(expr)}} is not a condition.",
      i = "Compare a column with a value, as in {.code age > 60}, and join
           conditions with {.code &}. For {.code |}, write two rules."
    ))
  }
  written <- as.character(expr[[1L]])
  value <- evaluate_value(expr[[3L]], envir)
  counted <- length(value) == 1L || (written == "%in%" && length(value) > 0L)
  if (!counted || is.na(column_type(value)) || anyNA(value)) {
    stop_input(c(
      "{.code {deparse1(expr)}} cannot compare a column with
       {describe_value(value)}.",
      i = "Use {.code %in%} for several values and {.fn is.na} for a missing
           one."
    ))
  }
  typed_condition(expr[[2L]], written_ops[[written]], value)
}

# A condition, with the `spec` that its value implies for the column.
typed_condition <- function(symbol, op, value) {
  column <- as.character(symbol)
  spec <- describe_column(value, column)
  if (has_levels(spec)) {
    if (!is.ordered(value)) {
      spec <- list(type = if (op %in% bound_ops) "ordered" else "category")
    }
    value <- enc2utf8(as.character(value))
  } else if (spec$type != "logical") {
    value <- as.double(value)
  } else if (op %in% bound_ops) {
    stop_input("Column {.val {column}} cannot have TRUE or FALSE as a bound.")
  }
  c(new_condition(column, op, unique(as.vector(value))), list(spec = spec))
}
