# The chance of "bad" rises with `debt`, falls with `income`, and is highest at
# both ends of `age`. It reads neither `echo` nor `mirror`, which give it away.
draw_echoes <- function(rows) {
  x <- data.frame(
    debt = stats::rnorm(rows), income = stats::rnorm(rows),
    age = stats::runif(rows, -2, 2)
  )
  x$echo <- echo_risk(x) + stats::rnorm(rows, sd = 0.1)
  x$mirror <- ifelse(echo_risk(x) > 0, "high", "low")
  x
}

echo_risk <- function(x) 2 * x$debt - x$income + x$age^2 - 1

risk_box <- function(risk) {
  black_box(function(x) {
    cbind(bad = stats::plogis(risk(x)), good = stats::plogis(-risk(x)))
  })
}

# For each bound that `rules` put on `column`: 1 if it says that high values are
# bad, and -1 if it says that they are good.
bound_signs <- function(rules, column) {
  conditions <- rules$conditions[rules$members, ]
  signs <- ifelse(conditions$op %in% c(">", ">="), 1, -1) *
    ifelse(rep(rules$class, rules$sizes) == "bad", 1, -1)
  signs[conditions$column == column]
}

# Both learners that can ask a black box. The fit's whole list is looked at.
learners <- list(
  list = function(x, box, ...) {
    learn_rules(x, box, ..., control = quick_control())
  },
  fit = function(x, box, ...) {
    bad <- stats::runif(nrow(x)) < predict(box, x, "prob")$bad
    status <- ifelse(bad, "bad", "good")
    quick_fit(cbind(x, status), box, max_loss = 0.02, ...)$rules
  }
)

for (name in names(learners)) {
  learn <- learners[[name]]

  test_that(paste("a column that the black box ignores is in no", name), {
    withr::local_seed(1)
    x <- draw_echoes(1200)
    rules <- learn(x, risk_box(echo_risk))
    tested <- rules$conditions$column[rules$members]
    expect_setequal(tested, c("debt", "income", "age"))
    expect_setequal(bound_signs(rules, "debt"), 1)
    expect_setequal(bound_signs(rules, "income"), -1)
    expect_setequal(bound_signs(rules, "age"), c(-1, 1))
  })

  test_that(paste("the black box's way is taken, not the rows', by a", name), {
    withr::local_seed(2)
    # Savings lower the risk, yet those who have more are worse risks.
    x <- data.frame(debt = stats::rnorm(1200))
    x$savings <- x$debt + stats::rnorm(1200, sd = 0.2)
    box <- risk_box(function(x) 4 * x$debt - x$savings)
    signs <- function(...) {
      # A fit warns that such a black box breaches `monotone`.
      rules <- suppressWarnings(suppressMessages(learn(x, box, ...)))
      bound_signs(rules, "savings")
    }
    # Of `debt` the user allows only what is of no use.
    expect_false(1 %in% signs(monotone = c(debt = "good")))
    expect_setequal(signs(monotone = c(debt = "good", savings = "bad")), 1)
  })
}

test_that("a bound that only an unsearched row crosses enters no rule", {
  withr::local_seed(1)
  x <- data.frame(late = c(rep(0:3, 100), 15))
  task <- loan_task()
  box <- risk_box(function(x) x$late - 2)
  rows <- new_rows(conformed(x), factor(rep_len(c("bad", "good"), 401)))
  columns <- attr(rows$x, "columns")
  binning <- bin_columns(rows$x, columns, rule_control())
  score <- function(rows) score_rows(rows, box, task)
  barred <- contrary_conditions(
    score(slice_rows(rows, 1:400)), binning, task, score
  )
  upper <- binning$conditions$op == "<="
  expect_identical(sum(upper), 4L)
  expect_identical(barred[upper, 1L], rep(TRUE, 4L))
  expect_identical(barred[upper, 2L], c(FALSE, FALSE, FALSE, TRUE))
})
