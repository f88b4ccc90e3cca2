# Awkward inputs, each through every function that fits a model or reads a fit.

skip_if_not_installed("rpart")

fitters <- list(
  regret = function(...) {
    partial_rules(..., black_box = "rpart", control = tiny_control())
  },
  mistakes = function(...) {
    partial_rules(..., black_box = "rpart", method = "mistakes")
  },
  tree = function(...) partial_tree(..., black_box = "rpart"),
  tuning = function(...) tune_rules(..., min_support = 0.1, max_conditions = 1),
  list = function(...) learn_rules(..., control = tiny_control()),
  box = function(...) fit_black_box(..., method = "rpart")
)

data <- plain_table()
x <- drop_outcome(data)

for (name in names(fitters)) {
  fit <- function(...) withr::with_seed(1, fitters[[name]](...))

  test_that(paste("every kind of table gives the same", name), {
    skip_if_not_installed("tibble")
    skip_if_not_installed("data.table")
    numbers <- data.frame(a = x$a, b = as.double(x$b == "p"))
    expected <- fit(numbers, data$out)
    for (as in list(as.matrix, tibble::as_tibble, data.table::as.data.table)) {
      expect_identical(fit(as(numbers), data$out), expected)
    }
  })

  test_that(paste("what is dropped or may be misread is reported by", name), {
    expect_message(fit(x, replace(data$out, 1:3, NA)), "Dropped 3 rows")
    expect_message(fit(cbind(x, key = paste0("k", 1:120)), data$out), "an id")
    expect_message(fit(cbind(x, gap = NA), data$out), "missing in every row")
    expect_message(fit(cbind(x, n = c("1,5", "2,5")), data$out), "as text")
  })

  test_that(paste("unusable input is refused with its cause by", name), {
    expect_error(fit(x, rep("yes", 120)), "at least two classes")
    expect_error(fit(x, x$a / 7), "continuous")
    expect_error(fit(data.frame(a = paste0(x$a, ";p")), data$out), "read.csv2")
    expect_error(fit(x, data$out, wieghts = 1), "wieghts")
  })
}

test_that("skewed columns and close values are cut where the class changes", {
  pairs <- list(0:1, c(0.7996, 0.8004), 2^24 + 0:1, c(0.3, 0.1 + 0.2))
  rare <- rep(rep(c(FALSE, TRUE), c(19, 1)), 15)
  for (pair in pairs) {
    x <- data.frame(a = pair[rare + 1L])
    for (learn in fitters[c("regret", "mistakes", "tree")]) {
      rules <- withr::with_seed(1, learn(x, rare))$rules
      expect_identical(rules$class[match_rules(rules, x)] == "TRUE", rare)
    }
  }
})

test_that("on random labels, a fit reports the base rate", {
  withr::local_seed(1)
  x <- draw_loans(3000)[1:4]
  y <- stats::runif(3000) < 0.3
  for (learn in fitters[c("regret", "mistakes", "tree")]) {
    expect_lt(abs(glance(learn(x, y))$accuracy - 0.7), 0.06)
  }
})

test_that("every reader of a fit lines new rows up by name and label", {
  loans <- withr::with_seed(1, draw_loans(200))
  fit <- cut_rules(quick_fit(loans, "rpart", method = "mistakes"), rules = 2)
  withr::local_pdf(NULL)
  readers <- list(
    predict, reasons, tradeoff, glance, summary, plot,
    function(fit, new) augment(fit, new)[c(".pred_class", ".reason")],
    function(fit, new) coverage_by_group(fit, new, loans$age > 40)
  )
  for (read in readers) {
    expect_identical(read(fit, rearrange_table(loans)), read(fit, loans))
    expect_no_condition(read(fit, transform(loans, age = age + 0.5)))
    expect_error(read(fit, loans[-3L]), "no column \"age\"")
    warned <- capture_warnings(read(fit, transform(loans, job = "diver")))
    expect_identical(grepl("job.*diver", warned), TRUE)
  }
})

test_that("order, names and labels change no fit, by either method", {
  skip_on_cran()
  for (seed in 1:6) {
    set.seed(seed)
    loans <- draw_loans(400)
    # Unequal weights and wide rules leave no ties.
    loans$weight <- sample(1000:2000, 400)
    loans$role <- roles_in_turn(400)
    fit <- function(loans, names, labels, search = "auto") {
      x <- stats::setNames(loans[names], names(names))
      box <- black_box(function(x) {
        bad <- default_chance(stats::setNames(x, names))
        matrix(c(bad, 1 - bad), ncol = 2, dimnames = list(NULL, labels))
      })
      fit <- partial_rules(
        x, labels[loans$status], box, 0.02, split = loans$role,
        weights = loans$weight, method = c("regret", "mistakes")[seed %% 2 + 1],
        min_support = 0.25, max_rules = 2, max_conditions = 2,
        control = rule_control(search = search, synthetic_rows = 0)
      )
      decided <- match(predict(fit, x), labels)
      list(tradeoff(fit), decided[order(as.integer(rownames(loans)))])
    }
    names <- stats::setNames(nm = names(loans)[1:4])
    renamed <- stats::setNames(rev(names), c("if", "a b", "paid=TRUE", "y"))
    expect_equal(
      fit(loans[sample(400), ], renamed, c("<=50K", "owner's")),
      fit(loans, names, c("bad", "good"))
    )
    # A beam takes the classes in turn, so their order may steer it.
    expect_equal(
      fit(loans[sample(400), ], renamed, c("owner's", "<=50K"), "exact"),
      fit(loans, names, c("bad", "good"), "exact")
    )
  }
})

test_that("threads and instruction sets change no fit", {
  loans <- withr::with_seed(1, draw_loans(300))
  for (method in c("regret", "mistakes")) {
    fit <- function(...) {
      control <- tiny_control(...)
      quick_fit(loans, method = method, control = control)[c("rules", "losses")]
    }
    expected <- fit(threads = 1)
    for (set in instruction_sets_cpp()) {
      expect_identical(fit(threads = 2, instructions = set), expected)
    }
  }
})
