# One default fit on 80% of the rows, tested on the rest. Its whole loss is
# against xgboost fitted on all those rows, and so is that of an rpart tree
# pruned to as many leaves as the list has rules.
default_fit_figures <- function(seed, data) {
  set.seed(seed)
  test <- sample(nrow(data), round(0.2 * nrow(data)))
  names(data) <- c("y", paste0("x", seq_len(ncol(data) - 1L)))
  data$y <- factor(data$y)
  train <- data[-test, ]
  fit <- quietly(partialrules::partial_rules(train[-1L], train$y))
  figures <- quietly(partialrules::glance(fit, data[test, -1L], data$y[test]))
  accuracy <- function(model, ...) {
    mean(quietly(stats::predict(model, data[test, -1L], ...)) == data$y[test])
  }
  whole <- accuracy(quietly(partialrules::fit_black_box(train[-1L], train$y)))
  tree <- rpart::rpart(y ~ ., train, cp = 0, xval = 0)
  sizes <- tree$cptable[, "nsplit"] + 1
  cp <- tree$cptable[max(which(sizes <= max(2, figures$rules))), "CP"]
  c(
    coverage = figures$coverage, rules = figures$rules,
    loss = figures$black_box_accuracy - figures$accuracy,
    whole_loss = whole - figures$accuracy,
    tree_loss = whole - accuracy(rpart::prune(tree, cp + 1e-12), "class")
  )
}

bench_default_coverage <- function(data_dir) {
  files <- list.files(file.path(data_dir, "coverage"), "[.]csv[.]gz$")
  sets <- file.path("coverage", sub("[.]csv[.]gz$", "", files))
  by_set <- vapply(sets, function(name) {
    data <- read_set(data_dir, name)
    rowMeans(vapply(1:10, default_fit_figures, double(5L), data = data))
  }, double(5L))
  set_rows(t(by_set))
}
