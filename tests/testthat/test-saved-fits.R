# Fits that earlier releases saved, with what they gave then. A failure here
# means that users' saved models would break: fix the code, not the files.

fixtures <- dir(test_path("fixtures"), "^fit-.*[.]rds$", full.names = TRUE)

test_that("the saved fits are all there", {
  first_release <- paste0("fit-0.1.0-", c("nnet", "rpart", "xgboost"), ".rds")
  expect_identical(setdiff(first_release, basename(fixtures)), character())
})

for (path in fixtures) {
  test_that(paste(basename(path), "predicts, prints and cuts as it did"), {
    skip_if_not_installed(sub(".*-(.*)[.]rds$", "\\1", path))
    saved <- readRDS(path)
    fit <- saved$fit
    # Later releases may add columns.
    expect_kept <- function(now, then) {
      expect_equal(c(now)[names(then)], c(then), tolerance = 1e-6)
    }
    expect_kept(augment(fit, saved$new, black_box = TRUE), saved$augmented)
    expect_kept(predict(fit, saved$new, "prob"), saved$prob)
    expect_kept(tidy(fit), c(saved$rules)[names(saved$rules) != "costly"])
    expect_kept(tradeoff(fit), saved$tradeoff)
    longer <- cut_rules(fit, rules = 3)
    expect_identical(predict(longer, saved$new, "rule"), saved$longer)
    expect_output(print(fit), "2 rules")
    expect_output(print(summary(fit)), "calibration rows")
  })
}

test_that("a saved fit predicts in a new process", {
  for (package in c("callr", "nnet", "rpart", "xgboost")) {
    skip_if_not_installed(package)
  }
  predicted <- in_new_process(function(paths) {
    lapply(lapply(paths, readRDS), function(saved) {
      stats::predict(saved$fit, saved$new)
    })
  }, normalizePath(fixtures))
  expected <- lapply(fixtures, function(path) {
    readRDS(path)$augmented$.pred_class
  })
  expect_identical(predicted, expected)
})

for (path in dir(test_path("fixtures"), "^objects-", full.names = TRUE)) {
  test_that(paste("all in", basename(path), "predict and print"), {
    for (package in c("e1071", "rpart", "xgboost")) {
      skip_if_not_installed(package)
    }
    saved <- readRDS(path)
    expect_identical(match_rules(saved$rules, saved$new), saved$matched)
    for (name in names(saved$objects)) {
      object <- saved$objects[[name]]
      expect_equal(predict(object, saved$new), saved$predicted[[name]])
      expect_output(print(object), "rule|Black box")
      if (inherits(object, "partial_rules")) {
        limit <- object[["settings"]]$max_loss
        recut <- cut_rules(
          object, max_loss = limit, rules = if (is.null(limit)) object$cut
        )
        expect_identical(recut$cut, object$cut)
        expect_output(print(summary(recut)), "calibration rows")
      }
    }
  })
}

test_that("a saved fit and its rule file keep their bands and veto", {
  saved <- readRDS(test_path("fixtures", "bands-0.3.0.rds"))
  rules <- read_rules(test_path("fixtures", "bands-0.3.0.json"))
  expect_identical(predict(saved$fit, saved$new, "rule"), saved$rule)
  expect_identical(match_rules(rules, saved$new), saved$rule)
  saved$new$pd <- 0.9
  decided <- as_rule_set(rules)$class[match_rules(rules, saved$new)]
  expect_setequal(as.character(decided), c("no", NA))
})

test_that("a monitor of format 3 gives what it gave, and goes on", {
  skip_if_not_installed("rpart")
  saved <- readRDS(test_path("fixtures", "monitors-0.3.0.rds"))
  expect_equal(lapply(saved$monitors, tidy), saved$periods)
  expect_equal(lapply(saved$monitors, tidy, "alarms"), saved$alarms)
  longer <- update(saved$monitors$plain, saved$new)
  expect_length(unique(tidy(longer)$period), 5L)
})

test_that("a fit from before the other budgets shows its own, and no others", {
  fit <- readRDS(test_path("fixtures", "fit-0.1.1-rpart.rds"))$fit
  expect_identical(summary(fit)$budgets$budget, "max_loss")
  expect_false(anyNA(tradeoff(fit)$changed))
  expect_true(all(is.na(tradeoff(fit)$judged_changed)))
  expect_error(cut_rules(fit, max_changed = 0.1), "did not judge")
})

cases <- readRDS(test_path("fixtures", "cases-0.2.0.rds"))

test_that("a saved fit with `min_recall` keeps the budgets that it had", {
  skip_if_not_installed("rpart")
  fit <- cut_rules(cases$fits$`with a recall`, min_recall = c(bad = 0.8))
  expect_setequal(
    summary(fit)$budgets$budget, c("max_loss", "max_recall_loss", "min_recall")
  )
})

for (name in names(cases$fits)) {
  test_that(paste("the saved fit", name, "gives what it gave"), {
    skip_if_not_installed("rpart")
    fit <- cases$fits[[name]]
    then <- cases$results[[name]]
    now <- suppressWarnings(suppressMessages(cases$results_of(fit, cases$new)))
    # Letters and advice are worked out afresh, and now say only what is so.
    kept <- setdiff(names(then), c("reasons", "recourse"))
    expect_equal(now[kept], then[kept])
    named <- \(reasons) sub(" is .*", "", reasons)
    expect_gt(mean(named(now$reasons) %in% named(then$reasons)), 0.8)
    advice <- suppressWarnings(suppressMessages(
      recourse(fit, cases$new, "good")
    ))
    found <- advice[!is.na(advice$.changes), ]
    expect_gt(sum(found$.changes > 0L), 0L)
    expect_true(all(suppressWarnings(predict(fit, found)) == "good"))
    expect_output(print(fit), "A decision list")
    # A saved summary is refused, but holds its fit.
    saved <- cases$summaries[[name]]
    expect_error(print(saved), "another release")
    expect_equal(summary(saved$fit)$loss$estimate, saved$loss$estimate)
  })
}
