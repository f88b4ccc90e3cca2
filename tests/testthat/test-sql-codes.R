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

test_on_engines("a labelled column is compared by its codes", {
  x <- survey_rows()
  rules <- survey_rules()
  case <- expect_silent(as_sql(rules, con))
  table <- copy_rows(con, bare_codes(x))
  expect_sql_matches(list(rules), x, table)
  words <- copy_rows(con, bare_labels(x[1:2]))
  expect_error(select_values(words, case))
})

test_on_tables("a table says whether it holds codes or labels", {
  x <- survey_rows()
  rules <- survey_rules()
  words <- copy_rows(con, bare_labels(x[1:2]))
  expect_identical(
    as.integer(select_values(words, as_sql(rules, words))),
    match_rules(rules, x)
  )
  unseen <- copy_rows(con, data.frame(area = 7, job = "k"))
  expect_warning(counts <- match_rules(rules, unseen), "area.*7")
  expect_identical(counts$rows, c(0, 0, 1, 0, 0))
})

test_on_tables("a fit decides stored codes or labels as it would in R", {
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

# Rows with codes for no answer, and rules whose numbers are plain to see.
unanswered <- function() {
  x <- data.frame(
    debt = haven::labelled_spss(c(30, 5, 999, NA, 5, 5), na_values = 999),
    area = haven::labelled_spss(
      c(1, 2, 2, 2, 9, 1), c(North = 1, South = 2, Refused = 9), na_values = 9
    )
  )
  rules <- rule_set(
    debt > 20 ~ "a", is.na(debt) ~ "b", area != "North" ~ "a",
    is.na(area) ~ "b", data = x
  )
  list(x = x, rules = rules, rule = c(1L, 3L, 2L, 2L, 4L, NA))
}

test_on_engines("a code that meant missing in training is missing", {
  case <- unanswered()
  expect_identical(match_rules(case$rules, case$x), case$rule)
  table <- copy_rows(con, bare_codes(case$x))
  expect_sql_matches(list(case$rules), case$x, table)
})

test_on_tables("a table's missing codes are counted and read as missing", {
  case <- unanswered()
  table <- copy_rows(con, bare_codes(case$x))
  expect_identical(
    expect_silent(match_rules(case$rules, table))$rows, c(1, 2, 1, 1, 1)
  )
  columns <- case$rules$columns["debt"]
  read <- select_from(table, sql_reads(table$dialect, columns), "ORDER BY id")
  expect_equal(restore_columns(read, columns)$debt, c(30, 5, NA, NA, 5, 5))
})

test_that("PMML compares a labelled column by its codes, missing ones too", {
  skip_if_not_installed("xml2")
  x <- survey_rows()
  rules <- survey_rules()
  expect_pmml_gives(rules, bare_codes(x), match_rules(rules, x))
  case <- unanswered()
  expect_pmml_gives(case$rules, bare_codes(case$x), case$rule)
})

test_on_tables("text that is both a code and a label is refused", {
  x <- data.frame(
    grade = haven::labelled(c("A", "B", "x"), c(B = "A", C = "B", D = "x"))
  )
  x <- x[rep(1:3, 5), , drop = FALSE]
  rules <- rule_set(grade == "D" ~ 1, grade == "B" ~ 2, data = x)
  unclear <- "\"B\" both as a code and as a label"
  expect_error(as_sql(rules, con), unclear)
  expect_error(write_pmml(rules, tempfile()), unclear)
  expect_error(match_rules(rules, copy_rows(con, bare_codes(x))), unclear)
  clear <- copy_rows(con, data.frame(grade = c("A", "x", "x")))
  expect_identical(match_rules(rules, clear)$rows, c(2, 1, 0))
})

test_on_engines("the code of a rare label is not taken for a label", {
  codes <- rep(c("A", "B", "x"), c(5, 1, 5))
  x <- data.frame(grade = haven::labelled(codes, c(B = "A", C = "B", D = "x")))
  rules <- rule_set(grade == "D" ~ 1, grade == "B" ~ 2, data = x)
  expect_identical(match_rules(rules, x), rep(c(2L, NA, 1L), c(5, 1, 5)))
  expect_error(as_sql(rules, con), "both as a code and as a label")
})
