# The conditions by which a list forces a row's decision.

# `reason_parts()` for some `rows` of a case, in order of rank. A condition is
# `telling` if most rows with another decision fail it, and `idle` if it is not
# and only says that there is a value.
rule_conditions <- function(case, rows, style) {
  fit <- case$fit
  # That a value is familiar is no reason to give anyone.
  plan <- cell_plan(without_deferral(as_rule_set(fit)), take_rows(case$x, rows))
  names <- as.character(names(plan$columns))
  shares_in <- function(name, spread) {
    cell_shares(plan$columns[[name]], spread[[name]], column_spec(fit, name))
  }
  columns <- Map(function(name, cells, group) {
    shares <- shares_in(name, case$spread)
    c(cells[c("widening", "ranked")], list(group = group, shares = shares))
  }, names, plan$columns, column_groups(names, style$dictionary))
  found <- within_step_limit(
    find_reasons_cpp(plan, columns, style$most, engine_options())
  )
  findings <- describe_findings(found, plan$columns, style$titles)
  others <- lapply(names, shares_in, case$typical)[found$column]
  common <- as.double(Map(\(all, some) sum(all[some]), others, found$cells))
  findings$telling <- c(common < 0.5 | is.null(case$typical), TRUE)
  findings$idle <- findings$idle & !findings$telling
  # An answer without findings has the last, which is about no column.
  sizes <- pmax(found$sizes, 1L)
  members <- rep(nrow(findings), sum(sizes))
  members[rep(found$sizes > 0L, sizes)] <- found$members
  answer <- found$reason
  at <- sequence(sizes[answer], (cumsum(sizes) - sizes + 1L)[answer])
  parts <- take_rows(findings, members[at])
  parts$row <- rep.int(rows, sizes[answer])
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

# A last finding has no condition.
describe_findings <- function(found, columns, titles) {
  names <- as.character(names(columns))[found$column]
  specs <- lapply(columns, `[[`, "spec")
  conditions <- Map(cell_conditions, names, columns[found$column], found$cells)
  words <- as.character(Map(conditions_words, conditions, specs[found$column]))
  sizes <- c(lengths(conditions, use.names = FALSE), 0L)
  as_rules <- new_rule_set(
    conditions_as_table(do.call(c, unname(conditions))), seq_len(sum(sizes)),
    sizes, factor(sizes), specs, ordered = FALSE
  )
  ops <- vapply(conditions, \(some) toString(lapply(some, `[[`, "op")), "")
  parts <- reason_parts(
    seq_along(sizes), "rule", c(names, NA), rule_text(as_rules),
    c(paste(titles[names], words), "The rules give every row this decision"),
    c(c("low", "low", "high", "high")[match(ops, bound_ops)], NA)
  )
  parts$idle <- c(ops == "present", FALSE)
  parts
}

# `parts` with the `label` of each value that has one, and every `side`: as the
# condition says, or else beside the rows with another decision.
with_sides <- function(case, parts) {
  parts$label <- rep(NA_character_, nrow(parts))
  for (at in split(seq_len(nrow(parts)), parts$column)) {
    name <- parts$column[[at[[1L]]]]
    spec <- column_spec(case$fit, name)
    column <- conformed_column(case$fit, case$x, name)[parts$row[at]]
    if (has_levels(spec) || spec$type == "logical") {
      parts$label[at] <- as.character(column)
    }
    usual <- case$typical[[name]]
    above <- sign(outer(as.double(column), as.double(usual$values), `-`))
    lead <- replace(above, is.na(above), 0) %*% as.double(usual$shares)
    side <- c("low", NA, "high")[2 + sign(lead) * (spec$type != "category")]
    side <- ifelse(is.na(parts$side[at]), side, parts$side[at])
    parts$side[at] <- replace(side, is.na(column), "missing")
  }
  parts
}
