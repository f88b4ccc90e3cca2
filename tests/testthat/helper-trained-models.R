# Every supported model, in each ordinary way of training it, with how a user
# would ask it for its own predictions.

# `loan_table()` with a column and an outcome of each kind.
varied_table <- function(rows = 150L) {
  d <- loan_table(rows)
  draw <- function(values) sample(values, rows, TRUE)
  jitter <- function(sd) d$income + stats::rnorm(rows, sd = sd)
  d$town <- c("ash", "Bay", "cove")[findInterval(jitter(1), c(-0.5, 0.5)) + 1L]
  d$band <- cut(jitter(1), 3L, c("lo", "mid", "hi"), ordered_result = TRUE)
  d$owner <- addNA(factor(ifelse(jitter(1) > 0.3, NA, draw(c("yes", "no")))))
  d$old <- d$age > 45L
  d$since <- as.Date("2020-01-01") + round(100 * jitter(1))
  d$limit <- draw(c(50000L, 100000L))
  d$scaled <- scale(jitter(2))
  d$months <- draw(1:12)
  d$claims <- pmax(0, round(jitter(0.5)))
  d$flagged <- as.double(jitter(0.5) > 0.5)
  d$bad <- d$risk == "bad"
  d$bad01 <- as.integer(d$bad)
  d$risk_text <- as.character(d$risk)
  d$grade_order <- as.ordered(d$grade)
  d
}

# `own(model, x)` gives the `class`, and any `prob`. `...` goes to
# `black_box()`. Nothing is evaluated until `train()` is called.
trained <- function(packages, model, own, x = NULL, ...) {
  list(packages = packages, own = own, train = function() {
    list(model = model, x = x, arguments = list(...))
  })
}

own_glm <- function(classes = c("good", "bad")) {
  function(model, x) {
    p <- stats::predict(model, x, type = "response")
    list(class = classes[1L + (p > 0.5)], prob = p)
  }
}

own_types <- function(class, prob = NULL, input = identity, ...) {
  function(model, x) {
    ask <- function(type) stats::predict(model, input(x), type = type, ...)
    list(class = ask(class), prob = if (!is.null(prob)) ask(prob))
  }
}

own_svm <- function(model, x) list(class = stats::predict(model, x))

own_ranger <- function(model, x) {
  output <- stats::predict(model, x, num.threads = 1)$predictions
  if (is.matrix(output)) list(prob = output) else list(class = output)
}

as_sparse <- function(x) Matrix::Matrix(as.matrix(x), sparse = TRUE)

glm_models <- function(d) {
  fit <- function(formula, ...) stats::glm(formula, "binomial", d, ...)
  # The workspace holds a constant, and stale copies of two columns.
  list2env(list(cutoff = 40, age = rev(d$age), months = 1), environment())
  case <- function(model, ...) trained("stats", model, own_glm(...))
  list(
    "each kind of column" = case(
      fit(risk ~ job + town + band + owner + old + since + scaled)
    ),
    "transformed terms" = case(fit(
      risk ~ poly(income, 2) + factor(limit) + I(age > cutoff) + I(age / months)
    )),
    "text in a term" = case(fit(risk ~ town + income:nchar(town))),
    "codes in a term" = case(fit(risk ~ job + income:as.integer(job))),
    "an offset term" = case(fit(risk ~ income + offset(log(months)))),
    "an offset argument" = case(
      stats::glm(risk ~ income, "binomial", d, offset = log(months))
    ),
    "a logical outcome" = case(fit(bad ~ income), c(FALSE, TRUE)),
    "a 0/1 outcome" = case(fit(bad01 ~ income), 0:1),
    "counts" = case(fit(cbind(claims, 2) ~ income), 0:1),
    "a subset and no frame" = case(stats::glm(
      grade ~ income, "binomial", d, subset = d$grade != "low", model = FALSE
    ), c("mid", "high"))
  )
}

nnet_models <- function(d) {
  multinom <- function(formula) nnet::multinom(formula, d, trace = FALSE)
  net <- function(formula) {
    nnet::nnet(formula, d, size = 2, decay = 0.1, trace = FALSE)
  }
  logit <- function(model) trained("nnet", model, own_types("class", "probs"))
  neural <- function(model) trained("nnet", model, own_types("class", "raw"))
  list(
    "multinom" = logit(multinom(grade ~ town + band + owner + log(age))),
    "multinom of text" = logit(multinom(risk_text ~ income + old)),
    "multinom of logicals" = logit(multinom(bad ~ income + factor(limit))),
    "three classes" = neural(net(grade ~ income + town + band + scaled)),
    "two classes" = neural(net(risk ~ income + owner + sqrt(age)))
  )
}

rpart_models <- function(d) {
  case <- function(formula) {
    trained(
      "rpart", rpart::rpart(formula, d, method = "class", cp = 0),
      own_types("class", "prob")
    )
  }
  list(
    "each kind of column" = case(grade ~ town + band + owner + old + since),
    "transformed terms" = case(risk_text ~ exp(income) + factor(limit)),
    "a logical outcome" = case(bad ~ scaled + job),
    "a 0/1 outcome" = case(bad01 ~ income),
    "an ordered outcome" = case(grade_order ~ income + job)
  )
}

svm_models <- function(d) {
  list2env(lapply(d[c("age", "months")], rev), environment())
  x <- d[c("income", "age")]
  case <- function(model, ...) trained("e1071", model, own_svm, ...)
  list(
    "each kind of column" = case(
      e1071::svm(grade ~ job + town + band + old + scaled, d), data = d
    ),
    "transformed terms" = case(
      e1071::svm(risk ~ exp(income) + I(age / months), d)
    ),
    "a logical outcome" = case(e1071::svm(bad ~ income, d, type = "C")),
    "a matrix" = case(e1071::svm(as.matrix(x), d$grade), x),
    "no names" = case(e1071::svm(unname(as.matrix(x)), d$risk), x, data = x)
  )
}

ranger_models <- function(d) {
  x <- d[c("income", "job", "town", "band", "owner", "old", "since")]
  grow <- function(...) ranger::ranger(..., num.trees = 7, num.threads = 1)
  case <- function(model) trained("ranger", model, own_ranger, x, data = x)
  list(
    "votes" = case(grow(x = x, y = d$risk)),
    "probabilities" = case(grow(x = x, y = d$grade, probability = TRUE)),
    "ordered levels" = case(grow(
      risk ~ job + town + income, d, respect.unordered.factors = "order"
    )),
    "class weights" = case(grow(x = x, y = d$risk, class.weights = c(1, 9))),
    "a logical outcome" = case(grow(bad ~ income + job, d)),
    "a matrix" = case(grow(x = as.matrix(x[c(1L, 6L)]), y = d$risk))
  )
}

random_forest_models <- function(d) {
  x <- d[c("income", "job", "town", "band", "old", "since")]
  numbers <- d[c("income", "age")]
  grow <- function(...) randomForest::randomForest(..., ntree = 7)
  case <- function(model, x = NULL, ..., input = identity) {
    trained("randomForest", model, own_types("class", "prob", input), x, ...)
  }
  list(
    "a formula" = case(grow(risk ~ income + job + old, d)),
    "text and ranks in a formula" = case(
      grow(factor(bad) ~ town + band + age, d), data = d
    ),
    "a table" = case(grow(x, d$risk), x, data = x),
    "a cutoff" = case(grow(numbers, d$grade, cutoff = c(0.61, 0.1, 0.29))),
    "no names" = case(
      grow(unname(as.matrix(numbers)), d$risk), numbers, data = numbers,
      input = function(x) unname(as.matrix(x))
    )
  )
}

glmnet_models <- function(d) {
  x <- d[c("income", "age", "claims")]
  m <- as.matrix(x)
  path <- function(...) glmnet::glmnet(..., lambda = 0.01)
  tuned <- function(...) glmnet::cv.glmnet(..., nfolds = 3, nlambda = 8)
  usual <- own_types("class", "response", as.matrix)
  case <- function(model, ..., own = usual) {
    trained("glmnet", model, own, x, ...)
  }
  list(
    "one lambda" = case(path(m, d$risk, "binomial")),
    "a sparse matrix" = case(path(as_sparse(x), d$bad, "binomial")),
    "no names" = case(path(unname(m), d$grade, "multinomial"), data = x),
    "cross-validation" = case(tuned(m, d$risk_text, family = "binomial")),
    "three classes" = case(tuned(m, d$grade, family = "multinomial")),
    "a family object" = case(
      path(m, d$bad01, stats::binomial("probit")),
      own = function(model, x) own_glm(0:1)(model, as.matrix(x))
    )
  )
}

xgboost_models <- function(d) {
  x <- d[c("income", "job", "band", "owner", "old", "limit")]
  counts <- d[c("claims", "flagged")]
  coded <- data.frame(income = replace(d$income, d$bad & d$old, -999))
  big <- function() data.frame(n = bit64::as.integer64(1000 * d$income))
  boost <- function(...) xgboost::xgboost(..., nrounds = 5, nthreads = 1)
  case <- function(model, x, ..., input = identity, also = NULL) {
    own <- own_types("class", "response", input)
    trained(c("xgboost", also), model, own, x, ...)
  }
  list(
    "a table" = case(boost(x, d$grade), x, data = x),
    "a logical outcome" = case(boost(x, d$bad), x, data = x),
    "a sparse matrix" = case(
      boost(as_sparse(counts), d$risk), counts, missing = 0, input = as_sparse
    ),
    "64-bit integers" = case(boost(big(), d$risk), big(), also = "bit64"),
    "a linear booster" = case(
      boost(counts, d$risk, booster = "gblinear"), counts
    ),
    "even odds" = case(boost(counts, gl(2, 75), min_split_loss = 99), counts),
    "a code for missing" = trained("xgboost", xgboost::xgb.train(
      list(objective = "binary:logistic", nthread = 1),
      xgboost::xgb.DMatrix(coded, d$bad, missing = -999, nthread = 1), 5
    ), function(model, x) {
      list(prob = stats::predict(model, as.matrix(x), missing = -999))
    }, coded, missing = -999)
  )
}

lightgbm_models <- function(d) {
  x <- stats::setNames(d[c("income", "months")], c("net income", "months"))
  m <- as.matrix(x)
  boost <- function(...) {
    lightgbm::lightgbm(..., nrounds = 5, verbose = -1, num_threads = 1)
  }
  case <- function(model, prob = "response") {
    trained("lightgbm", model, own_types("class", prob, as.matrix), x, data = x)
  }
  stop_early <- function() {
    rows <- function(at) lightgbm::lgb.Dataset(m[at, ], label = d$bad01[at])
    lightgbm::lgb.train(
      list(objective = "binary", learning_rate = 1, num_threads = 1),
      rows(1:100), 30, list(held = rows(101:150)), early_stopping_rounds = 5,
      verbose = -1
    )
  }
  list(
    "two classes" = case(boost(m, d$risk)),
    "three classes and no names" = case(boost(unname(m), d$grade)),
    "a sparse matrix" = case(boost(as_sparse(x), d$risk_text)),
    "category codes" = case(boost(m, d$risk, categorical_feature = 2L)),
    "early stopping" = case(stop_early())
  )
}

# This works only while `limit` is an integer: a double would read "1e+05".
step_limit_levels <- function(recipe) {
  levels <- quote(factor(limit, c("50000", "100000")))
  recipes::step_mutate(recipe, limit = !!levels)
}

caret_models <- function(d) {
  x <- d[c("income", "job", "town", "band", "old")]
  train <- function(...) {
    suppressPackageStartupMessages(caret::train(
      ..., method = "glm", trControl = caret::trainControl("none")
    ))
  }
  steps <- function() {
    recipe <- recipes::recipe(risk ~ income + town + limit + months, d)
    recipe <- recipes::update_role(recipe, "months", new_role = "id")
    step_limit_levels(recipe)
  }
  case <- function(model, x = NULL, also = NULL) {
    trained(c("caret", also), model, own_types("raw", "prob"), x)
  }
  list(
    "a formula" = case(train(risk ~ log(age) + town + band + since, d)),
    "a table" = case(train(x, d$risk_text), x),
    "preprocessing" = case(train(x, d$risk, preProcess = "range"), x),
    "a recipe" = case(train(steps(), d), also = "recipes")
  )
}

tidymodels_models <- function(d) {
  x <- d[c("income", "age")]
  logit <- function() parsnip::logistic_reg()
  flow <- function(...) generics::fit(workflows::workflow(...), d)
  boosted <- function() parsnip::boost_tree("classification", trees = 3)
  steps <- function() {
    recipe <- recipes::recipe(risk ~ income + town + since + limit + age, d)
    recipe <- step_limit_levels(recipe)
    recipes::step_normalize(recipes::step_dummy(recipe, "town"), "age")
  }
  case <- function(model, x = NULL, also = NULL) {
    trained(c("workflows", also), model, own_types("class", "prob"), x)
  }
  list(
    "a formula" = case(generics::fit(logit(), risk ~ town + log(age), d)),
    "a matrix engine" = case(
      generics::fit_xy(boosted(), x, d$grade), x, "xgboost"
    ),
    "a matrix engine's formula" = case(
      generics::fit(boosted(), grade ~ age + exp(income), d),
      also = "xgboost"
    ),
    "a workflow" = case(flow(risk ~ log(limit) + town + band, logit())),
    "a recipe" = case(flow(steps(), logit()), also = "recipes")
  )
}

# Numbers in other packages' classes, which a model must get as they are.
classed_models <- function(d) {
  fit <- function(formula, x) {
    stats::glm(formula, "binomial", cbind(x, d["risk"]))
  }
  survey <- function() {
    data.frame(
      age = d$age, flagged = haven::labelled(d$flagged, c(none = 0, some = 1)),
      claims = haven::labelled_spss(d$claims, c(unknown = 2), na_values = 2),
      town = haven::labelled(d$town, c(A = "ash", B = "Bay", C = "cove"))
    )
  }
  lengths <- function() data.frame(far = units::as_units(d$income, "km"))
  big <- function() data.frame(n = bit64::as.integer64(1e3 * (d$income + 9)))
  trees <- function(package, grow, ...) {
    trained(
      c(package, "bit64"), grow(risk ~ n, cbind(big(), d["risk"]), ...),
      own_types("class", "prob"), big()
    )
  }
  list(
    "64 bits in a tree" = trees("rpart", rpart::rpart),
    "64 bits in a forest" = trees(
      "randomForest", randomForest::randomForest, ntree = 3
    ),
    "codes for missing" = trained(
      "haven", fit(risk ~ claims, survey()), own_glm(), survey()
    ),
    "labelled text" = trained(
      "haven", fit(risk ~ I(town == "Bay"), survey()), own_glm(), survey()
    ),
    "labelled codes" = trained(
      "haven", fit(risk ~ age + flagged, survey()), own_glm(), survey()
    ),
    "labels in a term" = trained(
      "haven", fit(risk ~ haven::as_factor(flagged), survey()), own_glm(),
      survey()
    ),
    "units" = trained("units", fit(risk ~ far, lengths()), own_glm(), lengths())
  )
}

trained_models <- function(d) {
  families <- list(
    glm = glm_models, nnet = nnet_models, rpart = rpart_models,
    svm = svm_models, ranger = ranger_models,
    randomForest = random_forest_models, glmnet = glmnet_models,
    xgboost = xgboost_models, lightgbm = lightgbm_models, caret = caret_models,
    tidymodels = tidymodels_models, classed = classed_models
  )
  unlist(lapply(families, function(family) family(d)), recursive = FALSE)
}

# Regressions of `policy_table()`. Each `own(model, x)` gives a number.
numeric_models <- function(d) {
  m <- as.matrix(d[c("age", "power")])
  # An offset must be read from the table, and not from here.
  years <- NULL
  asks <- function(..., input = identity) {
    function(model, x) stats::predict(model, input(x), ...)
  }
  response <- asks(type = "response")
  by_matrix <- asks(type = "response", input = \(x) as.matrix(x[colnames(m)]))
  usual <- function(packages, model) trained(packages, model, asks())
  line <- function(model, package = "stats") trained(package, model, response)
  boost <- function(y, objective) {
    trained("xgboost", xgboost::xgb.train(
      list(objective = objective, nthread = 1),
      xgboost::xgb.DMatrix(m, label = y, nthread = 1), 5
    ), asks(input = function(x) as.matrix(x[colnames(m)])))
  }
  light <- function(y, objective) {
    trained("lightgbm", lightgbm::lightgbm(
      m, y, objective = objective, nrounds = 5, verbose = -1, num_threads = 1
    ), by_matrix)
  }
  net <- function(y, family) {
    trained("glmnet", glmnet::glmnet(m, y, family, lambda = 0.01), by_matrix)
  }
  gradient <- function(...) {
    trained(
      "gbm", gbm::gbm(..., data = d, n.trees = 9),
      asks(n.trees = 9, type = "response")
    )
  }
  offset <- claims ~ age + area + offset(log(years))
  amount <- cost ~ age + area + offset(log(years))
  logged <- function() {
    family <- stats::Gamma("log")
    parsnip::set_engine(parsnip::linear_reg(), "glm", family = !!family)
  }
  list(
    "lm" = line(stats::lm(cost ~ log(age) + area, d)),
    "lm with an offset" = line(stats::lm(cost ~ age, d, offset = 99 * years)),
    "glm with an offset term" = line(stats::glm(offset, "poisson", d)),
    "glm with an offset argument" = line(
      stats::glm(claims ~ age, "quasipoisson", d, offset = log(years))
    ),
    "gamma glm" = line(stats::glm(cost ~ age, stats::Gamma("log"), d)),
    "glm of a share" = line(stats::glm(years ~ age, "quasibinomial", d)),
    "negative binomial" = line(
      suppressWarnings(MASS::glm.nb(offset, d)), "MASS"
    ),
    "a model with no method" = usual("MASS", MASS::rlm(cost ~ age, d)),
    "Poisson xgboost" = boost(d$claims, "count:poisson"),
    "Tweedie xgboost" = boost(d$claims * d$cost, "reg:tweedie"),
    "gamma xgboost" = boost(d$cost, "reg:gamma"),
    "squared xgboost" = boost(d$cost, "reg:squarederror"),
    "xgboost of a table" = trained(
      "xgboost", xgboost::xgboost(d[1:3], d$cost, nrounds = 5, nthreads = 1),
      asks(input = function(x) x[1:3]), data = d[1:3]
    ),
    "squared lightgbm" = light(d$cost, "regression"),
    "Poisson lightgbm" = light(d$claims, "poisson"),
    "Tweedie lightgbm" = light(d$claims * d$cost, "tweedie"),
    "Gaussian gbm" = gradient(cost ~ age + area, "gaussian"),
    "Poisson gbm" = gradient(claims ~ age + area, "poisson"),
    "Gaussian glmnet" = net(d$cost, "gaussian"),
    "Poisson glmnet" = net(d$claims, "poisson"),
    "gamma glmnet" = net(d$cost, stats::Gamma("log")),
    "ranger" = trained(
      "ranger", ranger::ranger(cost ~ age + area, d, 7, num.threads = 1),
      function(model, x) own_ranger(model, x)$class
    ),
    "randomForest" = usual(
      "randomForest",
      randomForest::randomForest(cost ~ age + area, d, ntree = 7)
    ),
    "rpart" = usual("rpart", rpart::rpart(cost ~ age + area, d)),
    "Poisson rpart" = usual(
      "rpart", rpart::rpart(cbind(years, claims) ~ age + area, d)
    ),
    "caret" = usual("caret", suppressPackageStartupMessages(caret::train(
      claims ~ age + area, d, method = "glm", family = "poisson",
      trControl = caret::trainControl("none")
    ))),
    "parsnip" = usual("parsnip", generics::fit(logged(), amount, d)),
    "a workflow" = usual("workflows", generics::fit(workflows::add_model(
      workflows::add_variables(
        workflows::workflow(), "cost", c("age", "area", "years")
      ), logged(), formula = amount
    ), d)),
    "a function" = trained(
      "stats", function(x) round(x$age), function(model, x) model(x)
    )
  )
}
