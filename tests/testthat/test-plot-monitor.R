skip_if_not_installed("ggplot2")

watch <- monitor_rules(watched_fit(), live_loans(), "month")

test_that("the plot draws the figures of tidy()", {
  skip_on_cran()
  withr::local_pdf(NULL)
  drawn <- plot(watch, rules = c(2, NA))
  figures <- tidy(watch)[tidy(watch)$rule %in% 2, ]
  errors <- drawn[drawn$measure == "Error" & drawn$rule %in% 2, ]
  expect_identical(errors$rate, figures$error)
  expect_identical(errors$state == "Alarm", figures$error_alarm)
  expect_error(plot(watch, rules = 4), "numbers of the fit's 3 rules")
  none <- cut_rules(watched_fit(), rules = 0)
  drawn <- plot(monitor_rules(none, live_loans(), 1))
  expect_identical(
    levels(drawn$label),
    c("Rows decided bad", "Rows decided good", "Deferred rows")
  )
})

test_that("autoplot() draws the book, and then each rule's measures", {
  skip_on_cran()
  withr::local_pdf(NULL)
  plot <- ggplot2::autoplot(watch)
  labels <- levels(plot$data$label)
  expect_identical(labels[1:2], c("Rows decided bad", "Rows decided good"))
  expect_identical(tail(labels, 4), slot_labels(watch$fit))
  panels <- ggplot2::ggplot_build(plot)$layout$layout
  expect_identical(nrow(panels), 3L * length(labels))
  expect_silent(print(plot))
})

test_that("a panel with nothing to draw says so", {
  drawn <- drawn_strings(plot(watch, c(1, NA)))
  expect_identical(drawn[grep("no data", drawn)], "Changed decisions: no data")
})

test_that("the axes take the user's titles", {
  drawn <- drawn_strings(plot(watch, 1, xlab = "Month", ylab = "Rate"))
  expect_identical(setdiff(c("Month", "Rate"), drawn), character())
})
