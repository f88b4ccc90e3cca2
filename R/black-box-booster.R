# xgboost's boosters, in versions 1.7 and 3. A booster is kept as bytes, which
# outlive the process and the version, and is loaded through a small cache.

xgboost_state <- new.env(parent = emptyenv())

cached_boosters <- 6L

threaded_rows <- 5000L

is_forked <- function() {
  !identical(xgboost_state$process, Sys.getpid())
}

# Threads only slow down a few rows, and OpenMP hangs in a forked child if it
# uses them after its parent has.
safe_threads <- function(rows, threads = engine_options()$threads) {
  if (is_forked() || rows < threaded_rows) 1L else threads
}

is_old_xgboost <- function() {
  !"evals" %in% names(formals(xgboost::xgb.train))
}

store_booster <- function(booster) {
  bytes <- xgboost::xgb.save.raw(booster, raw_format = "ubj")
  list(bytes = bytes, key = rlang::hash(bytes))
}

# What was last made under `key`, or else `value`.
keep_in_cache <- function(key, value) {
  if (is.null(xgboost_state$boosters[[key]])) {
    force(value)
    kept <- utils::tail(as.list(xgboost_state$boosters), cached_boosters - 1L)
    kept[[key]] <- value
    xgboost_state$boosters <- kept
  }
  xgboost_state$boosters[[key]]
}

load_booster <- function(stored, threads, read = read_booster) {
  keep_in_cache(paste(stored$key, threads), read(stored$bytes, threads))
}

read_booster <- function(bytes, threads) {
  restore <- limit_loading_threads(threads)
  on.exit(restore())
  if (is_old_xgboost()) {
    booster <- xgboost::xgb.load.raw(bytes, as_booster = TRUE)
    setter <- "xgb.parameters<-"
  } else {
    booster <- xgboost::xgb.load.raw(bytes)
    setter <- "xgb.model.parameters<-"
  }
  getExportedValue("xgboost", setter)(booster, list(nthread = threads))
}

# Loading is threaded, before a booster can be told how many threads to use.
# Version 3 heeds a global setting. Older ones count the processors that they
# may run on, so a forked child is briefly held to one. Returns the undoing.
limit_loading_threads <- function(threads) {
  before <- xgboost::xgb.get.config()$nthread
  if (!is.null(before)) {
    xgboost::xgb.set.config(nthread = threads)
    return(function() xgboost::xgb.set.config(nthread = before))
  }
  if (!is_forked()) {
    return(invisible)
  }
  affinity <- getExportedValue("parallel", "mcaffinity")
  processors <- affinity()
  affinity(processors[1L])
  function() affinity(processors)
}

# A matrix with a row for each row of the numeric matrix `x`.
predict_booster <- function(stored, x) {
  threads <- safe_threads(nrow(x))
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
  if (any(abs(value_range_cpp(x, finite = FALSE)) > limit)) {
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
  if (passes_argument(attr(model, "call") %||% model$call, "base_margin")) {
    stop_extra_input("xgboost", "a base_margin", "base_margin")
  }
  about$second_on_ties <- inherits(model, "xgboost")
  about$coded <- about$features[about$types == "c"]
  warn_unknown_levels(about$coded, columns, "xgboost")
  new_black_box(
    c(store_booster(model), about), "xgboost",
    classes = about$classes, package = "xgboost",
    needs = about$features %||% positional_names(columns, about$width)
  )
}

# Is `name` an argument of `call`, or of a call within it?
passes_argument <- function(call, name) {
  parts <- if (is.call(call)) as.list(call)
  !is.null(parts[[name]]) ||
    any(vapply(Filter(is.call, parts), passes_argument, NA, name))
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
    output <- outer(as.vector(output), codes, "==") + 0
  }
  output <- coded_prob(class_columns(output), bb)
  votes_only <- about$goal %in% c("multi:softmax", "binary:hinge")
  if (votes_only) {
    return(class_and_prob(output, NULL))
  }
  if (isTRUE(about$second_on_ties)) second_on_ties(output) else output
}

booster_matrix <- function(x, bb) {
  x <- take_positions(x, bb, bb$model$width)
  # Numbers in a categorical column are its codes.
  coded <- Filter(function(name) !is.numeric(x[[name]]), bb$model$coded)
  if (length(coded) > 0L) {
    check_factors(x, coded, "xgboost")
    x <- unseen_as_missing(x, bb$columns)
    x[coded] <- lapply(x[coded], function(column) as.integer(column) - 1L)
  }
  code_as_missing(numeric_input(x, bb$label), bb$missing)
}
