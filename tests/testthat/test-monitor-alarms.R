simulation <- new.env()
sys.source(
  system.file("bench", "cases", "monitoring.R", package = "partialrules"),
  simulation
)

test_that("false alarms are rare, and a rise in error is caught", {
  skip_on_cran()
  set.seed(1)
  steady <- simulation$simulate_alarms(100, rep(0.14, 24))
  expect_lte(mean(!is.na(steady$any)), 0.05)
  rising <- simulation$simulate_alarms(100, rep(c(0.14, 0.22), each = 12))
  expect_gte(mean(rising$error %in% 13:24), 0.5)
})

test_that("alarms keep their level with weights and groups, and find a shift", {
  skip_on_cran()
  set.seed(1)
  for (design in c("sampled", "returning")) {
    alarms <- simulation$simulate_design(design, runs = 6)
    expect_identical(alarms[["false"]], 0)
    expect_gte(alarms[["found"]], 0.8)
  }
})

test_that("a lender's book is quiet, and shows both of its shifts", {
  skip_on_cran()
  set.seed(1)
  alarms <- simulation$simulate_book(2, ready = TRUE, uneven = FALSE)
  expect_identical(unname(alarms[c("false", "moved", "worse")]), c(0, 1, 1))
})

# The series of one test, of plain rows.
one_series <- function(hits, trials, reference, risk, run = 1 + 0 * hits) {
  sums <- function(hits, trials) {
    parts <- list(
      hits = hits, misses = trials - hits, open = 0 * hits, unplaced = 0 * hits
    )
    lapply(parts, function(part) matrix(part, length(part), 3))
  }
  list(
    tests = data.frame(risk = risk, falls = TRUE), unit = 1 + 0 * hits,
    reference = sums(reference[[1]], reference[[2]]),
    live = sums(hits, trials), run = run, stake = start_stakes(seq_along(hits))
  )
}

test_that("the evidence is the mixture that the help describes", {
  hits <- c(10, 0, 25, 14, 31)
  trials <- c(100, 0, 120, 60, 90)
  risk <- 0.01
  chances <- c(risk * c(0.4, 2, 10), 1)
  slow <- function(now, k, rises, run) {
    side <- if (rises) "less" else "greater"
    test <- binom.test(40, 300, 0.5, side, 1 - chances[[k]])
    null <- test$conf.int[[1 + rises]]
    odds <- c(1.1, 1.25, 1.5, 2, 3, 6, 20)^(if (rises) 1 else -1)
    starts <- match(run[[now]], run):now
    ratios <- vapply(starts, function(start) {
      chance <- function(p) prod(dbinom(hits, trials, p)[start:now])
      mean(vapply(plogis(qlogis(null) + log(odds)), chance, 0)) / chance(null)
    }, 0)
    wealth <- sum(24 / ((23 + starts) * (24 + starts)) * ratios)
    wealth / (5 / risk * diff(chances)[[k]])
  }
  for (rises in c(TRUE, FALSE)) {
    for (run in list(rep(1, 5), 1:5, c(1, 1, 2, 2, 2))) {
      least <- function(now) min(vapply(1:3, \(k) slow(now, k, rises, run), 0))
      series <- one_series(hits, trials, c(40, 300), 2 * risk, run)
      expect_equal(
        c(log_evidence(series, falls = !rises)), log(vapply(1:5, least, 0))
      )
    }
  }
})

test_that("a test keeps its risk, however many new rows there are", {
  skip_on_cran()
  # So many that they show the true rate, and only the reference is in doubt.
  alarmed <- vapply(0:200, function(hits) {
    series <- one_series(rep(2e5, 3), rep(1e6, 3), c(hits, 200), 0.1)
    any(log_evidence(series) >= 0)
  }, NA)
  chance <- sum(dbinom(0:200, 200, 0.2)[alarmed])
  expect_lte(chance, 0.05)
  expect_gt(chance, 0.005)
})

test_that("the rate that could be caught is caught about half the time", {
  skip_on_cran()
  set.seed(1)
  series <- function(rate) {
    one_series(rbinom(6, 300, rate), rep(300, 6), c(60, 400), 0.01)
  }
  rate <- catchable_rates(series(0.15))
  caught <- function(rate) {
    mean(replicate(100, any(log_evidence(series(rate)) >= 0)))
  }
  expect_gte(caught(rate), 0.4)
  expect_lte(caught(rate - 0.015), 0.25)
})

test_that("the tests' risks add up to the level, and most go to the book", {
  fit <- watched_fit()
  for (asked in c("deferred", "all")) {
    monitor <- monitor_rules(
      fit, live_loans(rows = 60), "month", level = 0.9, black_box = asked
    )
    tests <- monitor_series(monitor)$tests
    expect_equal(sum(tests$risk), 0.1)
    expect_gt(sum(tests$risk[in_book(tests, fit)]), 0.07)
  }
})

test_that("outcomes that come sooner when they are bad raise no alarm", {
  fit <- watched_fit()
  live <- live_loans(FALSE)
  live$status[live$status == "good" & live$month > 2] <- NA
  expect_identical(nrow(tidy(monitor_rules(fit, live, "month"), "alarms")), 0L)
})
