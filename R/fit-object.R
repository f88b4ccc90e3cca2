# A fit keeps the whole list and its evidence, so that it can be cut elsewhere
# without the rows.
# * `spec`, `task`: see fit-spec.R and task.R. `classes` are the decisions.
# * `layout`: how to read a new table, from `new_layout()`.
# * `rules`, `cut`: the whole list, and how many of its rules are in use.
# * `limits`, `judged`: on each budget, and each prefix's use of it.
# * `evidence`: from `gather_evidence()`.
# * `areas`: from `ranking_areas()`, on the rows `held_out`. A tally by score
#   would keep the outcome of whoever has a score to themselves.
# * `overrules`: from `rule_overrules()`, on those rows too. It may be NULL.
# * `ledger`, `stopped`: from `new_ledger()` and `vetoed_rows()`, likewise.
# * `outside`: for each piece made elsewhere, did it see the validation rows?
#   For the black box, any held-out rows count: see `is_flattered()`.
# * `in_pipeline`: see rules-pipeline.R.
# * `column_summary`, `breaches`, `record`: from `new_column_summary()`,
#   `monotone_breaches()` and `new_record()`. Each may be NULL.
new_fit <- function(spec, layout, task, black_box, rules, limits, judged,
                    evidence, held_out, ...) {
  stopifnot(
    inherits(rules, "rule_set"), rules$ordered,
    inherits(black_box, "black_box"),
    roles %in% names(evidence), identical(levels(rules$class), task$decisions),
    vapply(judged[names(limits)], NROW, 0L) == length(rules) + 1L
  )
  fit <- list(
    format_version = saved_format, spec = spec, layout = layout, task = task,
    classes = task$decisions, black_box = black_box, rules = rules,
    cut = max(longest_within(judged, limits), rules$info$approved),
    limits = limits, judged = judged[!names(judged) %in% c("tally", "gross")],
    evidence = evidence, ...
  )
  scored <- count_rows(held_out, rules, task, score_keys(held_out, fit))
  fit$areas <- ranking_areas(scored, fit)
  fit$overrules <- rule_overrules(scored, fit)
  fit$ledger <- new_ledger(held_out, fit)
  fit$stopped <- vetoed_rows(held_out, fit)
  structure(fit, class = "partial_rules")
}

with_cut <- function(fit, cut) {
  replace(fit, "cut", cut)
}

check_fit <- function(fit, arg = rlang::caller_arg(fit)) {
  upgrade(check_class(fit, "partial_rules", arg = arg))
}

# The learner's settings, with their defaults filled in.
fit_learner <- function(fit) {
  spec_learner(fit$spec, fit$classes)
}

#' @rdname as_rule_set
#' @export
as_rule_set.partial_rules <- function(x, ...) {
  check_dots_empty()
  x <- check_fit(x)
  x$rules[seq_len(x$cut)]
}
