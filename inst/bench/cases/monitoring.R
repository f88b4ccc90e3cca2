# False alarms and power of monitor_rules(), over 24 simulated months. Tallies
# are drawn directly, as a monitor needs no more.

# Eight rules that decide "good", and deferred rows of either decision.
monitored_list <- data.frame(
  rule = c(1:9, 9L), black_box = c(rep(2L, 9), 1L),
  share = c(0.4, 0.15, 0.1, 0.08, 0.06, 0.04, 0.03, 0.02, 0.06, 0.06),
  error = c(0.14, 0.05, 0.1, 0.2, 0.08, 0.25, 0.15, 0.3, 0.3, 0.3)
)

monitored_fit <- function() {
  x <- data.frame(x = rep(1:10, 10), y = rep(c("bad", "good"), each = 50))
  rules <- lapply(1:8, function(value) x == value ~ "good")
  partialrules::partial_rules(
    y ~ x, x, partialrules::black_box(function(x) rep("good", nrow(x))),
    rules = do.call(partialrules::rule_set, rules), max_loss = Inf
  )
}

# A tally of `rows` a period. `errors` is the first rule's in each period.
draw_tally <- function(rows, errors) {
  cells <- monitored_list
  counts <- vapply(errors, function(first) {
    error <- replace(cells$error, 1L, first)
    c(stats::rmultinom(1L, rows, cells$share * c(1 - error, error)))
  }, numeric(2L * nrow(cells)))
  data.frame(
    rule = cells$rule, truth = c(cells$black_box, 3L - cells$black_box),
    black_box = cells$black_box, period = c(col(counts)), rows = c(counts),
    weight = c(counts), squares = c(counts), heaviest = 1
  )
}

# For each run, the month of its first alarm of `any` kind, and of one about the
# first rule's `error`. That rule has 543 reference rows by default, and 600 a
# month.
simulate_alarms <- function(runs, errors, reference_rows = 1358) {
  internal <- asNamespace("partialrules")
  fit <- monitored_fit()
  months <- replicate(runs, {
    held <- draw_tally(reference_rows, 0.14)
    held$period <- NULL
    reference <- list(tallies = list(held = held, all = held))
    monitor <- internal$add_counts(
      internal$new_monitor(fit, reference, 0.95, "deferred"),
      list(decisions = draw_tally(1500, errors)), seq_along(errors)
    )
    alarms <- partialrules::tidy(monitor, "alarms")
    first <- alarms$rule %in% 1L & alarms$measure == "error"
    c(any = alarms$raised[1L], error = alarms$raised[first][1L])
  })
  as.data.frame(t(months))
}

bench_monitoring <- function(data_dir, runs = 1000) {
  set.seed(1)
  steady <- simulate_alarms(runs, rep(0.14, 24))
  exact <- simulate_alarms(runs, rep(0.14, 24), 1e6)
  rising <- simulate_alarms(runs, rep(c(0.14, 0.22), each = 12))
  delay <- rising$error[which(rising$error > 12)] - 12
  data.frame(
    work = rep(
      c(
        "Monitor 8 steady rules, 1,358 reference rows",
        "Monitor 8 steady rules, a million reference rows",
        "A rule's error rises from 14% to 22% in month 13"
      ),
      c(1, 1, 2)
    ),
    measure = c(
      rep("share of runs with any alarm in 24 months", 2),
      "share of runs that catch it by month 24", "median months to the alarm"
    ),
    value = c(
      mean(!is.na(steady$any)), mean(!is.na(exact$any)), length(delay) / runs,
      stats::median(delay)
    )
  )
}

# The same with weights and groups, on rows. One rule decides the half of the
# rows with `x > 0`, and errs on 15% of them, or on 35% if `shifted`.
draw_people <- function(count, shifted = FALSE, luck = stats::runif(count),
                        x = stats::rnorm(count)) {
  chance <- ifelse(x > 0, if (shifted) 0.35 else 0.15, 0.6)
  data.frame(x = x, y = ifelse(luck < chance, "bad", "good"))
}

# Keeps one good row in five, so the weights depend on the outcome.
sample_goods <- function(rows) {
  rows$w <- ifelse(rows$y == "good", 5, 1)
  rows[stats::runif(nrow(rows)) < 1 / rows$w, ]
}

with_amounts <- function(rows) {
  rows$w <- stats::rlnorm(nrow(rows), 0.3 * (rows$y == "bad"), 0.75)
  rows
}

# Each person has one to five identical rows.
with_copies <- function(rows, copies = sample(5L, nrow(rows), TRUE)) {
  rows$id <- seq_len(nrow(rows))
  rows[rep(rows$id, copies), ]
}

# Each gives the `reference` rows, and a function for a `month` of new ones.
monitor_designs <- local({
  fresh <- function(reference, month = reference) {
    function() {
      list(
        reference = reference(draw_people(6000)),
        month = function(shifted) month(draw_people(1500, shifted))
      )
    }
  }
  list(
    plain = fresh(identity), sampled = fresh(sample_goods),
    population = fresh(sample_goods, identity), amounts = fresh(with_amounts),
    copies = fresh(with_copies),
    both = fresh(function(rows) with_copies(sample_goods(rows))),
    # The same people come back each month, and their luck stays as it was.
    returning = function() {
      x <- stats::rnorm(1500)
      luck <- stats::runif(1500)
      list(
        reference = with_copies(draw_people(6000)),
        month = function(shifted) {
          with_copies(draw_people(1500, shifted, luck, x), 1L)
        }
      )
    }
  )
})

# The shares of runs with a `false` alarm in 12 steady months, with one if the
# weights and groups are `ignored`, and with the shift from month 7 `found`.
simulate_design <- function(design, runs) {
  model <- partialrules::black_box(function(x) ifelse(x$x > 0, "good", "bad"))
  rules <- partialrules::rule_set(x > 0 ~ "good")
  rowMeans(replicate(runs, {
    world <- monitor_designs[[design]]()
    months <- function(at, shifted) {
      do.call(rbind, lapply(at, \(month) cbind(world$month(shifted), month)))
    }
    alarms <- function(rows, columns = names(world$reference)) {
      fit <- partialrules::partial_rules(
        y ~ x, world$reference, model, rules = rules, max_loss = Inf,
        split = c(validation = 0.2, calibration = 0.8),
        weights = if ("w" %in% columns) "w",
        groups = if ("id" %in% columns) "id"
      )
      monitor <- partialrules::monitor_rules(fit, rows, "month")
      partialrules::tidy(monitor, "alarms")
    }
    steady <- months(1:12, FALSE)
    rising <- alarms(rbind(steady[steady$month <= 6, ], months(7:12, TRUE)))
    errs <- rising$rule %in% 1 & rising$measure == "error"
    c(
      false = nrow(alarms(steady)) > 0,
      ignored = nrow(alarms(steady, NULL)) > 0,
      found = any(errs & rising$raised > 6)
    )
  }))
}

bench_monitoring_draws <- function(data_dir, runs = 50) {
  set.seed(1)
  designs <- names(monitor_designs)
  data.frame(
    work = rep(paste("Monitor 12 months of rows:", designs), each = 3L),
    measure = c(
      "share of runs with a false alarm",
      "the same, with weights and groups left out",
      "share of runs that catch an error rising from 15% to 35%"
    ),
    value = c(vapply(designs, simulate_design, numeric(3L), runs))
  )
}

# A lender's book. The fit has 1,900 applicants, and 330 come each month.
draw_applicants <- function(count, moved = 0, worse = 0, uneven = FALSE) {
  x <- data.frame(
    a = stats::rnorm(count, moved), b = stats::rnorm(count),
    c = stats::rnorm(count)
  )
  chance <- stats::plogis(1.6 * x$a + x$b - 0.7 * x$c - 1 + worse)
  x$y <- factor(stats::runif(count) < chance, c(FALSE, TRUE), c("good", "bad"))
  if (!uneven) {
    return(x)
  }
  x$w <- stats::rlnorm(count, 0, 0.5)
  with_copies(x, sample(3L, count, TRUE))
}

# The shares of runs with a false alarm in 24 months, and with an alarm in the
# six months of a shift that follows six steady ones. The black box is `ready`,
# or trained by the fit. `uneven` applicants have weights and several rows.
simulate_book <- function(runs, ready, uneven) {
  logistic <- function(x, y, weights = NULL) {
    stats::glm(y ~ a + b + c, stats::quasibinomial, cbind(x, y), weights)
  }
  months <- function(at, ...) {
    do.call(rbind, lapply(at, function(month) {
      rows <- cbind(draw_applicants(330, ..., uneven = uneven), month)
      if (uneven) rows$id <- rows$id + 330 * month
      rows
    }))
  }
  rowMeans(replicate(runs, {
    other <- draw_applicants(2000)
    fit <- partialrules::partial_rules(
      y ~ a + b + c, draw_applicants(1900, uneven = uneven),
      if (ready) logistic(other[1:3], other$y) else logistic,
      weights = if (uneven) "w", groups = if (uneven) "id"
    )
    alarm <- function(rows, from, approved_only = FALSE) {
      if (approved_only) rows$y[stats::predict(fit, rows) == "bad"] <- NA
      watch <- partialrules::monitor_rules(fit, rows, "month")
      any(partialrules::tidy(watch, "alarms")$raised >= from)
    }
    steady <- months(1:24)
    shifted <- \(...) rbind(steady[steady$month <= 6, ], months(7:12, ...))
    moved <- shifted(moved = 0.4)
    worse <- shifted(worse = 0.75)
    c(
      false = alarm(steady, 1), moved = alarm(moved, 7),
      worse = alarm(worse, 7), moved_approved = alarm(moved, 7, TRUE),
      worse_approved = alarm(worse, 7, TRUE)
    )
  }))
}

bench_monitoring_book <- function(data_dir, runs = 50) {
  found <- c(
    "share of runs with a false alarm in 24 months",
    "share of runs that catch a column moving by 0.4",
    "share of runs that catch log odds rising by 0.75"
  )
  approved <- paste0(found[-1L], ", with outcomes of approved rows only")
  do.call(rbind, Map(function(ready, uneven) {
    set.seed(1)
    data.frame(
      work = paste0(
        "Monitor a book with a black box ", if (ready) "ready" else "to train",
        if (uneven) ", weights and groups"
      ),
      measure = c(found, approved),
      value = unname(simulate_book(runs, ready, uneven))
    )
  }, c(TRUE, FALSE, TRUE, FALSE), c(FALSE, FALSE, TRUE, TRUE)))
}
