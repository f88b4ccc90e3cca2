labelled_fit <- function(...) {
  loans <- withr::with_seed(1, draw_loans(400))
  labels <- c(...)
  for (name in names(labels)) attr(loans[[name]], "label") <- labels[[name]]
  rules <- rule_set(
    debt > 1 & job == "cook" ~ "bad", debt > 0 & debt <= 0.5 ~ "good",
    debt <= -1 ~ "good", is.na(income) ~ "bad"
  )
  quick_fit(loans, rules = rules, max_loss = Inf)
}

test_that("print, documents and the flow chart use labels and a dictionary", {
  fit <- labelled_fit(debt = "Debt *ratio*")
  words <- data.frame(
    column = c("debt", "job", "income"), when = c("high", "cook", NA),
    text = c("Too much debt", "Kitchen work", "Too little income")
  )
  local_reproducible_output(width = 300)
  text <- capture_output(print(fit, dictionary = words), width = 300)
  expect_match(text, "Debt *ratio* > 1 (Too much debt) & job", fixed = TRUE)
  expect_match(text, "(Kitchen work) then bad", fixed = TRUE)
  expect_match(text, "<= 0.5 then good.*<= -1 then good.*missing then bad")
  expect_match(tidy(fit)$text[[1]], "^debt > 1 & job")
  skip_if_not_installed("ggplot2")
  overview <- summary(fit, dictionary = words)
  chart <- ggplot2::autoplot(overview, "flow", width = 200)
  shown <- "Debt *ratio* > 1 (Too much debt)"
  expect_match(chart$data$text, shown, fixed = TRUE, all = FALSE)
  skip_if_not_installed("knitr")
  expect_match(knitr::knit_print(overview), markdown_text(shown), fixed = TRUE)
})

test_that("a label that could mean another column is not used", {
  fit <- labelled_fit(debt = "age", job = "Work", income = "Work")
  expect_match(printed(fit), "if debt > 1 & job .* income is missing")
})
