piped_loans <- withr::with_seed(1, draw_loans(200))
piped_rules <- rule_set(
  debt > 1 ~ "bad", age > 0 & job == "cook" ~ "bad", income > 1 ~ "good"
)

export <- function(rules) {
  suppressMessages(as_sql(rules, DBI::ANSI()))
}

through_workflow <- function(recipe) {
  model <- parsnip::set_engine(
    parsnip_partial_rules(max_loss = Inf), "partialrules",
    rules = piped_rules, black_box = "rpart", control = quick_control()
  )
  flow <- parsnip::fit(workflows::workflow(recipe, model), piped_loans)
  workflows::extract_fit_engine(flow)
}

through_caret <- function(...) {
  caret::train(
    ...,
    method = caret_partial_rules(
      rules = piped_rules, black_box = "rpart", control = quick_control()
    ),
    tuneGrid = data.frame(max_loss = 1), trControl = caret::trainControl("none")
  )$finalModel
}

test_that("a fit knows the columns that a recipe changed in place", {
  for (package in c("recipes", "workflows", "rpart", "jsonlite", "DBI")) {
    skip_if_not_installed(package)
  }
  start <- recipes::recipe(status ~ ., piped_loans)
  kept <- start |>
    recipes::step_novel("job") |>
    recipes::step_zv(recipes::all_predictors()) |>
    recipes::step_mutate(squared = age^2) |>
    recipes::step_poly("income", keep_original_cols = TRUE) |>
    recipes::step_normalize("squared")
  expect_no_warning(export(through_workflow(kept)))
  fit <- start |>
    recipes::step_normalize("debt") |>
    recipes::step_mutate(age = age / 10) |>
    through_workflow()
  expect_setequal(fit$rules$transformed, c("debt", "age"))
  expect_output(print(fit), "A pipeline transformed")
  expect_warning(export(cut_rules(fit, 1)), "transformed \"debt\"")
  expect_no_warning(export(as_rule_set(fit)[3]))
  path <- withr::local_tempfile()
  expect_warning(write_rules(fit, path), "rescaled")
  joined <- c(piped_rules, read_rules(path))
  expect_warning(export(joined), "debt")
})

test_that("a fit knows the columns that caret changed", {
  for (package in c("caret", "recipes", "rpart")) {
    skip_if_not_installed(package)
  }
  x <- piped_loans[1:4]
  expect_null(through_caret(x, piped_loans$status)$rules$transformed)
  filtered <- through_caret(x, piped_loans$status, preProcess = "zv")
  expect_null(filtered$rules$transformed)
  scaled <- through_caret(x, piped_loans$status, preProcess = "range")
  expect_setequal(scaled$rules$transformed, c("debt", "age", "income"))
  logged <- recipes::step_log(recipes::recipe(status ~ ., piped_loans), "age")
  expect_identical(through_caret(logged, piped_loans)$rules$transformed, "age")
})
