# A table's rows stay in the engine, so none is compared with training rows.
uncompared <- function(summary) replace(summary, "compared", FALSE)

test_on_engines("one expression makes the whole decision as R does", {
  set.seed(1)
  x <- scored_rows(300)
  table <- copy_rows(con, x)
  fits <- list(scored_fit(x), scored_fit(x, defer = TRUE))
  fits[[3]] <- cut_rules(fits[[2]], rules = 0)
  rules <- despite_unfamiliar(lapply(fits, predict, x, "rule"))
  expect_gt(sum(is.na(rules[[2]])), sum(is.na(rules[[1]])))
  for (fit in fits) {
    expected <- as.character(despite_unfamiliar(predict(fit, x)))
    for (target in sql_targets(table)) {
      sql <- despite_unfamiliar(as_sql(fit, target, "class"))
      expect_identical(select_values(table, sql), expected)
    }
  }
})

test_on_engines("a score column is applied without fetching a row", {
  set.seed(2)
  x <- scored_rows(300)
  fit <- scored_fit(x, defer = TRUE)
  x$y[1:9] <- NA
  table <- copy_rows(con, x)
  fetched <- 0L
  fetch <- table$dialect$fetch
  table$dialect$fetch <- function(con, query) {
    rows <- fetch(con, query)
    fetched <<- max(fetched, nrow(rows))
    rows
  }
  suppressMessages(despite_unfamiliar({
    scored <- augment(fit, table, black_box = TRUE)
    prob <- predict(fit, table, "prob")
    expect_equal(tradeoff(fit, table), tradeoff(fit, x))
    # A tally has a row for each rule or none, truth or none, and decision.
    expect_lte(fetched, 4 * 3 * 2)
    expect_equal(summary(fit, table), uncompared(summary(fit, x)))
    expect_same_results(scored, augment(fit, x, TRUE)[-seq_along(x)])
    expect_same_results(
      prob,
      stats::setNames(predict(fit, x, "prob"), paste0(".pred_", fit$classes))
    )
  }))
})

test_on_engines("a score that is out of range or lacking names its column", {
  set.seed(3)
  fit <- scored_fit(scored_rows(200))
  sql <- as_sql(fit, con, "class")
  # A rule decides the first row, and defers the second.
  x <- data.frame(score = c(2, 0.5), count = 1, job = "cook", y = "owner's")
  with_scores <- function(...) copy_rows(con, cbind(x, pd = c(...)))
  faults <- list(
    "pd.* between 0" = with_scores(1.5, 0.5),
    "pd.* between 0" = with_scores(0.5, -1e-9),
    "pd.* is missing" = with_scores(0.5, NA),
    "pd.* is missing" = with_scores(0.5, NaN)
  )
  for (i in seq_along(faults)) {
    said <- gsub(" ", "\\\\s+", names(faults)[[i]])
    expect_error(select_values(faults[[i]], sql), said)
    expect_error(predict(fit, faults[[i]]), said, class = "partialrules_error")
  }
  unneeded <- with_scores(NaN, 0.2)
  expect_identical(select_values(unneeded, sql), c("owner's", "a\\b"))
  expect_identical(
    fetch_rows(predict(fit, unneeded))$.pred_class, c("owner's", "a\\b")
  )
  expect_error(augment(fit, unneeded, black_box = TRUE), "pd.* missing")
  expect_error(tradeoff(fit, unneeded), "pd.* missing")
  expect_error(predict(fit, with_scores("0.1", "0.2")), "pd.* must hold num")
})

test_that("standard SQL gives no class where it cannot stop", {
  set.seed(4)
  fit <- scored_fit(scored_rows(200))
  x <- data.frame(
    score = c(2, 0.5, 0.5, 0.5), count = 1, job = "cook", pd = c(2, 2, NA, 1)
  )
  table <- copy_rows(connect_to("duckdb"), x)
  sql <- suppressMessages(as_sql(fit, DBI::ANSI(), "class"))
  expect_identical(select_values(table, sql), c(NA, NA, NA, "owner's"))
})

test_on_engines("a fit from a table finds its score column", {
  set.seed(5)
  x <- scored_rows(400)
  fit <- partial_rules(
    y ~ score, copy_rows(con, x), score_column("pd", "owner's", 0.3),
    rules = rule_set(score > 1 ~ "owner's"), max_loss = Inf, sample_rows = 200
  )
  expect_identical(predict(fit, x) == "owner's", x$score > 1 | x$pd > 0.3)
})

test_on_engines("a fit with no outcome is made and measured in the engine", {
  set.seed(6)
  x <- scored_rows(600)[c("score", "pd")]
  table <- copy_rows(con, x)
  fit <- partial_rules(
    ~score, table, score_column("pd", "bad"), threshold = c("not bad" = 0.9),
    max_changed = 0.05, sample_rows = 500
  )
  expect_gt(fit$cut, 0)
  expect_silent(found <- summary(fit, table))
  # A table is known by its query, and rows in R only if enough chose the rules.
  expected <- uncompared(summary(fit, x))
  apart <- c("reused", "measured_on", "bound")
  found[apart] <- expected[apart]
  expect_equal(found, expected)
  expect_equal(
    tradeoff(fit, table), tradeoff(fit, x), ignore_attr = "measured_on"
  )
  expect_identical(
    select_values(table, as_sql(fit, con, "class")),
    as.character(predict(fit, x))
  )
  expect_error(partial_rules(~score, table), "outcome `y` is needed")
})

test_on_engines("a list that is a bare else decides every row", {
  set.seed(7)
  x <- scored_rows(100)[c("score", "pd")]
  fit <- suppressWarnings(partial_rules(
    x, black_box = score_column("pd", "bad"), rules = rule_set(TRUE ~ "bad"),
    max_changed = 1
  ))
  x$pd <- NA
  table <- copy_rows(con, x)
  expect_same_results(augment(fit, table), augment(fit, x)[-(1:2)])
  expect_identical(
    select_values(table, as_sql(fit, table, "class")), rep("bad", 100)
  )
})

test_on_engines("rows without an outcome count for max_changed, as in R", {
  set.seed(8)
  x <- scored_rows(600)[c("score", "pd")]
  x$y <- ifelse(runif(600) < x$pd, "bad", "good")
  fit <- partial_rules(
    y ~ score, x, score_column("pd", "bad"), max_changed = 0.3, max_loss = Inf
  )
  new <- scored_rows(300)[c("score", "pd")]
  new$y <- ifelse(new$pd > 0.6, NA, ifelse(runif(300) < new$pd, "bad", "good"))
  expect_gt(sum(is.na(new$y)), 0)
  unbounded <- replace(uncompared(summary(fit, new)), "bound", list(NULL))
  expect_equal(summary(fit, copy_rows(con, new)), unbounded)
})
