rpart_method <- function() {
  list(
    package = "rpart", fill = TRUE, fit = fit_rpart, score = score_plain_tree,
    settings = list(
      cp = number_setting(0, 1), minsplit = count_setting(2),
      minbucket = count_setting(), maxdepth = count_setting(1, 30)
    ),
    grid = list(list(cp = 0.02), list(cp = 0.004), list(cp = 5e-4))
  )
}

fit_rpart <- function(data, settings) {
  # One matrix term keeps the formula short however wide the table is.
  x <- data$x
  colnames(x) <- seq_len(ncol(x))
  variables <- new_table(list(y = factor(data$y), x = x))
  grown <- grow_tree(variables, data$weights, settings)
  list(model = plain_tree(grown$tree), settings = grown$settings)
}

# A `tree` for `y` on the other `variables`, and the `settings` that were used.
grow_tree <- function(variables, weights, settings) {
  prune <- is.null(settings$cp)
  settings <- utils::modifyList(list(cp = 5e-4, minsplit = 6L), settings)
  control <- do.call(rpart::rpart.control, c(settings, list(
    xval = if (prune) 5L else 0L, maxcompete = 0L, maxsurrogate = 0L
  )))
  tree <- rpart::rpart(
    y ~ ., variables,
    weights = weights, method = "class", control = control, y = FALSE
  )
  if (prune && nrow(tree$cptable) > 1L) {
    settings$cp <- tree$cptable[which.min(tree$cptable[, "xerror"]), "CP"]
    tree <- rpart::prune(tree, settings$cp)
  }
  list(tree = tree, settings = settings)
}

# Only what prediction needs, by node: the `column` tested (NA in a leaf), its
# `cut`, the nodes `below` and `above` the cut, and the class probabilities.
plain_tree <- function(tree) {
  ids <- as.double(rownames(tree$frame))
  inner <- tree$frame$var != "<leaf>"
  column <- cut <- below_is_right <- rep(NA, length(ids))
  if (any(inner)) {
    # A table of one column has the name "x", and others "x1", "x2", ...
    number <- as.integer(substring(rownames(tree$splits), 2L))
    column[inner] <- pmax(number, 1L, na.rm = TRUE)
    cut[inner] <- tree$splits[, "index"]
    below_is_right[inner] <- tree$splits[, "ncat"] > 0
  }
  list(
    column = column, cut = cut, below = match(2 * ids + below_is_right, ids),
    above = match(2 * ids + !below_is_right, ids),
    prob = leaf_probabilities(tree$frame$yval2)
  )
}

score_plain_tree <- function(model, x, prob) {
  node <- rep(1L, nrow(x))
  rows <- which(!is.na(model$column[node]))
  while (length(rows) > 0L) {
    at <- node[rows]
    below <- x[cbind(rows, model$column[at])] < model$cut[at]
    node[rows] <- ifelse(below, model$below[at], model$above[at])
    rows <- rows[!is.na(model$column[node[rows]])]
  }
  list(prob = model$prob[node, , drop = FALSE])
}
