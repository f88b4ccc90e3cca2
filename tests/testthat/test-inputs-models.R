# Users' own models behind a fit, on a table with awkward names and types.

mixed_table <- function() {
  withr::local_seed(1)
  loans <- draw_loans(300)
  data.frame(
    "loan amount" = loans$debt, age = loans$age,
    since = as.Date("2020-01-01") + 100 * loans$income,
    job = factor(loans$job, labels = c("car, used", "owner's", "<b>", "NA")),
    out = factor(loans$status, labels = c("<=50K", ">50K")), check.names = FALSE
  )
}

# For each: the package it needs, and how a user would fit it.
own_models <- list(
  glm = list("stats", function(data) {
    stats::glm(out ~ ., stats::binomial, data)
  }),
  rpart = list("rpart", function(data) rpart::rpart(out ~ ., data)),
  multinom = list("nnet", function(data) {
    nnet::multinom(out ~ ., data, trace = FALSE)
  }),
  ranger = list("ranger", function(data) {
    ranger::ranger(
      x = drop_outcome(data), y = data$out, num.trees = 11, probability = TRUE,
      num.threads = 1
    )
  }),
  workflow = list("workflows", function(data) {
    generics::fit(workflows::workflow(out ~ ., parsnip::logistic_reg()), data)
  }),
  xgboost = list("xgboost", function(data) {
    numbers <- as.matrix(data[c("loan amount", "age")])
    booster <- xgboost::xgb.train(
      list(objective = "binary:logistic", nthread = 1),
      xgboost::xgb.DMatrix(numbers, label = data$out == ">50K", nthread = 1), 5
    )
    black_box(booster, classes = levels(data$out))
  })
)

for (name in names(own_models)) {
  test_that(paste("a user's", name, "decides deferred rows, in any form"), {
    skip_if_not_installed(own_models[[name]][[1L]])
    data <- mixed_table()
    model <- withr::with_seed(1, own_models[[name]][[2L]](data[1:150, ]))
    data <- data[151:300, ]
    fit <- tiny_fit(
      data, model, "regret", max_loss = Inf, max_rules = 1, coverage = 0.2
    )
    class <- predict(fit, data)
    deferred <- is.na(predict(fit, data, "rule"))
    expect_true(any(deferred) && !all(deferred))
    box <- if (inherits(model, "black_box")) model else black_box(model)
    expect_identical(class[deferred], predict(box, data)[deferred])

    shuffled <- cbind(id = seq_len(nrow(data)), rev(data))
    shuffled$job <- factor(data$job, rev(levels(data$job)))
    expect_identical(predict(fit, shuffled), class)
    row <- which(deferred)[[1L]]
    for (retype in list(as.character, droplevels)) {
      alone <- replace(data[row, ], "job", list(retype(data$job[row])))
      expect_identical(predict(fit, alone), class[row])
    }
    expect_identical(predict(fit, data[0L, ]), class[0L])
    expect_error(predict(fit, data[-2L]), "no column \"age\"")
  })
}

test_that("an error in the black box surfaces from any stage, harmlessly", {
  skip_on_cran()
  skip_if_not_installed("rpart")
  data <- plain_table()
  x <- drop_outcome(data)
  server <- list2env(list(calls = 0, fail_at = Inf), parent = emptyenv())
  box <- black_box(list(), function(model, x) {
    server$calls <- server$calls + 1
    if (server$calls >= server$fail_at) stop("server {down}")
    ifelse(x$a > 0, "yes", "no")
  })
  fit <- cut_rules(tiny_fit(data, box), rules = 0)
  routines <- alist(
    tiny_fit(data, box, "regret"), tiny_fit(data, function(x, y) box),
    partial_tree(x, data$out, box), mine_rules(x, box),
    learn_rules(x, box, control = tiny_control(progress = TRUE)),
    learn_rules(x, box, "mistakes"),
    venn_calibrate(rule_set(a > 0 ~ "yes"), x, box),
    predict(box, x), predict(fit, x), predict(fit, x, "prob"),
    augment(fit, x, black_box = TRUE), glance(fit, data), summary(fit, data),
    coverage_by_group(fit, data, "b")
  )
  for (routine in routines) {
    run <- function(at) {
      server$calls <- 0
      server$fail_at <- at
      withr::with_seed(1, eval(routine))
    }
    before <- run(Inf)
    expect_gt(server$calls, 0)
    for (at in seq_len(server$calls)) {
      said <- rlang::catch_cnd(run(at), "partialrules_error")
      expect_match(conditionMessage(said), "server\\s+\\{down\\}")
    }
    expect_identical(run(Inf), before)
  }
  expect_error(tiny_fit(data, function(x, y) stop("no fit")), "no fit")
  expect_identical(cli::cli_progress_num(), 0L)
})

test_that("forks fit and predict as their parent did with threads", {
  skip_on_cran()
  skip_on_os("windows")
  skip_if_not_installed("callr")
  skip_if_not_installed("xgboost")
  # In a process of its own, so that a hang fails this test alone.
  results <- in_new_process(function(data, control) {
    work <- function(...) {
      set.seed(1)
      fit <- partialrules::partial_rules(
        status ~ ., data, function(x, y) {
          partialrules::fit_black_box(x, y, "xgboost", nrounds = 3)
        },
        max_rules = 2, control = control
      )
      partialrules::augment(fit, data, black_box = TRUE)
    }
    c(list(work()), parallel::mclapply(1:2, work, mc.cores = 2))
  }, withr::with_seed(1, draw_loans(9000)), tiny_control())
  expect_identical(results[[2L]], results[[1L]])
  expect_identical(results[[3L]], results[[1L]])
})
