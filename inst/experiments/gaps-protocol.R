# Variants of Algorithm 1 and of the tree, for the sets where the published
# figures are furthest from ours. Needs coverage-protocol.R, coverage-tables.R.
#
# A variant learns from the `train` rows with the `published` settings. It gives
# the first `rule` of every row, or NA, and the `class` of every rule.

# Algorithm 1 for 0/1 columns and two conditions, with no code of the package.
# `support(n, start)` gives the support of each pair of conditions, from its
# number of remaining rows and its number at the start. The first pair holds
# for every row.
pair_list <- function(support, negate = TRUE) {
  function(x, y, train, published) {
    met <- cbind(TRUE, x == 1, if (negate) x == 0)
    second <- y == levels(y)[[2]]
    count <- function(rows) crossprod(met[rows, , drop = FALSE])
    n <- start <- count(train)
    n_second <- count(train & second)
    rule <- rep(NA_integer_, nrow(x))
    class <- character()
    repeat {
      wide <- which(support(n, start) >= published$min_support)
      if (length(wide) == 0) {
        return(list(rule = rule, class = class))
      }
      mistakes <- pmin(n_second, n - n_second) / n
      best <- wide[order(mistakes[wide], -n[wide])[[1]]]
      class <- c(class, levels(y)[[1 + (n_second[best] > n[best] / 2)]])
      taken <- is.na(rule) & met[, row(n)[best]] & met[, col(n)[best]]
      rule[taken] <- length(class)
      n <- n - count(taken & train)
      n_second <- n_second - count(taken & train & second)
    }
  }
}

pair_variants <- list(
  remaining = pair_list(\(n, start) n / n[[1]]),
  no_negation = pair_list(\(n, start) n / n[[1]], negate = FALSE),
  all = pair_list(\(n, start) n / start[[1]]),
  both = pair_list(\(n, start) pmin(n / n[[1]], start / start[[1]]))
)

fine_bins <- function(x, y, train, published) {
  rules <- learn_rules(
    x[train, ], y[train],
    method = "mistakes", min_support = published$min_support,
    max_conditions = published$max_conditions,
    control = rule_control(bins = 255)
  )
  list(rule = match_rules(rules, x), class = as.character(tidy(rules)$class))
}

# A tree grown until no leaf can be split, with its most accurate leaves first.
# `ties` is -1 to put the largest of equals first, and 1 for the smallest.
complete_tree <- function(ties) {
  function(x, y, train, published) {
    tree <- rpart::rpart(
      y ~ ., cbind(x, y)[train, ],
      cp = -1, minsplit = 2, xval = 0, maxcompete = 0, maxsurrogate = 0
    )
    leaves <- as_rule_set(tree)
    class <- as.character(tidy(leaves)$class)
    leaf <- match_rules(leaves, x)
    accuracy <- tapply((class[leaf] == y)[train], leaf[train], mean)
    ranked <- order(-accuracy, ties * tabulate(leaf[train]))
    list(rule = match(leaf, ranked), class = class[ranked])
  }
}

tree_variants <- list(
  tree_largest = complete_tree(-1), tree_smallest = complete_tree(1)
)

gap_variants <- list(
  adult = pair_variants, ficobin = pair_variants, compasbin = pair_variants,
  bank2 = list(fine_bins = fine_bins),
  careval = tree_variants, spambase = tree_variants,
  breastcancer = tree_variants
)

# Each prefix's coverage and loss on test rows, and its loss on validation rows.
measure_prefixes <- function(found, y, black_box, role) {
  rules <- 0:length(found$class)
  rule <- factor(found$rule, rules)
  share <- function(values, name) {
    rows <- role == name
    c(cumsum(tapply(values[rows], rule[rows], sum, default = 0))) / sum(rows)
  }
  lost <- (found$class[found$rule] != y) - (black_box != y)
  data.frame(
    rules = rules, coverage = share(!is.na(rule), "test"),
    loss = share(lost, "test"), judged_loss = share(lost, "validation")
  )
}

# Each variant's means over the splits, at its own cut and the paper's length.
run_gaps_set <- function(name, run) {
  set <- load_set(run, "coverage", name)
  choices <- choose_settings(run, set)
  paper <- choices$published
  cuts <- bind_rows(lapply(seq_len(run$splits), function(split) {
    role <- draw_split(run, set, split, coverage_shares)
    train <- role == "train"
    model <- split_black_box(run, set, split, train, choices$best)
    black_box <- predict(model, set$x)
    bind_rows(Map(function(variant, method) {
      found <- variant(set$x, set$y, train, paper)
      prefixes <- measure_prefixes(found, set$y, black_box, role)
      kept <- if (startsWith(method, "tree")) paper$tree_rules else paper$rules
      rows <- c(
        max(which(prefixes$judged_loss <= 0.005 + 1e-12)),
        min(kept + 1, nrow(prefixes))
      )
      method <- paste0(method, c("", "_paper_length"))
      cbind(dataset = name, method = method, prefixes[rows, ])
    }, gap_variants[[name]], names(gap_variants[[name]])))
  }))
  list(gaps = summarise_splits(cuts, c("loss", "coverage", "rules")))
}
