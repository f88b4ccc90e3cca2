#' @export
as_black_box.ranger <- function(model, data = NULL, ...) {
  forest <- model$forest
  if (is.null(forest)) {
    stop_input("{.arg model} must be grown with {.code write.forest = TRUE}.")
  }
  type <- model$treetype
  numeric <- is_numeric_model(
    "ranger", paste("the tree type", type),
    type %in% c("Classification", "Probability estimation"),
    type == "Regression"
  )
  classes <- forest$levels %||% format_number(sort(forest$class.values))
  wrap_model(model, "ranger", data, classes, numeric = numeric, list(
    needs = forest$independent.variable.names,
    columns = category_specs(forest$covariate.levels)
  ))
}

# ranger breaks a tied vote at random, so the votes are counted here. A fixed
# seed leaves R's stream alone.
#' @export
run_model.ranger <- function(bb, x, prob) {
  x <- take_needed(x, bb)
  check_numbers(x, !names(x) %in% names(known_levels(bb$columns)), "ranger")
  votes <- bb$model$treetype == "Classification"
  output <- predict(
    bb$model, x, predict.all = votes, seed = 1L,
    num.threads = safe_threads(nrow(x)), verbose = FALSE
  )$predictions
  if (gives_number(bb)) {
    return(output)
  }
  forest <- bb$model$forest
  values <- if (votes) sort(forest$class.values) else forest$class.values
  if (votes) {
    shares <- lapply(values, \(one) rowMeans(matrix(output == one, nrow(x))))
    output <- bind_numbers(shares, nrow(x))
  }
  if (votes || is.null(forest$levels)) {
    colnames(output) <- forest$levels[values] %||% format_number(values)
  }
  output
}
