#' A small change that would alter a decision
#'
#' Finds a near row to which both a rule and the black box give the class `to`.
#' The advice describes the model, and not what causes the outcome.
#'
#' **Any column may change unless you say otherwise.** Before you advise a
#' person, put in `fixed` what they cannot or should not be asked to change,
#' such as age, sex, marital status and past arrears, and any column derived
#' from others. Leave a column out of the fit's `rule_columns` to keep it from
#' both advice and reasons.
#'
#' The least allowed change that meets a rule is found exactly. If the black box
#' refuses it, the row moves further by the steps that help most, and then back
#' as far as it can. That part can miss a way. Where no rule can be reached, the
#' row is led to where rules defer and the black box gives it `to`. A
#' [score_column()] cannot score a changed row, so its advice rests on a rule.
#'
#' @section Distance:
#' Each changed number, date or ordered factor adds the difference between its
#' two percentiles in the unweighted training rows, from 0 to 1. A changed
#' category or logical adds 1, and so does a filled gap. Of equally near rows,
#' one with the fewest changes is given.
#'
#' @section Values that a column may take:
#' A column moves only in a direction in which the black box improves on
#' average, to a value that training rows have or lie near. That is never
#' missing or blank, nor what looks like a code, such as -8 or 999. A number has
#' as many decimals as the training values, so passing `income > 100` takes 101.
#' With more than six, steps are at most 0.01% of the column's spread.
#'
#' Columns that spell one category, as its dummies or as its name and number,
#' change together and count once. A limit on any of them holds them all.
#'
#' @inheritParams principal_reasons
#' @param to String: the class or band wanted. A row with no way into that band
#'   is led to a better one beyond it. Of the two ends, the one that the black
#'   box gives more often counts as the better.
#' @param fixed Character vector: columns that may not change.
#' @param ... Must be empty.
#' @param direction Character vector of `"increase"` or `"decrease"`, named by
#'   the columns that may change one way only. A missing value in such a column
#'   stays missing.
#' @param bounds A list named by column. For a number or date, its least and
#'   greatest new value, with `NA` for no bound. For a factor, text or logical,
#'   the values that it may change to. A value out of bounds may stay as it is.
#' @param max_changes Whole number, or `Inf`: the most columns to change.
#' @return `new_data` with the changes made, and the columns:
#'   * `.changes`: the number of columns changed. It is 0 if the fit already
#'     decides `to`, by a rule or by the black box, and `NA` if no way was
#'     found. Such rows are left as they were.
#'   * `.rule`: the rule that gives the row `to`, or `NA` if none does.
#'   * `.advice`: a sentence for each change, which calls a column by its
#'     `label` attribute if it has one. It gives a bound ("to at most 35") if
#'     up to six further values work too, and otherwise the value ("to 35", or
#'     "to just below 35" at a rule's cut). A model that is not monotone may
#'     refuse a value between those tried. It asks for a missing or blank value
#'     to be supplied, with the limit that matters most, if there is one.
#'   * `.distance`: the size of the change.
#'   * `.checked`: did the black box agree with the changes? It is `FALSE` for a
#'     score column, and `NA` where nothing changes.
#'   * `.rule_name`, only if the rules have names.
#' @seealso [principal_reasons()] for why a row got its decision.
#' @examples
#' set.seed(1)
#' loans <- data.frame(
#'   debt = round(runif(1000, 0, 60)), income = round(runif(1000, 20, 90)),
#'   age = sample(20:70, 1000, TRUE), sex = sample(c("f", "m"), 1000, TRUE),
#'   arrears = rpois(1000, 0.3)
#' )
#' risk <- with(loans, plogis(debt / 8 - income / 12 + arrears))
#' loans$status <- factor(ifelse(runif(1000) < risk, "bad", "good"))
#'
#' # Sex is never named, and nobody is told to change their age or their past.
#' fit <- partial_rules(
#'   status ~ ., loans, black_box = "rpart", max_loss = 0.02,
#'   rule_columns = c("debt", "income", "age", "arrears")
#' )
#' declined <- head(loans[predict(fit, loans) == "bad", ], 3)
#' recourse(
#'   fit, declined, to = "good", fixed = c("age", "arrears"),
#'   direction = c(debt = "decrease"), bounds = list(income = c(NA, 70))
#' )
#' @export
recourse <- function(fit, new_data, to, fixed = NULL, ..., direction = NULL,
                     bounds = NULL, max_changes = Inf, reference = NULL) {
  check_dots_empty()
  fit <- check_fit(fit)
  rlang::check_required(to)
  if (length(to) != 1L) {
    stop_input("{.arg to} must be one class, not {describe_value(to)}.")
  }
  to <- check_fit_classes(to, fit, "to")
  allowed <- check_allowed_changes(fit, fixed, direction, bounds)
  max_changes <- check_count(max_changes, 0, Inf)
  summary <- find_column_summary(fit, reference) %||% stop_input(c(
    "This fit was saved without the percentiles and ranges of its columns.",
    i = "Give rows like the training rows as {.arg reference}."
  ))
  rules <- as_rule_set(fit)
  if (!to %in% as.integer(rules$class)) {
    tell_user(
      "No rule in use decides {.val {fit$task$decisions[[to]]}}, so only a black
       box that can score changed rows can give advice."
    )
  }
  routed <- route_rows(fit, new_data)
  decided <- as.integer(predict_classes(fit, routed))
  titles <- column_titles(fit$layout$predictors, summary, new_data)
  if (is.matrix(new_data)) {
    new_data <- as_table(new_data)
  }
  count <- length(decided)
  added <- list(
    .changes = integer(count), .rule = routed$rule,
    .advice = rep("No change is needed.", count), .distance = double(count)
  )
  toward <- rep(to, count)
  if (!is.null(task_bands(fit$task))) {
    toward <- ifelse(decided > to, 1L, length(fit$task$decisions))
  }
  for (open in split(which(decided != to), toward[decided != to])) {
    end <- toward[[open[[1L]]]]
    # A row with no way into a band may have one into a better band.
    for (goal in if (end == usual_end(fit)) to:end else to) {
      advice <- advise(list(
        fit = fit, rules = rules, x = take_rows(routed$x, open), to = goal,
        toward = end, most = max_changes
      ), summary, allowed, titles)
      for (j in seq_along(advice$levers)) {
        choices <- replace(integer(count), open, advice$choices[, j])
        new_data <- pull_lever(fit, new_data, advice$levers[[j]], choices)
      }
      for (name in names(advice$added)) {
        added[[name]][open] <- advice$added[[name]]
      }
      open <- open[is.na(advice$added$.changes)]
      if (length(open) == 0L) break
    }
  }
  stuck <- is.na(added$.changes)
  added$.rule <- replace(route_rows(fit, new_data)$rule, stuck, NA)
  added$.checked <- c(NA, !has_score_column(fit))[1L + (added$.changes > 0L)]
  added$.rule_name <- deciding_rule_names(fit, added$.rule)
  new_data[names(added)] <- added
  new_data
}

# Of the first decision and the last, the one that the black box makes more.
usual_end <- function(fit) {
  counts <- role_evidence(fit, roles, shown = FALSE)
  ends <- c(1L, length(fit$classes))
  ends[[which.max(sum_by(counts$rows, counts$black_box, ends[[2L]])[ends])]]
}

# The `levers` of a search, their `choices`, and what is `added` to its rows.
advise <- function(search, summary, allowed, titles) {
  search$plan <- cell_plan(search$rules, search$x)
  search$levers <- find_levers(
    search$fit, search$x, search$plan, summary, allowed, search$toward
  )
  choices <- find_advice(search)
  stuck <- is.na(choices[, 1L])
  choices[stuck, ] <- 0L
  distance <- double(nrow(choices))
  for (j in which(colSums(choices) > 0L)) {
    at <- which(choices[, j] > 0L)
    distance[at] <- distance[at] +
      move_distances(search$levers[[j]], at, choices[at, j])
  }
  list(levers = search$levers, choices = choices, added = list(
    .changes = replace(as.integer(rowSums(choices > 0L)), stuck, NA),
    .advice = replace(
      advice_text(search, choices, titles), stuck,
      "No allowed change was found that gives the wanted decision."
    ),
    .distance = replace(distance, stuck, NA)
  ))
}
