# lightgbm's boosters. Like xgboost's, they are kept as bytes.

wrap_lightgbm <- function(model, columns) {
  need_package("lightgbm", "This model")
  # This stops at the best round, as the booster's own `predict()` does.
  text <- model$save_model_to_string()
  goal <- lightgbm_field(text, "objective")[1L]
  if (!goal %in% c("binary", "cross_entropy", "multiclass", "multiclassova")) {
    found <- if (is.na(goal)) "a custom objective" else c("the objective", goal)
    stop_not_classifier("lightgbm", paste(found, collapse = " "))
  }
  features <- lightgbm_field(text, "feature_names")
  stored <- list(
    bytes = charToRaw(text), key = rlang::hash(text), width = length(features)
  )
  new_black_box(
    stored, "lightgbm", classes = model$data_processor$factor_levels,
    needs = lightgbm_names(features, columns), package = "lightgbm"
  )
}

# The words after `name=` in the model's text.
lightgbm_field <- function(text, name) {
  pattern <- paste0("\n", name, "=\\K[^\n]*")
  Encoding(text) <- "UTF-8"
  line <- regmatches(text, regexpr(pattern, text, perl = TRUE))
  as.character(unlist(strsplit(line, " ", fixed = TRUE)))
}

# lightgbm makes up names where there are none, and turns spaces into "_".
lightgbm_names <- function(features, columns) {
  if (identical(features, paste0("Column_", seq_along(features) - 1L))) {
    return(positional_names(columns, length(features)))
  }
  place <- match(features, gsub(" ", "_", names(columns), fixed = TRUE))
  spaced <- !is.na(place) & !features %in% names(columns)
  replace(features, spaced, as.character(names(columns))[place[spaced]])
}

score_lightgbm <- function(bb, x, prob) {
  threads <- safe_threads(nrow(x))
  booster <- load_booster(bb$model, threads, function(bytes, threads) {
    lightgbm::lgb.load(model_str = rawToChar(bytes))
  })
  output <- predict(
    booster, booster_matrix(x, bb),
    params = list(num_threads = threads, verbose = -1L)
  )
  output <- class_columns(matrix(output, nrow(x)))
  # One-against-all models give each class its own logistic output.
  second_on_ties(coded_prob(output / rowSums(output), bb))
}
