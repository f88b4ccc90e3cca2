given_fit <- function(data, ..., black_box = loan_oracle()) {
  quick_fit(data, black_box, rules = rule_set(...), max_loss = Inf)
}

two_versions <- function() {
  set.seed(1)
  loans <- draw_loans(400)
  list(
    old = given_fit(
      loans, debt > 1.5 ~ "bad", income > 1 ~ "good", age > 75 ~ "good"
    ),
    new = given_fit(
      loans, income > 0.5 ~ "good", debt > 1.5 ~ "bad",
      job == "cook" & debt > 0 & income <= 0 ~ "bad"
    ),
    rows = draw_loans(300)
  )
}

test_that("a comparison names each rule's fate and the rows that differ", {
  v <- two_versions()
  comparison <- compare_fits(v$old, v$new, v$rows, keep_rows = TRUE)
  before <- predict(v$old, v$rows)
  after <- predict(v$new, v$rows)
  differs <- before != after
  rules <- tidy(comparison)
  expect_identical(
    as.character(rules$status), c("changed", "kept", "added", "dropped")
  )
  expect_identical(
    rules$old_text, c("income > 1", "debt > 1.5", NA, "age > 75")
  )
  rule <- predict(v$new, v$rows, "rule")
  dropped <- predict(v$old, v$rows, "rule") %in% 3L
  expect_equal(rules$rows, c(tabulate(rule), sum(dropped)))
  expect_equal(
    rules$differing, c(tabulate(rule[differs], 3L), sum(dropped & differs))
  )
  rows <- tidy(comparison, by = "row")
  expect_gt(nrow(rows), 5L)
  expect_identical(rows$row, which(differs))
  expect_identical(rows$old_class, before[differs])
  expect_identical(rows$truth, v$rows$status[differs])
  printed <- paste(trimws(capture.output(comparison)), collapse = " ")
  expect_match(printed, paste("differ on", sum(differs), "of 300 rows"))
  expect_match(printed, sprintf(
    "accuracy goes from %.1f%% to %.1f%%", 100 * mean(before == v$rows$status),
    100 * mean(after == v$rows$status)
  ))
})

test_that("classes are compared by label, and rows are optional", {
  v <- two_versions()
  turned <- transform(v$rows, status = factor(status, c("good", "bad")))
  fits <- lapply(list(v$rows, turned), given_fit, debt > 1.5 ~ "bad")
  same <- compare_fits(fits[[1]], fits[[2]], v$rows[1:4], keep_rows = TRUE)
  expect_identical(nrow(tidy(same, by = "row")), 0L)
  expect_output(print(same), "agree on all 300 rows")
  bare <- compare_fits(cut_rules(v$old, rules = 0), v$new)
  expect_output(print(bare), "0 kept, 0 changed, 3 added")
  expect_error(tidy(bare, by = "row"), "needs rows")
  expect_error(compare_fits(v$old, markup_fit()), "same classes")
  expect_error(compare_fits(v$old, v$new, truth = "status"), "needs `new_data`")
  expect_error(compare_fits(v$old, v$new, v$rows[-1]), "debt")
  skip_if_not_installed("ggplot2")
  expect_error(plot(bare), "needs rows")
})

test_that("a comparison plots and knits", {
  skip_on_cran()
  skip_if_not_installed("ggplot2")
  skip_if_not_installed("knitr")
  withr::local_pdf(NULL)
  v <- two_versions()
  comparison <- compare_fits(v$old, v$new, v$rows)
  rules <- tidy(comparison)[1:3, ]
  plot <- ggplot2::autoplot(comparison)
  expect_equal(plot$data$share[1:3], rules$differing / rules$rows)
  expect_silent(print(plot))
  expect_silent(plot(comparison))
  expect_match(knitr::knit_print(comparison), "| dropped |", fixed = TRUE)
})

test_that("a comparison keeps and shows nothing of single rows unless asked", {
  v <- two_versions()
  comparison <- compare_fits(v$old, v$new, v$rows)
  expect_error(tidy(comparison, by = "row"), "keep_rows")
  shuffled <- v$rows[sample(300), ]
  expect_identical(compare_fits(v$old, v$new, shuffled), comparison)
  rule <- predict(v$new, v$rows, "rule")
  few <- v$rows[c(which(rule %in% 1L)[1:20], which(rule %in% 2L)[1:2]), ]
  few$status <- rep(c("good", "bad"), c(21, 1))
  small <- compare_fits(v$old, v$new, few)
  expect_identical(is.na(tidy(small)$differing[1:2]), c(FALSE, TRUE))
  expect_no_match(printed(small), "recall|NA")
  expect_no_match(
    printed(compare_fits(v$old, v$new, few[1, ])), "accuracy|agree|differ on"
  )
})
