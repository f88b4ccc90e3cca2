# The quality, cost and memory of anchor_rules().

# Returns the table, a black box of 100 trees, and its `meter`.
metered_black_box <- function(data, threshold = NULL) {
  model <- partialrules::fit_black_box(
    data[-1], data[[1]], "xgboost",
    nrounds = 100
  )
  model <- partialrules::black_box(model, threshold = threshold)
  meter <- list2env(list(rows = 0, seconds = 0))
  metered <- partialrules::black_box(function(x) {
    start <- Sys.time()
    class <- stats::predict(model, x)
    meter$seconds <- meter$seconds + as.double(Sys.time() - start, "secs")
    meter$rows <- meter$rows + nrow(x)
    class
  })
  list(x = data[-1], model = model, metered = metered, meter = meter)
}

# A plain R sampler that shares no code with the search.
fresh_precision <- function(rule, reference, model, samples = 2000) {
  drawn <- reference[sample.int(nrow(reference), samples, TRUE), ]
  conditions <- rule$conditions
  for (name in unique(conditions$column)) {
    meets <- function(values) {
      Reduce(`&`, lapply(which(conditions$column == name), function(i) {
        value <- conditions$value[[i]]
        switch(conditions$op[[i]],
          "<=" = !is.na(values) & values <= value,
          ">" = !is.na(values) & values > value,
          "in" = values %in% value,
          "missing" = is.na(values)
        )
      }))
    }
    pool <- reference[[name]][meets(reference[[name]])]
    broken <- !meets(drawn[[name]])
    drawn[[name]][broken] <- pool[sample.int(length(pool), sum(broken), TRUE)]
  }
  mean(stats::predict(model, drawn) == as.character(rule$class))
}

anchor_figures <- function(seed, data, threshold, size) {
  set.seed(seed)
  set <- metered_black_box(data, threshold)
  x <- set$x[sample.int(nrow(set$x), size), ]
  seconds <- system.time(
    anchors <- partialrules::anchor_rules(x, set$metered, set$x)
  )[["elapsed"]]
  rows <- partialrules::row_anchors(anchors)
  precision <- vapply(seq_along(anchors), function(i) {
    fresh_precision(anchors[i], set$x, set$model)
  }, 0)[rows$rule]
  rare <- rows$class == names(which.min(table(data[[1]])))
  c(
    "share with a fresh precision of 0.85" = mean(precision >= 0.85),
    "mean fresh precision" = mean(precision),
    "mean coverage" = mean(rows$coverage),
    "median conditions" = stats::median(rows$conditions),
    "whole time over black box time" = seconds / set$meter$seconds,
    "rows sent per row" = set$meter$rows / nrow(x),
    "median conditions for the rarer class" =
      stats::median(rows$conditions[rare]),
    "share that match no reference row" = mean(rows$coverage == 0),
    "share with the target not met" = mean(rows$status == "target not met")
  )
}

# Coverage varies a good deal with the rows drawn, so five draws are averaged.
measure_anchors <- function(data, name, threshold = NULL, size = 200,
                            seeds = 1:5) {
  draws <- vapply(seeds, anchor_figures, double(9L), data, threshold, size)
  values <- c(
    rowMeans(draws),
    "mean coverage in the worst draw" = min(draws["mean coverage", ])
  )
  measure_rows(paste("Anchors for", size, "rows of", name), values)
}

bench_anchors <- function(data_dir) {
  loans <- as.data.frame(modeldata::lending_club)
  rbind(
    measure_anchors(read_set(data_dir, "uncertainty/spambase"), "spambase"),
    measure_anchors(read_set(data_dir, "raw/adult"), "adult"),
    measure_anchors(
      loans[union("Class", names(loans))], "lending_club, bad above 0.08",
      threshold = c(bad = 0.08)
    )
  )
}

# The paper's protocol on one table. Returns the process's peak memory in MB.
peak_memory_of_protocol <- function(data) {
  set.seed(1)
  role <- sample(rep_len(c(1, 1, 2, 3, 4), nrow(data)))
  x <- split(data[-1], role)
  model <- partialrules::fit_black_box(
    x[[1]], data[[1]][role == 1], "xgboost",
    nrounds = 100
  )
  anchors <- partialrules::anchor_rules(x[[2]], model)
  for (pool in list(anchors, NULL)) {
    mined <- partialrules::mine_rules(
      x[[2]], model, 4 / nrow(x[[2]]), 1, 2,
      conditions = pool
    )
    partialrules::venn_calibrate(mined, x[[3]], model)
  }
  partialrules::venn_calibrate(anchors, x[[3]], model)
  status_megabytes("VmHWM")
}

bench_anchors_memory <- function(data_dir) {
  data <- read_set(data_dir, "uncertainty/internet_ads")
  data.frame(
    work = "Anchors, mining and calibration on internet_ads",
    measure = "peak resident memory, MB",
    value = run_apart(peak_memory_of_protocol, data)
  )
}
