skip_if_not_installed("rpart")

saved <- readRDS(test_path("fixtures", "monitors-0.2.0.rds"))

for (name in names(saved$monitors)) {
  test_that(paste("the saved monitor", name, "opens whole, and goes on"), {
    watch <- saved$monitors[[name]]
    kept <- c(
      "period", "rule", "rows", "share", "outcomes", "errors", "error",
      "compared", "changes", "expected_share"
    )
    then <- saved$periods[[name]][kept]
    expect_equal(c(tidy(watch)[kept]), c(then))
    about <- function(alarms) {
      paste(alarms$rule, alarms$measure)[!is.na(alarms$rule)]
    }
    expect_identical(about(saved$alarms[[name]]), "2 error")
    expect_identical(about(tidy(watch, "alarms")), "2 error")
    expect_identical(grepl("likelier", printed(watch)), name == "grouped")
    later <- tidy(update(watch, saved$new))
    expect_equal(c(later[later$period < 5, kept]), c(then))
    expect_equal(sum(later$outcomes[later$period == 5]), nrow(saved$new))
  })
}

test_that("fits of older formats can be monitored", {
  for (release in c("0.1.1", "0.2.0")) {
    old <- readRDS(test_path("fixtures", sprintf("fit-%s-rpart.rds", release)))
    book <- tidy(monitor_rules(old$fit, old$new, 1), "book")
    expect_equal(
      book$rate[book$measure == "decision"],
      as.vector(prop.table(table(old$augmented$.pred_class)))
    )
  }
})
