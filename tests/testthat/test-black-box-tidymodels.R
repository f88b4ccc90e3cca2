withr::local_seed(2)
loans <- loan_table()
inputs <- loans[c("income", "age", "job")]

test_that("parsnip fits and workflows give their own predictions", {
  skip_if_not_installed("workflows")
  skip_if_not_installed("rpart")
  tree <- parsnip::decision_tree("classification")
  formula <- grade ~ income + age + job
  flow <- workflows::workflow(formula, tree)
  expect_error(black_box(flow), "not been fitted")
  models <- list(
    parsnip::fit(tree, formula, loans),
    parsnip::fit_xy(parsnip::logistic_reg(), inputs, loans$risk),
    parsnip::fit(flow, loans)
  )
  for (model in models) {
    bb <- black_box(model)
    expect_same_as_model(
      bb, inputs, predict(model, inputs)$.pred_class,
      predict(model, inputs, "prob")
    )
    expect_length(predict(bb, transform(inputs, age = 30.5)), nrow(inputs))
    expect_error(predict(bb, inputs[-1L]), "no column \"income\"")
  }
  expect_silent(black_box_scores(bb, transform(inputs, job = "pilot")))
  line <- parsnip::fit(parsnip::linear_reg(), age ~ income, loans)
  expect_error(predict(black_box(line), loans), "score_bands")
})

test_that("a framework's model without probabilities gives classes only", {
  skip_if_not_installed("parsnip")
  skip_if_not_installed("ranger")
  forest <- parsnip::set_engine(
    parsnip::rand_forest("classification", trees = 5), "ranger",
    probability = FALSE
  )
  model <- parsnip::fit_xy(forest, inputs[1:2], loans$risk)
  class <- predict(model, inputs)$.pred_class
  expect_same_as_model(black_box(model), inputs, class)
})

test_that("a workflow keeps whole numbers whole beside other rows' fractions", {
  skip_if_not_installed("workflows")
  skip_if_not_installed("recipes")
  loans$limit <- ifelse(loans$income > 0, 100000L, 50000L)
  recipe <- recipes::step_mutate(
    recipes::recipe(risk ~ limit + age, loans), top = paste(limit) == "100000",
    limit = NULL
  )
  model <- parsnip::fit(
    workflows::workflow(recipe, parsnip::logistic_reg()), loans
  )
  own <- predict(model, loans, "prob")$.pred_bad
  loans$limit[[2L]] <- 0.5
  expect_equal(predict(black_box(model), loans, "prob")$bad[-2L], own[-2L])
})
