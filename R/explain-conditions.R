# The conditions by which a list forces a row's decision.

# A bound that more than this share of the other rows meet says too little.
most_common_bound <- 0.2

# `reason_parts()` for the `rows` of a case that `plan` has, in order of rank. A
# condition is `telling` if most rows with another decision fail it, and `idle`
# if it is not and only says that there is a value. Each has its `effect`.
rule_conditions <- function(case, rows, plan, style) {
  fit <- case$fit
  names <- as.character(names(plan$columns))
  shares_in <- function(name, spread) {
    cell_shares(plan$columns[[name]], spread[[name]], column_spec(fit, name))
  }
  columns <- Map(function(name, cells, group) {
    shares <- shares_in(name, case$spread)
    c(cells[c("widening", "ranked")], list(group = group, shares = shares))
  }, names, plan$columns, column_groups(names, style))
  found <- within_step_limit(
    find_reasons_cpp(plan, columns, style$most, engine_options())
  )
  findings <- describe_findings(found, plan$columns, style$titles)
  others <- lapply(names, shares_in, case$typical)[found$column]
  common <- as.double(Map(\(all, some) sum(all[some]), others, found$cells))
  findings$telling <- c(common < 0.5 | is.null(case$typical), TRUE)
  findings$loose <- c(common > most_common_bound, FALSE)
  findings$idle <- findings$idle & !findings$telling
  # An answer without findings has the last, which is about no column.
  sizes <- pmax(found$sizes, 1L)
  members <- rep(nrow(findings), sum(sizes))
  members[rep(found$sizes > 0L, sizes)] <- found$members
  answer <- found$reason
  at <- sequence(sizes[answer], (cumsum(sizes) - sizes + 1L)[answer])
  parts <- take_rows(findings, members[at])
  parts$row <- rep.int(rows, sizes[answer])
  weigh_conditions(case, parts)
}

# A loose bound gives way to the row's own value, and to the side on which that
# counts. The side of the bound may be the other one.
weigh_conditions <- function(case, parts) {
  names <- replace(parts$column, parts$idle, NA)
  found <- column_effects(case, parts$row, names)
  parts$effect <- replace(found$effect, parts$idle, -Inf)
  side <- lead_sides(found$lead * (found$effect > least_effect))
  loose <- parts$loose & !is.na(side)
  parts$text[loose] <- NA
  unsided <- loose | is.na(parts$side)
  parts$side[unsided] <- side[unsided]
  parts
}

# Without a summary, every cell counts as equally common.
cell_shares <- function(cells, spread, spec) {
  count <- nrow(cells$met)
  if (is.null(spread)) {
    return(rep(1 / count, count))
  }
  missing <- spread$missing %||% 0
  as.vector(sum_by(
    c(spread$shares * (1 - missing), missing),
    cells_of(c(spread$values, NA), cells, spec), count
  ))
}

# A last finding has no condition. One on a set of values has no text, since the
# row's own value is plainer.
describe_findings <- function(found, columns, titles) {
  names <- as.character(names(columns))[found$column]
  specs <- lapply(columns, `[[`, "spec")
  conditions <- Map(cell_conditions, names, columns[found$column], found$cells)
  sizes <- c(lengths(conditions, use.names = FALSE), 0L)
  as_rules <- new_rule_set(
    conditions_as_table(do.call(c, unname(conditions))), seq_len(sum(sizes)),
    sizes, factor(sizes), specs, ordered = FALSE
  )
  ops <- vapply(conditions, \(some) toString(lapply(some, `[[`, "op")), "")
  text <- rep(NA_character_, length(names))
  for (i in which(!ops %in% c("in", "not in"))) {
    words <- conditions_words(conditions[[i]], specs[[names[[i]]]])
    text[[i]] <- paste(titles[[names[[i]]]], words)
  }
  parts <- reason_parts(
    seq_along(sizes), "rule", c(names, NA), rule_text(as_rules),
    c(text, "The rules give every row this decision"),
    c(c("low", "low", "high", "high")[match(ops, bound_ops)], NA)
  )
  parts$idle <- c(ops == "present", FALSE)
  parts
}
