# Training shows no gap in `income`, and none of the declared "Planted" labels.
wary_case <- function() {
  withr::local_seed(1)
  grades <- c("low", "Planted grade", "mid", "top")
  jobs <- c("cook", "clerk", "Planted job")
  draw <- function(grade, job) {
    data.frame(
      income = stats::runif(400, 1000, 9000),
      grade = ordered(sample(grade, 400, TRUE), grades),
      job = factor(sample(job, 400, TRUE), jobs)
    )
  }
  x <- draw(grades[-2], c(jobs[-3], NA))
  new <- draw(c(grades, NA), c(jobs, NA))
  new$income[1:40] <- NA
  rules <- rule_set(
    income > 7000 ~ "a", grade <= "mid" ~ "b", job != "cook" ~ "a", TRUE ~ "b",
    data = x
  )
  model <- black_box(function(x) ifelse(x$grade %in% "top", "a", "b"))
  fit <- suppressWarnings(partial_rules(
    x, predict(model, x), model, rules = rules, max_loss = Inf,
    defer_unfamiliar = TRUE
  ))
  rule <- vapply(split(new, seq_len(400)), function(row) {
    if (is.na(row$income)) return(NA_integer_)
    if (row$income > 7000) return(1L)
    if (!row$grade %in% grades[-2]) return(NA_integer_)
    if (row$grade != "top") return(2L)
    c(3L, 4L, 4L)[match(row$job, c("clerk", "cook", NA))]
  }, 0L, USE.NAMES = FALSE)
  list(fit = fit, x = x, new = new, rule = rule)
}

expect_impersonal <- function(text, x) {
  testthat::expect_false(any(grepl("Planted", text)))
  numbers <- unlist(regmatches(text, gregexpr("[0-9]+[.]?[0-9]*", text)))
  values <- signif(as.double(numbers), 8)
  testthat::expect_false(any(signif(x$income, 8) %in% values))
}

test_on_engines("SQL defers unfamiliar rows, and names no unfamiliar value", {
  case <- wary_case()
  expect_setequal(case$rule, c(1:4, NA))
  expect_identical(
    despite_unfamiliar(predict(case$fit, case$new, "rule")), case$rule
  )
  table <- copy_rows(con, case$new)
  for (target in sql_targets(table)) {
    sql <- despite_unfamiliar(as_sql(case$fit, target))
    expect_identical(evaluate_sql(table, sql), list(case$rule))
    reasons <- despite_unfamiliar(as_sql(case$fit, target, "reason"))
    expect_impersonal(as.character(reasons), case$x)
  }
})

test_that("PMML defers unfamiliar rows, and names no unfamiliar value", {
  skip_if_not_installed("xml2")
  case <- wary_case()
  expect_pmml_gives(case$fit, case$new, case$rule)
  path <- withr::local_tempfile()
  write_pmml(case$fit, path)
  expect_impersonal(readLines(path), case$x)
})
