skip_if_not_installed("parsnip")
skip_if_not_installed("rpart")

quick_spec <- function(...) {
  parsnip::set_engine(
    parsnip_partial_rules(...), "partialrules",
    black_box = "rpart", method = "mistakes"
  )
}

direct_fit <- function(loans, ...) {
  withr::with_seed(1, partial_rules(
    grade ~ income + age + job, loans,
    black_box = "rpart", method = "mistakes", ...
  ))
}

test_that("both parsnip interfaces give the direct fit, with missing values", {
  loans <- withr::with_seed(1, loan_table(200L))
  loans$income[1:30] <- NA
  direct <- direct_fit(loans, max_loss = 0.1, max_rules = 3)
  spec <- quick_spec(max_loss = 0.1, max_rules = 3)
  models <- list(
    withr::with_seed(1, parsnip::fit(spec, grade ~ . - risk, loans)),
    withr::with_seed(1, parsnip::fit_xy(spec, loans[1:3], loans$grade))
  )
  for (model in models) {
    expect_identical(tidy(model), tidy(direct))
    expect_identical(predict(model, loans)$.pred_class, predict(direct, loans))
    expect_identical(
      predict(model, loans, "prob")$.pred_mid,
      predict(direct, loans, "prob")$mid
    )
    expect_identical(
      predict(model, loans, "raw"), predict(direct, loans, "rule")
    )
  }
})

test_that("arguments that are left out have the defaults of partial_rules()", {
  d <- data.frame(a = 1:280, y = gl(14L, 20L))
  fixed <- list(black_box = "rpart", control = rule_control(synthetic_rows = 0))
  spec <- parsnip::set_engine(parsnip_partial_rules(), "partialrules", !!!fixed)
  model <- withr::with_seed(1, parsnip::fit(spec, y ~ a, d))
  direct <- withr::with_seed(1, rlang::inject(
    partial_rules(y ~ a, d, !!!fixed)
  ))
  expect_identical(model$fit$spec, direct$spec)
})

test_that("conf_int is the Venn interval of each row's calibration rows", {
  loans <- withr::with_seed(2, loan_table(300L))
  role <- rep(c("train", "validation", "calibration"), 100)
  spec <- quick_spec(max_loss = 1, max_rules = 4)
  spec <- parsnip::set_args(spec, split = role)
  model <- parsnip::fit(spec, grade ~ . - risk, loans)
  held <- loans[role == "calibration", ]
  category <- addNA(predict(model, held, "raw"))
  rows <- ave(rep(1, 100), category, FUN = sum)
  low <- ave(as.double(held$grade == "low"), category, FUN = sum)
  bounds <- predict(model, held, "conf_int")
  expect_named(bounds, paste0(
    ".pred_", c("lower_", "upper_"), rep(levels(loans$grade), each = 2)
  ))
  expect_equal(bounds$.pred_lower_low, low / (rows + 1))
  expect_equal(bounds$.pred_upper_low, (low + 1) / (rows + 1))
})

test_that("a workflow passes its case weights on", {
  skip_if_not_installed("workflows")
  loans <- withr::with_seed(3, loan_table(200L))
  weights <- rep(c(1, 9), 100)
  loans$weight <- parsnip::importance_weights(weights)
  flow <- workflows::workflow(grade ~ income + age + job, quick_spec(
    max_loss = 0.1
  ))
  flow <- workflows::add_case_weights(flow, weight)
  model <- withr::with_seed(1, parsnip::fit(flow, loans))
  direct <- direct_fit(loans, max_loss = 0.1, weights = weights)
  expect_identical(parsnip::extract_fit_engine(model)$evidence, direct$evidence)
  expect_identical(predict(model, loans)$.pred_class, predict(direct, loans))
})

test_that("tuning passes over missing values and rare text", {
  skip_on_cran()
  for (package in c("dplyr", "modeldata", "rsample", "tune", "workflows")) {
    skip_if_not_installed(package)
  }
  withr::local_seed(4)
  credit <- modeldata::credit_data[1:300, ]
  credit$Job <- replace(as.character(credit$Job), 1, "diver")
  spec <- quick_spec(max_loss = parsnip::tune(), max_rules = parsnip::tune())
  flow <- workflows::add_variables(
    workflows::workflow(spec = spec), "Status", dplyr::everything()
  )
  grid <- data.frame(max_loss = 1, max_rules = c(1, 4))
  count_rules <- function(x) glance(parsnip::extract_fit_engine(x))$rules
  tuned <- suppressMessages(tune::tune_grid(
    flow, rsample::vfold_cv(credit, 2),
    grid = grid, control = tune::control_grid(extract = count_rules)
  ))
  expect_false("error" %in% tune::collect_notes(tuned)$type)
  expect_false(anyNA(tune::collect_metrics(tuned)$mean))
  counts <- tune::collect_extracts(tuned)
  expect_equal(unlist(counts$.extracts), counts$max_rules)
  model <- parsnip::fit(tune::finalize_workflow(flow, grid[2, ]), credit)
  credit$Job <- "pilot"
  expect_warning(predict(model, credit), "pilot")
})

test_that("update() changes only what it is given", {
  spec <- update(quick_spec(max_loss = 0.1, max_rules = 3), max_rules = 5)
  spec <- update(spec, data.frame(min_support = 0.2), black_box = "nnet")
  expect_identical(
    lapply(c(spec$args, unclass(spec$eng_args)), rlang::eval_tidy),
    list(
      max_loss = 0.1, max_conditions = NULL, max_rules = 5, min_support = 0.2,
      black_box = "nnet", method = "mistakes"
    )
  )
  expect_error(parsnip_partial_rules("regression"), "classification")
  expect_no_error(define_parsnip_model())
})

test_that("the model is registered when parsnip loads, and not before", {
  skip_if_not_installed("callr")
  seen <- in_new_process(function() {
    list(
      early = intersect(loadedNamespaces(), c("parsnip", "ggplot2", "knitr")),
      engine = parsnip::show_engines("parsnip_partial_rules")$engine
    )
  })
  expect_identical(seen, list(early = character(), engine = "partialrules"))
})

test_that("the engine takes a threshold and a column of groups", {
  loans <- withr::with_seed(1, cbind(draw_loans(400), who = rep(1:100, 4)))
  spec <- parsnip::set_engine(
    parsnip_partial_rules(), "partialrules", black_box = loan_oracle(),
    threshold = c(bad = 0.2), groups = "who", control = quick_control()
  )
  model <- withr::with_seed(1, parsnip::fit(spec, status ~ ., loans))
  direct <- quick_fit(loans, threshold = c(bad = 0.2), groups = "who")
  expect_identical(predict(model, loans)$.pred_class, predict(direct, loans))
})
