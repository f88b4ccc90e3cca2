# A world small enough for brute force. Its `grid` has a value on each cut that
# its rules may use and in each gap between them, an unseen label and NA. Its
# black box gives every row the `answer`.
small_world <- function(answer = "c") {
  grades <- c("low", "mid", "top")
  seen <- list(
    count = 0:5, rate = 1:6 / 10, grade = grades,
    job = c("clerk", "cook", "nurse"), flag = c(FALSE, TRUE)
  )
  extra <- list(count = 1.5, rate = NULL, grade = "odd", job = "new", NULL)
  grid <- expand.grid(Map(c, seen, extra, NA), stringsAsFactors = FALSE)
  set.seed(1)
  train <- as.data.frame(lapply(seen, function(values) {
    sample(values, 300L, TRUE, prob = seq_along(values) + 2)
  }))
  train$grade <- ordered(train$grade, grades)
  train$job <- factor(train$job)
  train$rate[1:20] <- NA
  cuts <- as.data.frame(lapply(train, \(column) sort(unique(column))[1:6]))
  cuts$count <- c(1, 2, 4, NA, NA, NA)
  cuts$rate <- c(0.2, 0.5, NA, NA, NA, NA)
  classes <- c("a", "b", "c")
  fit <- fit_any_list(
    rbind(train, train), factor(rep(classes, 200L)), always(answer, classes),
    rules = rule_set(count > 2 ~ "a"),
    split = rep(c("train", "validation"), each = 300L)
  )
  list(seen = seen, grid = grid, train = train, cuts = cuts, fit = fit)
}

# The world's fit with a random list, and each grid row's first `rule` and its
# `outcome`, 0 if deferred. Some lists end in `else`, and some defer what is
# unfamiliar: `plain` is the outcome if they did not.
random_list <- function(world, seed) {
  set.seed(seed)
  tests <- random_rules(world$cuts, sample(2:7, 1L))
  if (seed %% 3L == 0L) {
    tests <- c(tests, list(list()))
  }
  class <- factor(sample(c("a", "a", "b"), length(tests), TRUE), letters[1:3])
  rules <- build_rule_set(tests, class, world$fit$layout$columns, TRUE)
  rule <- slow_match_first(rules, world$grid)
  plain <- replace(as.integer(class)[rule], is.na(rule), 0L)
  if (seed %% 5L == 0L) {
    rules <- with_familiar(rules, world$train, defer = TRUE)
    for (i in seq_along(tests)) {
      for (name in vapply(rules_as_list(rules)[[i]], `[[`, "", "column")) {
        strange <- c("odd", "new", if (name != "rate") NA)
        rule[which(world$grid[[name]] %in% strange & rule >= i)] <- NA
      }
    }
  }
  fit <- world$fit
  fit$rules <- rules
  fit$cut <- length(rules)
  outcome <- as.integer(class)[rule]
  outcome[is.na(rule)] <- 0L
  list(fit = fit, rule = rule, outcome = outcome, plain = plain)
}

# Which rows of the world's grid meet a printed condition.
slow_read_condition <- function(text, world) {
  words <- strsplit(text, " ", fixed = TRUE)[[1L]]
  if (length(words) == 5L && words[[4L]] %in% c("<", "<=")) {
    lower <- paste(words[[3L]], chartr("<", ">", words[[2L]]), words[[1L]])
    upper <- paste(words[3:5], collapse = " ")
    return(Reduce(`&`, lapply(c(lower, upper), slow_read_condition, world)))
  }
  test <- sub("^\\w+ ", "", text)
  ops <- c(
    "is missing" = "missing", "is not missing" = "present", is = "in",
    "==" = "in", "!=" = "not in", "in" = "in", "not in" = "not in",
    "<=" = "<=", "<" = "<", ">=" = ">=", ">" = ">"
  )
  start <- names(ops)[startsWith(test, names(ops))][[1L]]
  value <- gsub("[{}]", "", substring(test, nchar(start) + 1L))
  value <- eval(str2lang(paste0("c(", value, ")")))
  condition <- list(column = words[[1L]], op = ops[[start]], value = value)
  slow_meets(condition, world$grid, world$seen$grade)
}

always <- function(answer, classes = c("bad", "good")) {
  predict <- function(model, x) rep(model, nrow(x))
  black_box(answer, classes = classes, predict = predict)
}

by_function <- function(predict, ...) {
  black_box(list(), classes = c("bad", "good"), ..., predict = \(model, x) {
    predict(x)
  })
}

# A black box from the log odds of "bad".
by_risk <- function(risk, ...) {
  by_function(\(x) cbind(bad = plogis(risk(x)), good = plogis(-risk(x))), ...)
}

# A fit of `rules` to rows `x`, whose outcomes are drawn from the same `risk`.
risk_fit <- function(x, risk, rules, ...) {
  bad <- stats::runif(nrow(x)) < stats::plogis(risk(x))
  x$status <- factor(ifelse(bad, "bad", "good"))
  typed_loan_fit(rules, by_risk(risk), x, ...)
}

without_novelty_warnings <- function(code) {
  suppressWarnings(
    code, classes = c("partialrules_unseen", "partialrules_unfamiliar")
  )
}

# These lists are not meant to be good, so none is cut or warned about.
fit_any_list <- function(...) {
  suppressWarnings(
    partial_rules(..., max_loss = Inf), classes = "partialrules_warning"
  )
}

typed_loan_fit <- function(rules, model = loan_oracle(), data = NULL, ...) {
  set.seed(1)
  data <- data %||% draw_loans(900)
  fit_any_list(
    status ~ ., data, model, rules = rules,
    split = roles_in_turn(nrow(data)), ...
  )
}

applicant <- function(debt = 0, income = 0, age = 40L, job = "clerk") {
  data.frame(debt = debt, income = income, age = age, job = job)
}
