test_that("columns line up by name, and categories by label", {
  columns <- describe_columns(data.frame(n = 1:2, f = factor(c("s", "t"))))
  for (f in list("t", factor("t"), factor("t", c("x", "t", "s")), I("t"))) {
    expect_identical(
      expect_silent(conform_columns(data.frame(id = 7, f, n = 1.5), columns)),
      data.frame(n = 1.5, f = factor("t", c("s", "t")))
    )
  }
})

test_that("a column with no values takes the type that was expected", {
  withr::local_seed(1)
  x <- random_mixed_table(20L)
  blank <- as.data.frame(lapply(x, function(column) c(NA, NA)))
  conformed <- conform_columns(blank, describe_columns(x))
  expect_true(all(is.na(conformed)))
  expect_identical(describe_columns(conformed), describe_columns(x))
  typed <- rule_set(job != "cook" ~ 1, is.na(job) ~ 2)
  expect_identical(match_rules(typed, blank), c(2L, 2L))
})

test_that("unseen categories keep their labels, with one warning for all", {
  columns <- describe_columns(list(a = "s", b = "s"))
  new <- data.frame(a = c("{stop()}", "s", NA), b = c("u", "v", "u"))
  warnings <- capture_warnings(conformed <- conform_columns(new, columns))
  expect_length(warnings, 1L)
  expect_match(warnings, "\"{stop()}\"", fixed = TRUE)
  expect_identical(lapply(conformed, as.character), as.list(new))
  expect_identical(levels(conformed$b), c("s", "u", "v"))
})

test_that("no column is silently retyped", {
  values <- list(1, TRUE, "1", .Date(1), .POSIXct(1))
  for (i in seq_along(values)) {
    columns <- describe_columns(list(a = values[[i]]))
    for (other in c(values[-i], list(list(1)))) {
      new <- new_table(list(a = other))
      expect_error(conform_columns(new, columns), "\"a\".*must hold")
    }
  }
})
