# A rule set is plain data. Rules share one table of distinct `conditions`:
# `members` holds their row numbers, rule after rule, and `sizes` says how many
# belong to each rule. `measures` has one row per rule. `info` says where the
# rules came from: `notes` are printed, and `seen` is the fingerprint of the
# rows that chose them.

rule_set_format <- 2L

# Fields that a rule set has only where they apply:
# * `rule_names`: one for each rule, "" if it has none.
# * `decision`: from `new_decision()`, by which the rules are judged.
# * `familiar`, `defer_unfamiliar`: see rules-unfamiliar.R.
trait_names <- c("rule_names", "decision", "familiar", "defer_unfamiliar")

new_rule_set <- function(conditions, members, sizes, class, columns, ordered,
                         measures = NULL, info = list()) {
  used <- which(tabulate(members, nrow(conditions)) > 0L)
  if (length(used) < nrow(conditions)) {
    renumbered <- integer(nrow(conditions))
    renumbered[used] <- seq_along(used)
    members <- renumbered[members]
    conditions <- take_rows(conditions, used)
  }
  structure(class = "rule_set", list(
    format_version = rule_set_format, conditions = conditions,
    members = members, sizes = sizes, class = class,
    columns = columns[names(columns) %in% conditions$column], ordered = ordered,
    measures = measures %||% new_table(list(), length(sizes)), info = info
  ))
}

rule_traits <- function(rules) {
  Filter(Negate(is.null), unclass(rules)[trait_names])
}

# Sets those of `traits` that are named, or removes them if NULL.
with_traits <- function(rules, traits) {
  fields <- unclass(rules)
  all <- rule_traits(rules)
  all[names(traits)] <- traits
  all$familiar <- all[["familiar"]][
    intersect(names(rules$columns), names(all[["familiar"]]))
  ]
  if (!any(nzchar(all[["rule_names"]]))) {
    all$rule_names <- NULL
  }
  all <- Filter(length, all[trait_names])
  if (length(all) > 0L) {
    fields$format_version <- rule_set_format
  }
  structure(
    c(fields[setdiff(names(fields), trait_names)], all), class = class(rules)
  )
}

# From a list of rules, each a list of conditions. `class` is a factor.
build_rule_set <- function(rules, class, columns, ordered, ...) {
  rules <- lapply(rules, simplify_conditions, columns)
  impossible <- which(vapply(rules, is.null, NA))
  if (length(impossible) > 0L) {
    stop_input(
      "No row can meet rule {impossible[[1]]}: its conditions contradict each
       other."
    )
  }
  conditions <- conditions_as_table(do.call(c, unname(rules)))
  new_rule_set(
    conditions, first_equal(conditions), unname(lengths(rules)), class,
    columns, ordered, ...
  )
}

# For each condition, the number of the first that equals it.
first_equal <- function(conditions) {
  keys <- condition_keys(conditions)
  match(keys, keys)
}

# The rule that each of `members` belongs to.
member_rules <- function(rules) {
  rep.int(seq_along(rules$sizes), rules$sizes)
}

# Splits a vector that runs parallel to `members` into one element per rule.
split_by_rule <- function(values, rules) {
  numbers <- as.character(seq_along(rules$sizes))
  unname(split(values, new_classes(member_rules(rules), numbers)))
}

# The inverse of `build_rule_set()`.
rules_as_list <- function(rules) {
  split_by_rule(conditions_as_list(rules$conditions)[rules$members], rules)
}

check_format <- function(x, newest, what) {
  if (!isTRUE(x$format_version <= newest)) {
    stop_input(c(
      "This {what} has format version {describe_value(x$format_version)}, and
       the newest that this release reads is {newest}.",
      i = "Update partialrules."
    ))
  }
  x
}

#' Convert to a rule set
#'
#' @param x A `rule_set`, or an object that holds rules. A [partial_rules()]
#'   fit gives the rules that it uses, and calibrated rules lose their counts.
#'   For rpart, C5.0 and arules, see [as_rule_set_models].
#' @param ... Passed to methods.
#' @return A [rule_set()].
#' @examples
#' fit <- partial_rules(Species ~ ., iris, black_box = "rpart")
#' as_rule_set(fit)
#' @export
as_rule_set <- function(x, ...) {
  UseMethod("as_rule_set")
}

#' @export
as_rule_set.rule_set <- function(x, ...) {
  check_no_dots(...)
  check_format(x, rule_set_format, "rule set")
}

#' @export
as_rule_set.default <- function(x, ...) {
  stop_input(c(
    "Rules were expected, not {describe_value(x)}.",
    i = "See {.fn rule_set} and {.fn as_rule_set}."
  ))
}

#' @export
length.rule_set <- function(x) {
  length(x$sizes)
}

#' @export
`[.rule_set` <- function(x, i) {
  if (missing(i)) {
    return(x)
  }
  kept <- if (is.numeric(i) || is.logical(i)) seq_along(x$sizes)[i] else NA
  if (anyNA(kept)) {
    stop_input("Rules are picked by their number, from 1 to {length(x)}.")
  }
  # In a list, a rule's figures depend on the rules before it.
  prefix <- identical(kept, seq_along(kept))
  measured <- prefix || !x$ordered
  whole <- prefix && length(kept) == length(x)
  starts <- cumsum(x$sizes) - x$sizes + 1L
  picked <- new_rule_set(
    x$conditions, x$members[sequence(x$sizes[kept], starts[kept])],
    x$sizes[kept], x$class[kept], x$columns, x$ordered,
    measures = if (measured) take_rows(x$measures, kept),
    info = if (whole) x$info else inherited_info(x$info, measured)
  )
  traits <- rule_traits(x)
  traits$rule_names <- x$rule_names[kept]
  with_traits(picked, traits)
}

# The default method would overwrite a part of the underlying list.
#' @export
`[<-.rule_set` <- function(x, i, value) {
  stop_input(c(
    "A rule cannot be replaced in place.",
    i = "Pick and join rules instead, as in {.code c(rules[1], new, rules[3])}."
  ))
}

inherited_info <- function(info, measured) {
  info[intersect(names(info), c("seen", if (measured) "measured_on"))]
}

#' @export
rev.rule_set <- function(x) {
  x[rev(seq_along(x$sizes))]
}

#' @export
c.rule_set <- function(...) {
  sets <- lapply(unname(list(...)), as_rule_set)
  field <- function(name) lapply(sets, `[[`, name)
  ordered <- unique(unlist(field("ordered")))
  if (length(ordered) > 1L) {
    stop_input(c(
      "An ordered and an unordered rule set cannot be joined.",
      i = "Give {.fn rule_set} the same {.arg ordered} as the other set."
    ))
  }
  conditions <- conditions_as_table(
    do.call(c, lapply(field("conditions"), conditions_as_list))
  )
  counts <- vapply(field("conditions"), nrow, 0L)
  members <- unlist(Map(`+`, field("members"), cumsum(counts) - counts))
  classes <- unique(unlist(lapply(field("class"), levels)))
  columns <- Reduce(merge_columns, field("columns"))
  check_bound_labels(conditions, columns)
  seen <- Find(Negate(is.null), lapply(field("info"), `[[`, "seen"))
  joined <- new_rule_set(
    conditions, first_equal(conditions)[members], unlist(field("sizes")),
    factor(unlist(lapply(field("class"), as.character)), classes),
    columns, ordered, info = if (is.null(seen)) list() else list(seen = seen)
  )
  with_traits(joined, joined_traits(sets))
}

joined_traits <- function(sets) {
  field <- function(name) lapply(sets, `[[`, name)
  familiar <- do.call(c, field("familiar"))
  list(
    rule_names = unlist(lapply(sets, function(set) {
      set$rule_names %||% character(length(set))
    })),
    decision = shared_decision(field("decision")),
    # The first set to know a column goes on treating it as it did.
    familiar = familiar[!duplicated(names(familiar))],
    defer_unfamiliar = unlist(field("defer_unfamiliar"))[1L]
  )
}

# Sets without a decision, such as rules typed by hand, take that of the others.
shared_decision <- function(decisions) {
  decisions <- Filter(Negate(is.null), decisions)
  if (length(decisions) == 0L) {
    return(NULL)
  }
  first <- decisions[[1L]]
  agrees <- function(other) {
    order <- rownames(first$costs)
    if (!is.null(order) && setequal(order, rownames(other$costs))) {
      return(all(check_costs(other$costs, order) == first$costs))
    }
    is.null(order) && identical(other$threshold, first$threshold)
  }
  if (all(vapply(decisions, agrees, NA))) {
    return(first)
  }
  warn_user(c(
    "The rules were made for different thresholds or costs, so the joined set
     has none.",
    i = "Give {.fn venn_calibrate} the {.arg threshold} or {.arg costs} to judge
         them by."
  ))
  NULL
}

# The same rules as a list or as an unordered set. Measures do not carry over.
with_order <- function(rules, ordered) {
  if (ordered == rules$ordered) {
    return(rules)
  }
  rules$ordered <- ordered
  rules$measures <- new_table(list(), length(rules))
  rules$info <- inherited_info(rules$info, measured = FALSE)
  rules
}

# The same rules, without the conditions that their `columns` make redundant.
simplify_rules <- function(rules) {
  simplest <- build_rule_set(
    rules_as_list(rules), rules$class, rules$columns, rules$ordered,
    rules$measures, rules$info
  )
  with_traits(simplest, rule_traits(rules))
}
