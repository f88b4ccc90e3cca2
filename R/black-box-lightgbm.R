#' @export
as_black_box.lgb.Booster <- function(model, data = NULL, ...) {
  rlang::check_installed("lightgbm")
  # This stops at the best round, as the booster's own `predict()` does.
  text <- model$save_model_to_string()
  stored <- list(bytes = charToRaw(text), key = rlang::hash(text))
  Encoding(text) <- "UTF-8"
  header <- function(name) {
    found <- regexpr(paste0("\n", name, "=\\K[^\n]*"), text, perl = TRUE)
    as.character(unlist(strsplit(regmatches(text, found), " ", fixed = TRUE)))
  }
  goal <- header("objective")[1L]
  means <- c("regression", "poisson", "gamma", "tweedie")
  numeric <- is_numeric_model(
    "lightgbm",
    if (is.na(goal)) "a custom objective" else paste("the objective", goal),
    goal %in% c("binary", "cross_entropy", "multiclass", "multiclassova"),
    goal %in% c(means, "regression_l1", "huber", "fair", "quantile", "mape")
  )
  # lightgbm makes up names where there are none, and turns spaces into "_".
  names <- header("feature_names")
  made_up <- identical(names, paste0("Column_", seq_along(names) - 1L))
  needs <- needed_names(if (!made_up) names, length(names), data, "lightgbm")
  given <- c(intersect(needs, colnames(data)), colnames(data), needs)
  needs <- given[match(gsub(" ", "_", needs), gsub(" ", "_", given))]
  classes <- model$data_processor$factor_levels
  wrap_model(
    stored, "lightgbm", data, classes, needs = needs, numeric = numeric,
    fits_mean = goal %in% means
  )
}

#' @export
run_model.lightgbm <- function(bb, x, prob) {
  threads <- safe_threads(nrow(x))
  booster <- load_booster(bb$model, threads, function(bytes) {
    lightgbm::lgb.load(model_str = rawToChar(bytes))
  })
  output <- predict(
    booster, booster_matrix(x, bb),
    params = list(num_threads = threads, verbose = -1L)
  )
  # One-against-all models give each class its own logistic output.
  output <- matrix(output, nrow(x))
  coded_prob(output, bb, second_on_ties = TRUE, own_odds = TRUE)
}
