test_that("a computed outcome reads new rows with the training levels", {
  data <- withr::with_seed(1, draw_loans(200))
  data$status <- ordered(data$status, c("good", "bad"))
  fit <- partial_rules(status > "good" ~ ., data, "nnet", method = "mistakes")
  expected <- glance(fit, data, truth = data$status == "bad")
  for (retype in list(identity, as.character, \(x) ordered(paste(x)))) {
    new <- transform(data, status = retype(status))
    expect_identical(glance(fit, new), expected)
  }
})
