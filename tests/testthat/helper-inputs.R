# A table whose class `out` is "yes" just where `a` is positive.
plain_table <- function(rows = 120L) {
  withr::local_seed(1)
  a <- sample(c(-3, -2, -1, 1, 2, 3), rows, TRUE)
  data.frame(
    a = a, b = sample(c("p", "q", "r"), rows, TRUE),
    out = ifelse(a > 0, "yes", "no")
  )
}

drop_outcome <- function(data) {
  data[names(data) != "out"]
}

# The functions that learn from a table and its classes.
every_learner <- function() {
  list(
    partial_rules, partial_tree, learn_rules, mine_rules, fit_black_box,
    tune_rules
  )
}

tiny_control <- function(...) {
  rule_control(synthetic_rows = 200, beam_width = 1, bins = 8, ...)
}

tiny_fit <- function(data, black_box = "rpart", method = "mistakes", ...) {
  force(data)
  withr::local_seed(1)
  suppressMessages(partial_rules(
    out ~ ., data, black_box, ...,
    method = method, control = tiny_control()
  ))
}

# The fit's classes, and its black box's, are those of `data`.
expect_learned <- function(fit, data) {
  truth <- as.character(data$out)
  expect_identical(as.character(predict(fit, data)), truth)
  deferring <- cut_rules(fit, rules = 0)
  expect_identical(as.character(predict(deferring, data)), truth)
}

# Everything that reads a fit runs on `data`, and tells the same story.
expect_consistent <- function(fit, data) {
  class <- predict(fit, data)
  rule <- predict(fit, data, "rule")
  prob <- predict(fit, data, "prob")
  expect_length(class, nrow(data))
  expect_false(anyNA(class))
  expect_identical(names(prob), levels(class))
  expect_equal(unname(rowSums(prob)), rep(1, nrow(data)))
  rows <- augment(fit, data, black_box = TRUE)
  expect_identical(rows$.pred_class, class)
  expect_identical(rows$.black_box_class[is.na(rule)], class[is.na(rule)])
  expect_identical(unique(reasons(fit, data)$row), which(!is.na(rule)))
  figures <- glance(fit, data)
  expect_equal(figures$coverage, mean(!is.na(rule)))
  expect_equal(figures$accuracy, mean(class == as.character(data$out)))
  expect_equal(tradeoff(fit, data)$accuracy[[fit$cut + 1L]], figures$accuracy)
  expect_output(print(fit), "black box")
  expect_output(print(summary(fit)), "black box")
  path <- withr::local_tempfile()
  write_rules(fit, path)
  expect_identical(match_rules(read_rules(path), data), rule)
  withr::local_pdf(NULL)
  expect_no_error(plot(fit))
}

# Runs `fun(...)` in a new R process that has this copy of the package.
in_new_process <- function(fun, ...) {
  environment(fun) <- globalenv()
  home <- getNamespaceInfo("partialrules", "path")
  callr::r(function(home, fun, arguments) {
    if (dir.exists(file.path(home, "Meta"))) {
      loadNamespace("partialrules", dirname(home))
    } else {
      pkgload::load_all(home, compile = FALSE, helpers = FALSE)
    }
    do.call(fun, arguments)
  }, list(home, fun, list(...)), timeout = 300)
}
