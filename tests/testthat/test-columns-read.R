survey <- function(rows = 400L) {
  x <- data.frame(age = round(stats::runif(rows, 18, 80)))
  x$job <- haven::labelled_spss(
    sample(c(1, 2, 3, 9), rows, TRUE),
    c(cook = 1, diver = 2, pilot = 3, refused = 9), na_values = 9, label = "Job"
  )
  x$debt <- haven::labelled_spss(
    sample(c(1:60, rep(998, 9L)), rows, TRUE) + 0, c(unknown = 998),
    na_range = c(990, 999)
  )
  x$town <- haven::labelled(
    sample(c("B", "K"), rows, TRUE), c(Bern = "B", Kiel = "K")
  )
  x
}

# The same table as haven itself would convert it.
converted <- function(x) {
  x$job <- haven::as_factor(haven::zap_missing(x$job))
  x$job <- factor(x$job, setdiff(levels(x$job), "refused"))
  x$debt <- haven::zap_labels(x$debt)
  x$town <- haven::as_factor(x$town)
  x
}

survey_classes <- function(x) {
  x <- converted(x)
  bad <- is.na(x$debt) | (x$job %in% "diver" & x$town == "Kiel")
  ifelse(bad, "bad", "good")
}

test_that("a labelled table gives the results of haven's own conversion", {
  skip_if_not_installed("haven")
  withr::local_seed(1)
  x <- survey()
  y <- survey_classes(x)
  makers <- list(
    function(x) learn_rules(x, y),
    function(x) learn_rules(x, y, "mistakes"),
    function(x) mine_rules(x, y),
    function(x) learn_rules(x, fit_black_box(x, y, "rpart")),
    function(x) anchor_rules(x[1:3, ], fit_black_box(x, y, "rpart"), x),
    function(x) as_rule_set(partial_rules(x, y, "rpart"))
  )
  for (make in makers) {
    rules <- withr::with_seed(2, expect_no_warning(make(x)))
    plain <- withr::with_seed(2, make(converted(x)))
    expect_identical(format(rules), format(plain))
    expected <- match_rules(plain, converted(x))
    expect_identical(expect_no_warning(match_rules(rules, x)), expected)
    expect_identical(match_rules(rules, converted(x)), expected)
    expect_identical(match_rules(plain, x), expected)
  }
  expect_identical(attr(take_rows(as_table(x), 2:1)$job, "label"), "Job")
})

test_that("files from SPSS and Stata are read by their labels", {
  skip_if_not_installed("haven")
  path <- withr::local_tempfile()
  rules <- rule_set(is.na(job) ~ "ask", job == "diver" ~ "bad")
  codes <- c(cook = 1, diver = 2)
  job <- haven::labelled_spss(c(2, 9, 1), codes, na_values = 9)
  haven::write_sav(tibble::tibble(job), path)
  for (user_na in c(TRUE, FALSE)) {
    read <- haven::read_sav(path, user_na = user_na)
    expect_identical(match_rules(rules, read), c(2L, 1L, NA))
  }
  gone <- haven::tagged_na("a")
  job <- haven::labelled(c(2, gone, 1), c(codes, gone = gone))
  haven::write_dta(tibble::tibble(job), path)
  expect_identical(match_rules(rules, haven::read_dta(path)), c(2L, 1L, NA))
})

test_that("labels and missing codes need no package to be loaded", {
  x <- new_table(list(a = structure(
    c(1, 9, 2), labels = c(no = 1, yes = 2), na_values = 9, class = "unloaded"
  )))
  expect_identical(
    conform_columns(take_rows(x, 3:2), describe_columns(x))$a,
    factor(c("yes", NA), c("no", "yes"))
  )
})

test_that("what a class's is.na() calls missing is missing, in every type", {
  registerS3method("is.na", "second_absent", function(x) seq_along(x) == 2L)
  for (values in list(1:2, c("a", "b"), factor(1:2), .Date(1:2), 1:2 > 1L)) {
    class(values) <- c("second_absent", oldClass(values))
    x <- new_table(list(a = values))
    expect_identical(match_rules(rule_set(is.na(a) ~ 1), x), c(NA, 1L))
  }
})

test_that("typed rules may name the codes of a labelled column", {
  skip_if_not_installed("haven")
  withr::local_seed(3)
  x <- survey()
  y <- survey_classes(x)
  expected <- match_rules(rule_set(job == "diver" & town == "Kiel" ~ 1), x)
  expect_gt(sum(expected, na.rm = TRUE), 10L)
  for (data in list(NULL, x)) {
    rules <- rule_set(job == 2 & town == "K" ~ "bad", data = data)
    expect_identical(expect_no_warning(match_rules(rules, x)), expected)
    fit <- partial_rules(x, y, "rpart", Inf, rules = rules)
    expect_identical(predict(fit, x, "rule"), expected)
  }
})

test_that("a labelled outcome has its labels, unless a model gives codes", {
  skip_if_not_installed("haven")
  withr::local_seed(4)
  d <- data.frame(a = stats::runif(300L))
  codes <- replace(as.double(d$a + stats::rnorm(300L, 0, 0.1) > 0.5), 1L, 9)
  d$y <- haven::labelled_spss(codes, c(good = 0, bad = 1), na_values = 9)
  expect_message(fit <- partial_rules(y ~ a, d, "rpart"), "Dropped 1 row")
  expect_identical(levels(predict(fit, d)), c("good", "bad"))
  d <- d[-1L, ]
  by_label <- black_box(function(x) ifelse(x$a > 0.5, "bad", "good"))
  expect_identical(partial_rules(y ~ a, d, by_label)$classes, c("good", "bad"))
  fit <- partial_rules(y ~ a, d, black_box(function(x) (x$a > 0.5) + 0))
  expect_identical(fit$classes, c("0", "1"))
  expect_gt(suppressWarnings(glance(fit, d))$accuracy, 0.8)
  venn <- venn_calibrate(rule_set(a > 0.5 ~ 1), d, d$y)
  expect_setequal(colnames(venn$counts), c("0", "1"))
})

test_that("text matches in any locale and encoding", {
  town <- "K\u00f6ln"
  native <- `Encoding<-`(town, "unknown")
  spellings <- list(
    town, native, iconv(town, "UTF-8", "latin1"), `Encoding<-`(town, "bytes")
  )
  table_of <- function(text, name = "town") {
    new_table(stats::setNames(list(rep(c(text, "Bern"), 20L)), name))
  }
  path <- withr::local_tempfile()
  withr::local_locale(c(LC_CTYPE = "C"))
  for (trained in spellings) {
    rules <- learn_rules(table_of(trained), rep(c(trained, "b"), 20L))
    write_rules(rules, path)
    typed <- rule_set(town == trained ~ trained, TRUE ~ "b")
    for (new in spellings) {
      for (set in list(rules, read_rules(path), typed)) {
        met <- expect_no_warning(match_rules(set, table_of(new)))
        expect_identical(as.character(set$class[met[1:2]]), c(town, "b"))
      }
    }
  }
  as_factor <- new_table(list(town = new_classes(1:2, c(native, "Bern"))))
  expect_identical(match_rules(typed, as_factor), 1:2)
  fit <- partial_rules(table_of("a", town), rep(1:2, 20L), "rpart")
  expect_identical(
    predict(fit, table_of("a", native)), factor(rep(1:2, 20L))
  )
  expect_error(match_rules(typed, table_of("K\xf6ln")), "encoding")
})

test_that("reasons, recourse and groups read and keep labelled columns", {
  skip_if_not_installed("haven")
  withr::local_seed(5)
  x <- survey()
  y <- survey_classes(x)
  own <- black_box(function(x) survey_classes(x))
  for (model in list("rpart", own)) {
    fit <- partial_rules(x, y, model)
    changed <- recourse(fit, x, "good")
    expect_identical(Map(attributes, changed[names(x)]), Map(attributes, x))
    expect_gt(sum(changed$.changes), 50L)
    expect_setequal(survey_classes(changed), "good")
    reasons <- principal_reasons(cut_rules(fit, 0), x[1:40, ], "bad")
    expect_identical(unique(reasons$row), which(y[1:40] == "bad"))
  }
  groups <- levels(as_groups("job", as_table(x)))
  expect_identical(groups[1:3], c("cook", "diver", "pilot"))
  expect_false(any(c("9", "refused") %in% groups))
})
