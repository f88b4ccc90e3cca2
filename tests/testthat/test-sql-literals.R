test_on_engines("a cut tells a double from both its neighbours", {
  withr::local_options(OutDec = ",", scipen = -5)
  set.seed(1)
  cuts <- c(
    0.1 + 0.2, 0.7996, 16777217, 2^53, -2.5, 1e5, 1e22, 1e-300, 1e300,
    stats::rnorm(30) * 10^sample(-20:20, 30), round(stats::runif(30), 4)
  )
  x <- data.frame(a = c(cuts, cuts * (1 + 2^-52), cuts * (1 - 2^-52)))
  rules <- do.call(c, lapply(sort(cuts), function(cut) {
    rule_set(a < cut ~ "below", a == cut ~ "on")
  }))
  expect_sql_matches(list(rules), x, copy_rows(con, x))
})

test_on_engines("awkward names and levels stay text", {
  levels <- c(
    "car, used", "Z\u00fcrich", "owner's", "<b>", "'; DROP TABLE t; --", "",
    "NA", "a\\b", "\\", "\\'", "\\u0041", "A", "a", "a ", "${spark.master}",
    "?x", "\"", "%s", "{}", "two\nlines", "/*", "\U0001f600"
  )
  names <- c(
    "loan amount", "paid=TRUE", "if", "select", "a.b", "it's", "a\"b", "a`b",
    "a\\1", "why?", "{}", "%s", "gr\u00f6\u00dfe", "v1", "rowid"
  )
  x <- new_table(stats::setNames(rep(list(levels), length(names)), names))
  table <- copy_rows(con, x)
  each <- function(names, levels) {
    rules <- Map(function(...) list(new_condition(...)), names, "in", levels)
    random_rule_set(x, length(rules), rules = rules)
  }
  sets <- list(each(names, levels[seq_along(names)]), each("it's", levels))
  expect_sql_matches(sets, x, table)
  if (table$dialect$has_tables) {
    expect_identical(
      match_rules(sets[[2]], table)$rows, c(rep(1, length(levels)), 0)
    )
  }
})

test_that("a name that the engine would alter is refused", {
  expect_error(spark_names("${a}"), "as a variable")
  expect_error(postgres_names(strrep("\u00f6", 32)), "at 63 bytes")
})

test_that("no setting of the engine changes what a string means", {
  expect_identical(spark_strings("a'\\$"), "'a\\u0027\\u005c\\u0024'")
  expect_identical(postgres_strings(c("a'", "\\'")), c("'a'''", "E'\\\\'''"))
})
