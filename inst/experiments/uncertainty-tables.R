# From the scores of each set and method to the paper's means, ranks and tests.
# Needs files.R.

# 1 where more is better, and -1 where less is.
metric_signs <- c(
  shared_alb = 1, interval_size = -1, delta_lb = 1, alb_p = 1,
  weighted_interval_size = -1, weighted_delta_lb = 1, rules = -1, coverage = 1
)

# The paper's `alb` is taken on the rows that both of its methods cover.
published_uncertainty <- function() {
  published <- utils::read.csv("results/published-uncertainty.csv")
  names(published)[names(published) == "alb"] <- "shared_alb"
  published
}

# The association rules' means at each confidence, and which is the `headline`:
# the one nearest to the paper in mean interval size and mean number of rules,
# by the sum of the two absolute log ratios. A tie goes to the higher
# confidence. ALB-P is the result to be compared, so it has no say, and nor have
# its factors, ALB and coverage. A set with no rule has no interval size, and is
# left out of that mean for the paper too.
compare_confidences <- function(mined, published) {
  published <- published[published$method == "association", ]
  table <- bind_rows(lapply(split(mined, -mined$confidence), function(ours) {
    paper <- published[match(ours$dataset, published$dataset), ]
    gaps <- vapply(c("interval_size", "rules"), function(metric) {
      known <- !is.na(ours[[metric]])
      abs(log(mean(ours[[metric]][known]) / mean(paper[[metric]][known])))
    }, 0)
    data.frame(
      confidence = ours$confidence[[1]], sets_with_rules = sum(ours$rules > 0),
      lapply(ours[names(metric_signs)], mean, na.rm = TRUE),
      distance = sum(gaps)
    )
  }))
  table$headline <- rank(table$distance, ties.method = "first") == 1
  table
}

# Keeps the association rules' scores at every confidence, and all else at the
# headline's.
settle_confidence <- function(results, published) {
  mined <- results$scores[results$scores$method == "association", ]
  table <- compare_confidences(mined, published)
  chosen <- c("scores", "top")
  results[chosen] <- lapply(results[chosen], function(rows) {
    kept <- rows$confidence == table$confidence[table$headline]
    rows[kept, names(rows) != "confidence"]
  })
  c(results, list(association = mined, confidences = table))
}

# A column for each of `methods`, and a row for each set on which all have the
# metric. A method that finds no rule lacks most of them.
metric_matrix <- function(scores, metric, methods) {
  values <- tapply(scores[[metric]], scores[c("dataset", "method")], c)
  values <- values[, methods, drop = FALSE]
  values[stats::complete.cases(values), , drop = FALSE]
}

# Each method's mean, and its mean rank among `methods`. The best has rank 1.
rank_methods <- function(scores, methods) {
  bind_rows(lapply(names(metric_signs), function(metric) {
    values <- metric_matrix(scores, metric, methods)
    ranks <- apply(-metric_signs[[metric]] * values, 1, rank)
    data.frame(
      among = length(methods), metric = metric, method = methods,
      sets = nrow(values), mean = colMeans(values),
      rank = rowMeans(matrix(ranks, length(methods)))
    )
  }))
}

# The sets that each of two methods wins, and a two-sided signed-rank test.
test_methods <- function(scores, first, second) {
  bind_rows(lapply(names(metric_signs), function(metric) {
    values <- metric_matrix(scores, metric, c(first, second))
    # Rounding lets differences that are equal as decimals tie.
    lead <- round(metric_signs[[metric]] * (values[, 1] - values[, 2]), 10)
    lead <- lead[lead != 0]
    exact <- anyDuplicated(abs(lead)) == 0
    p <- if (length(lead) > 0) stats::wilcox.test(lead, exact = exact)$p.value
    data.frame(
      metric = metric, first = first, second = second,
      first_wins = sum(lead > 0), second_wins = sum(lead < 0),
      p_value = c(p, 1)[[1]]
    )
  }))
}

# The paper's figures are summarised over the same sets as ours.
summarise_scores <- function(scores, published) {
  paper <- published[published$dataset %in% scores$dataset, ]
  for (metric in names(metric_signs)) {
    lacking <- scores$dataset[is.na(scores[[metric]])]
    paper[[metric]][paper$dataset %in% lacking] <- NA
  }
  pair <- c("association", "anchors")
  list(
    ranks = rbind(
      cbind(source = "paper", rank_methods(paper, pair)),
      cbind(source = "here", rank_methods(scores, pair)),
      cbind(source = "here", rank_methods(scores, c(pair, "list")))
    ),
    tests = rbind(
      cbind(source = "paper", test_methods(paper, "association", "anchors")),
      cbind(source = "here", test_methods(scores, "association", "anchors")),
      cbind(source = "here", test_methods(scores, "list", "association")),
      cbind(source = "here", test_methods(scores, "list", "anchors"))
    )
  )
}
