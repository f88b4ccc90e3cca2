# What differs between engines. In a template, `{}` stands for a quoted column.
#
# * `read`: by type, the column as R holds it: a double, days, seconds or text.
# * `invalid`: by type, true of a value of another type. Only SQLite, which
#   lets any column hold anything, has these.
# * `not_nan`: a number with NaN as NULL, where NaN exceeds every number.
# * `is_nan`: true of NaN, in a column of any type.
# * `row_id`: a distinct whole number for each row.

standard_dialect <- list(
  name = "standard", infinity = "CAST('%sInfinity' AS DOUBLE PRECISION)",
  true = "TRUE", false = "FALSE", not_nan = "{}"
)

typed_engine <- list(
  infinity = "CAST('%sInfinity' AS DOUBLE)", true = "TRUE", false = "FALSE",
  not_nan = "NULLIF({}, CAST('NaN' AS DOUBLE))"
)

duckdb_dialect <- c(typed_engine, list(
  name = "duckdb",
  is_nan = "typeof({}) IN ('FLOAT', 'DOUBLE') AND CAST({} AS TEXT) LIKE '%nan'",
  read = list(
    number = "CAST({} AS DOUBLE)", date = "({} - DATE '1970-01-01')",
    # `epoch_us()` makes an infinite time NULL, and R gets these numbers.
    datetime = paste(
      "COALESCE(epoch_us({}) / 1e6, CASE {} WHEN 'infinity' THEN 1",
      "WHEN '-infinity' THEN -1 END * 9223372036854.775e0)"
    )
  ),
  row_id = "row_number() OVER ()"
))

spark_dialect <- c(typed_engine, list(
  name = "spark",
  is_nan = "typeof({}) IN ('float', 'double') AND CAST({} AS STRING) = 'NaN'",
  read = list(
    number = "CAST({} AS DOUBLE)", date = "unix_date({})",
    datetime = "(unix_micros({}) / 1e6)"
  ),
  row_id = "monotonically_increasing_id()"
))

# Dates are ISO text or, as RSQLite writes them, days or seconds since 1970.
# Numbers of the size of Julian days or milliseconds are refused.
sqlite_dialect <- list(
  name = "sqlite", infinity = "%s9e999", true = "1", false = "0",
  not_nan = "{}",
  read = list(
    number = "CAST({} AS REAL)", category = "{} COLLATE BINARY",
    ordered = "{} COLLATE BINARY",
    date = "IIF(typeof({}) = 'text', strftime('%s', {}) / 86400, {})",
    datetime = paste(
      "IIF(typeof({}) = 'text', strftime('%s', {}) +",
      "IIF(substr({}, 20, 1) = '.', substr({}, 20), 0), {})"
    )
  ),
  invalid = list(
    number = "typeof({}) IN ('text', 'blob')",
    logical = "typeof({}) IN ('text', 'blob') OR {} NOT IN (0, 1)",
    category = "typeof({}) NOT IN ('text', 'null')",
    ordered = "typeof({}) NOT IN ('text', 'null')",
    date = paste(
      "IIF(typeof({}) = 'text', {} IS NOT date({}, '+0 days'),",
      "{} NOT BETWEEN -1e6 AND 1e6)"
    ),
    datetime = paste(
      "IIF(typeof({}) = 'text', {} NOT GLOB '????-??-??*' OR time({}) IS NULL,",
      "{} NOT BETWEEN -1e11 AND 1e11 OR {} BETWEEN 2.3e6 AND 2.6e6)"
    )
  ),
  row_id = "row_number() OVER ()"
)

sql_dialect <- function(con) {
  dialect <- if (inherits(con, "SQLiteConnection")) {
    sqlite_dialect
  } else if (inherits(con, "duckdb_connection")) {
    duckdb_dialect
  } else if (inherits(con, "spark_connection")) {
    spark_dialect
  } else if (inherits(con, "DBIConnection")) {
    standard_dialect
  } else {
    stop_input(
      "{.arg con} must be a DBI connection, not {describe_value(con)}."
    )
  }
  c(dialect, list(con = con))
}

# A column in a template, or by itself if there is none.
sql_column <- function(dialect, name, template = NULL) {
  pieces <- strsplit(paste0(template %||% "{}", " "), "{}", fixed = TRUE)[[1L]]
  trimws(paste(pieces, collapse = sql_names(dialect, name)), "right")
}

sql_read <- function(dialect, name, type) {
  sql_column(dialect, name, dialect$read[[type]])
}
