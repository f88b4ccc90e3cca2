#' @export
as_black_box.rpart <- function(model, data = NULL, ...) {
  method <- model$method
  numeric <- is_numeric_model(
    "rpart", paste("the method", method), method == "class",
    method %in% c("anova", "poisson")
  )
  model <- without_idle_variables(model)
  inputs <- formula_inputs(model$terms, attr(model, "xlevels"))
  wrap_model(
    model, "rpart", data, attr(model, "ylevels"), inputs,
    decision = own_decision(model), numeric = numeric
  )
}

#' @export
own_decision.rpart <- function(model) {
  if (model$method == "class") {
    loss_decision(model$parms$loss, attr(model, "ylevels"))
  }
}

#' @export
run_model.rpart <- function(bb, x, prob) {
  x <- unseen_as_missing(take_needed(x, bb), bb$columns)
  if (gives_number(bb)) {
    return(predict(bb$model, x))
  }
  leaves <- for_several_rows(x, \(x) predict(bb$model, x, type = "matrix"))
  classes <- attr(bb$model, "ylevels")
  prob <- leaf_probabilities(leaves)
  colnames(prob) <- classes[seq_len(ncol(prob))]
  class_and_prob(classes[leaves[, 1L]], prob)
}

# A row of rpart's holds a class, a count and a probability for each class up
# to the last that occurs, and the node's share of rows.
leaf_probabilities <- function(leaves) {
  classes <- (ncol(leaves) - 2L) %/% 2L
  unname(leaves[, 1L + classes + seq_len(classes), drop = FALSE])
}
