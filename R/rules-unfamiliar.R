# The rules of a fit know what is `familiar`: for each column, whether training
# showed `gaps`, and which `levels`. A row is unfamiliar if a rule that it
# reaches tests a column in which it has anything else.

# The rules, knowing what the table `x` shows.
with_familiar <- function(rules, x, defer = FALSE) {
  x <- conform_columns(x, rules$columns, "x", warn = FALSE)
  familiar <- lapply(x, function(column) {
    shown <- list(gaps = anyNA(column))
    if (is.factor(column)) {
      shown$levels <- levels(column)[tabulate(column, nlevels(column)) > 0L]
    }
    shown
  })
  with_traits(rules, list(
    familiar = familiar, defer_unfamiliar = if (defer) TRUE
  ))
}

defers_unfamiliar <- function(rules) {
  isTRUE(rules$defer_unfamiliar)
}

# A list with a plain `else` decides every row that is familiar.
can_defer <- function(rules) {
  rules$ordered && (all(rules$sizes > 0L) || defers_unfamiliar(rules))
}

# A table of the conditions that only unfamiliar values meet, each with the
# `first` rule that tests its column.
unfamiliar_tests <- function(rules) {
  tests <- Map(function(name, shown) {
    c(
      if (!shown$gaps) list(new_condition(name, "missing")),
      if (length(shown$levels) > 0L) {
        list(new_condition(name, "not in", shown$levels))
      } else if (!is.null(shown$levels)) {
        list(new_condition(name, "present"))
      }
    )
  }, names(rules$familiar), rules$familiar)
  tests <- conditions_as_table(do.call(c, unname(tests)))
  tested <- rules$conditions$column[rules$members]
  tests$first <- member_rules(rules)[match(tests$column, tested)]
  tests
}

# `rules` that need nothing but their conditions to be matched, and the `number`
# that each has in the set given. A list that defers unfamiliar rows gets guard
# rules, whose number and class are NA.
plain_rules <- function(rules) {
  number <- seq_along(rules$sizes)
  if (!defers_unfamiliar(rules)) {
    return(list(rules = rules, number = number))
  }
  if (!rules$ordered) {
    return(list(rules = standalone_rules(rules), number = number))
  }
  guards <- unfamiliar_tests(rules)
  place <- order(c(guards$first - 0.5, number))
  number <- c(rep(NA, nrow(guards)), number)[place]
  tests <- c(lapply(conditions_as_list(guards), list), rules_as_list(rules))
  list(rules = with_tests(rules, tests[place], number), number = number)
}

# Each rule by itself, closed to the unfamiliar values of its own columns if
# those are deferred.
standalone_rules <- function(rules) {
  if (!defers_unfamiliar(rules)) {
    return(rules)
  }
  guards <- conditions_as_list(unfamiliar_tests(rules))
  tests <- lapply(rules_as_list(rules), function(conditions) {
    # Every other condition already asks for a value.
    can_meet <- function(guard) {
      any(vapply(conditions, function(one) {
        one$column == guard$column &&
          (one$op == "missing") == (guard$op == "missing")
      }, NA))
    }
    c(conditions, lapply(Filter(can_meet, guards), function(guard) {
      new_condition(guard$column, opposite_ops[[guard$op]], guard$value)
    }))
  })
  with_tests(rules, tests, seq_along(tests))
}

with_tests <- function(rules, tests, number) {
  conditions <- conditions_as_table(do.call(c, tests))
  new_rule_set(
    conditions, first_equal(conditions), lengths(tests), rules$class[number],
    rules$columns, rules$ordered
  )
}

# The tests worth a warning. A category that the column's spec lacks has had one
# already, so only levels that were declared and never shown are left.
unreported_tests <- function(rules) {
  tests <- unfamiliar_tests(rules)
  for (i in which(tests$op != "missing")) {
    declared <- rules$columns[[tests$column[[i]]]]$levels
    tests$value[i] <- list(setdiff(declared, tests$value[[i]]))
    tests$op[[i]] <- "in"
  }
  take_rows(tests, which(tests$op == "missing" | lengths(tests$value) > 0L))
}

# A quick look at a conformed table, after which most need no guards.
is_all_familiar <- function(rules, x) {
  familiar <- rules$familiar
  for (name in names(familiar)) {
    shown <- familiar[[name]]
    column <- .subset2(x, name)
    levels <- attr(column, "levels")
    if ((!shown$gaps && anyNA(column)) || !all(levels %in% shown$levels)) {
      return(FALSE)
    }
  }
  TRUE
}

# Warns once if rows of `x`, a conformed table, are unfamiliar.
check_familiar <- function(rules, x) {
  if (is_all_familiar(rules, x)) {
    return(invisible())
  }
  tests <- unreported_tests(rules)
  rows <- Map(function(column, labels) {
    if (!is.null(labels)) {
      which((levels(column) %in% labels)[column])
    } else if (anyNA(column)) {
      which(is.na(column))
    }
  }, .subset(x, tests$column), tests$value)
  if (rules$ordered && any(lengths(rows) > 0L)) {
    last <- first_rules(without_deferral(rules), x)
    rows <- Map(function(at, first) at[last[at] >= first], rows, tests$first)
  }
  warn_unfamiliar(rules, tests, lengths(rows))
}

without_deferral <- function(rules) {
  with_traits(rules, list(defer_unfamiliar = NULL))
}

# `rows` counts those that meet each of `tests` on their way.
warn_unfamiliar <- function(rules, tests, rows) {
  met <- utils::head(which(rows > 0), 10L)
  if (length(met) == 0L) {
    return(invisible())
  }
  what <- ifelse(
    tests$op[met] == "missing", "missing",
    sprintf("{.or {.val {tests$value[[%d]]}}}", met)
  )
  bullets <- sprintf(
    "Column {.val {tests$column[[%d]]}} is %s in %s.", met, what,
    count_text(rows[met], "row")
  )
  warn_user(class = "partialrules_unfamiliar", c(
    "Rules test values that training never showed.",
    stats::setNames(bullets, rep("*", length(met))),
    i = if (defers_unfamiliar(rules)) {
      "These rows are deferred."
    } else {
      "The rules were never tried on such rows. A fit with
       {.code defer_unfamiliar = TRUE} defers them."
    }
  ))
}

unfamiliar_note <- function(rules) {
  if (defers_unfamiliar(rules)) {
    paste(
      "Unfamiliar rows are deferred: those that reach a test of a column in",
      "which they have a gap or a category that training never showed."
    )
  }
}
