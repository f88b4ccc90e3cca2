skip_if_not_installed("xml2")

test_that("PMML and match_rules() agree on cuts, gaps and unseen categories", {
  withr::local_seed(1)
  x <- random_mixed_table(150)
  new <- random_mixed_table(150)
  new$job <- replace(as.character(new$job), 1:20, "pilot")
  new$grade <- replace(as.character(new$grade), 11:30, "unheard of")
  for (column in names(x)) {
    tests <- replicate(12, list(list(
      random_condition(x, column),
      random_condition(x, sample(setdiff(names(x), column), 1))
    )))
    rules <- random_rule_set(x, 12, rules = tests)
    expect_pmml_gives(rules, new, slow_match_first(rules, new))
  }
})

test_that("a cut in PMML tells a double from both its neighbours", {
  withr::local_options(OutDec = ",", scipen = -5)
  cuts <- c(-Inf, -2.5, 1e-300, 0.1 + 0.2, 0.7996, 1e5, 16777217, 1e22, Inf)
  x <- data.frame(a = c(cuts, cuts * (1 + 2^-52), cuts * (1 - 2^-52), NA, NaN))
  rules <- do.call(c, lapply(cuts, function(cut) {
    rule_set(a < cut ~ "below", a == cut ~ "on")
  }))
  expect_pmml_gives(c(rules, rule_set(is.na(a) ~ "gap")), x)
})

test_that("every comparison with infinity is written without it", {
  values <- c(-Inf, -.Machine$double.xmax, 0, 1e308, Inf, NA)
  cases <- expand.grid(
    op = c(bound_ops, "in", "not in"), value = c(-Inf, Inf),
    stringsAsFactors = FALSE
  )
  tests <- Map(function(case, op, value) {
    list(new_condition("case", "in", case + 0), new_condition("a", op, value))
  }, seq_len(nrow(cases)), cases$op, cases$value)
  x <- expand.grid(a = values, case = seq_along(tests))
  expect_pmml_gives(random_rule_set(x, length(tests), rules = tests), x)
})

test_that("empty lists, a bare else and rules that nothing meets are valid", {
  x <- data.frame(a = c(1, 2, NA), g = ordered(c("u", "v", NA)))
  rules <- rule_set(is.na(a) ~ "yes", TRUE ~ "no")
  never <- rule_set(g > "v" ~ "yes", data = x)
  for (set in list(rules, rules[0], rules[2], never)) {
    expect_pmml_gives(set, x)
  }
})

test_that("users' text stays text in PMML", {
  labels <- c(
    "<True/>", "a&amp;b", "\"", "'", "]]>", "<!--", "Z\u00fcrich", "a b", "a\\",
    " a", "a", "A", "two\r\nlines\t", "\U0001f600", "1", "1.0", "", "(other)"
  )
  x <- new_table(list("\"/><x a=\"&\u00df" = labels))
  tests <- lapply(labels, \(label) list(new_condition(names(x), "in", label)))
  rules <- build_rule_set(tests, factor(labels), describe_columns(x), TRUE)
  x <- new_table(lapply(x, c, "unseen"))
  expect_pmml_gives(rules, x, c(seq_along(labels), NA))
  path <- withr::local_tempfile()
  write_pmml(rules, path)
  notes <- xml2::xml_find_all(xml2::read_xml(path), "//d1:Extension")
  expect_identical(xml2::xml_attr(notes, "value"), reason_text(rules))
})

test_that("PMML defers unfamiliar rows, and decides by a score column", {
  withr::local_seed(2)
  x <- scored_rows(200)
  for (defer in c(FALSE, TRUE)) {
    fit <- scored_fit(x, defer)
    expected <- despite_unfamiliar(augment(fit, x))
    expect_pmml_gives(fit, x, expected$.rule, expected$.pred_class)
  }
  expect_pmml_gives(as_rule_set(fit), x, expected$.rule)
  x$pd <- rep_len(c(NA, NaN, 1.5, -0.1), nrow(x))
  expect_pmml_gives(fit, x, replace(expected$.rule, !is.na(x$pd), NA))
})

test_that("write_pmml() refuses what it cannot write, and leaves no file", {
  path <- withr::local_tempfile()
  rules <- rule_set(a > 1 ~ "deferred")
  expect_error(write_pmml(rules, path), "not a class")
  expect_error(write_pmml(rules, path, NA), "must be a string")
  expect_error(write_pmml(rules, 1), "must be a file's path")
  expect_error(write_pmml(iris, path), "Rules were expected")
  expect_error(write_pmml(rule_set(a == "\a" ~ 1), path), "XML cannot hold")
  expect_error(write_pmml(rule_set(.rule > 1 ~ 1), path), "needs the name")
  expect_error(write_pmml(rule_set(g > "low" ~ 1), path), "order of its levels")
  expect_false(file.exists(path))
})
