# Displays of what was fitted, for a report: how, on which rows, and to make
# which decision.

# A table of two columns of words, from a named list whose NULLs are left out.
display_facts <- function(facts, heading, notes = NULL) {
  facts <- unlist(facts)
  labels <- list(names(facts), unname(facts))
  list(labels = stats::setNames(labels, heading), notes = notes)
}

display_record <- function(fit) {
  record <- fit[["record"]]
  recorded <- function(text) if (is.null(record$date)) "not recorded" else text
  venn <- as_venn_rules(fit)
  display_facts(
    list(
      `Fitted on` = recorded(format(record$date)),
      `Fitted with` = recorded(
        toString(paste(names(record$versions), record$versions))
      ),
      Call = record$call %||% "not recorded",
      `Reported on` = paste0(
        format(Sys.Date()), ", with partialrules ",
        getNamespaceVersion("partialrules")
      ),
      `Black box` = black_box_origin(fit),
      `Checksum of the black box` = model_checksum(fit$black_box) %||%
        "none for this kind of model, so record its version beside this report",
      `Checksum of the rules` = rules_checksum(shareable_rules(fit), venn)
    ),
    c("item", "record"),
    paste(collapse = " ", c(
      "The rules' checksum covers those in use and their calibration counts,",
      "and not the black box. An exported file of them holds the same one.",
      if (any(grepl("<hidden>", record$call, fixed = TRUE))) {
        "<hidden> stands for text or a number that was typed for other code."
      }
    ))
  )
}

# Only boosters are kept as the bytes of their own file. Those of an R object
# change with the session.
model_checksum <- function(bb) {
  bytes <- if (bb$label %in% c("xgboost", "lightgbm")) bb$model[["bytes"]]
  if (is.raw(bytes)) checksum_cpp(list(bytes))
}

black_box_origin <- function(fit) {
  bb <- fit$black_box
  score <- score_column_name(bb)
  if (!is.null(score)) {
    return(paste("the scores in the column", format_name(score)))
  }
  settings <- Filter(is_single_number, bb[["settings"]])
  paste0(
    bb$label,
    ", fitted ", if (fit$layout$supplied) "beforehand" else "with the list",
    if (length(bb$needs) > 0L) {
      paste(" on", count_text(length(bb$needs), "column"))
    },
    if (length(settings) > 0L) {
      values <- format_number(signif(unlist(settings), 4L))
      paste0(" (", toString(paste(names(settings), "=", values)), ")")
    }
  )
}

display_roles <- function(summary) {
  fit <- summary$fit
  tallies <- c(
    fit$evidence[c(roles, intersect("table", names(fit$evidence)))],
    if (summary$new_rows) list(new = summary$counts)
  )
  uses <- c(
    train = if (!isTRUE(fit$record$train_judges)) {
      "Made whatever was not given: the list and the black box"
    } else if (fit$layout$supplied) {
      "Learned the list. Their labels helped to choose its cut"
    } else {
      paste(
        "Fitted the black box, learned the list, and chose its cut by scores",
        "from models that had not seen the row"
      )
    },
    validation = "Chose the cut",
    calibration = "Chose nothing. They give each rule its probability",
    table = "Chose nothing. The database's rows, calibration rows included",
    new = if (summary$reused) {
      "Given for this report. Some trained the fit, so they are no test of it"
    } else {
      "Given for this report, to test the fit"
    }
  )
  tallies <- Filter(nrow, tallies)
  count <- function(hit) {
    format_count(vapply(tallies, function(one) sum(one$rows * hit(one)), 0))
  }
  figures <- list(rows = count(function(tally) 1))
  event <- match(event_class(fit), fit$task$outcomes)
  if (length(event) > 0L && fit$task$labelled) {
    figures[[paste("truly", encodeString(event_class(fit)))]] <-
      count(function(tally) tally$truth %in% event)
  }
  list(
    labels = list(role = names(tallies), use = unname(uses[names(tallies)])),
    figures = figures,
    notes = c(
      if (isTRUE(fit$record$grouped)) "Rows of one group share a role.",
      if (is_weighted(fit$evidence$train)) "The fit's own rows have weights."
    )
  )
}

display_terms <- function(summary) {
  fit <- summary$fit
  outcome <- fit$layout[["outcome"]]
  outcomes <- toString(encodeString(fit$task$outcomes))
  display_facts(
    list(
      Outcome = paste0(
        if (!is.null(outcome)) paste0(redact_code(deparse1(outcome)), ": "),
        if (fit$task$labelled) {
          outcomes
        } else if (is.null(fit[["ledger"]])) {
          paste(outcomes, "(as the black box decides; no outcomes used)")
        } else {
          "a number"
        }
      ),
      Decision = paste0("The black box decides ", black_box_choice(fit), "."),
      Veto = veto_text(fit),
      `Cost of a mistake` = mistake_costs_text(fit),
      `Required directions` = plain_words(monotone_text(fit) %||% "none"),
      `Missing values` = paste(
        "A missing value meets the condition \"is missing\" and no other, not",
        "even \"not in\" or \"!=\"."
      ),
      `Unfamiliar values` = unfamiliar_text(summary)
    ),
    c("item", "setting"),
    switch(fit$spec$maker,
      given = "The list was given, not learned.",
      tree = "The list was grown as a tree."
    )
  )
}

black_box_choice <- function(fit) {
  decision_text(fit$black_box$decision) %||%
    if (fit$task$own) "in its own way" else "its likeliest class"
}

# The costs in which the loss is counted, or NULL if it is accuracy.
mistake_costs_text <- function(fit, most = 12L) {
  decision <- fit$task$priced
  if (is.null(decision)) {
    return(NULL)
  }
  costs <- fit$task$costs
  labels <- encodeString(fit$classes)
  charged <- which(costs != 0)
  cells <- utils::head(charged[order(-costs[charged])], most)
  paste0(
    paste(collapse = " ", sprintf(
      "Deciding %s for a row that is %s costs %s.", labels[col(costs)[cells]],
      encodeString(fit$task$outcomes)[row(costs)[cells]],
      short_number(costs[cells])
    )),
    if (length(charged) > most) " The other mistakes cost no more than that.",
    sprintf(" %s", derived_costs_text(fit))
  )
}

# `reasons` come from `principal_reasons()`, perhaps with each row's `value`
# and `rule`.
display_reasons <- function(reasons) {
  first <- function(text) ifelse(duplicated(reasons$row), "", text)
  basis <- as.character(reasons$basis)
  ruled <- basis == "rule"
  basis[ruled] <- paste0(
    trimws(paste("rule", reasons[["rule"]][ruled])),
    ifelse(reasons$complete[ruled], "", ", in part")
  )
  labels <- list(
    row = first(reasons$row),
    decision = first(encodeString(as.character(reasons$class))),
    `decided by` = first(basis), reason = gsub("\\s", " ", reasons$text),
    `row's value` = reasons[["value"]]
  )
  list(labels = Filter(Negate(is.null), labels))
}
