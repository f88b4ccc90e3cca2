# What standard SQL may get wrong on engines that have no dialect, by the type
# of column that it concerns. `any` concerns every rule.

general_caveats <- c(
  category = "Text may be compared without its case, accents or trailing
              spaces.",
  number = "NaN may count as greater than every number, and a single-precision
            number may fall on the other side of a cut that it equals in R.",
  logical = "There may be no TRUE and FALSE.",
  date = "A date may hold a time of day, which moves it past a cut on its day."
)

# Named by a pattern for the classes of the engine's connections.
engine_caveats <- list(
  "MySQL|MariaDB" = c(
    category = "MySQL and MariaDB ignore case, accents and trailing spaces in
                text, unless its collation is binary.",
    number = "A FLOAT may fall on the other side of a cut that it equals in R.",
    logical = "TRUE is only the number 1."
  ),
  "SQL ?Server" = c(
    category = "SQL Server ignores trailing spaces and by default case, and may
                lose letters beyond ASCII from a string that does not start
                with N.",
    logical = "SQL Server has no TRUE and FALSE: write 1 and 0.",
    date = "SQL Server has no DATE before a date: leave that word out."
  ),
  "^Ora" = c(
    category = "Oracle reads empty text as missing, and compares a CHAR without
                its padding.",
    logical = "Oracle has no TRUE and FALSE before version 23.",
    date = "An Oracle DATE holds a time of day, which moves it past a cut on
            its day."
  ),
  "Postgre|Redshift" = c(
    category = "A CHAR is compared without its padding.",
    number = "NaN counts as greater than every number, and a REAL may fall on
              the other side of a cut that it equals in R."
  ),
  "^Ansi" = c(
    any = "MySQL and MariaDB read a name in double quotes as a string, unless
           their mode is ANSI_QUOTES."
  )
)

# Whoever passes `DBI::ANSI()` asked for standard SQL, and gets no warning.
report_caveats <- function(con, columns) {
  mine <- Filter(function(pattern) {
    any(grepl(pattern, class(con)))
  }, names(engine_caveats))
  caveats <- c(unlist(unname(engine_caveats[mine])), general_caveats)
  types <- c("any", vapply(columns, stored_type, ""))
  caveats <- caveats[!duplicated(names(caveats)) & names(caveats) %in% types]
  report <- if (inherits(con, "AnsiConnection")) tell_user else warn_user
  report(c(
    "A {.cls {class(con)[[1]]}} gets standard SQL, which may not agree with R.",
    stats::setNames(caveats, rep("*", length(caveats))),
    i = "Compare it with {.fn match_rules} on your rows."
  ))
}
