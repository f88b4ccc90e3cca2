# `monotone` names, for some columns, the class that a higher value can only
# move a row towards. Rules for that class may then only bound the column from
# below, and rules for the other class only from above. Of bands it names the
# first or last, and rules for those between may not bound the column.

check_monotone <- function(monotone, classes, banded = FALSE) {
  if (length(monotone) == 0L) {
    return(NULL)
  }
  valid <- is.atomic(monotone) && rlang::is_named(monotone) &&
    !anyDuplicated(names(monotone))
  if (!valid) {
    stop_input(
      "{.arg monotone} must be classes named by column, as in
       {.code c(income = \"good\")}, not {describe_value(monotone)}."
    )
  }
  if (length(classes) != 2L && !banded) {
    stop_input("{.arg monotone} needs two classes, not {length(classes)}.")
  }
  ends <- classes[c(1L, length(classes))]
  towards <- stats::setNames(as.character(monotone), names(monotone))
  if (!all(towards %in% ends)) {
    stop_input(
      "{.arg monotone} names {.val {setdiff(towards, ends)}}, not among the
       {if (banded) 'outer bands' else 'classes'} {.val {ends}}."
    )
  }
  towards
}

# For each class that columns lead `towards` (a row), and each of `classes`: 1
# if its rules may ask for high values, -1 for low ones, and 0 for neither.
monotone_sides <- function(towards, classes) {
  ends <- c(-1, double(length(classes) - 2L), 1)
  outer(ends[match(towards, classes)], ends)
}

check_monotone_columns <- function(monotone, x, columns) {
  absent <- setdiff(names(monotone), names(x))
  if (length(absent) > 0L) {
    stop_input("{.arg monotone} names {.val {absent}}, not among the columns.")
  }
  types <- spec_types(columns[intersect(names(monotone), names(columns))])
  unordered <- names(types)[types == "category"]
  if (length(unordered) > 0L) {
    stop_input(c(
      "{.arg monotone} names {.val {unordered}}, whose categories have no
       order.",
      i = "Give them one with {.fn ordered}."
    ))
  }
}

# A matrix of conditions by the classes that rules may give. It has no cells if
# nothing is barred. The `added` conditions after those of `binning` all are.
# Those `contrary` to the black box are too, unless `monotone` speaks for them.
barred_conditions <- function(binning, settings, added = 0L, contrary = NULL) {
  given <- rule_classes(settings)
  if (is.null(settings$monotone) && added == 0L && is.null(contrary)) {
    return(matrix(FALSE, 0L, 0L))
  }
  towards <- c(settings$monotone, character())[binning$conditions$column]
  last <- vapply(binning$bins, `[[`, 0, "count")[binning$column] - 1
  rises <- binning$low > 0 & binning$high == last
  falls <- binning$low == 0 & binning$high < last
  sides <- monotone_sides(towards, settings$classes)[, given, drop = FALSE]
  barred <- ifelse(
    !is.na(sides) & (rises | falls), sides != rises - falls,
    if (is.null(contrary)) FALSE else contrary[, given]
  )
  rbind(barred, matrix(TRUE, added, length(given)))
}

# A ready rule obeys if no value meets a condition that a value further towards
# its class fails. `x` shows which values a column can take.
check_monotone_rules <- function(rules, monotone, x, arg) {
  conditions <- conditions_as_list(rules$conditions)[rules$members]
  columns <- rules$conditions$column[rules$members]
  owners <- member_rules(rules)
  for (i in which(columns %in% names(monotone))) {
    condition <- conditions[[i]]
    sides <- monotone_sides(monotone[[condition$column]], levels(rules$class))
    side <- sides[[as.integer(rules$class)[[owners[[i]]]]]]
    if (!condition_direction(condition, x) %in% c(0, side)) {
      stop_input(c(
        "Rule {owners[[i]]} of {.arg {arg}} goes against {.arg monotone} in
         {.val {condition$column}}: {.code {rule_text(rules[owners[[i]]])}}.",
        i = "A rule for {.val {as.character(rules$class[[owners[[i]]]])}} may
             {switch(side + 2, 'only ask for low', 'ask for no',
             'only ask for high')} values of it."
      ))
    }
  }
}

# 1 if a condition asks for high values, -1 for low ones, 0 if the value does
# not matter, and NA if it asks for some in between.
condition_direction <- function(condition, x) {
  op <- condition$op
  if (!op %in% c("in", "not in")) {
    return((op %in% lower_ops) - (op %in% upper_ops))
  }
  column <- x[[condition$column]]
  values <- levels(column) %||%
    sort(unique(c(unclass(column), condition$value)))
  # Unless a number is a flag, new rows can go past the values seen.
  if (!is.factor(column) && length(values) > 2L) {
    values <- c(-Inf, values, Inf)
  }
  steps <- diff(xor(values %in% condition$value, op == "not in"))
  if (any(steps > 0) && any(steps < 0)) NA else sum(steps)
}
