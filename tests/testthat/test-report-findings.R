# Rows whose rule, outcome and black box's probability are all set by hand.
planned_rows <- function(rule, rows, bad, p = 0.1, group = "a") {
  cases <- data.frame(rule, rows, bad, p, group)
  x <- cases[rep(seq_along(rows), rows), c("rule", "p", "group")]
  x$status <- ifelse(sequence(rows) <= rep(cases$bad, rows), "bad", "good")
  x$id <- stats::runif(nrow(x))
  x
}

planned_fit <- function(x = planned_rows(1:4, rep(200, 4), 20)) {
  box <- black_box(\(x) cbind(bad = x$p, good = 1 - x$p))
  suppressWarnings(classes = "partialrules_lost_class", partial_rules(
    status ~ rule + p + id, x, box, threshold = c(bad = 0.5), max_loss = Inf,
    rules = rule_set(rule == 1 ~ "good", rule == 2 ~ "good", rule == 3 ~ "bad"),
    split = rep_len(c("validation", "calibration"), nrow(x))
  ))
}

withr::local_seed(1)
fit <- planned_fit()

test_that("the overrules of a rule with few rows are shown with another's", {
  new <- planned_rows(
    c(1, 2, 2, 3, 4), c(50, 8, 1, 3, 50), 0, p = c(0.1, 0.1, 0.6, 0.01, 0.1)
  )
  overview <- summary(fit, new)
  expect_identical(overview$flow$changed, c(0, NA, NA, 0))
  expect_identical(overview$flow$gross, c(0, NA, NA, NA))
  shown <- display_overrules(overview)
  expect_identical(shown$labels$rule, c("rule 1", "rules 2 and 3"))
  expect_identical(shown$figures$changed, c("0", "4"))
  expect_match(
    concerns_text(overview), "grossly on 3 rows, by rule 2 or 3", all = FALSE
  )
  skip_if_not_installed("ggplot2")
  longer <- summary(fit, planned_rows(1:4, c(50, 3, 50, 50), 1))
  expect_equal(ggplot2::autoplot(longer)$data$rules, c(0, 1, 3))
})

test_that("the outcomes of a few changes do not follow from the others'", {
  changes <- function(few) {
    new <- planned_rows(c(1, 3, 4), c(few, 20, 50), 2, p = c(0.6, 0.4, 0.9))
    display_changes(summary(fit, new))
  }
  expect_identical(changes(5)$figures$`list was right`, c("2", "3"))
  expect_named(changes(4)$figures, c("rows", "share"))
  expect_match(changes(4)$notes, "Outcomes are left out")
})

test_that("a rule is off its expected rate only beyond the noise of both", {
  new <- planned_rows(1:4, rep(2000, 4), c(300, 700, 200, 200))
  overview <- summary(fit, new)
  expect_identical(overview$flow$support, c(100, 100, 100, NA))
  # Rule 1's interval leaves out its 10 in 100, which are themselves noisy.
  expect_gt(overview$flow$lower[[1]], 0.1)
  expect_gt(fisher.test(cbind(c(300, 1700), c(10, 90)))$p.value, 0.05)
  expect_match(
    rule_rate_concerns(overview),
    "^Rule 2 expects bad in 10.0% .* 100 calibration rows, .* 35.0% of 2,000"
  )
  expect_null(support_concern(overview))
  thin <- planned_fit(planned_rows(1:4, c(200, 8, 200, 200), 4))
  expect_match(support_concern(summary(thin)), "probability of rule 2.$")
})

test_that("a ratio that the list takes under four fifths is shown as such", {
  groups <- function(moved) {
    new <- planned_rows(
      c(1, 1, 3, 4), c(500, 430 - moved, moved, 70), 0,
      p = c(0.1, 0.1, 0.4, 0.9), group = c("a", "b", "b", "b")
    )
    summary(fit, new, by = "group")
  }
  ratio <- \(overview) display_groups(overview, "group")[[3]]$figures[[2]][[2]]
  under <- groups(32)
  expect_equal(under$groups$group$ratio.good, c(1, 0.796))
  expect_match(ratio(under), "^! 0.79 ")
  expect_match(lowered_ratio_concerns(under), "for b .from 0.86 to 0.79,")
  expect_match(shift_concerns(under), "bad .* for b .[+]6.4 points")
  expect_match(ratio(groups(30)), "^0.80 ")
  expect_null(lowered_ratio_concerns(groups(30)))
  expect_null(shift_concerns(groups(4)))
})

test_that("a group's share by rule is withheld for all decisions or none", {
  new <- planned_rows(
    rep(c(1, 3), 3), c(50, 3, 60, 20, 70, 20), 0, group = rep(1:3, each = 2)
  )
  for (shown in display_groups(summary(fit, new, by = "group"), "group")[2:3]) {
    expect_identical(shown$figures$`by a rule`, c("-", "-", "100.0%"))
  }
})

test_that("a shift's interval holds its level, within that of the changes", {
  for (rows in c(20, 150)) {
    cells <- expand.grid(up = 0:rows, down = 0:rows)
    cells <- cells[rowSums(cells) <= rows, ]
    share <- \(n) c(list(rate = n / rows), binomial_bounds(n, rows, 0.95))
    shift <- net_share(share(cells$up), share(cells$down))
    most <- share(cells$up + cells$down)$upper + 1e-9
    expect_true(all(shift[[3]] <= most & shift[[2]] >= -most))
    for (p in list(c(0.02, 0), c(0.03, 0.01), c(0.2, 0.1), c(0.4, 0.4))) {
      chance <- dbinom(cells$up, rows, p[[1]]) *
        dbinom(cells$down, rows - cells$up, p[[2]] / (1 - p[[1]]))
      holds <- shift[[2]] <= -diff(p) & -diff(p) <= shift[[3]]
      expect_gte(sum(chance[holds]), 0.95)
    }
  }
})

test_that("a report says what is known of who saw the rows", {
  skip_if_not_installed("rpart")
  loans <- draw_loans(600)
  new <- draw_loans(200)
  known <- \(fit) unlist(independence(summary(fit, new)), use.names = FALSE)
  own <- quick_fit(loans, "rpart")
  expect_identical(known(own), c("no", "no", "checked", "checked"))
  expect_null(independence_concern(summary(own, new)))
  supplied <- quick_fit(loans)
  expect_identical(known(supplied), c("no", "unknown", "checked", "unknown"))
  expect_match(
    concerns_text(summary(supplied, new)), "trained the black box is not known",
    all = FALSE
  )
  stated <- quick_fit(
    loans, black_box(loan_oracle(), unseen = TRUE), rules = loan_rules(),
    max_loss = Inf
  )
  expect_identical(known(stated), rep(c("unknown", "stated"), 2))
  seen <- suppressMessages(suppressWarnings(
    quick_fit(loans, fit_black_box(loans[1:4], loans$status, "rpart"))
  ))
  expect_identical(known(seen), c("no", "suspected", "checked", "checked"))
})

test_that("a report states each guard, and counts the rows that it stops", {
  loans <- draw_loans(400)
  loans$income[1:40] <- NA
  box <- black_box(\(x) ifelse(x$debt > 0 & !is.na(x$debt), "bad", "good"))
  rules <- rule_set(
    income > 1 ~ "good", debt > 0 & job != "cook" ~ "bad", age > 50 ~ "good"
  )
  whole <- quick_fit(loans, box, rules = rules, max_loss = Inf)
  fit <- cut_rules(whole, rules = 2)
  new <- transform(draw_loans(100), job = as.character(job))
  new$debt[1:10] <- NA
  new$job[11:20] <- "judge"
  new$age[21:30] <- NA
  new$income[31:40] <- NA
  expect_identical(
    is_unfamiliar(fit, new), seq_len(100) <= 20 & new$income <= 1
  )
  text <- unfamiliar_text(list(fit = fit))
  expect_match(text, "before rule 2 if debt is missing, or if job is missing")
  expect_match(text, 'job not in {"clerk", "cook", "nurse", "p', fixed = TRUE)
  expect_no_match(text, "income|age")
  rows <- draw_loans(50)
  reasons <- sampled_reasons(fit, rows, 2L)
  first <- reasons$row[!duplicated(reasons$row)]
  said <- display_reasons(reasons)$labels$`decided by`
  rule <- match_rules(fit, rows)[first]
  expect_identical(
    sub(",.*", "", said[nzchar(said)]),
    ifelse(is.na(rule), "black box", paste("rule", rule))
  )
})

test_that("a booster's checksum survives saving, and tells boosters apart", {
  skip_if_not_installed("xgboost")
  boost <- \(x) fit_black_box(x[1:4], x$status, "xgboost", nrounds = 3)
  box <- boost(draw_loans(100))
  saved <- unserialize(serialize(box, NULL))
  expect_match(model_checksum(box), "^[0-9a-f]{16}$")
  expect_identical(model_checksum(saved), model_checksum(box))
  expect_false(model_checksum(boost(draw_loans(100))) == model_checksum(box))
  expect_null(model_checksum(loan_oracle()))
})

test_that("every decision that rules seldom explain is named", {
  new <- planned_rows(c(1, 3, 4, 4), c(40, 10, 60, 90), 5, c(1, 9, 1, 9) / 10)
  expect_identical(unexplained_concern(summary(fit, new)), paste(
    "A rule is the reason for only 10.0% of the decisions for bad and 40.0% of",
    "the decisions for good."
  ))
  expect_match(
    unexplained_concern(summary(fit, new), most = 1L),
    "for bad and under half of those for 1 more.$"
  )
})

test_that("a summary says which rows each count and ratio is about", {
  new <- planned_rows(1:4, rep(50, 4), 10, c(1, 1, 9, 1) / 10, c("a", "b"))
  said <- \(x) gsub("\\s+", " ", printed(summary(fit, x, by = "group")))
  whole <- said(new)
  expect_no_match(whole, "with an outcome|without an outcome|with no outcome")
  notes <- gregexpr("counts only the rows that a rule decides", whole)
  expect_length(notes[[1L]], 2L)
  new$status[[200L]] <- NA
  part <- suppressMessages(said(new))
  expect_match(part, "on 199 new rows with an outcome")
  expect_match(part, "like the 200 new rows with or without an outcome")
  expect_match(part, "rows and decisions include those with no outcome")
})
