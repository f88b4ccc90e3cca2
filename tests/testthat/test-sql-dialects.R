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

test_on_engines("open ends, as in 9999-12-31, are dates like any other", {
  days <- c(paste0(c(1753, 2020, 9000), "-01-01"), "4712-12-31", "9999-12-31")
  x <- data.frame(day = as.Date(days), time = as.POSIXct(days, "UTC") + 86399)
  sets <- lapply(seq_along(days), function(i) {
    list(
      rule_set(day < x$day[[i]] ~ 1, day == x$day[[i]] ~ 2),
      rule_set(time < x$time[[i]] ~ 1, time == x$time[[i]] ~ 2)
    )
  })
  expect_sql_matches(do.call(c, sets), x, copy_rows(con, x))
})

test_that("SQLite's first and infinite dates are read too", {
  ends <- c(-Inf, -719162, 0, Inf)
  x <- data.frame(day = .Date(ends), time = .POSIXct(86400 * ends, "UTC"))
  sets <- list(rule_set(day > .Date(-1) ~ 1), rule_set(time < x$time[[3]] ~ 1))
  expect_sql_matches(sets, x, copy_rows(connect_to("RSQLite"), x))
})

test_on_engines("labels match exactly, whatever the column's type", {
  dialect <- sql_dialect(con)
  if (engine == "RPostgres") {
    run_statement(dialect, "CREATE TYPE letter AS ENUM ('x', 'X', 'xyz')")
    run_statement(
      dialect, "CREATE COLLATION nocase (provider = icu,",
      "locale = 'und-u-ks-level2', deterministic = false)"
    )
  }
  types <- switch(engine,
    RSQLite = c("TEXT COLLATE NOCASE", "TEXT COLLATE RTRIM"),
    duckdb = c("TEXT COLLATE NOCASE", "ENUM ('x', 'X', 'xyz')"),
    RPostgres = c("TEXT COLLATE nocase", "letter", "CHAR(3)"),
    RMariaDB = c(
      "TEXT", "CHAR(3)", "VARCHAR(3) CHARACTER SET utf16",
      "ENUM ('x', 'X', 'xyz') COLLATE latin1_bin"
    ),
    sparklyr = c("CHAR(3)", "VARCHAR(3)")
  )
  sets <- list(
    rule_set(a == "x" ~ 1, a == "x  " ~ 2, a %in% c("X", "other") ~ 3),
    rule_set(a != "x" ~ 1, is.na(a) ~ 2), rule_set(!a %in% c("x  ", "y") ~ 1)
  )
  for (type in types) {
    name <- basename(tempfile("labels_"))
    run_statement(
      dialect, "CREATE TABLE", name, "(id INTEGER, a", type, ")",
      dialect$table_format
    )
    run_statement(
      dialect, "INSERT INTO", name,
      "VALUES (1, 'x'), (2, 'X'), (3, 'xyz'), (4, NULL)"
    )
    table <- query_table(con, "SELECT * FROM", name)
    expect_sql_matches(sets, fetch_rows(table), table)
  }
})

test_on_engines("a number is never taken for a label that it is not", {
  table <- query_table(
    con, "SELECT id, CAST(a AS DECIMAL(4, 1)) AS a FROM",
    copy_rows(con, data.frame(a = c(4, 6)))$from
  )
  sql <- as_sql(rule_set(a == "4" ~ 1), con)
  expect_error(evaluate_sql(table, sql), "must hold categories")
})

test_on_engines("a time without a zone is in UTC", except = "RSQLite", {
  type <- switch(engine,
    sparklyr = "TIMESTAMP_NTZ", RMariaDB = "DATETIME(6)", "TIMESTAMP"
  )
  text <- c(paste0("2021-03-28 01:30:00", c("", ".25")), "1969-12-31 23:00:00")
  x <- data.frame(time = .POSIXct(c(1616895000, 1616895000.25, -3600), "UTC"))
  table <- query_table(
    con, "SELECT id, CAST(a AS", type, ") AS time FROM",
    copy_rows(con, data.frame(a = text))$from
  )
  rules <- rule_set(time < x$time[[1]] ~ 1, time == x$time[[1]] ~ 2)
  expect_sql_matches(list(rules), x, table)
  expect_identical(as.double(fetch_rows(table)$time), as.double(x$time))
})

test_on_engines("times are read in the driver's zone", only = "RPostgres", {
  con <- connect_to_postgres(timezone = "Asia/Kolkata")
  withr::defer(DBI::dbDisconnect(con))
  table <- database_table(con, DBI::SQL(paste(
    "SELECT id, CAST(v AS TIMESTAMP) AS plain, CAST(v AS TIMESTAMPTZ) AS zoned",
    "FROM (VALUES (1, '2021-03-01 12:00'), (2, '2021-03-01 13:00')) t(id, v)"
  )))
  x <- fetch_rows(table)
  sets <- list(
    rule_set(plain <= x$plain[[1]] ~ 1), rule_set(zoned <= x$zoned[[1]] ~ 1)
  )
  expect_sql_matches(sets, x, table)
})

test_on_engines("NaN is missing in each type of number", only = "RPostgres", {
  DBI::dbExecute(con, "CREATE DOMAIN amount AS REAL")
  sets <- list(
    rule_set(is.na(a) ~ 1), rule_set(a > 2.4 ~ 1, a == 2.4 ~ 2, is.na(a) ~ 3)
  )
  for (type in c("REAL", "NUMERIC", "amount")) {
    table <- database_table(con, DBI::SQL(paste(
      "SELECT id, CAST(v AS", type, ") AS a FROM",
      "(VALUES (1, 'NaN'), (2, '2.4'), (3, '3'), (4, NULL)) AS t(id, v)"
    )))
    expect_sql_matches(sets, fetch_rows(table), table)
  }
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

infinite_dates <- c("duckdb", "RPostgres")

test_on_engines("infinity is beyond every date", only = infinite_dates, {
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

test_that("SQLite's days and seconds are never taken for each other", {
  con <- connect_to("RSQLite")
  by_time <- rule_set(a <= as.POSIXct("2024-06-01", "UTC") ~ 1)
  by_day <- rule_set(a <= as.Date("2024-06-01") ~ 1)
  days <- as.Date(c("2024-09-01", "1950-03-01", "9999-12-31"))
  times <- as.POSIXct(c("2024-09-01", "1970-01-02", "1969-12-30"), "UTC")
  for (case in list(list(by_time, days, times), list(by_day, times, days))) {
    rules <- case[[1]]
    for (i in 1:3) {
      # One such value among right ones is enough.
      mixed <- data.frame(a = c(as.double(case[[3]]), as.double(case[[2]][i])))
      table <- copy_rows(con, mixed)
      expect_error(evaluate_sql(table, as_sql(rules, con)), "must hold date")
      expect_error(match_rules(rules, table), "another unit")
    }
    right <- data.frame(a = case[[3]])
    expect_sql_matches(list(rules), right, copy_rows(con, right))
  }
})

test_that("SQLite does not round a time up to the next second", {
  midnight <- as.POSIXct("2020-01-02", "UTC")
  text <- c(
    "2020-01-01 23:59:59.999999", "2020-01-02T01:59:59.9996+02:00",
    "2020-01-01T23:59:59.9999Z", "2020-01-02 00:00:00.000", "2020-01-02 00:00"
  )
  table <- copy_rows(connect_to("RSQLite"), data.frame(a = text))
  rules <- rule_set(
    a <= midnight - 0.01 ~ 1, a < midnight ~ 2, a == midnight ~ 3
  )
  expect_identical(
    evaluate_sql(table, as_sql(rules, table)), list(c(2L, 2L, 2L, 3L, 3L))
  )
})

test_on_engines("a timestamp is no date, nor a date one", except = "RSQLite", {
  noon <- as.POSIXct("2024-06-01 12:00", "UTC")
  table <- copy_rows(con, data.frame(time = noon, day = as.Date(noon)))
  for (rule in c(time <= as.Date(noon) ~ 1, day < noon ~ 1)) {
    rules <- rule_set(rule)
    expect_error(evaluate_sql(table, as_sql(rules, con)), "must hold date")
    if (table$dialect$has_tables) {
      expect_error(match_rules(rules, table), "must hold date")
    }
  }
})

test_on_engines("a wide DECIMAL is read as in R", except = "RSQLite", {
  withr::local_seed(1)
  text <- data.frame(a = sprintf("%.4f", stats::runif(40, -1000, 1000)))
  for (type in c("DECIMAL(38, 18)", "DECIMAL(38, 30)", "DECIMAL(9, 0)")) {
    table <- query_table(
      con, "SELECT id, CAST(a AS", type, ") AS a FROM",
      copy_rows(con, text)$from
    )
    x <- fetch_rows(table)
    rules <- do.call(c, lapply(sort(unique(x$a)), function(cut) {
      rule_set(a < cut ~ "below", a == cut ~ "on")
    }))
    expect_sql_matches(list(rules), x, table)
  }
})

test_that("times that DuckDB's driver would shift are refused", {
  skip_if_not_installed("duckdb")
  con <- DBI::dbConnect(
    duckdb::duckdb(), timezone_out = "Asia/Tokyo", tz_out_convert = "force"
  )
  withr::defer(DBI::dbDisconnect(con))
  expect_error(as_sql(rule_set(a > .POSIXct(0) ~ 1), con), "other times")
  expect_no_error(as_sql(rule_set(a > .Date(0) ~ 1), con))
})
