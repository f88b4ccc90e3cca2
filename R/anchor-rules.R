# One call of the black box gets at most so many rows and values.
most_batch_rows <- 50000
most_batch_values <- 8e6

#' Explain rows with anchors
#'
#' For each row, finds a short, wide rule that the row meets and under which the
#' black box nearly always gives the row's class.
#'
#' @section Precision:
#' *Coverage* is the share of `reference` that meets a rule. *Precision* is the
#' share of perturbed rows that get its class: `reference` rows in which each
#' value that breaks the rule is redrawn from those that meet it. For its record
#' on real rows, use [venn_calibrate()].
#'
#' A rule is accepted if, on at least 400 fresh samples, its estimate reaches
#' `precision` and its lower bound exceeds `precision - tolerance`. Each bound
#' is wrong with a chance of at most `delta`, but many rules are tested, so the
#' winner's estimate leans high. A rule within 0.05 above the target may be
#' given up as too costly to prove.
#'
#' @section Search:
#' The search adds one condition at a time: `==` on a category, the row's side
#' of a cut, or `is missing`. It then drops conditions while the rule is still
#' accepted, so the figures are those of the rule as it prints. Unlike in the
#' authors' Python package:
#' * `tolerance` is 0, not 0.05, and the bound allows for repeated looks.
#' * The widest accepted rule wins, less 25% of its coverage for each condition.
#' * Rows share anchors, so a row's anchor depends on the other rows of `x`.
#' * Answers are remembered, so the black box must not answer at random.
#' * KL-LUCB ranks rules on far fewer samples, and may miss the most precise.
#'
#' Results follow [set.seed()].
#'
#' @param x A data frame or matrix of the rows to explain.
#' @param black_box A [black_box()], anything that it wraps but a score column,
#'   or a [partial_rules()] fit, whose whole decision is explained.
#' @param reference A data frame or matrix of typical rows, such as the training
#'   rows. `x` must have all its columns.
#' @param threshold Optional number named by a class, as in [black_box()]. A fit
#'   keeps its own.
#' @param ... Must be empty.
#' @param tolerance Number from 0 to 1, and above 0 if `precision` is 1.
#' @param delta Number between 0 and 1. The risk of a wrong bound.
#' @param epsilon Number, 0.01 to 1. Precisions closer than this count as tied.
#' @param beam_width Integer, 1 to 100. The rules extended at each step.
#' @param max_conditions Integer. The most conditions in a rule.
#' @inheritParams mine_rules
#' @param precision Number above 0 and at most 1. The precision wanted.
#' @param rule_columns Optional names of the only columns that anchors may test.
#'   Those of a fit are not applied, so give them again.
#' @return An unordered [rule_set()] of the distinct anchors, those that explain
#'   most rows first. [row_anchors()] gives each row's. [tidy()] has
#'   `precision`, `precision_lower`, `coverage`, the `rows` explained, and a
#'   `status`:
#'   * `"target met"`;
#'   * `"base rate suffices"`: the anchor needs no condition;
#'   * `"no reference row"`: its precision rests wholly on made-up rows;
#'   * `"target not met"`: this is about the most precise rule found.
#' @references Ribeiro, Singh and Guestrin (2018). Anchors: high-precision
#'   model-agnostic explanations. *AAAI*.
#' @seealso [pick_anchors()] for a few that cover many rows.
#' @examples
#' model <- glm(am ~ wt + hp, binomial, mtcars)
#' bb <- black_box(model, classes = c("automatic", "manual"))
#' anchors <- anchor_rules(mtcars[c("wt", "hp")], bb)
#' anchors
#' head(row_anchors(anchors))
#'
#' # A bare model that flags above a probability of 0.2, told by weight alone.
#' anchor_rules(mtcars, model, threshold = c("1" = 0.2), rule_columns = "wt")
#' @export
anchor_rules <- function(x, black_box, reference = x, threshold = NULL, ...,
                         tolerance = 0, delta = 0.1, epsilon = 0.15,
                         beam_width = 1, max_conditions = 20, bins = 4,
                         control = rule_control(), precision = 0.9,
                         rule_columns = NULL) {
  check_dots_empty()
  precision <- check_number(precision, 0, 1, open = "min")
  check_anchor_threshold(threshold)
  black_box <- explained_model(black_box, threshold)
  x <- as_table(x)
  reference <- as_table(reference)
  check_has_rows(x)
  if (!is.null(score_column_name(black_box))) {
    stop_input(c(
      "Anchors ask the black box about made-up rows, for which the column
       {.val {black_box$score_column}} has no score.",
      i = "Use {.fn mine_rules} or {.fn learn_rules}, which use real rows."
    ))
  }
  check_has_columns(x, black_box$needs, "x")
  check_reference(reference, black_box)
  check_black_box(black_box, reference)
  check_class(control, "rule_control")
  bins <- check_count(bins, 2, 255)
  settings <- list(
    threshold = precision,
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
  if (precision - tolerance >= 1) {
    stop_input(c(
      "No number of samples can prove a precision of 1.",
      i = "Lower it, or give a {.arg tolerance} such as 0.01."
    ))
  }
  reference <- with_fuller_orders(reference, x)
  table <- stack_tables(reference, x)
  columns <- anchor_columns(table, reference, x, black_box, rule_columns)
  tested <- conform_columns(table, columns, "reference")
  items <- anchor_items(tested, nrow(reference), columns, bins, control)
  explained <- seq(to = nrow(table), length.out = nrow(x))
  y <- predict(black_box, take_rows(table, explained))
  found <- anchor_rules_cpp(
    c(item_plan(items, tested), items$measures), as.integer(y),
    perturbed_classifier(table, names(items$columns), black_box, levels(y)),
    settings, engine_options(control, "Finding anchors")
  )
  rules <- anchor_rule_set(found, items, y, settings, sketch_rows(tested))
  rules$columns[] <- Map(function(spec, name) {
    pool_levels(spec, table[[name]], tested_values(rules, name))
  }, rules$columns, names(rules$columns))
  with_traits(rules, list(decision = black_box$decision))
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

anchor_rule_set <- function(found, items, y, settings, sketches) {
  count <- length(found$sizes)
  status <- ifelse(found$sizes == 0L, "base rate suffices", "target met")
  status[found$covered == 0] <- "no reference row"
  status[!found$accepted] <- "target not met"
  rows <- tabulate(found$of_row, count)
  rules <- new_rule_set(
    items$conditions, found$members, found$sizes,
    y[match(seq_len(count), found$of_row)], items$columns, ordered = FALSE,
    measures = new_table(list(
      precision = found$precision, precision_lower = found$lower,
      coverage = found$covered / settings$reference_rows, rows = rows,
      status = status
    ))
  )
  place <- order(-rows, -found$covered)
  rules <- rules[place]
  notes <- status_notes(status[found$of_row], settings$threshold)
  for (note in notes) {
    tell_user("{note}")
  }
  rules$info <- list(
    sketches = sketches, notes = notes, row_rules = match(found$of_row, place),
    measured_on = paste0(
      "Coverage is from the ", count_text(settings$reference_rows, "row"),
      " of the reference, and precision from perturbed copies of them."
    )
  )
  rules
}

# `status` has one value for each row explained.
status_notes <- function(status, precision) {
  note <- function(kind, ...) {
    rows <- sum(status == kind)
    if (rows > 0L) {
      paste0("For ", count_text(rows, "row"), ", ", ..., ". See the status.")
    }
  }
  c(
    note(
      "target not met", "no rule was found with a precision of ",
      format_number(precision)
    ),
    note("no reference row", "the anchor matches no row of the reference")
  )
}
