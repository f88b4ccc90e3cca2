# Why a list ends where it does: its budgets, or its certificate.

grounds_text <- function(fit) {
  c(
    measured_text(fit), min_explained_text(fit),
    certificate_text(fit) %||% cut_text(fit)
  )
}

report_empty_list <- function(fit) {
  table <- budget_table(with_cut(fit, min(1L, length(fit$rules))))
  over <- take_rows(table, which(table$exceeded))
  labels <- encodeString(as.character(fit$rules$class))
  best <- paste(rule_text(fit$rules), "->", labels)[1L] # nolint
  advice <- certificate_text(fit) %||% if (nrow(over) == 0L) { # nolint
    cut_text(fit)
  } else {
    paste0(
      "It is estimated at ", join_words(format_number(signif(over$judged, 2L))),
      " against ", limit_text(over, fit), ". Relax that, or give more rows."
    )
  }
  tell_user(c(
    "No rule is in use, so the black box decides every row.",
    i = if (length(fit$rules) > 0L) "The best rule was {.code {best}}.",
    i = "{advice}"
  ))
}

# An estimate chooses the cut, and is no claim that a budget holds.
cut_text <- function(fit) {
  table <- budget_table(fit)
  whole <- length(fit$rules)
  stop <- fit$rules$info$stop %||% "coverage"
  if (any(table$exceeded) && isTRUE(fit$cut == fit$rules$info$approved)) {
    paste0(
      "The previous list stays, as the new outcomes do not put it clearly ",
      "over a budget. By the usual estimate it misses ",
      limit_text(table, fit, table$exceeded), "."
    )
  } else if (any(table$exceeded)) {
    paste0(
      if (fit$cut == 0L) "Even the black box" else "This cut",
      " is estimated to miss ", limit_text(table, fit, table$exceeded), "."
    )
  } else if (fit$cut < longest_within(fit$judged, fit$limits)) {
    "This cut was set by hand."
  } else if (fit$cut < whole) {
    paste0(
      if (fit$spec$maker == "given") {
        paste(
          "The list is cut after", fit$cut, "of its", count_text(whole, "rule")
        )
      } else {
        paste("The list ends after", count_text(fit$cut, "rule"))
      },
      ", as one more is estimated to miss ",
      limit_text(table, fit, table$ends), "."
    )
  } else {
    paste(collapse = " ", c(
      if (nrow(table) == 0L) "No limit was set on the loss.",
      if (stop == "coverage") "The whole list is in use.",
      if (stop != "coverage") stop_text(stop, fit_learner(fit))
    ))
  }
}

certificate_text <- function(fit) {
  confidence <- fit$spec$confidence
  if (is.null(confidence)) {
    return(NULL)
  }
  if (length(fit$limits) == 0L) {
    return(paste(cut_text(fit), "With no budget, nothing is certified."))
  }
  rows <- count_text(sum(fit$evidence$validation$rows), "validation row")
  level <- format_level(confidence)
  within <- within_budgets(fit$judged, fit$limits)
  reused <- names(fit$outside)[fit$outside]
  table <- budget_table(fit)
  if (length(reused) > 0L) {
    return(paste0("Not certified: ", reused[[1L]], " saw the validation rows."))
  }
  if (!within[[1L]]) {
    own <- table$budget %in% budget_arguments("sets_threshold")
    return(paste0(
      "Not certified: the ", rows, " do not show with ", level,
      " confidence that even the black box reaches ",
      limit_text(table, fit, own), ". With none missed, that takes at least ",
      events_needed(table$limit[own], confidence), " rows of that class."
    ))
  }
  if (!within[[fit$cut + 1L]]) {
    return("Not certified: this cut goes past the certified one.")
  }
  if (length(within) > 1L && !within[[2L]]) {
    return(paste0(
      "The ", rows, " certify no rule with ", level, " confidence.",
      uncertified_advice(fit, table)
    ))
  }
  ends <- if (any(table$ends)) limit_text(table, fit, table$ends)
  paste0(
    "Certified: with ", level, " confidence, this model ",
    claims_text(table, fit), ", on rows like the ", rows, provisos_text(fit),
    ".", if (!is.null(ends)) paste0(" One more rule would not pass ", ends, ".")
  )
}

claims_text <- function(table, fit) {
  text <- sprintf(
    budget_words(table$budget, fit$task, "claim"), format_number(table$limit)
  )
  by_claim <- split(table$class, factor(text, unique(text)))
  classes <- vapply(by_claim, function(classes) {
    if (anyNA(classes)) {
      ""
    } else if (length(classes) == length(fit$task$outcomes)) {
      " each class"
    } else {
      paste0(" ", join_words(class_words(classes)))
    }
  }, "")
  join_words(paste0(names(by_claim), classes))
}

provisos_text <- function(fit) {
  heaviest <- fit$judged$heaviest
  grouped <- isTRUE(fit$record$grouped)
  provisos <- c(
    sprintf("%s never saw them", names(fit$outside)),
    if (!is.null(heaviest)) {
      paste0(
        "no ", if (grouped) "group's size or ", "weight exceeds ",
        format_number(heaviest),
        if (any(budget_field(names(fit$limits), "by_class"))) {
          ", or in a class the largest seen there"
        }
      )
    }
  )
  if (length(provisos) > 0L) {
    paste(", provided that", paste(provisos, collapse = " and "))
  }
}

uncertified_advice <- function(fit, table) {
  needed <- fit$judged$rows_needed
  limits <- limit_text(table, fit, table$ends)
  tested <- fit$task$outcomes[role_evidence(fit, "validation")$truth]
  absent <- setdiff(table$class[table$ends], c(tested, NA))
  if (length(absent) > 0L) {
    paste0(
      " They have no row of ", join_words(encodeString(absent)),
      ". Name only the other classes in `max_recall_loss`."
    )
  } else if (identical(needed, Inf)) {
    paste0(" On them the first rule alone uses up ", limits, ". Allow more.")
  } else if (!is.null(needed)) {
    paste0(
      " The first rule would need about ", format_count(needed),
      " rows to pass ", limits, "."
    )
  }
}
