# Random forests from ranger and randomForest. Both break a tied vote at random,
# so the votes are counted here, where a tie goes to the first class.

wrap_ranger <- function(model, columns) {
  forest <- model$forest
  if (is.null(forest)) {
    stop_input("{.arg model} must be grown with {.code write.forest = TRUE}.")
  }
  if (!model$treetype %in% c("Classification", "Probability estimation")) {
    stop_not_classifier("ranger", paste("the tree type", model$treetype))
  }
  recorded <- Filter(length, forest$covariate.levels)
  inputs <- list(
    needs = forest$independent.variable.names,
    columns = lapply(recorded, function(l) list(type = "category", levels = l))
  )
  classes <- forest$levels %||% format_number(sort(forest$class.values))
  bb <- new_wrapper(model, "ranger", classes, inputs)
  bb$count_votes <- model$treetype == "Classification"
  bb
}

# A fixed seed leaves R's stream alone.
score_ranger <- function(bb, x, prob) {
  x <- take_needed(x, bb)
  check_numbers(x, !names(x) %in% names(bb$columns), "ranger", data_hint)
  output <- predict(
    bb$model, x, predict.all = isTRUE(bb$count_votes), seed = 1L,
    num.threads = safe_threads(nrow(x)), verbose = FALSE
  )$predictions
  forest <- bb$model$forest
  if (isTRUE(bb$count_votes)) {
    output <- commonest_vote(matrix(output, nrow(x)), sort(forest$class.values))
    if (!is.null(forest$levels)) {
      output <- new_classes(as.integer(output), forest$levels)
    }
  }
  if (!is.matrix(output)) {
    return(if (is.factor(output)) output else number_factor(output))
  }
  if (is.null(forest$levels)) {
    colnames(output) <- format_number(forest$class.values)
  }
  output
}

commonest_vote <- function(votes, values) {
  counts <- lapply(values, function(value) rowSums(votes == value))
  values[max.col(bind_numbers(counts, nrow(votes)), "first")]
}

wrap_random_forest <- function(model, columns) {
  if (model$type != "classification") {
    stop_not_classifier("randomForest", paste("the type", model$type))
  }
  forest <- model$forest
  if (is.null(forest)) {
    stop_input("{.arg model} must be grown with {.code keep.forest = TRUE}.")
  }
  names <- rownames(model$importance)
  recorded <- Filter(is.character, forest$xlevels)
  inputs <- if (!is.null(model$terms)) {
    formula_inputs(model$terms, recorded)
  } else if (are_positions(names)) {
    list(needs = positional_names(columns, length(names)))
  } else {
    list(needs = names)
  }
  inputs$columns[names(recorded)] <- Map(function(levels, count) {
    list(type = if (count > 1L) "category" else "ordered", levels = levels)
  }, recorded, forest$ncat[names(recorded)])
  split_on <- c(NA, names)[forest$bestvar + 1L]
  inputs <- keep_raw_bits(inputs, split_on, forest$xbestsplit)
  warn_unknown_levels(intersect(inputs$coded, names), columns, "randomForest")
  new_wrapper(model, "randomForest", model$classes, inputs)
}

score_random_forest <- function(bb, x, prob) {
  model <- bb$model
  shares <- unclass(predict(model, forest_table(x, bb), type = "prob"))
  merit <- shares / rep(model$forest$cutoff, each = nrow(shares))
  class_and_prob(new_classes(max.col(merit, "first"), model$classes), shares)
}

# The forest would number a text column's values anew in each batch. It splits
# such a column by its codes, as it does an ordered factor.
forest_table <- function(x, bb) {
  names <- rownames(bb$model$importance)
  if (is.null(bb$model$terms)) {
    x <- stats::setNames(take_positions(x, bb, length(names)), names)
  }
  unseen <- unseen_categories(x, bb$columns)
  if (length(unseen) > 0L) {
    stop_input(
      "This randomForest model was not trained on {.val {unseen[[1]]}} in column
       {.val {names(unseen)[[1]]}}."
    )
  }
  coded <- names[bb$model$forest$ncat == 1L]
  known <- intersect(coded, names(Filter(has_levels, bb$columns)))
  x[known] <- lapply(x[known], as.numeric)
  unknown <- names(x) %in% coded & !vapply(x, is.ordered, NA)
  check_numbers(x, unknown, "randomForest", data_hint)
  check_complete(take_columns(x, names))
  x
}

# Inside caret or parsnip, nothing can stop that renumbering.
warn_forest_text <- function(bb, x) {
  forest <- engine_model(bb$model)
  inside <- bb$kind %in% c("caret", "tidymodels")
  if (inside && inherits(forest, "randomForest")) {
    coded <- rownames(forest$importance)[forest$forest$ncat == 1L]
    ranked <- names(Filter(is.character, forest$forest$xlevels))
    text <- intersect(setdiff(coded, ranked), names(Filter(is.character, x)))
    if (length(text) > 0L) {
      warn_user(c(
        "randomForest numbers the text in {.val {text}} anew in each batch, so a
         row's class can change with its batch.",
        i = "Refit the model with factors."
      ))
    }
  }
}
