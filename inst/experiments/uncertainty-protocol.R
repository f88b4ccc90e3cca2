# The experiment of Alkhatib et al. (2022) on one data set. Needs steps.R.

uncertainty_shares <- c(
  train = 0.4, development = 0.2, calibration = 0.2, test = 0.2
)

# The other parameters are xgboost's own defaults.
xgboost_grid <- expand.grid(
  lambda = c(10, 1), eta = c(0.1, 0.3), nrounds = c(50, 100),
  max_depth = 6, subsample = 1, colsample_bynode = 1, min_child_weight = 1
)

# The settings that are most accurate on a quarter of the rows, refitted on all.
tune_xgboost <- function(x, y) {
  fit <- function(i, rows = TRUE) {
    do.call(fit_black_box, c(
      list(x[rows, , drop = FALSE], y[rows], "xgboost"), xgboost_grid[i, ]
    ))
  }
  held <- sample(length(y)) %% 4 == 0
  accuracy <- vapply(seq_len(nrow(xgboost_grid)), function(i) {
    mean(predict(fit(i, !held), x[held, , drop = FALSE]) == y[held])
  }, 0)
  fit(which.max(accuracy))
}

# The paper gives no confidence. `compare_confidences()` picks among these.
confidences <- c(1, 0.99, 0.98, 0.95, 0.9)

# Rules from the anchors' conditions. The support starts at 4 rows and doubles
# until at most `most` rules are left. The paper's largest set of them has 349.
mine_associations <- function(confidence, x, model, anchors, most = 350) {
  support <- 4
  repeat {
    # The message says that there are more than `most`.
    rules <- suppressMessages(mine_rules(
      x, model,
      min_support = min(1, support / nrow(x)), min_confidence = confidence,
      max_conditions = 3, max_rules = most + 1, conditions = anchors
    ))
    if (length(rules) <= most || support >= nrow(x)) {
      return(rules)
    }
    support <- 2 * support
  }
}

learn_list <- function(x, model) {
  learn_rules(
    x, predict(model, x),
    method = "mistakes", min_support = 0.1, max_conditions = 3, max_rules = 30
  )
}

# The black box and the rule sets, each as a `value` with the `seconds` it took.
# `association` has a set for each confidence. `rows(...)` gives the predictors
# of the rows with those roles.
make_rules <- function(run, set, rows, y) {
  step <- function(name, expr) cached(run, name, set, 1, timed(expr))
  black_box <- step("black_box", tune_xgboost(rows("train"), y))
  model <- black_box$value
  development <- rows("development")
  # The tolerance is the default of the implementation that the paper used.
  anchors <- step("anchors", anchor_rules(
    development, model, rows("train"),
    precision = 0.9, tolerance = 0.05
  ))
  list(
    black_box = black_box,
    association = step("association", lapply(
      confidences, mine_associations, development, model, anchors$value
    )),
    anchors = anchors,
    list = step("list", learn_list(rows("train", "development"), model)),
    list_development = step("list_development", learn_list(development, model))
  )
}

# The paper's two methods share the rows that both cover, whatever a list does.
score_methods <- function(venns, x, model) {
  pair <- c("association", "anchors")
  lists <- lapply(setdiff(names(venns), pair), function(name) {
    compare_rules(venns[c(name, pair)], x, model)[1, ]
  })
  scores <- bind_rows(c(list(compare_rules(venns[pair], x, model)), lists))
  rules <- lapply(venns[scores$set], \(venn) tidy(as_rule_set(venn)))
  data.frame(
    method = scores$set, scores[-1],
    conditions = vapply(rules, \(one) mean(one$conditions), 0),
    classes = vapply(rules, \(one) length(unique(one$class)), 0L)
  )
}

# For each class, the rules that have the highest lower bound for it.
top_rules <- function(venn, count = 4) {
  bounds <- tidy(venn)
  own <- bounds[which(bounds$label == bounds$class), ]
  own <- own[order(own$class, -own$lower), ]
  place <- stats::ave(own$lower, own$class, FUN = seq_along)
  own[place <= count, setdiff(names(own), "label")]
}

run_uncertainty_set <- function(name, run) {
  set <- load_set(run, "uncertainty", name)
  role <- draw_split(run, set, 1, uncertainty_shares)
  rows <- function(...) set$x[role %in% c(...), , drop = FALSE]
  steps <- make_rules(run, set, rows, set$y[role == "train"])
  model <- steps$black_box$value
  rules <- lapply(steps[-1], `[[`, "value")
  calibrate <- \(sets) lapply(sets, venn_calibrate, rows("calibration"), model)
  others <- calibrate(rules[names(rules) != "association"])
  mined <- calibrate(rules$association)
  at_each_confidence <- function(tabulate) {
    bind_rows(Map(function(confidence, venn) {
      cbind(confidence, tabulate(c(list(association = venn), others)))
    }, confidences, mined))
  }
  classes <- predict(model, rows("test"))
  parts <- list(
    settings = data.frame(
      rows = nrow(set$x), features = ncol(set$x),
      model$settings[c("eta", "nrounds", "lambda")],
      black_box_accuracy = mean(classes == set$y[role == "test"]),
      commonest_class = max(table(classes)) / length(classes),
      anchored = mean(row_anchors(rules$anchors)$status != "target not met")
    ),
    scores = at_each_confidence(\(all) score_methods(all, rows("test"), model)),
    top = at_each_confidence(function(venns) {
      bind_rows(lapply(names(venns), function(method) {
        top <- top_rules(venns[[method]])
        cbind(method = rep(method, nrow(top)), top)
      }))
    }),
    seconds = data.frame(
      step = names(steps), t(vapply(steps, `[[`, c(0, 0), "seconds"))
    )
  )
  lapply(parts, function(part) cbind(dataset = name, part))
}
