# One default fit: 60% of the rows train, 20% validate and 20% test.
default_fit_figures <- function(seed, data) {
  set.seed(seed)
  test <- sample(nrow(data), round(0.2 * nrow(data)))
  fit <- suppressMessages(partialrules::partial_rules(
    data[-test, -1L], data[-test, 1L],
    split = c(train = 0.75, validation = 0.25)
  ))
  figures <- partialrules::glance(fit, data[test, -1L], data[test, 1L])
  c(
    coverage = figures$coverage, rules = figures$rules,
    loss = figures$black_box_accuracy - figures$accuracy,
    black_box = figures$black_box_accuracy, rows = nrow(data)
  )
}

bench_default_coverage <- function(data_dir) {
  files <- list.files(file.path(data_dir, "coverage"), "[.]csv[.]gz$")
  sets <- file.path("coverage", sub("[.]csv[.]gz$", "", files))
  by_set <- vapply(sets, function(name) {
    data <- read_set(data_dir, name)
    rowMeans(vapply(1:10, default_fit_figures, double(5L), data = data))
  }, double(5L))
  print(round(t(by_set), 4L))
  worst <- tapply(by_set["loss", ], by_set["rows", ] <= 1000, max)
  data.frame(
    work = "All defaults, 13 sets, 10 splits",
    measure = c(
      "mean test coverage", "mean rules", "mean accuracy lost",
      "mean accuracy of the black box", "worst loss, sets over 1,000 rows",
      "worst loss, smaller sets"
    ),
    value = c(rowMeans(by_set)[1:4], worst),
    target = c(
      "at least 0.92", "at most 10", "at most 0.005", "at least 0.858",
      "at most 0.01", ""
    )
  )
}
