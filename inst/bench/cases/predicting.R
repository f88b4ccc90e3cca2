# Deciding rows by rules, against xgboost's predict().

bench_predicting <- function(data_dir) {
  data <- simulated_table(2e6)
  train <- data[1:2e5, ]
  x <- as.matrix(data[-1L])
  booster <- train_xgboost(x[1:2e5, ], train$y)
  rules <- partialrules::learn_rules(
    train[-1L], train$y, "mistakes", max_rules = 20
  )
  model <- partialrules::black_box(booster, classes = levels(data$y))
  fit <- partialrules::partial_rules(y ~ ., data[2e5 + 1:5e4, ], model)
  covered <- which(!is.na(predict(fit, train, type = "rule")))[[1L]]
  row <- data[covered, -1L]
  row_matrix <- x[covered, , drop = FALSE]
  many <- best_time(partialrules::match_rules(rules, data), predict(booster, x))
  one <- best_time(
    for (i in 1:1000) predict(fit, row),
    for (i in 1:1000) predict(booster, row_matrix),
    times = 5
  )
  peer <- "xgboost's predict()"
  rbind(
    speed_row("match_rules(), 20 rules, 2,000,000 rows", many, peer),
    speed_row("predict() on one covered row", one / 1000, peer)
  )
}
