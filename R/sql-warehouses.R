# The dialects of engines that run the SQL of `as_sql()`, but hold no
# `database_table()`. `standard_dialect` explains the fields.

# No function gives a column's type, but only text has a character set.
mysql_is_text <- "CHARSET({}) <> 'binary' AND {} IS NOT NULL"

# A date may be zero, or have a zero month or day.
mysql_is_not <- function(pattern) {
  sprintf("CONCAT({}) NOT LIKE '%s' OR CONCAT({}) LIKE '%%-00%%'", pattern)
}

mysql_dialect <- list(
  classes = c("MariaDBConnection", "MySQLConnection", "MariaDB", "MySQL"),
  quote_names = function(names) enclose(names, "`"),
  quote_strings = function(text) mysql_strings(text),
  infinity = NULL, integer = "SIGNED", text = "CHAR CHARACTER SET utf8mb4",
  read = list(
    date = "DATEDIFF({}, '1970-01-01')",
    datetime = "TIMESTAMPDIFF(MICROSECOND, '1970-01-01', {}) / 1e6"
  ),
  compare = list(
    number = "CAST({} AS DOUBLE)",
    # Even a binary collation ignores trailing spaces.
    category = "CAST(CONVERT({} USING utf8mb4) AS BINARY)"
  ),
  invalid = list(
    number = paste(mysql_is_text, "OR CONCAT({}) LIKE '____-__-__%'"),
    logical = paste(mysql_is_text, "OR {} NOT IN (0, 1)"),
    category = "CHARSET({}) = 'binary' AND CONCAT({}) LIKE '%.%'",
    date = mysql_is_not("____-__-__"),
    # A TIMESTAMP is given in the session's zone, and looks like a DATETIME.
    datetime = paste(
      mysql_is_not("____-__-__ __:__:__%"),
      "OR FROM_UNIXTIME(1577836800) <> '2020-01-01'",
      "OR FROM_UNIXTIME(1593561600) <> '2020-07-01'"
    )
  ),
  wanted = list(datetime = "date-times, with time_zone set to +00:00"),
  # No function raises an error, but the error for an overflow quotes its cause.
  raise = "EXP(1000 + LENGTH(CONCAT_WS(',', %s, HEX({}))))"
)

sql_server_type <- "CAST(SQL_VARIANT_PROPERTY({}, 'BaseType') AS VARCHAR(20))"

sql_server_dialect <- list(
  classes = "Microsoft SQL Server",
  quote_names = function(names) sql_server_names(names),
  quote_strings = function(text) sql_server_strings(text),
  magnitudes = c(2.23e-308, Inf), infinity = NULL, date = "CAST('%s' AS DATE)",
  # ODBC can fetch an NVARCHAR(MAX) only as the last column of a query.
  true = "1", false = "0", text = "NVARCHAR(4000)",
  read = list(
    date = "DATEDIFF(DAY, '19700101', {})",
    # A DATETIME counts 300ths of a second, and is fetched to the millisecond.
    datetime = paste0(
      "DATEDIFF_BIG(MICROSECOND, '19700101', SWITCHOFFSET(IIF(",
      sql_server_type, " = 'datetime', CAST({} AS DATETIMEOFFSET(3)), ",
      "CAST({} AS DATETIMEOFFSET)), '+00:00')) / 1e6"
    )
  ),
  # Every collation ignores trailing spaces, so a mark follows them. Adding it
  # to anything but text is an error.
  compare = list(
    number = "CAST({} AS FLOAT)",
    category = "({} + N'|') COLLATE Latin1_General_100_BIN2"
  ),
  label = "%s + N'|'",
  invalid = list(
    number = paste(
      sql_server_type, "LIKE '%char' OR", sql_server_type, "LIKE '%date%'"
    ),
    logical = "{} NOT IN (0, 1)", date = paste(sql_server_type, "<> 'date'"),
    datetime = paste(sql_server_type, "NOT LIKE '%datetime%'")
  ),
  raise = "CAST(CONCAT(%s, LEFT(CONCAT({}, ''), 0)) AS INT)"
)

snowflake_is_not <- function(types) {
  sprintf("NOT SYSTEM$TYPEOF({}) RLIKE '(%s).*' AND {} IS NOT NULL", types)
}

snowflake_dialect <- list(
  classes = "Snowflake",
  quote_strings = function(text) backslash_strings(text),
  # Even with an exponent, a literal is a decimal.
  double_literal = "CAST('%s' AS DOUBLE)", infinity = "CAST('%sinf' AS DOUBLE)",
  read = list(
    date = "DATEDIFF(DAY, DATE '1970-01-01', {})",
    datetime = "CAST(DATE_PART(EPOCH_MICROSECOND, {}) AS DOUBLE) / 1e6"
  ),
  compare = list(
    number = "CAST({} AS DOUBLE)", category = "COLLATE({}, 'utf8')"
  ),
  not_nan = "NULLIF(CAST({} AS DOUBLE), CAST('NaN' AS DOUBLE))",
  is_nan = "SYSTEM$TYPEOF({}) LIKE 'FLOAT%' AND CAST({} AS VARCHAR) = 'NaN'",
  invalid = lapply(FUN = snowflake_is_not, c(
    number = "NUMBER|FLOAT", logical = "BOOLEAN", category = "VARCHAR",
    date = "DATE", datetime = "TIMESTAMP"
  )),
  raise = "CAST(%s || IFF({} IS NULL, '', '.') AS INTEGER)"
)

# A value as its literal, which shows its type.
bigquery_literal <- "FORMAT('%T', {})"

bigquery_is_not <- function(types) {
  sprintf("NOT REGEXP_CONTAINS(%s, '^(%s|NULL)')", bigquery_literal, types)
}

# Beside a NUMERIC, a literal would be rounded. The sign refuses text.
bigquery_number <- "CAST(+{} AS FLOAT64)"

bigquery_dialect <- list(
  classes = c("BigQueryConnection", "BigQuery"),
  quote_names = function(names) unescaped_names(names, "`", c("`", "\\")),
  quote_strings = function(text) backslash_strings(text),
  infinity = "CAST('%sinf' AS FLOAT64)", integer = "INT64", text = "STRING",
  read = list(
    date = "UNIX_DATE({})",
    # A plain cast would put a DATETIME in the project's zone.
    datetime = paste0(
      "UNIX_MICROS(CAST(CONCAT(CAST({} AS STRING), IF(", bigquery_literal,
      " LIKE 'DATETIME%', '+00', '')) AS TIMESTAMP)) / 1e6"
    )
  ),
  compare = list(number = bigquery_number, category = "COLLATE({}, '')"),
  not_nan = paste0("IF(IS_NAN({}), NULL, ", bigquery_number, ")"),
  is_nan = paste(bigquery_literal, "LIKE 'CAST(_nan%'"),
  # Other types that are wrong fail to compile.
  invalid = lapply(
    c(date = "DATE ", datetime = "DATETIME|TIMESTAMP"), bigquery_is_not
  ),
  raise = "ERROR(%s)"
)

# By the codes of types: 1 and 96 are text, 2 is NUMBER, 100 and 101 are floats,
# 12 and 13 DATE, 180 and 187 TIMESTAMP, and 181, 188 and 231 have a zone.
oracle_type <- "REGEXP_SUBSTR(DUMP({}), '[0-9]+')"

oracle_is_not <- function(...) {
  sprintf("%s NOT IN (%s)", oracle_type, toString(sprintf("'%d'", c(...))))
}

oracle_utc <- paste(
  "CASE WHEN", oracle_is_not(181, 188, 231), "THEN CAST({} AS TIMESTAMP(9))",
  "ELSE SYS_EXTRACT_UTC(CAST({} AS TIMESTAMP(9) WITH TIME ZONE)) END"
)

oracle_dialect <- list(
  classes = c("OraConnection", "Oracle"),
  quote_names = function(names) unescaped_names(names, "\""),
  quote_strings = function(text) oracle_strings(text),
  loses_empty_text = TRUE, magnitudes = c(1e-130, 1e126),
  infinity = "%sBINARY_DOUBLE_INFINITY", true = "1", false = "0",
  text = "NVARCHAR2(2000)",
  read = list(
    date = "({} - DATE '1970-01-01')",
    datetime = paste0(
      "TO_BINARY_DOUBLE((TRUNC(", oracle_utc, ") - DATE '1970-01-01') * 86400",
      " + TO_NUMBER(TO_CHAR(", oracle_utc, ", 'SSSSSFF9')) / 1e9)"
    )
  ),
  # A CHAR(n) ignores trailing spaces, and a session may ignore case.
  compare = list(
    number = "TO_BINARY_DOUBLE({})",
    category = "UTL_I18N.STRING_TO_RAW({}, 'AL32UTF8')"
  ),
  label = "UTL_I18N.STRING_TO_RAW(%s, 'AL32UTF8')",
  not_nan = "NANVL(TO_BINARY_DOUBLE({}), NULL)",
  is_nan = paste(
    oracle_type, "IN ('100', '101') AND UPPER(TO_CHAR({})) = 'NAN'"
  ),
  invalid = list(
    number = oracle_is_not(2, 100, 101), logical = "{} NOT IN (0, 1)",
    category = oracle_is_not(1, 96),
    date = paste(oracle_is_not(12, 13), "OR {} <> TRUNC({})"),
    datetime = oracle_is_not(12, 13, 180, 181, 187, 188, 231)
  ),
  raise = "TO_NUMBER(%s || SUBSTR(DUMP({}), 1, 0))"
)

# Spark's SQL, where a view may give even its literals a collation.
databricks_dialect <- utils::modifyList(spark_dialect, list(
  classes = c("Spark SQL", "DatabricksConnection"), has_tables = FALSE,
  read = list(category = "CAST({} AS STRING) COLLATE UTF8_BINARY")
))

dialects <- list(
  SQLite = sqlite_dialect, DuckDB = duckdb_dialect,
  PostgreSQL = postgres_dialect, Spark = spark_dialect, MySQL = mysql_dialect,
  "SQL Server" = sql_server_dialect, Snowflake = snowflake_dialect,
  BigQuery = bigquery_dialect, Oracle = oracle_dialect,
  Databricks = databricks_dialect
)
