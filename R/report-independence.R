# What is known of whether the rows that test a fit also trained it.

independence_words <- c(
  no = "No: they were set aside first",
  checked = "Believed not: they do not match the record of its training rows",
  stated = "Believed not: the authors say so",
  suspected = "Believed so: the fit found signs of it",
  unknown = "Not known: the fit cannot compare them with its training rows"
)

# For the rules and the black box, a name of `independence_words`: as to the
# fit's `own` held-out rows, and as to any `new` ones.
independence <- function(summary) {
  fit <- summary$fit
  bb <- fit$black_box
  has_record <- function(sketches) {
    any(vapply(sketches, function(one) !is.null(one$bits), NA))
  }
  pieces <- names(fit$outside)
  earlier <- fit$outside[pieces %in% c("the rules", "the previous list")]
  made_here <- c(
    fit$spec$maker != "given" && length(earlier) == 0L, !fit$layout$supplied
  )
  recorded <- has_record(fit$rules$info$sketches)
  # A black box that the fit trained had the rules' rows.
  recorded[[2L]] <- bb$kind == "fitted" && has_record(bb$sketches) ||
    made_here[[2L]] && recorded
  unchecked <- c("unknown", if (isTRUE(bb$unseen)) "stated" else "unknown")
  own <- ifelse(made_here, "no", ifelse(recorded, "checked", unchecked))
  if (isTRUE(bb$unseen) && !made_here[[2L]]) own[[2L]] <- "stated"
  own[c(any(earlier), black_box_saw_rows(fit))] <- "suspected"
  new <- ifelse(recorded & isTRUE(summary$compared), "checked", unchecked)
  list(own = own, new = if (summary$new_rows && !summary$reused) new)
}

display_independence <- function(summary) {
  known <- independence(summary)
  answers <- lapply(Filter(length, known), \(x) unname(independence_words[x]))
  rows <- c(own = held_out(summary$fit)$rows, new = summary$measured_on)
  names(answers) <- paste0("trained on the ", rows[names(answers)], "?")
  list(
    labels = c(list(part = c("The list", "The black box")), answers),
    notes = if ("checked" %in% unlist(known)) {
      "Such a record shows many shared rows, and would miss a few."
    }
  )
}

independence_concern <- function(summary) {
  known <- independence(summary)[[if (summary$new_rows) "new" else "own"]]
  parts <- c("the list", "the black box")[known == "unknown"]
  if (length(parts) > 0L) {
    paste0(
      "Whether the ", summary$measured_on, " trained ",
      paste(parts, collapse = " or "), " is not known. Have the authors ",
      "confirm that they did not, as the figures depend on it."
    )
  }
}
