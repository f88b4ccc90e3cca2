# Recourse against NICE.

# NICE needs complete rows and plain names. It explains the fit's own decisions
# with values from training rows, so `recourse()` is allowed all its changes.
measure_recourse <- function(data_dir, name, count = 100L) {
  data <- stats::na.omit(read_set(data_dir, name))
  y <- factor(data[[1L]])
  x <- stats::setNames(data[-1L], make.names(names(data)[-1L]))
  set.seed(1)
  roles <- c("train", "validation", "calibration", "test")
  role <- sample(roles, nrow(x), TRUE, c(0.45, 0.15, 0.15, 0.25))
  used <- role != "test"
  fit <- partialrules::partial_rules(x[used, ], y[used], split = role[used])
  to <- names(which.max(table(y)))
  flagged <- x[!used & predict(fit, x) != to, ]
  seconds <- best_time(partialrules::recourse(fit, flagged, to))
  rows <- utils::head(flagged, count)
  peer <- run_nice(fit, x[role == "train", ], rows, to)
  ours <- partialrules::recourse(fit, rows, to)$.distance
  theirs <- percentile_distance(fit, rows, peer$rows)
  theirs_found <- partialrules::augment(fit, peer$rows, black_box = TRUE)
  ruled <- !is.na(theirs_found$.rule) & theirs_found$.black_box_class == to
  data.frame(
    work = sprintf("Recourse for %d rows of %s", nrow(flagged), basename(name)),
    measure = c(
      "ms a row", "NICE's ms a row",
      "rows where NICE lands on a rule, and the black box agrees",
      "of those, farther than NICE", "their mean distance", "NICE's"
    ),
    value = c(
      1000 * seconds / nrow(flagged), 1000 * peer$seconds / nrow(rows),
      sum(ruled), sum((is.na(ours) | ours > theirs + 1e-9)[ruled]),
      mean(ours[ruled]), mean(theirs[ruled])
    )
  )
}

run_nice <- function(fit, train, rows, to) {
  decide <- function(model, newdata) {
    class <- predict(model, as.data.frame(newdata))
    data.frame(wanted = as.double(class == to), other = as.double(class != to))
  }
  predictor <- iml::Predictor$new(fit, train, predict.function = decide)
  nice <- counterfactuals::NICEClassif$new(
    predictor, "proximity", x_nn_correct = FALSE
  )
  seconds <- system.time(found <- lapply(seq_len(nrow(rows)), function(i) {
    nice$find_counterfactuals(rows[i, ], "wanted", c(0.5, 1))$data[1L, ]
  }))
  list(
    rows = as.data.frame(do.call(rbind, found)), seconds = seconds[["elapsed"]]
  )
}

# As the help page of `recourse()` defines it.
percentile_distance <- function(fit, from, to) {
  spreads <- fit$column_summary$spread
  Reduce(`+`, Map(function(a, b, spread) {
    if (!is.numeric(a) || length(spread$values) < 2L) {
      return(as.character(a) != as.character(b))
    }
    rank <- stats::approxfun(spread$values, spread$ranks, rule = 2)
    abs(rank(a) - rank(b))
  }, from[names(spreads)], to[names(spreads)], spreads))
}

bench_recourse <- function(data_dir) {
  if (!requireNamespace("counterfactuals", quietly = TRUE)) {
    message("Skipped: NICE needs the package counterfactuals, from CRAN.")
    return(NULL)
  }
  sets <- c("raw/adult", "uncertainty/telco_churn")
  do.call(rbind, lapply(sets, measure_recourse, data_dir = data_dir))
}
