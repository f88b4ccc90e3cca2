# The experiment of Frost et al. (2024) on one data set. Needs steps.R.

coverage_shares <- c(train = 0.6, validation = 0.2, test = 0.2)

# Each gives a fit. `choices` has the set's `tuning` and `published` figures.
coverage_methods <- list(
  tuned = function(choices, ...) {
    # The message says that other splits hold out rows that the tuning saw.
    suppressMessages(partial_rules(..., tuning = choices$tuning))
  },
  table2 = function(choices, ...) {
    partial_rules(
      ...,
      method = "mistakes", min_support = choices$published$min_support,
      max_conditions = choices$published$max_conditions
    )
  },
  tree = function(choices, ...) partial_tree(...),
  regret = function(choices, ...) partial_rules(...)
)

published_coverage <- function() {
  utils::read.csv("results/published-coverage.csv")
}

# The kind of black box and Algorithm 1's settings, from the training rows of
# the first split.
choose_settings <- function(run, set) {
  train <- draw_split(run, set, 1, coverage_shares) == "train"
  x <- set$x[train, ]
  y <- set$y[train]
  published <- published_coverage()
  list(
    best = cached(run, "best", set, 1, fit_black_box(x, y, "best")),
    tuning = cached(run, "tuning", set, 1, tune_rules(x, y)),
    published = published[published$dataset == set$name, ]
  )
}

# The kind and settings of `best`, fitted to the `train` rows of one split.
split_black_box <- function(run, set, split, train, best) {
  cached(run, "black_box", set, split, do.call(fit_black_box, c(
    list(set$x[train, ], set$y[train], best$label), best$settings
  )))
}

# One row for each method and each prefix of its list, measured on test rows.
run_split <- function(split, run, set, choices) {
  role <- draw_split(run, set, split, coverage_shares)
  test <- role == "test"
  model <- split_black_box(run, set, split, role == "train", choices$best)
  bind_rows(lapply(run$methods, function(method) {
    prefixes <- cached(run, method, set, split, {
      fit <- coverage_methods[[method]](
        choices, set$x[!test, ], set$y[!test],
        black_box = function(x, y) model, split = role[!test]
      )
      figures <- tradeoff(fit, set$x[test, ], set$y[test])
      cbind(figures, exact = c(fit$rules$info$exact, NA)[[1]])
    })
    cbind(dataset = set$name, method = method, split = split, prefixes)
  }))
}

run_coverage_set <- function(name, run) {
  set <- load_set(run, "coverage", name)
  choices <- choose_settings(run, set)
  best <- choices$best
  list(
    settings = data.frame(
      dataset = name, rows = nrow(set$x), features = ncol(set$x),
      black_box = best$label,
      black_box_settings = toString(
        paste(names(best$settings), "=", signif(unlist(best$settings), 3))
      ),
      choices$tuning$best[c("min_support", "max_conditions")]
    ),
    tuning = cbind(dataset = name, tidy(choices$tuning)),
    prefixes = bind_rows(
      lapply(seq_len(run$splits), run_split, run, set, choices)
    )
  )
}
