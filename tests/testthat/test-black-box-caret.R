withr::local_seed(2)
loans <- loan_table()
inputs <- loans[c("income", "age", "job")]

test_that("caret models give their own predictions by either interface", {
  skip_if_not_installed("caret")
  skip_if_not_installed("rpart")
  train <- function(...) {
    suppressPackageStartupMessages(caret::train(
      ..., method = "rpart", tuneGrid = data.frame(cp = 0.01),
      trControl = caret::trainControl("none")
    ))
  }
  models <- list(
    train(grade ~ income + age + job, data = loans),
    train(inputs, loans$risk), train(as.matrix(inputs[1:2]), loans$risk)
  )
  gap <- transform(inputs, income = NA)
  for (model in models) {
    bb <- black_box(model)
    expect_same_as_model(
      bb, inputs, predict(model, inputs), predict(model, inputs, "prob")
    )
    expect_length(predict(bb, gap), nrow(gap))
    expect_error(predict(bb, inputs[-1L]), "no column \"income\"")
  }
})
