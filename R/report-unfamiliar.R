# The rows that a list defers for an unfamiliar value, in a report.

# Every guard of the list, so that a reader could write the rules again.
unfamiliar_text <- function(summary) {
  plain <- with_unfamiliar_guards(as_rule_set(summary$fit))
  guard <- is.na(plain$number)
  before <- cumsum(!guard) + 1L
  guard <- guard & before <= summary$fit$cut
  if (!any(guard)) {
    return("No row goes to the black box for having one.")
  }
  tests <- split(rule_text(plain$rules)[guard], before[guard])
  deferred <- summary[["unfamiliar"]]
  paste(collapse = " ", c(
    "A gap or a category is unfamiliar if under five of the fit's rows had it.",
    "A row that no earlier rule has decided goes to the black box",
    paste0(paste(collapse = "; ", sprintf(
      "before rule %s if %s", names(tests),
      vapply(tests, paste, "", collapse = ", or if ")
    )), "."),
    if (!is.null(deferred)) {
      sprintf(
        "That sent %s of the %s there.", format_count(deferred[["sent"]]),
        count_text(deferred[["rows"]], "row")
      )
    }
  ))
}

# Does each row of the table `x` leave the list by a guard?
is_unfamiliar <- function(fit, x) {
  plain <- with_unfamiliar_guards(as_rule_set(fit))
  first <- first_rules(plain$rules, x)
  guard <- is.na(plain$number)
  first %in% which(guard & cumsum(!guard) < fit$cut)
}
