#' Find the rules that rows meet
#'
#' @param rules A [rule_set()], or anything that [as_rule_set()] converts.
#' @param new_data A data frame or matrix with the columns that the rules use.
#'   A [database_table()] gives the number of rows for each rule instead.
#' @param which String. `"first"` for the first rule met, or `"all"` for each
#'   rule by itself, whatever comes before it. A fit's `veto` binds `"first"`,
#'   which then needs a [score_column()].
#' @param control Engine settings from [rule_control()].
#' @return For `"first"`, an integer vector with one rule number for each row,
#'   `NA` where none is met. For `"all"`, a logical matrix of rows by rules.
#' @inheritSection rule_set What a rule means
#' @examples
#' rules <- rule_set(mpg > 25 ~ "thrifty", cyl == 4 ~ "thrifty")
#' match_rules(rules, head(mtcars, 9))
#' colSums(match_rules(rules, mtcars, which = "all"))
#' @export
match_rules <- function(rules, new_data, which = c("first", "all"),
                        control = rule_control()) {
  rules <- as_rule_set(rules)
  which <- arg_match0(which, c("first", "all"))
  options <- engine_options(check_class(control, "rule_control"))
  rules <- if (which == "first") with_veto(rules) else without_veto(rules)
  match_rows(as_source(new_data), rules, which, options)
}

match_rows <- function(x, rules, which, options) {
  UseMethod("match_rows")
}

#' @export
match_rows.default <- function(x, rules, which, options) {
  x <- as_table(x, "new_data")
  plan <- match_plan(rules, x)
  if (which == "all") {
    return(all_rules(rules, x, options))
  }
  match_first(rules, plan, NA_integer_, options)
}

# Each row's first rule, or `none` if it meets none or is deferred.
first_rules <- function(rules, x, none = length(rules) + 1L) {
  match_first(rules, match_plan(rules, x, warn = FALSE), none)
}

match_first <- function(rules, plan, none, options = engine_options()) {
  if (is_all_familiar(rules, plan$table) && !obeys_veto(rules)) {
    return(match_first_cpp(plan, options, none))
  }
  plain <- plain_rules(rules)
  x <- mark_conformed(plan$table, rules$columns)
  plan <- match_plan(plain$rules, x, warn = FALSE)
  number <- c(plain$number, NA)
  first <- match_first_cpp(plan, options, length(number))
  replace(number, is.na(number), none)[first]
}

# A logical matrix of rows by rules, each rule by itself.
all_rules <- function(rules, x, options = engine_options()) {
  plan <- match_plan(standalone_rules(rules), x, warn = FALSE)
  check_cells(rows = plan$rows, rules = length(rules))
  match_all_cpp(plan, options)
}

# Rules and table as the engine's matcher reads them: labels become codes.
# `ranked` counts the levels that have a known order; later ones meet no bound.
# Only conditions count here: see `plain_rules()` for unfamiliar rows.
match_plan <- function(rules, x, arg = "new_data", warn = TRUE) {
  # Each `$` on an object would first look for a method.
  rules <- unclass(rules)
  columns <- complete_columns(rules, x, arg)
  x <- conformed_columns(x, columns, arg, warn)
  conditions <- unclass(rules$conditions)
  column <- match(conditions$column, names(columns))
  value <- conditions$value
  ranked <- rep(Inf, length(value))
  for (i in seq_along(value)) {
    if (!is.character(value[[i]])) next
    levels <- attr(.subset2(x, column[[i]]), "levels")
    value[[i]] <- match(value[[i]], levels, nomatch = 0L)
    ranked[[i]] <- length(columns[[column[[i]]]]$levels)
  }
  list(
    table = x, rows = .row_names_info(x, 2L), column = column,
    op = conditions$op, value = value, ranked = ranked,
    members = rules$members, sizes = rules$sizes
  )
}

# Hand-typed rules may leave a column's type or order of levels to the data.
complete_columns <- function(rules, x, arg) {
  columns <- rules$columns
  for (name in names(columns)) {
    spec <- columns[[name]]
    if (spec$type == "number") next
    if (is.null(spec$levels) && (spec$type == "any" || has_levels(spec))) {
      columns[[name]] <- found_spec(rules, align_names(x, name), name, arg)
    }
    if (spec$type == "ordered") {
      mine <- which(rules$conditions$column == name)
      check_bound_labels(take_rows(rules$conditions, mine), columns)
    }
  }
  columns
}

found_spec <- function(rules, x, name, arg) {
  typed <- rules$columns[[name]]
  if (typed$type == "category") {
    labelled <- !is.null(value_labels(x[[name]]))
    found <- if (labelled) describe_column(x[[name]], name)
    coded <- labelled && tests_codes(rules, name, found)
    return(if (coded) by_codes(found) else typed)
  }
  check_has_columns(x, name, arg)
  found <- describe_column(x[[name]], name)
  if (typed$type == "ordered" && found$type != "ordered") {
    check_known_order(typed, name)
  }
  found
}

# Figures hold only for the order of levels in the rows that they were counted
# on, so rules that left that order to the data now keep it.
with_known_orders <- function(rules, x, arg) {
  ordered <- spec_types(rules$columns) == "ordered"
  rules$columns[ordered] <- complete_columns(rules, x, arg)[ordered]
  rules
}

# Rules on a labelled column may name its codes, as in `sex == 1`.
columns_as_tested <- function(columns, rules) {
  for (name in intersect(names(rules$columns), names(columns))) {
    if (tests_codes(rules, name, columns[[name]])) {
      columns[[name]] <- by_codes(columns[[name]])
    }
  }
  columns
}

tests_codes <- function(rules, name, spec) {
  if (!is.character(spec$codes)) {
    return(rules$columns[[name]]$type == "number")
  }
  values <- tested_values(rules, name)
  any(values %in% spec$codes) && !any(values %in% names(spec$codes))
}

# For rules that were typed with no data. `labels_in(name)` gives those that a
# column of the rows has.
warn_absent_labels <- function(rules, labels_in) {
  typed <- function(spec) spec$type == "category" && is.null(spec$levels)
  for (name in names(Filter(typed, rules$columns))) {
    warn_unknown_labels(tested_values(rules, name), labels_in(name), name)
  }
}

# A label that a column lacks is most likely misspelt.
warn_unknown_labels <- function(labels, levels, name) {
  unknown <- setdiff(labels, levels)
  if (length(unknown) > 0L) {
    warn_user(
      "Column {.val {name}} has no {cli::qty(unknown)}categor{?y/ies}
       {.val {unknown}}."
    )
  }
}

tested_values <- function(rules, name) {
  unlist(rules$conditions$value[rules$conditions$column == name])
}
