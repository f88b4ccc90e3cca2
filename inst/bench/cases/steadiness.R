# Does a list hold still: between samples, and in a refit?

# A matrix of rows by the distinct conditions of a fit, named by their columns.
condition_indicators <- function(fit, x) {
  rules <- partialrules::as_rule_set(fit)
  used <- sort(unique(rules$members))
  columns <- rules$conditions$column[used]
  rules$members <- used
  rules$sizes <- rep(1L, length(used))
  rules$class <- rules$class[rep(1L, length(used))]
  met <- quietly(partialrules::match_rules(rules, x, "all"))
  colnames(met) <- columns
  met
}

# Dice's share. Two conditions are alike if they test one column, and their
# indicators correlate by 0.85 or more in either direction.
shared_conditions <- function(a, b) {
  alike <- abs(suppressWarnings(stats::cor(a, b))) >= 0.85 &
    outer(colnames(a), colnames(b), `==`)
  alike[is.na(alike)] <- FALSE
  (sum(rowSums(alike) > 0) + sum(colSums(alike) > 0)) / (ncol(a) + ncol(b))
}

# Between the training sets of 10-fold cross-validation.
bench_steady_conditions <- function(data_dir) {
  sets <- c(
    decision_sets(data_dir)[c("credit_data", "german_credit", "telco_churn")],
    lapply(
      c(diabetes = "coverage/diabetes", ionosphere = "coverage/ionosphere"),
      read_set, data_dir = data_dir
    )
  )
  shares <- vapply(sets, function(data) {
    set.seed(1)
    folds <- sample(rep_len(1:10, nrow(data)))
    met <- lapply(1:10, function(fold) {
      rows <- data[folds != fold, ]
      fit <- quietly(partialrules::partial_rules(rows[-1L], rows[[1L]]))
      condition_indicators(fit, data[-1L])
    })
    mean(utils::combn(10L, 2L, function(pair) {
      shared_conditions(met[[pair[[1L]]]], met[[pair[[2L]]]])
    }))
  }, 0)
  print(round(shares, 3L))
  measure_rows("10 folds, 5 sets", c(conditions_shared = mean(shares)))
}

# Two fifths of the rows make the first list, two fifths the refit, and the rest
# test. In the shift, the outcome changes sides in the top third of the first
# numeric column.
refit_figures <- function(seed, data) {
  set.seed(seed)
  part <- sample(rep_len(c(1, 1, 2, 2, 3), nrow(data)))
  x <- data[-1L]
  y <- factor(data[[1L]])
  fit <- function(y, among, ...) {
    quietly(partialrules::partial_rules(x[among, ], y[among], ...))
  }
  first <- fit(y, part == 1)
  text <- function(fit) do.call(paste, partialrules::tidy(fit)[2:3])
  stay <- mean(text(first) %in% text(fit(y, part == 2, previous = first)))
  column <- Find(function(values) is.numeric(values) && !anyNA(values), x)
  moved <- rank(column, ties.method = "max") > nrow(x) * 2 / 3
  y[moved] <- rev(levels(y))[y[moved]]
  error <- function(...) {
    decided <- quietly(stats::predict(fit(y, part == 2, ...), x[part == 3, ]))
    mean(decided != y[part == 3])
  }
  c(rules_stay = stay, added_error = error(previous = first) - error())
}

bench_steady_refit <- function(data_dir) {
  sets <- decision_sets(data_dir)[c("credit_data", "telco_churn", "churn")]
  by_set <- vapply(sets, function(data) {
    rowMeans(vapply(1:5, refit_figures, double(2L), data))
  }, double(2L))
  print(round(t(by_set), 4L))
  measure_rows("previous, 3 sets", rowMeans(by_set))
}
