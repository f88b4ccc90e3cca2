given_fit <- function(...) {
  fit <- suppressMessages(quick_fit(
    withr::with_seed(1, draw_loans(400)), rules = loan_rules(), max_loss = Inf,
    ...
  ))
  allow_lost_class(fit)
}
fit <- given_fit()
new <- withr::with_seed(2, draw_loans(4000))

changed_rows <- function(fit, x) {
  which(predict(fit, x) != predict(fit$black_box, x))
}

labelled_only <- function(x, at) {
  x$status[!seq_len(nrow(x)) %in% at] <- NA
  x
}

changed <- changed_rows(fit, new)

test_that("the bound is the exact one, on all outcomes or on a sample", {
  worse <- predict(fit, new)[changed] != new$status[changed]
  whole <- summary(fit, new, level = 0.9)
  expect_equal(
    whole$bound$upper, paired_bound(sum(worse), sum(!worse), 4000, 0.1)
  )
  expect_match(printed_text(whole), "Exact bound: with 90% confidence")
  expect_silent(few <- summary(fit, labelled_only(new, changed[1:100])))
  limit <- function(count, rows, risk) {
    binom.test(count, rows, 0.5, "less", 1 - risk)$conf.int[[2L]]
  }
  exact <- limit(length(changed), 4000, 0.005) *
    (2 * limit(sum(worse[1:100]), 100, 0.045) - 1)
  expect_gte(few$bound$upper, exact)
  expect_equal(few$bound$upper, exact, tolerance = 0.1)
  expect_match(printed_text(few), "drawn at random.*known for 100.*withheld")
})

test_that("the bound keeps its level with costs, weights and groups", {
  skip_on_cran()
  set.seed(3)
  priced <- given_fit(threshold = c(bad = 0.3))
  all <- draw_loans(20000)
  all$size <- 1 + 2 * (all$debt > 0)
  flagged <- (predict(priced, all) == "bad") -
    (predict(priced$black_box, all) == "bad")
  truth <- weighted.mean(2 * flagged * (0.3 - default_chance(all)), all$size)
  margins <- replicate(40, {
    at <- sample(20000, 1500, TRUE)
    x <- labelled_only(all[at, ], head(which(flagged[at] != 0), 120))
    copy <- rep(1:1500, x$size)
    c(
      summary(priced, x, level = 0.8, weights = size)$bound$upper,
      summary(priced, x[copy, ], level = 0.8, groups = copy)$bound$upper
    ) - truth
  })
  expect_equal(margins[1L, ], margins[2L, ])
  expect_lte(sum(margins[1L, ] < 0), qbinom(0.995, 40, 0.2))
  expect_lt(mean(margins), 0.03)
})

test_that("targeted outcomes give no other figure", {
  for (at in list(changed, changed[1:2], c(changed, 1:1000))) {
    x <- labelled_only(new, at)
    expect_named(summary(fit, x), c("fit", "measured_on", "against", "bound"))
    expect_error(glance(fit, x), "have an outcome depends")
    expect_error(confint(fit, new_data = x), "have an outcome depends")
  }
  skip_if_not_installed("RSQLite")
  con <- withr::local_db_connection(DBI::dbConnect(RSQLite::SQLite()))
  new$.black_box_class <- predict(fit$black_box, new)
  DBI::dbWriteTable(con, "new", labelled_only(new, changed))
  expect_error(
    suppressMessages(summary(fit, database_table(con, "new"))), "depends on"
  )
})

test_that("rows that are all unchanged need no outcome", {
  same <- labelled_only(new[-changed, ], NULL)
  expect_equal(summary(fit, same)$bound$upper, 1 - 0.005^(1 / nrow(same)))
  expect_error(
    suppressMessages(summary(fit, labelled_only(new, NULL))), "true classes"
  )
})

test_that("rows that cannot support a bound get none", {
  expect_null(summary(fit)$bound)
  gaps <- suppressMessages(summary(fit, labelled_only(new, 1:2000)))
  expect_s3_class(gaps, "summary.partial_rules")
  expect_null(gaps$bound)
  learned <- quick_fit(new)
  expect_null(summary(learned, new)$bound)
  expect_error(
    summary(learned, labelled_only(new, changed_rows(learned, new))),
    "must be new"
  )
  expect_null(summary(given_fit(groups = rep(1:200, 2)), new)$bound)
})

test_that("changed rows that lack an outcome still count as changed", {
  found <- summary(fit, labelled_only(new, setdiff(1:4000, changed)))
  expect_equal(sum(found$changes) - sum(diag(found$changes)), length(changed))
  expect_match(printed_text(found), "of 4,000 new rows with an outcome")
})

test_that("a review of one rule's changed rows bounds nothing", {
  first <- changed[match_rules(fit, new)[changed] == 1L]
  expect_lt(length(first), 0.9 * length(changed))
  expect_error(summary(fit, labelled_only(new, first)), "random sample")
})

test_that("groups' figures leave out outcomes that favour changed rows", {
  by_job <- function(x) suppressMessages(coverage_by_group(fit, x, "job"))
  found <- by_job(labelled_only(new, changed))
  expect_equal(found$coverage, by_job(new)$coverage)
  expect_true(all(is.na(found$accuracy)))
})

test_that("rows that trained the black box are not called new", {
  old <- withr::with_seed(3, draw_loans(1000))
  model <- withr::with_seed(1, fit_black_box(old[1:4], old$status, "rpart"))
  found <- summary(quick_fit(new, model), old)
  expect_true(found$reused)
  expect_null(found$bound)
})
