anchor_statuses <- c("target met", "base rate suffices", "target not met")

# One call of the black box gets at most so many rows and values.
most_batch_rows <- 50000
most_batch_values <- 8e6

#' Explain rows with anchors
#'
#' For each row, finds a wide rule that the row meets and under which the black
#' box nearly always gives the row's class.
#'
#' @section Precision:
#' A rule is tried on perturbed rows. These are `reference` rows, drawn with
#' replacement, in which each value that breaks the rule is redrawn from the
#' values of its column that meet it. *Precision* is the share of them that get
#' the rule's class. It can differ from the rule's record on real rows, which
#' [venn_calibrate()] measures. *Coverage* is the share of `reference` that
#' meets the rule.
#'
#' A rule is accepted when its estimated precision is at least `threshold` and
#' a lower confidence bound exceeds `threshold - tolerance`. For each rule
#' tested, the chance that the bound is wrong is at most `delta`. Many rules are
#' tested and the widest success is kept, so its estimate leans high. A rule
#' within 0.05 above the threshold may be given up as too costly to prove.
#'
#' @section Search:
#' The search starts from the rule with no condition and adds one at a time:
#' `==` on a category, the row's side of a cut, or `is missing`. At each step
#' KL-LUCB picks the most precise rules to extend. These points differ from the
#' authors' Python implementation:
#' * Acceptance is stricter. It takes at least 400 fresh samples, its bound
#'   allows for repeated looks, and `tolerance` is 0 where theirs is 0.05.
#' * Every rule that looks precise enough may be tested, and the search goes on
#'   while wider rules remain. The widest accepted rule wins, after a charge of
#'   5% of its coverage for each condition. Anchors tend to be wider and longer.
#' * Rows share what is learned about a rule, and take over each other's
#'   anchors, so a row's anchor depends on the other rows of `x`. Results follow
#'   [set.seed()].
#' * All rules are ranked on the same reference rows, and answers to repeated
#'   rows are remembered. The black box should give a row the same class each
#'   time.
#' * Ranking starts from 32 samples and doubles them, for several rivals a
#'   round, with the fixed exploration rate `log(1 / delta)`. It needs far fewer
#'   samples, and carries no guarantee of finding the most precise rule.
#' * A condition is skipped if at most `(1 - threshold) / 10` of the reference
#'   breaks it, since it can change precision by no more than that.
#' * Cuts are short decimals near the quantiles, with heavy ties as one range. A
#'   row left without an anchor gets five more steps with four times the `bins`.
#'
#' @param x A data frame or matrix of the rows to explain.
#' @param black_box A [black_box()].
#' @param reference A data frame or matrix of typical rows, such as the training
#'   rows. `x` must have all its columns.
#' @param threshold Number above 0 and at most 1. The precision wanted.
#' @param ... Must be empty.
#' @param tolerance Number from 0 to 1. How far the lower bound may fall below
#'   `threshold`. It must be above 0 if `threshold` is 1.
#' @param delta Number between 0 and 1. The risk of a wrong bound.
#' @param epsilon Number, 0.01 to 1. Rules whose precision differs by less need
#'   not be told apart. Smaller values cost more samples.
#' @param beam_width Integer, 1 to 100. How many rules are extended at each
#'   step. More may find wider anchors, and cost more in proportion.
#' @param max_conditions Integer. The most conditions in a rule.
#' @param bins Integer, 2 to 255. The most ranges that a numeric column is cut
#'   into.
#' @param control Settings from [rule_control()], of which `threads`,
#'   `instructions` and `progress` apply.
#' @return An unordered [rule_set()] of the distinct anchors, those that explain
#'   most rows first. [row_anchors()] gives each row's anchor. [tidy()] has
#'   `precision`, its bound `precision_lower`, `coverage`, the number of `rows`
#'   explained, and a `status`:
#'   * `"target met"`;
#'   * `"base rate suffices"`: the black box gives this class so often that the
#'     anchor needs no condition;
#'   * `"target not met"`: no rule was accepted, and this is the most precise
#'     one found. A message counts such rows.
#' @references Ribeiro, Singh and Guestrin (2018). Anchors: high-precision
#'   model-agnostic explanations. *AAAI*.
#' @seealso [pick_anchors()] for a few that cover many rows.
#' @examples
#' model <- glm(am ~ wt + hp, binomial, mtcars)
#' bb <- black_box(model, classes = c("automatic", "manual"))
#' anchors <- anchor_rules(mtcars[c("wt", "hp")], bb)
#' anchors
#' head(row_anchors(anchors))
#' @export
anchor_rules <- function(x, black_box, reference = x, threshold = 0.9, ...,
                         tolerance = 0, delta = 0.1, epsilon = 0.15,
                         beam_width = 1, max_conditions = 20, bins = 4,
                         control = rule_control()) {
  check_no_dots(...)
  x <- as_table(x)
  reference <- as_table(reference)
  check_has_rows(x)
  check_class(black_box, "black_box", c("black_box", "fit_black_box"))
  if (!is.null(score_column_name(black_box))) {
    stop_input(c(
      "Anchors ask the black box about made-up rows, for which the column
       {.val {black_box$score_column}} has no score.",
      i = "Use {.fn mine_rules} or {.fn learn_rules}, which use real rows."
    ))
  }
  check_has_columns(x, black_box$needs, "x")
  check_reference(reference, black_box)
  check_class(control, "rule_control")
  bins <- check_count(bins, 2, 255)
  settings <- list(
    threshold = check_number(threshold, 0, 1, open = "min"),
    tolerance = check_number(tolerance, 0, 1),
    delta = check_number(delta, 0, 1, open = c("min", "max")),
    epsilon = check_number(epsilon, 0.01, 1),
    beam_width = check_count(beam_width, 1, 100),
    max_conditions = check_count(max_conditions, 1, Inf),
    reference_rows = nrow(reference),
    batch_rows = ceiling(
      min(most_batch_rows, most_batch_values / ncol(reference))
    ),
    seed = sample.int(2^50, 1L)
  )
  if (threshold - tolerance >= 1) {
    stop_input(c(
      "No number of samples can prove a {.arg threshold} of 1.",
      i = "Lower it, or give a {.arg tolerance} such as 0.01."
    ))
  }
  reference <- with_fuller_orders(reference, x)
  table <- stack_tables(reference, x)
  columns <- anchor_columns(table, reference, black_box)
  tested <- conform_columns(table, columns, "reference")
  items <- anchor_items(tested, nrow(reference), columns, bins, control)
  explained <- seq(to = nrow(table), length.out = nrow(x))
  y <- predict(black_box, take_rows(table, explained))
  found <- anchor_rules_cpp(
    c(item_plan(items, tested), items$measures), as.integer(y),
    perturbed_classifier(table, names(items$columns), black_box, levels(y)),
    settings, engine_options(control, "Finding anchors")
  )
  anchor_rule_set(found, items, y, settings, fingerprint_rows(tested))
}

check_reference <- function(reference, black_box) {
  check_has_rows(reference)
  check_has_columns(reference, black_box$needs, "reference")
  if (nrow(reference) < 20L) {
    warn_user(c(
      "Anchors are judged on {.arg reference}, which has only
       {nrow(reference)} row{?s}.",
      i = "Give it many typical rows, such as the training rows."
    ))
  }
}

anchor_rule_set <- function(found, items, y, settings, seen) {
  count <- length(found$sizes)
  status <- ifelse(found$accepted, 1L + (found$sizes == 0L), 3L)
  rows <- tabulate(found$of_row, count)
  rules <- new_rule_set(
    items$conditions, found$members, found$sizes,
    y[match(seq_len(count), found$of_row)], items$columns, ordered = FALSE,
    measures = new_table(list(
      precision = found$precision, precision_lower = found$lower,
      coverage = found$covered / settings$reference_rows, rows = rows,
      status = anchor_statuses[status]
    ))
  )
  place <- order(-rows, -found$covered)
  rules <- rules[place]
  missed <- sum(rows[!found$accepted])
  notes <- NULL
  if (missed > 0L) {
    notes <- paste0(
      "For ", count_text(missed, "row"), ", no rule was found with a precision",
      " of ", format_number(settings$threshold), ". See the status."
    )
    tell_user("{notes}")
  }
  rules$info <- list(
    seen = seen, notes = notes, row_rules = match(found$of_row, place),
    measured_on = paste0(
      "Coverage is from the ", count_text(settings$reference_rows, "row"),
      " of the reference, and precision from perturbed copies of them."
    )
  )
  rules
}
