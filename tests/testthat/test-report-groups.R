grouped_loans <- function() {
  withr::with_seed(1, {
    loans <- loan_table(500L)
    fit <- partial_rules(
      risk ~ income + job, loans[1:300, ],
      black_box = "rpart", max_loss = 1, rules = rule_set(
        income > 0.3 ~ "bad", job == "cook" ~ "good"
      )
    )
  })
  new <- loans[301:500, ]
  new$region <- rep(c("b", "NA", NA, "a"), 50)
  list(fit = fit, new = new)
}

skip_if_not_installed("rpart")

test_that("each group's figures are those of glance() on its rows", {
  case <- grouped_loans()
  case$new$risk[1:3] <- NA
  expect_message(
    groups <- coverage_by_group(case$fit, case$new, "region", level = 0.9),
    "Dropped 3"
  )
  expect_setequal(as.character(groups$group), c("a", "b", "NA", NA))
  labelled <- case$new[-(1:3), ]
  for (group in split(groups, 1:4)) {
    rows <- labelled[labelled$region %in% as.character(group$group), ]
    direct <- as.list(glance(case$fit, rows))[3:6]
    expect_equal(as.list(group)[names(direct)], direct)
    exact <- binom.test(
      sum(!is.na(predict(case$fit, rows, "rule"))), nrow(rows), conf.level = 0.9
    )
    expect_equal(
      c(group$rows, group$coverage_lower, group$coverage_upper),
      c(nrow(rows), exact$conf.int)
    )
  }
})

test_that("without true classes there is coverage and no accuracy", {
  case <- grouped_loans()
  expect_message(
    groups <- coverage_by_group(case$fit, case$new[1:3], case$new$age > 40),
    "truth"
  )
  known <- coverage_by_group(case$fit, case$new, case$new$age > 40)
  expect_identical(groups[1:5], known[1:5])
  expect_true(all(is.na(groups[6:8])))
  empty <- coverage_by_group(case$fit, case$new[0, ], "job")
  expect_identical(lapply(empty, class), lapply(known, class))
  expect_identical(nrow(empty), 0L)
})

test_that("a group must be a column or a vector with few values", {
  case <- grouped_loans()
  by <- function(group) coverage_by_group(case$fit, case$new, group)
  expect_error(by("county"), "no column \"county\"")
  expect_error(by(1:3), "each of the 200 rows")
  expect_error(by(as.list(1:200)), "each of the 200 rows")
  expect_error(by("income"), "200 distinct values")
})
