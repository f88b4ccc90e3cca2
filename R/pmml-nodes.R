# A list as the nodes of a tree, of which the first to be true decides. An
# element is a vector of lines, and a predicate is one element.

# `plain` comes from `plain_rules()`. Each way to be deferred, by a guard or by
# reaching the end, has a node for each of the `scores` rules and one for none.
pmml_nodes <- function(plain, reasons, scores, deferred) {
  tests <- c(pmml_rule_tests(plain$rules), list(list()))
  number <- c(plain$number, NA)
  score_tests <- c(if (!is.null(scores)) pmml_rule_tests(scores), list(list()))
  score_classes <- c(as.character(scores$class), deferred)
  nodes <- lapply(seq_along(tests), function(i) {
    if (!is.na(number[[i]])) {
      class <- as.character(plain$rules$class[[i]])
      return(pmml_node(number[[i]], class, tests[[i]], reasons[[number[[i]]]]))
    }
    why <- if (isTRUE(plain$vetoed[i])) "_vetoed_" else "_unfamiliar_"
    ids <- paste0(
      "deferred", if (i < length(tests)) paste0(why, i),
      c(sprintf("_score_%d", seq_along(scores$sizes)), "")
    )
    both <- lapply(score_tests, function(test) c(tests[[i]], test))
    Map(pmml_node, ids, score_classes, both)
  })
  c(if (!is.null(scores)) pmml_invalid_score(scores, deferred), nodes)
}

# An `Interval` of valid scores would make some engines refuse a missing one.
pmml_invalid_score <- function(scores, deferred) {
  outside <- lapply(scores$info$invalid, pmml_condition, scores$columns[[1L]])
  pmml_node("deferred_invalid_score", deferred, list(pmml_join(outside, "or")))
}

pmml_node <- function(id, class, predicates, reason = NULL) {
  xml_element("Node", id = id, score = class, children = c(
    if (!is.null(reason)) {
      xml_element("Extension", name = "reason", value = reason)
    },
    pmml_join(predicates, "and")
  ))
}

# For each rule, a list of the predicates that must all hold.
pmml_rule_tests <- function(rules) {
  lapply(rules_as_list(rules), lapply, function(condition) {
    pmml_condition(condition, rules$columns[[condition$column]])
  })
}

pmml_operators <- c(
  "<=" = "lessOrEqual", "<" = "lessThan", ">" = "greaterThan",
  ">=" = "greaterOrEqual", "in" = "equal", "not in" = "notEqual",
  missing = "isMissing", present = "isNotMissing"
)

# A set is written value by value, because engines differ on how the text of an
# `Array` is quoted.
pmml_condition <- function(condition, spec) {
  field <- spec$derived %||% condition$column
  op <- condition$op
  if (op %in% c("missing", "present")) {
    return(pmml_comparison(field, op))
  }
  comparisons <- lapply(condition$value, function(value) {
    compare <- if (is.infinite(value)) pmml_infinite else pmml_comparison
    compare(field, op, value)
  })
  pmml_join(comparisons, if (op == "in") "or" else "and")
}

pmml_comparison <- function(name, op, value = NULL) {
  xml_element(
    "SimplePredicate", field = name, operator = pmml_operators[[op]],
    value = switch(typeof(value),
      logical = tolower(value), integer = , double = format_number(value), value
    )
  )
}

# Engines spell infinity differently, so it is what lies past the last double.
pmml_infinite <- function(name, op, value) {
  # Inwards and outwards, each first with and then without equality.
  ops <- if (value > 0) c("<=", "<", ">=", ">") else c(">=", ">", "<=", "<")
  last <- sign(value) * .Machine$double.xmax
  if (op == ops[[1L]]) {
    pmml_comparison(name, "present")
  } else if (op %in% c(ops[[2L]], "not in")) {
    pmml_comparison(name, ops[[1L]], last)
  } else if (op %in% c(ops[[3L]], "in")) {
    pmml_comparison(name, ops[[4L]], last)
  } else {
    "<False/>"
  }
}

pmml_join <- function(predicates, operator) {
  if (length(predicates) == 0L) {
    return(if (operator == "and") "<True/>" else "<False/>")
  }
  if (length(predicates) == 1L) {
    return(predicates[[1L]])
  }
  xml_element(
    "CompoundPredicate", booleanOperator = operator, children = predicates
  )
}
