test_on_engines("a table is named by a string, an Id or a query", {
  table <- copy_rows(con, data.frame(a = c(3, 4)))
  name <- gsub(".* |[`\"]", "", table$query)
  query <- DBI::SQL(paste(table$query, "-- all of it"))
  for (given in list(name, DBI::Id(table = name), query)) {
    expect_identical(fetch_rows(database_table(con, given))$a, c(3, 4))
  }
  expect_output(print(table), "Columns: id, a")
})

test_that("database_table() refuses what is no table in a known engine", {
  con <- connect_to("RSQLite")
  expect_error(database_table("db", "t"), "must be a DBI connection")
  expect_error(database_table(DBI::ANSI(), "t"), "SQLite, DuckDB, Postg")
  expect_error(database_table(con, iris), "must be a table's name")
  expect_error(database_table(con, "absent; --"), "no such table: absent; --")
})

test_on_engines("a lazy table is read as its query", except = "sparklyr", {
  skip_if_not_installed("dbplyr")
  set.seed(1)
  x <- loan_rows(300)
  fit <- loan_fit(x)
  lazy <- dplyr::tbl(con, dbplyr::sql(copy_rows(con, x)$query))
  lazy <- dplyr::mutate(dplyr::filter(lazy, id > 100), score = -score)
  x <- transform(x[101:300, ], score = -score)
  expect_identical(
    venn_calibrate(fit, lazy, "y")$counts[, fit$classes],
    venn_calibrate(fit, x, x$y)$counts[, fit$classes]
  )
  scored <- predict(fit, lazy)
  expect_s3_class(scored, "tbl_sql")
  expect_identical(
    fetch_rows(scored)$.pred_class, as.character(predict(fit, x))
  )
})

test_that("what needs the rows in R says how to fetch them", {
  withr::local_seed(2)
  x <- loan_rows(100)[c("score", "y")]
  fit <- partial_rules(
    y ~ score, x, black_box(function(x) ifelse(x$score > 0, "owner's", "a\\b")),
    rules = rule_set(score > 1 ~ "owner's"), max_loss = Inf
  )
  table <- copy_rows(connect_to("RSQLite"), x)
  way_out <- "not a table in a database.*as.data.frame"
  expect_error(reasons(fit, table), way_out)
  expect_error(venn_metrics(fit, table, "y"), way_out)
  expect_error(predict(as_venn_rules(fit), table), way_out)
  expect_error(mine_rules(table, "y"), way_out)
  expect_identical(reasons(fit, as.data.frame(table)), reasons(fit, x))
})
