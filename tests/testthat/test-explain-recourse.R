# What it costs to change `from` to each of the grid's values in one column, or
# Inf where that is not allowed.
slow_change_costs <- function(world, name, from, limits) {
  seen <- world$seen[[name]]
  to <- world$grid[[name]]
  if (name == "job") {
    change <- rep(NA, length(to))
  } else if (name == "flag") {
    change <- to - from
  } else {
    shares <- prop.table(table(world$train[[name]]))
    ranks <- as.vector(cumsum(shares) - shares / 2)
    own <- mean(ranks[if (identical(from, 1.5)) 2:3 else match(from, seen)])
    change <- ranks[match(to, seen)] - own
  }
  allowed <- to %in% seen & !name %in% limits$fixed
  if (name %in% names(limits$direction)) {
    sign <- if (limits$direction[[name]] == "increase") 1 else -1
    allowed <- allowed & !is.na(change) & sign * change > 0
  }
  bounds <- limits$bounds[[name]]
  if (is.numeric(bounds)) {
    allowed <- allowed & to >= bounds[[1L]] & to <= bounds[[2L]]
  } else if (!is.null(bounds)) {
    allowed <- allowed & to %in% bounds
  }
  costs <- replace(abs(change), is.na(change), 1)
  replace(replace(costs, !allowed, Inf), to %in% from, 0)
}

random_limits <- function(world) {
  some <- function(x) x[stats::runif(length(x)) < 0.25]
  ways <- sample(c("increase", "decrease"), 4L, TRUE)
  names(ways) <- c("count", "rate", "grade", "flag")
  list(
    fixed = some(names(world$seen)),
    direction = some(ways),
    bounds = some(list(
      count = sort(sample(-1:12 / 2, 2L)), rate = c(0.25, 0.5),
      grade = sample(world$seen$grade, 2L), job = sample(world$seen$job, 2L)
    )),
    max_changes = sample(c(1, 2, Inf), 1L)
  )
}

test_that("recourse is valid, allowed and the least, by brute force", {
  skip_on_cran()
  worlds <- lapply(c("a", "b"), small_world)
  world <- worlds[[1L]]
  key <- function(x) do.call(paste, x[names(world$grid)])
  keys <- key(world$grid)
  faults <- character()
  changes <- integer()
  for (seed in 1:200) {
    to <- seed %% 2L + 1L
    case <- random_list(worlds[[to]], seed)
    limits <- random_limits(world)
    others <- which(!case$outcome %in% c(0L, to))
    rows <- others[sample.int(length(others), min(6L, length(others)))]
    found <- suppressMessages(without_novelty_warnings(do.call(
      recourse, c(list(case$fit, world$grid[rows, ], letters[[to]]), limits)
    )))
    ends <- match(key(found), keys)
    for (i in seq_along(rows)) {
      from <- lapply(world$grid, `[[`, rows[[i]])
      costs <- Map(
        slow_change_costs, list(world), names(from), from, list(limits)
      )
      count <- Reduce(`+`, lapply(costs, `>`, 0))
      total <- Reduce(`+`, costs)
      total[count > limits$max_changes] <- Inf
      goal <- if (any(is.finite(total[case$outcome == to]))) to else 0L
      total[case$outcome != goal] <- Inf
      end <- ends[[i]]
      right <- if (is.finite(min(total))) {
        abs(c(total[end], found$.distance[[i]]) - min(total)) < 1e-9 &
          found$.changes[[i]] == count[end] &
          identical(found$.rule[[i]], case$rule[end])
      } else {
        is.na(found$.changes[[i]]) && end == rows[[i]]
      }
      faults <- c(faults, if (!isTRUE(all(right))) paste(seed, i))
    }
    changes <- c(changes, found$.changes)
  }
  expect_identical(faults, character())
  expect_gt(min(sum(is.na(changes)), table(changes)[c("1", "2")]), 50)
})

test_that("advice passes strict bounds by one step, and states them", {
  fit <- typed_loan_fit(rule_set(
    debt > 1 ~ "bad", age > 50.5 & job == "nurse" ~ "good"
  ), by_risk(function(x) 4 * (x$debt - 1.005)))
  x <- applicant(c(2, -2, 3), 0, c(20L, 20L, 90L), c("cook", "cook", "nurse"))
  found <- recourse(fit, x, "good")
  expect_identical(found$age, c(51L, 20L, 90L))
  expect_identical(found$.changes, c(3L, 0L, 1L))
  expect_identical(found$.rule, c(2L, NA, 2L))
  expect_identical(found$.checked, c(TRUE, NA, TRUE))
  expect_identical(found$.advice, c(
    paste(
      "Lower debt from 2 to at most 1. Raise age from 20 to at least 51.",
      "Change job from \"cook\" to \"nurse\"."
    ),
    "No change is needed.", "Lower debt from 3 to at most 1."
  ))
  expect_identical(recourse(fit, x[2L, ], "bad")$debt, 1.01)
  stuck <- recourse(fit, x, "good", fixed = "debt")
  expect_identical(stuck$.changes, c(NA, 0L, NA))
  expect_identical(stuck[names(x)], x)
  expect_identical(recourse(fit, x[0L, ], "good"), found[0L, ])
})

test_that("the black box agrees with advice, which goes little further", {
  fit <- typed_loan_fit(rule_set(debt <= 1 ~ "good", TRUE ~ "bad"))
  x <- draw_loans(2000)
  x <- x[x$debt > 1, ]
  found <- recourse(fit, x, "good")
  expect_true(all(default_chance(found) <= 0.5 & found$debt <= 1))
  expect_true(all(found$income >= x$income & found$age >= x$age))
  # Alone, debt must fall to where the log odds are 0, or to the rule's cut.
  edge <- pmin(1, x$debt - stats::qlogis(default_chance(x)) / 2)
  alone <- recourse(fit, x, "good", fixed = c("income", "age", "job"))
  usual <- edge > -1
  expect_gt(sum(edge[usual] < 0.5), 50L)
  expect_true(all((edge - alone$debt)[usual] >= 0))
  expect_lt(max((edge - alone$debt)[usual]), 0.3)
  expect_identical(recourse(fit, x[7L, ], "good"), found[7L, ])
})

test_that("a bound is worded as its rule is, and values are short", {
  said <- function(rules, income) {
    fit <- typed_loan_fit(rules, always("good"))
    recourse(fit, applicant(income = income), "good")$.advice
  }
  expect_identical(
    said(rule_set(income > 1 ~ "good", TRUE ~ "bad"), c(1 / 3, 1)),
    paste("Raise income from", c("0.3333", "1"), "to above 1.")
  )
  expect_identical(
    said(rule_set(income < 1 ~ "good", TRUE ~ "bad"), c(2, Inf)),
    paste("Lower income from", c("2", "Inf"), "to below 1.")
  )
  # Rounded, the row would seem to be there already.
  expect_identical(
    said(rule_set(income >= 1 ~ "good", TRUE ~ "bad"), 0.99999),
    "Raise income from 0.99999 to at least 1."
  )
})

test_that("advice stops on a cut, and not a fraction short of it", {
  set.seed(1)
  x <- data.frame(use = stats::runif(900L, 0, 10))
  rules <- rule_set(use > 9 ~ "bad", use <= 5 ~ "good", use <= 8 ~ "good")
  fit <- risk_fit(x, \(x) ifelse(x$use > 5.01, 2, -2), rules)
  found <- recourse(fit, data.frame(use = 9.5), "good")
  expect_identical(found$use, 5)
  expect_identical(found$.advice, "Lower use from 9.5 to at most 5.")
})

test_that("advice sets no limit on improving, and promises none", {
  set.seed(1)
  x <- data.frame(use = sample(c(0:20, NA), 900L, TRUE))
  said <- function(low_risk) {
    risks <- rep(c(low_risk, -2, 9), c(5L, 10L, 1L))
    risk <- \(x) risks[match(x$use, 0:14, 16L)]
    fit <- risk_fit(x, risk, rule_set(use <= 14 ~ "good"))
    recourse(fit, data.frame(use = c(19L, NA)), "good")$.advice
  }
  supply <- "Supply use, which must be at most 14."
  expect_identical(said(-2), c("Lower use from 19 to at most 14.", supply))
  expect_identical(said(0.5), c("Lower use from 19 to 14.", supply))
  expect_match(said(9)[[2L]], "must be at least [5-7] and at most 14.")
})

test_that("a gap is to be supplied, and limited only where that matters", {
  set.seed(1)
  x <- data.frame(
    worth = sample(c(1:20, NA, NA), 900L, TRUE),
    job = sample(c("clerk", "cook", "nurse", NA), 900L, TRUE)
  )
  said <- function(refused) {
    risk <- \(x) ifelse(is.na(x$worth) | x$job %in% refused, 2, -2)
    fit <- risk_fit(x, risk, rule_set(is.na(worth) ~ "bad"))
    new <- data.frame(worth = c(NA, 5L), job = c("clerk", NA))
    suppressMessages(recourse(fit, new, "good"))$.advice
  }
  expect_identical(said(NA), c("Supply worth.", "Supply job."))
  expect_identical(
    said(c(NA, "cook"))[[2L]],
    "Supply job, which must be one of \"clerk\", \"nurse\"."
  )
})

test_that("advice never goes the way that the black box dislikes", {
  fit <- typed_loan_fit(rule_set(debt > 1.5 ~ "good", debt <= -1 ~ "good"))
  found <- recourse(fit, applicant(1.4, 1), "good")
  expect_identical(found$.advice, "Lower debt from 1.4 to at most -1.")
})

test_that("advice names no code, and no value in a gulf", {
  set.seed(1)
  x <- data.frame(months = sample(c(-8, 0:9, 999), 900L, TRUE))
  risk <- function(x) ifelse(x$months %in% 0:6, 2, -2)
  fit <- risk_fit(x, risk, rule_set(months <= -1 ~ "good", months > 6 ~ "good"))
  zero <- data.frame(months = 0)
  expect_identical(recourse(fit, zero, "good")$months, 7)
  expect_identical(
    recourse(fit, zero, "good", bounds = list(months = c(10, NA)))$.changes,
    NA_integer_
  )
})

test_that("columns that spell one category move together", {
  set.seed(1)
  home <- sample(3L, 900L, TRUE)
  school <- sample(3L, 900L, TRUE)
  x <- data.frame(
    own = +(home == 1L), rent = +(home == 2L), other = +(home == 3L),
    school = factor(letters[school]), years = 4L * school
  )
  risk <- function(x) 3 - 2 * x$own - 2 * (x$years > 8)
  fit <- risk_fit(x, risk, rule_set(own > 0 & years > 8 ~ "good"))
  found <- recourse(fit, x, "good")
  expect_identical(nrow(unique(found[names(x)])), 1L)
  expect_identical(found$.changes, (home != 1L) + (school != 3L))
  held <- recourse(fit, x, "good", fixed = "rent")
  expect_identical(is.na(held$.changes), home != 1L)
})

test_that("where no rule can be reached, advice rests on the black box", {
  beyond <- typed_loan_fit(rule_set(age > 80 ~ "good"))
  found <- recourse(beyond, applicant(3), "good")
  expect_lte(found$age, 80L)
  expect_identical(found$.rule, NA_integer_)
  expect_lte(default_chance(found), 0.5)
  bare <- typed_loan_fit(rule_set(TRUE ~ "bad"))
  expect_message(found <- recourse(bare, applicant(3), "good"), "No rule")
  expect_identical(found$.changes, NA_integer_)
  expect_identical(recourse(bare, applicant(3), "bad")$.changes, 0L)
})

test_that("changed columns keep their types and attributes", {
  set.seed(1)
  grades <- c("C", "B", "A")
  data <- transform(
    draw_loans(600), since = as.Date("2020-01-01") + 1:600,
    seen = as.POSIXct("2021-01-01", tz = "Asia/Tokyo") + 1:600,
    grade = ordered(sample(grades, 600, TRUE), grades),
    noise = stats::rnorm(600)
  )
  # The row to change has a gap, so it is deferred.
  box <- by_function(function(x) ifelse(is.na(x$age), "bad", "good"))
  fit <- typed_loan_fit(model = box, data = data, rule_set(
    since > as.Date("2020-06-30") & grade >= "B" & noise > 0.5 & age > 30 &
      seen > as.POSIXct("2021-01-01 00:01:00", tz = "Asia/Tokyo") ~ "good",
    TRUE ~ "bad"
  ))
  x <- data[1L, ]
  x$grade <- ordered("C", c("C", "A"))
  x$noise <- structure(0, label = "Noise", class = "measured")
  x$age <- NA
  found <- suppressWarnings(recourse(fit, x, "good"))
  expect_identical(found$since, as.Date("2020-07-01"))
  expect_identical(found$seen, data$seen[61L])
  expect_identical(found$grade, ordered("B", grades))
  expect_identical(attributes(found$noise), attributes(x$noise))
  expect_identical(as.double(found$noise), 0.5001)
  expect_lt(abs(found$age - stats::median(data$age)), 4)
  expect_match(found$.advice, "Supply age, which must be at least 31\\.")
  expect_identical(predict(fit, found, type = "rule"), 1L)
  late <- list(since = as.Date(c("2020-12-24", NA)))
  expect_identical(
    suppressWarnings(recourse(fit, x, "good", bounds = late))$since,
    late$since[[1L]]
  )
})

test_that("bad arguments to recourse() are named", {
  fit <- typed_loan_fit(rule_set(debt > 1 ~ "bad"))
  refused <- function(message, to = "good", ...) {
    expect_error(recourse(fit, applicant(), to, ...), message)
  }
  refused("not \"fine\"", "fine")
  refused("one class", c("bad", "good"))
  refused("\"wage\"", fixed = "wage")
  refused("names of columns", fixed = 1)
  refused("named by column", fixed = "")
  refused("named by column", direction = "increase")
  refused("not \"up\"", direction = c(debt = "up"))
  refused("no order", direction = c(job = "increase"))
  refused("must be a list", bounds = c(debt = 1))
  refused("two numbers", bounds = list(debt = c(2, 1)))
  refused("two numbers", bounds = list(debt = c("1", "2")))
  refused("unknown value \"king\"", bounds = list(job = "king"))
  refused("whole number", max_changes = -1)
  refused("must be empty", fix_columns = "debt")
})

test_that("advice on whole numbers names a whole number", {
  set.seed(1)
  x <- data.frame(level = sample(0:3, 600, TRUE))
  said <- function(risk, rules, level) {
    recourse(risk_fit(x, risk, rules), data.frame(level), "good")$.advice
  }
  rising <- rule_set(level > 0 ~ "good", TRUE ~ "bad")
  expect_identical(
    said(\(x) 1 - 2 * x$level, rising, 0L),
    "Raise level from 0 to at least 1."
  )
  expect_identical(
    said(\(x) c(3, -3, 1, 1)[x$level + 1L], rising, 0L),
    "Raise level from 0 to 1."
  )
  falling <- rule_set(level < 3 ~ "good", TRUE ~ "bad")
  expect_identical(
    said(\(x) 2 * x$level - 5, falling, 3L),
    "Lower level from 3 to at most 2."
  )
})

test_that("advice goes on to a peak, though the values past it do harm", {
  set.seed(1)
  x <- data.frame(level = sample(0:3, 600, TRUE))
  risk <- \(x) c(3, 0.1, -0.1, 1)[x$level + 1L]
  fit <- risk_fit(x, risk, rule_set(level > 0 ~ "good", TRUE ~ "bad"))
  expect_identical(recourse(fit, data.frame(level = 0L), "good")$level, 2L)
})

test_that("nobody is told to make a value blank, and a blank is a gap", {
  set.seed(1)
  labels <- c("", "clerk", "cook", "nurse")
  for (kind in list(identity, \(job) ordered(job, labels[c(2, 1, 4, 3)]))) {
    x <- data.frame(job = kind(sample(labels, 600, TRUE)))
    said <- function(rules, job, blank = -4) {
      risk <- \(x) c(blank, 2, -2, -1)[match(x$job, labels)]
      recourse(risk_fit(x, risk, rules), data.frame(job), "good")
    }
    found <- said(rule_set(job != "clerk" ~ "good", TRUE ~ "bad"), "clerk")
    expect_in(found$job, c("cook", "nurse"))
    found <- said(rule_set(job == "" ~ "good", TRUE ~ "bad"), "clerk")
    expect_identical(found$.changes, NA_integer_)
    found <- said(rule_set(job == "" ~ "bad", TRUE ~ "good"), "", blank = 3)
    expect_match(found$.advice, "^Supply job \\(now blank\\), which must be ")
  }
})
