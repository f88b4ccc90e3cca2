clinic_rows <- function(rows = 400) {
  data.frame(
    dose = stats::runif(rows), day = as.Date("2020-01-01") + seq_len(rows),
    ward = sample(c("Ashdown", "Brearley", "Colne", NA), rows, TRUE)
  )
}

learn_dose <- function(x) {
  learn_rules(x, x$dose > 0.5, control = quick_control())[1]
}

calibrate_on <- function(rules, x) {
  venn_calibrate(rules, x, x$dose > 0.5)
}

test_that("joined rules know the rows of every set", {
  set.seed(1)
  tables <- replicate(4, clinic_rows(), simplify = FALSE)
  sets <- lapply(tables[1:3], learn_dose)
  joined <- c(rule_set(dose < 0 ~ FALSE), c(sets[[1]], sets[[2]]), sets[[3]])
  for (x in tables[1:3]) {
    expect_warning(calibrate_on(rev(joined), x), "used to choose")
  }
  expect_no_warning(calibrate_on(joined, tables[[4]]))
  expect_length(seen_fingerprints(c(joined, joined)$info$seen), 3L)
  signed <- lapply(c("a", "b"), function(table) list(table = table))
  expect_identical(join_seen(signed), list(table = c("a", "b")))
})

test_that("a file knows those rows, and names none of their categories", {
  skip_if_not_installed("jsonlite")
  set.seed(2)
  tables <- replicate(3, clinic_rows(), simplify = FALSE)
  rules <- c(learn_dose(tables[[1]]), learn_dose(tables[[2]]))
  path <- withr::local_tempfile()
  write_rules(rules, path)
  lines <- readLines(path)
  expect_no_match(lines, "Ashdown")
  write_rules(read_rules(path), path)
  expect_identical(readLines(path), lines)
  # Neither an edit nor the lack of a category hides the rows.
  writeLines(sub("\"ordered\": true", "\"ordered\": false", lines), path)
  read <- read_rules(path)
  part <- tables[[2]][tables[[2]]$ward %in% c("Colne", "Brearley"), ]
  for (x in list(tables[[1]], part)) {
    expect_warning(calibrate_on(read, x), "used to choose")
  }
  expect_no_warning(calibrate_on(read, tables[[3]]))
  writeLines(sub("(\"counts\": .)1, ", "\\1", lines), path)
  expect_error(read_rules(path), "damaged")
  write_rules(rules, path, fingerprint = FALSE)
  expect_null(read_rules(path)$info$seen)
})
