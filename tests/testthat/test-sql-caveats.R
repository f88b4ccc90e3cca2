skip_if_not_installed("DBI")

# What `as_sql()` says of `rules` for a connection of `class`.
caveats_for <- function(class, rules) {
  con <- structure(list(), class = c(class, "DBIConnection"))
  gsub("\\s+", " ", tryCatch(as_sql(rules, con), warning = conditionMessage))
}

test_that("the warning names what differs in that engine for these rules", {
  text <- rule_set(job == "cook" ~ 1)
  flag <- rule_set(paid ~ 1)
  expect_match(caveats_for("MariaDBConnection", text), "ignore case, accents")
  expect_match(caveats_for("Microsoft SQL Server", flag), "write 1 and 0")
  expect_no_match(caveats_for("Microsoft SQL Server", flag), "trailing|NaN")
  expect_match(caveats_for("OraConnection", text), "empty text as missing")
  expect_match(
    caveats_for(c("RedshiftConnection", "PqConnection"), rule_set(a > 1 ~ 1)),
    "NaN counts as greater"
  )
  expect_match(
    caveats_for("OtherConnection", c(text, flag)),
    "standard SQL.*Text may be compared.*no TRUE"
  )
})

test_that("standard SQL that was asked for comes with a message", {
  open_end <- rule_set(end < as.Date("9999-12-31") ~ 1)
  expect_message(sql <- as_sql(open_end, DBI::ANSI()), "ANSI_QUOTES")
  expect_match(sql, "\"end\" < DATE '9999-12-31'")
})
