# The dialect table: all that differs between engines. An engine's entry lists
# where it departs from `standard_dialect`, which explains each field. In a
# template, `{}` stands for a quoted column. The engines that only run the SQL
# of `as_sql()` are in sql-warehouses.R, with the list of all `dialects`.

standard_dialect <- list(
  # The connections that an entry serves, and any of their subclasses that it
  # does not.
  classes = NULL, except = NULL,

  # Names, literals and types.
  quote_names = function(names) enclose(names, "\""),
  quote_strings = function(text) enclose(text, "'"),
  # The quoted text `%s`, as a category is compared with it.
  label = "%s",
  # Is empty text stored as NULL?
  loses_empty_text = FALSE,
  digits = function(x) format_number(x),
  # The digits `%s` as a double, where an exponent does not make them one.
  double_literal = NULL,
  # The least and the greatest size of a number that is not 0 or infinite.
  magnitudes = c(0, Inf),
  # These two are NULL in an engine that has no such values.
  infinity = "CAST('%sInfinity' AS DOUBLE PRECISION)", date = "DATE '%s'",
  true = "TRUE", false = "FALSE",
  integer = "INTEGER", double = "DOUBLE PRECISION", text = "VARCHAR",

  # By type, the column as R holds it: a double, days, seconds or text.
  read = list(),
  # By type, the column as a condition compares it, if not as it is read.
  compare = list(number = "{}"),
  # A number to compare, with NaN as NULL, where NaN exceeds every number.
  not_nan = NULL,
  # True of NaN, in a column of any type.
  is_nan = NULL,
  # Does a column hold only values of its declared type?
  is_typed = TRUE,
  # By type, true of a value of another type that would be misread in silence.
  invalid = list(),
  # By type, what the error for such a value asks for, if more than the type.
  wanted = list(),
  # Stops the query with the message `%s`. The column is the one at fault.
  raise = NULL,

  # Can a `database_table()` be in this engine? All that follows is for those.
  has_tables = FALSE, has_logarithm = TRUE,
  # Running queries, and the columns of one as a table with no rows.
  fetch = function(con, query) DBI::dbGetQuery(con, query),
  execute = function(con, statement) DBI::dbExecute(con, statement),
  prototype = function(con, from) {
    DBI::dbGetQuery(con, paste("SELECT * FROM", from, "LIMIT 0"))
  },
  # Types of column that the driver cannot be trusted to fetch as they are.
  misfetched = NULL,
  # Does the driver move times to another zone by keeping their clock?
  shifts_times = function(con) FALSE,
  # Does a query find a table or view by the name with these `parts`?
  has_table = function(dialect, parts) can_select_from(dialect, parts),

  # Writing tables. The `first` rows to be appended create theirs.
  create_temporary = function(con, name, query) {
    DBI::dbExecute(con, paste("CREATE TEMPORARY TABLE", name, "AS", query))
  },
  append_temporary = function(con, name, rows, first) {
    if (first) {
      DBI::dbWriteTable(con, name, rows, temporary = TRUE)
    } else {
      DBI::dbAppendTable(con, name, rows)
    }
  },
  temporary_kind = "TABLE", table_format = NULL,
  ignores_case = TRUE, most_columns = Inf,

  # A distinct whole number for each row, and whether finding a range of them
  # takes an index.
  row_id = "row_number() OVER ()", needs_index = FALSE,
  # A random order from the seed `%d`, where rows cannot be numbered from 1.
  shuffle = NULL
)

# Dates are ISO text or, as RSQLite writes them, days or seconds since 1970, in
# the years 0 to 9999 or infinite. Milliseconds lie beyond those years, but the
# Julian days of 1800 to 2200 do not, and are refused as well.
sqlite_julian_day <- "{} BETWEEN 2378496 AND 2524593"

# Nothing records the unit. A number within those years as days is taken for
# days, unless it is a midnight in seconds. Zero is the same in both.
sqlite_days <- "{} BETWEEN -719528 AND 2932897 AND {} % 86400 <> 0"

sqlite_dialect <- list(
  classes = "SQLiteConnection", has_tables = TRUE,
  # A misspelt name in double quotes would be taken for a string.
  quote_names = function(names) enclose(names, "`"),
  # A short decimal may be rounded to the neighbouring double.
  digits = function(x) sprintf("%.17g", x),
  true = "1", false = "0", date = NULL, infinity = "%s9e999",
  double = "REAL", text = "TEXT", has_logarithm = FALSE,
  read = list(
    number = "CAST({} AS REAL)", category = "{} COLLATE BINARY",
    date = "IIF(typeof({}) = 'text', strftime('%s', {}) / 86400, {})",
    # `strftime()` may round a fraction of a second up, so it never sees one.
    datetime = paste(
      "IIF(typeof({}) = 'text', IIF(substr({}, 20, 1) = '.', strftime('%s',",
      "substr({}, 1, 19) || ltrim(substr({}, 20), '.0123456789')) +",
      "substr({}, 20), strftime('%s', {}) + 0), {})"
    )
  ),
  is_typed = FALSE,
  invalid = list(
    number = "typeof({}) IN ('text', 'blob')",
    logical = "typeof({}) IN ('text', 'blob') OR {} NOT IN (0, 1)",
    category = "typeof({}) NOT IN ('text', 'null')",
    date = paste(
      "IIF(typeof({}) = 'text', {} IS NOT date({}, '+0 days'),",
      "NOT (", sqlite_days, ") AND abs({}) >= 1 AND abs({}) < 9e999 OR",
      sqlite_julian_day, ")"
    ),
    datetime = paste(
      "IIF(typeof({}) = 'text', {} NOT GLOB '????-??-??*' OR time({}) IS NULL,",
      "{} NOT BETWEEN -6.22e10 AND 2.535e11 AND abs({}) < 9e999 OR",
      sqlite_days, ")"
    )
  ),
  # No function raises an error, but the error for a bad JSON path quotes it.
  raise = "json_extract('0', %s)",
  most_columns = 2000, needs_index = TRUE
)

# The driver divides a DECIMAL's digits by a power of ten, which a cast may
# round differently. For any other type the planner keeps only the last branch.
duckdb_number <- paste(
  "CASE WHEN typeof({}) LIKE 'DEC%' THEN",
  "replace({}::TEXT, '.', '')::HUGEINT /",
  "pow(10, len(split_part({}::TEXT, '.', 2))) ELSE {} END"
)

duckdb_dialect <- list(
  classes = "duckdb_connection", has_tables = TRUE,
  infinity = "CAST('%sInfinity' AS DOUBLE)", double = "DOUBLE", text = "TEXT",
  read = list(
    number = duckdb_number, date = "({} - DATE '1970-01-01')",
    # `epoch_us()` makes an infinite time NULL, and R gets these numbers.
    datetime = paste(
      "COALESCE(epoch_us({}) / 1e6, CASE {} WHEN 'infinity' THEN 1",
      "WHEN '-infinity' THEN -1 END * 9223372036854.775e0)"
    )
  ),
  # A column may have a collation that ignores case or accents.
  compare = list(
    category = "CAST({} AS TEXT) COLLATE C", number = duckdb_number
  ),
  invalid = list(
    date = "typeof({}) LIKE 'TIMESTAMP%' AND {} IS NOT NULL",
    datetime = "typeof({}) = 'DATE' AND {} IS NOT NULL",
    category =
      "typeof({}) SIMILAR TO 'FLOAT|DOUBLE|DEC.*|BOOLEAN' AND {} IS NOT NULL"
  ),
  not_nan = paste0("NULLIF(", duckdb_number, ", CAST('NaN' AS DOUBLE))"),
  is_nan = "typeof({}) IN ('FLOAT', 'DOUBLE') AND CAST({} AS TEXT) LIKE '%nan'",
  raise = "error(%s)",
  shifts_times = function(con) {
    options <- attr(con, "convert_opts") %||% attributes(con)
    identical(options$tz_out_convert, "force") && options$timezone_out != "UTC"
  }
)

# The driver reads every value from its text, so that a REAL of 2.4 is the
# double 2.4, which a cast would miss.
postgres_number <- "CAST(CAST({} AS TEXT) AS DOUBLE PRECISION)"

# `COALESCE()` turns a domain into its base type.
postgres_type <- "CAST(pg_typeof(COALESCE({}, NULL)) AS TEXT)"

postgres_holds <- function(types) {
  paste0(postgres_type, " SIMILAR TO '", types, "' AND {} IS NOT NULL")
}

postgres_dialect <- list(
  classes = "PqConnection", except = "RedshiftConnection", has_tables = TRUE,
  quote_names = function(names) postgres_names(names),
  quote_strings = function(text) postgres_strings(text),
  text = "TEXT",
  read = list(
    number = postgres_number,
    # Unlike a cast, `concat()` keeps the padding of a CHAR(n). As text, an enum
    # can be compared with labels that it lacks.
    category = "CASE WHEN {} IS NOT NULL THEN concat({}) END COLLATE \"C\"",
    date = "(CAST(EXTRACT(EPOCH FROM {}) AS DOUBLE PRECISION) / 86400)",
    datetime =
      "CAST(EXTRACT(EPOCH FROM CAST({} AS TIMESTAMPTZ)) AS DOUBLE PRECISION)"
  ),
  compare = list(number = postgres_number),
  invalid = list(
    category = postgres_holds("numeric|boolean"),
    number = postgres_holds("text|character%"),
    date = postgres_holds("timestamp%"), datetime = postgres_holds("date")
  ),
  not_nan = paste0("NULLIF(", postgres_number, ", 'NaN')"),
  is_nan = paste(
    postgres_type, "IN",
    "('real', 'double precision', 'numeric') AND CAST({} AS TEXT) = 'NaN'"
  ),
  # Without the column, the cast would fail while the query is planned.
  raise = "CAST(concat(%s, left(concat({}), 0)) AS INTEGER)",
  # The driver loses the sign of '-infinity'.
  misfetched = c("date", "datetime"),
  has_table = function(dialect, parts) postgres_has_table(dialect, parts),
  ignores_case = FALSE, most_columns = 1600, needs_index = TRUE
)

spark_dialect <- list(
  classes = "spark_connection", has_tables = TRUE,
  quote_names = function(names) spark_names(names),
  quote_strings = function(text) spark_strings(text),
  infinity = "CAST('%sInfinity' AS DOUBLE)", double = "DOUBLE", text = "STRING",
  read = list(
    number = "CAST({} AS DOUBLE)", date = "unix_date({})",
    # A bare CHAR(n) is compared without the padding that R gets, and bytes have
    # no collation.
    category = "decode(encode(CAST({} AS STRING), 'UTF-8'), 'UTF-8')",
    # A plain cast would put a time without a zone in the session's.
    datetime = paste(
      "(unix_micros(IF(typeof({}) = 'timestamp_ntz',",
      "CAST(concat({}, 'Z') AS TIMESTAMP), CAST({} AS TIMESTAMP))) / 1e6)"
    )
  ),
  invalid = list(
    number = "typeof({}) LIKE 'string%' AND {} IS NOT NULL",
    category =
      "typeof({}) RLIKE '^(float|double|decimal|boolean)' AND {} IS NOT NULL",
    date = "typeof({}) LIKE 'timestamp%' AND {} IS NOT NULL",
    datetime = "typeof({}) = 'date' AND {} IS NOT NULL"
  ),
  not_nan = "NULLIF({}, CAST('NaN' AS DOUBLE))",
  is_nan = "typeof({}) IN ('float', 'double') AND CAST({} AS STRING) = 'NaN'",
  raise = "raise_error(%s)",
  fetch = function(con, query) spark_fetch(con, query),
  execute = function(con, statement) spark_query(con, statement),
  prototype = function(con, from) spark_prototype(con, from),
  misfetched = "datetime",
  create_temporary = function(con, name, query) {
    spark_register(spark_checkpoint(con, query), name)
  },
  append_temporary = function(con, name, rows, first) {
    spark_append(con, name, rows, first)
  },
  temporary_kind = "VIEW", table_format = "USING parquet",
  # Numbering the rows from 1 would gather them all on one machine.
  row_id = "monotonically_increasing_id()", shuffle = "ORDER BY rand(%d)"
)
