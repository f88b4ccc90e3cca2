#' @export
as_black_box.xgb.Booster <- function(model, data = NULL, ...) {
  rlang::check_installed("xgboost")
  learner <- xgboost::xgb.config(model)$learner
  goal <- learner$objective$name
  # A custom objective leaves the default's name, and gives margins.
  custom <- goal == "reg:squarederror" &&
    passes_argument(attr(model, "call"), "objective") &&
    !is.character(attr(model, "params")$objective)
  numeric <- is_numeric_model(
    "xgboost",
    if (custom) "a custom objective" else paste("the objective", goal),
    grepl("^(binary:(logistic|hinge)|reg:logistic|multi:)", goal),
    grepl("^(reg|count):", goal) && !custom
  )
  types <- xgboost::getinfo(model, "feature_type")
  needs <- needed_names(
    xgboost::getinfo(model, "feature_name"),
    as.integer(learner$learner_model_param$num_feature), data, "xgboost"
  )
  stored <- c(store_booster(model), list(
    goal = goal, coded = needs[types == "c"], typed = length(types) > 0L,
    class_count = as.integer(learner$learner_model_param$num_class),
    second_on_ties = inherits(model, "xgboost")
  ))
  classes <- attr(model, "metadata")$y_levels
  bb <- wrap_model(
    stored, "xgboost", data, classes, needs = needs, numeric = numeric,
    engine = model, fits_mean = grepl("squarederror|poisson|gamma|tweed", goal)
  )
  bb$missing <- if (inherits(data, "sparseMatrix")) 0
  check_known_levels(bb, stored$coded, text = FALSE)
}

#' @export
run_model.xgboost <- function(bb, x, prob) {
  stored <- bb$model
  output <- predict_booster(stored, booster_matrix(x, bb))
  if (stored$goal == "multi:softmax") {
    output <- outer(c(output), seq_len(stored$class_count) - 1L, "==") + 0
  }
  output <- coded_prob(output, bb, isTRUE(stored$second_on_ties))
  hard <- stored$goal %in% c("multi:softmax", "binary:hinge")
  if (hard) class_and_prob(output, NULL) else output
}

# A booster records neither which value it read as missing, nor where the codes
# of a matrix started. Only one from a data frame shows that it was not sparse.
#' @export
other_readings.xgboost <- function(bb, x) {
  values <- booster_matrix(model_input(x, bb), bb)
  lowest <- min(values, 0, na.rm = TRUE)
  occurs <- \(code) any(values == code, na.rm = TRUE)
  codes <- if (is.null(bb$missing)) Filter(occurs, unique(c(0, lowest)))
  readings <- lapply(codes, function(code) {
    list(
      black_box = with_missing_code(bb, code),
      open = code == 0 && !isTRUE(bb$model$typed) && is.null(bb$columns),
      words = paste(format_number(code), "read as missing"),
      cure = paste0(
        "Say `black_box(model, missing = ", format_number(code), ")` if it ",
        "was trained so", if (code == 0) ", as on a sparse matrix",
        ", and otherwise `missing = NA`."
      )
    )
  })
  from_one <- list(
    black_box = replace(bb, "first_code", 1L),
    words = "categories numbered from 1, as by `data.matrix()`",
    cure = "Number them as in training, in `black_box(model, predict = )`."
  )
  labelled <- any(vapply(x[bb$model$coded], Negate(is.numeric), NA))
  # Wrong codes come first, because they also make a missing 0 fit better.
  c(if (labelled) list(from_one), readings)
}

store_booster <- function(booster) {
  bytes <- xgboost::xgb.save.raw(booster, raw_format = "ubj")
  list(bytes = bytes, key = rlang::hash(bytes))
}

# A matrix with a row for each row of the numeric matrix `x`.
predict_booster <- function(stored, x) {
  threads <- safe_threads(nrow(x))
  booster <- load_booster(stored, threads, function(bytes) {
    # Loading is threaded, before a booster can be told how many to use.
    before <- xgboost::xgb.get.config()$nthread
    on.exit(xgboost::xgb.set.config(nthread = before))
    xgboost::xgb.set.config(nthread = threads)
    booster <- xgboost::xgb.load.raw(bytes)
    xgboost::`xgb.model.parameters<-`(booster, list(nthread = threads))
  })
  # xgboost works in single precision and refuses what is infinite there.
  if (any(abs(value_range_cpp(x, finite = FALSE)) > 1e38)) {
    x[] <- pmin(pmax(x, -1e38), 1e38)
  }
  matrix(predict(booster, x), nrow(x))
}
