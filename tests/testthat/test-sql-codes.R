skip_if_not_installed("haven")

# Rows as an SPSS file gives them, and rules that know their codes.
survey_rows <- function() {
  areas <- c(North = 1, South = 2, South = 3, "2" = 4)
  data.frame(
    area = haven::labelled(rep(c(1, 2, 3, 4, NA), 8), areas),
    job = haven::labelled(rep(c("c", "k"), 20), c(cook = "k", clerk = "c")),
    debt = haven::labelled_spss(rep(c(5, 30, 7, 999), 10), na_values = 999)
  )
}

survey_rules <- function() {
  rule_set(
    area == "South" & job == "cook" ~ "a", area == "2" ~ "b",
    area != "North" ~ "a", is.na(area) & job != "cook" ~ "b",
    data = survey_rows()
  )
}

bare_codes <- function(x) {
  data.frame(lapply(x, function(column) as.vector(unclass(column))))
}

bare_labels <- function(x) {
  data.frame(lapply(x, function(column) as.character(haven::as_factor(column))))
}

test_on_engines("a labelled column may be stored as codes or as labels", {
  x <- survey_rows()
  rules <- survey_rules()
  expect_warning(as_sql(rules, con), "\"area\" is compared by its codes")
  table <- copy_rows(con, bare_codes(x))
  expect_sql_matches(list(rules), x, table)
  words <- copy_rows(con, bare_labels(x[1:2]))
  expect_identical(
    as.integer(select_values(words, as_sql(rules, words))),
    match_rules(rules, x)
  )
  unseen <- copy_rows(con, data.frame(area = 7, job = "k"))
  expect_warning(counts <- match_rules(rules, unseen), "area.*7")
  expect_identical(counts$rows, c(0, 0, 1, 0, 0))
})

test_on_engines("a fit decides stored codes or labels as it would in R", {
  set.seed(1)
  x <- survey_rows()[1:2]
  model <- black_box(function(x) ifelse(unclass(x$area) %in% 1, "a", "b"))
  fit <- partial_rules(
    x, predict(model, x), model, rules = survey_rules()[1], max_loss = Inf
  )
  expected <- augment(fit, x)[c(".pred_class", ".rule")]
  expect_setequal(expected$.rule, c(1L, NA))
  for (stored in list(bare_codes(x), bare_labels(x))) {
    expect_same_results(augment(fit, copy_rows(con, stored)), expected)
  }
})

test_on_engines("a code for missing that an engine would read is reported", {
  x <- bare_codes(survey_rows())
  rules <- rule_set(debt > 20 ~ "bad", data = survey_rows())
  expect_warning(as_sql(rules, con), "debt.*999\\s+meant\\s+missing")
  expect_warning(match_rules(rules, copy_rows(con, x)), "debt.*999")
  expect_silent(match_rules(rules, copy_rows(con, x[1:3, ])))
})

test_that("PMML compares a labelled column by its codes", {
  skip_if_not_installed("xml2")
  x <- survey_rows()
  rules <- survey_rules()
  suppressWarnings(
    expect_pmml_gives(rules, bare_codes(x), match_rules(rules, x))
  )
})
