#' The principal reasons for each decision
#'
#' Gives every row a short, ranked list of reasons, each of which counts towards
#' that row's decision. Whether they meet a legal duty is for you to judge.
#'
#' A column *counts* if the black box's log odds of the decision fall, on
#' average, when the row is given values typical of the validation rows that got
#' another one. Where most of those have a value, the row's must also be worse
#' than theirs, gaps aside. With `costs` the measure is expected cost. For a
#' [score_column()], an additive model of the score stands in. A middle band of
#' [score_bands()] is compared with the rows on whichever side of it has more.
#'
#' A reason gives the row's own value, to four digits. It is "high" if it is
#' above most rows with another decision and lower values would help most, and
#' likewise "low". A rule's bound is given instead if at most a fifth of those
#' rows meet it, or if the value has no side. `condition` is always exact.
#'
#' @section Rows that a rule decides:
#' The candidates are conditions that are true of the row and together force its
#' decision, with none to spare and each as wide as it can be (Ignatiev and
#' Marques-Silva, 2021). They may differ from those of the row's own rule, whose
#' columns rank first. Then come those that the fewest training rows meet.
#'
#' A condition whose column does not count is left out. For your own `rules`, or
#' a black box without probabilities, one that makes no difference to it stays
#' if most rows with another decision fail it. If nothing is left, a row that
#' the black box decides alike gets its reasons. Any other keeps the conditions
#' that speak least against its decision.
#'
#' Spare places go to other columns that the list tests, if they count and under
#' 4% of the rows with another decision have so extreme a value.
#'
#' @section Rows that the black box decides:
#' The reasons are the columns that count, from the greatest effect down to a
#' tenth of it. Where none counts by itself, all are replaced one after another.
#' A column outside the fit's `rule_columns` is never named. A row with nothing
#' to name gets one line that says so, with no `column`.
#'
#' @param fit A [partial_rules()] fit.
#' @param new_data A data frame or matrix with the fit's predictors.
#' @param class Character vector: explain only the rows that get one of these
#'   classes. `NULL` explains all.
#' @param max_reasons Whole number, or `Inf`: the most reasons for one row.
#' @param dictionary Your own words: a data frame of `column`, `text` and
#'   optionally `code` and `when`, or a character vector of texts named by
#'   column. `when` limits an entry to values that are `"high"`, `"low"`,
#'   `"missing"` (which includes blank text) or one category. An entry without
#'   it serves for other values, but not for missing ones, nor for high ones if
#'   rows with that decision mostly have low ones, or the reverse. Give `class`
#'   if your words suit only one decision. Entries that share a code, or a text
#'   where there are no codes, count as one reason. Every column that could be
#'   named needs an entry. Where none applies, `code` is `NA`, and `text` calls
#'   a column by its `label` attribute if it has one.
#' @param reference A data frame of rows like the training rows, to summarise in
#'   their place. A fit saved by version 0.1 needs it. One saved by 0.2 needs it
#'   only for a score column, or for advice on columns of 0 and 1.
#' @return A data frame with one row for each reason, ordered by `row` and
#'   `rank`:
#'   * `row`, `class`: the row's number in `new_data`, and its decision.
#'   * `rank`: 1 for the main reason.
#'   * `column`, `condition`: what is true of the row, as a rule would print it.
#'     A group's columns are joined by commas, and its conditions by `&`.
#'   * `text`, `code`: the reason in words, and its code or `NA`.
#'   * `basis`: `"rule"`, `"black box"`, or `"approximate"` for the stand-in of
#'     a score column.
#'   * `complete`: do the row's reasons, as shown, force its decision? They
#'     never force one that a `veto` can stop.
#'   * `withheld`: would a column outside `rule_columns` have been among them?
#'   * `rule_name`, only if the rules have names: that of the deciding rule.
#' @references Ignatiev, A. and Marques-Silva, J. (2021). SAT-based rigorous
#'   explanations for decision lists. *Theory and Applications of Satisfiability
#'   Testing*.
#' @seealso [recourse()] for what would change a decision, and [reasons()] for
#'   the rule that made it.
#' @examples
#' set.seed(1)
#' fit <- partial_rules(Species ~ ., iris, black_box = "rpart", max_loss = 0.02)
#' new <- iris[c(1, 51, 101), ]
#' principal_reasons(fit, new)
#'
#' words <- data.frame(
#'   column = c("Petal.Length", "Petal.Width", "Sepal.Length", "Sepal.Width"),
#'   code = c("P", "P", "S", "S"),
#'   text = rep(c("Size of the petals", "Size of the sepals"), each = 2)
#' )
#' principal_reasons(fit, new, class = "virginica", dictionary = words)
#' @export
principal_reasons <- function(fit, new_data, class = NULL, max_reasons = 4,
                              dictionary = NULL, reference = NULL) {
  fit <- check_fit(fit)
  wanted <- check_fit_classes(class %||% fit$task$decisions, fit, "class")
  summary <- find_column_summary(fit, reference)
  style <- list(
    most = check_count(max_reasons, max = Inf),
    dictionary = check_dictionary(dictionary, fit),
    titles = column_titles(fit$layout$predictors, summary, new_data),
    weighs = !is.null(if (has_score_column(fit)) summary$effects else summary)
  )
  if (!style$weighs) {
    warn_user(c(
      "This fit was saved without what it takes to weigh a column, so a deferred
       row gets no reason, and a rule's conditions are not weighed.",
      i = "Give rows like the training rows as {.arg reference}."
    ))
  }
  routed <- route_rows(fit, new_data)
  decided <- predict_classes(fit, routed)
  rows <- which(as.integer(decided) %in% wanted)
  size <- ceiling(most_scored_cells / (ncol(routed$x) + nlevels(decided)))
  batches <- batches_by_class(as.integer(decided)[rows], size)
  lines <- lapply(if (length(rows) > 0L) batches else list(rows), function(at) {
    some <- rows[at]
    class <- c(as.integer(decided[some]), 1L)[[1L]]
    case <- new_case(fit, take_rows(routed$x, some), class, summary)
    style$dictionary <-
      with_contrary_sides(style$dictionary, fit, summary, case$toward)
    lines <- explain_case(case, !is.na(routed$rule[some]), style)
    replace(lines, "row", list(some[lines$row]))
  })
  table <- do.call(Map, c(list(c), unname(lines)))
  table <- take_rows(table, order(table$row))
  table$rule_name <- deciding_rule_names(fit, routed$rule[table$row])
  count <- sum(table$withheld & table$rank == 1L)
  if (count > 0L) {
    tell_user(
      "For {count} row{?s}, the black box leans on a column outside
       {.arg rule_columns}. It is not named: see {.field withheld}."
    )
  }
  new_table(append(table, list(class = decided[table$row]), 1L))
}

# Row numbers, in batches of one class and at most `size` rows.
batches_by_class <- function(class, size) {
  starts <- (sequence(tabulate(class)) - 1L) %% size == 0
  split(order(class), cumsum(starts))
}

# The codes of the classes `labels`.
check_fit_classes <- function(labels, fit, arg) {
  known <- fit$task$decisions
  codes <- if (is.atomic(labels)) match(format_label(labels), known)
  if (length(codes) == 0L || anyNA(codes)) {
    wrong <- if (anyNA(codes)) labels[is.na(codes)][1L] else labels # nolint
    stop_input(
      "{.arg {arg}} must be {.or {.val {known}}}, not
       {describe_value(wrong)}."
    )
  }
  codes
}

# NULL if no rule has a name.
deciding_rule_names <- function(fit, rule) {
  names <- as_rule_set(fit)$rule_names
  if (!is.null(names)) replace(names, !nzchar(names), NA)[rule]
}

# The lines for the rows of a `new_case()`, of which some are `ruled`.
explain_case <- function(case, ruled, style) {
  rows <- seq_along(ruled)
  # That a value is familiar is no reason to give anyone.
  rules <- without_deferral(as_rule_set(case$fit))
  plan <- cell_plan(rules, take_rows(case$x, which(ruled)))
  columns <- weighed_columns(case)
  style$nameable <-
    union(names(plan$columns), columns[!is_barred(case$fit, columns)])
  met <- rule_conditions(case, which(ruled), plan, style)
  effect <- met$effect
  flat <- is.na(effect) | abs(effect) <= least_effect
  policy <- case$fit$spec$maker == "given" || !case$graded
  counts <- ifelse(flat, met$telling & (policy | is.na(effect)), effect > 0)
  bare <- tabulate(met$row[counts], length(rows)) == 0L
  agreed <- case$decided %in% case$class
  unconditional <- rows %in% met$row[is.na(met$column)]
  asked <- which(bare & (!ruled | agreed) & !unconditional)
  weighed <- black_box_reasons(case, asked, ruled[asked], style)
  unusual <- unusual_reasons(case, met, counts, names(plan$columns), style)
  # What is left was decided by its rule alone.
  alone <- which(bare[met$row] & !met$row %in% weighed$parts$row)
  merit <- replace(effect, flat, 0)[alone]
  counts[alone] <- merit == stats::ave(merit, met$row[alone], FUN = max)
  none <- which(!ruled & !rows %in% weighed$parts$row)
  parts <- new_table(Map(
    c, take_rows(met, which(counts))[names(weighed$parts)], weighed$parts,
    unusual, reason_parts(none, "black box", text = if (style$weighs) {
      "No column that may be named accounts for this"
    } else {
      "This fit needs `reference` to give a reason"
    })
  ))
  lines <- reason_lines(case, take_rows(parts, order(parts$row)), style)
  task <- case$fit$task
  vetoed <- !is.null(task$veto) && vetoed_decisions(task)[[case$class]]
  lines$complete <- lines$complete & ruled[lines$row] & !vetoed &
    !lines$row %in% met$row[!counts]
  c(lines, list(withheld = lines$row %in% weighed$withheld))
}

# What each of some rows is told about one column. `side` is "high" or "low",
# if it is known which counts. With no `text`, the row's value will serve.
reason_parts <- function(row, basis, column = NA, condition = NA, text = NA,
                         side = NA) {
  words <- list(
    basis = basis, column = column, condition = condition, text = text,
    side = side
  )
  new_table(c(
    list(row = row), lapply(words, \(x) rep_len(as.character(x), length(row)))
  ))
}

# Ranks each `owner`'s groups by their first appearance. Owners ascend.
rank_groups <- function(owner, group) {
  key <- owner * (max(0, group) + 1) + group
  first <- match(key, key)
  count <- cumsum(first == seq_along(first))
  (count - count[match(owner, owner)] + 1L)[first]
}

# One line for each of a row's first groups of `parts`.
reason_lines <- function(case, parts, style) {
  dictionary <- style$dictionary
  parts <- with_own_values(case, parts, style$titles)
  entry <- rep(NA_integer_, nrow(parts))
  if (!is.null(dictionary)) {
    entry <- find_entries(parts, dictionary)
  }
  own <- !is.na(entry)
  parts$text[own] <- dictionary$text[entry[own]]
  group <- match(parts$column, unique(parts$column)) + NROW(dictionary)
  group[own] <- dictionary$group[entry[own]]
  rank <- rank_groups(parts$row, group)
  shown <- order(parts$row, rank)
  shown <- shown[rank[shown] <= style$most]
  first <- diff(c(0, (parts$row * (max(0, rank) + 1) + rank)[shown])) > 0
  at <- shown[first]
  lost <- rank > style$most & parts$basis == "rule"
  list(
    row = parts$row[at], rank = rank[at],
    column = join_runs(parts$column[shown], first, ", "),
    condition = join_runs(parts$condition[shown], first, " & "),
    text = parts$text[at], code = as.character(dictionary$code)[entry[at]],
    basis = parts$basis[at],
    complete = !parts$row[at] %in% parts$row[lost]
  )
}

# Joins each run of `text`. `first` says which elements start one.
join_runs <- function(text, first, between) {
  starts <- which(first)
  sizes <- diff(c(starts, length(text) + 1L))
  joined <- text[starts]
  for (step in seq_len(max(1L, sizes) - 1L)) {
    longer <- which(sizes > step)
    further <- text[starts[longer] + step]
    joined[longer] <- paste0(joined[longer], between, further)
  }
  joined
}
