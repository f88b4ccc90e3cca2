#' Compare two versions of a fit
#'
#' Says which rules were kept, changed, added and dropped, and which rows the
#' two fits decide differently.
#'
#' A rule is *kept* if its conditions and class are the same, wherever it stands
#' in the list. It is *changed* if it has the class and at least half the
#' columns of an old rule that was not kept. Decisions are those of the whole
#' fit, so they can differ through the black box too.
#'
#' @param old,new Two [partial_rules()] fits with the same classes.
#' @param new_data A data frame of rows that neither fit has seen, with the
#'   predictors of both. With `NULL`, only the rules are compared.
#' @inheritParams tradeoff
#' @param keep_rows Logical. Keep the number, decisions and outcome of each row
#'   that differs, for `tidy(by = "row")`? The result then describes single
#'   people.
#' @param weights,groups For `new_data`: a bare column name, a string or a
#'   vector with a value for each row. The default is the column that `new`, or
#'   else `old`, named, if these rows have it. Shares are by weight, and counts
#'   are of rows. Groups change no figure, as a comparison has no intervals.
#' @param x A result of `compare_fits()`.
#' @param by String: `"rule"` or `"row"`.
#' @return A list of class `fit_comparison`, which prints and has a
#'   [plot][plot.fit_comparison]. It holds counts, and no rows unless you ask
#'   for them. `tidy()` gives a data frame.
#'
#'   By `"rule"`, it has the new rules and then the dropped ones:
#'   * `status`: `"kept"`, `"changed"`, `"added"` or `"dropped"`.
#'   * `old`, `new`, `old_text`, `new_text`: the rule's number and conditions in
#'     each list, or `NA`. `class` is its class.
#'   * `rows`, `differing`: the rows that the new rule decides, or the dropped
#'     one did, and how many of those the other fit decides otherwise. That is
#'     `NA` for under five rows.
#'
#'   By `"row"`, it has each `row` whose decision differs, with its `old_class`
#'   and `new_class`, its `old_rule` and `new_rule` (`NA` where the black box
#'   decided), and its `truth` if known.
#' @seealso `previous` in [partial_rules()], to keep rules where possible, and
#'   [rule_stability()], for how much a list varies by chance.
#' @examplesIf rlang::is_installed(c("ggplot2", "rpart"))
#' set.seed(1)
#' part <- sample(rep(1:3, 50))
#' old <- partial_rules(Species ~ ., iris[part == 1, ], "rpart")
#' new <- partial_rules(Species ~ ., iris[part != 3, ], "rpart")
#' comparison <- compare_fits(old, new, iris[part == 3, ], keep_rows = TRUE)
#' comparison
#' tidy(comparison, by = "row")
#' plot(comparison)
#' @export
compare_fits <- function(old, new, new_data = NULL, truth = NULL,
                         keep_rows = FALSE, weights = NULL, groups = NULL) {
  old <- check_fit(old)
  new <- check_fit(new)
  fits <- list(old = old, new = new)
  check_flag(keep_rows)
  if (!setequal(old$classes, new$classes)) {
    stop_input(
      "{.arg old} and {.arg new} must have the same classes, not
       {.val {old$classes}} against {.val {new$classes}}."
    )
  }
  named <- lapply(rlang::set_names(draw_names), function(arg) {
    c(new$layout[[arg]], old$layout[[arg]])
  })
  draws <- draw_arguments(
    new_data, rlang::enquo(weights), rlang::enquo(groups), named
  )
  check_has_new_data(new_data, c(list(truth = truth), draws))
  rules <- lapply(fits, compared_rules)
  structure(class = "fit_comparison", c(
    list(
      rules = rules, classes = new$classes, task = new$task,
      decisions = lapply(fits, function(fit) fit$black_box$decision),
      changes = rule_changes(rules$old, rules$new)
    ),
    if (!is.null(new_data)) {
      compare_rows(fits, as_table(new_data), truth, draws)[c(TRUE, keep_rows)]
    }
  ))
}

# A fit's rules, without what they know of the rows that chose them.
compared_rules <- function(fit) {
  rules <- shareable_rules(fit)
  rules$info <- list()
  rules
}

# A `tally` by the new fit's `rule`, the `old_rule`, both classes and the truth,
# and a table of the `rows` that differ.
compare_rows <- function(fits, x, truth, draws) {
  check_has_rows(x, "new_data")
  classes <- fits$new$classes
  truth <- true_classes(fits$new, x, truth) %||%
    true_classes(fits$old, x, truth)
  truth <- unflattered_truth(truth, x, fits)
  outcomes <- fits$new$task$outcomes
  truth <- new_classes(match(truth %||% rep(NA, nrow(x)), outcomes), outcomes)
  old <- decide_rows(fits$old, x, classes)
  new <- decide_rows(fits$new, x, classes)
  rows <- new_table(list(
    row = seq_len(nrow(x)), old_class = old$class, new_class = new$class,
    old_rule = old$rule, new_rule = new$rule, truth = truth
  ))
  keys <- list(
    rule = new$slot, old_rule = old$slot, old_class = old$class,
    new_class = new$class, truth = truth
  )
  list(
    tally = rounded_tally(tally_draws(keys, draw_values(draws, x))),
    rows = take_rows(rows, which(old$class != new$class))
  )
}

# Each row's `class` among `classes`, and its `rule`. The `slot` is that number
# again, but one past the last rule for a deferred row.
decide_rows <- function(fit, x, classes = fit$classes) {
  routed <- route_rows(fit, x)
  list(
    class = new_classes(match(predict_classes(fit, routed), classes), classes),
    rule = routed$rule,
    slot = replace(routed$rule, is.na(routed$rule), fit$cut + 1L)
  )
}

# The `rows`, the `differing` ones and their `share` by weight, for each rule of
# the "old" or "new" `side` and then for its deferred rows.
differences_by_rule <- function(comparison, side) {
  slots <- length(comparison$rules[[side]]) + 1L
  tally <- comparison$tally
  if (is.null(tally)) {
    return(list(rows = rep(NA_real_, slots), differing = rep(NA_real_, slots)))
  }
  slot <- if (side == "new") tally$rule else tally$old_rule
  differs <- tally$old_class != tally$new_class
  total <- function(values) sum_by(values, slot, slots)
  rows <- total(tally$rows)
  share <- ratio(total(tally$weight * differs), total(tally$weight))
  list(
    rows = rows, differing = withhold(total(tally$rows * differs), rows),
    share = withhold(share, rows)
  )
}

#' @rdname compare_fits
#' @export
tidy.fit_comparison <- function(x, ..., by = c("rule", "row")) {
  check_dots_empty()
  if (arg_match0(by, c("rule", "row")) == "row") {
    check_compared_rows(x)
    if (is.null(x[["rows"]])) {
      stop_input(
        "Single rows were not kept. Give {.fn compare_fits}
         {.code keep_rows = TRUE}."
      )
    }
    return(x$rows)
  }
  changes <- x$changes
  rules <- x$rules
  either <- function(new, old) {
    ifelse(is.na(changes$new), old[changes$old], new[changes$new])
  }
  codes <- lapply(rules, function(side) match(side$class, x$classes))
  counts <- function(side) differences_by_rule(x, side)[c("rows", "differing")]
  new_table(c(
    changes[c("status", "old", "new")],
    list(
      old_text = rule_text(rules$old)[changes$old],
      new_text = rule_text(rules$new)[changes$new],
      class = new_classes(as.integer(either(codes$new, codes$old)), x$classes)
    ),
    Map(either, counts("new"), counts("old"))
  ))
}

check_compared_rows <- function(comparison) {
  if (is.null(comparison$tally)) {
    stop_input("This needs rows: give {.fn compare_fits} some {.arg new_data}.")
  }
}
