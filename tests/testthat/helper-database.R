# The engines that the database tests run on, by their packages. The scripts
# for PostgreSQL, MariaDB and Spark in tools/ each name another one instead.

database_engines <- strsplit(split = " ", Sys.getenv(
  "PARTIALRULES_TEST_ENGINES", grid_cases("RSQLite duckdb", "RSQLite")
))[[1L]]

open_engines <- new.env()

# One connection for each engine, shared by all tests.
connect_to <- function(engine) {
  testthat::skip_if_not_installed(engine)
  if (is.null(open_engines[[engine]])) {
    con <- switch(engine,
      RSQLite = DBI::dbConnect(RSQLite::SQLite()),
      # ThreadSanitizer cannot follow DuckDB's threads.
      duckdb = DBI::dbConnect(duckdb::duckdb(
        config = list(threads = "1", autoinstall_known_extensions = "false")
      )),
      RPostgres = connect_to_postgres(),
      RMariaDB = connect_to_mariadb(),
      sparklyr = connect_to_spark()
    )
    open_engines[[engine]] <- con
    withr::defer(envir = testthat::teardown_env(), {
      rm(list = engine, envir = open_engines)
      if (engine == "sparklyr") {
        sparklyr::spark_disconnect(con)
      } else {
        DBI::dbDisconnect(con)
      }
    })
  }
  open_engines[[engine]]
}

# The server that `tools/postgres` started, and never a default one.
connect_to_postgres <- function(...) {
  port <- Sys.getenv("PARTIALRULES_TEST_PORT")
  stopifnot(nzchar(port))
  DBI::dbConnect(
    RPostgres::Postgres(), host = "127.0.0.1", port = port, user = "tester",
    password = Sys.getenv("PARTIALRULES_TEST_PASSWORD"), dbname = "postgres",
    options = "-c client_min_messages=warning", ...
  )
}

# The server that `tools/mysql` started. No option file is read.
connect_to_mariadb <- function() {
  port <- Sys.getenv("PARTIALRULES_TEST_PORT")
  stopifnot(nzchar(port))
  DBI::dbConnect(
    RMariaDB::MariaDB(), host = "127.0.0.1", port = as.integer(port),
    username = "tester", password = Sys.getenv("PARTIALRULES_TEST_PASSWORD"),
    dbname = "tests", group = NULL
  )
}

# On its default port, sparklyr would join any Spark that is already running.
free_port <- function() {
  Find(function(port) {
    socket <- tryCatch(serverSocket(port), error = function(error) NULL)
    if (!is.null(socket)) close(socket)
    !is.null(socket)
  }, 20000L + Sys.getpid() %% 10000L + 0:20)
}

# A zone other than UTC shows up any date-time that is read as local time.
connect_to_spark <- function() {
  config <- sparklyr::spark_config()
  config$sparklyr.gateway.address <- "127.0.0.1"
  config$sparklyr.gateway.port <- free_port()
  config$sparklyr.connect.enablehivesupport <- FALSE
  config$spark.driver.bindAddress <- "127.0.0.1"
  config$spark.driver.host <- "127.0.0.1"
  config$spark.ui.enabled <- "false"
  config$spark.sql.shuffle.partitions <- "2"
  config$spark.sql.session.timeZone <- "Asia/Kolkata"
  config$spark.sql.warehouse.dir <- tempfile()
  withr::local_dir(tempdir())
  # sparklyr warns that it finds no UI.
  home <- Sys.getenv("SPARK_HOME")
  suppressWarnings(sparklyr::spark_connect("local[2]", home, config = config))
}

# Runs `code` as one test for each engine, with `engine` and `con` defined.
test_on_engines <- function(name, code, except = NULL,
                            only = database_engines) {
  code <- substitute(code)
  for (engine in setdiff(intersect(database_engines, only), except)) {
    test <- bquote(testthat::test_that(.(paste0(name, " (", engine, ")")), {
      engine <- .(engine)
      con <- connect_to(engine)
      .(code)
    }))
    eval(test, parent.frame())
  }
}

# The same, for the engines that `database_table()` takes.
test_on_tables <- function(name, code) {
  eval.parent(substitute(test_on_engines(name, code, except = "RMariaDB")))
}

# `x` as a database table, with its row numbers in `id`.
copy_rows <- function(con, x) {
  name <- basename(tempfile("rows_"))
  x <- data.frame(id = seq_len(nrow(x)), x, check.names = FALSE)
  x <- storable_rows(con, x)
  if (inherits(con, "spark_connection")) {
    copy_rows_to_spark(con, name, x)
  } else {
    DBI::dbWriteTable(con, name, x)
  }
  query_table(con, "SELECT * FROM", sql_names(sql_dialect(con), name))
}

# Unlike `database_table()`, this serves every engine, for tests to query.
query_table <- function(con, ...) {
  dialect <- sql_dialect(con)
  if (dialect$name == "MySQL") {
    dialect$fetch <- fetch_from_mariadb
  }
  new_database_table(dialect, paste(...))
}

# The driver drops the words of an error that comes while it fetches rows.
fetch_from_mariadb <- function(con, query) {
  tryCatch(DBI::dbGetQuery(con, query), error = function(error) {
    DBI::dbExecute(con, paste("CREATE TEMPORARY TABLE failed AS", query))
    stop(error)
  })
}

# What users can give `as_sql()`: the connection, and in some engines the table.
sql_targets <- function(table) {
  c(list(table$dialect$con), if (table$dialect$has_tables) list(table))
}

# `x` with the largest doubles for infinities, in an engine that has none.
storable_rows <- function(con, x) {
  if (is.null(sql_dialect(con)$infinity)) {
    numbers <- vapply(x, rlang::is_bare_double, NA)
    largest <- .Machine$double.xmax
    x[numbers] <- lapply(x[numbers], \(one) pmax(pmin(one, largest), -largest))
  }
  x
}

# sparklyr's own copy alters names and values, so rows travel as JSON text.
copy_rows_to_spark <- function(con, name, x) {
  casts <- vapply(x, function(column) {
    switch(column_type(column),
      number = "CAST(%s AS DOUBLE)",
      logical = "CAST(%s AS BOOLEAN)",
      date = "date_from_unix_date(CAST(%s AS INT))",
      datetime = "timestamp_seconds(CAST(%s AS DECIMAL(20, 6)))",
      "%s"
    )
  }, "")
  text <- lapply(x, function(column) {
    values <- plain_values(column)
    if (!is.double(values)) {
      return(as.character(values))
    }
    replace(sprintf("%.17g", values), is.na(values) & !is.nan(values), NA)
  })
  names(text) <- paste0("c", seq_along(x))
  path <- tempfile(fileext = ".json")
  jsonlite::stream_out(
    data.frame(text), file(path), verbose = FALSE, na = "null"
  )
  spark_query(con, sprintf(
    "CREATE TEMPORARY VIEW %s_text (%s) USING json OPTIONS (path '%s')",
    name, toString(paste(names(text), "STRING")), path
  ))
  quoted <- paste0("`", gsub("`", "``", names(x), fixed = TRUE), "`")
  spark_register(name = name, spark_checkpoint(con, sprintf(
    "SELECT /*+ REPARTITION(2) */ %s FROM %s_text",
    toString(paste(sprintf(casts, names(text)), "AS", quoted)), name
  )))
}

# The rows of a table, in the order of `id`.
fetch_rows <- function(table) {
  rows <- as.data.frame(table)
  take_rows(rows, order(rows$id))
}

# For each of `expressions`, its value on every row.
evaluate_sql <- function(table, expressions) {
  found <- select_from(table, c("id", unlist(expressions)), "ORDER BY 1")
  lapply(found[-1L], as.integer)
}

# Checks the SQL written for the bare connection and for the table.
expect_sql_matches <- function(sets, x, table) {
  x <- storable_rows(table$dialect$con, x)
  expected <- suppressWarnings(lapply(sets, match_rules, x))
  for (target in sql_targets(table)) {
    cases <- suppressWarnings(lapply(sets, function(rules) {
      as.character(as_sql(rules, target))
    }))
    testthat::expect_identical(evaluate_sql(table, cases), expected)
  }
}

expect_same_results <- function(table, expected) {
  found <- fetch_rows(table)
  expected[] <- lapply(
    expected, function(x) if (is.factor(x)) as.character(x) else x
  )
  testthat::expect_equal(found[names(expected)], expected)
}

temporary_tables <- function(con) {
  names <- if (inherits(con, "spark_connection")) {
    run_query(sql_dialect(con), "SHOW TABLES")$tableName
  } else {
    DBI::dbListTables(con)
  }
  grep("^partialrules_", names, value = TRUE)
}

# A table with every type of column, and an outcome `y` that rules can learn.
loan_rows <- function(rows) {
  x <- random_mixed_table(rows)[-1L]
  x$town <- NULL
  x$score <- stats::rnorm(rows)
  risk <- 3 * x$score + 2 * (x$job %in% "cook") + (x$day %in% x$day[1:3]) - 1
  x$y <- ifelse(stats::runif(rows) < stats::plogis(risk), "owner's", "a\\b")
  x
}

# A black box that uses each type of column, so that a misread one shows.
loan_model <- function() {
  black_box(function(x) {
    known <- function(values) replace(as.double(values), is.na(values), 0)
    risk <- 3 * x$score + 2 * (x$job %in% "cook") + known(x$flag) / 4 +
      known(x$day) %% 2 / 4 + known(x$time) %% 7 / 20 - 1
    cbind("a\\b" = stats::plogis(-risk), "owner's" = stats::plogis(risk))
  })
}

loan_fit <- function(x, rules = NULL) {
  rules <- rules %||% rule_set(
    score > 0.8 ~ "owner's", score <= -0.7 & job != "cook" ~ "a\\b",
    day > as.Date("2020-03-01") & flag ~ "owner's",
    grade >= "top" & time <= as.POSIXct("2021-03-01 03:00", "UTC") ~ "a\\b"
  )
  partial_rules(
    y ~ ., x, black_box = loan_model(), rules = rules, max_loss = Inf
  )
}

# Loans with a score `pd`, which is often on the threshold or beside it.
scored_rows <- function(rows) {
  x <- loan_rows(rows)
  x$pd <- round(stats::plogis(3 * x$score - 1), 1) *
    sample(c(1, 1 - 2^-52), rows, TRUE)
  x$pd[1:5] <- 0.1 + 0.2
  x
}

# Its training rows have no gap in `count` and no clerk, so others with them are
# unfamiliar.
scored_fit <- function(x, defer = FALSE, ...) {
  rules <- rule_set(
    score > 1 ~ "owner's", count > 20 & score <= 0 ~ "a\\b",
    job != "cook" & score <= -0.7 ~ "a\\b"
  )
  partial_rules(
    y ~ score + count + job, x[!is.na(x$count) & !x$job %in% "clerk", ],
    black_box = score_column("pd", "owner's", 0.3), rules = rules,
    max_loss = Inf, defer_unfamiliar = defer, ...
  )
}

despite_unfamiliar <- function(code) {
  suppressWarnings(code, c("partialrules_unfamiliar", "partialrules_unseen"))
}

# The values of an expression, in the order of `id`.
select_values <- function(table, sql) {
  select_from(table, c("id", as.character(sql)), "ORDER BY 1")[[2L]]
}
