test_that("dummies and recodings are linked, and unrelated flags are not", {
  set.seed(1)
  home <- sample(3L, 600L, TRUE)
  job <- sample(4L, 600L, TRUE)
  school <- c(4, sample(3, 599L, TRUE))
  x <- data.frame(
    own = +(home == 1L), rent = +(home == 2L), other = +(home == 3L),
    car = stats::rbinom(600L, 1L, 0.4), cook = job == 1L, clerk = job == 2L,
    school = factor(letters[school]), years = 20 - 3 * school,
    pay = stats::runif(600L), ill = 1:600 <= 6L, late = 1:600 %in% 7:12
  )
  x$twice <- 2 * x$pay
  linked <- find_linked(x[setdiff(names(x), c("ill", "late"))])
  expect_identical(lapply(linked, `[[`, "names"), list(
    c("own", "rent", "other"), c("cook", "clerk"), c("school", "years")
  ))
  expect_identical(linked[[1L]]$settings, diag(3)[3:1, ])
  expect_identical(linked[[2L]]$settings, rbind(0, 0:1, 1:0))
  # The fourth school has one row.
  expect_identical(linked[[3L]]$settings, cbind(1:3, c(17, 14, 11)))
  expect_length(find_linked(x[c("ill", "late")]), 0L)
})
