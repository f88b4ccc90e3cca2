# Random tables and rules, and a slow matcher that shares no code with the
# package. The generators draw from R's stream, so seed it first.

# One column of each type. Values are few, so that rows often lie on a cut.
random_mixed_table <- function(rows, missing = 0.1) {
  draw <- function(values) values[sample.int(length(values), rows, TRUE)]
  grades <- c("low", "mid", "high", "top")
  x <- data.frame(
    amount = draw(c(-Inf, -2.5, 0, 0.1 + 0.2, 0.3, 0.7996, 0.8004, 7, Inf)),
    count = draw(-3:30),
    dummy = draw(c(0, 1)),
    flag = draw(c(FALSE, TRUE)),
    job = draw(factor(c("cook", "clerk", "", "NA", "owner's"))),
    town = draw(c(LETTERS, letters)),
    grade = draw(ordered(grades, grades)),
    day = draw(as.Date("2020-02-26") + 0:6),
    time = draw(as.POSIXct("2021-03-01", tz = "UTC") + 5400 * 0:6)
  )
  x[] <- lapply(x, function(column) {
    replace(column, stats::runif(rows) < missing, NA)
  })
  x$amount[stats::runif(rows) < missing / 2] <- NaN
  x
}

# A condition on a column of `x`, at values that the column holds.
random_condition <- function(x, column = sample(names(x), 1L)) {
  values <- unique(x[[column]][!is.na(x[[column]])])
  ranked <- is.ordered(values) ||
    !(is.factor(values) || is.character(values) || is.logical(values))
  ops <- c(
    "missing", "present",
    if (length(values) > 0L) c("in", "in", "not in", "not in"),
    if (length(values) > 0L && ranked) rep(c("<=", "<", ">", ">="), 2L)
  )
  op <- sample(ops, 1L)
  if (op %in% c("missing", "present")) {
    return(list(column = column, op = op, value = NULL))
  }
  several <- op %in% c("in", "not in") && !is.logical(values)
  size <- if (several && stats::runif(1L) < 0.5) sample(length(values), 1L)
  value <- plain_values(values[sample.int(length(values), max(1L, size))])
  list(column = column, op = op, value = value)
}

# A column as conditions hold it: labels, logicals or doubles.
plain_values <- function(column) {
  if (is.factor(column) || is.character(column)) {
    as.character(column)
  } else if (is.logical(column)) {
    column
  } else {
    as.double(column)
  }
}

# A list of rules, each a list of conditions that do not contradict each other.
random_rules <- function(x, count, max_conditions = 3L) {
  columns <- describe_columns(x)
  lapply(seq_len(count), function(rule) {
    repeat {
      size <- sample.int(max_conditions, 1L)
      conditions <- replicate(size, random_condition(x), simplify = FALSE)
      if (!is.null(simplify_conditions(conditions, columns))) {
        return(conditions)
      }
    }
  })
}

random_rule_set <- function(x, count, ordered = TRUE, classes = c("no", "yes"),
                            rules = random_rules(x, count)) {
  class <- factor(sample(classes, count, TRUE), classes)
  build_rule_set(rules, class, describe_columns(x), ordered)
}

# `order` is an ordered factor's levels, from the lowest.
slow_meets <- function(condition, x, order = NULL) {
  column <- x[[condition$column]]
  values <- plain_values(column)
  value <- condition$value
  met <- switch(condition$op,
    missing = return(is.na(values)),
    present = TRUE,
    "in" = values %in% value,
    "not in" = !values %in% value,
    if (is.character(value)) {
      order <- if (is.null(order)) levels(column) else order
      match.fun(condition$op)(match(values, order), match(value, order))
    } else {
      match.fun(condition$op)(values, value)
    }
  )
  !is.na(values) & !is.na(met) & met
}

# A logical matrix of rows by rules. `rules` is a rule set, or a list of rules.
slow_match_all <- function(rules, x) {
  columns <- list()
  if (inherits(rules, "rule_set")) {
    columns <- rules$columns
    rules <- rules_as_list(rules)
  }
  met <- matrix(TRUE, nrow(x), length(rules))
  for (rule in seq_along(rules)) {
    for (condition in rules[[rule]]) {
      order <- columns[[condition$column]]$levels
      met[, rule] <- met[, rule] & slow_meets(condition, x, order)
    }
  }
  met
}

slow_match_first <- function(rules, x) {
  met <- slow_match_all(rules, x)
  first <- rep(NA_integer_, nrow(x))
  for (rule in rev(seq_len(ncol(met)))) {
    first[met[, rule]] <- rule
  }
  first
}

# A `rule_control()` for each instruction set, with one thread and with two.
every_engine <- function(...) {
  grid <- expand.grid(
    threads = 1:2, instructions = instruction_sets_cpp(),
    stringsAsFactors = FALSE
  )
  Map(function(threads, instructions) {
    rule_control(threads = threads, instructions = instructions, ...)
  }, grid$threads, grid$instructions)
}
