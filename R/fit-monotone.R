# Only the package's own xgboost is made to obey `monotone`. A user's black box
# is tested: held-out rows are moved along each column, from low to high.

most_tested_rows <- 300L

# A table of each `column`, the `rows` tested and their `breaches`: those whose
# decision takes a step the wrong way. NULL if there is nothing to test.
monotone_breaches <- function(request, data, plan, scores) {
  monotone <- request$learner$monotone
  bb <- scores$black_box
  obeys <- !is.null(request$spec$black_box)
  if (is.null(monotone) || obeys || !is.null(score_column_name(bb))) {
    return(NULL)
  }
  all <- model_table(data$rows)
  x <- take_rows(all, held_out_rows(plan))
  rows <- spread_rows(nrow(x), most_tested_rows)
  monotone <- monotone[names(monotone) %in% names(data$layout$columns)]
  breaches <- vapply(names(monotone), function(name) {
    values <- sort(all[[name]])
    steps <- unique(values[spread_rows(length(values), 20L)])
    moved <- take_rows(x, rep(rows, each = length(steps)))
    moved[[name]] <- rep(steps, length(rows))
    decided <- task_scores(scores$task, bb, moved, FALSE)$class
    sides <- monotone_sides(monotone[[name]], levels(decided))
    towards <- as.integer(decided) * sides[[length(sides)]]
    towards <- matrix(towards, length(steps))
    sum(colSums(towards[-1L, , drop = FALSE] < towards[-length(steps), ]) > 0)
  }, 0)
  found <- new_table(list(
    column = names(monotone), rows = rep(length(rows), length(monotone)),
    breaches = unname(breaches)
  ))
  if (any(breaches > 0)) {
    warn_user(c(
      "{breach_text(found)}",
      i = "The rules obey it, but deferred rows may not. Fit the black box with
           the same constraints."
    ))
  }
  found
}

breach_text <- function(found) {
  broken <- take_rows(found, which(found$breaches > 0))
  if (nrow(broken) == 0L) {
    return(paste0(
      "The black box kept to it on ",
      count_text(max(0L, found$rows), "held-out row"), "."
    ))
  }
  paste0(
    "The black box breaches `monotone` on ",
    join_words(paste(
      broken$breaches, "of", broken$rows, "held-out rows in",
      format_name(broken$column)
    )), "."
  )
}

monotone_text <- function(fit) {
  monotone <- fit_learner(fit)$monotone
  if (is.null(monotone)) {
    return(NULL)
  }
  paste(
    paste0(
      "Rules move a row only towards ",
      join_words(paste(
        encodeString(monotone), "as", format_name(names(monotone)), "rises"
      )), "."
    ),
    if (!is.null(fit$breaches)) {
      breach_text(fit$breaches)
    } else if (is.null(score_column_name(fit$black_box))) {
      "So does the black box."
    } else {
      "A column of scores cannot be tested for this."
    }
  )
}
