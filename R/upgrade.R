# Saved objects of every format come in here, and nothing else knows of older
# ones. Format 1 is that of version 0.1, and format 2 that of 0.2.

saved_format <- 3L

upgrade <- function(x) {
  if (identical(.subset2(x, "format_version"), saved_format)) {
    return(x)
  }
  kind <- class(x)[[1L]]
  if (!isTRUE(x$format_version <= saved_format)) {
    stop_input(c(
      "This {.cls {kind}} has format version {describe_value(x$format_version)},
       and the newest that this release reads is {saved_format}.",
      i = "Update partialrules."
    ))
  }
  x$format_version <- saved_format
  switch(kind,
    black_box = upgrade_black_box(x), rule_set = upgrade_rules(x),
    venn_rules = replace(x, "rules", list(upgrade(x$rules))),
    rule_monitor = upgrade_monitor(x), upgrade_fit(x)
  )
}

# It watched neither columns nor scores, and its alarms are worked out afresh.
upgrade_monitor <- function(monitor) {
  monitor$fit <- upgrade(monitor$fit)
  monitor$tallies <- list(decisions = upgrade_tally(monitor[["tally"]]))
  monitor[c("tally", "crossed")] <- NULL
  tallies <- lapply(monitor$reference$tallies, upgrade_tally)
  names(tallies) <- c("held", "table")[seq_along(tallies)]
  monitor$reference$tallies <- tallies
  caveats <- c(reused = reused_caveat, grouped = "Groups were not counted")
  monitor$reference$caveats <-
    unname(caveats[names(caveats) %in% monitor$reference$caveats])
  monitor
}

# Their hashes of single rows go. What was familiar matters only if they defer.
upgrade_rules <- function(rules) {
  rules$info$seen <- NULL
  with_traits(rules, list(
    familiar = if (defers_unfamiliar(rules)) rules$familiar,
    unpooled = if (any(vapply(rules$columns, has_levels, NA))) TRUE
  ))
}

upgrade_black_box <- function(bb) {
  bb[c("seen", "derived")] <- NULL
  bb$missing <- bb$missing %||% if (bb$kind == "xgboost") NA_real_
  bb$by_vote <- if (bb$kind == "fitted" && bb$label == "svm") TRUE
  bb
}

upgrade_fit <- function(fit) {
  fit$black_box <- upgrade(fit$black_box)
  fit$rules <- upgrade(fit$rules)
  layout <- fit$layout
  for (name in if (layout$supplied) names(layout$columns)) {
    spec <- layout$columns[[name]]
    spec$shape <- layout$shapes[[name]]
    if (name %in% layout$text && is.null(spec$codes)) {
      spec <- list(type = "category", text = TRUE)
    }
    own <- fit$black_box$columns[[name]]
    fit$black_box$columns[[name]] <- complete_spec(own, spec)
  }
  settings <- fit$settings
  fit$task <- new_task(
    fit$classes, settings$decision, settings$costs,
    !identical(settings$against, "black_box"), isTRUE(settings$own_decisions),
    layout$ordered_outcome
  )
  fit$rules <- with_traits(
    fit$rules, list(decision = fit$rules$decision %||% fit$task$priced)
  )
  fit$spec <- upgrade_settings(fit)
  limited <- fit$spec
  limited$max_recall_loss <- settings$max_recall_loss %||% Inf
  fit$limits <- budget_limits(
    limited, fit$classes, labelled = fit$task$labelled
  )
  # Format 1 judged the loss alone.
  fit$judged <- fit$losses
  unjudged <- setdiff(recorded_budgets(fit$limits), names(fit$judged))
  fit$judged[unjudged] <- list(NA_real_ * fit$judged$loss)
  counts <- lapply(fit$counts, upgrade_tally)
  fit$evidence <- counts[names(counts) != "scores"]
  fit$areas <- ranking_areas(counts[["scores"]], fit)
  if (!fit$task$labelled) {
    fit$evidence <- lapply(fit$evidence, function(tally) {
      tally$black_box <- tally$truth
      tally$truth[] <- NA_integer_
      tally
    })
  }
  fit$layout <- c(layout[c("columns", "supplied", "predictors")], list(
    weights = fit$record$weights %||%
      if (is_weighted(counts$train)) NA_character_,
    groups = fit$record$groups %||% if (isTRUE(settings$grouped)) NA_character_,
    outcome = fit[["outcome"]], outcome_columns = fit$outcome_columns
  ))
  fit$record[c("grouped", "train_judges")] <- list(
    isTRUE(settings$grouped), (settings$design %||% "split") != "split"
  )
  # Five values stood for each column, in equal shares.
  for (class in seq_along(fit[["column_summary"]]$typical)) {
    fit$column_summary$typical[[class]] <- lapply(
      fit$column_summary$typical[[class]],
      function(values) list(values = values, shares = rep(0.2, 5L))
    )
  }
  fit[c("settings", "counts", "losses", "outcome", "outcome_columns")] <- NULL
  fit
}

# The request that gives the same settings.
upgrade_settings <- function(fit) {
  settings <- fit$settings
  record <- fit[["record"]]
  own <- !fit$layout$supplied && fit$black_box$kind == "fitted"
  learned <- settings$method %in% c("regret", "mistakes")
  asked <- c(
    if (learned) learner_arguments() else c("costs", "control", "monotone"),
    setdiff(budget_arguments(), if (!fit$task$labelled) "max_loss")
  )
  asked <- settings[intersect(asked, names(settings))]
  follows <- isTRUE(settings$recall_follows_loss) && is.null(asked$min_recall)
  asked$max_recall_loss <- if (!follows) {
    settings$max_recall_loss %||% Inf
  }
  derived <- !is.null(c(settings$costs, settings$min_recall)) ||
    isTRUE(settings$decision$own)
  sizes <- vapply(fit$counts[roles], function(tally) sum(tally$rows), 0)
  c(Filter(length, asked), list(
    maker = settings$method, supplied = fit$layout$supplied,
    black_box = record$method %||%
      if (is.null(record) && own) fit$black_box$label,
    split = if ((settings$design %||% "split") == "split") prop.table(sizes),
    confidence = settings$confidence,
    threshold = if (!derived) settings$decision$threshold,
    rule_columns = record$rule_columns,
    defer_unfamiliar = defers_unfamiliar(fit$rules)
  ))
}

# No draw's weight was kept, but the mean of an entry's is the least it can be.
upgrade_tally <- function(tally) {
  tally$heaviest <- tally$squares / tally$weight
  tally
}

# A summary is not carried forward, as its fit can make it again.
check_summary <- function(x) {
  if (!identical(x$fit$format_version, saved_format)) {
    stop_input(c(
      "This summary was made by another release of partialrules.",
      i = "Call {.fn summary} on its {.code $fit}."
    ))
  }
}
