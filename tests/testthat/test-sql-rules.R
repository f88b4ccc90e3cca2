test_on_engines("SQL and match_rules() agree on random rules", {
  set.seed(1)
  x <- random_mixed_table(300)
  new <- storable_rows(con, random_mixed_table(300))
  new$job <- replace(as.character(new$job), 1:20, "pilot")
  new$grade <- replace(as.character(new$grade), 11:30, "unheard of")
  single <- lapply(names(x), function(column) {
    replicate(8, simplify = FALSE, {
      random_rule_set(x, 1, rules = list(list(random_condition(x, column))))
    })
  })
  sets <- c(do.call(c, single), lapply(1:10, random_rule_set, x = x))
  cases <- lapply(sets, function(rules) as.character(as_sql(rules, con)))
  expected <- lapply(sets, slow_match_first, new)
  table <- copy_rows(con, new)
  expect_identical(evaluate_sql(table, cases), expected)
  expect_sql_matches(utils::tail(sets, 2), new, table)
})

test_on_engines("empty lists and rules with no condition are valid SQL", {
  x <- data.frame(a = c(1, 2, NA), g = ordered(c("u", "v", NA)))
  rules <- rule_set(a > 1 ~ "yes", TRUE ~ "no")
  never <- rule_set(g > "v" ~ "yes", data = x)
  expect_sql_matches(
    list(rules, rules[0], rules[2], never), x, copy_rows(con, x)
  )
})

test_on_engines("the class and the reason are those of augment()", {
  set.seed(4)
  x <- loan_rows(150)
  fit <- loan_fit(x)
  table <- copy_rows(con, x)
  expected <- augment(fit, x)
  classes <- as.character(expected$.pred_class)
  expect_identical(
    select_values(table, as_sql(fit, con, "class")),
    replace(classes, is.na(expected$.rule), NA)
  )
  for (target in sql_targets(table)) {
    expect_identical(
      select_values(table, as_sql(fit, target, "reason")), expected$.reason
    )
  }
  none <- as_sql(cut_rules(fit, rules = 0), con, "class")
  expect_true(all(is.na(select_values(table, none))))
})

test_on_engines("NaN is missing, even where the rule knows no type", {
  x <- data.frame(
    a = c(NaN, NA, Inf, -Inf, 0), b = c("nan", "NaN", NA, "", "x")
  )
  sets <- list(
    rule_set(is.na(a) ~ 1), rule_set(!is.na(a) ~ 1), rule_set(is.na(b) ~ 1),
    rule_set(a >= Inf ~ 1, a <= -Inf ~ 2, a != 5 ~ 3), rule_set(a <= Inf ~ 1)
  )
  expect_sql_matches(sets, x, copy_rows(con, x))
})

test_on_engines("fractions of days and of seconds are compared exactly", {
  start <- as.POSIXct("1969-11-30 23:59:59", "UTC")
  x <- data.frame(day = .Date(c(-1, 0, 1, 2, NA)), time = start + 0:4 / 4)
  sets <- list(
    rule_set(
      day <= .Date(-0.5) ~ 1, day >= .Date(1.5) ~ 2, day < .Date(Inf) ~ 3
    ),
    rule_set(time <= start + 0.25 ~ 1, time > start + 0.75 ~ 2)
  )
  expect_sql_matches(sets, x, copy_rows(con, x))
})

test_on_engines("FLOAT and DECIMAL compare as doubles", except = "RSQLite", {
  base <- copy_rows(con, data.frame(a = c(0.1, 0.3, 0.7996, 16777216, NA)))
  types <- c("REAL", "BIGINT")
  if (engine == "RMariaDB") types <- c("FLOAT", "SIGNED")
  table <- query_table(
    con, "SELECT id, CAST(a AS", types[[1]], ") AS f, CAST(a AS", types[[2]],
    ") AS b, CAST(a AS DECIMAL(18, 4)) AS d FROM", base$from
  )
  x <- fetch_rows(table)
  sets <- lapply(c(0.1, 0.3, 0.7996, 16777216, 16777217), function(cut) {
    list(
      rule_set(f < cut ~ 1, f == cut ~ 2, f > cut ~ 3),
      rule_set(d < cut ~ 1, d == cut ~ 2, d > cut ~ 3),
      rule_set(b < cut ~ 1, b == cut ~ 2, b > cut ~ 3)
    )
  })
  expect_sql_matches(do.call(c, sets), x, table)
})

test_on_engines("the expression works in mutate()", except = "sparklyr", {
  skip_if_not_installed("dbplyr")
  set.seed(2)
  x <- loan_rows(200)
  fit <- cut_rules(loan_fit(x), rules = 3)
  lazy <- dplyr::tbl(con, dbplyr::sql(copy_rows(con, x)$query))
  found <- fetch_rows(dplyr::mutate(lazy, rule = !!as_sql(fit, con)))
  expect_identical(as.integer(found$rule), predict(fit, x, type = "rule"))
  expect_identical(as_sql(venn_calibrate(fit, x, x$y), con), as_sql(fit, con))
})

test_on_engines("a set of thousands of labels is split into short lists", {
  labels <- paste0("k", 1:2001)
  x <- data.frame(a = c(labels[c(1, 1000, 1001, 2001)], "other", NA))
  sets <- list(rule_set(a %in% labels ~ 1), rule_set(!a %in% labels ~ 1))
  expect_sql_matches(sets, x, copy_rows(con, x))
  lists <- strsplit(as.character(as_sql(sets[[1]], con)), " OR ")[[1]]
  expect_lte(max(lengths(gregexpr("'k", lists))), 1000)
})

test_that("standard SQL agrees with R", {
  con <- connect_to("duckdb")
  set.seed(3)
  x <- random_mixed_table(100)[c("count", "flag", "job", "grade", "day")]
  sets <- lapply(1:6, random_rule_set, x = x)
  cases <- lapply(sets, function(rules) {
    as.character(suppressMessages(as_sql(rules, DBI::ANSI())))
  })
  expect_identical(
    evaluate_sql(copy_rows(con, x), cases), lapply(sets, match_rules, x)
  )
  expect_error(
    suppressMessages(as_sql(rule_set(t > Sys.time() ~ 1), DBI::ANSI())),
    "time of day"
  )
})

test_that("as_sql() refuses what it cannot write", {
  con <- connect_to("RSQLite")
  expect_error(as_sql(rule_set(a > 1 ~ 1), 1), "must be a DBI connection")
  expect_error(as_sql(rule_set(a ~ 1), con, "prob"), "`what` must be")
  expect_error(as_sql(iris, con), "Rules were expected")
  expect_error(as_sql(rule_set(g > "low" ~ 1), con), "order of its levels")
})
