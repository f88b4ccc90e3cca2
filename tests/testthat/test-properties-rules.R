# What must hold of any rules: on random tables, from every way of making them.

# A table of every type, with three classes that depend on it.
labelled_table <- function(rows) {
  x <- random_mixed_table(rows)
  x$town <- NULL
  score <- (x$count %in% 15:30) + (x$job %in% "cook") + (x$flag %in% TRUE)
  list(x = x, y = c("a", "b", "c", "c")[pmax(1, score + (runif(rows) < 0.8))])
}

mine_all <- function(x, y) {
  mine_rules(x, y, 0.04, 0.7, 2, max_rules = Inf)
}

# For each rule, its class, figures and the rows of `x` that meet it. Sorted,
# since ties may change places.
rule_effects <- function(rules, x, class = rules$class) {
  rows <- apply(match_rules(rules, x, "all"), 2L, function(met) {
    toString(which(met))
  })
  sort(paste(class, do.call(paste, rules$measures), rows))
}

# The last `count` words of each numbered line that `x` prints.
printed_figures <- function(x, count) {
  testthat::local_reproducible_output(width = 1000)
  lines <- grep("^ *[0-9]+ ", capture.output(print(x, n = Inf)), value = TRUE)
  words <- strsplit(trimws(gsub("[][,%!]| to\\b", "", lines)), " +")
  t(vapply(words, function(line) as.double(tail(line, count)), double(count)))
}

# A rule's text as R code that reads the columns by name.
printed_rule_as_code <- function(text) {
  swaps <- c(
    "([0-9-]{10}) (\\S+) UTC" = "as.POSIXct('\\1_\\2', 'UTC')",
    "([0-9]{4}-\\d\\d-\\d\\d)(?!_)" = "as.Date('\\1')",
    "(\\w+) is missing" = "is.na(\\1)", "(\\w+) is not missing" = "!is.na(\\1)",
    " is (TRUE|FALSE)" = " == \\1",
    "(\\w+) not in \\{(.*?)\\}" = "!is.na(\\1) & !(\\1 %in% c(\\2))",
    " in \\{(.*?)\\}" = " %in% c(\\1)",
    " (<=?) (\\w+) (<=?) " = " \\1 \\2 & \\2 \\3 ", "_" = " "
  )
  for (pattern in names(swaps)) {
    text <- gsub(pattern, swaps[[pattern]], text, perl = TRUE)
  }
  str2expression(text)
}

test_that("a rule of any type is met just where its printed text is true", {
  withr::local_seed(1)
  withr::local_options(OutDec = ",", digits = 3)
  data <- labelled_table(300)
  sets <- list(random_rule_set(data$x, 200), mine_all(data$x, data$y))
  for (rules in sets) {
    met <- vapply(printed_rule_as_code(format(rules)), function(code) {
      rep_len(eval(code, data$x) %in% TRUE, 300)
    }, logical(300))
    expect_identical(match_rules(rules, data$x, "all"), met)
  }
})

test_that("mined rules depend on no order, name or label", {
  for (seed in 1:3) {
    withr::local_seed(seed)
    data <- labelled_table(200)
    x <- data$x
    expected <- rule_effects(mine_all(x, data$y), x)
    expect_gt(length(expected), 10)
    rows <- sample(200)
    expect_identical(mine_all(x[rows, ], data$y[rows]), mine_all(x, data$y))
    expect_identical(rule_effects(mine_all(sample(x), data$y), x), expected)

    renamed <- stats::setNames(x, paste("if", rev(names(x))))
    levels(renamed[[5L]]) <- c("z", "<b>", "y", "{x}", "NA")
    expect_identical(rule_effects(mine_all(renamed, data$y), renamed), expected)
    rules <- mine_all(x, chartr("abc", "zyx", data$y))
    class <- chartr("zyx", "abc", rules$class)
    expect_identical(rule_effects(rules, x, class), expected)
  }
})

test_that("intervals and metrics depend on no order or label", {
  withr::local_seed(4)
  data <- labelled_table(300)
  x <- data$x
  rows <- sample(300)
  for (ordered in c(TRUE, FALSE)) {
    rules <- random_rule_set(x, 8, ordered, c("a", "b", "c"))
    venn <- venn_calibrate(rules, x, data$y)
    shuffled <- sample(x)[rows, ]
    expect_identical(venn_calibrate(rules, shuffled, data$y[rows]), venn)

    levels(rules$class) <- c("z", "y", "x")
    y <- chartr("abc", "zyx", data$y)
    relabelled <- venn_calibrate(rules, x, y)
    expect_identical(unname(relabelled$counts[, 3:1]), unname(venn$counts))
    expect_equal(
      venn_metrics(relabelled, shuffled, y[rows]), venn_metrics(venn, x, data$y)
    )
  }
})

test_that("anchors depend on no name or label", {
  x <- withr::with_seed(5, labelled_table(200)$x)
  explain <- function(x, classes) {
    box <- black_box(function(x) {
      classes[1L + (x[[2L]] %in% 15:30 & x[[4L]] %in% TRUE)]
    })
    withr::with_seed(1, suppressMessages(anchor_rules(x[1:20, ], box, x)))
  }
  plain <- explain(x, c("a", "b"))
  renamed <- stats::setNames(x, paste("if", rev(names(x))))
  other <- explain(renamed, c("z", "y"))
  expect_identical(
    rule_effects(other, renamed, chartr("zy", "ab", other$class)),
    rule_effects(plain, x)
  )
})

test_that("every printed figure can be recounted from rules and rows", {
  withr::local_seed(6)
  data <- labelled_table(300)
  own <- function(rules) outer(data$y, as.character(rules$class), "==")
  # Shares are printed as percentages with one decimal.
  expect_near <- function(printed, exact, within = 0.05) {
    expect_lte(max(abs(printed - exact)), within + 1e-9)
  }

  mined <- mine_all(data$x, data$y)
  met <- slow_match_all(mined, data$x)
  right <- colSums(met & own(mined))
  printed <- printed_figures(mined, 3)
  expect_near(printed[, 1:2], 100 * cbind(right / 300, right / colSums(met)))
  expect_near(printed[, 3], right / colSums(met) / colMeans(own(mined)), 5e-4)

  for (ordered in c(TRUE, FALSE)) {
    rules <- random_rule_set(data$x, 12, ordered, c("a", "b", "c"))
    met <- slow_match_all(rules, data$x)
    met <- met & (!ordered | t(apply(met, 1L, cumsum)) == 1)
    n <- colSums(met)
    right <- colSums(met & own(rules))
    printed <- printed_figures(venn_calibrate(rules, data$x, data$y), 6)
    expect_identical(printed[, 1:2], unname(cbind(n, right)))
    expect_near(printed[, 3:4], cbind(right, right + 1) / (n + 1), 0.001)
    exact <- cbind(
      stats::qbeta(0.025, right, n - right + 1),
      stats::qbeta(0.975, right + 1, n - right)
    )
    expect_near(printed[, 5:6], 100 * exact, 0.1)
  }

  box <- black_box(function(x) x$count %in% 15:30 & x$flag %in% TRUE)
  anchors <- suppressMessages(anchor_rules(data$x[1:20, ], box, data$x))
  picked <- pick_anchors(anchors, data$x)
  met <- slow_match_all(picked, data$x)
  expect_equal(tidy(picked)$coverage, colMeans(met))
  total <- printed_figures(picked, 1)[[length(picked)]]
  expect_near(total, 100 * mean(rowSums(met) > 0))
})

test_on_engines("rules that went through a file agree with R in SQL", {
  withr::local_seed(7)
  data <- labelled_table(150)
  sets <- list(random_rule_set(data$x, 15), mine_all(data$x, data$y)[1:15])
  cases <- lapply(sets, function(rules) as_sql(through_file(rules), con))
  expect_identical(
    evaluate_sql(copy_rows(con, data$x), lapply(cases, as.character)),
    lapply(sets, slow_match_first, data$x)
  )
})
