bench_predicting <- function(data_dir) {
  data <- simulated_table(2e6)
  train <- data[1:2e5, ]
  x <- as.matrix(data[-1L])
  booster <- train_xgboost(x[1:2e5, ], train$y)
  rules <- partialrules::learn_rules(
    train[-1L],
    train$y,
    method = "mistakes",
    max_rules = 20
  )
  model <- partialrules::black_box(booster, classes = levels(data$y))
  fit <- partialrules::partial_rules(y ~ ., data[2e5 + 1:5e4, ], model)
  covered <- which(!is.na(predict(fit, train, type = "rule")))[[1L]]
  row <- data[covered, -1L]
  row_matrix <- x[covered, , drop = FALSE]
  each <- function(call) {
    best_time(
      for (i in 1:1000) {
        call()
      },
      5
    ) /
      1000
  }
  data.frame(
    work = c(
      "match_rules(), 20 rules, 2,000,000 rows",
      "predict() on one covered row"
    ),
    ours = c(
      best_time(partialrules::match_rules(rules, data)),
      each(function() predict(fit, row))
    ),
    peer = "xgboost's predict()",
    peer_seconds = c(
      best_time(predict(booster, x), 2),
      each(function() predict(booster, row_matrix))
    ),
    target = c(20, 1)
  )
}
