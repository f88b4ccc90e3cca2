# xgboost's boosters, in versions 1.7 and 3. A booster is kept as bytes, which
# outlive the process and the version, and is loaded through a small cache.

xgboost_state <- new.env(parent = emptyenv())

cached_boosters <- 4L

# Called on loading, so that a forked child can tell that it is one.
note_process <- function() {
  xgboost_state$process <- Sys.getpid()
}

# OpenMP hangs in a forked child if it uses threads after its parent has.
safe_threads <- function(threads = engine_options()$threads) {
  if (identical(xgboost_state$process, Sys.getpid())) threads else 1L
}

is_old_xgboost <- function() {
  !"evals" %in% names(formals(xgboost::xgb.train))
}

store_booster <- function(booster) {
  bytes <- xgboost::xgb.save.raw(booster, raw_format = "ubj")
  list(bytes = bytes, key = rlang::hash(bytes))
}

load_booster <- function(stored, threads) {
  key <- paste(stored$key, threads)
  booster <- xgboost_state$boosters[[key]]
  if (is.null(booster)) {
    booster <- read_booster(stored$bytes, threads)
    kept <- utils::tail(as.list(xgboost_state$boosters), cached_boosters - 1L)
    kept[[key]] <- booster
    xgboost_state$boosters <- kept
  }
  booster
}

read_booster <- function(bytes, threads) {
  if (is_old_xgboost()) {
    booster <- xgboost::xgb.load.raw(bytes, as_booster = TRUE)
    setter <- "xgb.parameters<-"
  } else {
    # Loading is threaded too, and heeds only the global setting.
    before <- xgboost::xgb.get.config()$nthread
    if (!is.null(before)) {
      xgboost::xgb.set.config(nthread = threads)
      on.exit(xgboost::xgb.set.config(nthread = before))
    }
    booster <- xgboost::xgb.load.raw(bytes)
    setter <- "xgb.model.parameters<-"
  }
  getExportedValue("xgboost", setter)(booster, list(nthread = threads))
}

# A matrix with a row for each row of the numeric matrix `x`.
predict_booster <- function(stored, x, threads = safe_threads()) {
  booster <- load_booster(stored, threads)
  x <- within_float_range(x)
  if (is_old_xgboost()) {
    output <- predict(booster, xgboost::xgb.DMatrix(x, nthread = threads))
    return(matrix(output, nrow(x), byrow = TRUE))
  }
  matrix(predict(booster, x), nrow(x))
}

# xgboost works in single precision and refuses what is infinite there.
within_float_range <- function(x, limit = 1e38) {
  if (max(x, 0, na.rm = TRUE) > limit || min(x, 0, na.rm = TRUE) < -limit) {
    x[] <- pmin(pmax(x, -limit), limit)
  }
  x
}

wrap_xgboost <- function(model, columns) {
  need_package("xgboost", "This model")
  about <- describe_booster(model)
  if (!grepl("^(binary:(logistic|hinge)|reg:logistic|multi:)", about$goal)) {
    stop_not_classifier("xgboost", paste("the objective", about$goal))
  }
  categorical <- about$features[about$types == "c"]
  new_black_box(
    c(store_booster(model), about), "xgboost",
    classes = about$classes, needs = about$features, package = "xgboost",
    columns = coded_columns(columns, categorical, "xgboost")
  )
}

describe_booster <- function(model) {
  if (is_old_xgboost()) {
    model <- getExportedValue("xgboost", "xgb.Booster.complete")(model)
    learner <- jsonlite::fromJSON(xgboost::xgb.config(model))$learner
    about <- list(features = model$feature_names)
  } else {
    learner <- xgboost::xgb.config(model)$learner
    about <- list(
      features = xgboost::getinfo(model, "feature_name"),
      types = xgboost::getinfo(model, "feature_type"),
      classes = attr(model, "metadata")$y_levels
    )
  }
  c(about, list(
    goal = learner$objective$name,
    width = as.integer(learner$learner_model_param$num_feature),
    class_count = as.integer(learner$learner_model_param$num_class)
  ))
}

score_xgboost <- function(bb, x, prob) {
  about <- bb$model
  output <- predict_booster(about, booster_matrix(x, bb))
  if (about$goal == "multi:softmax") {
    codes <- seq_len(about$class_count) - 1L
    return(coded_prob(outer(as.vector(output), codes, "==") + 0))
  }
  coded_prob(if (about$class_count < 2L) binary_prob(output) else output)
}

booster_matrix <- function(x, bb) {
  if (!is.null(bb$needs)) {
    x <- take_columns(x, bb$needs)
  } else if (ncol(x) != bb$model$width) {
    stop_input(
      "This xgboost model has no column names, so it needs exactly its
       {bb$model$width} column{?s} in order, not {ncol(x)}."
    )
  }
  categorical <- seq_along(x) %in% which(bb$model$types == "c")
  check_numbers(x, !categorical, "xgboost")
  values <- unclass(unseen_as_missing(x, bb$columns))
  values[categorical] <- Map(
    function(column, name) factor_codes(column, name, "xgboost") - 1L,
    values[categorical], names(x)[categorical]
  )
  bind_numbers(values, nrow(x))
}
