test_that("each column is described by its type, levels and zone", {
  withr::local_seed(1)
  x <- random_mixed_table(50L)
  attr(x$time, "tzone") <- "Asia/Tokyo"
  columns <- describe_columns(x)
  expect_identical(unname(vapply(columns, `[[`, "", "type")), c(
    "number", "number", "number", "logical", "category", "category", "ordered",
    "date", "datetime"
  ))
  expect_identical(columns$grade$levels, c("low", "mid", "high", "top"))
  expect_identical(columns$time$tz, "Asia/Tokyo")
  withr::local_timezone("America/Lima")
  expect_identical(describe_column(.POSIXct(0), "time")$tz, "America/Lima")
})

test_that("levels of text depend on neither locale nor encoding", {
  town <- "Z\u00fcrich"
  text <- c("b", iconv(town, "UTF-8", "latin1"), NA, "B", "a", town)
  expect_identical(category_levels(text, "x"), c("B", town, "a", "b"))
  broken <- `Encoding<-`("Z\xfcrich", "UTF-8")
  expect_error(category_levels(broken, "town"), "\"town\".*encoding")
})

test_that("a column that no rule can test is refused by name", {
  odd <- list(list(1, 2), diag(2), c(1i, 2i), as.difftime(1:2, units = "days"))
  for (column in odd) {
    expect_error(describe_columns(list(notes = column)), "Column \"notes\"")
  }
})

test_that("64-bit integers are read as numbers, even before bit64 is loaded", {
  skip_if_not_installed("bit64")
  skip_if_not_installed("callr")
  # As bytes, since nothing but the package may load bit64 over there.
  saved <- serialize(data.frame(a = bit64::as.integer64(c(1, 5, NA))), NULL)
  met <- in_new_process(function(rules, saved) {
    partialrules::match_rules(rules, unserialize(saved))
  }, rule_set(a <= 2 ~ 1, a > 2 ~ 2, is.na(a) ~ 3), saved)
  expect_identical(met, 1:3)
})

test_that("no learner keeps the label of a rare category", {
  skip_on_cran()
  data <- plain_table(300L)
  rare <- which(data$out == "yes")[1:4]
  data$b[rare] <- paste0("astro", "naut")
  data$a[rare] <- -3
  for (as in c(identity, factor)) {
    x <- transform(drop_outcome(data), b = as(b))
    for (learn in every_learner()) {
      made <- withr::with_seed(1, suppressMessages(learn(x, data$out)))
      expect_length(grepRaw("astronaut", serialize(made, NULL)), 0L)
    }
  }
  x$b[which(data$out == "no")[[1L]]] <- "astronaut"
  expect_true("astronaut" %in% screen_columns(x)$b$levels)
})
