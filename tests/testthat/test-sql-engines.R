skip_if_not_installed("DBI")

connection_of <- function(class) {
  structure(list(), class = c(class, "DBIConnection"))
}

test_that("a connection gets the SQL that its engine's name does", {
  rules <- rule_set(job == "cook" & age > 1.5 ~ 1)
  classes <- c(
    MySQL = "MariaDBConnection", MySQL = "MySQL", Oracle = "OraConnection",
    "SQL Server" = "Microsoft SQL Server", Snowflake = "Snowflake",
    BigQuery = "BigQueryConnection", Databricks = "Spark SQL",
    DuckDB = "duckdb_connection"
  )
  for (i in seq_along(classes)) {
    sql <- expect_silent(as_sql(rules, connection_of(classes[[i]])))
    expect_identical(sql, as_sql(rules, names(classes)[[i]]))
  }
  expect_error(as_sql(rules, "snowflake"), "Snowflake")
})

test_that("an unknown engine gets no SQL, but the ways out", {
  rules <- rule_set(age > 1 ~ 1)
  for (class in list("Teradata", c("RedshiftConnection", "PqConnection"))) {
    expect_error(
      as_sql(rules, connection_of(class)), "not\\s+known.*Snowflake.*ANSI",
      class = "partialrules_error"
    )
  }
})

test_that("an engine that only runs the SQL holds no table", {
  for (class in c("Snowflake", "Spark SQL", "Teradata")) {
    expect_error(database_table(connection_of(class), "t"), "or Spark.*as_sql")
  }
})

test_that("standard SQL comes with what these rules take for granted", {
  open_end <- rule_set(end < as.Date("9999-12-31") ~ 1)
  said <- expect_message(sql <- as_sql(open_end, DBI::ANSI()), "time of day")
  expect_no_match(conditionMessage(said), "NaN")
  expect_match(sql, "\"end\" < DATE '9999-12-31'")
})
