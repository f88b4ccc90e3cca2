# Loans, of which those with more debt come in larger groups or weigh more.
population <- withr::with_seed(2, draw_loans(20000))
population$chance <- default_chance(population)
population$size <- 1L + 4L * (population$debt > 0)

# What each budget of a list truly uses, for the class "bad" if it is by class.
true_use <- function(decided, own, weights, threshold = 0.5) {
  bad <- weights * population$chance
  flagged <- (decided == "bad") - (own == "bad")
  c(
    loss = sum(2 * flagged * (threshold * weights - bad)) / sum(weights),
    recall_loss = -sum(flagged * bad) / sum(bad),
    changed = sum(abs(flagged) * weights) / sum(weights),
    missed = sum((decided != "bad") * bad) / sum(bad)
  )
}

# A matrix of budgets by runs: each bound less the true use. A group is copies
# of one row. `told` is whether the bound knows of groups and weights.
bound_margins <- function(design, runs, threshold = 0.5, told = TRUE) {
  rules <- rule_set(debt > 0.3 ~ "good")
  own <- factor(ifelse(population$chance > threshold, "bad", "good"))
  rules$class <- factor("good", levels(own))
  size <- if (design == "plain") rep(1L, 20000) else population$size
  truth <- true_use(
    slow_decisions(rules, 1L, population, paste(own)), own, size, threshold
  )
  task <- loan_task(if (threshold != 0.5) c(bad = threshold))
  scored <- with_scores(as_loan_rows(population), list(class = own))
  heaviest <- if (told && design != "plain") rep(5, 3L)
  replicate(runs, {
    drawn <- sample(20000, 300, TRUE)
    good <- stats::runif(300) >= population$chance[drawn]
    status <- factor(good, labels = levels(own))
    copy <- rep(1:300, if (design == "groups") size[drawn] else rep(1L, 300))
    sample <- slice_rows(scored, drawn[copy])
    sample[c("truth", "weights", "groups")] <- list(
      status[copy], if (told && design == "weights") size[drawn],
      if (told && design == "groups") copy
    )
    vapply(names(truth), function(name) {
      budget_bound(budgets[[name]], sample, rules, task, 0.2, heaviest)(1L, 1L)
    }, 0) - truth
  })
}

test_that("each budget's bound holds at its level, and is not idle", {
  skip_on_cran()
  set.seed(2)
  cases <- list(
    bound_margins("plain", 100), bound_margins("plain", 100, threshold = 0.2),
    bound_margins("weights", 100), bound_margins("groups", 100)
  )
  for (margins in cases) {
    expect_lte(max(rowSums(margins < 0)), stats::qbinom(0.995, 100, 0.2))
    expect_lt(max(rowMeans(margins)), 0.15)
  }
  # The same simulation shows a bound that is wrong.
  untold <- bound_margins("weights", 20, told = FALSE)
  expect_gt(mean(untold < 0), 0.5)
})

test_that("a certified cut is rarely unsafe, and mostly the last safe one", {
  skip_on_cran()
  set.seed(2)
  rules <- loan_rules()
  own <- ifelse(population$chance > 0.5, "bad", "good")
  changed <- vapply(0:4, function(cut) {
    mean(slow_decisions(rules, cut, population, own) != own)
  }, 0)
  # Just under the whole list's true use: the hardest budget to keep.
  cuts <- replicate(40, suppressMessages(partial_rules(
    population[sample(20000, 400, TRUE), 1:4], black_box = loan_oracle(),
    rules = rules, max_changed = 0.999 * changed[[5]], confidence = 0.9,
    split = c(validation = 1)
  ))$cut)
  expect_lte(sum(cuts == 4L), stats::qbinom(0.995, 40, 0.1))
  expect_gt(mean(cuts == 3L), 0.7)
})

test_that("a certified recall holds, though the fit picks the threshold", {
  skip_on_cran()
  set.seed(3)
  recalls <- replicate(30, {
    fit <- suppressMessages(partial_rules(
      status ~ ., draw_loans(800), loan_oracle(), rules = loan_rules()[2],
      min_recall = c(bad = 0.85), max_loss = Inf, confidence = 0.9,
      split = c(train = 0.5, validation = 0.5)
    ))
    found <- predict(fit, population) == "bad"
    recall <- stats::weighted.mean(found, population$chance)
    if (startsWith(certificate_text(fit), "Certified")) recall else NA
  })
  expect_gt(mean(!is.na(recalls)), 0.6)
  expect_lte(sum(recalls < 0.85, na.rm = TRUE), stats::qbinom(0.995, 30, 0.1))
  expect_lt(mean(recalls, na.rm = TRUE), 0.95)
})

test_that("a class that no validation row has is named as the obstacle", {
  data <- withr::with_seed(1, draw_loans(500))
  data$status <- replace(as.character(data$status), 1, "rare")
  fit <- suppressMessages(quick_fit(
    data, rules = loan_rules(), split = roles_in_turn(500), confidence = 0.9,
    max_loss = 0.2, max_recall_loss = 0.5
  ))
  expect_match(certificate_text(fit), "certify no rule.*no row of rare")
  others <- cut_rules(fit, max_recall_loss = c(bad = 0.5, good = 0.5))
  expect_match(certificate_text(others), "^Certified.*recall of bad and good")
})

test_that("a certified list is fixed before the validation rows are seen", {
  skip_on_cran()
  set.seed(3)
  data <- draw_loans(10000)
  role <- rep_len(c("train", "validation"), 10000)
  other <- data
  held <- role == "validation"
  other$status[held] <- sample(data$status[held])
  fits <- lapply(list(data, other), quick_fit, confidence = 0.95, split = role)
  expect_identical(fits[[1]]$rules, fits[[2]]$rules)
  fit <- fits[[1]]
  expect_gt(glance(fit)$coverage, 0.6)
  expect_lte(true_loss(predict(fit, data), data), 0.005)
  expect_match(
    certificate_text(fit),
    "95% confidence.*at most 0.005.*5,000 validation rows"
  )
  expect_output(print(cut_rules(fit, length(fit$rules))), "Not certified")
  weighted <- quick_fit(
    data, max_loss = 0.01, confidence = 0.95, split = role,
    weights = rep(1:2, each = 5000)
  )
  expect_gt(glance(weighted)$coverage, 0.4)
})

test_that("too few rows certify nothing, and say how many would", {
  set.seed(4)
  rules <- rule_set(debt > 1.5 & income < 0 ~ "bad")
  certify <- function(rows, rules) {
    suppressMessages(quick_fit(
      draw_loans(rows), rules = rules, confidence = 0.95,
      split = c(validation = 1)
    ))
  }
  few <- certify(100, rules)
  expect_identical(few$cut, 0L)
  expect_match(certificate_text(few), "would need about 6\\d0 rows")
  expect_identical(certify(900, rules)$cut, 1L)
  expect_match(
    certificate_text(certify(900, rule_set(debt > 0 ~ "good"))), "uses up"
  )
})

test_that("a certificate states its provisos, and reused rows get none", {
  set.seed(5)
  data <- draw_loans(3000)
  rules <- learn_rules(data[1:4], data$status, "mistakes", max_rules = 1)
  certify <- function(data) {
    quick_fit(data, rules = rules, confidence = 0.95, max_loss = 0.1)
  }
  expect_error(certify(data), "Rows that trained the rules are among")
  fresh <- certify(draw_loans(3000))
  expect_match(certificate_text(fresh), "and the rules never saw them")
  expect_match(certificate_text(cut_rules(fresh, 0)), "^Certified")
  tighter <- certificate_text(cut_rules(fresh, max_loss = 1e-5))
  expect_match(tighter, "certify no rule with 95% confidence.$")
})

test_that("heavy rows outside the validation rows still widen the bound", {
  set.seed(6)
  data <- draw_loans(1000)
  certify <- function(heaviest) {
    suppressMessages(quick_fit(
      data,
      rules = rule_set(debt > 1.5 ~ "bad"), confidence = 0.95, max_loss = 0.1,
      split = roles_in_turn(1000), weights = c(heaviest, rep(1, 999))
    ))
  }
  expect_match(certificate_text(certify(2)), "no weight exceeds 2")
  expect_identical(certify(1000)$cut, 0L)
})

test_that("testing stops at the first prefix that fails", {
  x <- data.frame(a = rep(1:10, 200))
  # The first rule loses a tenth of accuracy, and the second gains three tenths.
  y <- ifelse(x$a %in% 2:4, "yes", "no")
  box <- black_box(function(x) rep("no", nrow(x)), classes = c("no", "yes"))
  fit <- suppressMessages(partial_rules(
    x, y, box, rules = rule_set(a <= 1 ~ "yes", a <= 4 ~ "yes"),
    max_loss = 0.02, confidence = 0.9, split = rep("validation", 2000)
  ))
  expect_equal(tradeoff(fit)$loss, c(0, 0.1, -0.2))
  expect_identical(fit$cut, 0L)
})
