classes <- c("bad", "good")
dear_misses <- matrix(c(0, 1, 5, 0), 2, dimnames = list(classes, classes))

# Four bands of 400 loans, of which 15%, 20%, 2% and 2% are bad.
bands <- data.frame(band = rep(1:4, each = 400))
status <- ifelse(rep(1:400, 4) <= c(60, 80, 8, 8)[bands$band], "bad", "good")
band_rules <- rule_set(
  band == 1 ~ "bad", band == 2 ~ "good", band == 3 ~ "good"
)
lender <- function(rules = band_rules, ...) {
  venn_calibrate(rules, bands, status, threshold = c(bad = 0.08), ...)
}

flag_counts <- function(bad, rows, class, decision) {
  counts <- cbind(bad = bad, good = rows - bad)
  flagged_counts(counts, factor(rep(class, length(bad))), decision)
}

test_that("at a threshold, a flag is an exact binomial test against it", {
  decision <- new_decision(c(bad = 0.08))
  for (class in classes) {
    side <- if (class == "bad") "less" else "greater"
    p_values <- vapply(0:90, function(bad) {
      stats::binom.test(bad, 90, 0.08, side)$p.value
    }, 0)
    expect_identical(flag_counts(0:90, 90, class, decision), p_values <= 0.025)
    expect_false(flag_counts(0, 0, class, decision))
  }
})

test_that("among three classes, a rule on the edge is rarely flagged", {
  set.seed(1)
  counts <- t(stats::rmultinom(4000, 200, c(a = 0.1, b = 0.45, c = 0.45)))
  decision <- new_decision(c(a = 0.1))
  for (class in c("a", "b")) {
    flagged <- flagged_counts(counts, factor(rep(class, 4000)), decision)
    expect_lte(mean(flagged), 0.05)
  }
  counts <- cbind(a = c(2, 2, 30), b = c(20, 78, 60), c = c(78, 20, 10))
  expect_identical(
    flagged_counts(counts, factor(rep("b", 3)), decision),
    c(TRUE, FALSE, TRUE)
  )
})

test_that("a decision that no other beats is rarely flagged as costly", {
  # With a sixth of the loans bad, both decisions cost the same.
  decision <- new_decision(costs = dear_misses[2:1, 2:1])
  for (class in classes) {
    flagged <- flag_counts(0:120, 120, class, decision)
    expect_lte(sum(stats::dbinom(0:120, 120, 1 / 6)[flagged]), 0.05)
    expect_identical(flagged[c(5, 40) + 1], classes == class)
    expect_false(flag_counts(0, 0, class, decision))
  }
})

test_that("a sound declining rule passes, and a broken approving one fails", {
  plain <- venn_calibrate(band_rules, bands, status)
  expect_identical(display_venn(plain, 3)$flagged, c(TRUE, FALSE, FALSE, FALSE))
  table <- tidy(lender())
  expect_identical(
    table$contradicted[table$label == "bad"], c(FALSE, TRUE, FALSE, FALSE)
  )
  expect_identical(table[names(tidy(plain))], tidy(plain))
  expect_snapshot(lender())
})

test_that("the decision outlasts subsetting, joining, updates and files", {
  skip_if_not_installed("jsonlite")
  path <- withr::local_tempfile()
  costed <- venn_calibrate(band_rules, bands, status, costs = dear_misses)
  for (venn in list(lender(), costed)) {
    rules <- as_rule_set(venn)
    write_rules(venn, path)
    for (later in list(
      rules[3:2], c(rule_set(band > 3 ~ "good"), rules, rules[1]),
      update(venn, bands, status), read_rules(path),
      venn_calibrate(venn, bands, status, ordered = FALSE)
    )) {
      expect_identical(as_rule_set(later)$decision, venn$rules$decision)
    }
    expect_identical(capture.output(read_rules(path)), capture.output(venn))
  }
  expect_warning(
    joined <- c(as_rule_set(lender()), costed), "different thresholds"
  )
  expect_null(joined$decision)
})

test_that("a file's decision is checked", {
  skip_if_not_installed("jsonlite")
  path <- withr::local_tempfile()
  edit <- function(from, to) {
    write_rules(lender(), path)
    writeLines(sub(from, to, readLines(path), fixed = TRUE), path)
    read_rules(path)
  }
  expect_error(edit("0.08", "8"), "threshold")
  expect_error(edit("\"class\": \"bad\"", "\"class\": \"Bad\""), "Bad")
  # The counts do not depend on it.
  expect_identical(edit("0.08", "0.3")$counts, lender()$counts)
})

test_that("probabilities are decided by the threshold, and then agreed with", {
  chance <- c(0.15, 0.2, 0.02, 0.02)
  predict <- function(x) cbind(bad = chance[x$band], good = 1 - chance[x$band])
  box <- black_box(predict, threshold = c(bad = 0.08))
  taken <- venn_calibrate(band_rules, bands, box)
  expect_identical(taken$rules$decision$threshold, c(bad = 0.08))
  expect_identical(unname(taken$counts[, "bad"]), c(400, 400, 0, 0))
  for (labels in list(predict(bands), black_box(predict))) {
    given <- venn_calibrate(taken, bands, labels)
    expect_identical(given$counts, taken$counts)
    expect_identical(update(given, bands, labels)$counts, 2 * taken$counts)
    expect_identical(
      venn_metrics(given, bands, labels), venn_metrics(taken, bands, box)
    )
  }
  # A rule that declines where the black box mostly approves is unfaithful.
  expect_identical(
    display_venn(lender(against = "black_box"), 3)$flagged[1:2], c(TRUE, FALSE)
  )
})

test_that("mined rules and anchors keep their black box's threshold", {
  withr::local_seed(1)
  chance <- c(0.15, 0.2, 0.02, 0.02)
  predict <- function(x) cbind(bad = chance[x$band], good = 1 - chance[x$band])
  box <- black_box(predict, threshold = c(bad = 0.08))
  for (rules in list(mine_rules(bands, box), anchor_rules(bands, box))) {
    # Most of the rows that are rightly declined are good.
    expect_setequal(as.character(rules$class), classes)
    venn <- suppressWarnings(venn_calibrate(rules, bands, status))
    expect_false(any(display_venn(venn, Inf)$flagged))
    picked <- pick_anchors(rules, bands, labels = predict(bands))
    expect_identical(tidy(picked)$total_coverage, c(0.5, 1))
  }
})

test_that("a decision that does not suit the labels is reported", {
  calibrate <- function(...) venn_calibrate(band_rules, bands, status, ...)
  expect_error(calibrate(threshold = c(worst = 0.1)), "threshold.*worst")
  expect_error(calibrate(threshold = c(bad = 8)), "threshold")
  expect_error(calibrate(threshold = c(bad = 0.1), costs = dear_misses), "both")
  expect_error(calibrate(costs = diag(2)), "costs")
  expect_error(calibrate(costs = "high"), "costs")
  costed <- calibrate(costs = dear_misses)
  more <- replace(status, 1, "fraud")
  expect_error(venn_calibrate(costed, bands, more), "fraud.*cannot be")
  expect_error(suppressWarnings(update(costed, bands, more)), "cannot be")
  expect_no_error(venn_calibrate(costed, bands, more, threshold = c(bad = 0.1)))
})

test_that("plots show the event's rate and mark the threshold", {
  skip_if_not_installed("ggplot2")
  withr::local_pdf(NULL)
  expect_no_error(plot(lender()))
  layers <- ggplot2::ggplot_build(ggplot2::autoplot(lender()))$data
  expect_equal(layers[[3L]]$xmin, c(60, 80, 8, 8) / 401)
  expect_identical(layers[[4L]]$xintercept, 0.08)
})
