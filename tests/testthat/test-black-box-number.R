policies <- withr::with_seed(3, policy_table())
inputs <- policies[1:4]
models <- numeric_models(policies)
referral <- score_bands(accept = -Inf, refer = 0.5)

for (name in grid_cases(names(models), names(models)[1:2])) {
  test_that(paste(name, "gives its own number, also when trimmed"), {
    case <- models[[name]]
    for (package in case$packages) {
      skip_if_not_installed(package, if (package == "xgboost") "3.0.0")
    }
    withr::local_seed(1)
    fitted <- case$train()
    own <- as.double(unlist(case$own(fitted$model, inputs)))
    cuts <- mean(own) * c(0.99, 1.01)
    bands <- score_bands(low = -Inf, mid = cuts[[1L]], high = cuts[[2L]])
    bb <- do.call(
      black_box, c(list(fitted$model, threshold = bands), fitted$arguments)
    )
    expect_false(check_black_box(bb, inputs))
    lean <- serialize(trim_black_box(bb, inputs, NULL), NULL)
    # Only a forest's leaves may be single rows' outcomes.
    if (!name %in% c("ranger", "randomForest")) {
      for (value in c(policies$cost[1:5], policies$years[1:5])) {
        bytes <- writeBin(value, raw(), endian = "big")
        expect_length(grepRaw(bytes, lean, fixed = TRUE), 0L)
      }
    }
    bb <- unserialize(lean)
    for (rows in list(300:1, 7L, integer())) {
      x <- rearrange_table(inputs)[rows, ]
      expect_equal(predict(bb, x, "score"), own[rows], tolerance = 1e-6)
    }
    expect_identical(
      predict(bb, inputs),
      cut(own, c(-Inf, cuts, Inf), c("low", "mid", "high"), ordered = TRUE)
    )
  })
}

test_that("a number without bands is an error that points to them", {
  model <- glm(claims ~ age, poisson, policies)
  bb <- black_box(model)
  expect_output(print(bb), "Gives: a number")
  expect_equal(predict(bb, inputs, "score"), unname(fitted(model)))
  expect_error(predict(bb, inputs), "score_bands")
  expect_error(predict(bb, inputs, "prob"), "a number only")
  expect_error(learn_rules(inputs, bb), "score_bands")
  expect_error(partial_rules(inputs, policies$claims > 0, bb), "score_bands")
  expect_error(partial_rules(inputs, policies$cost, model), "score_bands")
  expect_error(learn_rules(inputs, black_box(\(x) x$age)), "score_bands")
  expect_error(learn_rules(inputs, score_column("age")), "score_bands")
})

test_that("output that is not a finite number for each row is refused", {
  gives <- function(output) {
    predict(black_box(function(x) output, threshold = referral), inputs[1:2, ])
  }
  expect_error(gives(c("a", "b")), "one number for each row")
  expect_error(gives(diag(2)), "`.class`")
  expect_error(gives(1), "each of the 2 rows")
  expect_error(gives(c(1, NA)), "missing for 1 row")
  expect_error(gives(c(1, Inf)), "finite.*row 2")
})

test_that("rows that are scored in several batches keep their order", {
  bb <- black_box(
    function(x) x$n * 2, data = data.frame(n = 1L), threshold = referral
  )
  x <- data.frame(n = c(0.1, 3, 0.7, 0))
  expect_identical(predict(bb, x, "score"), x$n * 2)
})

test_that("an offset that predict() would leave out is refused", {
  for (package in c("gbm", "rpart", "glmnet", "parsnip", "caret")) {
    skip_if_not_installed(package)
  }
  withr::local_seed(1)
  d <- policies
  m <- as.matrix(d[1:2])
  formula <- claims ~ age + power + offset(log(years))
  tree <- parsnip::decision_tree("regression")
  lost <- list(
    gbm::gbm(formula, "poisson", d, n.trees = 2),
    gbm::gbm.fit(m, d$claims, log(d$years), distribution = "poisson",
                 n.trees = 2, verbose = FALSE),
    rpart::rpart(formula, d, method = "poisson"),
    generics::fit(tree, formula, d),
    glmnet::glmnet(m, d$claims, "poisson", offset = log(d$years), lambda = 0.1),
    do.call(glm, list(claims ~ age, poisson, d, offset = log(d$years))),
    structure(
      glm(claims ~ age, poisson, d, offset = log(years)),
      class = c("gam", "glm")
    ),
    caret::train(
      m, d$claims, "glm", family = "poisson", offset = log(d$years),
      trControl = caret::trainControl("none")
    )
  )
  for (model in lost) {
    expect_error(black_box(model), "trained with an offset.*predict =")
  }
  by_year <- function(model, x) predict(model, x) * x$years
  expect_equal(
    predict(black_box(lost[[3L]], by_year, threshold = referral), d, "score"),
    unname(predict(lost[[3L]]) * d$years)
  )
  expect_error(predict(black_box(glm(formula, poisson, d)), m), "\"years\"")
  on_link <- caret::train(
    m, d$claims, "glmnet", family = "poisson",
    trControl = caret::trainControl("none"),
    tuneGrid = data.frame(alpha = 1, lambda = 0.01)
  )
  expect_error(black_box(on_link), "scale of its link")
})

test_that("a booster's hidden margin or objective is found out", {
  skip_if_not_installed("xgboost", "3.0.0")
  d <- withr::with_seed(1, policy_table(2000L))
  rows <- xgboost::xgb.DMatrix(d[1:2], label = d$claims, nthread = 1)
  check <- function() {
    params <- list(objective = "count:poisson", max_depth = 2, nthread = 1)
    model <- xgboost::xgb.train(params, rows, 40)
    bb <- black_box(model, threshold = referral, missing = NA)
    check_black_box(bb, d[1:2], d$claims)
  }
  expect_false(check())
  squares <- function(margin, rows) {
    list(grad = margin - d$claims, hess = rep(1, length(margin)))
  }
  custom <- xgboost::xgb.train(list(nthread = 1), rows, 2, objective = squares)
  expect_error(black_box(custom), "custom objective")
  xgboost::setinfo(rows, "base_margin", log(12 * d$years))
  expect_error(check(), "on average.*base_margin")
})

test_that("the check finds a reversed, unsteady or memorised number", {
  skip_if_not_installed("ranger")
  withr::local_seed(2)
  d <- policy_table(2000L)
  check <- function(model, rows = 1:1000) {
    bb <- black_box(model, threshold = referral)
    check_black_box(bb, d[rows, 1:4], d$cost[rows], held = 1:1000)
  }
  expect_error(check(function(x) x$age), "number reversed")
  # The numbers are far smaller than the slack that probabilities get.
  expect_error(check(function(x) 1e-6 * (mean(x$age) - x$age)), "another batch")
  expect_false(check(function(x) 100 - x$age))
  forest <- ranger::ranger(
    x = d[1:1000, 1:4], y = d$cost[1:1000], num.trees = 50, num.threads = 1
  )
  expect_true(check(forest))
  expect_false(check(forest, 1001:2000))
})

test_that("a banded classifier is checked on its outcomes", {
  loans <- withr::with_seed(1, loan_table())
  policy <- score_bands(a = 0, b = 0.2, c = 0.6, .class = "bad")
  check <- function(classes) {
    bb <- black_box(\(x) plogis(x$income), NULL, classes, threshold = policy)
    check_black_box(bb, loans, loans$risk)
  }
  expect_false(check(c("good", "bad")))
  expect_error(check(c("bad", "good")), "classes swapped")
})
