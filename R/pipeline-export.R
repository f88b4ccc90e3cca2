# Rules from a fitted workflow or `train` object. Steps are never read, as a
# step can do anything: rows are run through them, to see what arrives.

#' Rules from a workflow or from caret
#'
#' A recipe, a formula or caret's `preProcess` may change a column and keep its
#' name, so a fit that was made through caret or parsnip cannot be exported or
#' run on a database table by itself. Give the fitted workflow or `train` object
#' to `as_rule_set()`, [as_sql()], [write_pmml()] or [write_rules()] instead.
#'
#' Its training rows are run through its preprocessing, and every column that a
#' rule tests must arrive unchanged, as must a [score_column()]. So must values
#' around each cut, gaps and new categories, as far as the rules can tell.
#' Anything else is an error that names the columns.
#'
#' Other columns may be changed freely. So may the values that the list defers
#' as unfamiliar, unless a score column would then decide them: it is safe to
#' impute gaps, or to pool rare categories. Send deferred rows to the pipeline.
#'
#' A workflow with a tailor is refused, as that can change a rule's decision.
#' So is a pipeline that holds no rows to run: give `recipes::recipe()` the
#' training rows, and leave caret's `returnData` on.
#'
#' @param x A fitted workflow of [parsnip_partial_rules()], or the result of
#'   `caret::train()` with [caret_partial_rules()].
#' @param ... Must be empty.
#' @return A [rule_set()] that holds for raw values.
#' @examplesIf rlang::is_installed(c("parsnip", "rpart", "workflows"))
#' set.seed(1)
#' model <- parsnip_partial_rules() |>
#'   parsnip::set_engine("partialrules", black_box = "rpart")
#' flow <- parsnip::fit(workflows::workflow(Species ~ ., model), iris)
#' as_rule_set(flow)
#' @name as_rule_set_pipelines
#' @export
as_rule_set.workflow <- function(x, ...) {
  as_rule_set(ready_to_export(x), ...)
}

#' @rdname as_rule_set_pipelines
#' @export
as_rule_set.train <- as_rule_set.workflow

# It may have been taken out of a workflow.
#' @export
ready_to_export.model_fit <- function(x) {
  check_pipeline_fit(x$fit)
  stop_pipeline()
}

#' @export
ready_to_export.workflow <- function(x) {
  fit <- check_pipeline_fit(workflow_model(x)$fit)
  if (length(x$post$actions) > 0L) {
    stop_input(c(
      "The workflow has a tailor, which can change what a rule decides.",
      i = "Remove it, and give {.fn parsnip::set_engine} a {.arg threshold}."
    ))
  }
  mold <- workflows::extract_mold(x)
  rows <- if (is.null(mold$blueprint$recipe)) {
    molded_rows(mold)
  } else {
    workflows::extract_preprocessor(x)$template
  }
  if (NROW(rows) < min(least_pipeline_rows, NROW(mold$predictors))) {
    rows <- NULL
  }
  lift_mark(fit, rows, \(rows) hardhat::forge(rows, mold$blueprint)$predictors)
}

# A recipe may be declared on the head of a table, which shows too little.
least_pipeline_rows <- 100L

# A formula or a choice of variables keeps no raw rows, but treats each term by
# itself. So a column that it changed or dropped may hold anything.
molded_rows <- function(mold) {
  types <- mold$blueprint$ptypes$predictors
  new_table(Map(function(type, name) {
    column <- mold$predictors[[name]]
    if (identical(column_type(column), column_type(type))) {
      return(column)
    }
    column <- take_values(type, rep(NA_integer_, nrow(mold$predictors)))
    if (is.numeric(column)) replace(column, TRUE, 1L) else column
  }, types, names(types)))
}

#' @export
ready_to_export.train <- function(x) {
  rlang::check_installed("caret")
  fit <- check_pipeline_fit(x$finalModel)
  lift_mark(fit, x$trainingData, function(rows) {
    arrived <- NULL
    x$modelInfo$predict <- function(newdata, ...) {
      arrived <<- newdata
      rep(fit$classes[[1L]], nrow(newdata))
    }
    predict(x, rows, na.action = stats::na.pass)
    arrived
  })
}

check_pipeline_fit <- function(fit) {
  if (!inherits(fit, "partial_rules")) {
    stop_input(
      "The pipeline must hold a {.fn partial_rules} fit, not
       {describe_value(fit)}."
    )
  }
  check_fit(fit)
}

# `pipeline()` gives what the model gets for a table of raw `rows`.
lift_mark <- function(fit, rows, pipeline) {
  tests <- column_tests(fit)
  if (length(tests) == 0L) {
    return(without_pipeline_mark(fit))
  }
  if (NROW(rows) == 0L) {
    stop_input(c(
      "The pipeline holds too few rows to show that {.val {names(tests)}}
       reach{?es/} the rules unchanged.",
      i = "Give {.fn recipes::recipe} the training rows, or set
           {.code returnData = TRUE} in {.fn caret::trainControl}."
    ))
  }
  rows <- as_table(rows, "x")
  prepare <- \(x) suppressMessages(suppressWarnings(as_table(pipeline(x), "x")))
  arrived <- tryCatch(prepare(rows), error = function(error) {
    stop_input(parent = error, "The pipeline fails on its own rows, so
      {.val {names(tests)}} cannot be shown to reach the rules unchanged.")
  })
  changed <- names(Filter(function(test) {
    !arrives_alike(test, rows, arrived, exactly = TRUE) ||
      !passes_trials(test, rows, prepare)
  }, tests))
  if (length(changed) > 0L) {
    stop_input(c(
      "The pipeline makes or changes {.val {changed}}, so the rules do not hold
       for raw values.",
      i = "Leave {cli::qty(changed)}{?it/them} out of the preprocessing. Rules
           need no scaling, imputing or dummy columns."
    ))
  }
  without_pipeline_mark(fit)
}

# For each column that an export reads: its conditions, as `rules` of one each,
# which of them are `guards` against unfamiliar values, and whether those
# `defer` a row to the pipeline. A score column would decide it instead.
column_tests <- function(fit) {
  scores <- score_column_rules(fit)
  veto <- if (!is.null(scores) && !is.null(fit$rules[["veto"]])) {
    test <- list(veto_condition(fit$rules$veto))
    build_rule_set(list(test), scores$class[1L], scores$columns, TRUE)
  }
  sets <- Filter(Negate(is.null), list(as_rule_set(fit), scores, veto))
  do.call(c, lapply(lapply(sets, plain_rules), function(plain) {
    rules <- plain$rules
    guards <- rules$members[is.na(plain$number)[member_rules(rules)]]
    Map(function(spec, name) {
      own <- which(rules$conditions$column == name)
      class <- factor(character(length(own)))
      list(
        rules = new_rule_set(
          rules$conditions, own, rep(1L, length(own)), class, rules$columns,
          ordered = FALSE
        ),
        name = name, guards = own %in% guards, defer = is.null(scores)
      )
    }, rules$columns, names(rules$columns))
  }))
}

# Does the column meet the same conditions before and after, or even hold
# `exactly` the same values?
arrives_alike <- function(test, raw, arrived, exactly = FALSE) {
  tables <- tryCatch(
    lapply(list(raw, arrived), conform_columns, test$rules$columns, "x", FALSE),
    partialrules_error = function(error) NULL
  )
  if (is.null(tables) || nrow(raw) != nrow(arrived)) {
    return(FALSE)
  }
  met <- lapply(tables, all_rules, rules = test$rules)
  guarded <- lapply(met, \(one) rowSums(one[, test$guards, drop = FALSE]) > 0)
  alike <- rowSums(met[[1L]] != met[[2L]]) == 0
  if (exactly) {
    values <- lapply(tables, function(table) as.vector(table[[1L]]))
    gaps <- is.na(values[[1L]]) & is.na(values[[2L]])
    alike <- gaps | (values[[1L]] == values[[2L]]) %in% TRUE
  }
  all(alike | (guarded[[1L]] & (test$defer | guarded[[2L]])))
}

# Training rows need not show what becomes of gaps, new categories and extremes.
# Where the pipeline refuses or drops them all, it has no decision to differ.
passes_trials <- function(test, rows, prepare) {
  for (values in trial_values(rows[[test$name]], test)) {
    size <- max(length(values), least_pipeline_rows)
    trial <- take_rows(rows, rep_len(seq_len(nrow(rows)), size))
    trial[[test$name]] <- take_values(values, rep_len(seq_along(values), size))
    arrived <- or_null(prepare(trial))
    if (NROW(arrived) > 0L && !arrives_alike(test, trial, arrived)) {
      return(FALSE)
    }
  }
  TRUE
}

# Batches of values of the same kind as `column`.
trial_values <- function(column, test) {
  gap <- take_values(column, NA_integer_)
  tested <- tested_values(test$rules, test$name)
  if (is.factor(column) || is.character(column)) {
    known <- union(levels(column), tested)
    new <- utils::tail(make.unique(c(known, "(unseen)")), 1L)
    like <- function(labels) {
      if (!is.factor(column)) {
        return(labels)
      }
      levels <- union(levels(column), labels)
      factor(labels, levels, ordered = is.ordered(column))
    }
    return(Filter(length, list(gap, like(known), like(new))))
  }
  if (!is.numeric(tested)) {
    return(list(gap))
  }
  steps <- c(0, 10^(-3:6), -10^(-3:6))
  near <- c(0, outer(steps, tested[is.finite(tested)], `+`))
  if (is.integer(column)) {
    near <- as.integer(round(near[abs(near) < .Machine$integer.max]))
  }
  mostattributes(near) <- attributes(gap)
  list(gap, near)
}
