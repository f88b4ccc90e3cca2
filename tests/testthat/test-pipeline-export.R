for (package in c("DBI", "parsnip", "recipes", "rpart", "workflows")) {
  skip_if_not_installed(package)
}

piped_loans <- withr::with_seed(1, draw_loans(200))
piped_loans$pd <- default_chance(piped_loans)
piped_rules <- rule_set(debt > 1 ~ "bad", age > 40 & job != "cook" ~ "good")
loan_recipe <- recipes::recipe(status ~ ., piped_loans)

piped_model <- function(rules = piped_rules, defer = TRUE, box = "rpart") {
  parsnip::set_engine(
    parsnip_partial_rules(max_loss = Inf), "partialrules", rules = !!rules,
    black_box = !!box, defer_unfamiliar = !!defer, control = quick_control()
  )
}

fit_flow <- function(flow, data = piped_loans) {
  withr::with_seed(1, allow_lost_class(parsnip::fit(flow, data)))
}

through_workflow <- function(steps, ...) {
  fit_flow(workflows::workflow(steps, piped_model(...)))
}

through_caret <- function(..., rules = piped_rules, keep = TRUE) {
  withr::with_seed(1, suppressPackageStartupMessages(caret::train(
    ...,
    method = caret_partial_rules(
      rules = rules, black_box = "rpart", control = quick_control()
    ),
    tuneGrid = data.frame(max_loss = 1),
    trControl = caret::trainControl("none", returnData = keep)
  )))
}

expect_refused <- function(x, columns) {
  error <- testthat::expect_error(as_rule_set(x), "makes or changes")
  text <- conditionMessage(error)
  named <- regmatches(text, gregexpr("\"[^\"]+\"", text))[[1L]]
  testthat::expect_setequal(gsub("\"", "", named), columns)
}

test_that("a fit from inside a pipeline predicts, but never leaves R", {
  flow <- through_workflow(loan_recipe)
  fit <- workflows::extract_fit_engine(flow)
  con <- connect_to("RSQLite")
  table <- copy_rows(con, piped_loans)
  path <- withr::local_tempfile()
  way_out <- "workflow or <train> object itself"
  pieces <- list(
    fit, cut_rules(fit, 0), as_venn_rules(fit),
    c(piped_rules, as_rule_set(fit)[2]), workflows::extract_fit_parsnip(flow)
  )
  for (piece in pieces) {
    expect_error(as_sql(piece, con), way_out)
    expect_error(write_pmml(piece, path), way_out)
    expect_error(write_rules(piece, path), way_out)
  }
  expect_false(file.exists(path))
  expect_error(predict(cut_rules(fit, 0), table), way_out)
  expect_error(match_rules(fit, table), way_out)
  expect_error(glance(fit, table), way_out)
  expect_error(venn_calibrate(fit, table, "status"), way_out)
  expect_error(monitor_rules(fit, table, 1), way_out)
  expect_match(printed_text(fit), "preprocessing may have changed debt")
  expect_identical(
    predict(fit, piped_loans), predict(flow, piped_loans)$.pred_class
  )
})

test_that("a safe workflow's exports decide raw rows as it does", {
  gappy <- piped_loans
  gappy$debt[1:20] <- NA
  steps <- recipes::recipe(status ~ ., gappy) |>
    recipes::step_impute_mean("debt") |>
    recipes::step_novel("job") |>
    recipes::step_mutate(squared = age^2) |>
    recipes::step_normalize("income", "squared")
  flow <- fit_flow(workflows::workflow(steps, piped_model()), gappy)
  con <- connect_to("RSQLite")
  found <- select_values(copy_rows(con, gappy), as_sql(flow, con))
  expect_identical(
    found, replace(predict(flow, gappy, "raw"), is.na(gappy$debt), NA)
  )
  expect_setequal(found, c(1:2, NA))
  path <- withr::local_tempfile()
  expect_identical(write_pmml(flow, path), flow)
  write_rules(flow, path)
  expect_identical(as_sql(read_rules(path), con), as_sql(flow, con))
})

test_that("a column that a recipe changes is named, however it is done", {
  mutated <- function(...) {
    through_workflow(recipes::step_mutate(loan_recipe, ...))
  }
  expect_refused(
    through_workflow(recipes::step_normalize(loan_recipe, "debt", "income")),
    "debt"
  )
  expect_refused(mutated(dplyr::across(c(debt, income), abs)), "debt")
  expect_refused(mutated(debt = ifelse(income > 2, debt + 1e-9, debt)), "debt")
  expect_refused(mutated(job = rev(job), age = age + 1L), c("age", "job"))
  # No training row shows this.
  expect_refused(mutated(age = ifelse(age > 120L, 30L, age)), "age")
  dummies <- recipes::step_dummy(loan_recipe, "job")
  expect_refused(
    through_workflow(dummies, rule_set(job_cook > 0 ~ "bad")), "job_cook"
  )
})

test_that("a list that does not defer must read gaps and new labels alike", {
  imputed <- recipes::step_impute_mean(loan_recipe, "debt")
  rules <- rule_set(debt < 1 ~ "good")
  expect_refused(through_workflow(imputed, rules, FALSE), "debt")
  # A workflow makes a new label missing, which does not meet `!=`.
  expect_refused(through_workflow(loan_recipe, defer = FALSE), "job")
  rules <- rule_set(job == "cook" ~ "bad")
  expect_length(as_rule_set(through_workflow(loan_recipe, rules, FALSE)), 1L)
})

test_that("a score column must arrive unchanged, and decide no imputed row", {
  scored <- function(steps) {
    through_workflow(steps, box = score_column("pd", "bad", 0.3))
  }
  expect_length(as_rule_set(scored(loan_recipe)), 2L)
  expect_refused(scored(recipes::step_sqrt(loan_recipe, "pd")), "pd")
  expect_refused(scored(recipes::step_impute_mean(loan_recipe, "age")), "age")
})

test_that("formulas and variables pass the columns that they leave alone", {
  flow <- through_workflow(status ~ debt + age + job + exp(income))
  expect_null(as_rule_set(flow)$transformed)
  flow <- workflows::workflow(spec = piped_model()) |>
    workflows::add_variables("status", c("debt", "age", "job"))
  expect_error(as_rule_set(flow), "not been fitted")
  expect_length(as_rule_set(fit_flow(flow)), 2L)
  dated <- transform(piped_loans, day = .Date(age))
  flow <- workflows::workflow(
    status ~ day + debt, piped_model(rule_set(day > 40 & debt < 0 ~ "good"))
  )
  expect_refused(fit_flow(flow, dated), "day")
})

test_that("a workflow with no rules has no column to check", {
  flow <- through_workflow(loan_recipe, piped_rules[0])
  expect_length(as_rule_set(flow), 0L)
})

test_that("what cannot be shown safe is refused", {
  headless <- recipes::recipe(status ~ ., piped_loans[1:6, ])
  expect_error(as_rule_set(through_workflow(headless)), "too few rows")
  other <- workflows::workflow(status ~ debt, parsnip::logistic_reg())
  expect_error(as_rule_set(fit_flow(other)), "must hold a")
  skip_if_not_installed("tailor")
  flow <- workflows::workflow(
    loan_recipe, piped_model(),
    tailor::adjust_probability_threshold(tailor::tailor(), 0.9)
  )
  expect_error(as_rule_set(fit_flow(flow)), "has a tailor")
})

test_that("caret's preprocessing, formula and recipes are run too", {
  skip_on_cran()
  skip_if_not_installed("caret")
  x <- piped_loans[1:4]
  y <- piped_loans$status
  plain <- through_caret(x, y, preProcess = "zv")
  expect_error(as_sql(plain$finalModel, DBI::ANSI()), "object itself")
  expect_identical(match_rules(plain, x), match_rules(piped_rules, x))
  expect_refused(through_caret(x, y, preProcess = "center"), c("debt", "age"))
  expect_error(as_rule_set(through_caret(x, y, keep = FALSE)), "returnData")
  by_formula <- function(rules) {
    through_caret(status ~ ., data = piped_loans, rules = rules)
  }
  expect_length(as_rule_set(by_formula(piped_rules[1])), 1L)
  dummy <- rule_set(jobcook > 0 & debt > 0 ~ "bad")
  expect_refused(by_formula(dummy), "jobcook")
  logged <- function(column) {
    steps <- recipes::step_log(loan_recipe, dplyr::all_of(!!column))
    through_caret(steps, piped_loans, rules = rule_set(age > 3 ~ "good"))
  }
  expect_refused(allow_lost_class(logged("age")), "age")
  expect_length(as_rule_set(allow_lost_class(logged("pd"))), 1L)
})
