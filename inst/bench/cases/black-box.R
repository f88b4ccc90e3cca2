# The default black box against the published best of four, on two random
# splits of each set: 60% of the rows to fit and 20% to test.
bench_black_box_accuracy <- function(data_dir) {
  files <- list.files(file.path(data_dir, "coverage"), "[.]csv[.]gz$")
  sets <- file.path("coverage", sub("[.]csv[.]gz$", "", files))
  accuracy <- vapply(sets, function(name) {
    data <- read_set(data_dir, name) # nolint: object_usage_linter.
    mean(vapply(1:2, split_accuracy, 0, data = data))
  }, 0)
  data.frame(
    work = "Default black box on the coverage sets",
    measure = "mean test accuracy", value = mean(accuracy),
    target = "at least 0.858"
  )
}

split_accuracy <- function(seed, data) {
  set.seed(seed)
  place <- sample(nrow(data)) / nrow(data)
  train <- data[place <= 0.6, ]
  test <- data[place > 0.8, ]
  bb <- suppressMessages(partialrules::fit_black_box(train[-1L], train[[1L]]))
  mean(predict(bb, test) == test[[1L]])
}
