defer_nearly_all <- function(model = loan_oracle(), ...) {
  typed_loan_fit(rule_set(age > 200 ~ "good"), model, ...)
}

test_that("a deferred row's reasons are the columns that weigh against it", {
  x <- applicant(c(3, 1.2, -3), c(-1, -3, -1.5), 75L)
  found <- principal_reasons(defer_nearly_all(), x)
  expect_identical(
    split(found$column, found$row),
    list("1" = c("debt", "income"), "2" = c("income", "debt"),
         "3" = "debt")
  )
  expect_identical(found$condition[[1L]], "debt == 3")
  expect_identical(unique(found$basis), "black box")
  expect_false(any(found$complete))
})

test_that("a deferred row is told on which side its value counts", {
  x <- applicant(c(10 / 3, 0), c(1, -3))
  found <- principal_reasons(defer_nearly_all(), x, max_reasons = 1)
  expect_identical(
    found$text, c("debt is high, at 3.333", "income is low, at -3")
  )
  expect_identical(found$condition[[1L]], "debt == 3.3333333333333335")
  # Lower would help, but a value under most others is not called high.
  model <- by_risk(function(x) {
    ifelse(x$debt < -1, -12, ifelse(x$debt < -0.7, 0.2, -0.2))
  })
  found <- principal_reasons(defer_nearly_all(model), applicant(-0.8))
  expect_identical(found$text, "debt is -0.8")
})

test_that("a row is compared with those on the other side of the threshold", {
  model <- by_risk(function(x) x$debt, threshold = c(bad = 0.2))
  found <- principal_reasons(defer_nearly_all(model), applicant(c(-1, -2)))
  expect_identical(as.character(found$class), c("bad", "good"))
  expect_identical(found$column, c("debt", "debt"))
})

test_that("a clean record is no reason, though no record would be better", {
  set.seed(1)
  draw <- function(gaps) {
    late <- replace(stats::rpois(900L, 0.4), stats::runif(900L) < gaps, NA)
    data.frame(debt = round(stats::rnorm(900L), 1L), late = late)
  }
  risk <- function(x) x$debt + ifelse(is.na(x$late), -4, x$late)
  x <- data.frame(debt = 1.5, late = c(0L, 2L))
  lists <- list(
    rule_set(debt > 9 ~ "bad"), rule_set(debt > 1 & late <= 8 ~ "bad")
  )
  for (rules in lists) {
    found <- principal_reasons(risk_fit(draw(0.2), risk, rules), x)
    expect_identical(found$row[found$column == "late"], 2L)
  }
  rules <- rule_set(debt > 1 & !is.na(late) ~ "bad")
  found <- principal_reasons(risk_fit(draw(0.2), risk, rules), x)
  expect_identical(
    found$condition, c("debt > 1", "debt > 1", "late == 2")
  )
  # Where few have a record, to have one is a reason.
  found <- principal_reasons(risk_fit(draw(0.7), risk, rules), x)
  expect_identical(found$row[found$column == "late"], 1:2)
})

test_that("a barred column is never named, and its rows are counted", {
  fit <- defer_nearly_all(
    by_risk(function(x) x$debt + 3 * (x$job == "cook") - 1),
    rule_columns = c("debt", "age")
  )
  x <- applicant(c(2, 2, -1.5), job = c("cook", "clerk", "cook"))
  words <- c(debt = "Debt", age = "Age")
  expect_message(
    found <- principal_reasons(fit, x, dictionary = words), "For 2 rows"
  )
  expect_identical(found$column, c("debt", "debt", NA))
  expect_identical(found$withheld, c(TRUE, FALSE, TRUE))
  expect_no_match(c(found$text, recourse(fit, x, "good")$.advice), "job|cook")
})

test_that("with costs, a column counts if it moves the expected cost", {
  classes <- c("bad", "good", "refer")
  costs <- matrix(c(0, 1, 1, 5, 0, 5, 5, 5, 0), 3)
  dimnames(costs) <- list(classes, classes)
  # Income never changes the probability of "bad".
  model <- black_box(
    list(), classes = classes, costs = costs,
    predict = function(model, x) {
      good <- 0.95 * pnorm(2 * x$income)
      cbind(bad = 0.05, good = good, refer = 0.95 - good)
    }
  )
  set.seed(1)
  data <- draw_loans(600)
  chances <- as.matrix(predict(model, data, "prob"))
  data$status <- factor(
    apply(chances, 1L, \(prob) sample(classes, 1L, prob = prob)), classes
  )
  found <- principal_reasons(defer_nearly_all(model, data = data), applicant())
  expect_identical(as.character(found$class), "bad")
  expect_identical(found$column, "income")
})

test_that("columns that help only together are found, from classes alone", {
  either <- \(x) ifelse(x$debt > 1.5 | x$income < -1.5, "bad", "good")
  fit <- defer_nearly_all(by_function(either))
  found <- principal_reasons(fit, applicant(c(2, 2), c(0, -2)))
  expect_identical(found$column, c("debt", "debt", "income"))
  expect_identical(found$row, c(1L, 2L, 2L))
})

test_that("a row that no column accounts for is told so", {
  fit <- defer_nearly_all(by_function(\(x) {
    cbind(bad = rep(0.75, nrow(x)), good = 0.25)
  }))
  found <- principal_reasons(fit, applicant())
  expect_identical(found$column, NA_character_)
  expect_match(found$text, "No column")
})

test_that("rule and black box reasons interleave as the rows do", {
  fit <- typed_loan_fit(rule_set(debt > 1 ~ "bad", income > 1 ~ "good"))
  x <- draw_loans(200)
  seed <- .Random.seed
  found <- principal_reasons(fit, x, max_reasons = 2)
  expect_identical(.Random.seed, seed)
  expect_identical(found$rank, sequence(tabulate(found$row, 200L)))
  expect_true(all(tabulate(found$row, 200L) %in% 1:2))
  expect_identical(found$class, predict(fit, x)[found$row])
  deferred <- is.na(predict(fit, x, type = "rule"))
  expect_identical(found$basis[found$rank == 1L] == "black box", deferred)
  expect_setequal(found$basis[deferred[found$row]], "black box")
  local_mocked_bindings(most_scored_cells = 200)
  expect_identical(principal_reasons(fit, x, max_reasons = 2), found)
})

test_that("a score column's reasons are approximate, and never the score", {
  set.seed(1)
  data <- draw_loans(1500)
  data$pd <- default_chance(data)
  fit <- typed_loan_fit(
    rule_set(debt <= -1 ~ "good"), score_column("pd", "bad", 0.3), data
  )
  x <- applicant(c(2, -0.6), c(0.8, -2), 60L)
  x$pd <- default_chance(x)
  found <- principal_reasons(fit, x)
  expect_identical(found$column, c("debt", "income"))
  expect_identical(found$text, c("debt is high, at 2", "income is low, at -2"))
  expect_identical(found$basis, rep("approximate", 2L))
  expect_false(any(found$complete))
  way <- recourse(fit, x, "good")
  expect_identical(way$debt, c(-1, -1))
  expect_identical(way$.checked, c(FALSE, FALSE))
})

test_that("a fit without a summary explains rules, and asks for rows", {
  fit <- typed_loan_fit(rule_set(debt > 1 ~ "bad", income > 1 ~ "good"))
  old <- fit
  old$column_summary <- NULL
  expect_warning(found <- principal_reasons(old, applicant(2)), "reference")
  expect_identical(found$condition, "debt > 1")
  x <- applicant(0, -3, 75L)
  expect_warning(found <- principal_reasons(old, x), "reference")
  expect_identical(found$text, "This fit needs `reference` to give a reason")
  expect_error(recourse(old, x, "good"), "reference")
  rows <- draw_loans(500)
  expect_identical(
    principal_reasons(old, x, reference = rows)$column[[1L]], "income"
  )
  expect_identical(recourse(old, x, "good", reference = rows)$income, 1.01)
})

test_that("reasons quote a labelled column's labels, not its codes", {
  skip_if_not_installed("haven")
  set.seed(1)
  data <- draw_loans(600)
  codes <- c(clerk = 1, cook = 2, nurse = 3, pilot = 4)
  data$job <- haven::labelled(as.double(data$job), codes, label = "Trade")
  model <- by_function(\(x) ifelse(unclass(x$job) == 2, "bad", "good"))
  fit <- typed_loan_fit(rule_set(job == "pilot" ~ "good"), model, data)
  found <- principal_reasons(fit, data[match(c(2, 4), unclass(data$job)), ])
  expect_identical(found$text, c("Trade is \"cook\"", "Trade is \"pilot\""))
})

test_that("fits saved by 0.1.1 get reasons for the rows that rules decide", {
  skip_if_not_installed("rpart")
  saved <- readRDS(test_path("fixtures", "fit-0.1.1-rpart.rds"))
  ruled <- !is.na(saved$augmented$.rule)
  expect_warning(
    found <- principal_reasons(saved$fit, saved$new[ruled, ]), "reference"
  )
  expect_identical(
    found$class[found$rank == 1L], saved$augmented$.pred_class[ruled]
  )
  expect_true(all(found$complete))
})

test_that("a batch has one class, and is full unless it is that class's last", {
  batches <- batches_by_class(c(3L, 1L, 3L, 3L, 1L, 3L, 3L), 2)
  expect_identical(unname(batches), list(c(2L, 5L), c(1L, 3L), c(4L, 6L), 7L))
})
