withr::local_seed(1)
# Built at run time, so that no function's code holds them.
secret <- paste0("hunter", 2)
people <- loan_table(300L)[c("income", "age", "job", "risk")]
rownames(people) <- paste0("person", "_", 1:300)
inputs <- people[1:3]

fit_behind <- function(model, data = people) {
  partial_rules(risk ~ ., data, model, method = "mistakes", max_rules = 1)
}

deferred_prob <- function(fit, x) {
  stats::predict(partialrules::cut_rules(fit, rules = 0), x, "prob")$bad
}

holds <- function(object, bytes) {
  length(grepRaw(bytes, serialize(object, NULL), fixed = TRUE)) > 0L
}

expect_private <- function(fit) {
  for (text in c(secret, "person_", "confidential")) {
    expect_false(holds(fit, text), label = text)
  }
  # A tree may cut at a few of the 300 values.
  values <- lapply(people$income, writeBin, raw(), endian = "big")
  found <- lapply(values, grepRaw, serialize(fit, NULL), fixed = TRUE)
  expect_lt(sum(lengths(found)), 10L)
}

# Runs `code` as a script would, in a function that has secrets and the rows.
in_workspace <- function(code) {
  text <- c("# confidential", deparse(code))
  scope <- list2env(list(password = secret, d = people), parent = globalenv())
  eval(parse(text = text, keep.source = TRUE), scope)
}

makers <- alist(
  stats = glm(risk ~ income + log(age) + job, binomial, d),
  stats = glm(risk ~ income + I(2 * income) + job, binomial, d),
  stats = do.call(glm, list(risk ~ poly(income, 2), binomial, d, x = TRUE)),
  stats = glm(risk ~ sapply(income, function(one) max(one, 0)), binomial, d),
  rpart = rpart::rpart(risk ~ ., d, cp = 0, model = TRUE, x = TRUE),
  nnet = nnet::multinom(risk ~ ., d, trace = FALSE),
  MASS = MASS::lda(risk ~ ., d),
  partykit = partykit::ctree(risk ~ ., d),
  C50 = C50::C5.0(risk ~ ., d),
  ranger = ranger::ranger(risk ~ ., d, num.trees = 5, keep.inbag = TRUE),
  randomForest = randomForest::randomForest(risk ~ ., d, ntree = 5),
  caret = suppressPackageStartupMessages(caret::train(
    risk ~ ., d, method = "glm",
    trControl = caret::trainControl("cv", 2, savePredictions = TRUE)
  )),
  workflows = generics::fit(
    workflows::workflow(risk ~ ., parsnip::logistic_reg()), d
  ),
  recipes = generics::fit(workflows::workflow(
    recipes::step_mutate(
      recipes::recipe(risk ~ ., d), age = sapply(age, function(one) log(one))
    ),
    parsnip::logistic_reg()
  ), d),
  stats = {
    model <- glm(risk ~ income, binomial, d)
    partialrules::black_box(function(x) predict(model, x, type = "response"))
  },
  stats = {
    slope <- 2
    power <- function(a, n) if (n == 0) 1 else a * power(a, n - 1)
    make <- function(shift, token) function(x) power(x$income, 3) - shift
    inner <- list(score = make(1, password))
    partialrules::black_box(function(x) plogis(slope * inner$score(x)))
  }
)

for (j in grid_cases(seq_along(makers), 1:3)) {
  test_that(paste("model", j, "is kept without its rows and workspace"), {
    skip_if_not_installed(names(makers)[[j]])
    withr::local_seed(1)
    model <- in_workspace(makers[[j]])
    fit <- suppressWarnings(fit_behind(model))
    expect_private(fit)
    own <- suppressWarnings(predict(black_box(model), inputs, "prob"))
    expect_equal(deferred_prob(fit, inputs), own[[2L]])
  })
}

test_that("a function that fits leaves no rows or workspace in a fit", {
  fitter <- in_workspace(quote(function(x, y) glm(y ~ ., binomial, x)))
  expect_private(fit_behind(fitter))
})

test_that("an svm keeps its support vectors without their row names", {
  skip_if_not_installed("e1071")
  model <- e1071::svm(risk ~ income + age, people)
  expect_false(holds(fit_behind(black_box(model, data = people)), "person_"))
})

test_that("trimmed models predict alike in a new process", {
  skip_on_cran()
  chosen <- names(makers) %in% c("stats", "rpart", "MASS", "randomForest")
  for (package in c("callr", names(makers)[chosen])) {
    skip_if_not_installed(package)
  }
  fits <- suppressWarnings(lapply(makers[chosen], function(maker) {
    cut_rules(fit_behind(in_workspace(maker)), rules = 0)
  }))
  score <- function(fits, x) lapply(fits, stats::predict, x, "prob")
  expect_identical(in_new_process(score, fits, inputs), score(fits, inputs))
})

test_that("a function that reads codes scores a rare level, unnamed", {
  people$job <- factor(people$job, c("astronaut", levels(people$job)))
  people$job[1:2] <- "astronaut"
  score <- in_workspace(quote(function(x) plogis(x$income + unclass(x$job))))
  fit <- fit_behind(black_box(score), people)
  expect_false(holds(fit, "astronaut"))
  for (rows in list(1:300, 1L, 3L)) {
    expect_equal(
      deferred_prob(fit, droplevels(people[rows, ])), c(score(people))[rows],
      ignore_attr = TRUE
    )
  }
})

test_that("a function that finds its variables by other means is refused", {
  hidden <- in_workspace(quote({
    slope1 <- 2
    function(x) plogis(get(paste0("slope", 1)) * x$income)
  }))
  expect_error(fit_behind(black_box(hidden)), "does\\s+not\\s+name")
})

test_that("a model that fails in the trial is not stripped of everything", {
  broken <- black_box(list(x = 1), function(model, x) stop("down"))
  expect_error(trim_black_box(broken, inputs, NULL), "down")
})

test_that("of a list, a fit keeps the fields that the code reads", {
  models <- alist(
    {
      settings <- list(cut = 40, password = password, rows = d)
      function(x) ifelse(x$age > settings$cut, "bad", "good")
    },
    {
      settings <- list(cut = 40, scale = 9, password = password)
      spread <- function() settings[["scale"]]
      function(x) cbind(bad = plogis((x$age - settings$cu) / spread()))
    },
    function(x) ifelse(x$age > mean(d$age), "bad", "good"),
    partialrules::black_box(
      list(cut = 40, rows = d, password = password),
      function(model, x) ifelse(x$age > model$cut, "bad", "good")
    )
  )
  for (code in models) {
    model <- black_box(in_workspace(code), classes = c("good", "bad"))
    fit <- fit_behind(model)
    expect_private(fit)
    expect_identical(
      as.character(predict(cut_rules(fit, rules = 0), inputs)),
      as.character(predict(model, inputs))
    )
  }
})

test_that("a list that is looked up by the data is kept whole", {
  model <- in_workspace(quote({
    cuts <- list(young = 30, unmet = 1000)
    function(x) {
      cut <- unlist(cuts[ifelse(x$age > 500, "unmet", "young")])
      ifelse(x$age > cut + 0 * cuts$young, "bad", "good")
    }
  }))
  fit <- cut_rules(fit_behind(black_box(model)), rules = 0)
  old <- transform(inputs[1L, ], age = 600)
  expect_identical(as.character(predict(fit, old)), "good")
})

test_that("ids that a formula or a recipe sets aside are not kept", {
  skip_on_cran()
  skip_if_not_installed("workflows")
  skip_if_not_installed("recipes")
  text <- data.frame(name = rownames(people), people, row.names = NULL)
  for (named in list(text, transform(text, name = factor(name)))) {
    recipe <- recipes::recipe(risk ~ ., named)
    recipe <- recipes::update_role(recipe, name, new_role = "id")
    models <- list(
      glm(risk ~ . - name + offset(age / 100), binomial, named),
      rpart::rpart(risk ~ . - name, named),
      parsnip::fit(workflows::workflow(recipe, parsnip::logistic_reg()), named)
    )
    for (model in models) {
      fit <- suppressMessages(fit_behind(model, named))
      expect_private(fit)
      own <- switch(class(model)[[1L]],
        glm = predict(model, named, type = "response"),
        rpart = predict(model, named)[, 2L],
        predict(model, named, "prob")[[2L]]
      )
      new <- transform(named, name = paste("new", name))
      found <- predict(cut_rules(fit, rules = 0), new, "prob")
      expect_equal(found[[2L]], unname(own))
    }
  }
})
