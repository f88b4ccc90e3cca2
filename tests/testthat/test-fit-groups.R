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

test_that("decisions are counted on every row, with or without an outcome", {
  case <- grouped_loans()
  new <- augment(case$fit, case$new, black_box = TRUE)
  new$risk[new$.pred_class == "bad" | new$region %in% "b"] <- NA
  groups <- suppressMessages(
    coverage_by_group(case$fit, new, "region", level = 0.9, reference = "b")
  )
  expect_identical(groups$rows[groups$reference], 0)
  a <- new[new$region %in% "a", ]
  b <- new[new$region %in% "b", ]
  figures <- function(name, suffix = ".bad") {
    names <- paste0(name, c("", "_lower", "_upper"), suffix)
    unlist(groups[groups$group %in% "a", names], use.names = FALSE)
  }
  exact <- function(hit) {
    c(mean(hit), binom.test(sum(hit), length(hit), conf.level = 0.9)$conf.int)
  }
  bad <- a$.pred_class == "bad"
  changed <- a$.pred_class != a$.black_box_class
  expect_equal(figures("rate"), exact(bad))
  expect_equal(figures("rate", ".good"), exact(!bad))
  expect_equal(figures("black_box_rate"), exact(a$.black_box_class == "bad"))
  expect_equal(figures("changed", ""), exact(changed))
  expect_equal(figures("changed_to"), exact(changed & bad))
  expect_equal(figures("explained"), exact(!is.na(a$.rule[bad])))
  expect_equal(figures("ratio")[[1]], mean(bad) / mean(b$.pred_class == "bad"))
  expect_equal(
    figures("black_box_ratio")[[1]],
    mean(a$.black_box_class == "bad") / mean(b$.black_box_class == "bad")
  )
  blind <- suppressMessages(coverage_by_group(
    case$fit, new[names(new) != "risk"], "region", level = 0.9, reference = "b"
  ))
  expect_identical(blind[-(1:8)], groups[-(1:8)])
  overview <- summary(case$fit)
  overview$groups$region <- groups
  shown <- display_groups(overview, "region")[[3]]
  expect_identical(shown$title, "By region, the share decided bad:")
  expect_identical(
    shown$figures$`ratio to b`[groups$group %in% "a"],
    do.call(sprintf, c("%.2f (%.2f to %.2f)", as.list(figures("ratio"))))
  )
})

test_that("ratios compare with the largest group, or one that exists", {
  case <- grouped_loans()
  group <- rep(c("a", "b", NA), c(20, 50, 130))
  by <- function(...) coverage_by_group(case$fit, case$new, group, ...)
  expect_identical(by()$reference, c(FALSE, TRUE, FALSE))
  expect_error(by(reference = "c"), "one of the groups")
})

test_that("small groups are pooled, into a group that is not small", {
  case <- grouped_loans()
  by <- function(...) {
    sizes <- c(...)
    labels <- replace(names(sizes), names(sizes) == "gap", NA)
    group <- factor(rep(labels, sizes), c("unused", labels), exclude = NULL)
    coverage_by_group(case$fit, case$new, group)
  }
  pooled <- "(smallest groups)"
  enough <- by(a = 3, gap = 2, b = 5, c = 190)
  expect_identical(levels(enough$group), c("b", "c", pooled))
  expect_equal(enough$decisions, c(5, 190, 5))
  joined <- by(a = 1, b = 100, c = 99)
  expect_identical(levels(joined$group), c("b", pooled))
  expect_identical(joined$reference, c(TRUE, FALSE))
  rows <- case$new[-(2:101), ]
  expect_equal(joined$accuracy[[2]], mean(predict(case$fit, rows) == rows$risk))
  expect_identical(levels(by(a = 1, b = 199)$group), pooled)
  expect_error(coverage_by_group(case$fit, case$new[1:4, ], "job"), "4 rows")
})

test_that("a figure on under five rows of a larger group is withheld", {
  case <- grouped_loans()
  case$new$risk[which(case$new$region %in% "a")[-1]] <- NA
  groups <- suppressMessages(coverage_by_group(case$fit, case$new, "region"))
  thin <- groups$group %in% "a"
  expect_true(all(is.na(groups[thin, 3:8])))
  expect_false(anyNA(groups[!thin, 3:8]))
  expect_false(anyNA(groups$rate.bad))
})
