test_on_engines("predictions in the engine equal those in R", {
  set.seed(1)
  x <- loan_rows(200)
  fit <- loan_fit(x)
  table <- copy_rows(con, x)
  before <- temporary_tables(con)
  scored <- augment(fit, table, black_box = TRUE)
  expected <- augment(fit, x, black_box = TRUE)
  expect_named(scored$prototype, c("id", names(expected)))
  expect_same_results(scored, expected[-(1:7)])
  expect_length(setdiff(temporary_tables(con), before), 1L)
  expect_equal(glance(fit, scored), glance(fit, x))
  expect_same_results(
    predict(fit, table, "prob", keep = "id"),
    stats::setNames(predict(fit, x, "prob"), paste0(".pred_", fit$classes))
  )
  expect_same_results(predict(fit, scored, "rule"), expected[".rule"])
})

test_on_engines("only deferred rows are fetched, in chunks, each once", {
  set.seed(2)
  x <- loan_rows(200)
  fit <- loan_fit(x)
  expected <- augment(fit, x)
  seen <- list()
  fit$black_box <- black_box(function(x) {
    seen[[length(seen) + 1L]] <<- x$score
    predict(loan_model(), x)
  })
  scored <- augment(fit, copy_rows(con, x), chunk_rows = 30, keep = "id")
  expect_same_results(scored, expected[-(1:9)])
  expect_lte(max(lengths(seen)), 30)
  expect_identical(sort(unlist(seen)), sort(x$score[is.na(expected$.rule)]))
})

test_on_engines("no rules, no deferred rows and no rows all give tables", {
  set.seed(3)
  x <- loan_rows(100)
  table <- copy_rows(con, x)
  fit <- loan_fit(x, rule_set(score > 0 ~ "owner's", TRUE ~ "a\\b"))
  for (cut in list(fit, cut_rules(fit, rules = 0))) {
    expect_same_results(augment(cut, table), augment(cut, x)[-(1:9)])
  }
  empty <- database_table(con, DBI::SQL(paste(table$query, "WHERE id < 0")))
  found <- as.data.frame(predict(fit, empty, keep = character()))
  expect_identical(found, data.frame(.pred_class = character()))
})

test_on_engines("a named result is kept, and never overwrites a table", {
  set.seed(4)
  x <- loan_rows(100)
  fit <- loan_fit(x)
  x$job <- replace(as.character(x$job), 1:50, "pilot")
  table <- copy_rows(con, x)
  before <- temporary_tables(con)
  expect_length(capture_warnings(predict(fit, table, into = "decided")), 1L)
  expected <- suppressWarnings(augment(fit, x))
  expect_same_results(database_table(con, "decided"), expected[".pred_class"])
  expect_error(
    suppressWarnings(predict(fit, table, into = "decided")), "already exists"
  )
  expect_setequal(temporary_tables(con), before)
})

test_on_engines("a failing black box leaves no table behind", {
  set.seed(5)
  x <- loan_rows(100)
  fit <- loan_fit(x)
  calls <- 0
  fit$black_box <- black_box(function(x) {
    calls <<- calls + 1
    if (calls > 1) stop("out of order") else predict(loan_model(), x)
  })
  table <- copy_rows(con, x)
  before <- temporary_tables(con)
  expect_error(predict(fit, table, chunk_rows = 10), "out of order")
  expect_setequal(temporary_tables(con), before)
})

test_that("the arguments of a prediction are checked", {
  set.seed(6)
  x <- loan_rows(100)
  fit <- loan_fit(x)
  con <- connect_to("RSQLite")
  table <- copy_rows(con, x)
  expect_error(predict(fit, table, kep = "id"), "must be empty")
  expect_error(predict(fit, x, keep = "id"), "must be empty")
  expect_error(predict(fit, table, keep = 1), "must be names of columns")
  expect_error(predict(fit, table, keep = "key"), "has no column")
  expect_error(augment(fit, table, chunk_rows = 0), "whole number")
  expect_error(augment(fit, table, into = TRUE), "must be a table's name")
  shouting <- copy_rows(con, cbind(x, .RULE = 0))
  expect_error(augment(fit, shouting), "differ only\\s+in\\s+case")
  expect_error(predict(fit, copy_rows(con, x[-1])), "no column \"count\"")
})

test_that("a table may be nearly as wide as the engine allows", {
  skip_on_cran()
  set.seed(7)
  x <- data.frame(matrix(round(stats::runif(40 * 1100), 2), 40))
  model <- black_box(function(x) ifelse(x$X1100 > 0.5, "up", "down"))
  fit <- partial_rules(
    x, predict(model, x), model, rules = rule_set(X1 > 0.5 ~ "up"),
    max_loss = Inf
  )
  con <- connect_to("RSQLite")
  expect_same_results(
    predict(fit, copy_rows(con, x)), augment(fit, x)[".pred_class"]
  )
  x[paste0("Z", 1:897)] <- 0
  expect_error(augment(fit, copy_rows(con, x)), "allows\\s+2000")
})
