# The door: a user's table becomes rows, which are checked and conformed once.

# A table as it was given. `draws` are from `draw_arguments()`. `...` may say
# where the table came from:
# * `outcome`, `outcome_columns`: how a formula finds the truth in new rows.
# * `call`: the user's. `in_pipeline`: did caret or parsnip prepare it?
# * `sketch`, `count_others`: for a sample of a database table.
new_source <- function(x, y, draws, spec, predictors = NULL, ...) {
  x <- as_table(x, "x")
  check_has_rows(x, "x")
  predictors <- predictors %||% other_columns(x, draws, spec$given$black_box)
  list(x = x, y = y, draws = draws, predictors = predictors, ...)
}

# The columns of `x` but those that `draws` name, unless a `model` needs them.
other_columns <- function(x, draws, model) {
  needed <- if (inherits(model, "black_box")) model$needs
  setdiff(names(x), setdiff(draw_columns(draws), needed))
}

# Gives the `rows`, the black box's `classes` (which bands hide where there is
# no outcome), the fit's `decisions`, the `strata` that a plan spreads evenly,
# the numbers of the rows `kept`, and the `layout` by which new tables are read.
# Levels are fixed here, so none is unseen for want of a split.
read_rows <- function(source, spec) {
  x <- take_columns(source$x, source$predictors)
  draws <- draw_values(source$draws, source$x, "x")
  outcome <- read_outcome(source$y, x, spec)
  truth <- if (is.factor(outcome)) outcome
  amount <- if (is.numeric(outcome)) outcome
  strata <- truth %||%
    if (spec$supplied) black_box_decisions(x, spec) else outcome_strata(amount)
  bands <- spec_bands(spec)
  weights <- training_weights(draws$weights, x, strata)
  # A budget that needs no outcomes is about the rows that lack one too.
  needed <- if (limits_without_outcomes(spec)) logical(nrow(x)) else strata
  kept <- usable_rows(needed, weights)
  check_several_classes(strata[kept], "y")
  check_cells(rows = length(kept), classes = nlevels(strata))
  if (length(kept) < nrow(x)) {
    x <- take_rows(x, kept)
  }
  layout <- new_layout(x, source, spec)
  rows <- read_table(
    layout, x, truth[kept], weights[kept], draws$groups[kept],
    amount = amount[kept], arg = "x"
  )
  if (is.null(rows$groups) && is.null(spec$given$roles)) {
    conformed <- conformed_columns(rows$x, layout$columns)
    rows["groups"] <- list(find_copies(conformed, strata[kept]))
  }
  list(
    rows = rows, classes = levels(if (is.null(bands)) strata else truth),
    decisions = band_names(bands) %||% zone_names(spec) %||% levels(strata),
    strata = strata[kept], kept = kept,
    given_rows = nrow(source$x), layout = layout, table = x,
    ordered = is.ordered(source$y)
  )
}

# `weights` and `groups` are the names of their columns, or NA for a vector.
new_layout <- function(x, source, spec) {
  ready <- spec$given$rules %||% spec$given$previous
  columns <- columns_as_tested(screen_columns(x), ready)
  named <- function(given) {
    if (rlang::is_string(given)) given else if (!is.null(given)) NA_character_
  }
  list(
    columns = columns, supplied = spec$supplied,
    predictors = if (spec$supplied) names(x) else names(columns),
    weights = named(source$draws$weights), groups = named(source$draws$groups),
    outcome = source[["outcome"]], outcome_columns = source$outcome_columns
  )
}

# Any table as rows. Unseen categories are reported here, once.
read_table <- function(layout, x, ..., arg = "new_data") {
  check_has_columns(x, layout$predictors, arg)
  x <- take_columns(x, layout$predictors)
  new_rows(
    conformed_table(x, layout$columns, arg), ...,
    input = if (layout$supplied) x
  )
}

# A factor or numbers, or NULL if no row has an outcome and the budgets can do
# without.
read_outcome <- function(y, x, spec) {
  if (!is.null(y) && decides_by_number(spec)) {
    y <- as_numeric_outcome(y, nrow(x), "y")
  } else if (!is.null(y)) {
    y <- as_outcome(as_black_box_names(y, x, spec), nrow(x), "y")
  }
  optional <- limits_without_outcomes(spec) && spec$supplied
  if (!is.null(y) && (!optional || !all(is.na(y)))) {
    return(y)
  }
  if (!optional) {
    stop_input(
      "The outcome {.arg y} is needed, unless you give
       {.or {.arg {unlabelled_arguments()}}} and a {.arg black_box} that is
       already fitted."
    )
  }
  needing <- c(budget_arguments("need_outcomes"), "costs")
  asked <- Filter(\(arg) !identical(spec[[arg]] %||% Inf, Inf), needing)
  if (length(asked) > 0L) {
    stop_input("{.arg {asked}} need{?s/} the outcome {.arg y}.")
  }
  NULL
}

# A labelled outcome as its bare codes, if the given rules or black box answer
# in those. Only a trial shows what a function answers in.
as_black_box_names <- function(y, x, spec) {
  given <- spec$given
  y <- as_named_in(y, levels((given$rules %||% given$previous)$class))
  if (is.null(value_labels(y)) || !spec$supplied) {
    return(y)
  }
  codes <- code_text(sort(unique(bare_values(y))))
  some <- take_rows(x, spread_rows(nrow(x), 20L))
  by_code <- or_null(black_box_scores(given$black_box, some, codes))
  if (is.null(by_code)) y else bare_values(y)
}

black_box_decisions <- function(x, spec) {
  model <- with_decision(spec$given$black_box, new_decision(spec$threshold))
  decided <- black_box_scores(model, x, prob = FALSE)$class
  if (length(observed_classes(decided)) < 2L) {
    stop_input(
      "The black box decides {.val {observed_classes(decided)}} for every row,
       so there is nothing for rules to explain."
    )
  }
  decided
}
