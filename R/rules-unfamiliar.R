# The rules of a fit know what is `familiar`: for each column, whether several
# training rows showed `gaps`, and which `levels`. A row is unfamiliar if a rule
# that it reaches tests a column in which it has anything else.

# The rules, deferring what the table `x` shows too seldom.
with_familiar <- function(rules, x, defer = TRUE) {
  if (!defer) {
    return(without_deferral(rules))
  }
  x <- conformed_columns(x, rules$columns, "x")
  familiar <- lapply(x, function(column) {
    shown <- list(gaps = sum(is.na(column)) >= fewest_rows)
    shown$levels <- if (is.factor(column)) common_labels(column)
    shown
  })
  # A deferred row needs no place in the scale of an ordered factor.
  for (name in names(which(spec_types(rules$columns) == "ordered"))) {
    spec <- rules$columns[[name]]
    kept <- c(familiar[[name]]$levels, tested_values(rules, name))
    spec$pooled <- if (!all(spec$levels %in% kept)) TRUE
    spec$levels <- intersect(spec$levels, kept)
    rules$columns[[name]] <- spec
  }
  with_traits(rules, list(familiar = familiar, defer_unfamiliar = TRUE))
}

defers_unfamiliar <- function(rules) {
  isTRUE(rules$defer_unfamiliar)
}

# A list with a plain `else` decides every row that is familiar and not vetoed.
can_defer <- function(rules) {
  guarded <- defers_unfamiliar(rules) || !is.null(rules[["veto"]])
  rules$ordered && (all(rules$sizes > 0L) || guarded)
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
# that each has in the set given. A list that defers unfamiliar or vetoed rows
# gets guard rules, whose number and class are NA.
plain_rules <- function(rules) {
  plain <- with_unfamiliar_guards(rules)
  if (obeys_veto(rules)) with_veto_guards(plain, rules) else plain
}

with_unfamiliar_guards <- function(rules) {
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
  plain <- pack_rules(tests[place], rules$class[number], rules$columns, TRUE)
  list(rules = plain, number = number)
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
  pack_rules(tests, rules$class, rules$columns, rules$ordered)
}

# A quick look at a conformed table, after which most need no guards.
is_all_familiar <- function(rules, x) {
  familiar <- if (defers_unfamiliar(rules)) rules$familiar
  for (name in names(familiar)) {
    shown <- familiar[[name]]
    column <- .subset2(x, name)
    levels <- attr(column, "levels")
    rare <- !is.null(levels) && !all(levels %in% shown$levels) &&
      !all(observed_classes(column) %in% shown$levels)
    if (rare || (!shown$gaps && anyNA(column))) {
      return(FALSE)
    }
  }
  TRUE
}

without_deferral <- function(rules) {
  with_traits(rules, list(familiar = NULL, defer_unfamiliar = NULL))
}

unfamiliar_note <- function(rules) {
  if (defers_unfamiliar(rules)) {
    paste(
      "A row is deferred if it reaches a test of a gap or a category that",
      "fewer than", fewest_rows, "training rows had."
    )
  }
}
