#' @export
as_black_box.randomForest <- function(model, data = NULL, ...) {
  kind <- "randomForest"
  type <- model$type
  numeric <- is_numeric_model(
    kind, paste("the type", type), type == "classification",
    type == "regression"
  )
  if (is.null(model$forest)) {
    stop_input("{.arg model} must be grown with {.code keep.forest = TRUE}.")
  }
  names <- rownames(model$importance)
  recorded <- Filter(is.character, model$forest$xlevels)
  inputs <- formula_inputs(model$terms, recorded) %||%
    list(needs = needed_names(names, length(names), data, kind))
  inputs$columns[names(recorded)] <- Map(function(levels, count) {
    list(type = if (count > 1L) "category" else "ordered", levels = levels)
  }, recorded, model$forest$ncat[names(recorded)])
  bb <- wrap_model(
    model, kind, data, model$classes, inputs, decision = own_decision(model),
    numeric = numeric
  )
  check_known_levels(bb, intersect(names, names(inputs$columns)))
}

# A forest decides the class with the most votes for its cutoff. That is least
# expected cost when missing a class costs the inverse of its cutoff.
#' @export
own_decision.randomForest <- function(model) {
  cutoff <- stats::setNames(prop.table(c(model$forest$cutoff)), model$classes)
  if (length(cutoff) == 2L && cutoff[[1L]] != cutoff[[2L]]) {
    return(new_decision(cutoff[which.min(cutoff)], own = TRUE))
  }
  loss <- (1 - diag(length(cutoff))) / cutoff * mean(cutoff)
  loss_decision(loss, model$classes)
}

# The forest would break a tied vote at random, and would number a text column's
# values anew in each batch. It splits text, like an ordered factor, by codes.
#' @export
run_model.randomForest <- function(bb, x, prob) {
  model <- bb$model
  names <- rownames(model$importance)
  unseen <- unseen_categories(x, bb$columns)
  for (name in names(unseen)) {
    stop_input(
      "This randomForest model was not trained on {.val {unseen[[name]]}} in
       column {.val {name}}."
    )
  }
  coded <- names[model$forest$ncat == 1L]
  known <- intersect(coded, names(known_levels(bb$columns)))
  x[known] <- lapply(x[known], as.numeric)
  if (is.null(model$terms)) {
    x <- stats::setNames(take_needed(x, bb), names)
  }
  check_numbers(x, names(x) %in% coded, "randomForest")
  check_complete(take_columns(x, names))
  if (gives_number(bb)) {
    return(predict(model, x))
  }
  shares <- unclass(predict(model, x, type = "prob"))
  merit <- shares / rep(model$forest$cutoff, each = nrow(shares))
  class_and_prob(new_classes(max.col(merit, "first"), model$classes), shares)
}
