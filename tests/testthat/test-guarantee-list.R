# The weight covered and the weight of mistakes of every list of `k` single
# conditions, each rule giving its better class.
every_list <- function(x, y, weights, k) {
  family <- slow_family(x)
  lists <- expand.grid(rep(list(seq_len(ncol(family))), k))
  open <- matrix(weights, nrow(x), nrow(lists))
  wrong <- 0
  for (conditions in lists) {
    taken <- open * family[, conditions]
    wrong <- wrong + colSums(taken) - apply(rowsum(taken, y), 2, max)
    open <- open - taken
  }
  data.frame(covered = sum(weights) - colSums(open), wrong = wrong)
}

# The best list for each coverage that no wider list matches.
best_lists <- function(lists) {
  lists <- lists[lists$covered > 0, ]
  lists$mistakes <- lists$wrong / lists$covered
  lists <- lists[order(-lists$covered, lists$mistakes), ]
  lists[!duplicated(cummin(lists$mistakes)), ]
}

# How much of each bound Algorithm 1 uses up, for each best list of one table.
bound_use <- function(x, y, weights, k, alpha, beta, change = list()) {
  best <- best_lists(every_list(x, y, weights, k))
  do.call(rbind, Map(function(covered, mistakes) {
    promise <- list_guarantee(k, covered / sum(weights), mistakes, alpha, beta)
    settings <- utils::modifyList(promise$settings, change)
    rules <- rlang::inject(learn_rules(x, y, weights = weights, !!!settings))
    decided <- rules$class[match_rules(rules, x)]
    reached <- sum(weights[!is.na(decided)])
    wrong <- sum(weights[which(decided != y)])
    bounds <- promise$bounds
    c(
      rules = length(rules) / bounds$rules,
      sharper_rules = length(rules) / bounds$sharper_rules,
      coverage = bounds$coverage * sum(weights) / reached,
      mistakes = if (wrong == 0) 0 else wrong / reached / bounds$mistakes,
      binding = bounds$mistakes < 0.5
    )
  }, best$covered, best$mistakes))
}

random_cases <- function(count, change = list()) {
  do.call(rbind, lapply(seq_len(count), function(case) {
    rows <- sample(30:60, 1)
    x <- data.frame(
      a = sample(3, rows, TRUE), b = sample(c("p", "q", "r"), rows, TRUE),
      c = stats::runif(rows) < 0.5, d = stats::rbinom(rows, 1, 0.4)
    )
    y <- ifelse(x$a == 1, 1, ifelse(x$b == "p", 2, sample(2:3, 1) - x$c))
    noise <- stats::runif(rows) < stats::runif(1, 0, 0.4)
    y <- factor(replace(y, noise, sample(2, sum(noise), TRUE)))
    weights <- sample(sample(c(1, 5), 1), rows, TRUE)
    alpha <- sample(c(0.1, 0.25, 0.4), 1)
    beta <- alpha + sample(c(0.1, 0.25, 0.5), 1)
    bound_use(x, y, weights, sample(3, 1), alpha, beta, change)
  }))
}

test_that("all three bounds hold against the best lists, by brute force", {
  skip_on_cran()
  use <- withr::with_seed(1, random_cases(80))
  expect_gt(nrow(use), 200)
  expect_lte(max(use), 1 + 1e-12)
  # The bounds say something, and are approached.
  expect_gt(sum(use[, "binding"]), 100)
  expect_equal(max(use[, "sharper_rules"]), 1)
  expect_gt(max(use[, "coverage"]), 0.95)
  expect_gt(max(use[, "mistakes"]), 0.45)
})

test_that("the bounds fail without the theorem's settings", {
  skip_on_cran()
  worst <- function(...) {
    apply(withr::with_seed(1, random_cases(12, list(...))), 2, max)
  }
  expect_gt(worst(min_support = 0, max_conditions = 4)[["sharper_rules"]], 1)
  expect_gt(worst(min_support = 0.9)[["coverage"]], 1)
  expect_gt(worst(coverage = 1)[["mistakes"]], 1)
})

test_that("the defaults give the abstract's 4k, c / 2 and 4b", {
  promise <- list_guarantee(5, 0.8, 0.02)
  expect_equal(
    unlist(promise$bounds),
    c(rules = 20, coverage = 0.4, mistakes = 0.08, sharper_rules = 10)
  )
  expect_equal(promise$settings$min_support, 0.04)
  expect_output(print(promise), "min_support = 0.04.*at most 20 rules")
  expect_equal(list_guarantee(7, 1, 0.9, 0.07)$bounds$rules, 100)
  expect_error(list_guarantee(2, 0.5, 0.1, 0.5, 0.5), "`beta`.*above 0.5")
  expect_error(list_guarantee(2, 80, 0.1), "`coverage`")
  expect_error(list_guarantee(0, 0.8, 0.1), "`k`")
})

test_that("a fit says whether the theorem applies, and why not", {
  withr::local_seed(1)
  settings <- list_guarantee(2, 0.6, 0.02)$settings
  fit <- function(..., data = iris) {
    rlang::inject(partial_rules(
      Species ~ ., data, black_box = "nnet", max_loss = Inf,
      !!!utils::modifyList(settings, list(...))
    ))
  }
  expect_why_not <- function(why, ...) {
    status <- guarantee_status(fit(...))
    expect_false(status$applies)
    expect_match(status$why_not, why, all = FALSE)
  }
  good <- fit()
  expect_true(guarantee_status(good)$applies)
  expect_output(print(summary(good)), "Theorem 3 applies")
  expect_match(guarantee_status(good)$text, "c > 0.3 + 0.075 k", fixed = TRUE)
  expect_no_match(guarantee_status(good)$text, "missing|cut")
  expect_output(print(guarantee_status(cut_rules(good, 0))), "cut")
  gaps <- transform(iris, Sepal.Width = replace(Sepal.Width, 1:30, NA))
  expect_match(guarantee_status(fit(data = gaps))$text, "missing values")
  expect_why_not("method", method = "regret")
  expect_why_not("support_of", support_of = "remaining")
  expect_why_not("is 0", min_support = 0)
  expect_why_not("add up", coverage = 1)
  expect_why_not("beam", control = rule_control(search = "beam"))
  expect_why_not("max_rules", max_rules = 1, coverage = 0.8)
  classes <- rep(list(levels(iris$Species)), 2)
  expect_why_not("costs", costs = array(2 - 2 * diag(3), c(3, 3), classes))
})

test_that("a sharper bound is printed with its source, and only if sharper", {
  local_reproducible_output(width = 300)
  expect_output(
    print(list_guarantee(k = 2, coverage = 0.8, mistakes = 0.02)),
    "at most 8 rules, covers.*proof gives a sharper bound of 4 rules"
  )
  expect_output(
    print(list_guarantee(1, 0.8, 0.02, alpha = 0.4, beta = 0.5)),
    "at most 2 rules, covers.*of those.$"
  )
})

test_that("the promise about a fit saved by 0.2 is in its own settings", {
  fit <- readRDS(test_path("fixtures", "objects-0.2.0.rds"))$objects$mistakes
  fit$settings[c("support_of", "coverage")] <- list("all", 0.3)
  fit$rules$info$stop <- "coverage"
  expect_match(guarantee_status(fit)$text, "c > 0.3 + 0.05 k", fixed = TRUE)
})
