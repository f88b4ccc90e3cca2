# Rules take their fit's veto with them, so that nothing applies them without
# it. Their `veto` has:
# * `decision`, `above`: the name and the number that the user gave.
# * `stops`: the decisions that no rule may give above that score.
# * `column`: the score column, if there is one. It may hold the `complement`,
#   which is 1 minus the score.

rule_veto <- function(task, black_box) {
  if (is.null(task$veto)) {
    return(NULL)
  }
  column <- score_column_name(black_box)
  watched <- task_bands(task)$class %||% names(task$veto)
  other <- !is.null(column) && any(black_box$model$class != watched)
  Filter(Negate(is.null), list(
    decision = names(task$veto), above = as.double(task$veto),
    stops = task$decisions[vetoed_decisions(task)], column = column,
    complement = if (other) TRUE
  ))
}

# The rules, reading the score column too, so that they obey any veto wherever
# they are matched. Picking from them undoes that.
with_veto <- function(rules) {
  veto <- rules[["veto"]]
  if (is.null(veto)) {
    return(rules)
  }
  check_veto_column(veto$column)
  if (!rules$ordered) {
    stop_input("Rules with a veto must stay an ordered list.")
  }
  rules$columns[[veto$column]] <- list(type = "number")
  rules
}

without_veto <- function(rules) {
  with_traits(rules, list(veto = NULL))
}

check_veto_column <- function(column) {
  if (is.null(column)) {
    stop_input(c(
      "The veto needs the black box's score for every row, and here that can
       come only from a score column.",
      i = "Store the scores, and fit with a {.fn score_column}. Or give
           {.fn predict} or {.fn summary} the fit and a data frame."
    ))
  }
}

obeys_veto <- function(rules) {
  any(rules[["veto"]]$column %in% names(rules$columns))
}

# What a vetoed row's score column meets.
veto_condition <- function(veto) {
  if (is.null(veto$complement)) {
    return(new_condition(veto$column, ">", veto$above))
  }
  cut <- last_double_where(function(score) 1 - score > veto$above, 0, 1)
  new_condition(veto$column, "<=", cut)
}

# `plain` is from `plain_rules()`. It gains a guard against a missing score, and
# one before each rule that the veto can stop. These are marked as `vetoed`.
with_veto_guards <- function(plain, rules) {
  veto <- rules$veto
  tests <- rules_as_list(plain$rules)
  stopped <- which(plain$rules$class %in% veto$stops)
  guards <- c(
    list(list(new_condition(veto$column, "missing"))),
    lapply(tests[stopped], c, list(veto_condition(veto)))
  )
  place <- order(c(0, stopped - 0.5, seq_along(tests)))
  number <- c(rep(NA, length(guards)), plain$number)[place]
  list(
    rules = pack_rules(
      c(guards, tests)[place], rules$class[number], rules$columns, TRUE
    ),
    number = number, vetoed = place <= length(guards)
  )
}

# Rules with no veto take that of the others.
shared_veto <- function(vetoes) {
  vetoes <- unique(Filter(Negate(is.null), vetoes))
  if (length(vetoes) > 1L) {
    stop_input("Rules with different vetoes cannot be joined.")
  }
  unlist(vetoes, recursive = FALSE)
}

veto_note <- function(rules) {
  veto <- rules[["veto"]]
  if (length(veto$stops) > 0L) {
    paste0(
      "Veto: where ", veto_subject(rules), " is above ",
      format_number(veto$above), ", a row is deferred if its rule gives ",
      paste(encodeString(veto$stops), collapse = " or "), "."
    )
  }
}

# The reason that each rule gives. One of an unordered set stands alone, and one
# that a veto can stop suffices only together with the score.
row_reasons <- function(rules) {
  text <- if (rules$ordered) reason_text(rules) else rule_text(rules)
  veto <- rules[["veto"]]
  stoppable <- rules$class %in% veto$stops
  if (any(stoppable)) {
    text[stoppable] <- paste0(
      text[stoppable], ", and ",
      sub("^the", "the black box's", veto_subject(rules)), " is at most ",
      format_number(veto$above)
    )
  }
  text
}

veto_subject <- function(rules) {
  banded_text(rules$decision$bands %||% list(class = rules$veto$decision))
}
