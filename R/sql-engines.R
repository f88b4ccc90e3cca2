# Which dialect a connection or a name stands for.

# An engine's entry in full, with its `name` and `con`.
new_dialect <- function(name, con) {
  entry <- utils::modifyList(standard_dialect, dialects[[name]] %||% list())
  c(entry, list(name = name, con = con))
}

# NULL for an engine that has none.
connection_dialect <- function(con) {
  name <- Find(function(name) {
    entry <- dialects[[name]]
    inherits(con, entry$classes) && !inherits(con, entry$except %||% "")
  }, names(dialects))
  if (!is.null(name)) {
    return(new_dialect(name, con))
  }
  if (!inherits(con, "DBIConnection")) {
    stop_input(
      "{.arg con} must be a DBI connection, not {describe_value(con)}."
    )
  }
  if (inherits(con, "AnsiConnection")) new_dialect("Standard SQL", con)
}

sql_dialect <- function(con) {
  if (is.character(con)) {
    return(new_dialect(arg_match0(con, names(dialects)), NULL))
  }
  connection_dialect(con) %||% stop_input(c(
    "The engine behind a {.cls {class(con)[[1]]}} is not known, and may read SQL
     otherwise than R reads the rules.",
    i = "If it is {.or {.val {names(dialects)}}}, pass that name as
         {.arg con}.",
    i = "Otherwise {.code con = DBI::ANSI()} gives standard SQL for you to check
         and adapt."
  ))
}

# What standard SQL takes for granted, by the type of column that it concerns.
# `any` concerns every rule, and `codes` labelled columns.
standard_assumptions <- c(
  any = "A name in double quotes is a column, and a backslash is plain text.",
  category = "Text is compared with its case, accents and trailing spaces.",
  number = "Numbers are integers or doubles, and none is NaN.",
  logical = "Logicals are TRUE and FALSE.",
  date = "Dates hold no time of day.",
  codes = "Labelled columns hold their codes."
)

tell_assumptions <- function(columns) {
  coded <- any(vapply(columns, is_coded_category, NA))
  concerns <- c("any", vapply(columns, stored_type, ""), if (coded) "codes")
  assumed <- standard_assumptions[names(standard_assumptions) %in% concerns]
  tell_user(c(
    "Standard SQL agrees with R wherever the engine keeps to the standard.",
    stats::setNames(assumed, rep("*", length(assumed))),
    i = "Compare it with {.fn match_rules} on your rows."
  ))
}
