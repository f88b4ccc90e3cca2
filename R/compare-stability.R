#' How much a list depends on its rows
#'
#' Repeats a fit on random parts of its data, and counts how often the refits
#' use its conditions and make its decisions. The parts keep `groups` whole, and
#' overlap, so fits to fresh rows may differ more.
#'
#' Refits have the fit's settings, but no `previous` list. Only a black box that
#' was fitted by a method's name is fitted anew. For a fit saved by version
#' 0.1.1, give `rule_columns` again. Results follow [set.seed()] under any
#' `future::plan()`.
#'
#' @param fit A [partial_rules()] fit whose list was learned.
#' @param data The data frame that `fit` was made from. Refits are compared on
#'   up to 20,000 of its rows, unweighted.
#' @param times Integer, 1 to 1,000. The number of refits.
#' @param ... For `rule_stability()`, arguments of [partial_rules()] to replace
#'   the fit's own. `NULL` restores a default, and `split` must be shares.
#' @param y,weights,groups Each a column's name or a value for each row, if the
#'   fit had them and they were not columns of its data.
#' @param share Number between 0 and 1. The rows, or groups, of each refit.
#' @param x A result of `rule_stability()`.
#' @param by String: `"rule"`, `"condition"` or `"refit"`.
#' @return A `rule_stability`, which has a [plot][plot.rule_stability] and holds
#'   no rows. `tidy()` gives:
#'   * By `"rule"`: `rule` (`NA` for deferral), `text`, `class` and `rows`. Then
#'     the share of those that refits decide alike, on average (`agreement`), at
#'     worst (`least_agreement`) and `by_rule`, or `NA` for under five rows.
#'     `kept` is the share of refits with the very rule.
#'   * By `"condition"`: `text`, `column`, and the share of refits that use it
#'     (`exact`), its column (`column_used`), or a test of that column that
#'     correlates with it by 0.85 either way (`alike`).
#'   * By `"refit"`: `refit`, `rules`, `coverage`, `agreement`, and the share of
#'     the two lists' conditions that are alike (`shared`).
#' @seealso [compare_fits()]
#' @examplesIf rlang::is_installed(c("ggplot2", "rpart"))
#' set.seed(1)
#' fit <- partial_rules(Species ~ ., iris, black_box = "rpart")
#' stability <- rule_stability(fit, iris, times = 3)
#' stability
#' tidy(stability, by = "refit")
#' plot(stability)
#' @export
rule_stability <- function(fit, data, times = 10, ..., y = NULL, weights = NULL,
                           groups = NULL, share = 0.8) {
  fit <- check_fit(fit)
  rlang::check_required(data)
  times <- check_count(times, 1, 1000)
  share <- check_number(share, 0, 1, open = c("min", "max"))
  data <- as_table(data)
  check_has_rows(data)
  # Every refit's rows are drawn before the first starts.
  check_cells(rows = nrow(data), refits = times)
  spec <- refit_spec(fit, list(...))
  draws <- draw_arguments(
    data, rlang::enquo(weights), rlang::enquo(groups), fit$layout
  )
  rows <- refit_rows(fit, data, y, draws)
  x <- take_rows(rows$x, spread_rows(nrow(data), most_compared_rows))
  own <- describe_fit(fit, x)
  tasks <- lapply(seq_len(times), function(time) {
    role <- draw_roles(c(share, 1 - share, 0), rows$strata, rows$groups)
    list(rows = which(role == 1L), seed = sample.int(.Machine$integer.max, 1L))
  })
  refits <- map_fits(
    tasks, measure_refit, rows, spec, x, own, RNGkind(),
    title = if (interactive()) "Refitting"
  )
  structure(class = "rule_stability", list(
    rules = compared_rules(fit), classes = fit$classes, share = share,
    grouped = !is.null(rows$groups), refitted = !spec$supplied,
    rows = tabulate(own$slot, fit$cut + 1L),
    decisions = tabulate(own$class, length(fit$classes)),
    refits = do.call(Map, c(list(cbind), refits))
  ))
}

most_compared_rows <- 20000L
least_alike_correlation <- 0.85

# As `decide_rows()`, with the `rules` and which rows have `met` each condition.
describe_fit <- function(fit, x, classes = fit$classes) {
  rules <- as_rule_set(fit)
  conditions <- conditions_as_list(rules$conditions)
  alone <- build_rule_set(
    lapply(conditions, list),
    new_classes(rep(1L, length(conditions)), classes), rules$columns, FALSE
  )
  met <- all_rules(alone, x)
  c(decide_rows(fit, x, classes), list(rules = rules, met = met))
}

# One refit, set against the fit's `own` description on the rows `x`. Each
# figure is a vector: by slot, rule, class or condition, or of length one.
measure_refit <- function(task, rows, spec, x, own, generator) {
  classes <- levels(own$class)
  # What a fit has to say about these rows was said when it was first made.
  other <- suppressMessages(classes = "partialrules_message", suppressWarnings(
    keeping_seed({
      set.seed(task$seed, generator[[1L]], generator[[2L]], generator[[3L]])
      describe_fit(refit(rows, task$rows, spec), x, classes)
    }),
    classes = "partialrules_warning"
  ))
  same <- other$class == own$class
  slots <- length(own$rules) + 1L
  changes <- rule_changes(other$rules, own$rules)
  pairs <- condition_pairs(own, other)
  found <- lapply(pairs, function(pair) rowSums(pair) > 0)
  c(found, list(
    same = tabulate(own$slot[same], slots),
    by_rule = tabulate(own$slot[same & !is.na(other$rule)], slots),
    same_class = tabulate(own$class[same], length(classes)),
    kept = changes$status[!is.na(changes$new)] == "kept",
    rules = length(other$rules), coverage = mean(!is.na(other$rule)),
    shared = ratio(
      sum(found$alike, colSums(pairs$alike) > 0), sum(dim(pairs$alike))
    )
  ))
}

# Logical matrices, of the conditions of `a` by those of `b`.
condition_pairs <- function(a, b) {
  equal <- function(what) {
    outer(what(a$rules$conditions), what(b$rules$conditions), `==`)
  }
  exact <- equal(function(table) condition_keys(table)[seq_len(nrow(table))])
  column_used <- equal(function(table) table$column)
  alike <- exact
  for (column in intersect(names(a$rules$columns), names(b$rules$columns))) {
    i <- a$rules$conditions$column == column
    j <- b$rules$conditions$column == column
    # A condition that all rows meet, or none, has no correlation.
    correlation <- suppressWarnings(
      stats::cor(a$met[, i, drop = FALSE], b$met[, j, drop = FALSE])
    )
    close <- !is.na(correlation) & abs(correlation) >= least_alike_correlation
    alike[i, j] <- alike[i, j] | close
  }
  list(exact = exact, alike = alike, column_used = column_used)
}

#' @rdname rule_stability
#' @export
tidy.rule_stability <- function(x, ..., by = c("rule", "condition", "refit")) {
  check_dots_empty()
  refits <- x$refits
  rules <- x$rules
  slots <- seq_along(x$rows)
  share <- function(rows) withhold(ratio(rows, x$rows), x$rows)
  new_table(switch(arg_match0(by, c("rule", "condition", "refit")),
    rule = list(
      rule = seq_along(rules$sizes)[slots], text = rule_text(rules)[slots],
      class = rules$class[slots], rows = x$rows,
      agreement = share(rowMeans(refits$same)),
      least_agreement = share(row_minima(refits$same)),
      by_rule = share(rowMeans(refits$by_rule)),
      kept = rowMeans(refits$kept)[slots]
    ),
    condition = c(
      list(text = condition_text(rules), column = rules$conditions$column),
      lapply(refits[c("exact", "alike", "column_used")], rowMeans)
    ),
    refit = list(
      refit = seq_along(refits$rules), rules = c(refits$rules),
      coverage = c(refits$coverage),
      agreement = colSums(refits$same) / sum(x$rows), shared = c(refits$shared)
    )
  ))
}
