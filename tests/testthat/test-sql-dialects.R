test_that("SQLite's dates are read from ISO text as from numbers", {
  con <- connect_to("RSQLite")
  set.seed(1)
  x <- random_mixed_table(120)[c("day", "time")]
  x$time <- x$time + sample(c(0, 0.25), 120, TRUE)
  forms <- cbind(
    format(x$time, "%Y-%m-%d %H:%M:%OS2"),
    format(x$time, "%Y-%m-%dT%H:%M:%OS6Z"),
    format(x$time + 7200, "%Y-%m-%dT%H:%M:%OS3+02:00")
  )
  text <- data.frame(day = format(x$day), time = forms[cbind(1:120, 1:3)])
  sets <- replicate(25, random_rule_set(x, 2), simplify = FALSE)
  expect_sql_matches(sets, x, copy_rows(con, text))
})

test_that("SQLite stops at a value that it would misread", {
  con <- connect_to("RSQLite")
  cases <- list(
    list(a > 1 ~ 1, "numbers", "10", ""),
    list(a ~ 1, "TRUE and FALSE", "TRUE", 2),
    list(a == "1" ~ 1, "categories", 1),
    list(
      a > .Date(0) ~ 1, "dates",
      "31/01/2020", "2020-02-30", "18000", "now", 2458880.5, 20200131, 1.6e9
    ),
    list(
      a > .POSIXct(0) ~ 1, "date-times", "12:00", "2020-01-31 noon", 2458880.5,
      1.6e12
    )
  )
  for (case in cases) {
    rules <- rule_set(case[[1]])
    for (value in case[-(1:2)]) {
      table <- copy_rows(con, data.frame(a = value))
      wanted <- paste("must hold", case[[2]])
      expect_error(evaluate_sql(table, as_sql(rules, con)), wanted)
      expect_error(
        match_rules(rules, table), wanted, class = "partialrules_error"
      )
    }
  }
})

test_that("SQLite matches labels exactly, whatever the column's collation", {
  con <- connect_to("RSQLite")
  DBI::dbExecute(
    con, "CREATE TABLE caseless (id INTEGER, a TEXT COLLATE NOCASE)"
  )
  x <- data.frame(id = 1:2, a = c("x", "X"))
  DBI::dbAppendTable(con, "caseless", x)
  expect_sql_matches(
    list(rule_set(a == "x" ~ 1)), x, database_table(con, "caseless")
  )
})

test_that("DuckDB's timestamps of every kind are the instants that R gets", {
  con <- connect_to("duckdb")
  x <- data.frame(time = .POSIXct(1.6e9 + 0:2, "UTC"))
  base <- copy_rows(con, x)
  rules <- rule_set(time < x$time[[2]] ~ 1, time == x$time[[2]] ~ 2)
  for (type in c("TIMESTAMPTZ", "TIMESTAMP_S", "TIMESTAMP_NS")) {
    query <- paste("SELECT id, CAST(time AS", type, ") AS time FROM", base$from)
    table <- suppressWarnings(database_table(con, DBI::SQL(query)))
    expect_sql_matches(list(rules), x, table)
  }
})

test_that("DuckDB's infinite dates and times lie beyond every cut", {
  con <- connect_to("duckdb")
  now <- .POSIXct(1.6e9, "UTC")
  sets <- list(
    rule_set(time > now ~ 1, time <= now ~ 2, is.na(time) ~ 3),
    rule_set(day > .Date(0) ~ 1, day <= .Date(0) ~ 2, is.na(day) ~ 3)
  )
  for (type in c("TIMESTAMP", "TIMESTAMPTZ")) {
    table <- suppressWarnings(database_table(con, DBI::SQL(paste(
      "SELECT id, CAST(v AS DATE) AS day, CAST(v AS", type, ") AS time FROM",
      "(VALUES (1, 'infinity'), (2, '-infinity'), (3, NULL)) AS ends(id, v)"
    ))))
    x <- suppressWarnings(fetch_rows(table))
    expect_identical(lapply(sets, match_rules, x), list(1:3, 1:3))
    expect_sql_matches(sets, x, table)
  }
})
