skip_if_not_installed("DBI")

# The engines that no test runs, with sqlglot's names for them.
parsed_engines <- c(
  "SQL Server" = "tsql", Snowflake = "snowflake", BigQuery = "bigquery",
  Oracle = "oracle", Databricks = "databricks"
)

test_that("each engine's SQL for every type of column is as reviewed", {
  rules <- rule_set(
    debt > 0.3 & debt <= Inf ~ "owner's", job %in% c("a\\b", "R&D") ~ "no",
    paid & is.na(other) ~ "no", day <= as.Date("2020-02-29") ~ "no",
    time < as.POSIXct("2021-03-01", "UTC") ~ "no"
  )
  expect_snapshot(for (engine in names(parsed_engines)) {
    writeLines(c(paste("--", engine), as_sql(rules, engine, "class")))
  })
})

test_that("what an engine cannot hold is refused", {
  refused <- function(rules, engine, message) {
    expect_error(
      as_sql(rules, engine, "class"), gsub(" ", "\\\\s+", message),
      class = "partialrules_error"
    )
    expect_no_error(as_sql(rules, "Snowflake", "class"))
  }
  blanks <- data.frame(job = rep(c("cook", ""), 5))
  refused(rule_set(job == "" ~ 1), "Oracle", "from a missing value")
  refused(rule_set(is.na(job) ~ 1, data = blanks), "Oracle", "from a missing")
  refused(rule_set(a > 1 ~ strrep("x", 2001)), "Oracle", "not 2001")
  refused(rule_set(`a"b` > 1 ~ 1), "Oracle", "allows no")
  refused(rule_set(`a\\b` > 1 ~ 1), "BigQuery", "allows no")
  refused(rule_set(a > 1e126 ~ 1), "Oracle", "cannot read the number")
  refused(rule_set(a > -1e-310 ~ 1), "SQL Server", "cannot read the number")
})

test_that("SQL Server keeps a backslash at the end of a line", {
  expect_identical(
    sql_server_strings(c("a\\\nb", "\\\r\n", "a\\b")),
    c("N'a\\' + N'\nb'", "N'\\' + N'\r\n'", "N'a\\b'")
  )
})

test_on_engines("every comparison with infinity is as in R", {
  x <- data.frame(a = c(-1e308, 0, 1e308, NA), day = .Date(c(-1, 0, 1, NA)))
  tests <- expand.grid(
    column = names(x), op = c(bound_ops, "in", "not in"), value = c(-Inf, Inf),
    stringsAsFactors = FALSE
  )
  sets <- .mapply(dots = tests, MoreArgs = NULL, function(...) {
    random_rule_set(x, 1, rules = list(list(new_condition(...))))
  })
  sets <- c(sets, list(rule_set(!a %in% c(0, Inf) ~ 1, a %in% c(0, Inf) ~ 2)))
  expect_sql_matches(sets, x, copy_rows(con, x))
})

test_on_engines("a score decides, or stops the query", only = "RMariaDB", {
  withr::local_seed(1)
  x <- scored_rows(300)
  fit <- scored_fit(x, defer = TRUE)
  sql <- as_sql(fit, con, "class")
  decide <- function(x) select_values(copy_rows(con, x), sql)
  expect_identical(decide(x), as.character(despite_unfamiliar(predict(fit, x))))
  expect_error(decide(transform(x, pd = 1.5)), "pd must hold probabilities")
  expect_error(decide(transform(x, pd = NA_real_)), "pd is missing")
})

test_on_engines("no setting changes what text means", only = "RMariaDB", {
  con <- connect_to_mariadb()
  withr::defer(DBI::dbDisconnect(con))
  x <- data.frame(a = c("", " ", "a\\b", "it's", "\u00fc", "u", "\U0001f600"))
  rules <- do.call(c, lapply(x$a, function(label) rule_set(a == label ~ 1)))
  table <- copy_rows(con, x)
  is_mariadb <- grepl("MariaDB", DBI::dbGetQuery(con, "SELECT VERSION()"))
  settings <- c(
    "sql_mode = 'ANSI,NO_BACKSLASH_ESCAPES'", "NAMES latin1",
    if (is_mariadb) "sql_mode = 'ORACLE,EMPTY_STRING_IS_NULL'"
  )
  for (setting in settings) {
    DBI::dbExecute(con, paste("SET", setting))
    expect_sql_matches(list(rules), x, table)
  }
})

test_on_engines("MySQL stops at what it would misread", only = "RMariaDB", {
  con <- connect_to_mariadb()
  withr::defer(DBI::dbDisconnect(con))
  DBI::dbExecute(con, "SET sql_mode = ''")
  stops <- function(rule, value, wanted) {
    table <- query_table(con, "SELECT 1 AS id,", value, "AS a")
    sql <- as_sql(rule_set(rule), con)
    expect_error(evaluate_sql(table, sql), paste("a must hold", wanted))
  }
  stops(a > 1 ~ 1, "'1,5'", "numbers")
  stops(a > 1 ~ 1, "DATE '2020-01-01'", "numbers")
  stops(a ~ 1, "'Y'", "TRUE and FALSE")
  stops(a ~ 1, "2", "TRUE and FALSE")
  stops(a > .Date(0) ~ 1, "DATE '2020-01-00'", "dates")
  stops(a > .Date(0) ~ 1, "20200101", "dates")
  DBI::dbExecute(con, "SET time_zone = '+05:30'")
  stops(a > .POSIXct(0) ~ 1, "TIMESTAMP '2020-01-01 12:00:00'", ".*time_zone")
})

# `tools/test sqlglot` names the parser.
sql_parser <- Sys.getenv("PARTIALRULES_TEST_SQL_PARSER")

parse_sql <- function(expressions, engine) {
  path <- withr::local_tempfile()
  jsonlite::write_json(vapply(expressions, as.character, ""), path)
  found <- system2(
    Sys.getenv("PARTIALRULES_TEST_PYTHON"),
    c(shQuote(sql_parser), parsed_engines[[engine]]),
    stdin = path, stdout = TRUE, stderr = TRUE
  )
  if (!is.null(attr(found, "status"))) {
    stop(paste(utils::tail(found, 3), collapse = "\n"))
  }
  lapply(jsonlite::parse_json(found), lapply, as.character)
}

for (engine in if (nzchar(sql_parser)) names(parsed_engines)) {
  test_that(paste("random rules parse in", engine), {
    withr::local_seed(1)
    x <- random_mixed_table(100)
    levels(x$job)[levels(x$job) == ""] <- "none"
    sets <- lapply(rep(1:6, 5), random_rule_set, x = x)
    found <- parse_sql(lapply(sets, as_sql, engine), engine)
    expect_identical(
      lapply(found, function(one) unique(one$results)),
      lapply(sets, function(rules) as.character(seq_along(rules)))
    )
    expect_setequal(unlist(lapply(found, `[[`, "columns")), names(x))
  })

  test_that(paste("a whole decision parses in", engine), {
    x <- withr::with_seed(2, scored_rows(200))
    x <- droplevels(x[!x$job %in% "", ])
    sql <- as_sql(scored_fit(x, defer = TRUE), engine, "class")
    expect_setequal(
      parse_sql(list(sql), engine)[[1]]$columns,
      c("score", "count", "job", "pd")
    )
    expect_error(
      suppressWarnings(parse_sql(list("CASE WHEN a THEN"), engine)),
      "ParseError"
    )
  })

  test_that(paste("awkward names and text are read back in", engine), {
    text <- c(
      "owner's", "'; DROP TABLE t; --", "a\\b", "\\", "\\'", "\\u0041", "a ",
      "Z\u00fcrich", "\U0001f600", "R&D", "$$", "${a}", "\"", "%s", "{}", "/*",
      "two\nlines", "end\\\nof line"
    )
    names <- c(
      "loan amount", "select", "it's", "a]b", "{}", "%s", "gr\u00f6\u00dfe",
      if (engine != "Oracle") "a\"b",
      if (engine != "BigQuery") c("a`b", "a\\1")
    )
    rules <- do.call(c, Map(function(name, label) {
      rule_set(eval(bquote(.(as.name(name)) == .(label) ~ .(label))))
    }, rep_len(names, length(text)), text, USE.NAMES = FALSE))
    found <- parse_sql(list(as_sql(rules, engine, "class")), engine)[[1]]
    expect_setequal(found$columns, names)
    expect_identical(found$results, text)
  })
}
