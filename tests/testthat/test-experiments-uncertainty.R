test_that("the script scores a local file, resumes and redoes what depends", {
  skip_on_cran()
  skip_if_not_installed("xgboost")
  folder <- withr::local_tempdir()
  dir.create(file.path(folder, "uncertainty"))
  x <- data.frame(a = rep(0:1, 200), b = rep(c("u", "u", "v", "w"), 100))
  utils::write.csv(
    cbind(y = x$a, x), gzfile(file.path(folder, "uncertainty", "ada.csv.gz")),
    row.names = FALSE
  )
  run_with <- function(...) {
    places <- paste0(c("--cache=", "--out="), folder)
    caller <- environment()
    evaluate_promise(
      local_scripts("uncertainty", folder, places, ..., envir = caller)
    )
  }
  result <- function(name) {
    utils::read.csv(file.path(folder, paste0("uncertainty-", name, ".csv")))
  }
  steps <- function(run) sum(grepl("split 1", run$messages))

  expect_equal(steps(run_with("--sets=ada")), 5)
  scores <- result("scores")
  # The class is `a`, and there are 80 calibration rows and 80 test rows.
  expect_equal(scores$coverage, rep(1, 4))
  expect_equal(scores$shared_rows, rep(80, 4))
  expect_equal(scores$classes, rep(2, 4))
  expect_equal(result("association")$confidence, c(1, 0.99, 0.98, 0.95, 0.9))
  expect_equal(sum(result("confidences")$headline), 1)
  top <- result("top")
  top <- top[top$method == "anchors", ]
  expect_equal(top$text, c("a == 0", "a == 1"))
  expect_equal(sum(top$n), 80)
  expect_equal(top$lower, top$n / (top$n + 1), tolerance = 1e-4)
  expect_match(result("versions")$versions, "xgboost")

  expect_equal(steps(run_with("--sets=ada")), 0)
  expect_equal(steps(run_with("--sets=ada", "--again=anchors")), 2)
  expect_identical(result("scores"), scores)
  expect_error(run_with("--sets=iris"), "must be among")
})

test_that("the support doubles until few enough rules are left", {
  scripts <- local_scripts("uncertainty-protocol")
  x <- iris[1:4]
  pool <- mine_rules(x, iris$Species, 0.02, 0, max_conditions = 1)
  for (confidence in c(1, 0.8)) {
    mined <- lapply(c(4, 8, 16), function(rows) {
      mine_rules(x, iris$Species, rows / 150, confidence, conditions = pool)
    })
    counts <- vapply(mined, length, 0L)
    expect_true(all(diff(counts) < 0))
    kept <- scripts$mine_associations(
      confidence, x, iris$Species, pool, counts[[2]] - 1
    )
    expect_equal(format(kept), format(mined[[3]]))
  }
})

test_that("interval size and rules pick the confidence, and ALB-P does not", {
  scripts <- local_scripts(c("files", "uncertainty-tables"))
  paper <- data.frame(
    dataset = 2:1, method = "association", interval_size = c(0.03, 0.01),
    rules = 100, alb_p = 0.8
  )
  mined <- data.frame(dataset = 1:2, confidence = rep(c(0.9, 1, 0.8), each = 2))
  mined[names(scripts$metric_signs)] <- rep(c(0.1, 0.8, 0.8), each = 2)
  mined$interval_size <- c(0.01, 0.01, 0.04, NA, 0.02, 0.02)
  mined$rules <- c(100, 100, 100, 0, 300, 300)
  found <- scripts$compare_confidences(mined, paper)
  expect_equal(found$confidence, c(1, 0.9, 0.8))
  expect_equal(found$distance, log(c(4 * 2, 2, 3)))
  expect_equal(found$headline, c(FALSE, TRUE, FALSE))
  expect_equal(found$sets_with_rules, c(1, 2, 2))
})

test_that("means and ranks of the published rows are the paper's own", {
  scripts <- local_scripts(c("files", "uncertainty-tables"))
  published <- scripts$published_uncertainty()
  ranks <- scripts$rank_methods(published, c("association", "anchors"))
  of <- function(metric, what) ranks[ranks$metric == metric, what]
  expect_equal(round(of("alb_p", "mean"), 2), c(0.8, 0.9))
  expect_equal(round(of("rules", "mean")), c(175, 204))
  expect_equal(round(of("interval_size", "rank"), 2), c(1.08, 1.92))
  expect_equal(of("delta_lb", "rank"), c(1, 2))
})

test_that("the signed-rank test drops ties and knows which way is better", {
  scripts <- local_scripts(c("files", "uncertainty-tables"))
  scores <- data.frame(dataset = 1:6, method = rep(c("a", "b"), each = 6))
  scores[names(scripts$metric_signs)] <- c(0:5, rep(0, 6))
  scores$coverage <- 1
  tests <- scripts$test_methods(scores, "a", "b")
  tests <- tests[match(c("alb_p", "rules", "coverage"), tests$metric), ]
  expect_equal(tests$first_wins, c(5, 0, 0))
  expect_equal(tests$second_wins, c(0, 5, 0))
  expect_equal(tests$p_value, c(2 / 2^5, 2 / 2^5, 1))
})

test_that("a set that lacks a metric is left out of it, and for the paper", {
  scripts <- local_scripts(c("files", "uncertainty-tables"))
  methods <- c("association", "anchors", "list")
  paper <- data.frame(dataset = 1:3, method = rep(methods, each = 3))
  paper[names(scripts$metric_signs)] <- c(9, 1, 2, 0, 3, 4, 0, 5, 6)
  scores <- paper
  scores$shared_alb[scores$dataset == 1] <- NA
  found <- scripts$summarise_scores(scores, paper)
  ranks <- found$ranks[found$ranks$metric == "shared_alb", ]
  expect_equal(ranks$mean, c(1.5, 3.5, 1.5, 3.5, 1.5, 3.5, 5.5))
  expect_equal(ranks$rank, c(2, 1, 2, 1, 3, 2, 1))
  expect_equal(found$ranks$sets == 2, found$ranks$metric == "shared_alb")
  tests <- found$tests[found$tests$source == "paper", ]
  expect_equal(tests$first_wins[tests$metric == "shared_alb"], 0)
  expect_equal(tests$first_wins[tests$metric == "alb_p"], 1)
})
