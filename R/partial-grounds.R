# Why a list ends where it does: its budgets, and any certificate.

# One row for each limit: its `budget`, `class` and `limit`, what was `judged` at
# the cut and is `measured` in `counts`, and whether it `ends` the list. Recall
# is shown as found, where the budget counts it as missed.
budget_table <- function(fit, counts = held_out(fit)$counts) {
  settings <- fit$settings
  limits <- budget_limits(settings)
  measured <- budget_use(counts, fit$rules, settings, names(limits))
  over <- exceeded_budgets(fit$losses, limits)
  at <- function(values, cut) {
    values <- lapply(values[names(limits)], as.matrix)
    c(double(), unlist(lapply(values, function(use) use[cut + 1L, ]), FALSE, FALSE))
  }
  name <- rep(names(limits), lengths(limits))
  field <- function(field, type) vapply(budgets[name], `[[`, type, field, USE.NAMES = FALSE)
  shown <- function(values) ifelse(name == "missed", 1 - values, values)
  limit <- c(double(), unlist(limits, use.names = FALSE))
  table <- new_table(list(
    budget = field("argument", ""),
    class = ifelse(field("by_class", NA), settings$classes[sequence(lengths(limits))], NA),
    limit = signif(shown(limit), 12L), judged = shown(at(fit$losses, fit$cut)),
    measured = shown(at(measured, fit$cut)),
    exceeded = at(over, fit$cut) > 0,
    ends = fit$cut < length(fit$rules) &
      at(over, min(fit$cut + 1L, length(fit$rules))) > 0
  ))
  take_rows(table, which(is.finite(limit)))
}

# As "`max_loss` = 0.005". Classes are named unless all share one limit.
limit_text <- function(table, fit) {
  text <- paste0("`", table$budget, "` = ", format_number(table$limit))
  shared <- stats::ave(seq_along(text), text, FUN = length)
  named <- !is.na(table$class) & shared < length(fit$settings$max_recall_loss) |
    table$budget == "min_recall"
  text[named] <- paste(text[named], "for", encodeString(table$class[named]))
  join_words(unique(text))
}

grounds_text <- function(fit) {
  certificate_text(fit) %||% cut_text(fit)
}

cut_text <- function(fit) {
  table <- budget_table(fit)
  limits <- function(rows) limit_text(take_rows(table, which(rows)), fit)
  every <- rep(TRUE, nrow(table))
  whole <- length(fit$rules)
  if (any(table$exceeded) && identical(fit$cut, fit$rules$info$approved)) {
    paste0(
      "The previous list stays, as the new outcomes do not put it significantly ",
      "over a budget. The usual estimate exceeds ", limits(table$exceeded), "."
    )
  } else if (any(table$exceeded) && fit$cut == 0L) {
    paste0("Even the black box is judged to miss ", limits(table$exceeded), ".")
  } else if (any(table$exceeded)) {
    paste0(
      "This cut was set by hand, and is judged to exceed ",
      limits(table$exceeded), "."
    )
  } else if (fit$cut < longest_within(fit$losses, budget_limits(fit$settings))) {
    paste0(
      "This cut was set by hand",
      if (any(every)) paste0(", within ", limits(every)), "."
    )
  } else if (fit$cut < whole) {
    paste0(
      "The list is cut after ", fit$cut, " of its ", count_text(whole, "rule"),
      " to keep the estimated ", budgeted_text(table$budget[table$ends], fit),
      " within ", limits(table$ends), "."
    )
  } else {
    stop <- fit$rules$info$stop
    paste(c(
      if (any(every)) {
        paste0(
          "The estimated ", budgeted_text(table$budget, fit),
          if (length(unique(table$budget)) > 1L) " are" else " is", " within ",
          limits(every), "."
        )
      } else {
        "No limit was set on the loss."
      },
      if (!is.null(stop) && stop != "coverage") stop_text(stop, fit$settings)
    ), collapse = " ")
  }
}

# What the budgets with these `arguments` limit.
budgeted_text <- function(arguments, fit) {
  what <- vapply(budgets, `[[`, "", "what")
  names(what) <- vapply(budgets, `[[`, "", "argument")
  if (!is.null(rule_decision(fit$settings))) {
    what[["max_loss"]] <- "added cost"
  }
  join_words(what[unique(arguments)])
}

certificate_text <- function(fit) {
  settings <- fit$settings
  if (is.null(settings$confidence)) {
    return(NULL)
  }
  rows <- count_text(sum(fit$counts$validation$rows), "validation row")
  level <- format_level(settings$confidence)
  within <- within_budgets(fit$losses, budget_limits(settings))
  reused <- names(fit$outside)[fit$outside]
  table <- budget_table(fit)
  if (length(reused) > 0L) {
    return(paste0("Not certified: ", reused[[1L]], " saw the validation rows."))
  }
  if (!within[[1L]]) {
    return(paste0(
      "Not certified: the ", rows, " do not show with ", level,
      " confidence that even the black box reaches ",
      limit_text(take_rows(table, which(table$budget == "min_recall")), fit),
      ". With none missed, that takes ", events_needed(settings),
      " rows of that class."
    ))
  }
  if (!within[[fit$cut + 1L]]) {
    return("Not certified: this cut goes past the certified one.")
  }
  ends <- if (any(table$ends)) limit_text(take_rows(table, which(table$ends)), fit)
  if (length(within) > 1L && !within[[2L]]) {
    return(paste0(
      "The ", rows, " certify no rule with ", level, " confidence.",
      uncertified_advice(fit$losses$rows_needed, ends)
    ))
  }
  paste0(
    "Certified: with ", level, " confidence, this model ",
    claims_text(table, settings), ", on rows like the ", rows,
    provisos_text(fit), ".",
    if (!is.null(ends)) paste0(" One more rule would not pass ", ends, ".")
  )
}

claims_text <- function(table, settings) {
  if (nrow(table) == 0L) {
    return("is held to no budget")
  }
  claims <- c(
    max_loss = if (is.null(rule_decision(settings))) {
      "loses at most %s of accuracy against the black box"
    } else {
      "adds at most %s a row to the cost of the black box"
    },
    max_recall_loss = "loses at most %s of the black box's recall of",
    max_changed = "changes at most %s of the black box's decisions",
    min_recall = "finds at least %s of"
  )
  text <- sprintf(claims[table$budget], format_number(table$limit))
  by_claim <- split(table$class, factor(text, unique(text)))
  join_words(trimws(paste(names(by_claim), vapply(by_claim, function(classes) {
    if (anyNA(classes)) {
      ""
    } else if (length(classes) == length(settings$classes)) {
      "each class"
    } else {
      join_words(encodeString(classes))
    }
  }, ""))))
}

provisos_text <- function(fit) {
  heaviest <- fit$losses$heaviest
  weight <- if (isTRUE(fit$settings$grouped)) "group's size or weight" else "weight"
  by_class <- any(names(budget_limits(fit$settings)) %in% c("recall_loss", "missed"))
  provisos <- c(
    sprintf("%s never saw them", names(fit$outside)),
    if (!is.null(heaviest)) {
      paste0(
        "no ", weight, " exceeds ", format_number(heaviest),
        if (by_class) ", or in a class the largest seen there"
      )
    }
  )
  if (length(provisos) > 0L) {
    paste(", provided that", paste(provisos, collapse = " and "))
  }
}

uncertified_advice <- function(needed, limits) {
  if (identical(needed, Inf)) {
    paste0(" On them the first rule alone uses up ", limits, ". Allow more.")
  } else if (!is.null(needed)) {
    paste0(
      " The first rule would need about ", format_count(needed),
      " rows to pass ", limits, "."
    )
  }
}
