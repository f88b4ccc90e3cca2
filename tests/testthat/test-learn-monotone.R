# Along each column in `monotone`, does any row step away from its class, in the
# order of the other class, undecided, that class?
steps_back <- function(decide, x, monotone) {
  any(vapply(names(monotone), function(name) {
    values <- sort(unique(x[[name]]))
    moved <- x[rep(seq_len(nrow(x)), each = length(values)), ]
    moved[[name]] <- rep(values, nrow(x))
    rank <- 2 * (decide(moved) == monotone[[name]]) - 1
    any(diff(matrix(replace(rank, is.na(rank), 0), length(values))) < 0)
  }, NA))
}

# A small table, with a direction for each column that has an order.
monotone_case <- function(seed) {
  set.seed(seed)
  x <- small_table(80, 3)
  x$count <- sample(6, 80, TRUE)
  ordered <- !vapply(x, function(v) is.factor(v) && !is.ordered(v), NA)
  towards <- sample(c("A", "B"), sum(ordered), TRUE)
  list(
    x = x, y = noisy_classes(x, 2),
    monotone = stats::setNames(towards, names(x)[ordered])
  )
}

test_that("both learners obey monotone, with every search", {
  skip_on_cran()
  unbound <- 0
  for (seed in 1:8) {
    case <- monotone_case(seed)
    learn <- function(...) {
      rules <- learn_rules(case$x, case$y, ..., max_conditions = 2)
      function(x) rules$class[match_rules(rules, x)]
    }
    for (method in c("regret", "mistakes")) {
      for (search in c("auto", "exact", "beam", "bitset", "histogram")) {
        decide <- learn(
          method, monotone = case$monotone, control = control_using(search)
        )
        expect_false(steps_back(decide, case$x, case$monotone))
      }
      unbound <- unbound + steps_back(learn(method), case$x, case$monotone)
    }
  }
  expect_gt(unbound, 12)
})

# For each class, the rows that meet each allowed rule of up to two conditions,
# and the `size` of each. A condition is allowed if no step towards the class
# leaves it.
slow_monotone_rules <- function(x, monotone) {
  lapply(c(A = "A", B = "B"), function(class) {
    family <- do.call(cbind, lapply(names(x), function(name) {
      met <- slow_family(x[name])
      if (!name %in% names(monotone)) {
        return(met)
      }
      steps <- diff(0 + met[order(x[[name]], na.last = NA), , drop = FALSE])
      away <- if (monotone[[name]] == class) steps < 0 else steps > 0
      met[, colSums(away) == 0, drop = FALSE]
    }))
    pairs <- utils::combn(ncol(family), 2L)
    list(
      met = cbind(family, family[, pairs[1, ]] & family[, pairs[2, ]]),
      size = rep(1:2, c(ncol(family), ncol(pairs)))
    )
  })
}

test_that("the exact searches find the best allowed rule of brute force", {
  for (seed in 1:15) {
    case <- monotone_case(seed)
    x <- case$x
    every <- slow_monotone_rules(x, case$monotone)
    best <- function(merit) max(unlist(Map(merit, every, names(every))))
    for (search in c("bitset", "histogram")) {
      control <- control_using(search)
      rule <- learn_rules(
        x, case$y, "mistakes", min_support = 0.2, max_rules = 1,
        monotone = case$monotone, control = control
      )
      expect_equal(tidy(rule)$accuracy, best(function(rules, class) {
        rows <- colSums(rules$met)
        (colSums(rules$met & case$y == class) / rows)[rows >= 16]
      }))
      settings <- learn_settings(
        c("A", "B"), max_rules = 1, max_conditions = 2,
        monotone = case$monotone, control = control
      )
      problem <- learner_problem(learner_rows(x, case$y), settings)
      gain <- function(met, class, size) {
        c(crossprod(met, 0.25 - (case$y != class))) -
          20 * problem$rule_charge * (1 + tuned$condition_charge * size)
      }
      found <- improve_lists(problem, 0.25, work = 0)[[1]]
      rule <- engine_rule_set(found, problem)
      expect_equal(
        sum(if (length(rule) > 0L) {
          gain(match_rules(rule, x, "all"), paste(rule$class), rule$sizes)
        }),
        max(0, best(function(rules, class) gain(rules$met, class, rules$size))),
        tolerance = 1e-4
      )
    }
  }
})

loans <- withr::with_seed(1, draw_loans(400))

test_that("a ready rule that goes against monotone is refused", {
  data <- transform(loans, late = debt > 0)
  data$grade <- as.ordered(cut(data$debt, 3, c("a", "b", "c")))
  fit <- function(rules) {
    allow_lost_class(quick_fit(
      data, rules = rules, max_loss = Inf,
      monotone = c(debt = "bad", late = "bad", grade = "bad", age = "good")
    ))
  }
  expect_no_error(fit(rule_set(
    debt > 1 & late ~ "bad", grade %in% c("b", "c") & age < 30 ~ "bad",
    grade != "c" & !late ~ "good", is.na(debt) & income > 0 ~ "bad"
  )))
  against <- rule_set(
    debt > 1 ~ "good", debt > 0 & debt <= 1 ~ "bad", !late ~ "bad",
    grade == "b" ~ "bad", grade != "b" ~ "good", age == 80 ~ "good"
  )
  for (i in seq_along(against)) {
    expect_error(fit(against[i]), "Rule 1 of `rules` goes against `monotone`")
  }
})

test_that("only the xgboost that is fitted here goes untested, and it obeys", {
  skip_if_not_installed("xgboost")
  monotone <- c(age = "good", debt = "bad")
  fit <- quick_fit(loans, "xgboost", monotone = monotone)
  decide <- function(x) predict(fit, x)
  expect_false(steps_back(decide, loans[1:100, ], monotone))
  expect_match(printed_text(fit), "So does the black box")
  other <- withr::with_seed(2, draw_loans(400))
  free <- fit_black_box(other[1:4], other$status, "xgboost")
  expect_warning(
    quick_fit(loans, free, monotone = c(debt = "good")), "breaches `monotone`"
  )
})

test_that("a black box's breaches are counted on the held-out rows", {
  dips <- black_box(function(x) {
    ifelse(x$debt > 0 & (x$job != "cook" | x$debt < 1), "bad", "good")
  })
  role <- roles_in_turn(400)
  fit <- function(box) {
    quick_fit(loans, box, split = role, monotone = c(debt = "bad"))
  }
  cooks <- sum(loans$job[role == "calibration"] == "cook")
  expect_warning(fit(dips), paste(cooks, "of 80 held-out rows in debt"))
  expect_match(printed_text(fit(loan_oracle())), "kept to it on 80")
})

test_that("a bad monotone is named", {
  learn <- function(monotone, y = loans$status) {
    learn_rules(loans[1:4], y, monotone = monotone)
  }
  expect_error(learn("bad"), "`monotone` must be classes named by column")
  expect_error(learn(c(debt = "poor")), "`monotone` names \"poor\"")
  expect_error(learn(c(dept = "bad")), "`monotone` names \"dept\"")
  expect_error(learn(c(job = "bad")), "\"job\", whose categories have no")
  expect_error(learn(c(debt = "cook"), loans$job), "needs two classes")
})
