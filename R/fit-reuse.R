# A black box, rules or tuning made outside the fit may have seen its held-out
# rows. Sketches show that where they can.

# For rules and tuning, by name: is it known to have seen the validation rows?
# Only the tuning may have.
check_unseen_rows <- function(data, plan, spec) {
  given <- spec$given
  pieces <- c(
    if (!is.null(given$rules)) list("the rules" = given$rules$info$sketches),
    if (length(given$previous) > 0L) {
      list("the previous list" = given$previous$info$sketches)
    },
    if (!is.null(given$tuning)) list("the tuning" = given$tuning$sketches)
  )
  vapply(names(pieces), function(piece) {
    saw <- sketched_roles(pieces[[piece]], data, plan)
    if (any(saw)) report_reuse(piece, saw[[1L]] && !is.null(spec$confidence))
    saw[[1L]]
  }, NA)
}

# Do the `sketches` know the validation rows, the calibration rows, or both
# together, which may show what neither part can?
sketched_roles <- function(sketches, data, plan) {
  judges <- plan$judging
  parts <- list(judges, plan$calibration, c(judges, plan$calibration))
  vapply(parts, function(at) {
    !is.null(sketches) && reuses_rows(sketches, take_rows(data$table, at))
  }, NA)
}

report_reuse <- function(piece, voided) {
  way_out <- c(
    i = "Pass fresh rows, or mark those rows {.val train} in {.arg split}."
  )
  if (piece != "the tuning") {
    stop_input(c(
      "Rows that trained {piece} are among the validation or calibration rows,
       so their figures would flatter {piece}.",
      way_out
    ))
  }
  # Picking one of a few settings flatters held-out figures only slightly, but a
  # certificate allows for none of it.
  if (voided) {
    warn_user(c(
      "Rows that trained the tuning are among the validation rows.",
      x = "The certificate does not hold.", way_out
    ))
  } else {
    tell_user(
      "Held-out rows were used for {.arg tuning}, so their figures may flatter
       the rules a little."
    )
  }
}

# Checks the user's fitted `bb`, and gives whether it has seen held-out rows.
check_supplied <- function(bb, data, plan, spec) {
  doubted <- !isTRUE(bb$unseen)
  seen <- check_black_box(
    bb, model_table(data$rows), data$rows$truth %||% data$rows$amount,
    data$classes, held = if (doubted) c(plan$judging, plan$calibration)
  )
  seen <- seen || doubted && any(sketched_roles(
    c(bb$sketches, stored_sketch(bb$model, names(data$table))), data, plan
  ))
  asked <- c(budget_arguments("sets_threshold"), "confidence")
  asked <- asked[lengths(spec[asked]) > 0L]
  if (seen && length(asked) > 0L) {
    stop_input(c(
      "The black box ({bb$label}) seems to have been trained on these rows, so
       {.arg {asked}} would not hold on new ones.",
      i = "Pass rows that it has not seen, or mark its own rows {.val train} in
           {.arg split}.",
      i = "Or give {.arg black_box} a {.code function(x, y)} that fits it.",
      i = "If it never saw them, say {.code black_box(model, unseen = TRUE)}."
    ))
  }
  seen
}

# A sketch of these `columns` of the training rows that a model keeps, as caret
# does, and as a model frame is. A glm's `data` may have rows that it left out.
# tidymodels wraps a model as `fit`.
stored_sketch <- function(model, columns) {
  while (inherits(model, c("workflow", "stage_fit", "model_fit"))) {
    model <- model$fit
  }
  or_null({
    rows <- Find(is.data.frame, unclass(model)[c("trainingData", "model")])
    rows <- take_columns(rows, intersect(names(rows), columns))
    if (length(rows) > 0L) {
      sketch_rows(conform_columns(rows, describe_columns(rows)))
    }
  })
}
