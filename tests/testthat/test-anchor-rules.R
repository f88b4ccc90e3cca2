loan_table <- function(rows = 400) {
  data.frame(
    job = sample(c("clerk", "owner's", "<b>"), rows, TRUE),
    age = sample(c(20L, 30L, 40L, 50L), rows, TRUE),
    since = as.Date("2020-01-01") + sample(0:3, rows, TRUE),
    grade = ordered(sample(3, rows, TRUE), labels = c("low", "mid", "top")),
    income = sample(c(1, 2, 3, NA), rows, TRUE),
    paid = sample(c(TRUE, FALSE), rows, TRUE)
  )
}

meets_own_anchor <- function(anchors, x) {
  met <- match_rules(anchors, x, "all")
  met[cbind(seq_len(nrow(x)), row_anchors(anchors)$rule)]
}

test_that("a planted rule is the anchor, on each type of column", {
  withr::local_seed(1)
  x <- loan_table()
  planted <- list(
    'job == "<b>" & age > 30' = function(x) x$job == "<b>" & x$age > 35,
    "20 < age <= 30" = function(x) x$age == 30L,
    "since <= 2020-01-01" = function(x) x$since == as.Date("2020-01-01"),
    'grade > "mid" & paid is TRUE' = function(x) x$grade > "mid" & x$paid,
    "income is missing" = function(x) is.na(x$income)
  )
  for (text in names(planted)) {
    yes <- planted[[text]](x)
    anchors <- anchor_rules(x, decides(planted[[text]]))
    rows <- row_anchors(anchors)
    expect_identical(unique(rows$text[yes]), text)
    expect_identical(unique(rows$precision[yes]), 1)
    expect_equal(unique(rows$coverage[yes]), mean(yes))
    expect_identical(rows$class == "yes", yes)
    expect_true(all(meets_own_anchor(anchors, x)))
  }
})

test_that("precision is that of perturbed rows, not of rows that meet a rule", {
  withr::local_seed(2)
  # `copy` never differs from `a` in real rows, but the model ignores it.
  x <- data.frame(copy = rep(0:1, 100), a = rep(0:1, 100))
  anchors <- anchor_rules(x, decides(function(x) x$a == 1))
  expect_setequal(format(anchors), c("a == 0", "a == 1"))
})

test_that("estimates and bounds agree with the exact precision", {
  withr::local_seed(3)
  x <- expand.grid(a = 1:8, b = 1:8, c = 1:8, d = 1:4)
  bb <- decides(function(x) x$a + x$b + x$c / 2 + x$d / 2 > 12)
  for (beam_width in c(1, 3)) {
    anchors <- anchor_rules(
      x[sample(nrow(x), 60), ], bb, x, precision = 0.8, beam_width = beam_width
    )
    # On a full grid, perturbed rows are uniform over those that meet the rule.
    met <- match_rules(anchors, x, "all")
    exact <- colSums(met & outer(predict(bb, x), anchors$class, "==")) /
      colSums(met)
    found <- tidy(anchors)
    expect_gt(nrow(found), 5)
    expect_equal(found$coverage, colMeans(met))
    expect_lt(mean(abs(found$precision - exact)), 0.025)
    expect_gte(mean(found$precision_lower <= exact), 0.9)
    accepted <- found$status == "target met"
    expect_gt(min(found$precision_lower[accepted]), 0.8)
    expect_gte(mean(exact[accepted] >= 0.8), 0.9)
  }
})

# On a full grid, perturbed rows are uniform over those that meet the rule.
grid_precision <- function(conditions, grid, is_class) {
  met <- Map(function(column, op, value) {
    match.fun(op)(grid[[column]], value)
  }, conditions$column, conditions$op, conditions$value)
  mean(is_class[Reduce(`&`, met, TRUE)])
}

test_that("an anchor needs each condition, and its bound still holds", {
  skip_on_cran()
  withr::local_seed(13)
  grid <- expand.grid(rep(list(1:3), 7))
  spare <- covers <- NULL
  for (trial in 1:12) {
    slopes <- stats::rnorm(7)
    score <- function(x) drop((as.matrix(x) - 2) %*% slopes)
    bb <- decides(function(x) score(x) > 1)
    anchors <- anchor_rules(grid[sample(nrow(grid), 15), ], bb, grid)
    class <- predict(bb, grid)
    for (i in seq_along(anchors)) {
      conditions <- anchors[i]$conditions
      is_class <- class == anchors$class[[i]]
      exact <- grid_precision(conditions, grid, is_class)
      covers <- c(covers, anchors$measures$precision_lower[[i]] <= exact)
      spare <- c(spare, vapply(seq_len(nrow(conditions)), function(k) {
        grid_precision(conditions[-k, ], grid, is_class)
      }, 0))
    }
  }
  expect_gt(length(covers), 80)
  expect_gte(mean(covers), 0.95)
  expect_lt(max(spare), 0.93)
})

test_that("a condition that later ones make needless is dropped", {
  withr::local_seed(14)
  x <- expand.grid(a = 0:1, b = 0:1, decoy = 0:1, noise = 1:10)
  # Alone, the decoy gives 0.85, and either of the others 0.7.
  bb <- decides(function(x) x$a & x$b | x$decoy & x$noise <= 8)
  row <- data.frame(a = 1L, b = 1L, decoy = 1L, noise = 10L)
  anchor <- anchor_rules(row, bb, x, precision = 0.97)
  expect_identical(format(anchor), "a == 1 & b == 1")
})

test_that("a rule that misses the target keeps only conditions that help", {
  withr::local_seed(15)
  x <- as.data.frame(matrix(stats::rbinom(2000 * 12, 1, 0.5), 2000))
  x$hidden <- rep_len(1:3, 2000)
  x[1, "V1"] <- 1L
  bb <- decides(function(x) x$V1 == 1 & x$hidden < 3)
  expect_message(
    anchor <- anchor_rules(x[1, ], bb, x, rule_columns = paste0("V", 1:12)),
    "no rule was found"
  )
  expect_identical(format(anchor), "V1 == 1")
  expect_equal(anchor$measures$precision, 2 / 3, tolerance = 0.2)
})

test_that("a missed target for a rare class never leaves an empty rule", {
  skip_on_cran()
  x <- expand.grid(a = 0:1, b = 0:1, hidden = 1:500)
  row <- data.frame(a = 1L, b = 1L, hidden = 0L)
  # No sample gets the class, or about one in a hundred whatever the rule.
  for (rare in c(0, 5)) {
    bb <- decides(function(x) x$hidden <= rare)
    sizes <- vapply(1:15, function(seed) {
      withr::local_seed(seed)
      suppressMessages(
        anchor_rules(row, bb, x, rule_columns = c("a", "b"))
      )$sizes
    }, 0L)
    expect_gt(min(sizes), 0L)
  }
})

test_that("a search with no hit yet follows the row's most unusual values", {
  withr::local_seed(18)
  # Any one of the five rare values leaves only the first row of the reference.
  x <- data.frame(matrix(stats::rbinom(400 * 30, 1, 0.5), 400), diag(400)[, 1])
  x[paste0("rare", 1:4)] <- x[[31]]
  bb <- decides(function(x) rowSums(x[31:35]) == 5)
  anchor <- suppressMessages(anchor_rules(x[1, ], bb, x))
  expect_setequal(anchor$conditions$column, names(x)[31:35])
  expect_identical(anchor$measures$precision, 1)
})

test_that("conditions that no reference row meets together have a status", {
  withr::local_seed(16)
  reference <- data.frame(a = 0:1, b = 1:0, c = 1:40)
  x <- data.frame(a = 1L, b = 1L, c = 1L)
  expect_message(
    anchor <- anchor_rules(x, decides(function(x) x$a & x$b), reference),
    "For 1 row, the anchor matches no row"
  )
  expect_identical(
    as.list(row_anchors(anchor)[c("text", "coverage", "status")]),
    list(text = "a == 1 & b == 1", coverage = 0, status = "no reference row")
  )
})

test_that("anchors test only the rule columns", {
  withr::local_seed(17)
  x <- expand.grid(sex = 0:1, debt = 0:1, id = 1:10)
  bb <- decides(function(x) x$sex == 1 | x$debt == 1)
  anchors <- suppressMessages(anchor_rules(x, bb, rule_columns = "debt"))
  expect_named(anchors$columns, "debt")
  rows <- row_anchors(anchors)
  expect_identical(rows$status == "target met", x$debt == 1)
  expect_error(anchor_rules(x, bb, rule_columns = "dept"), "none named.*dept")
})

test_that("a rule just short of the threshold is rarely accepted", {
  skip_on_cran()
  withr::local_seed(4)
  x <- data.frame(a = 1:100)
  bb <- decides(function(x) x$a <= 89)
  first <- x[1, , drop = FALSE]
  sizes <- replicate(20, anchor_rules(first, bb, x)$sizes)
  expect_lte(sum(sizes == 0L), 2)
})

test_that("statuses tell of a coin flip and of a sufficient base rate", {
  withr::local_seed(5)
  x <- loan_table()
  coin <- decides(function(x) stats::runif(nrow(x)) < 0.5)
  expect_message(anchors <- anchor_rules(x[1:5, ], coin, x), "For 5 rows")
  expect_identical(unique(row_anchors(anchors)$status), "target not met")
  expect_lt(max(anchors$measures$precision), 0.75)
  expect_true(all(meets_own_anchor(anchors, x[1:5, ])))

  x <- data.frame(a = rep(c("rare", "usual"), c(5, 395)), b = 1:400)
  rows <- row_anchors(anchor_rules(x, decides(function(x) x$a == "usual")))
  expect_identical(
    rows$status, rep(c("target met", "base rate suffices"), c(5, 395))
  )
  expect_identical(unique(rows$text), c('a == "rare"', "TRUE"))
})

test_that("an anchor names a rare category only if it is the row's own", {
  withr::local_seed(5)
  x <- data.frame(a = rep(c("rare", "odd", "usual"), c(4, 2, 394)), b = 1:400)
  box <- decides(function(x) x$a == "usual")
  anchors <- anchor_rules(x[c(1:4, 7:10), ], box, x)
  expect_identical(unique(row_anchors(anchors)$text), c('a == "rare"', "TRUE"))
  expect_no_match(deparse1(unclass(anchors)), "odd")
})

test_that("values outside the reference get anchors that hold for them", {
  withr::local_seed(6)
  reference <- data.frame(job = factor(c("a", "b")), size = 1:100, debt = 0)
  x <- data.frame(
    id = 1:4, debt = c(0, 0, 0, 7), size = c(1, 1e6, NA, 1),
    job = c("pilot", "a", "a", "a")
  )
  # A category needs five rows to be named.
  x <- x[c(1:4, rep(1, 4)), ]
  bb <- decides(function(x) {
    x$job == "pilot" | is.na(x$size) | x$size > 80 | x$debt > 0
  })
  expect_message(
    anchors <- anchor_rules(x, bb, reference), "7 rows, the anchor matches no"
  )
  rows <- row_anchors(anchors)
  expect_identical(
    rows$status, replace(rep("no reference row", 8), 2, "target met")
  )
  expect_identical(
    sub(" .*", "", rows$text), c("job", "size", "size", "debt", rep("job", 4))
  )
  expect_true(all(meets_own_anchor(anchors, x)))
})

test_that("a column with no values keeps the reference's type", {
  withr::local_seed(11)
  bb <- decides(function(x) is.na(x$size) | x$size > 30)
  for (size in list(NA, NA_character_, factor(NA))) {
    anchors <- suppressMessages(
      anchor_rules(data.frame(size), bb, data.frame(size = 1:60))
    )
    expect_identical(format(anchors), "size is missing")
  }
})

test_that("a level that the reference lacks is never ranked by guess", {
  withr::local_seed(12)
  reference <- data.frame(grade = ordered(rep(c("A", "C"), 30)))
  x <- data.frame(grade = ordered("B", c("A", "B", "C")))
  anchors <- anchor_rules(x, decides(function(x) x$grade < "C"), reference)
  expect_identical(paste(format(anchors), anchors$class), 'grade <= "B" yes')
  bb <- decides(function(x) x$grade != "A")
  x <- data.frame(grade = "none")
  anchors <- suppressMessages(anchor_rules(x, bb, reference))
  expect_identical(format(anchors), 'grade == "none"')
})

test_that("a class that no early sample gets is still explained", {
  withr::local_seed(10)
  x <- as.data.frame(matrix(stats::rbinom(500 * 30, 1, 0.05), 500))
  x[1, 1:4] <- 1L
  anchors <- anchor_rules(x[1, ], decides(function(x) rowSums(x[1:4]) == 4), x)
  expect_identical(format(anchors), "V1 == 1 & V2 == 1 & V3 == 1 & V4 == 1")
})

test_that("finer cuts are tried when quartiles fail, within max_conditions", {
  withr::local_seed(7)
  x <- data.frame(a = 1:400, b = sample(400))
  last <- x[400, ]
  anchors <- anchor_rules(last, decides(function(x) x$a > 360), x)
  expect_identical(anchors$measures$status, "target met")
  both <- decides(function(x) x$a > 200 & (x$b > 200) == (last$b > 200))
  expect_message(
    anchors <- anchor_rules(last, both, x, max_conditions = 1), "no rule"
  )
  expect_identical(anchors$sizes, 1L)
})

test_that("the black box sees the user's types, and equal rows add no work", {
  x <- withr::with_seed(8, loan_table())
  sent <- rlang::env(rows = 0)
  bb <- decides(function(batch) {
    stopifnot(identical(batch[0, ], x[0, ]))
    sent$rows <- sent$rows + nrow(batch)
    batch$paid & batch$age > 25
  })
  cost <- function(rows) {
    sent$rows <- 0
    withr::with_seed(1, anchor_rules(x[rows, ], bb, x))
    sent$rows - length(rows)
  }
  expect_gt(cost(1), 0)
  expect_identical(cost(rep(1, 30)), cost(1))
})

test_that("a seed fixes the result for any threads and instructions", {
  bb <- decides(function(x) x$Sepal.Length + x$Petal.Width > 7)
  run <- function(seed, ...) {
    withr::with_seed(seed, suppressMessages(
      anchor_rules(iris, bb, control = rule_control(...))
    ))
  }
  first <- run(1, threads = 1, instructions = "portable")
  expect_identical(run(1, threads = 2), first)
  expect_false(identical(run(2), first))
  expect_true(reuses_rows(first$info$sketches, iris))
})

test_that("an error or an interrupt in the black box leaves R usable", {
  withr::local_seed(9)
  x <- loan_table()
  failing <- function(fail) {
    decides(function(x) if (nrow(x) > 1L) fail() else x$paid)
  }
  expect_error(
    anchor_rules(x[1, ], failing(function() stop("offline")), x), "offline"
  )
  expect_identical(tryCatch(
    anchor_rules(x[1, ], failing(rlang::interrupt), x),
    interrupt = function(condition) "stopped"
  ), "stopped")
  expect_length(anchor_rules(x, decides(function(x) x$paid)), 2)
})

test_that("bad arguments are named", {
  bb <- decides(function(x) x$mpg > 20)
  expect_error(anchor_rules(mtcars, "model"), "black_box")
  expect_error(anchor_rules(mtcars, bb, precision = 90), "precision")
  expect_error(anchor_rules(mtcars, bb, precision = 1), "tolerance")
  expect_error(anchor_rules(mtcars, bb, beam = 2), "must be empty")
  expect_error(anchor_rules(mtcars[0, ], bb, mtcars), "`x` has no rows")
  expect_error(anchor_rules(mtcars[-2], bb, mtcars), "cyl")
  expect_error(
    anchor_rules(transform(mtcars, cyl = "six"), bb, mtcars), "hold numbers"
  )
  expect_warning(anchor_rules(mtcars[1, ], bb), "only 1 row")
})
